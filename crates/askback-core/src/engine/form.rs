//! Merges a submitted form.

use super::{Merged, Survey, decision, offers, survey::Slot};
use crate::{
    call::{Call, Known, Source},
    outcome::Arguments,
    question::Topic,
    toolset::Tool,
    value,
};

pub(super) fn merge(
    tool: &Tool,
    call: &mut Call,
    survey: Survey<'_>,
    content: &Arguments,
    showed_values: bool,
    source: Source,
) -> Merged {
    let Some(question) = &call.open else { return Merged::Taken };
    // A client may send a nested object as the tool takes it, rather than flat as the form has it.
    let sent = |slot: &Slot<'_>| content.get(&slot.field.name).or_else(|| value::at(content, &slot.field.path));
    let given = |slot: &Slot<'_>| {
        offers::answer_in(tool, slot, content).or_else(|| sent(slot).filter(|raw| !value::is_blank(raw)).cloned())
    };
    let consent = content.get(&decision::consent(tool)).and_then(value::yes_or_no);
    if consent == Some(false) {
        return Merged::declined();
    }
    // The values are settled by now, and were only shown.
    if matches!(question.topic, Topic::Approval | Topic::Secret) {
        if question.approval && consent.is_none() {
            return Merged::Note("That was no approval: it takes an explicit yes.".into());
        }
        call.answered_form = true;
        call.approved = question.approval.then_some(survey.arguments).or(call.approved.take());
        return Merged::Taken;
    }
    // A client that accepts by itself sends an empty form, so that confirms nothing and withdraws nothing.
    let is_deliberate = decision::script(tool, call, question).is_none() && (consent.is_some() || showed_values);

    let is_filled = survey.askable().any(|slot| given(slot).is_some());
    if !(is_filled || is_deliberate) {
        return Merged::Note("The form came back empty.".into());
    }
    for slot in survey.askable() {
        let name = &slot.field.name;
        call.settled.insert(name.clone());
        call.reopened.shift_remove(name);
        let is_withdrawn = slot.doubted || (showed_values && sent(slot).is_some_and(value::is_blank));
        if is_withdrawn && slot.offer.name.is_none() {
            call.values.shift_remove(name);
        }
        match given(slot) {
            Some(raw) => take(call, slot, &raw, source, 1.0),
            None if slot.offer.name.is_some() => offers::leave_out(call, slot),
            None => {}
        }
    }
    call.confidence = 1.0;
    call.answered_form = true;
    if super::batch::reopen_blank_items(tool, call) {
        return Merged::Note("I have kept your answers. What follows still needs one.".into());
    }
    Merged::Taken
}

/// Takes the fields that were edited in a form that was not submitted. The others are not vouched for.
pub(super) fn merge_edits(tool: &Tool, call: &mut Call, edits: &Arguments) -> Result<(), String> {
    for slot in Survey::of(tool, call)?.askable() {
        let other_name = offers::answer_in(tool, slot, edits);
        let Some(raw) = other_name.as_ref().or(edits.get(&slot.field.name)) else { continue };
        call.settled.insert(slot.field.name.clone());
        if value::is_blank(raw) {
            call.values.shift_remove(&slot.field.name);
            call.reopened.shift_remove(&slot.field.name);
        } else {
            take(call, slot, raw, Source::Form, 1.0);
        }
    }
    Ok(())
}

/// Takes in a value from the user. A bad one never replaces a good one: the field is asked for again.
pub(super) fn take(call: &mut Call, slot: &Slot<'_>, raw: &serde_json::Value, source: Source, confidence: f64) {
    if slot.field.lookup.is_some() {
        return offers::take(call, slot, raw, source, confidence);
    }
    let name = &slot.field.name;
    match slot.field.read(&slot.options, raw) {
        Ok(value) => {
            call.reopened.shift_remove(name);
            match call.values.get_mut(name).filter(|known| known.value == value) {
                Some(same) => same.confidence = same.confidence.max(confidence),
                None => drop(call.values.insert(name.clone(), Known { value, source, confidence })),
            }
        }
        Err(problem) => drop(call.reopened.insert(name.clone(), Some(problem.to_string()))),
    }
}
