//! A tool as one call sees it, and the rules of a question that is repeated for each item of a list.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::survey;
use crate::{
    call::Call,
    outcome::Arguments,
    toolset::{ANSWERS, Ask, Field, Need, Tool},
};

/// The tool with the fields that this call's arguments give it. An item that is answered is no longer asked for.
///
/// The error is a sentence for whoever wrote the tool.
pub fn shaped<'a>(tool: &'a Tool, call: &Call) -> Result<Cow<'a, Tool>, String> {
    if let Some(relayed) = &call.relayed {
        return Ok(Cow::Owned(tool.asking(&relayed.relay.message, &relayed.relay.form)));
    }
    if tool.shaping.is_fixed() {
        return Ok(Cow::Borrowed(tool));
    }
    let is_read = |field: &&Field| field.elicited.is_none() && tool.shaping.may_read(&field.path[0]);
    let given = tool.fields.iter().filter(is_read).collect::<Vec<_>>();
    let made = tool.shaping.fields(&tool.fields, survey::arguments_of(tool, call, &given));
    let Some(mut fields) = made.map_err(|error| survey::faulty(tool, &error))? else { return Ok(Cow::Borrowed(tool)) };
    let is_closed = |field: &Field| {
        let is_sure = call.values.get(&field.name).map(|known| known.confidence >= tool.threshold);
        call.settled.contains(&field.name)
            && !call.reopened.contains_key(&field.name)
            && is_sure.unwrap_or(field.need != Need::Required)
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
        let is_blank =
            |field: &Field| !call.values.contains_key(&field.name) && !call.reopened.contains_key(&field.name);
        if item.iter().all(|field| field.item().is_some() && field.ask != Ask::Never && is_blank(field)) {
            call.settled.retain(|name| item.iter().all(|field| field.name != *name));
            is_any_blank = true;
        }
    }
    is_any_blank
}

/// Whether an item that is no longer asked for got an answer.
pub(super) fn has_earlier_answer(tool: &Tool, call: &Call) -> bool {
    let mut closed = tool.fields.iter().filter(|field| field.item().is_some() && field.ask == Ask::Never);
    closed.any(|field| call.values.contains_key(&field.name))
}

/// What stands before one item's question in words. The message is said once.
pub(super) fn heading(tool: &Tool, field: &str, message: &str) -> Option<String> {
    let (at, last) = (tool.field(field)?.item()?, tool.fields.last()?.item()?);
    let place = format!("Question {} of {}:", at + 1, last + 1);
    Some(if at == 0 { format!("{message}\n{place}") } else { place })
}

/// Turns the answers, which are gathered under their items' places, into a list as long as the caller's.
pub(super) fn list_answers(tool: &Tool, arguments: &mut Arguments) {
    let Some(list) = &tool.shaping.for_each else { return };
    let count = arguments.get(list).and_then(Value::as_array).map_or(0, Vec::len);
    let by_place = arguments.shift_remove(ANSWERS).unwrap_or_default();
    let answers = (0..count).map(|at| by_place.get(at.to_string()).cloned().unwrap_or_else(|| json!({})));
    arguments.insert(ANSWERS.into(), answers.collect());
}
