//! Puts English words in the place of a language's own. Each keeps the bytes of what it stands for.

use super::{Language, glossary, in_words, notations};
use crate::english::Class;
use crate::tokens::{self, Token};

/// The most words that one number takes.
const MOST_NUMBER_WORDS: usize = 8;

impl Language {
    /// The tokens of `text`, in English where its words are known. `is_expected` says that all of it is a number or a date.
    pub fn gloss(&self, text: &str, is_expected: bool) -> Vec<Token> {
        let own = if self.elides { tokens::split_after_apostrophes(text) } else { tokens::split(text) };
        let mut glossed = Vec::new();
        let mut at = 0;
        while let Some(first) = own.get(at) {
            let rest = &own[at..];
            let (phrase, number) = (self.phrase(rest, is_expected), self.spelled_number(rest, is_expected));
            // "Un" is an article, and "un million" a number.
            let worded = [number, phrase].into_iter().flatten().max_by_key(|(count, _)| *count);
            let in_digits = if self.has_decimal_comma { notation(text, rest) } else { None };
            let Some((count, english)) = in_digits.or(worded) else {
                glossed.push(first.clone());
                at += 1;
                continue;
            };
            let bytes = first.bytes.start..rest[count - 1].bytes.end;
            glossed.extend(tokens::split(&english).into_iter().map(|word| Token {
                bytes: bytes.clone(),
                opens_sentence: first.opens_sentence,
                ..word
            }));
            at += count;
        }
        glossed
    }

    /// How many of `words` the longest phrase of the glossary takes, and its English.
    fn phrase(&self, words: &[Token], is_expected: bool) -> Option<(usize, String)> {
        (1..=words.len().min(glossary::MOST_WORDS)).rev().find_map(|count| {
            let english = self.glossary.english(&in_words(&words[..count]), is_expected)?;
            Some((count, english.to_owned()))
        })
    }

    /// How many of `words` a number takes, and its digits.
    fn spelled_number(&self, words: &[Token], is_expected: bool) -> Option<(usize, String)> {
        let is_word = |token: &&Token| token.class != Class::Mark && !token.is_numeric();
        let most = words.iter().take(MOST_NUMBER_WORDS).take_while(is_word).count();
        let (count, digits) =
            (1..=most).rev().find_map(|count| Some((count, self.number(&in_words(&words[..count]))?)))?;
        let is_ordinal = !digits.ends_with(|letter: char| letter.is_ascii_digit());
        let digits = digits.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        // Ordinals, and words such as "sei" and "neuf", more often mean something else.
        let may_be_other_word = count == 1 && self.glossary.english(&words[0].word, true).is_some();
        match is_expected {
            false if is_ordinal || may_be_other_word => None,
            _ => Some((count, if is_ordinal { format!("{digits}th") } else { digits.to_owned() })),
        }
    }
}

/// How many of `words` a notation takes, and its English.
fn notation(text: &str, words: &[Token]) -> Option<(usize, String)> {
    let start = words[0].bytes.start;
    let (length, english) = notations::read(&text[start..])?;
    let count = words.iter().take_while(|word| word.bytes.start < start + length).count();
    (words[count - 1].bytes.end == start + length).then_some((count, english))
}
