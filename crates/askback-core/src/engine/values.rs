//! The ways in which one parameter's value changes, whichever way the user answered.

use serde_json::Value;

use super::{offers, status::FieldStatus};
use crate::{
    call::{Call, KnownValue, ParameterState, Problem, Source},
    toolset::{Field, Tool},
    value::{self, Invalid, Kind},
};

/// A reading with less confidence than this is too weak to cast doubt on a caller's argument.
pub(super) const CONTRADICTS: f64 = 0.5;

/// Gives a field a value from the user.
pub(super) fn set(call: &mut Call, status: &FieldStatus<'_>, raw: &Value, source: Source, confidence: f64) {
    if status.field.lookup.is_some() {
        return offers::set_names(call, status, raw, source, confidence);
    }
    match status.field.read(&status.options, raw) {
        Ok(value) => set_valid(call, &status.field.name, KnownValue::new(value, source, confidence)),
        Err(invalid) => reject(call, &status.field.name, invalid, source),
    }
}

/// A value that is given again keeps its first source, and is at least as sure as it was.
pub(super) fn set_valid(call: &mut Call, name: &str, given: KnownValue) {
    let state = call.state(name);
    let given_by = given.source;
    let known = match state.known().filter(|known| known.value == given.value) {
        Some(_) if matches!(state, ParameterState::Confirmed(_)) => return,
        // That it was used earlier too makes it no surer.
        Some(_) if given_by == Source::Conversation => given,
        Some(same) => {
            let confidence = given.confidence.max(state.confidence().unwrap_or_default());
            KnownValue { source: same.source, confidence, ..given }
        }
        None => given,
    };
    call.set_state(name, ParameterState::given(known, given_by));
}

/// A bad value never replaces a good one: the field is asked for again.
pub(super) fn reject(call: &mut Call, name: &str, invalid: Invalid, source: Source) {
    let earlier = call.state(name).known().cloned();
    call.set_state(name, ParameterState::Rejected { problem: Problem::Invalid(invalid), source, earlier });
}

/// Has the user see a field's value before it is used.
pub(super) fn put_to_review(call: &mut Call, name: &str) {
    if let ParameterState::Proposed(known) | ParameterState::Answered(known) | ParameterState::Confirmed(known) =
        call.state(name)
    {
        call.set_state(name, ParameterState::ToReview(known.clone()));
    }
}

/// Notes that the user has seen a field's value `there`, and stands by it.
pub(super) fn confirm(call: &mut Call, name: &str, there: Source) {
    if let Some(known) = call.state(name).known() {
        call.set_state(name, ParameterState::Confirmed(known.vouched_for(there)));
    }
}

/// Whether two sources say the same of `field`. People don't mind capitals, the order of ticked options, or how a phone
/// number is spaced.
pub(super) fn agree(field: &Field, one: &Value, other: &Value) -> bool {
    let plain = |given: &Value| {
        let mut items: Vec<_> =
            value::items(given).iter().map(|item| value::text(item).trim().to_lowercase()).collect();
        if field.format.as_deref() == Some("phone") {
            items.iter_mut().for_each(|item| item.retain(|letter| letter.is_alphanumeric() || letter == '+'));
        }
        if !field.options.is_empty() {
            items.sort();
        }
        items
    };
    one == other || plain(one) == plain(other)
}

/// What an update sends to empty `field` at the backend. None if it is no such field, or can't be emptied.
pub(super) fn emptying_value(tool: &Tool, field: &Field) -> Option<Value> {
    if !tool.changes().iter().any(|changeable| changeable.name == field.name) {
        return None;
    }
    let blank = match field.kind {
        _ if field.nullable => return Some(Value::Null),
        _ if field.list => Value::Array(Vec::new()),
        Kind::Text | Kind::Any if field.lookup.is_none() => Value::from(""),
        _ => return None,
    };
    field.read(&field.options, &blank).ok()
}
