//! Merges the values that were read from the user's words.
//!
//! A reading is not the user's word. It never silently replaces a caller's argument, or a value that the user confirmed.

use serde_json::Value;

use super::{
    CallStatus,
    caller::NewArguments,
    guessing, lookups, notation, reasons,
    status::FieldStatus,
    values::{self, CONTRADICTS, agree},
};
use crate::{
    call::{Call, KnownValue, ParameterState, Source, Understanding},
    outcome::Ending,
    question::{EntryState, Question},
    reading::{Found, Words},
    toolset::{Ask, Field, Tool},
    value, vocabulary,
};

/// `seen` is the question that the words reply to, if they do. `new_arguments` came with them.
pub(super) fn merge(
    tool: &Tool,
    call: &mut Call,
    words: &Words,
    new_arguments: &NewArguments,
    seen: Option<&Question>,
) -> Result<(), Ending> {
    let reading = &words.reading;
    call.understanding.add_reading(reading.confidence, guessing::words_allow_a_guess(tool, &words.text));
    reasons::note_unused(tool, call, words);
    let source = if seen.is_some() { Source::FollowUp } else { Source::Message };
    // What the user says of a field that they were asked about is their answer.
    let was_asked =
        |name: &str| seen.and_then(|seen| seen.entry(name)).is_some_and(|entry| entry.state != EntryState::Fine);

    for field in reading.cleared.iter().filter_map(|name| tool.field(name)).filter(|field| !field.sensitive) {
        let will_be_seen = was_asked(&field.name) || seen.is_some_and(|seen| seen.approval);
        remove(tool, call, field, source, will_be_seen);
    }
    let status = CallStatus::of(tool, call)?;
    super::files::merge_mentioned(tool, call, &status, words, source);
    for found in reading.values.iter().filter(|found| !value::is_blank(&found.value)) {
        let Some(field) = tool.field(&found.field) else { continue };
        if field.ask == Ask::Never
            || field.sensitive
            || field.kind == value::Kind::File
            || (field.elicited.is_some() && seen.is_none())
        {
            continue;
        }
        // A field whose `when` doesn't hold yet keeps its value, since the same message may make it hold.
        let dormant = FieldStatus::new(tool, call, field, tool.threshold);
        let field = status.field(&field.name).unwrap_or(&dormant);
        let source = if reading.remembered.contains(&found.field) { Source::Conversation } else { source };
        if let Some(argument) = new_arguments.valid.get(&found.field) {
            compare_with_argument(call, field, argument, found, source);
        } else if let Some(invalid) = new_arguments.invalid.get(&found.field) {
            replace_invalid_argument(call, field, invalid, found, words, source);
        } else if was_asked(&found.field) {
            values::set(call, field, &found.value, source, found.confidence);
        } else {
            correct(call, field, found, source);
        }
        notation::check_number(call, field, found, words);
    }
    reading.other_readings.iter().for_each(|(name, other)| note_other_reading(tool, call, name, other));
    for (field, name) in &reading.stands_for {
        if let ParameterState::Proposed(known) = &mut call.parameter_mut(field).state {
            known.stands_for = Some(name.clone());
        }
    }
    // The reader knows too little of the language to tell what "sì, ma 500" does with its number.
    let has_rider = seen.is_some() && vocabulary::has_rider(&words.text, call.language);
    if has_rider || is_any_left_out(tool, call, reading.values.iter().map(|found| &found.field))? {
        call.understanding = Understanding::NeedsReview;
    }
    Ok(())
}

fn note_other_reading(tool: &Tool, call: &mut Call, name: &str, other: &Value) {
    let Some(other) = tool.field(name).and_then(|field| field.read(&field.options, other).ok()) else { return };
    if let ParameterState::Proposed(known) | ParameterState::Answered(known) = &mut call.parameter_mut(name).state {
        known.other_reading = Some(other).filter(|other| *other != known.value);
    }
}

/// The user wants no value for `field`.
fn remove(tool: &Tool, call: &mut Call, field: &Field, source: Source, will_be_seen: bool) {
    let known = call.state(&field.name).known();
    if known.is_some_and(|known| value::is_blank(&known.value)) {
        return;
    }
    // In an update, with no value to take back, it is the backend's own that is to go.
    if let Some(blank) = values::emptying_value(tool, field).filter(|_| known.is_none()) {
        return call.set_state(&field.name, ParameterState::ToReview(KnownValue::certain(blank, source)));
    }
    if protected_value(call, &field.name).is_some() && !will_be_seen {
        call.understanding = Understanding::NeedsReview;
    }
    call.set_state(&field.name, ParameterState::Cleared);
}

