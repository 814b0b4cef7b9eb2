//! Null in a JSON Schema: whether a schema allows it, and making one say so.

use serde_json::{Map, Value};

use super::items;

/// Whether `schema` says in so many words that null is allowed. One that merely has no rules does not.
pub(crate) fn allows_null(schema: &Value) -> bool {
    let alternatives = ["anyOf", "oneOf"].into_iter().filter_map(|keyword| schema[keyword].as_array());
    schema["nullable"] == true
        || items(&schema["type"]).iter().any(|name| name == "null")
        || schema["enum"].as_array().is_some_and(|options| options.contains(&Value::Null))
        || schema.get("const").is_some_and(Value::is_null)
        || alternatives.flatten().any(allows_null)
}

/// Adds null to the schema's `type` and `enum`, where it has them.
pub(crate) fn allow_null(schema: &mut Map<String, Value>) {
    for (keyword, null) in [("type", Value::from("null")), ("enum", Value::Null)] {
        if let Some(allowed) = schema.get_mut(keyword)
            && !items(allowed).contains(&null)
        {
            *allowed = items(allowed).iter().cloned().chain([null]).collect();
        }
    }
}

/// Takes null out of the schema's `type` and `enum`.
pub(crate) fn forbid_null(schema: &mut Map<String, Value>) {
    for (keyword, null) in [("type", Value::from("null")), ("enum", Value::Null)] {
        if let Some(Value::Array(allowed)) = schema.get_mut(keyword) {
            allowed.retain(|other| *other != null);
        }
    }
}
