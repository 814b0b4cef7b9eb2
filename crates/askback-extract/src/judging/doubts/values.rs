//! Words around a value, or in it, that leave it in doubt.

use crate::english::{Class, stem, words_of};
use crate::languages;
use crate::pairing::Pairing;
use crate::profile::{FieldProfile, Role};
use crate::tokens::{Span, Token};
use crate::values::Pick;

/// A field with one of these words takes a bound ("at most 5"), or a change ("by 5").
const BOUND_WORDS: &str = "min minimum max maximum limit budget threshold least most above below than";
const CHANGE_WORDS: &str = "delta change difference increase decrease increment step add extra extend adjust";

/// Whether the words around a value say that it is not, or not exactly, the value.
pub fn of_value(pairing: &Pairing<'_>, pick: &Pick) -> bool {
    let (message, field) = (pairing.message, &pairing.profile.fields[pick.field]);
    let span = message.span(&pick.bytes);
    let before = message.skip_back(span.start, "a an the");
    // "No 950" corrects, where "not 950" denies.
    let is_denied = message.tokens.get(before).is_some_and(|token| {
        matches!(token.class, Class::Negation | Class::Hedge) && token.word != "no" && !pairing.is_accounted[before]
    });
    let is_excepted =
        message.phrase(before.wrapping_sub(1), "anything but|all but|other than|rather than|instead of").is_some();
    let is_one_of_two = message.is(before, "or") || (message.is(span.end, "or") && field.role != Role::Number);
    let is_not_meant = field.role != Role::Boolean && (is_denied || is_excepted || is_one_of_two);
    pick.is_ambiguous
        || is_not_meant
        || follows_another_name(pairing, field, &span)
        || (field.role == Role::Number && is_no_plain_number(pairing, field, &span))
        || (field.role.is_worded() && is_more_than_a_value(pairing, field, &span))
}

/// In "priority high" and "change the floor to 4", the value is not for the severity or the seats.
fn follows_another_name(pairing: &Pairing<'_>, field: &FieldProfile<'_>, span: &Span) -> bool {
    let message = pairing.message;
    let at = message.skip_back(span.start, ": = is to");
    let Some(before) = message.tokens.get(at).filter(|token| !pairing.profile.is_named_by(token)) else { return false };
    let is_named = [at, at.wrapping_sub(1), span.end]
        .iter()
        .any(|at| message.tokens.get(*at).is_some_and(|token| field.is_named_by(token)));
    // In "2 adults 1 kid", that name goes with the number before it.
    let is_spent = message.tokens.get(at.wrapping_sub(1)).is_some_and(Token::is_numeric);
    let is_rival = |other: &FieldProfile<'_>| other.role == field.role && other.is_named_by(before);
    matches!(field.role, Role::Number | Role::Choice)
        && !is_named
        && !is_spent
        && pairing.fields().any(|(_, other)| is_rival(other))
}

/// Whether unquoted text is talk in another language, or has swallowed a denial or a condition.
pub fn is_more_than_a_value(pairing: &Pairing<'_>, field: &FieldProfile<'_>, span: &Span) -> bool {
    let words = &pairing.message.tokens[span.clone()];
    if words.first().is_none_or(|first| first.class == Class::Mark) || field.declared.elicited.is_some() {
        return false;
    }
    let is_foreign = |token: &Token| languages::is_foreign(&token.word);
    // Free text may say anything, so there only "only if" and its like count.
    let has_reservation = match field.role {
        Role::Prose => words.windows(2).any(|pair| pair[0].word == "only" && pair[1].class == Class::Condition),
        _ => words
            .iter()
            .skip(1)
            .any(|token| !token.capital && matches!(token.class, Class::Negation | Class::Condition)),
    };
    words.iter().all(is_foreign) || has_reservation
}

/// Whether a number is only a rough figure, a bound, a change or part of a sum, and the field takes no such thing.
fn is_no_plain_number(pairing: &Pairing<'_>, field: &FieldProfile<'_>, span: &Span) -> bool {
    let (message, before) = (pairing.message, span.start.wrapping_sub(1));
    let is_open_ended =
        message.is(span.end, "or") && message.is(span.end + 1, "more less fewer under over above below higher lower");
    let is_bound = is_open_ended
        || message.is(before, "than least most under over above below")
        || message.phrase(before.wrapping_sub(1), "up to").is_some();
    message.is(before, "about around times twice double half")
        || message.phrase(before.wrapping_sub(1), "half of|third of|quarter of").is_some()
        || (message.is(span.end, "or") && !is_open_ended)
        || message.is(span.end, "cent cents pence mil")
        || (message.is(span.end, "times x") && message.tokens.get(span.end + 1).is_some_and(Token::is_numeric))
        || (is_bound && !takes_a_bound(field))
        || (message.is(before, "by") && !takes_a_change(field))
}

/// Whether the field is described as a bound, such as "at most 5".
pub fn takes_a_bound(field: &FieldProfile<'_>) -> bool {
    declares(field, BOUND_WORDS)
}

/// Whether the field is described as a change, such as "by 5".
pub fn takes_a_change(field: &FieldProfile<'_>) -> bool {
    declares(field, CHANGE_WORDS) || words_of(&field.declared.name).contains(&"by".to_owned())
}

fn declares(field: &FieldProfile<'_>, words: &str) -> bool {
    let own = words_of(&format!("{} {}", field.declared.name, field.declared.description));
    own.iter().any(|word| words.split(' ').any(|other| stem(other) == stem(word)))
}
