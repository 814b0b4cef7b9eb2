//! The ways in which one parameter's value changes, whichever way the user answered.

use serde_json::Value;

use super::{offers, status::FieldStatus};
use crate::{
    call::{Call, KnownValue, ParameterState, Problem, Source},
    value::{self, Invalid},
};

/// A reading with less confidence than this is too weak to cast doubt on a caller's argument.
pub(super) const CONTRADICTS: f64 = 0.5;

/// Gives a field a value from the user.
pub(super) fn set(call: &mut Call, status: &FieldStatus<'_>, raw: &Value, source: Source, confidence: f64) {
    if status.field.lookup.is_some() {
        return offers::set_names(call, status, raw, source, confidence);
    }
    match status.field.read(&status.options, raw) {
        Ok(value) => set_valid(call, &status.field.name, KnownValue { value, source, confidence }),
        Err(invalid) => reject(call, &status.field.name, invalid, source),
    }
}

/// A value that is given again keeps its first source, and is at least as sure as it was.
pub(super) fn set_valid(call: &mut Call, name: &str, given: KnownValue) {
    let state = call.state(name);
    let given_by = given.source;
    let known = match state.known().filter(|known| known.value == given.value) {
        Some(_) if matches!(state, ParameterState::Confirmed(_)) => return,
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

/// The state of a value that the user has seen, and stands by.
pub(super) fn confirmed(known: &KnownValue) -> ParameterState {
    ParameterState::Confirmed(KnownValue { confidence: 1.0, ..known.clone() })
}

/// Whether two sources say the same. People don't mind capitals.
pub(super) fn agree(one: &Value, other: &Value) -> bool {
    one == other || value::text(one).trim().to_lowercase() == value::text(other).trim().to_lowercase()
}
