//! The items that some words give a list.

use std::ops::Range;

use askback_reader::Chance;
use serde_json::Value;

use super::{Pick, single};
use crate::english::Class;
use crate::pairing::Pairing;
use crate::parse::Candidate;
use crate::profile::Role;
use crate::tokens::{Span, Token, overlap};

/// A word with less of the field's claim than this stands between items.
const IN_AN_ITEM: f64 = 0.5;

/// The list that `bytes` give the field at `position`. `claims` are the reader's, if it has read them.
pub fn parse(pairing: &Pairing<'_>, position: usize, bytes: &Range<usize>, claims: &[Chance]) -> Option<Pick> {
    let field = &pairing.profile.fields[position];
    let span = pairing.message.span(bytes);
    let items: Vec<Pick> = if field.role.is_worded() {
        let parse = |item: &Span| {
            let pick = single::parse(pairing, position, &pairing.message.bytes(item))?;
            // "12 57 203" may be three items.
            let may_be_several = item.len() > 1 && pairing.message.tokens[item.clone()].iter().all(Token::is_numeric);
            Some(Pick { is_ambiguous: pick.is_ambiguous || may_be_several, ..pick })
        };
        split(pairing, span, claims).iter().filter_map(parse).collect()
    } else {
        let mut fitting: Vec<_> =
            pairing.candidates().filter(|one| overlap(&one.span, &span) && field.takes(position, one)).collect();
        fitting.sort_by_key(|one| one.span.start);
        fitting.dedup_by(|later, earlier| overlap(&later.span, &earlier.span));
        fitting.into_iter().flat_map(|one| typed_items(pairing, position, one)).collect()
    };
    let bytes = items.first()?.bytes.start..items.last()?.bytes.end;
    let is_ambiguous = items.iter().any(|item| item.is_ambiguous);
    let values: Vec<Value> =
        items.into_iter().flat_map(|item| askback_core::value::items(&item.value).to_vec()).collect();
    Some(Pick { is_ambiguous, ..Pick::new(position, values, bytes) })
}

/// In a list of numbers a comma parts two items, unless it may mark thousands.
fn typed_items(pairing: &Pairing<'_>, position: usize, candidate: &Candidate) -> Vec<Pick> {
    let whole = single::typed(pairing, position, candidate);
    let text = pairing.message.slice(&candidate.span);
    if pairing.profile.fields[position].role != Role::Number || !text.bytes().all(|b| b.is_ascii_digit() || b == b',') {
        return vec![whole];
    }
    let groups: Vec<&str> = text.split(',').collect();
    let are_items = groups.iter().all(|group| group.len() == 3 && !group.starts_with('0'));
    if groups.len() == 1 || !are_items {
        return vec![Pick { is_ambiguous: groups.len() > 1, ..whole }];
    }
    let item = |number: u32| Pick { value: number.into(), is_ambiguous: groups.len() == 2, ..whole.clone() };
    groups.iter().filter_map(|group| group.parse().ok()).map(item).collect()
}

/// The items between commas and the like. Whether an "and" is inside an item is for the reader to say.
fn split(pairing: &Pairing<'_>, mut span: Span, claims: &[Chance]) -> Vec<Span> {
    let message = pairing.message;
    span.start = message.quotation_at(span.start).map_or(span.start, |quoted| quoted.span.start);
    span.end = message.quotation_at(span.end.saturating_sub(1)).map_or(span.end, |quoted| quoted.span.end);
    let is_claimed = |at: usize| {
        claims.iter().any(|piece| piece.chance >= IN_AN_ITEM && overlap(&piece.bytes, &message.tokens[at].bytes))
    };
    let is_between = |at: usize| {
        let is_small = matches!(message.tokens[at].class, Class::Function | Class::Filler);
        let is_joint = message.is(at, "and & plus + / -") || (is_small && !claims.is_empty());
        let is_numeric = |at: usize| message.tokens.get(at).is_some_and(|token| token.is_numeric());
        let joins_numbers = message.is(at, "and &") && is_numeric(at.wrapping_sub(1)) && is_numeric(at + 1);
        message.quotation_at(at).is_none()
            && (message.is(at, ", ; \n [ ] •") || joins_numbers || (is_joint && !is_claimed(at)))
    };
    let mut items: Vec<Span> = Vec::new();
    for at in span.filter(|at| !is_between(*at)) {
        match items.last_mut().filter(|item| item.end == at) {
            Some(item) => item.end += 1,
            None => items.push(at..at + 1),
        }
    }
    items
}
