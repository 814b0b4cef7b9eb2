//! Keeps users' text from becoming a terminal's control sequence.

use std::fmt::Write;

/// `text` with each control character but newline and tab, and each override of the text's direction, spelled out.
///
/// The spelling is JSON's, so JSON stays the same JSON.
pub fn printable(text: &str) -> String {
    spelled_out(text, |letter| is_control(letter) && !matches!(letter, '\n' | '\t'))
}

/// As [`printable`], and with nothing that ends a line, so that the text can't pass for a line of its own.
pub fn one_line(text: &str) -> String {
    spelled_out(text, |letter| is_control(letter) || matches!(letter, '\u{2028}' | '\u{2029}'))
}

fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spelled_out(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_unsafe(letter) {
            true => _ = write!(safe, "\\u{:04x}", u32::from(letter)),
            false => safe.push(letter),
        }
    }
    safe
}
