//! Undoes the escapes of URLs, JSON and HTML, so that a secret is found whichever of its letters were escaped.

use std::ops::Range;

/// How often a text may have been escaped: a URL, in JSON, in JSON.
pub(super) const MAX_LAYERS: usize = 3;
/// The bytes in HTML's longest entity, `&CounterClockwiseContourIntegral;`.
const LONGEST_ENTITY: usize = 33;

/// The letters that start an escape in a URL, in JSON and in HTML.
pub(super) const MARKS: [char; 3] = ['%', '\\', '&'];

/// `text` with one layer of the escapes that start with `marks` undone. None if it has no such escape.
pub(super) fn undo(text: &str, marks: &[char]) -> Option<String> {
    if !marks.iter().any(|mark| text.contains(*mark)) {
        return None;
    }
    let unescaped: String = letters(text, marks).map(|(_, letter)| letter).collect();
    // Every escape is longer than its letter.
    (unescaped.len() < text.len()).then_some(unescaped)
}

/// Where `ranges` of what [`undo`] gave are in the `text` that it was given.
pub(super) fn ranges_in_escaped(text: &str, marks: &[char], ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    if ranges.is_empty() {
        return ranges;
    }
    let mut starts: Vec<usize> =
        letters(text, marks).flat_map(|(start, letter)| std::iter::repeat_n(start, letter.len_utf8())).collect();
    starts.push(text.len());
    ranges.into_iter().map(|range| starts[range.start]..starts[range.end]).collect()
}

/// Whether the byte at `at` is the first digit of an escape, as the `2` of `%20` and of `&#202;` is.
pub(super) fn is_first_digit(text: &str, at: usize) -> bool {
    let lead = ["%", "&#"].into_iter().find(|lead| text[..at].ends_with(lead));
    lead.is_some_and(|lead| escape(&text[at - lead.len()..]).is_some())
}

/// Each letter that `text` stands for, and the byte at which its spelling starts.
fn letters(text: &str, marks: &[char]) -> impl Iterator<Item = (usize, char)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let first = text[start..].chars().next()?;
        let escaped = if marks.contains(&first) { escape(&text[start..]) } else { None };
        let (letter, length) = escaped.unwrap_or((first, first.len_utf8()));
        next += length;
        Some((start, letter))
    })
}

/// The letter of the escape that `text` starts with, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    match text.as_bytes() {
        [b'%', ..] => percent_escape(text),
        [b'&', ..] => entity(text),
        [b'\\', b'u', ..] => utf16_escape(text),
        [b'\\', b'x', ..] => Some((char::from_u32(hex_after("\\x", text, 2)?)?, 4)),
        [b'\\', b'n', ..] => Some(('\n', 2)),
        [b'\\', b'r', ..] => Some(('\r', 2)),
        [b'\\', b't', ..] => Some(('\t', 2)),
        [b'\\', b'b', ..] => Some(('\u{8}', 2)),
        [b'\\', b'f', ..] => Some(('\u{c}', 2)),
        [b'\\', mark, ..] if mark.is_ascii_punctuation() => Some((char::from(*mark), 2)),
        _ => None,
    }
}

/// One `%XX` for each byte of a letter in UTF-8.
fn percent_escape(text: &str) -> Option<(char, usize)> {
    let mut bytes = [0; 4];
    for count in 1..=bytes.len() {
        bytes[count - 1] = u8::try_from(hex_after("%", text.get(3 * (count - 1)..)?, 2)?).ok()?;
        if let Ok(letter) = std::str::from_utf8(&bytes[..count]) {
            return Some((letter.chars().next()?, 3 * count));
        }
    }
    None
}

/// One `\uXXXX`, or two for a letter such as an emoji.
fn utf16_escape(text: &str) -> Option<(char, usize)> {
    let unit_at = |at: usize| u16::try_from(hex_after("\\u", text.get(at..)?, 4)?).ok();
    let letter = char::decode_utf16([0, 6].into_iter().map_while(unit_at)).next()?.ok()?;
    Some((letter, 6 * letter.len_utf16()))
}

/// `&eacute;`, `&#233;` or `&#xE9;`.
fn entity(text: &str) -> Option<(char, usize)> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
    let name_length = text.bytes().skip(1).take(LONGEST_ENTITY).take_while(is_in_name).count();
    let entity = text.get(..name_length + 2).filter(|entity| entity.ends_with(';'))?;
    let letter: char = html_escape::decode_html_entities(entity).parse().ok()?;
    Some((letter, entity.len()))
}

/// The number in the `digits` hex digits that follow `lead` at the start of `text`.
fn hex_after(lead: &str, text: &str, digits: usize) -> Option<u32> {
    let digits = text.strip_prefix(lead)?.get(..digits)?;
    digits.chars().try_fold(0, |number, digit| Some(number * 16 + digit.to_digit(16)?))
}
