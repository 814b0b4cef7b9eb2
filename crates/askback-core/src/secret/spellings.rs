//! Finds one secret in a text: in either case of letters, as a number, in hex or in Base64.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::alone;

/// A secret with this many letters is in no text by chance.
const LONG: usize = 8;
/// Nor is one with this many, if it mixes letters and digits.
const LONG_IF_MIXED: usize = 6;
/// The hex of a shorter secret is an everyday number: `7` is 37.
const SHORTEST_IN_HEX: usize = 3;

#[derive(Clone)]
pub(super) struct Spellings {
    /// What to look for in a folded text.
    folded: Vec<String>,
    /// The Base64 digits that the secret alone decides, for each place that it can have among three bytes.
    base64: Vec<String>,
    is_long: bool,
    /// No spelling has fewer bytes.
    shortest: usize,
}

impl Spellings {
    pub fn of(secret: &str) -> Self {
        let mut spellings = vec![secret.to_owned()];
        if !secret.is_ascii() {
            // A change of case can change the length: ß becomes SS.
            spellings.extend([secret.to_uppercase(), secret.to_lowercase()]);
        }
        if secret.starts_with('0') && secret.bytes().all(|byte| byte.is_ascii_digit()) {
            spellings.extend(secret.parse::<u128>().map(|number| number.to_string()));
        }
        if secret.len() >= SHORTEST_IN_HEX {
            let halves = secret.bytes().flat_map(|byte| [byte / 16, byte % 16]);
            spellings.push(halves.filter_map(|half| char::from_digit(half.into(), 16)).collect());
        }
        let mut folded: Vec<String> = spellings.iter().map(|spelling| fold(spelling)).collect();
        folded.dedup();
        let base64 = base64_digits(secret);
        let shortest = folded.iter().chain(&base64).map(String::len).min().unwrap_or_default();
        Self { folded, base64, is_long: is_long(secret), shortest }
    }

    pub fn could_be_in(&self, text: &str) -> bool {
        text.len() >= self.shortest
    }

    pub fn is_long_and_within(&self, text: &str) -> bool {
        self.is_long && !self.find_written(text).is_empty()
    }

    pub fn find_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = self.find_written(text);
        if self.is_long {
            found.extend(self.find_long_in_base64(text));
        } else if self.base64.iter().any(|digits| text.contains(digits)) {
            found.extend(self.find_short_in_base64(text));
        }
        found
    }

    fn find_written(&self, text: &str) -> Vec<Range<usize>> {
        let folded = fold(text);
        let mut found = Vec::new();
        for spelling in self.folded.iter().filter(|spelling| folded.contains(*spelling)) {
            if is_long(spelling) && self.is_long {
                found.extend(folded.match_indices(spelling).map(|(start, _)| start..start + spelling.len()));
            } else {
                found.extend(alone::find(&folded, spelling));
            }
        }
        found
    }

    /// Each find takes the digits beside it along, as they hold a few bits of the secret.
    fn find_long_in_base64(&self, text: &str) -> Vec<Range<usize>> {
        let is_other = |letter: char| !letter.is_ascii_alphanumeric();
        let mut found = Vec::new();
        for digits in self.base64.iter().filter(|digits| text.contains(*digits)) {
            let mut done = 0;
            while let Some((before, after)) = text[done..].split_once(digits) {
                let start = done + before.trim_end_matches(|letter| !is_other(letter)).len();
                let end = text.len() - after.len() + after.find(is_other).unwrap_or(after.len());
                done = past_padding(text, end);
                found.push(start..done);
            }
        }
        found
    }

    /// A few digits can match by chance, so this decodes the words that have them and looks at the result.
    fn find_short_in_base64(&self, text: &str) -> Vec<Range<usize>> {
        let is_echo = |word: &str| {
            let decoded = STANDARD_NO_PAD.decode(word.replace('-', "+").replace('_', "/")).unwrap_or_default();
            String::from_utf8(decoded).is_ok_and(|decoded| !self.find_written(&decoded).is_empty())
        };
        let mut found = Vec::new();
        // These marks are digits of Base64, but may also be what joins it to a path or a prefix.
        for marks in ["+/-_", "-_", ""] {
            let mut start = 0;
            for word in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !marks.as_bytes().contains(byte))
            {
                let end = start + word.len();
                let word = text.get(start..end).unwrap_or_default();
                if self.base64.iter().any(|digits| word.contains(digits)) && is_echo(word) {
                    found.push(start..past_padding(text, end));
                }
                start = end + 1;
            }
        }
        found
    }
}

fn is_long(secret: &str) -> bool {
    let is_mixed = secret.contains(char::is_alphabetic) && secret.contains(char::is_numeric);
    secret.chars().count() >= if is_mixed { LONG_IF_MIXED } else { LONG }
}

/// `text` in lower case, with a space for each `+`. Every letter keeps its place.
fn fold(text: &str) -> String {
    if text.is_ascii() && !text.contains('+') {
        return text.to_ascii_lowercase();
    }
    let fold_letter = |letter: char| match letter {
        '+' => ' ',
        _ => letter.to_lowercase().next().filter(|lower| lower.len_utf8() == letter.len_utf8()).unwrap_or(letter),
    };
    text.chars().map(fold_letter).collect()
}

/// In both alphabets. A digit holds six bits, so those at either end may be shared with the neighbouring bytes.
fn base64_digits(secret: &str) -> Vec<String> {
    let mut all = Vec::new();
    for before in ["", " ", "  "] {
        let encoded = STANDARD_NO_PAD.encode([before, secret].concat());
        let own = &encoded[(before.len() * 8).div_ceil(6)..(before.len() + secret.len()) * 8 / 6];
        if own.contains(['+', '/']) {
            all.push(own.replace('+', "-").replace('/', "_"));
        }
        all.push(own.to_owned());
    }
    all
}

fn past_padding(text: &str, end: usize) -> usize {
    end + text[end..].bytes().take(2).take_while(|byte| *byte == b'=').count()
}
