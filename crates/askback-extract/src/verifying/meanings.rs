//! The numbers, dates and times that some words of a message can mean.

use std::ops::Range;

use askback_core::toolset::Kind;
use askback_core::value;
use jiff::Timestamp;
use jiff::civil::{DateTime, Time};
use serde_json::Value;

use super::senses;
use crate::english::{self, among};
use crate::languages::{self, Language};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::parse::{self, Candidate, Shape};
use crate::profile::{FieldProfile, Profile, Role};
use crate::tokens::{Span, overlap};
use crate::values;

/// Words that only go with a number, a date or a time.
const AROUND_A_VALUE: &str = "until till after before sharp x no nr";
/// Words that change the number or the date beside them.
const PART_OF_A_VALUE: &str = "k thousand million next last minus - − day days week weeks month months ago";

/// What some words can mean for one field.
pub struct Meanings {
    /// The likeliest comes first.
    pub values: Vec<Value>,
    /// The words, which may be more or fewer than were quoted.
    pub bytes: Range<usize>,
    /// Only the user knows which reading is right.
    pub is_ambiguous: bool,
}

/// The meanings of each number, date or time for the field at `position` that has any of `bytes`.
pub fn of(pairing: &Pairing<'_>, position: usize, bytes: &Range<usize>) -> Vec<Meanings> {
    let (message, field) = (pairing.message, &pairing.profile.fields[position]);
    let span = message.span(bytes);
    let in_context: Vec<_> = fitting(pairing, position, &span)
        .into_iter()
        .filter_map(|one| meanings(pairing, pairing, position, one))
        .collect();

    // The 5 of "5k" or of "5 May", and the Friday of "next Friday", mean nothing by themselves.
    let is_cut_from = |whole: &&Candidate| {
        let mut outside = whole.span.clone().filter(|at| !span.contains(at)).map(|at| &message.tokens[at]);
        let has_month = outside.clone().any(|token| english::month_of(&token.word).is_some());
        let is_in_date = field.role == Role::Number && whole.shape == Shape::Date && has_month;
        // In "6 days from Monday", the days may be a length.
        let may_be_two =
            whole.shape == Shape::Date && whole.ambiguous && message.is(span.start.wrapping_sub(1), "from");
        let has_more = !may_be_two && outside.any(|token| token.is_numeric() || among(&token.word, PART_OF_A_VALUE));
        overlap(&whole.span, &span) && (is_in_date || (field.takes(position, whole) && has_more))
    };
    if let Some(whole) = pairing.candidates().find(is_cut_from) {
        return if field.takes(position, whole) { in_context } else { Vec::new() };
    }
    // The 3pm of "3pm CET" is not the user's own.
    let has_zone = matches!(field.role, Role::Time | Role::DateTime) && parse::is_zone_at(message, span.end);
    if has_zone || cuts_a_numeral(message, field, bytes) {
        return in_context;
    }
    // A message may be too short to tell its language. What can be read as English is then read only so.
    let is_english = in_context.iter().any(|one| one.bytes.start <= bytes.start && one.bytes.end >= bytes.end);
    let others = Language::all().filter(|_| message.language.is_none() && !is_english).map(Some);
    let alone =
        [message.language].into_iter().chain(others).filter_map(|language| alone(pairing, position, bytes, language));
    alone.chain(in_context).collect()
}

/// Whether `bytes` leave out digits or the sign of their own numeral, as the 500 of "12,500" does.
fn cuts_a_numeral(message: &Message<'_>, field: &FieldProfile<'_>, bytes: &Range<usize>) -> bool {
    let span = message.span(bytes);
    let whole = if span.is_empty() { bytes.clone() } else { message.bytes(&span) };
    let (before, after) =
        (&message.text[whole.start.min(bytes.start)..bytes.start], &message.text[bytes.end..whole.end.max(bytes.end)]);
    // In "1080x1920" a letter parts two numbers, and in a list such as "101,102,103" so does a comma.
    let is_a_list = field.declared.list && message.text[whole].matches(',').count() > 1;
    let is_part = |letter: &char| !(letter.is_alphabetic() || (is_a_list && *letter == ','));
    before == "-"
        || before.chars().rev().take_while(is_part).any(|letter| letter.is_ascii_digit())
        || after.chars().take_while(is_part).any(|letter| letter.is_ascii_digit())
}

