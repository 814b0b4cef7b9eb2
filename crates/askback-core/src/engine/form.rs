//! Merges a submitted form. What it showed is what is sent: absent, emptied and blank are different things.

use serde_json::Value;

use super::{CallStatus, FinalRequest, FormKind, Merged, asking, batch, notation, offers, status::FieldStatus, values};
use crate::{
    call::{Call, Consent, KnownValue, Notice, ParameterState, Source, Topic, Understanding},
    outcome::Ending,
    question::EntryState,
    toolset::Tool,
    value::{self, Arguments},
};

/// What a form's answer holds for one field.
enum Sent {
    Value(Value),
    Blank,
    Absent,
}

/// `status` is what the form showed.
pub(super) fn merge(
    tool: &Tool,
    call: &mut Call,
    status: &CallStatus<'_>,
    content: &Arguments,
    kind: FormKind,
    source: Source,
) -> Result<Merged, Ending> {
    let Some(open) = call.open_question() else { return Ok(Merged::NO_ANSWER) };
    let consent = content.get(&asking::consent_name(tool)).and_then(value::yes_or_no);
    if consent == Some(false) {
        return Err(Ending::Declined);
    }
    // The values are final by now, and were only shown.
    if matches!(open.topic, Topic::Approval | Topic::Secret) {
        if open.is_approval && consent.is_none() {
            return Ok(Merged::answer_with(Notice::NoExplicitYes));
        }
        if open.is_approval {
            approve(tool, call, &status.arguments);
        }
        call.history.answered_form = true;
        return Ok(Merged::ANSWER);
    }

    let answers: Vec<_> = status.askable().map(|field| (field, sent_for(tool, field, content))).collect();
    // A client that accepts by itself sends an empty form, so that confirms nothing.
    let is_deliberate = asking::script(tool, open).is_none() && (consent.is_some() || kind == FormKind::Own);
    if !is_deliberate && !answers.iter().any(|(_, sent)| matches!(sent, Sent::Value(_))) {
        return Ok(merge_empty_form(call, &answers, kind));
    }
    let topic = open.topic.clone();
    let untouched: Vec<_> =
        answers.iter().map(|answer| is_untouched_default(call, status, &topic, answer, &answers)).collect();
    for ((field, sent), is_untouched) in answers.into_iter().zip(untouched) {
        match sent {
            _ if is_untouched => call.set_state(&field.field.name, ParameterState::Skipped),
            Sent::Value(raw) => notation::set_typed(call, field, &raw, source, 1.0),
            _ if field.offer.name.is_some() => offers::leave_out_name(call, field),
            // The form's message stated the value, and the user said to go ahead.
            _ if kind == FormKind::NotPrefilled && consent.is_some() && field.state == EntryState::Unsure => {
                values::confirm(call, &field.field.name, source);
            }
            Sent::Blank => call.set_state(&field.field.name, when_blank(call, field, kind)),
            Sent::Absent => call.set_state(&field.field.name, when_absent(call, field)),
        }
    }
    call.understanding = Understanding::SURE;
    call.history.answered_form = true;
    if batch::reopen_blank_items(tool, call) {
        return Ok(Merged::answer_with(Notice::AnswersKept));
    }
    Ok(Merged::ANSWER)
}

