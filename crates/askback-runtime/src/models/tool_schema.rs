//! A tool's schema as every provider takes it.
//!
//! Providers each reject some part of JSON Schema, and with it the whole request. So only the structure is sent as
//! keywords, and constraints go into descriptions. Nothing is lost by that: askback checks each argument itself.

use serde_json::{Map, Value, json};

use super::aliases::ParameterAliases;

const TYPES: [&str; 7] = ["string", "integer", "number", "boolean", "array", "object", "null"];
const ALTERNATIVES: [&str; 2] = ["anyOf", "oneOf"];
/// The keywords that a model is told of in words.
const CONSTRAINTS: [&str; 14] = [
    "format",
    "pattern",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "uniqueItems",
    "default",
    "examples",
];

type Schema = Map<String, Value>;

/// The portable form of a tool's schema: an object with properties, and no alternatives at its top.
pub(super) fn portable(schema: &Value, aliases: &mut ParameterAliases) -> Value {
    let mut top = merged(schema);
    let offered = properties_of_alternatives(&top);
    add_properties(&mut top, offered);
    top.retain(|keyword, _| matches!(keyword.as_str(), "properties" | "required"));
    top.insert("type".into(), "object".into());
    simplified(&top.into(), aliases)
}

/// Every property that some alternative has. Which of them go together is checked when the tool is called.
fn properties_of_alternatives(schema: &Schema) -> Schema {
    let mut all = Schema::new();
    for alternative in alternatives(schema).map(merged) {
        let own = alternative.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
        for (name, property) in own.into_iter().chain(properties_of_alternatives(&alternative)) {
            match all.get_mut(&name) {
                None => _ = all.insert(name, property),
                Some(known) if *known == property => {}
                Some(known) => match known.get_mut("anyOf").and_then(Value::as_array_mut) {
                    Some(options) => options.push(property),
                    None => *known = json!({"anyOf": [known.take(), property]}),
                },
            }
        }
    }
    all
}

fn alternatives(schema: &Schema) -> impl Iterator<Item = &Value> {
    ALTERNATIVES.iter().filter_map(|keyword| schema.get(*keyword)?.as_array()).flatten()
}

/// `schema` with the parts of its `allOf` folded in. Its own keywords come first.
fn merged(schema: &Value) -> Schema {
    let mut whole = schema.as_object().cloned().unwrap_or_default();
    let parts = whole.shift_remove("allOf").unwrap_or_default();
    for (keyword, value) in parts.as_array().into_iter().flatten().flat_map(merged) {
        match (keyword.as_str(), value, whole.get_mut(&keyword)) {
            ("properties", Value::Object(more), _) => add_properties(&mut whole, more),
            ("required", Value::Array(more), Some(Value::Array(required))) => required.extend(more),
            (_, value, None) => _ = whole.insert(keyword, value),
            _ => {}
        }
    }
    whole
}

fn add_properties(schema: &mut Schema, more: Schema) {
    if let Value::Object(properties) = schema.entry("properties").or_insert_with(|| json!({})) {
        for (name, property) in more {
            properties.entry(name).or_insert(property);
        }
    }
}

fn simplified(schema: &Value, aliases: &mut ParameterAliases) -> Value {
    let schema = merged(schema);
    let mut simple = Schema::new();
    let types = types(&schema);
    match types.as_slice() {
        [] => {}
        [only] => _ = simple.insert("type".into(), json!(only)),
        several => _ = simple.insert("type".into(), json!(several)),
    }
    if let Some(description) = description(&schema) {
        simple.insert("description".into(), description.into());
    }
    let options = schema.get("const").map(|only| json!([only])).or_else(|| schema.get("enum").cloned());
    if let Some(options) = options.filter(|options| options.get(0).is_some()) {
        simple.insert("enum".into(), options);
    }
    if types.contains(&"array") {
        simple.insert("items".into(), simplified(&items(&schema), aliases));
    }
    if types.contains(&"object") {
        simple.extend(members(&schema, aliases));
    }
    let alternatives: Vec<_> = alternatives(&schema).map(|alternative| simplified(alternative, aliases)).collect();
    // An alternative that is left with no keyword allows anything, and then the others say nothing.
    if !alternatives.is_empty() && !alternatives.contains(&json!({})) {
        simple.insert("anyOf".into(), alternatives.into());
    }
    simple.into()
}

