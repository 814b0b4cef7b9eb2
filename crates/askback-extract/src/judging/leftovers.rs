//! What a message says besides its values.

use std::collections::HashSet;
use std::ops::Range;

use askback_core::value;

use crate::english::Class;
use crate::message::Message;
use crate::pairing::Pairing;
use crate::parse::{Candidate, Shape};
use crate::tokens::Token;
use crate::values::Pick;

pub struct Leftovers<'a> {
    /// For each token, that it is in no value and that nothing else accounts for it.
    pub is_left: Vec<bool>,
    /// Of those, the words that mean something and are not the tool's own.
    pub words: Vec<&'a Token>,
    /// The numbers, dates, addresses, quotations and options that no value has taken.
    pub candidates: Vec<&'a Candidate>,
}

impl<'a> Leftovers<'a> {
    pub fn new(pairing: &'a Pairing<'a>, picks: &[Pick]) -> Self {
        let message = pairing.message;
        let mut is_left: Vec<bool> = pairing.is_accounted.iter().map(|is_accounted| !is_accounted).collect();
        picks.iter().for_each(|pick| is_left[message.span(&pick.bytes)].fill(false));

        // A correction may name the old value, and a day may be said twice, or apart from its time.
        let known = pairing.open.iter().flat_map(|open| open.known.values()).flat_map(value::items);
        // The same number twice is more often two values: "2 rooms for 2 guests".
        let taken = picks.iter().flat_map(|pick| value::items(&pick.value)).filter(|value| !value.is_number());
        let with_its_day = |text: String| [text.split_once('T').map(|(day, _)| day.to_owned()), Some(text)];
        let held: HashSet<String> = known.chain(taken).map(value::text).flat_map(with_its_day).flatten().collect();
        let is_held = |one: &Candidate| held.contains(&value::text(&one.value));
        for repeated in pairing.candidates().filter(|one| one.shape != Shape::Boolean && is_held(one)) {
            is_left[repeated.span.clone()].fill(false);
        }

        let is_telling = |token: &Token| {
            (token.is_reservation() && !pairing.profile.is_named_by(token))
                || (token.class == Class::Content && !pairing.knows(token))
        };
        let left = message.tokens.iter().zip(&is_left).filter(|(token, is_left)| **is_left && is_telling(token));
        let is_unused = |one: &&Candidate| {
            let is_own_word =
                message.tokens[one.span.clone()].iter().all(|token| pairing.names(token) && !token.is_numeric());
            let is_faint = one.inexact || (one.shape == Shape::Choice && one.ambiguous);
            !(is_own_word || is_faint || is_left[one.span.clone()].contains(&false))
        };
        let (words, candidates) =
            (left.map(|(token, _)| token).collect(), pairing.candidates().filter(is_unused).collect());
        Self { is_left, words, candidates }
    }

    /// All the tokens that are left, padding too.
    pub fn tokens<'m>(&self, message: &'m Message<'_>) -> impl Iterator<Item = &'m Token> {
        message.tokens.iter().zip(&self.is_left).filter(|(_, is_left)| **is_left).map(|(token, _)| token)
    }

    /// Whether any token with these bytes is left.
    pub fn has(&self, message: &Message<'_>, bytes: &Range<usize>) -> bool {
        self.is_left[message.span(bytes)].contains(&true)
    }
}
