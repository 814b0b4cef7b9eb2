//! Values that their spelling gives away: quotations, addresses, phone numbers, versions, paths and identifiers.

use super::{Candidate, Shape, numbers};
use crate::english::Class;
use crate::message::Message;

/// How many digits a phone number has.
const PHONE_DIGITS: std::ops::RangeInclusive<usize> = 7..=15;
/// The most tokens that a phone number takes.
const MAX_PHONE_TOKENS: usize = 10;

/// All text in quotation marks.
pub fn quoted(message: &Message<'_>) -> Vec<Candidate> {
    let mut found = Vec::new();
    let mut open: Option<(usize, &str)> = None;
    for (at, token) in message.tokens.iter().enumerate() {
        let (before, after) = (&message.text[..token.bytes.start], &message.text[token.bytes.end..]);
        match open {
            Some((start, closers)) if message.is(at, closers) && !after.starts_with(char::is_alphanumeric) => {
                let inside = message.text[message.tokens[start].bytes.end..token.bytes.start].trim();
                if !inside.is_empty() {
                    found.push(Candidate::new(start..at + 1, Shape::Quoted, inside));
                }
                open = None;
            }
            None if !before.ends_with(char::is_alphanumeric) => {
                open = closers_of(&token.word).map(|closers| (at, closers))
            }
            _ => {}
        }
    }
    found
}

fn closers_of(opener: &str) -> Option<&'static str> {
    match opener {
        "\"" | "“" | "„" => Some("\" ” “"),
        "'" | "‘" => Some("'"),
        "`" => Some("`"),
        "«" => Some("»"),
        _ => None,
    }
}

/// The phone number that starts at `at`.
pub fn phone(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let is_group = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit() || b"+-.()".contains(&b));
    let is_part = |next: &usize| is_group(message.word(*next)) && !message.is(*next, ".");
    if message.is(at, "- )") || super::calendar::date(message, at).is_some() {
        return None;
    }
    let last = (at..at + MAX_PHONE_TOKENS).take_while(is_part).filter(|&at| message.tokens[at].is_numeric()).last()?;
    let text = message.slice(&(at..last + 1));
    let is_balanced = text.contains('(') == text.contains(')') && text.matches('.').count() != 1;
    (PHONE_DIGITS.contains(&text.bytes().filter(u8::is_ascii_digit).count()) && is_balanced)
        .then(|| Candidate::verbatim(message, at..last + 1, Shape::Phone))
}

/// The address, version, path or identifier that one token spells.
pub fn single(message: &Message<'_>, at: usize) -> Option<Candidate> {
    let token = &message.tokens[at];
    let word = token.word.as_str();
    let is_dotted = |text: &str| text.split('.').all(|part| part.parse::<u64>().is_ok());
    let release = word.split(['-', '+']).next().unwrap_or(word);
    let has_ending =
        word.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1 && end.starts_with(char::is_alphabetic));
    let shape = if token.class != Class::Content {
        return None;
    } else if word.contains("://") || word.starts_with("www.") {
        Shape::Url
    } else if word.find('@').is_some_and(|sign| sign > 0) {
        Shape::Email
    } else if release.strip_prefix('v').is_some_and(is_dotted)
        || (is_dotted(release) && release.matches('.').count() == 2)
    {
        Shape::Version
    } else if word.starts_with(['/', '~']) || word.starts_with("./") || word.contains('\\') || has_ending {
        Shape::Path
    } else if numbers::cardinal(message, at).is_some()
        || numbers::ordinal(message, at).is_some()
        || (1..3).contains(&word.matches(':').count()) && !word.contains("::")
        || word.contains(':') && word.contains('t')
    {
        return None;
    } else if token.is_numeric() || word.contains('_') || word.starts_with(['#', '@']) {
        Shape::Identifier
    } else {
        return None;
    };
    Some(Candidate::verbatim(message, at..at + 1, shape).doubted(shape == Shape::Email && !has_ending))
}
