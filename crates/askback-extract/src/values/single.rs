//! The one value that some words give a field.

use std::ops::Range;

use askback_core::toolset::Kind;
use serde_json::Value;

use super::Pick;
use crate::english::{Class, among, stem, words_of};
use crate::pairing::Pairing;
use crate::parse::{Candidate, Shape};
use crate::profile::{FieldProfile, Role};
use crate::tokens::{Span, Token, overlap};

/// The value that `bytes` give the field at `position`, or each item of it if it is a list.
pub fn parse(pairing: &Pairing<'_>, position: usize, bytes: &Range<usize>) -> Option<Pick> {
    let field = &pairing.profile.fields[position];
    let span = Some(pairing.message.span(bytes)).filter(|span| !span.is_empty())?;
    if field.role.is_worded() {
        return text(pairing, position, bytes, &span);
    }
    let shared = |one: &Candidate| one.span.end.min(span.end) - one.span.start.max(span.start);
    let fitting = pairing.candidates().filter(|one| overlap(&one.span, &span) && field.takes(position, one));
    // Of equals the first wins, which is the one that was made for this field.
    let Some(best) = fitting.reduce(|best, one| if shared(one) > shared(best) { one } else { best }) else {
        return without_parser(pairing, position, bytes, &span);
    };
    let is_left_over = |at: usize| !best.span.contains(&at) && pairing.message.tokens[at].class == Class::Content;
    Some(Pick { is_inexact: span.clone().any(is_left_over), ..typed(pairing, position, best) })
}

/// `candidate` in the type and the notation of the field at `position`.
pub fn typed(pairing: &Pairing<'_>, position: usize, candidate: &Candidate) -> Pick {
    let field = &pairing.profile.fields[position];
    let value = match (field.declared.kind, &candidate.value) {
        (Kind::Text, Value::Number(number)) => number.to_string().into(),
        (_, value) => field.picture.as_ref().and_then(|picture| picture.apply(value)).unwrap_or_else(|| value.clone()),
    };
    let is_ambiguous =
        candidate.ambiguous || is_in_another_unit(pairing, field, candidate) || is_money_for_a_count(field, candidate);
    Pick { is_ambiguous, ..Pick::new(position, value, pairing.message.bytes(&candidate.span)) }
}

/// Where a field declares no unit, "2 minutes" may be wanted as 120, and 5% as 0.05.
fn is_in_another_unit(pairing: &Pairing<'_>, field: &FieldProfile<'_>, candidate: &Candidate) -> bool {
    let Some((_, said)) = candidate.unit else { return false };
    let most = field.declared.schema["maximum"].as_f64();
    let is_whole_percent =
        said == "percent" && (field.declared.kind == Kind::Integer || most.is_some_and(|most| most > 1.0));
    let as_typed = &pairing.message.tokens[candidate.span.end - 1];
    match field.unit {
        Some((_, own)) => own != said,
        None => !is_whole_percent && !pairing.profile.vocabulary.contains(&stem(said)) && !pairing.knows(as_typed),
    }
}

/// "Order bolts for $50" states no quantity.
fn is_money_for_a_count(field: &FieldProfile<'_>, candidate: &Candidate) -> bool {
    const COUNTS: &str = "quantity qty count number num";
    const MONEY: &str = "amount price cost budget fee salary pay payment total value limit money dollars cents euros";
    let says = |words: &str, text: &str| words_of(text).iter().any(|word| among(word, words));
    let (name, description) = (&field.declared.name, &field.declared.description);
    let may_be_a_count = field.unit.is_some() || says(COUNTS, name) || field.declared.kind == Kind::Integer;
    candidate.shape == Shape::Money && may_be_a_count && !says(MONEY, name) && !says(MONEY, description)
}

/// A number that is part of a word, as in `v12`, or text for a field whose name only suggests a type.
fn without_parser(pairing: &Pairing<'_>, position: usize, bytes: &Range<usize>, span: &Span) -> Option<Pick> {
    let field = &pairing.profile.fields[position];
    let pick = match pairing.message.text[bytes.clone()].parse::<u32>() {
        _ if field.takes_any_text() => text(pairing, position, bytes, span)?,
        Ok(number) if field.role == Role::Number => Pick::new(position, number, bytes.clone()),
        _ => return None,
    };
    Some(Pick { is_ambiguous: true, ..pick })
}

/// The words as they were typed: all of a quotation, and never part of a word, an address or an identifier.
fn text(pairing: &Pairing<'_>, position: usize, bytes: &Range<usize>, span: &Span) -> Option<Pick> {
    let message = pairing.message;
    let is_most_of =
        |one: &&Candidate| span.end <= one.span.end && 2 * (bytes.len() + 1) >= message.bytes(&one.span).len();
    if let Some(quoted) = message.quotation_at(span.start).filter(is_most_of) {
        return Some(Pick::new(position, quoted.value.clone(), message.bytes(&quoted.span)));
    }
    // "owner/repo" may hold two values, and the sign of "#12" or "@ana" need be no part of one.
    let whole = message.bytes(span);
    let may_cut = !message.typed_in(span).iter().any(|one| matches!(one.shape, Shape::Url | Shape::Email));
    let start =
        if may_cut && message.text[..bytes.start].ends_with(['/', '#', '@']) { bytes.start } else { whole.start };
    let end = if may_cut && message.text[bytes.end..].starts_with('/') { bytes.end } else { whole.end };
    let has_open_bracket =
        message.text[start..end].matches('(').count() > message.text[start..end].matches(')').count();
    let end = end + usize::from(has_open_bracket && message.text[end..].starts_with(')'));
    let words = Some(&message.text[start..end]).filter(|words| words.contains(|c: char| !c.is_ascii_punctuation()))?;

    // A name is looked up among rows. "#6" and "ticket 6" give a row's id instead.
    let field = &pairing.profile.fields[position];
    let is_the_tools_own_id = among(&field.declared.name, "id number index");
    let is_its_noun =
        |token: &Token| field.is_named_by(token) || (is_the_tools_own_id && pairing.profile.is_named_by(token));
    let is_labelled = message.tokens.get(span.start.wrapping_sub(1)).is_some_and(is_its_noun);
    let is_id = field.declared.takes_only_listed_names()
        && words.bytes().all(|byte| byte.is_ascii_digit())
        && (is_labelled || message.text[..start].ends_with('#'));
    Some(Pick::new(position, if is_id { format!("#{words}") } else { words.to_owned() }, start..end))
}
