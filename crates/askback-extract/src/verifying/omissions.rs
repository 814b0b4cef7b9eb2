//! Looks for what a message states and a claim has left out.

use super::second_opinion::SecondOpinion;
use crate::judging::{Leftovers, doubts};
use crate::pairing::Pairing;
use crate::parse::{Candidate, Shape};
use crate::profile::{FieldProfile, Role};
use crate::tokens::{Span, Token};
use crate::values::Pick;

/// Words with which someone takes back the value that they have just given.
const TAKING_BACK: &str = "no not sorry oops mean meant actually wait rather scratch correction make instead please";
/// How many tokens after a value such a word may come.
const REACH: usize = 4;

/// Whether a number, a date, an address, an option or a name is left that the call should have had.
///
/// One in an aside or a signature is harmless, unless it would fit a field that is still empty.
pub fn is_any(pairing: &Pairing<'_>, picks: &[Pick], opinion: &SecondOpinion<'_>) -> bool {
    let (message, leftovers) = (pairing.message, Leftovers::new(pairing, picks));
    let with_room = with_room(pairing, picks);
    let is_left_out = |one: &&Candidate| {
        (is_for_any(&with_room, one, opinion) || doubts::is_stray(pairing, picks, one))
            && !is_only_a_word(pairing, one)
            && !is_replaced(pairing, picks, &one.span)
    };
    let is_a_name_left_out = |token: &&Token| {
        let span = message.span(&token.bytes);
        token.is_name() && doubts::is_in_the_request(pairing, picks, &span) && !is_replaced(pairing, picks, &span)
    };
    let may_lack_a_name = !message.language.is_some_and(|language| language.capitalises_nouns)
        && with_room.iter().any(|(_, field)| matches!(field.role, Role::Text | Role::Place));
    outermost(&leftovers.candidates).iter().any(is_left_out)
        || (may_lack_a_name && leftovers.words.iter().any(is_a_name_left_out))
        || doubts::lacks_currency(pairing, picks)
        || picks.iter().any(|pick| has_unused_neighbour(pairing, pick, &leftovers))
}

/// The same for a call that may be one step of several. Only what stands beside its values, and would fit it, counts.
pub fn is_any_of_its_own(pairing: &Pairing<'_>, picks: &[Pick], opinion: &SecondOpinion<'_>) -> bool {
    let mut with_room = with_room(pairing, picks);
    with_room.retain(|(_, field)| !field.role.is_worded());
    outermost(&Leftovers::new(pairing, picks).candidates).iter().any(|one| {
        is_for_any(&with_room, one, opinion)
            && doubts::is_stray(pairing, picks, one)
            && !is_only_a_word(pairing, one)
            && !is_replaced(pairing, picks, &one.span)
    })
}

/// The fields that could take another value. A missing one that is needed will be asked for anyway.
fn with_room<'a>(pairing: &'a Pairing<'a>, picks: &[Pick]) -> Vec<(usize, &'a FieldProfile<'a>)> {
    let has_room = |(position, field): &(usize, &FieldProfile<'_>)| {
        field.declared.list || (!pairing.needs(field) && picks.iter().all(|pick| pick.field != *position))
    };
    pairing.fields().filter(has_room).collect()
}

fn is_for_any(fields: &[(usize, &FieldProfile<'_>)], candidate: &Candidate, opinion: &SecondOpinion<'_>) -> bool {
    fields
        .iter()
        .any(|(position, field)| fits(*position, field, candidate) && !opinion.sees_an_aside(*position, candidate))
}

/// Whether `item` is one of a list, as in "ana, ben and carl", and the lone word before or after it is in no value.
fn has_unused_neighbour(pairing: &Pairing<'_>, item: &Pick, leftovers: &Leftovers<'_>) -> bool {
    let (message, field) = (pairing.message, &pairing.profile.fields[item.field]);
    let span = message.span(&item.bytes);
    let is_unused = |at: usize| {
        message.tokens.get(at).is_some_and(|token| leftovers.words.iter().any(|word| word.bytes == token.bytes))
    };
    let next = message.skip(span.end, ", and &");
    let ends_there = message.tokens.get(next + 1).is_none_or(|token| token.is_break() || token.word == "and");
    let is_listed = message.is(next.wrapping_sub(1), "and &") || message.is(next + 1, ", and");
    let is_after = next > span.end && is_listed && ends_there && is_unused(next);
    let is_before = message.back(span.start, 1) == "and" && is_unused(span.start.wrapping_sub(2));
    field.declared.list && field.role.is_worded() && (is_after || is_before)
}

/// Those that are part of no longer one: the 3 of "3 May" is no number. A date with a time counts as both.
fn outermost<'a>(candidates: &[&'a Candidate]) -> Vec<&'a Candidate> {
    let mut all = candidates.to_vec();
    all.sort_by_key(|one| (one.span.start, std::cmp::Reverse(one.span.end)));
    let mut around = 0..0;
    all.retain(|one| {
        let is_part = one.span.end <= around.end && one.span != around;
        if !is_part && !matches!(one.shape, Shape::Quoted | Shape::DateTime) {
            around = one.span.clone();
        }
        !is_part
    });
    all
}

fn fits(position: usize, field: &FieldProfile<'_>, candidate: &Candidate) -> bool {
    let is_code = matches!(candidate.shape, Shape::Identifier | Shape::Version | Shape::Path);
    field.takes(position, candidate)
        || (field.role.is_worded() && candidate.shape == Shape::Quoted)
        || (matches!(field.role, Role::Identifier | Role::Text) && is_code)
}

/// "One" and "this morning" are seldom values. "m3" and "sig.ra" look like codes, and are short forms.
fn is_only_a_word(pairing: &Pairing<'_>, candidate: &Candidate) -> bool {
    const LONGEST_SHORT_FORM: usize = 8;
    let (message, start) = (pairing.message, candidate.span.start);
    let word = message.word(start);
    match candidate.shape {
        Shape::Identifier => word.len() <= 2,
        Shape::Path => message.language.is_some() && word.len() <= LONGEST_SHORT_FORM && !word.contains('/'),
        _ => message.phrase(start, "one|today morning|this morning").is_some_and(|end| end >= candidate.span.end),
    }
}

/// Whether these words are the old value of a change or a correction: "from 100 to 250", "7, not 5", "5, sorry, 7".
fn is_replaced(pairing: &Pairing<'_>, picks: &[Pick], span: &Span) -> bool {
    let message = pairing.message;
    let has_value_in = |reach: Span| picks.iter().any(|pick| reach.contains(&message.span(&pick.bytes).start));
    let before = message.skip_back(span.start, "the a an on at to for in is of $ € £");
    let is_rejected =
        message.is(before, "not was instead") || message.phrase(before.wrapping_sub(1), "rather than").is_some();
    let is_old = (message.is(before, "from") || message.is(span.start.wrapping_sub(1), "of"))
        && has_value_in(span.end..span.end + REACH + 1);
    let taken_back = (span.end..span.end + REACH).find(|at| message.is(*at, TAKING_BACK));
    is_rejected || is_old || taken_back.is_some_and(|at| has_value_in(at..at + REACH + 2))
}