/// The meanings of the quote by itself, read as the answer to a question for its field.
fn alone(whole: &Pairing<'_>, position: usize, bytes: &Range<usize>, language: Option<&Language>) -> Option<Meanings> {
    let field = &whole.profile.fields[position];
    let mut english = languages::in_plain_english(&whole.message.text[bytes.clone()], language, field.role);
    // Beside "2", the message may have a unit that the field's own is not.
    let end = whole.message.span(bytes).end;
    if field.role == Role::Number && english::unit_of(whole.message.word(end)).is_some() && field.unit.is_some() {
        english = format!("{english} {}", whole.message.word(end));
    }
    let message = Message::new(&english, whole.message.now);
    let quote = Pairing::new(&message, Profile::new(whole.profile.tool, &[]), whole.open);
    let is_all_of_it = |one: &&Candidate| {
        let mut rest = message.tokens.iter().enumerate().filter(|(at, _)| !one.span.contains(at));
        rest.all(|(at, token)| {
            let is_what_it_counts = field.role == Role::Number
                && at >= one.span.end
                && message.typed_in(&(at..at + 1)).iter().all(|other| other.shape == Shape::Currency)
                && !token.is_numeric();
            token.is_padding()
                || is_what_it_counts
                || among(&token.word, AROUND_A_VALUE)
                || is_other_half(&message, field, at)
        })
    };
    let candidate = fitting(&quote, position, &(0..message.tokens.len())).into_iter().find(is_all_of_it)?;
    Some(Meanings { bytes: bytes.clone(), ..meanings(whole, &quote, position, candidate)? })
}

/// Whether the token at `at` is part of a time that was quoted with a date, or the other way round.
fn is_other_half(message: &Message<'_>, field: &FieldProfile<'_>, at: usize) -> bool {
    let is_part_of = |shape| message.typed.iter().any(|one| one.shape == shape && one.span.contains(&at));
    match field.role {
        Role::Date => is_part_of(Shape::Time) || message.is(at, "morning afternoon evening night"),
        Role::Time => is_part_of(Shape::Date),
        _ => false,
    }
}

/// The candidates of the field's type that share a token with `span`.
fn fitting<'a>(pairing: &'a Pairing<'_>, position: usize, span: &Span) -> Vec<&'a Candidate> {
    let field = &pairing.profile.fields[position];
    let mut all: Vec<_> =
        pairing.candidates().filter(|one| overlap(&one.span, span) && field.takes(position, one)).collect();
    // Where "2 hours" has been converted for a field of minutes, it is no longer 2.
    let converted: Vec<_> = all.iter().filter(|one| one.field.is_some()).map(|one| one.span.clone()).collect();
    all.retain(|one| one.field.is_some() || !converted.contains(&one.span));
    all
}

/// `candidate` was found in `within`, which is `whole` or a quote from it.
fn meanings(whole: &Pairing<'_>, within: &Pairing<'_>, position: usize, candidate: &Candidate) -> Option<Meanings> {
    let field = &whole.profile.fields[position];
    // No count is 1.5, so "1.500" is fifteen hundred. It is left to another language to say so.
    if field.declared.kind == Kind::Integer
        && candidate.ambiguous
        && candidate.unit.is_none()
        && within.message.slice(&candidate.span).contains('.')
    {
        return None;
    }
    let senses = senses::of(whole, field, within.message, candidate);
    let written = |value: Value| values::typed(within, position, &Candidate { value, ..candidate.clone() }).value;
    Some(Meanings {
        is_ambiguous: senses.is_none(),
        values: senses.unwrap_or_else(|| vec![candidate.value.clone()]).into_iter().map(written).collect(),
        bytes: within.message.bytes(&candidate.span),
    })
}

/// Whether a model's `claimed` is the `parsed` value, however either is written. `message` gives the user's zone.
pub fn is_same(message: &Message<'_>, field: &FieldProfile<'_>, parsed: &Value, claimed: &Value) -> bool {
    let (claimed, parsed_text) = (value::text(claimed).trim().to_owned(), value::text(parsed));
    let in_notation = field.picture.as_ref().and_then(|picture| picture.apply(&claimed.as_str().into()));
    if claimed.eq_ignore_ascii_case(&parsed_text) || in_notation.as_ref() == Some(parsed) {
        return true;
    }
    let moment = |text: &str| {
        let local = || text.parse::<DateTime>().ok()?.to_zoned_datetime(message.now.time_zone().clone()).ok();
        text.parse::<Timestamp>().ok().or_else(|| Some(local()?.timestamp()))
    };
    let digits = |text: &str| text.replace(|letter: char| !letter.is_ascii_digit() && letter != '+', "");
    match field.role {
        Role::Number => {
            // A float can't tell two long ids apart.
            let is_short = claimed.len() < f64::DIGITS as usize;
            is_short && claimed.parse::<f64>().is_ok_and(|number| parsed_text.parse() == Ok(number))
        }
        Role::Time => claimed.parse::<Time>().is_ok_and(|time| parsed_text.parse().ok() == Some(time)),
        Role::DateTime => moment(&claimed).is_some_and(|claimed| moment(&parsed_text) == Some(claimed)),
        Role::Phone => digits(&claimed) == digits(&parsed_text),
        _ => false,
    }
}
