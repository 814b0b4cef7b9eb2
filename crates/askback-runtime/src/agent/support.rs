//! Finds the arguments that the model made up, so that the user sees them before they have an effect.

use std::sync::Arc;

use askback_core::{
    toolset::{Ask, Tool},
    value,
    value::Arguments,
};
use serde_json::Value;

use super::lines::{Line, LineContent, Lines, StoredSetting};
use crate::submit::Runtime;

/// How many of the user's latest messages are read for values that they state in other words, such as "tomorrow".
const MOST_MESSAGES_READ: usize = 3;

/// The fields whose values are in nothing that the user said or a tool gave back.
pub(super) async fn unsupported(
    runtime: &Runtime,
    tool: &Arc<Tool>,
    arguments: &Arguments,
    lines: &Lines,
    setting: &StoredSetting,
) -> Vec<String> {
    if tool.read_only {
        return Vec::new();
    }
    let sources: Vec<_> = lines.iter().flat_map(|(_, line)| sources(line)).collect();
    let mut doubted: Vec<_> = (tool.fields.iter().filter(|field| field.ask != Ask::Never))
        .filter_map(|field| Some((field, field.read(&field.options, value::at(arguments, &field.path)?).ok()?)))
        .filter(|(field, given)| field.default.as_ref() != Some(given))
        .filter(|(field, given)| {
            // "A vendor" is in "add a vendor", but it is the tool that it names, and no value.
            let names_tool = |text: &str| {
                field.options.is_empty() && has_words(&tool.title.to_lowercase(), text.trim_start_matches("a "))
            };
            !is_all(given, &|text| !names_tool(text) && sources.iter().any(|source| source.states(text)))
        })
        .collect();
    let messages = lines.iter().rev().filter_map(|(_, line)| match &line.content {
        LineContent::User { text } => Some(text),
        _ => None,
    });
    for text in messages.take(MOST_MESSAGES_READ).collect::<Vec<_>>() {
        if doubted.is_empty() {
            break;
        }
        let found = runtime.values_in(text, tool, setting.zone.as_deref()).await;
        let is_found = |name: &str, given: &Value| {
            found.iter().any(|one| one.field == name && one.value == *given && one.confidence >= tool.threshold)
        };
        doubted.retain(|(field, given)| !is_found(&field.name, given));
    }
    doubted.into_iter().map(|(field, _)| field.name.clone()).collect()
}

/// Text in which a value may stand, in lower case.
struct Source {
    text: String,
    /// What the tool that gave the text was passed. An echo of that shows nothing.
    passed: String,
}

impl Source {
    fn new(text: &str, passed: &str) -> Self {
        Self { text: text.to_lowercase(), passed: passed.to_lowercase() }
    }

    fn states(&self, words: &str) -> bool {
        has_words(&self.text, words) && !has_words(&self.passed, words)
    }
}

/// A call counts only once it is done, and its arguments only if the user has seen them.
fn sources(line: &Line) -> Vec<Source> {
    match &line.content {
        LineContent::User { text } => vec![Source::new(text, "")],
        LineContent::Call(call) => {
            let done = call.ended().and_then(|outcome| outcome.done);
            let result =
                done.map(|done| Source::new(&value::text(&done.result), &value::text(&done.arguments.clone().into())));
            call.selected.iter().map(|selected| Source::new(&selected.value, "")).chain(result).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether `holds` is true of each text and number in `value`. A yes or no is never stated by its mere spelling.
fn is_all(value: &Value, holds: &impl Fn(&str) -> bool) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| is_all(item, holds)),
        Value::Object(members) => members.values().all(|member| is_all(member, holds)),
        Value::Bool(_) => false,
        other => holds(value::text(other).to_lowercase().trim()),
    }
}

/// Whether `words` stand in `text` on their own: 500 is not in "12,500", nor "ann" in "ann@example.com".
fn has_words(text: &str, words: &str) -> bool {
    let goes_on = |mut rest: Box<dyn Iterator<Item = char> + '_>| match rest.next() {
        Some('.' | ',' | '@' | '-' | '_') => rest.next().is_some_and(char::is_alphanumeric),
        next => next.is_some_and(char::is_alphanumeric),
    };
    text.match_indices(words).any(|(at, _)| {
        !goes_on(Box::new(text[..at].chars().rev())) && !goes_on(Box::new(text[at + words.len()..].chars()))
    })
}
