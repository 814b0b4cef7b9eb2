//! Keeps users' text from becoming a terminal's control sequence.

/// `text` with each control character but newline and tab, and each override of the text's direction, spelled out.
///
/// The spelling is JSON's, so JSON stays the same JSON.
pub fn printable(text: &str) -> String {
    let is_control = |letter: char| {
        (letter.is_control() && !matches!(letter, '\n' | '\t'))
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_control(letter) {
            true => safe.push_str(&format!("\\u{:04x}", u32::from(letter))),
            false => safe.push(letter),
        }
    }
    safe
}
