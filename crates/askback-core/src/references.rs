//! Follows the `$ref`s of a JSON Schema, within limits that cycles and vast models can't break.
//!
//! The result is a tree that borrows from the schema. An OpenAPI operation and an MCP server's tool are both read
//! from it, so nothing else needs to know about references.

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

/// How deeply references and combinations may nest.
const MAX_NESTING: usize = 64;
/// Keywords whose schemas describe the value itself, and not a part of it.
const COMBINATIONS: [&str; 3] = ["allOf", "oneOf", "anyOf"];
/// Keywords that hold schemas by name. Any other holds one schema, or a list of them.
const NAMED: [&str; 4] = ["properties", "patternProperties", "dependentSchemas", "dependencies"];
/// Every keyword that holds schemas.
pub(crate) const ALL_KEYWORDS: &[&str] = &[
    "allOf",
    "oneOf",
    "anyOf",
    "not",
    "if",
    "then",
    "else",
    "properties",
    "patternProperties",
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "dependentSchemas",
    "dependencies",
    "items",
    "prefixItems",
    "additionalItems",
    "unevaluatedItems",
    "contains",
    "contentSchema",
];

/// A schema whose references have been followed.
pub(crate) struct Expanded<'a> {
    /// As it is written.
    pub schema: &'a Value,
    /// It lies inside itself, or too deep, so nothing in it was followed.
    is_cut_off: bool,
    /// What its `$ref` points at.
    target: Option<Box<Expanded<'a>>>,
    parts: Vec<Part<'a>>,
}

/// A schema inside another.
pub(crate) struct Part<'a> {
    keyword: &'static str,
    /// Empty unless its keyword holds schemas by name.
    pub name: &'a str,
    pub expanded: Expanded<'a>,
}

/// The document that a schema stands in.
pub(crate) trait Targets<'a> {
    /// What a reference points at. The error says why there is nothing.
    fn target(&self, reference: &str) -> Result<&'a Value, String>;

    /// Hears of each schema that is visited, and may refuse to go on. `name_bytes` is the length of the property
    /// names that lead to it.
    fn visiting(&mut self, _schema: &'a Value, _name_bytes: usize) -> Result<(), String> {
        Ok(())
    }
}

/// How much of a schema to follow.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// How many levels of properties and items.
    pub depth: usize,
    /// How many schemas may be visited.
    pub visits: usize,
}

/// Why a schema was not expanded.
pub(crate) enum ExpandError {
    /// It needs more visits. A smaller depth may do.
    TooLarge,
    /// A reference leads nowhere, or the document refused to go on.
    Broken(String),
}

/// Follows the references in `schema`, and in the schemas that it holds under `keywords`.
pub(crate) fn expand<'a>(
    schema: &'a Value,
    keywords: &[&'static str],
    extent: Extent,
    targets: &mut dyn Targets<'a>,
) -> Result<Expanded<'a>, ExpandError> {
    Expander { targets, keywords, open: Vec::new(), visits_left: extent.visits }.visit(schema, extent.depth, 0)
}

/// The value that the part of a reference after its `#` points at.
pub(crate) fn at_fragment<'a>(file: &'a Value, fragment: &str) -> Option<&'a Value> {
    file.pointer(&percent_decode_str(fragment).decode_utf8_lossy())
}

struct Expander<'e, 'a> {
    targets: &'e mut dyn Targets<'a>,
    keywords: &'e [&'static str],
    /// The schemas that are being visited, outermost first.
    open: Vec<&'a Value>,
    visits_left: usize,
}

