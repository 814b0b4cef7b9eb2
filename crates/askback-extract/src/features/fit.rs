//! Which shapes suit which fields, and the value that a candidate becomes in a field's own type.

use askback_core::toolset::Kind;
use serde_json::Value;

use crate::english;
use crate::profile::{FieldProfile, Role};
use crate::recognise::{Candidate, Shape};
use crate::scene::Message;

/// How well a shape suits a field, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Poor,
    Loose,
    Good,
    Exact,
}

/// How well `candidate` suits the field at `position`, if it can be its value at all.
pub fn of(position: usize, field: &FieldProfile, candidate: &Candidate) -> Option<Fit> {
    use {Role as R, Shape as S};
    if candidate.value.is_array() && !field.list {
        return None;
    }
    if let Some(owner) = candidate.field {
        return (owner == position).then_some(if candidate.shape == S::Number { Fit::Good } else { Fit::Exact });
    }
    let is_year = candidate.span.len() == 1 && candidate.value.as_i64().is_some_and(|n| (1500..2200).contains(&n));
    Some(match (field.role, candidate.shape) {
        (R::Money, S::Money)
        | (R::Currency, S::Currency)
        | (R::Date, S::Date)
        | (R::Time, S::Time)
        | (R::DateTime, S::DateTime)
        | (R::Email, S::Email)
        | (R::Phone, S::Phone)
        | (R::Url, S::Url)
        | (R::Version, S::Version)
        | (R::Path, S::Path)
        | (R::Prose, S::Whole) => Fit::Exact,
        (R::Year, S::Number) => {
            if is_year {
                Fit::Exact
            } else {
                Fit::Poor
            }
        }
        (R::Number | R::Money, S::Number | S::Money) => Fit::Good,
        (R::Place | R::Name | R::Text, S::Address) if candidate.value.as_str()?.starts_with(char::is_numeric) => {
            let says =
                |words: &str| field.label.iter().any(|stem| words.split(' ').any(|word| *stem == english::stem(word)));
            if says("address street") {
                Fit::Exact
            } else if says("city town state country") {
                Fit::Poor
            } else {
                Fit::Good
            }
        }
        (R::Text | R::Person | R::Identifier, S::Phone) | (R::Person, S::Path) => Fit::Loose,
        (R::Name, S::Number) => Fit::Poor,
        (R::Identifier, S::Identifier) | (R::Path, S::Url | S::Quoted) | (R::Place, S::Address) => Fit::Good,
        (R::Url, S::Path) | (R::Version | R::Identifier, S::Number) | (R::Version, S::Identifier | S::Quoted) => {
            Fit::Loose
        }
        (R::Version | R::Path | R::Currency, S::Phrase | S::Name | S::Identifier) => Fit::Poor,
        (R::Prose, S::Clause) => Fit::Good,
        (R::Name | R::Text | R::Prose | R::Place, S::Title) => Fit::Loose,
        (R::Identifier | R::Prose, S::Name) => Fit::Loose,
        (role, S::Quoted | S::Name) if role.is_worded() => Fit::Good,
        (role, S::Phrase | S::Clause | S::Whole | S::Identifier) if role.is_worded() => Fit::Loose,
        (R::Person | R::Text | R::Identifier, S::Email) | (R::Text | R::Name | R::Identifier, S::Path | S::Url) => {
            Fit::Loose
        }
        (R::Text, S::Number | S::Money | S::Date | S::Time | S::Version | S::Currency) => Fit::Poor,
        _ => return None,
    })
}

/// The value that `candidate` gives `field`.
pub fn value(message: &Message<'_>, field: &FieldProfile, candidate: &Candidate) -> Value {
    let item = |value: &Value| match (field.kind, value) {
        (Kind::Text | Kind::Any, Value::Number(number)) if field.role != Role::Choice => {
            // As typed, an identifier keeps its leading zeros and a version its trailing ones.
            let is_quantity =
                matches!(field.role, Role::Number | Role::Money | Role::Year) || candidate.value.is_array();
            let typed = message.slice(&candidate.span).trim_matches(['"', '\'', '`', '“', '”', '‘', '’']);
            Value::from(if is_quantity { number.to_string() } else { typed.to_owned() })
        }
        _ => field.layout.as_ref().and_then(|layout| layout.apply(value)).unwrap_or_else(|| value.clone()),
    };
    let is_bare_numeral_with_commas = || {
        candidate.shape == Shape::Number
            && candidate.span.len() == 1
            && message.word(candidate.span.start).contains(',')
    };
    match &candidate.value {
        Value::Array(items) => items.iter().map(item).collect(),
        // "101,102,103" may be one item or three. The field reads the words as they were typed, and asks.
        Value::Number(_) if field.list && is_bare_numeral_with_commas() => message.slice(&candidate.span).into(),
        single if field.list => Value::Array(vec![item(single)]),
        single => item(single),
    }
}
