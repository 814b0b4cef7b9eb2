//! A tool as one call sees it, and the rules of a question that is repeated for each item of a list.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::status;
use crate::{
    call::{Call, ParameterState},
    outcome::Ending,
    question::Heading,
    toolset::{ANSWERS, Ask, Field, Need, Tool},
    value::Arguments,
};

/// The tool with the fields that this call's arguments give it. An item that is answered is no longer asked for.
pub fn shaped<'a>(tool: &'a Tool, call: &Call) -> Result<Cow<'a, Tool>, Ending> {
    if tool.shaping.is_fixed() {
        return Ok(Cow::Borrowed(tool));
    }
    let is_read = |field: &&Field| field.elicited.is_none() && tool.shaping.may_read(&field.path[0]);
    let given = tool.fields.iter().filter(is_read).collect::<Vec<_>>();
    let Some(mut fields) = tool.shaping.fields(&tool.fields, status::arguments_of(tool, call, &given))? else {
        return Ok(Cow::Borrowed(tool));
    };
    let is_closed = |field: &Field| match call.state(&field.name) {
        ParameterState::Answered(known) | ParameterState::Confirmed(known) => known.confidence >= tool.threshold,
        ParameterState::Skipped | ParameterState::Cleared => field.need != Need::Required,
        _ => false,
    };
    for item in fields.chunk_by_mut(|one, next| one.item() == next.item()) {
        if item.iter().all(|field| field.item().is_some() && is_closed(field)) {
            item.iter_mut().for_each(|field| field.ask = Ask::Never);
        }
    }
    // The fields are made, and must not be made again from themselves.
    Ok(Cow::Owned(Tool { fields, shaping: Default::default(), ..tool.clone() }))
}

/// A form can't tell an item that was passed over from one that was overlooked, so it is asked again. True if any is.
pub(super) fn reopen_blank_items(tool: &Tool, call: &mut Call) -> bool {
    let mut is_any_blank = false;
    for item in tool.fields.chunk_by(|one, next| one.item() == next.item()) {
        let is_blank = |field: &Field| {
            let state = call.state(&field.name);
            matches!(state, ParameterState::Unset | ParameterState::Skipped | ParameterState::Cleared)
        };
        if item.iter().all(|field| field.item().is_some() && field.ask != Ask::Never && is_blank(field)) {
            item.iter().for_each(|field| call.set_state(&field.name, ParameterState::Unset));
            is_any_blank = true;
        }
    }
    is_any_blank
}

/// Whether an item that is no longer asked for got an answer.
pub(super) fn has_earlier_answer(tool: &Tool, call: &Call) -> bool {
    let mut closed = tool.fields.iter().filter(|field| field.item().is_some() && field.ask == Ask::Never);
    closed.any(|field| call.state(&field.name).known().is_some())
}

/// What stands before the question in words for `field`, given the tool's own wording.
pub(super) fn heading(tool: &Tool, field: &str, wording: String) -> Heading {
    match (tool.field(field).and_then(Field::item), tool.fields.last().and_then(Field::item)) {
        (Some(index), Some(last)) => Heading::Item { wording, place: index + 1, count: last + 1 },
        _ => Heading::Scripted(wording),
    }
}

/// Turns the answers, which are gathered under their items' places, into a list as long as the caller's.
pub(super) fn list_answers(tool: &Tool, arguments: &mut Arguments) {
    let Some(list) = &tool.shaping.for_each else { return };
    let count = arguments.get(list).and_then(Value::as_array).map_or(0, Vec::len);
    let by_place = arguments.shift_remove(ANSWERS).unwrap_or_default();
    let answers = (0..count).map(|at| by_place.get(at.to_string()).cloned().unwrap_or_else(|| json!({})));
    arguments.insert(ANSWERS.into(), answers.collect());
}