/// The field's value, if it is a caller's argument or the user has confirmed it.
fn protected_value<'a>(call: &'a Call, name: &str) -> Option<&'a KnownValue> {
    match call.state(name) {
        ParameterState::Confirmed(known) => Some(known),
        // A correction that the user has yet to see is corrected in turn.
        ParameterState::Corrected { known, earlier } if known.source != Source::Caller => Some(earlier),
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
    if found.confidence < CONTRADICTS {
        return;
    }
    let read = field.field.read(&field.options, &found.value);
    let said = KnownValue::new(read.clone().unwrap_or_else(|_| found.value.clone()), source, found.confidence);
    let state = if agree(field.field, &argument.value, &said.value) {
        ParameterState::given(argument.vouched_for(source), source)
    } else if value::is_blank(&argument.value) && read.is_ok() {
        // A blank is often a model's filler, so a yes takes the words.
        ParameterState::Corrected { known: said, earlier: argument.clone() }
    } else {
        ParameterState::Disputed { known: argument.clone(), other: said }
    };
    call.set_state(&field.field.name, state);
}

/// The caller has just passed a value that can't be used, and the words state another.
fn replace_invalid_argument(
    call: &mut Call,
    field: &FieldStatus<'_>,
    invalid: &Value,
    found: &Found,
    words: &Words,
    source: Source,
) {
    values::set(call, field, &found.value, source, found.confidence);
    // A caller that passes "tomorrow" for a date has only left the reading to askback.
    let is_quote = invalid.as_str().is_some_and(|text| words.text.to_lowercase().contains(&text.trim().to_lowercase()));
    if let ParameterState::Proposed(known) | ParameterState::Answered(known) | ParameterState::Confirmed(known) =
        call.state(&field.field.name)
        && !is_quote
    {
        let earlier = KnownValue::certain(invalid.clone(), Source::Caller);
        call.set_state(&field.field.name, ParameterState::Corrected { known: known.clone(), earlier });
    }
}

/// The words speak of a field that nobody asked about.
fn correct(call: &mut Call, field: &FieldStatus<'_>, found: &Found, source: Source) {
    let name = &field.field.name;
    let protected = protected_value(call, name).cloned();
    values::set(call, field, &found.value, source, found.confidence);
    let (
        Some(earlier),
        ParameterState::Answered(known)
        | ParameterState::Proposed(known @ KnownValue { source: Source::Conversation, .. }),
    ) = (protected, call.state(name))
    else {
        return;
    };
    if known.value != earlier.value {
        call.set_state(name, ParameterState::Corrected { known: known.clone(), earlier });
    }
}

/// Has the user see the call if a `when` keeps out one of these fields, for which a caller has passed something.
pub(super) fn review_if_left_out<'a>(
    tool: &Tool,
    call: &mut Call,
    passed: impl Iterator<Item = &'a String>,
) -> Result<(), Ending> {
    let says_something = |field: &Field| {
        let known = call.state(&field.name).known();
        known.is_some_and(|known| !value::is_blank(&known.value) && Some(&known.value) != field.default.as_ref())
    };
    let is_conditional =
        |name: &&String| tool.field(name).is_some_and(|field| field.when.is_some() && says_something(field));
    let conditional: Vec<_> = passed.filter(is_conditional).collect();
    if tool.may_ask && !conditional.is_empty() && is_any_left_out(tool, call, conditional.into_iter())? {
        call.understanding = Understanding::NeedsReview;
    }
    Ok(())
}

/// Whether the call will not send one of the fields with these names.
fn is_any_left_out<'a>(tool: &Tool, call: &Call, mut names: impl Iterator<Item = &'a String>) -> Result<bool, Ending> {
    let status = CallStatus::of(tool, call)?;
    let is_still_open = |name: &String| {
        status.fields.iter().any(|other| other.is_in_the_way() && other.field.path.first() == Some(name))
    };
    Ok(names.any(|name| {
        let Some(field) = tool.field(name) else { return true };
        let is_fillable = field.ask != Ask::Never || call.state(&field.name).known().is_some();
        let is_used = is_fillable && status.field(&field.name).is_some();
        let may_yet_apply = field.when.as_ref().is_some_and(|when| when.reads().iter().any(is_still_open));
        !is_used && !may_yet_apply && !field.sensitive
    }))
}

/// After a reply that was taken whole, shows any new argument that the call no longer holds.
pub(super) fn keep_new_arguments_in_view(tool: &Tool, call: &mut Call, new_arguments: &NewArguments) {
    for (name, argument) in &new_arguments.valid {
        let Some(field) = tool.field(name) else { continue };
        // A caller may pass the id of the row that the user has picked by its name.
        let is_same = |known: &KnownValue| {
            let sent = lookups::argument(call, field, &known.value);
            [Some(&known.value), sent.as_ref()].into_iter().flatten().any(|value| agree(field, value, &argument.value))
        };
        let state = match call.state(name) {
            ParameterState::Answered(known) | ParameterState::Confirmed(known) | ParameterState::ToReview(known)
                if !is_same(known) && !value::is_blank(&argument.value) =>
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
