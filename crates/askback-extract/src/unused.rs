//! The phrases of a message that say something and are in no value, so that a review can name them.

use std::ops::Range;

use crate::english::Class;
use crate::judging::Leftovers;
use crate::pairing::Pairing;
use crate::parse::Shape;

/// No review names more.
const MOST_PHRASES: usize = 8;

/// The bytes of each run of unused words, with the small words that lead into it: "for 2 years".
pub fn phrases(pairing: &Pairing<'_>, leftovers: &Leftovers<'_>) -> Vec<Range<usize>> {
    let (message, tokens) = (pairing.message, &pairing.message.tokens);
    let mut is_telling = vec![false; tokens.len()];
    // The first word of a request is its verb, whichever word that is. In a gloss, the tool's own words can't be told.
    let verb = tokens
        .iter()
        .find(|token| !token.is_padding())
        .filter(|token| pairing.open.is_none() && token.class == Class::Content && !token.is_name());
    let words = leftovers.words.iter().filter(|token| verb.is_none_or(|verb| verb.bytes != token.bytes));
    for token in words.filter(|token| message.language.is_none() || token.is_reservation()) {
        is_telling[message.span(&token.bytes)].fill(true);
    }
    for candidate in leftovers.candidates.iter().filter(|one| !matches!(one.shape, Shape::Boolean | Shape::Currency)) {
        is_telling[candidate.span.clone()].fill(true);
    }

    let is_in_run = |at: &usize| leftovers.is_left[*at] && (is_telling[*at] || !tokens[*at].is_break());
    let leads_in = |at: &usize| {
        is_in_run(at) && matches!(tokens[*at].class, Class::Function | Class::Mark) && !message.is(*at, "and - : (")
    };
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = (at..tokens.len()).find(|at| is_telling[*at]).filter(|_| found.len() < MOST_PHRASES) {
        let start = first - (at..first).rev().take_while(leads_in).count();
        at = first + 1 + (first + 1..tokens.len()).take_while(is_in_run).count();
        let last = (first..at).rfind(|at| is_telling[*at] || !tokens[*at].is_padding()).unwrap_or(first);
        found.push(message.bytes(&(start..last + 1)));
    }
    found
}
