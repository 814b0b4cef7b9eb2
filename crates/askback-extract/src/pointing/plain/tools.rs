//! Scores a tool without the reader, by the words that it shares with the message.

use std::collections::HashSet;

use crate::english::{self, Class, Verb, stems_of, words_of};
use crate::pairing::Pairing;
use crate::parse::Shape;

/// The log odds of a tool that is not asked for.
const RULED_OUT: f64 = -10.0;
/// The log odds begin here, and each of these adds to them.
const START: f64 = -3.0;
const ALL_OF_ITS_WORDS_SAID: f64 = 5.0;
const EACH_WORD_IT_KNOWS: f64 = 1.0;
const NAMED_FIRST: f64 = 2.0;

/// The log odds that the message asks for the tool.
pub fn score(pairing: &Pairing<'_>) -> f64 {
    let (message, profile) = (pairing.message, &pairing.profile);
    // What is quoted, or comes after "called", is a value and says nothing of the tool.
    let quotation = message.typed.iter().find(|one| one.shape == Shape::Quoted).map(|one| one.span.start);
    let end = (0..message.tokens.len()).find(|at| message.is(*at, "called named") || Some(*at) == quotation);
    let tokens = &message.tokens[..end.unwrap_or(message.tokens.len())];
    // Nor does a name of several words, such as "Harbour Paints".
    let is_name = |at: usize| tokens.get(at).is_some_and(|token| token.is_name());
    let plain = (0..tokens.len()).filter(|&at| !(is_name(at) && (is_name(at + 1) || is_name(at.wrapping_sub(1)))));
    let said: HashSet<&String> = plain.flat_map(|at| &tokens[at].stems).collect();

    let verbs: Vec<_> = [profile.tool.spoken_name(), profile.tool.spoken_description()]
        .into_iter()
        .chain(profile.tool.examples.iter().map(String::as_str))
        .flat_map(|text| words_of(text).into_iter().take(2).filter_map(|word| english::verb_of(&word)))
        .collect();
    let asks_for_another_action = message.verb().is_some_and(|verb| {
        !verbs.contains(&verb) && (!verbs.is_empty() || matches!(verb, Verb::Remove | Verb::Cancel))
    });
    let mut telling = tokens.iter().filter(|token| !token.is_padding() && !token.is_verb());
    let is_denied = telling.clone().next().is_some_and(|first| first.class == Class::Negation);
    let is_subject_said =
        telling.clone().any(|token| pairing.knows(token)) || profile.name.iter().all(|stem| said.contains(stem));
    if asks_for_another_action || is_denied || !is_subject_said {
        return RULED_OUT;
    }

    let share_said = |stems: HashSet<String>| {
        stems.iter().filter(|stem| said.contains(stem)).count() as f64 / stems.len().max(1) as f64
    };
    let wordings = [&profile.tool.title]
        .into_iter()
        .chain(&profile.tool.examples)
        .map(|text| stems_of(text).into_iter().collect());
    let best_share =
        wordings.chain([profile.name.clone(), profile.headline.clone()]).map(share_said).fold(0.0, f64::max);
    let known = said.iter().filter(|stem| profile.vocabulary.contains(**stem)).count();
    let is_named_first = telling.next().is_some_and(|first| first.stems.iter().any(|stem| profile.name.contains(stem)));
    START
        + ALL_OF_ITS_WORDS_SAID * best_share
        + EACH_WORD_IT_KNOWS * known as f64
        + NAMED_FIRST * f64::from(is_named_first)
}