impl<'a> Expander<'_, 'a> {
    fn visit(&mut self, schema: &'a Value, depth: usize, name_bytes: usize) -> Result<Expanded<'a>, ExpandError> {
        self.visits_left = self.visits_left.checked_sub(1).ok_or(ExpandError::TooLarge)?;
        self.targets.visiting(schema, name_bytes).map_err(ExpandError::Broken)?;
        let mut expanded = Expanded::alone(schema);
        if self.open.len() >= MAX_NESTING || self.open.iter().any(|open| std::ptr::eq(*open, schema)) {
            expanded.is_cut_off = true;
            return Ok(expanded);
        }
        self.open.push(schema);
        if let Some(reference) = schema["$ref"].as_str() {
            let target = self.targets.target(reference).map_err(ExpandError::Broken)?;
            expanded.target = Some(Box::new(self.visit(target, depth, name_bytes)?));
        }
        for &keyword in self.keywords {
            let Some(held) = schema.get(keyword) else { continue };
            let depth = if COMBINATIONS.contains(&keyword) { Some(depth) } else { depth.checked_sub(1) };
            let Some(depth) = depth else { continue };
            for (name, part) in schemas_in(keyword, held) {
                // "Or null" has nothing to follow, and is too common to count as a visit.
                let is_or_null = matches!(keyword, "oneOf" | "anyOf") && part["type"] == "null";
                let part =
                    if is_or_null { Expanded::alone(part) } else { self.visit(part, depth, name_bytes + name.len())? };
                expanded.parts.push(Part { keyword, name, expanded: part });
            }
        }
        self.open.pop();
        Ok(expanded)
    }
}

/// The schemas that a keyword holds, each with its name if it has one.
fn schemas_in<'a>(keyword: &str, held: &'a Value) -> Vec<(&'a str, &'a Value)> {
    match held {
        Value::Object(named) if NAMED.contains(&keyword) => {
            named.iter().map(|(name, schema)| (name.as_str(), schema)).collect()
        }
        _ if NAMED.contains(&keyword) => Vec::new(),
        Value::Array(schemas) => schemas.iter().map(|schema| ("", schema)).collect(),
        Value::Object(_) => vec![("", held)],
        _ => Vec::new(),
    }
}

impl<'a> Expanded<'a> {
    fn alone(schema: &'a Value) -> Self {
        Self { schema, is_cut_off: false, target: None, parts: Vec::new() }
    }

    /// What its `$ref` points at.
    pub fn target(&self) -> Option<&Self> {
        self.target.as_deref()
    }

    /// The schemas that it holds under `keyword`.
    pub fn parts(&self, keyword: &'static str) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().filter(move |part| part.keyword == keyword)
    }

    /// As a schema with no references, if it was expanded with [`ALL_KEYWORDS`]. What was cut off keeps only its type.
    pub fn to_schema(&self) -> Value {
        let Value::Object(keywords) = self.schema else { return self.schema.clone() };
        if self.is_cut_off {
            return keywords.get("type").map_or(json!({}), |kind| json!({ "type": kind }));
        }
        // Generators wrap a reference in an `allOf` of one, to put a description beside it.
        let wrapped = self.parts("allOf").next().filter(|_| self.parts("allOf").count() == 1);
        let mut written = Map::new();
        for base in self.target().into_iter().chain(wrapped.map(|part| &part.expanded)) {
            if let Value::Object(base) = base.to_schema() {
                written.extend(base);
            }
        }
        for (keyword, value) in keywords {
            let value = match keyword.as_str() {
                "$ref" | "$defs" | "definitions" | "$id" => None,
                "allOf" if wrapped.is_some() => None,
                "default" if value.is_null() => None,
                _ => self.keyword_to_schema(keyword, value),
            };
            written.extend(value.map(|value| (keyword.clone(), value)));
        }
        written.into()
    }

    /// None if it holds schemas that lie deeper than was followed.
    fn keyword_to_schema(&self, keyword: &str, value: &Value) -> Option<Value> {
        let holds_schemas = |known: &&&str| **known == keyword && !schemas_in(keyword, value).is_empty();
        let Some(keyword) = ALL_KEYWORDS.iter().find(holds_schemas) else { return Some(value.clone()) };
        let first = self.parts(keyword).next()?;
        Some(if NAMED.contains(keyword) {
            self.parts(keyword).map(|part| (part.name, part.expanded.to_schema())).collect()
        } else if value.is_array() {
            self.parts(keyword).map(|part| part.expanded.to_schema()).collect()
        } else {
            first.expanded.to_schema()
        })
    }
}
