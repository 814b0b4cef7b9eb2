//! Keeps users' text from being run by a spreadsheet that opens a CSV file.

use askback_runtime::printable::printable;

/// Without it, Excel takes a CSV file for one in the system's own encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What a formula starts with, in each width that a spreadsheet may take for it.
const FORMULA_SIGNS: &str = "=+-@\u{ff1d}\u{ff0b}\u{ff0d}\u{ff20}\u{fe66}\u{fe62}\u{fe63}\u{fe6b}";
/// A spreadsheet may split a cell at these, quotes or not: many countries' settings separate cells with a semicolon.
const CELL_BREAKS: [char; 3] = [';', '\t', '\n'];

/// A spreadsheet would run text that starts like a formula. After an apostrophe it stays text.
pub fn inert(text: &str) -> String {
    let is_passed_over = |letter: &char| letter.is_whitespace() || matches!(letter, '"' | '\u{feff}' | '\u{200b}');
    let text = printable(&text.replace("\r\n", "\n"));
    let is_formula = |part: &str| {
        part.chars().find(|letter| !is_passed_over(letter)).is_some_and(|sign| FORMULA_SIGNS.contains(sign))
    };
    let mut safe = String::from(if text.starts_with('\t') || is_formula(&text) { "'" } else { "" });
    for (at, part) in text.split_inclusive(CELL_BREAKS).enumerate() {
        if at > 0 && is_formula(part) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}
