//! A file's name, which comes from outside and goes into headers, pages and folders.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// File systems allow 255 bytes, and a browser may add to the name.
const LONGEST_NAME: usize = 200;
/// The most bytes after the last dot that a shortened name keeps.
const LONGEST_EXTENSION: usize = 16;
/// What RFC 8187 has escaped in a header's parameter.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// `given` with no folder, and nothing that would break a line or disguise its extension. None if nothing is left.
pub fn safe_name(given: &str) -> Option<String> {
    let last_step = given.rsplit(['/', '\\']).next()?;
    let visible: String = last_step.chars().filter(|letter| !is_hidden(*letter)).collect();
    let name = visible.trim();
    if name.chars().all(|letter| letter == '.') {
        return None;
    }
    if name.len() <= LONGEST_NAME {
        return Some(name.to_owned());
    }
    let extension = name.rfind('.').map(|dot| &name[dot..]).filter(|end| end.len() <= LONGEST_EXTENSION).unwrap_or("");
    Some(format!("{}{extension}", &name[..name.floor_char_boundary(LONGEST_NAME - extension.len())]))
}

/// Control characters, line separators, and the marks that turn the direction of text.
fn is_hidden(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The `Content-Disposition` of a download with this name. The plain `filename` is for clients that know no other.
pub fn content_disposition(name: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " .-_()".contains(letter);
    let plain: String = name.chars().map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{}", utf8_percent_encode(name, ESCAPED))
}

/// The name that a backend's `Content-Disposition` suggests.
pub fn name_in_content_disposition(header: &str) -> Option<String> {
    let parameter = |wanted: &str| {
        let mut pairs = header.split(';').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim().trim_matches('"'))
    };
    let escaped = parameter("filename*").and_then(|value| value.splitn(3, '\'').nth(2));
    match escaped {
        Some(escaped) => safe_name(&percent_decode_str(escaped).decode_utf8_lossy()),
        None => safe_name(parameter("filename")?),
    }
}
