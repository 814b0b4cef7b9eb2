//! Tools and forms that another MCP server declares.

use std::{any::Any, sync::Arc, time::Duration};

use serde_json::{Map, Value, json};

use super::{Action, Ask, Field, Need, Tool};
use crate::{
    template::{Expression, Template},
    value,
};

/// The most references that are written out in one schema. Past that, the server is left to check the value.
const MOST_REFERENCES: usize = 500;
/// The most references that are written out one inside another.
const DEEPEST_REFERENCE: usize = 8;

/// A tool of another MCP server.
#[derive(Clone, Debug)]
pub struct Upstream {
    /// What that server calls it.
    pub name: String,
    /// The server's name for people, which no other server has.
    pub server: String,
    /// The server's hints about it, as MCP spells them.
    pub annotations: Value,
    /// The longest that reaching the server and waiting for it may take.
    pub timeout: Duration,
    /// The program's connection to the server. This crate does no I/O, so it only carries it.
    pub connection: Arc<dyn Any + Send + Sync>,
}

impl Tool {
    /// The tool that an entry of `tools/list` describes.
    pub fn from_upstream(listed: &Value, upstream: Upstream) -> Self {
        let mut schema = Inliner::of(&listed["inputSchema"]);
        let as_listed = schema.clone();
        let parameters = schema.get_mut("properties").and_then(Value::as_object_mut);
        parameters.into_iter().flat_map(Map::values_mut).for_each(drop_null_alternative);
        let mut tool = Self::from_schema(&upstream.name, listed["description"].as_str().unwrap_or_default(), schema);
        for field in &mut tool.fields {
            let listed = field.path.iter().fold(&as_listed, |schema, name| &schema["properties"][name]);
            field.nullable |= value::allows_null(listed);
            drop_unusable_rules(field);
        }
        if let Some(title) = listed["title"].as_str().or(upstream.annotations["title"].as_str()) {
            title.clone_into(&mut tool.title);
        }
        let is_destructive = upstream.annotations["destructiveHint"] == true;
        tool.read_only = upstream.annotations["readOnlyHint"] == true;
        tool.confirm = (is_destructive && !tool.read_only).then(Expression::always);
        tool.action = Action::Upstream(upstream);
        tool
    }

    /// The stand-in that puts a server's own form to the user, in the middle of a call of this tool.
    pub(crate) fn asking(&self, message: &str, form: &Value) -> Self {
        let mut asking = Self::from_schema(&self.name, "", form.clone());
        for (index, field) in asking.fields.iter_mut().enumerate() {
            take_titled_options(field);
            drop_unusable_rules(field);
            // The server wants the user's answer, so a default is only a suggestion.
            match field.need {
                Need::Required => field.ask = Ask::Always,
                _ if index == 0 && form["required"].get(0).is_none() => field.ask = Ask::Always,
                _ => field.need = Need::Recommended,
            }
        }
        // A form with no fields asks for a yes.
        let is_approval = asking.fields.is_empty();
        Self {
            title: if is_approval { message.trim_end_matches(['.', '?']).to_owned() } else { self.title.clone() },
            confirm: is_approval.then(Expression::always),
            question: Some(Template::literal(message)),
            action: self.action.clone(),
            may_ask: self.may_ask,
            timeout: self.timeout,
            fingerprint: self.fingerprint.clone(),
            ..asking
        }
    }

    pub(crate) fn is_upstream(&self) -> bool {
        matches!(self.action, Action::Upstream(_))
    }
}

/// `anyOf: [X, null]` is asked for and checked as X. The field remembers that it is nullable.
fn drop_null_alternative(schema: &mut Value) {
    if let Some([Value::Object(only), null]) = schema["anyOf"].as_array().map(Vec::as_slice)
        && null["type"] == "null"
    {
        let mut merged = only.clone();
        merged.extend(schema.as_object().cloned().into_iter().flatten().filter(|(keyword, _)| keyword != "anyOf"));
        *schema = merged.into();
    }
}

/// MCP labels options with `oneOf` or `anyOf`, or with `enumNames`.
fn take_titled_options(field: &mut Field) {
    let item = if field.list { &field.schema["items"] } else { &field.schema };
    for (option, name) in field.options.iter_mut().zip(item["enumNames"].as_array().into_iter().flatten()) {
        option.label = value::text(name);
    }
    let titled = item["oneOf"].as_array().or(item["anyOf"].as_array()).into_iter().flatten();
    let option = |entry: &Value| super::Choice::from_json(&json!({"value": entry["const"], "label": entry["title"]}));
    field.options.extend(titled.filter(|entry| !entry["const"].is_null()).filter_map(option));
}

/// A rule that we can't compile, such as a pattern that looks ahead, is left for the server to check.
fn drop_unusable_rules(field: &mut Field) {
    if value::compile(&field.schema).is_err()
        && let Some(rules) = field.schema.as_object_mut()
    {
        rules.retain(|keyword, _| keyword == "type");
    }
}

/// Writes out a schema's references, since each field is checked against its own part alone.
struct Inliner<'a> {
    root: &'a Value,
    inside: Vec<&'a str>,
    left: usize,
}

impl<'a> Inliner<'a> {
    fn of(root: &'a Value) -> Value {
        Self { root, inside: vec!["#"], left: MOST_REFERENCES }.schema(root)
    }

    fn schema(&mut self, schema: &'a Value) -> Value {
        let keywords = match schema {
            Value::Object(keywords) => keywords,
            Value::Array(schemas) => return schemas.iter().map(|schema| self.schema(schema)).collect(),
            other => return other.clone(),
        };
        let mut written = Map::new();
        let mut base = None;
        for (keyword, value) in keywords {
            let value = match (keyword.as_str(), value) {
                ("$defs" | "definitions" | "$id", _) => continue,
                ("$ref", Value::String(reference)) => {
                    base = self.target(reference);
                    continue;
                }
                ("allOf", Value::Array(schemas)) if schemas.len() == 1 => {
                    base = Some(self.schema(&schemas[0]));
                    continue;
                }
                ("properties" | "patternProperties" | "dependentSchemas", Value::Object(named)) => {
                    named.iter().map(|(name, schema)| (name.clone(), self.schema(schema))).collect()
                }
                ("default", Value::Null) => continue,
                ("const" | "default" | "enum" | "examples", data) => data.clone(),
                (_, schema) => self.schema(schema),
            };
            written.insert(keyword.clone(), value);
        }
        let Some(Value::Object(mut base)) = base else { return written.into() };
        base.extend(written);
        base.into()
    }

    /// What refers to itself, or lies past the limits, keeps only its type.
    fn target(&mut self, reference: &'a str) -> Option<Value> {
        let pointer = percent_encoding::percent_decode_str(reference.strip_prefix('#')?).decode_utf8().ok()?;
        let target = self.root.pointer(&pointer)?;
        if self.left == 0 || self.inside.len() > DEEPEST_REFERENCE || self.inside.contains(&reference) {
            return Some(json!({"type": target.get("type")?}));
        }
        self.left -= 1;
        self.inside.push(reference);
        let written = self.schema(target);
        self.inside.pop();
        Some(written)
    }
}