/// The types that it names, or else the one that its other keywords imply.
fn types(schema: &Schema) -> Vec<&'static str> {
    let is_named = |kind: &&str| match schema.get("type") {
        Some(Value::Array(named)) => named.iter().any(|name| name == kind),
        Some(name) => name == kind,
        None if *kind == "object" => schema.contains_key("properties"),
        None if *kind == "array" => schema.contains_key("items") || schema.contains_key("prefixItems"),
        None => false,
    };
    TYPES.into_iter().filter(is_named).collect()
}

fn description(schema: &Schema) -> Option<String> {
    let words = ["description", "title"].iter().find_map(|keyword| schema.get(*keyword)?.as_str());
    let constraints: Vec<_> = (CONSTRAINTS.iter())
        .filter_map(|keyword| match schema.get(*keyword)? {
            Value::String(text) => Some(format!("{keyword}: {text}")),
            value => Some(format!("{keyword}: {value}")),
        })
        .collect();
    if constraints.is_empty() {
        return words.map(str::to_owned);
    }
    Some(format!("{} ({})", words.unwrap_or_default(), constraints.join(", ")).trim_start().to_owned())
}

/// One schema for all of a list's items. In a tuple, each may be any of the tuple's.
fn items(schema: &Schema) -> Value {
    match schema.get("prefixItems").or(schema.get("items")) {
        Some(Value::Array(tuple)) => json!({"anyOf": tuple}),
        Some(each) => each.clone(),
        None => json!({}),
    }
}

/// The keywords that describe an object's members, under their aliases.
fn members(schema: &Schema, aliases: &mut ParameterAliases) -> Schema {
    let mut members = Schema::new();
    if let Some(properties) = schema.get("properties").and_then(Value::as_object) {
        let declared = schema.get("required").and_then(Value::as_array);
        let (mut shown, mut required) = (Schema::new(), Vec::new());
        for (name, property) in properties.iter().filter(|(_, property)| **property != false) {
            let alias = aliases.add(name);
            if declared.is_some_and(|declared| declared.iter().any(|other| other == name)) {
                required.push(alias.clone());
            }
            shown.insert(alias, simplified(property, aliases));
        }
        members.insert("properties".into(), shown.into());
        if !required.is_empty() {
            members.insert("required".into(), required.into());
        }
    }
    if let Some(others @ Value::Object(_)) = schema.get("additionalProperties") {
        members.insert("additionalProperties".into(), simplified(others, aliases));
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;

    fn property(schema: Value) -> Value {
        portable(&json!({"properties": {"it": schema}}), &mut ParameterAliases::default())["properties"]["it"].take()
    }

    #[test]
    fn alternatives_at_the_top_become_optional_properties() {
        let by =
            |kind: &str| json!({"properties": {"by": {"const": kind}, kind: {"type": "string"}}, "required": [kind]});
        let schema = portable(&json!({"oneOf": [by("id"), by("name")]}), &mut ParameterAliases::default());
        let properties = json!({
            "by": {"anyOf": [{"enum": ["id"]}, {"enum": ["name"]}]},
            "id": {"type": "string"},
            "name": {"type": "string"},
        });
        assert_eq!(schema, json!({"type": "object", "properties": properties}));
    }

    #[test]
    fn the_parts_of_all_of_are_folded_into_one_object() {
        let part = |name: &str| json!({"properties": {name: {"type": "integer"}}, "required": [name, "unknown"]});
        let folded = property(json!({"allOf": [part("width"), part("height")]}));
        assert_eq!(folded["required"], json!(["width", "height"]));
        assert_eq!(folded["properties"]["height"], json!({"type": "integer"}));
    }

    #[test]
    fn every_list_has_one_schema_for_its_items() {
        assert_eq!(property(json!({"type": ["array", "null"]})), json!({"type": ["array", "null"], "items": {}}));
        let tuple = json!([{"type": "string"}, {"type": "number"}]);
        assert_eq!(property(json!({"items": tuple})), json!({"type": "array", "items": {"anyOf": tuple}}));
    }

    #[test]
    fn constraints_are_told_in_words_and_unknown_keywords_are_left_out() {
        let code = json!({"type": "string", "description": "A code.", "pattern": r"\p{L}+", "maxLength": 9, "x-a": 1});
        assert_eq!(
            property(code),
            json!({"type": "string", "description": r"A code. (pattern: \p{L}+, maxLength: 9)"})
        );
        assert_eq!(property(json!({"type": "file", "enum": [], "not": {"const": 1}})), json!({}));
        assert_eq!(property(json!(true)), json!({}));
    }
}
