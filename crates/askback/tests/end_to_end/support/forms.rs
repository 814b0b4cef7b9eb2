//! Forms, sent back as their clients send them: what was prefilled, with the user's changes.

use serde_json::{Map, Value, json};

use super::accept;

/// Accepts the MCP form with these parameters of `elicitation/create`. A field with no prefill is left out.
pub fn fill_form(params: &Value, changes: Value) -> Value {
    let fields = params["requestedSchema"]["properties"].as_object().unwrap_or_else(|| panic!("no form: {params:#}"));
    let prefills = fields.iter().filter_map(|(name, field)| Some((name.clone(), field.get("default")?.clone())));
    accept_with(prefills.collect(), changes)
}

/// Accepts that form with its approval given.
#[track_caller]
pub fn approve_form(params: &Value) -> Value {
    let name = approval_field(params).unwrap_or_else(|| panic!("no approval: {params:#}"));
    fill_form(params, json!({name: true}))
}

/// The name of that form's yes or no, if it asks for an approval.
pub fn approval_field(params: &Value) -> Option<&str> {
    let fields = params["requestedSchema"]["properties"].as_object()?;
    fields.iter().find(|(_, field)| field["title"] == "Approve").map(|(name, _)| name.as_str())
}

/// Accepts askback's own form for this question. It sends every field that can be edited, and an empty one as `""`.
pub fn fill_own_form(question: &Value, changes: Value) -> Value {
    let fields = question["fields"].as_array().unwrap_or_else(|| panic!("no question: {question:#}"));
    let shown = fields.iter().filter(|field| field["fixed"] != true).map(|field| {
        let value = if field["value"].is_null() { json!("") } else { field["value"].clone() };
        (field["name"].as_str().unwrap().to_owned(), value)
    });
    accept_with(shown.collect(), changes)
}

fn accept_with(mut content: Map<String, Value>, changes: Value) -> Value {
    content.extend(changes.as_object().unwrap().clone());
    accept(content.into())
}
