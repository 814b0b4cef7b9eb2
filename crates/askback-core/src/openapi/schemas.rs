//! Reads a document's schemas into shapes, within limits that cycles and vast models can't break.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::allowance::{self, Allowance};
use super::document::Document;
use super::shape::{Shape, as_option};
use super::{entries, list, shortened};
use crate::template::text_of;
use crate::toolset::FORMATS;

/// Each try at a schema: how many levels of parts are spelt out, and how many schemas that may visit.
/// What lies deeper is taken whole, as JSON.
const TRIES: [(usize, usize); 5] = [(8, 500), (3, 500), (2, 500), (1, 10_000), (0, 10_000)];
/// A try that is given up keeps nothing, so it costs this many times less.
const REBATE: usize = 8;
/// How deeply references and combinations may nest.
const MAX_NESTING: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 400;
const TYPES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];

pub(super) struct Schemas<'a> {
    pub document: &'a Document,
    pub allowance: Allowance,
    /// Whether each pattern seen is one that values can be checked against.
    patterns: HashMap<&'a str, bool>,
    /// The schemas that are being read, outermost first.
    open: Vec<&'a Value>,
    /// The length of the property names that lead to the innermost, all of which are in its field's name.
    name_bytes: usize,
    visits_left: usize,
    /// What this try has cost so far.
    cost: usize,
}

enum Stop {
    TooLarge,
    Broken(String),
}

impl<'a> Schemas<'a> {
    pub fn new(document: &'a Document) -> Self {
        let allowance = Allowance::for_text(document.bytes);
        Self { document, allowance, patterns: HashMap::new(), open: Vec::new(), name_bytes: 0, visits_left: 0, cost: 0 }
    }

    pub fn read(&mut self, schema: &'a Value) -> Result<Shape, String> {
        for (depth, visits) in TRIES {
            self.open.clear();
            (self.visits_left, self.name_bytes, self.cost) = (visits, 0, 0);
            let read = self.visit(schema, depth);
            self.allowance.spend(if read.is_ok() { self.cost } else { self.cost.div_ceil(REBATE) })?;
            match read {
                Ok(shape) => return Ok(shape),
                Err(Stop::Broken(reason)) => return Err(reason),
                Err(Stop::TooLarge) => {}
            }
        }
        Err("its schema is too large".into())
    }

    fn visit(&mut self, schema: &'a Value, depth: usize) -> Result<Shape, Stop> {
        self.visits_left = self.visits_left.checked_sub(1).ok_or(Stop::TooLarge)?;
        self.cost += allowance::of_schema(schema, self.name_bytes);
        self.allowance.covers(self.cost).map_err(Stop::Broken)?;
        let mut shape = self.own_rules(schema);
        if self.open.len() >= MAX_NESTING || self.open.iter().any(|open| std::ptr::eq(*open, schema)) {
            return Ok(shape);
        }
        self.open.push(schema);
        if let Some(reference) = schema["$ref"].as_str() {
            shape.and(self.visit(self.document.target(reference).map_err(Stop::Broken)?, depth)?);
        }
        for part in list(&schema["allOf"]) {
            shape.and(self.visit(part, depth)?);
        }
        if let Some(below) = depth.checked_sub(1) {
            let mut parts = Shape::default();
            for (name, property) in entries(&schema["properties"]) {
                self.name_bytes += name.len();
                parts.properties.insert(name.clone(), self.visit(property, below)?);
                self.name_bytes -= name.len();
            }
            if schema["items"].is_object() && schema.get("prefixItems").is_none() {
                parts.items = Some(Box::new(self.visit(&schema["items"], below)?));
            }
            shape.and(parts);
        }
        for key in ["oneOf", "anyOf"] {
            shape.and(self.alternatives(&schema[key], depth)?);
        }
        self.open.pop();
        Ok(shape)
    }

    fn alternatives(&mut self, schemas: &'a Value, depth: usize) -> Result<Shape, Stop> {
        let (nulls, others): (Vec<_>, Vec<_>) = list(schemas).iter().partition(|schema| schema["type"] == "null");
        let mut shapes = others.into_iter().map(|schema| self.visit(schema, depth)).collect::<Result<Vec<_>, _>>()?;
        // "Or the empty text" is how a form says null, and it would hide the real type.
        if shapes.len() > 1 {
            shapes.retain(|shape| shape.options != [""]);
        }
        let mut shape = shapes.into_iter().reduce(Shape::or).unwrap_or_default();
        shape.nullable |= !nulls.is_empty();
        Ok(shape)
    }

    /// What a schema says without its parts. `default` is left out: the backend applies its own.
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
                ("minLength" | "maxLength" | "minItems" | "maxItems", _) => value.as_u64().map(Value::from),
                ("minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum", Value::Number(_))
                | ("uniqueItems", Value::Bool(true)) => Some(value.clone()),
                ("multipleOf", _) => value.as_f64().filter(|step| *step > 0.0).map(|_| value.clone()),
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
        shape.nullable |= schema["nullable"] == true;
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

/// A parameter's description, at a length that a question can carry.
pub(super) fn description(text: &str) -> Value {
    shortened(text, MAX_DESCRIPTION_CHARS).into()
}
