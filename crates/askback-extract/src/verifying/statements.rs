//! Finds the words that state one claimed value, and checks that they do.

use std::ops::Range;

use askback_core::value;
use serde_json::Value;

use super::meanings::{self, Meanings};
use super::quotes::Searchable;
use crate::pairing::Pairing;
use crate::parse::Shape;
use crate::profile::Role;
use crate::tokens::overlap;
use crate::values::{self, Pick};

/// More words than this don't just imply an option.
const MOST_IMPLYING_WORDS: usize = 14;
const SHORTEST_PART_OF_A_WORD: usize = 4;
/// With no quote, this many of a message's numbers and dates are tried.
const MOST_TRIED: usize = 64;

/// How the words of a message bear on a claimed value.
pub enum Statement {
    /// They state it.
    States(Pick),
    /// They are said to mean it, which only a model can tell.
    Implies(Pick),
    /// They state another value.
    Differs(Pick),
    /// The quote is there, and nothing can be made of it.
    Unreadable,
    /// Neither the quote nor the value is there.
    Absent,
}

/// A message beside the claimed tool, in which values are looked for.
pub struct Finder<'a> {
    pub pairing: &'a Pairing<'a>,
    pub text: &'a Searchable<'a>,
}

impl Finder<'_> {
    /// What the message says of `claimed`, a value or a list's item. Words in `taken` are tried last.
    pub fn find(&self, position: usize, claimed: &Value, quote: Option<&str>, taken: &[Range<usize>]) -> Statement {
        let field = &self.pairing.profile.fields[position];
        let whole_message = 0..self.pairing.message.text.len();
        let mut places = quote.map_or_else(
            || vec![whole_message],
            |quote| {
                // A quote may be part of a compound word. A letter or two of one mean nothing.
                let must_be_whole = field.role.is_picked() && quote.len() < SHORTEST_PART_OF_A_WORD;
                if must_be_whole { self.text.places_of_words(quote) } else { self.text.places_of(quote) }
            },
        );
        let is_taken = |bytes: &Range<usize>| taken.iter().any(|other| overlap(other, bytes));
        places.sort_by_key(is_taken);
        let mut statements: Vec<_> = match field.role {
            role if role.is_picked() => {
                places.iter().map(|place| self.option(position, claimed, place, quote.is_some())).collect()
            }
            role if role.is_worded() || role == Role::Json => self.text_in(position, claimed, &places),
            _ => {
                let mut all = self.parsed_in(position, claimed, &places, quote.is_some());
                let is_spelled = matches!(field.role, Role::Email | Role::Url | Role::Phone);
                if field.takes_any_text() || is_spelled {
                    all.extend(self.text_in(position, claimed, &places));
                }
                all
            }
        };
        statements.sort_by_key(|statement| match statement {
            Statement::States(pick) => (0, is_taken(&pick.bytes), pick.is_ambiguous),
            Statement::Implies(pick) => (1, is_taken(&pick.bytes), false),
            Statement::Differs(pick) => (2, is_taken(&pick.bytes), false),
            Statement::Unreadable | Statement::Absent => (3, false, false),
        });
        let is_quoted = quote.is_some() && !places.is_empty();
        statements.into_iter().next().unwrap_or(if is_quoted { Statement::Unreadable } else { Statement::Absent })
    }

    /// Text must stand there whole. The user's own spelling of it is kept.
    fn text_in(&self, position: usize, claimed: &Value, places: &[Range<usize>]) -> Vec<Statement> {
        let claimed = value::text(claimed);
        let mut found = self.text.places_of_words(&claimed);
        found.retain(|bytes| places.iter().any(|place| overlap(place, bytes)));
        let states = |bytes: Range<usize>| {
            let words = &self.pairing.message.text[bytes.clone()];
            // For a field with `choices`, a number that the user marks as an id gets its sign.
            let as_id =
                values::parse_single(self.pairing, position, &bytes).filter(|pick| pick.value == format!("#{words}"));
            Statement::States(as_id.unwrap_or_else(|| Pick::new(position, words, bytes)))
        };
        found.into_iter().map(states).collect()
    }

    fn parsed_in(&self, position: usize, claimed: &Value, places: &[Range<usize>], is_quoted: bool) -> Vec<Statement> {
        let (message, field) = (self.pairing.message, &self.pairing.profile.fields[position]);
        let of_message: Vec<_> = match is_quoted {
            true => Vec::new(),
            false => self.pairing.candidates().map(|one| message.bytes(&one.span)).take(MOST_TRIED).collect(),
        };
        let places = if is_quoted { places } else { &of_message };
        let judge = |Meanings { values, bytes, is_ambiguous }: Meanings| {
            let same = values.iter().find(|parsed| meanings::is_same(message, field, parsed, claimed));
            let pick = |value: &Value| Pick { is_ambiguous, ..Pick::new(position, value.clone(), bytes.clone()) };
            match same {
                Some(value) => Some(Statement::States(pick(value))),
                None => values.first().filter(|_| is_quoted).map(|value| Statement::Differs(pick(value))),
            }
        };
        places.iter().flat_map(|place| meanings::of(self.pairing, position, place)).filter_map(judge).collect()
    }

    /// An option may be meant by any few words, unless they name another one.
    fn option(&self, position: usize, claimed: &Value, place: &Range<usize>, is_quoted: bool) -> Statement {
        let message = self.pairing.message;
        let span = message.span(place);
        let named: Vec<_> =
            self.pairing.mentions(position).filter(|one| overlap(&one.span, &span) && !one.inexact).collect();
        let is_short = is_quoted && span.len() <= MOST_IMPLYING_WORDS;
        let implied = Pick { is_inexact: true, ..Pick::new(position, claimed.clone(), place.clone()) };
        if let Some(same) = named.iter().find(|one| one.value == *claimed && (is_quoted || !one.ambiguous)) {
            let is_switch = same.shape == Shape::Boolean && is_short;
            let bytes = if is_switch { place.clone() } else { message.bytes(&same.span) };
            return Statement::States(Pick::new(position, claimed.clone(), bytes));
        }
        // "Not the annual one" names the option that it rules out.
        let is_plain = message.tokens[span.clone()].iter().all(|token| !token.is_reservation());
        let is_all_of_it =
            |own: &Range<usize>| span.clone().all(|at| own.contains(&at) || message.tokens[at].is_padding());
        match named.iter().find(|one| is_plain && !one.ambiguous && is_all_of_it(&one.span)) {
            Some(other) if is_quoted => {
                Statement::Differs(Pick::new(position, other.value.clone(), message.bytes(&other.span)))
            }
            _ if is_short || !is_quoted => Statement::Implies(implied),
            _ => Statement::Unreadable,
        }
    }
}
