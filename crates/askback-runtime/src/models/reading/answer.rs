//! The shape of a model's reading: its schema, and how it is read back.

use std::sync::Arc;

use askback_core::toolset::Tool;
use askback_extract::{Claim, ClaimedValue};
use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shown, ToRead, prompt::fields};

/// No tool's name has a space.
pub(super) const NO_TOOL: &str = "no tool";
const MOST_LIST_ITEMS: usize = 20;
const MOST_UNUSED: usize = 4;
/// Providers cap the size of a schema's enums. With more names than this, a name is free text.
const MOST_NAMES: usize = 100;

/// Any value is a string in the schema, but a server may not enforce it.
#[derive(Deserialize)]
struct Answer {
    tool: Option<String>,
    values: Vec<Entry>,
    #[serde(default)]
    unused: Vec<String>,
}

#[derive(Deserialize)]
struct Entry {
    field: String,
    value: Value,
    quote: Option<String>,
}

/// One shape for every provider and toolset: closed objects with all properties required, and no unions or formats.
///
/// A list of values lets the model leave a field out. As properties, strict modes would make it fill each one.
pub(super) fn schema(message: ToRead<'_>, shown: Shown<'_>) -> Value {
    let object = |properties: Value| {
        let required: Vec<_> = properties.as_object().into_iter().flat_map(|all| all.keys().cloned()).collect();
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    };
    let one_of = |names: IndexSet<&str>| match names.len() {
        1..=MOST_NAMES => json!({"type": "string", "enum": names}),
        _ => json!({"type": "string"}),
    };
    let (text, is_reply) = (json!({"type": "string"}), message.context.open.is_some());
    let tools = shown.in_full(message).chain(shown.listed.iter().map(Arc::as_ref)).map(|tool| tool.name.as_str());
    let field_names = shown.in_full(message).flat_map(|tool| fields(tool, is_reply)).map(|field| field.name.as_str());
    let entry = object(json!({"field": one_of(field_names.collect()), "value": text, "quote": text}));
    // The bounds stop a small model that repeats itself.
    let room = |tool| fields(tool, is_reply).map(|field| if field.list { MOST_LIST_ITEMS } else { 1 }).sum::<usize>();
    let most_values = shown.in_full(message).map(room).max().unwrap_or(0).max(1);
    object(json!({
        "tool": one_of(tools.chain([NO_TOOL]).collect()),
        "values": {"type": "array", "items": entry, "maxItems": most_values},
        "unused": {"type": "array", "items": text, "maxItems": MOST_UNUSED},
    }))
}

/// The claim in an answer, unless it is malformed or names a tool that wasn't shown.
pub(super) fn parse(text: &str, message: ToRead<'_>, shown: Shown<'_>) -> Option<Claim> {
    // Servers that don't enforce the schema leave thinking or a code fence around the object.
    let text = text.rsplit("</think>").next()?;
    let answer: Answer =
        askback_core::value::json::parse(text.get(text.find('{')?..=text.rfind('}')?)?.as_bytes()).ok()?;
    let Some(name) = answer.tool.filter(|name| !name.eq_ignore_ascii_case(NO_TOOL)) else {
        return Some(Claim::default());
    };
    let offered = shown.likely.iter().chain(shown.always).chain(shown.listed);
    let in_question =
        || message.context.open.map(|open| open.tool).filter(|tool| tool.name.eq_ignore_ascii_case(&name));
    let tool: Arc<Tool> =
        named(offered, &name, |tool| &tool.name).cloned().or_else(|| in_question().cloned().map(Arc::new))?;
    let claimed = |Entry { field, value, quote }| {
        let field =
            named(tool.fields.iter(), &field, |field| &field.name).map_or(field.clone(), |field| field.name.clone());
        ClaimedValue { field, value, quote }
    };
    let values = answer.values.into_iter().map(claimed).collect();
    Some(Claim { tool: Some(tool), values, unused: answer.unused })
}

/// Anthropic may change the case of an enum's value.
fn named<'a, T>(
    mut all: impl Iterator<Item = &'a T> + Clone,
    name: &str,
    name_of: impl Fn(&T) -> &String,
) -> Option<&'a T> {
    let exact = all.clone().find(|one| name_of(one) == name);
    exact.or_else(|| all.find(|one| name_of(one).eq_ignore_ascii_case(name)))
}
