//! Reads a document's schemas into shapes.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::allowance::{self, Allowance};
use super::document::Document;
use super::shape::{Shape, as_option};
use super::{entries, list, shortened};
use crate::declaration::FORMATS;
use crate::references::{self, ExpandError, Expanded, Extent, Targets};
use crate::template::text_of;

/// Each try at a schema. What lies deeper is taken whole, as JSON.
const TRIES: [Extent; 5] = [
    Extent { depth: 8, visits: 500 },
    Extent { depth: 3, visits: 500 },
    Extent { depth: 2, visits: 500 },
    Extent { depth: 1, visits: 10_000 },
    Extent { depth: 0, visits: 10_000 },
];
/// The keywords whose schemas a shape is made from.
const KEYWORDS: &[&str] = &["allOf", "properties", "items", "oneOf", "anyOf"];
/// A try that is given up keeps nothing, so it costs this many times less.
const REBATE: usize = 8;
const MAX_DESCRIPTION_CHARS: usize = 400;
const TYPES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];

pub(super) struct Schemas<'a> {
    pub document: &'a Document,
    pub allowance: Allowance,
    /// Whether each pattern seen is one that values can be checked against.
    patterns: HashMap<&'a str, bool>,
    /// What the current try has cost so far.
    cost: usize,
}

impl<'a> Targets<'a> for Schemas<'a> {
    fn target(&self, reference: &str) -> Result<&'a Value, String> {
        self.document.target(reference)
    }

    fn visiting(&mut self, schema: &'a Value, name_bytes: usize) -> Result<(), String> {
        self.cost += allowance::of_schema(schema, name_bytes);
        self.allowance.covers(self.cost)
    }
}

impl<'a> Schemas<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, allowance: Allowance::for_text(document.bytes), patterns: HashMap::new(), cost: 0 }
    }

    pub fn read(&mut self, schema: &'a Value) -> Result<Shape, String> {
        for extent in TRIES {
            self.cost = 0;
            let expanded = references::expand(schema, KEYWORDS, extent, self);
            self.allowance.spend(if expanded.is_ok() { self.cost } else { self.cost.div_ceil(REBATE) })?;
            match expanded {
                Ok(expanded) => return Ok(self.shape(&expanded)),
                Err(ExpandError::Broken(reason)) => return Err(reason),
                Err(ExpandError::TooLarge) => {}
            }
        }
        Err("its schema is too large".into())
    }

    fn shape(&mut self, expanded: &Expanded<'a>) -> Shape {
        let schema = expanded.schema;
        let mut shape = self.own_rules(schema);
        if let Some(target) = expanded.target() {
            shape.and(self.shape(target));
        }
        for part in expanded.parts("allOf") {
            shape.and(self.shape(&part.expanded));
        }
        let mut parts = Shape::default();
        for property in expanded.parts("properties") {
            parts.properties.insert(property.name.to_owned(), self.shape(&property.expanded));
        }
        if schema["items"].is_object() && schema.get("prefixItems").is_none() {
            parts.items = expanded.parts("items").next().map(|items| Box::new(self.shape(&items.expanded)));
        }
        shape.and(parts);
        for keyword in ["oneOf", "anyOf"] {
            shape.and(self.alternatives(expanded, keyword));
        }
        shape
    }

    fn alternatives(&mut self, expanded: &Expanded<'a>, keyword: &'static str) -> Shape {
        let all = expanded.parts(keyword).map(|part| &part.expanded);
        let (nulls, others): (Vec<_>, Vec<_>) = all.partition(|alternative| alternative.schema["type"] == "null");
        let mut shapes: Vec<_> = others.into_iter().map(|alternative| self.shape(alternative)).collect();
        // "Or the empty text" is how a form says null, and it would hide the real type.
        if shapes.len() > 1 {
            shapes.retain(|shape| shape.options != [""]);
        }
        let mut shape = shapes.into_iter().reduce(Shape::or).unwrap_or_default();
        shape.nullable |= !nulls.is_empty();
        shape
    }

    /// What a schema says without its parts.
    fn own_rules(&mut self, schema: &'a Value) -> Shape {
        let mut shape = Shape::default();
        let mut declared = list(&schema["enum"]);
        let mut is_text_rule = false;
        for (key, value) in entries(schema) {
            let kept = match (key.as_str(), value) {
                ("type", _) => {
                    let is_named = |kind: &str| value == kind || list(value).iter().any(|name| name == kind);
                    shape.types = TYPES.into_iter().filter(|kind| is_named(kind)).collect();
                    shape.nullable |= is_named("null");
                    shape.is_file |= is_named("file");
                    None
                }
                ("const", _) => {
                    declared = std::slice::from_ref(value);
                    None
                }
                ("description", Value::String(text)) => Some(description(text)),
                ("format", Value::String(format)) => {
                    is_text_rule = FORMATS.contains(&format.as_str());
                    is_text_rule.then(|| value.clone())
                }
                ("pattern", Value::String(pattern)) => self.is_usable(pattern).then(|| value.clone()),
                ("minLength" | "maxLength" | "minItems" | "maxItems", _) => number(value).filter(Value::is_u64),
                ("minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum", _) => number(value),
                ("uniqueItems", Value::Bool(true)) => Some(value.clone()),
                ("multipleOf", _) => number(value).filter(|step| step.as_f64() > Some(0.0)),
                _ => None,
            };
            shape.keywords.extend(kept.map(|value| (key.clone(), value)));
        }
        if is_text_rule && !shape.types.is_empty() && !shape.may_be("string") {
            shape.keywords.shift_remove("format");
        }
        // OpenAPI 3.0 marks a bound as exclusive, where JSON Schema gives it under another key.
        for (bound, exclusive) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
            if schema[exclusive] == true
                && let Some(limit) = shape.keywords.shift_remove(bound)
            {
                shape.keywords.insert(exclusive.into(), limit);
            }
        }
        if shape.types.is_empty() {
            let implied = [("properties", "object"), ("items", "array")];
            shape.types.extend(implied.iter().find(|(key, _)| schema[key].is_object()).map(|(_, kind)| kind));
        }
        shape.options = declared.iter().filter_map(|option| as_option(option, &shape.types)).collect();
        shape.nullable |= schema["nullable"] == true || schema["x-nullable"] == true;
        shape.default = schema.get("default").filter(|default| !default.is_null()).cloned();
        shape.lists_null = declared.contains(&Value::Null);
        shape.read_only = schema["readOnly"] == true;
        shape.is_file |= schema["format"] == "binary"
            || schema["contentMediaType"].as_str().is_some_and(|media| !media.ends_with("json"))
                && schema.get("contentEncoding").is_none();
        shape.is_open = matches!(schema["additionalProperties"], Value::Bool(true) | Value::Object(_));
        shape.required = list(&schema["required"]).iter().map(text_of).collect();
        shape
    }

    /// One that looks ahead or back is left to the backend.
    fn is_usable(&mut self, pattern: &'a str) -> bool {
        *self.patterns.entry(pattern).or_insert_with(|| {
            let options = jsonschema::options().with_pattern_options(jsonschema::PatternOptions::regex());
            options.build(&json!({ "pattern": pattern })).is_ok()
        })
    }
}

/// Some documents put their bounds in quotes.
fn number(bound: &Value) -> Option<Value> {
    let number = bound.as_number().cloned().or_else(|| bound.as_str()?.trim().parse().ok());
    number.map(Value::Number)
}

/// A parameter's description, at a length that a question can carry.
pub(super) fn description(text: &str) -> Value {
    shortened(text, MAX_DESCRIPTION_CHARS).into()
}
