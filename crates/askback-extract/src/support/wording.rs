//! Finds a claimed value in the words of a message, and tells a value from a stretch of the sentence.

use askback_core::value;
use serde_json::Value;

use crate::english::{Class, among};
use crate::profile::Role;
use crate::recognise::{Candidate, Shape};
use crate::scene::{Message, Scene};
use crate::tokens::{self, Token, overlap};

const MAX_OCCURRENCES: usize = 4;

/// Whether `claimed` is `said` but for case, or for the way that a number or a time is written.
pub fn states(shape: Shape, said: &Value, claimed: &Value) -> bool {
    let (text, claimed) = (value::text(said).to_lowercase(), value::text(claimed).trim().to_lowercase());
    let to_the_minute = |text: &str| Some(text.get(..text.find(':')? + ":00".len())?.replace(' ', "t"));
    match shape {
        Shape::Time | Shape::DateTime => to_the_minute(&text).is_some_and(|one| Some(one) == to_the_minute(&claimed)),
        _ => text == claimed || (said.is_f64() && claimed.parse().ok() == said.as_f64()),
    }
}

/// A candidate for each place where the message has `text` as whole words.
pub fn verbatim(message: &Message<'_>, text: &str, role: Role) -> Vec<Candidate> {
    let words = if text.len() <= message.text.len() { tokens::split(text.trim()) } else { Vec::new() };
    let is_at = |at: &usize| !words.is_empty() && words.iter().zip(*at..).all(|(one, at)| message.word(at) == one.word);
    let candidate = |start: usize| {
        let span = start..start + words.len();
        let shape = match role {
            Role::Prose => Shape::Clause,
            _ if message.tokens[start].capital && message.tokens[span.end - 1].capital => Shape::Name,
            _ => Shape::Phrase,
        };
        Candidate::verbatim(message, span, shape)
    };
    (0..message.tokens.len()).filter(is_at).take(MAX_OCCURRENCES).map(candidate).collect()
}

/// Whether unquoted words are a value and no more: they swallow no condition, denial, other value or further request.
pub fn is_well_bounded(scene: &Scene<'_>, candidate: &Candidate, role: Role) -> bool {
    if !matches!(candidate.shape, Shape::Name | Shape::Phrase | Shape::Clause | Shape::Whole) {
        return true;
    }
    let (message, span) = (scene.message, &candidate.span);
    let words = &message.tokens[span.clone()];
    let is_plain = |token: &Token| !token.is_name();
    let is_request = |token: &Token| token.verb.is_some_and(|verb| scene.profile.deed.families.contains(&verb));
    if role == Role::Prose {
        let is_further =
            |at: usize| message.tokens[at].verb.is_some() && message.is(at.wrapping_sub(1), "and then also");
        let is_reserved = |at: usize| message.tokens[at].class == Class::Condition || message.is(at, "but");
        return !(is_request(&words[0]) && scene.open.is_none()
            || span.clone().any(|at| is_further(at) || is_reserved(at)));
    }
    let is_part = |token: &Token| {
        let is_own =
            token.class == Class::Content && token.verb.is_none() && !token.is_ordinary() && !scene.names(token);
        !is_plain(token) || is_own
    };
    let joins = |token: &Token| among(&token.word, "of the and & 's -");
    let holds_other = message.typed.iter().any(|other| other.shape != Shape::Number && overlap(&other.span, span));
    // "Suppliers Oak and Ash" are two.
    let follows_plural = (1..=2).filter_map(|steps| message.tokens.get(span.start.wrapping_sub(steps)));
    let is_several = follows_plural.into_iter().any(|token| scene.names(token) && token.word.ends_with('s'))
        && words.iter().any(|token| token.word == "and");
    words.iter().all(|token| is_part(token) || joins(token))
        && [words.first(), words.last()].into_iter().flatten().all(is_part)
        && !holds_other
        && (words.iter().all(is_plain) || words.iter().all(|token| token.capital || token.is_numeric() || joins(token)))
        && !is_several
}