/// Whether a field only brought back its default, where that would otherwise count as the user's doing: as an update's
/// change, or as the start of an optional object that they have left alone.
fn is_untouched_default(
    call: &Call,
    status: &CallStatus<'_>,
    topic: &Topic,
    answer: &(&FieldStatus<'_>, Sent),
    answers: &[(&FieldStatus<'_>, Sent)],
) -> bool {
    let is_default = |(shown, sent): &(&FieldStatus<'_>, Sent)| match (sent, &shown.field.default) {
        (Sent::Value(raw), Some(default)) => {
            call.state(&shown.field.name).known().is_none()
                && shown.field.read(&shown.options, raw).as_ref() == Ok(default)
        }
        _ => false,
    };
    if !is_default(answer) {
        return false;
    }
    let field = answer.0.field;
    if status.lacking_change.contains(&field.name.as_str()) {
        let asks_for_the_change = match topic {
            Topic::Field(name) => status.lacking_change.contains(&name.as_str()),
            other => *other == Topic::Change,
        };
        return !asks_for_the_change;
    }
    let parent = &field.path[..field.path.len() - 1];
    let mut siblings = answers.iter().filter(|(other, _)| other.field.path.starts_with(parent));
    let is_left_out = !parent.is_empty() && value::at(&status.arguments, parent).is_none();
    is_left_out && siblings.all(|sibling| is_default(sibling) || !matches!(sibling.1, Sent::Value(_)))
}

/// Notes the user's yes to exactly these arguments, and to where they go now.
pub(super) fn approve(tool: &Tool, call: &mut Call, arguments: &Arguments) {
    let request = FinalRequest::of(tool, arguments).exact;
    // The warning of an earlier attempt was shown only if the request is still the same.
    let earlier_call = match &call.consent {
        Consent::NeededToRepeat { request: warned_of, earlier_call } if *warned_of == request => {
            Some(earlier_call.clone())
        }
        _ => None,
    };
    call.consent = Consent::Given { request, earlier_call };
}

/// A form with no value in it says only one thing: that the user may have emptied what was all that it showed.
fn merge_empty_form(call: &mut Call, answers: &[(&FieldStatus<'_>, Sent)], kind: FormKind) -> Merged {
    let has_something_to_empty = |field: &FieldStatus<'_>| {
        call.value_or_default(field.field).is_some()
            || matches!(call.state(&field.field.name), ParameterState::CameBackEmpty(_))
    };
    let is_emptied =
        |(field, sent): &&(&FieldStatus<'_>, Sent)| matches!(sent, Sent::Blank) && has_something_to_empty(field);
    let emptied: Vec<_> = answers.iter().filter(is_emptied).map(|(field, _)| *field).collect();
    let could_be_meant = kind == FormKind::Prefilled
        && emptied.iter().all(|field| !field.required)
        && answers.iter().all(|(field, _)| !(field.required && field.is_in_the_way()));
    if emptied.is_empty() || !could_be_meant {
        return Merged::answer_with(Notice::EmptyForm);
    }
    for field in emptied {
        call.set_state(&field.field.name, when_blank(call, field, kind));
    }
    Merged::ANSWER
}

fn sent_for(tool: &Tool, field: &FieldStatus<'_>, content: &Arguments) -> Sent {
    if let Some(names) = offers::typed_names(tool, field, content) {
        return Sent::Value(names);
    }
    // A client may send a nested object as the tool takes it, rather than flat as the form has it.
    match content.get(&field.field.name).or_else(|| value::at(content, &field.field.path)) {
        Some(raw) if value::is_blank(raw) => Sent::Blank,
        Some(raw) => Sent::Value(raw.clone()),
        None => Sent::Absent,
    }
}

/// What becomes of a field that comes back blank.
fn when_blank(call: &Call, field: &FieldStatus<'_>, kind: FormKind) -> ParameterState {
    let state = call.state(&field.field.name);
    let Some(shown) = call.value_or_default(field.field) else { return when_absent(call, field) };
    let default = || KnownValue::certain(shown.clone(), Source::Default);
    let known = state.known().cloned().unwrap_or_else(default);
    match kind {
        // A caller's null or empty text looks blank in a form, and comes back as it went.
        _ if value::is_blank(shown) => ParameterState::Confirmed(known.vouched_for(Source::Form)),
        FormKind::Own => ParameterState::Cleared,
        // The user was told that this value can't be used, so they did see it.
        FormKind::Prefilled if field.breaks_check => ParameterState::Cleared,
        FormKind::Prefilled => ParameterState::CameBackEmpty(known),
        FormKind::NotPrefilled => when_absent(call, field),
    }
}

/// What becomes of a field that the answer leaves out. It keeps its value, unless that was in doubt.
fn when_absent(call: &Call, field: &FieldStatus<'_>) -> ParameterState {
    let state = call.state(&field.field.name);
    match (state, state.known()) {
        (ParameterState::Cleared | ParameterState::CameBackEmpty(_), _) => ParameterState::Cleared,
        (_, None) => ParameterState::Skipped,
        (_, Some(_)) if field.breaks_check => ParameterState::Skipped,
        (_, Some(known)) if field.is_doubted => ParameterState::CameBackEmpty(known.clone()),
        // The approval that follows will show it.
        (ParameterState::Corrected { .. }, _) => state.clone(),
        (_, Some(known)) => ParameterState::Confirmed(KnownValue { users_word: Some(Source::Form), ..known.clone() }),
    }
}

/// Takes the fields that were edited in a form that was not submitted. The others are not vouched for.
pub(super) fn merge_edits(tool: &Tool, call: &mut Call, status: &CallStatus<'_>, edits: &Arguments) {
    for field in status.askable() {
        match sent_for(tool, field, edits) {
            Sent::Value(raw) => notation::set_typed(call, field, &raw, Source::Form, 1.0),
            Sent::Blank => call.set_state(&field.field.name, ParameterState::Cleared),
            Sent::Absent => {}
        }
    }
}
