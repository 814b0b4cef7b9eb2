//! Words beside a value, or in it, which say that it is not the value.
//!
//! The built-in reader doubts a value on any hint of that. A model has weighed the hints, so only plain signs count here.

use crate::english::{self, among};
use crate::judging::doubts;
use crate::pairing::Pairing;
use crate::parse::Shape;
use crate::profile::Role;
use crate::tokens::overlap;
use crate::values::Pick;

/// No name has these inside it in lower case.
const CONDITIONS: &str = "if unless once provided assuming pending awaiting";
const RAISING: &str = "increase raise decrease lower reduce";

/// Whether `pick`, which is one of `all`, is ruled out, one of two, a bound or a change, or has swallowed a condition.
pub fn speak_against(pairing: &Pairing<'_>, pick: &Pick, all: &[Pick]) -> bool {
    let (message, field) = (pairing.message, &pairing.profile.fields[pick.field]);
    let span = message.span(&pick.bytes);
    let before = message.skip_back(span.start, "a an the");
    let is_own_word = |at: usize| {
        pairing.is_accounted.get(at) == Some(&true) || all.iter().any(|other| message.span(&other.bytes).contains(&at))
    };
    // In "9, not 5" and "Ana instead of Ben", a tool may have a field for each.
    let has_counterpart =
        all.iter().any(|other| other.field != pick.field && pairing.profile.fields[other.field].role == field.role);
    let is_ruled_out = message.is(before, "not never")
        || message.phrase(before.wrapping_sub(1), "anything but|all but|other than|rather than|instead of").is_some();
    let is_one_of_two =
        (message.is(before, "or") || message.is(span.end, "or")) && !field.declared.list && field.role != Role::Number;
    let is_not_meant = (is_ruled_out && !has_counterpart && !is_own_word(before))
        || is_one_of_two
        || is_taken_back(pairing, pick, all)
        || message.is(before, "maybe perhaps possibly");
    match field.role {
        Role::Boolean => false,
        Role::Number => is_not_meant || is_no_plain_number(pairing, pick, all),
        Role::Prose => is_not_meant || doubts::is_more_than_a_value(pairing, field, &span),
        role if role.is_worded() && message.quotation_at(span.start).is_none() => {
            let goes_on = |at: usize| {
                let is_another_request = message.is(at - 1, "and") && message.tokens[at].is_verb();
                let is_denial = message.language.is_some() && message.is(at, "not don't");
                let is_lower_case = !message.text[message.tokens[at].bytes.clone()].contains(char::is_uppercase);
                is_lower_case && (is_another_request || is_denial || message.is(at, CONDITIONS))
            };
            let is_a_day = message.typed_in(&span).iter().any(|one| one.shape == Shape::Date && one.span == span)
                && message.is(span.start, "today tomorrow tonight next")
                && !pairing.is_asked(field)
                && !field.label.iter().any(|stem| among(stem, "day dat when tim du start end"));
            is_not_meant || is_a_day || (span.start + 1..span.end).any(goes_on)
        }
        _ => is_not_meant,
    }
}

/// "Tilbury, sorry, Medway": a name or a number follows the apology, and no value has taken it.
fn is_taken_back(pairing: &Pairing<'_>, pick: &Pick, all: &[Pick]) -> bool {
    let message = pairing.message;
    let apology =
        message.phrase(message.skip(message.span(&pick.bytes).end, ", . - –"), "sorry|oops|i mean|no wait|actually|no");
    let next = apology.and_then(|end| message.tokens.get(message.skip(end, ", . - – i mean meant make it that")));
    next.is_some_and(|next| {
        (next.is_name() || next.is_numeric()) && all.iter().all(|other| !overlap(&other.bytes, &next.bytes))
    })
}

fn is_no_plain_number(pairing: &Pairing<'_>, pick: &Pick, all: &[Pick]) -> bool {
    let (message, field) = (pairing.message, &pairing.profile.fields[pick.field]);
    let span = message.span(&pick.bytes);
    let before = |pick: &Pick| message.skip_back(message.span(&pick.bytes).start, "$ € £ the");
    let is_bound = message.is(before(pick), "than least most") && !message.is(before(pick).wrapping_sub(1), "rather");
    let is_one_of_two =
        message.is(span.end, "or") && message.tokens.get(span.end + 1).is_some_and(|next| next.is_numeric());
    // Other languages have no one word for "by", and English may leave it out. A verb such as "raise" then tells.
    let is_raising = |at: usize| message.is(at, RAISING) && !message.is(at + 1, "a an");
    let may_be_by = match message.language {
        Some(_) => message.is(before(pick), "at of from in increase"),
        None => !message.is(before(pick), "to for on of at from") && !is_an_id(pairing, pick),
    };
    let has_new_value = all.iter().any(|other| {
        pairing.profile.fields[other.field].role == Role::Number && message.is(before(other), "to for on")
    });
    let raises = may_be_by && (0..message.tokens.len()).any(is_raising) && !has_new_value;
    let unit_end = span.end
        + usize::from(
            english::unit_of(message.word(span.end)).is_some()
                || english::currency_of(message.word(span.end)).is_some(),
        );
    let is_more = message.is(before(pick), "another") || message.is(unit_end, "more less fewer higher lower");
    let places_an_order = english::words_of(pairing.profile.tool.spoken_name())
        .first()
        .is_some_and(|verb| among(verb, "order add create buy book"));
    let is_taken_off = message.is(before(pick), "take knock") && message.is(unit_end, "off");
    let is_change = message.is(before(pick), "by") || raises || is_taken_off || (is_more && !places_an_order);
    // "22 by 150" is a size.
    let ends_before = |other: &Pick| other.value.is_number() && message.span(&other.bytes).end == before(pick);
    let is_after_number =
        message.is(before(pick), "by") && all.iter().any(|other| ends_before(other) && !is_an_id(pairing, other));
    is_one_of_two
        || (message.is(span.end, "cent cents pence") && !pairing.knows(&message.tokens[span.end]))
        || (is_bound && !doubts::takes_a_bound(field))
        || (is_change && !is_after_number && !doubts::takes_a_change(field))
}

fn is_an_id(pairing: &Pairing<'_>, pick: &Pick) -> bool {
    english::words_of(&pairing.profile.fields[pick.field].declared.name)
        .iter()
        .any(|word| among(word, "id number no index"))
}
