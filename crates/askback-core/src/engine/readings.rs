//! Merges the values that were read from the user's words.
//!
//! A reading is not the user's word. It never silently replaces a caller's argument, or a value that the user confirmed.

use super::{
    CallStatus,
    caller::NewArguments,
    guessing,
    status::FieldStatus,
    values::{self, CONTRADICTS, agree},
};
use crate::{
    call::{Call, KnownValue, ParameterState, Source, Understanding},
    outcome::Ending,
    question::{EntryState, Question},
    reading::{Found, Words},
    toolset::{Ask, Tool},
    value,
};

/// Merges the request that starts a call.
pub(super) fn merge_request(
    tool: &Tool,
    call: &mut Call,
    words: &Words,
    new_arguments: &NewArguments,
) -> Result<(), Ending> {
    merge(tool, call, words, new_arguments, None)
}

/// `seen` is the question that the words reply to, if they do.
pub(super) fn merge(
    tool: &Tool,
    call: &mut Call,
    words: &Words,
    new_arguments: &NewArguments,
    seen: Option<&Question>,
) -> Result<(), Ending> {
    let reading = &words.reading;
    call.understanding.add_reading(reading.confidence, guessing::words_allow_a_guess(tool, &words.text));
    let source = if seen.is_some() { Source::FollowUp } else { Source::Message };
    // What the user says of a field that they were asked about is their answer.
    let was_asked =
        |name: &str| seen.and_then(|seen| seen.entry(name)).is_some_and(|entry| entry.state != EntryState::Fine);

    for name in reading.cleared.iter().filter(|name| tool.field(name).is_some_and(|field| !field.sensitive)) {
        if protected_value(call, name).is_some() && !was_asked(name) && !seen.is_some_and(|seen| seen.approval) {
            call.understanding = Understanding::NeedsReview;
        }
        call.set_state(name, ParameterState::Cleared);
    }
    let status = CallStatus::of(tool, call)?;
    for found in reading.values.iter().filter(|found| !value::is_blank(&found.value)) {
        let Some(field) = tool.field(&found.field) else { continue };
        if field.ask == Ask::Never || field.sensitive || (field.elicited.is_some() && seen.is_none()) {
            continue;
        }
        // A field whose `when` doesn't hold yet keeps its value, since the same message may make it hold.
        let dormant = FieldStatus::new(tool, call, field, tool.threshold);
        let field = status.field(&field.name).unwrap_or(&dormant);
        match new_arguments.get(&found.field) {
            Some(argument) => compare_with_argument(call, field, argument, found, source),
            None if was_asked(&found.field) => values::set(call, field, &found.value, source, found.confidence),
            None => correct(call, field, found, source),
        }
    }
    if leaves_out_something_stated(tool, call, &reading.values)? {
        call.understanding = Understanding::NeedsReview;
    }
    Ok(())
}

/// The field's value, if it is a caller's argument or the user has confirmed it.
fn protected_value<'a>(call: &'a Call, name: &str) -> Option<&'a KnownValue> {
    match call.state(name) {
        ParameterState::Confirmed(known) => Some(known),
        // A correction that the user has yet to see is corrected in turn.
        ParameterState::Corrected { earlier, .. } => Some(earlier),
        state => state.known().filter(|known| known.source == Source::Caller),
    }
}

/// The caller has just passed a value for a field that the words speak of too.
fn compare_with_argument(
    call: &mut Call,
    field: &FieldStatus<'_>,
    argument: &KnownValue,
    found: &Found,
    source: Source,
) {
    let name = &field.field.name;
    let value = field.field.read(&field.options, &found.value).unwrap_or_else(|_| found.value.clone());
    if agree(&argument.value, &value) {
        if source == Source::FollowUp && found.confidence >= CONTRADICTS {
            call.set_state(name, ParameterState::Answered(argument.clone()));
        }
    } else if found.confidence >= CONTRADICTS {
        let other = KnownValue { value, source, confidence: found.confidence };
        call.set_state(name, ParameterState::Disputed { known: argument.clone(), other });
    }
}

/// The words speak of a field that nobody asked about.
fn correct(call: &mut Call, field: &FieldStatus<'_>, found: &Found, source: Source) {
    let name = &field.field.name;
    let protected = protected_value(call, name).cloned();
    values::set(call, field, &found.value, source, found.confidence);
    if let (Some(earlier), ParameterState::Answered(known)) = (protected, call.state(name))
        && known.value != earlier.value
    {
        call.set_state(name, ParameterState::Corrected { known: known.clone(), earlier });
    }
}

/// Whether the user stated a value that the call will not send.
fn leaves_out_something_stated(tool: &Tool, call: &Call, stated: &[Found]) -> Result<bool, Ending> {
    let status = CallStatus::of(tool, call)?;
    let is_still_open = |name: &String| {
        status.fields.iter().any(|other| other.is_in_the_way() && other.field.path.first() == Some(name))
    };
    let is_left_out = |found: &Found| {
        let Some(field) = tool.field(&found.field) else { return true };
        let is_fillable = field.ask != Ask::Never || call.state(&field.name).known().is_some();
        let is_used = is_fillable && status.field(&field.name).is_some();
        let may_yet_apply = field.when.as_ref().is_some_and(|when| when.reads().iter().any(is_still_open));
        !is_used && !may_yet_apply && !field.sensitive
    };
    Ok(stated.iter().any(is_left_out))
}

/// After a reply that was taken whole, shows any new argument that the call no longer holds.
pub(super) fn keep_new_arguments_in_view(call: &mut Call, new_arguments: &NewArguments) {
    for (name, argument) in new_arguments {
        let state = match call.state(name) {
            ParameterState::Answered(known) | ParameterState::Confirmed(known) | ParameterState::ToReview(known)
                if !agree(&known.value, &argument.value) =>
            {
                ParameterState::Disputed { known: known.clone(), other: argument.clone() }
            }
            ParameterState::Cleared | ParameterState::Skipped if !value::is_blank(&argument.value) => {
                ParameterState::ToReview(argument.clone())
            }
            _ => continue,
        };
        call.set_state(name, state);
    }
}
