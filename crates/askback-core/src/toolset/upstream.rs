//! Tools and forms that another MCP server declares.

use std::{sync::Arc, time::Duration};

use serde_json::{Map, Value, json};

use super::{Action, Ask, Field, McpServer, Need, Tool};
use crate::{
    references::{self, Extent, Targets},
    template::{Expression, Template},
    value,
};

/// Each try at writing out a schema's references. What lies deeper is left for the server to check.
const TRIES: [Extent; 4] = [
    Extent { depth: 32, visits: 20_000 },
    Extent { depth: 4, visits: 20_000 },
    Extent { depth: 2, visits: 20_000 },
    Extent { depth: 1, visits: 20_000 },
];

/// A tool of another MCP server.
#[derive(Clone, Debug)]
pub struct Upstream {
    /// What that server calls it. Empty for the tool that only signs the user in.
    pub name: String,
    /// The server's name for people, which no other server has.
    pub server: String,
    /// The server's hints about it, as MCP spells them.
    pub annotations: Value,
    /// Its `_meta`, as the server lists it.
    pub meta: Value,
    /// Its `icons`, likewise.
    pub icons: Value,
    /// The longest that reaching the server and waiting for it may take.
    pub timeout: Duration,
    /// How the server is reached. The runtime finds its connection by these.
    pub settings: Arc<McpServer>,
    /// Each call tells the server its user and approvers.
    pub sends_user: bool,
}

impl Tool {
    /// The tool that an entry of `tools/list` describes.
    pub fn from_upstream(listed: &Value, upstream: Upstream) -> Self {
        let mut schema = without_references(&listed["inputSchema"]);
        lift_alternatives(&mut schema);
        let as_listed = schema.clone();
        let parameters = schema.get_mut("properties").and_then(Value::as_object_mut);
        parameters.into_iter().flat_map(Map::values_mut).for_each(drop_null_alternative);
        let mut tool =
            Self::from_imported_schema(&upstream.name, listed["description"].as_str().unwrap_or_default(), schema);
        for field in &mut tool.fields {
            let listed = field.path.iter().fold(&as_listed, |schema, name| &schema["properties"][name]);
            field.nullable |= value::allows_null(listed);
            drop_unusable_rules(field);
        }
        tool.take_other_arguments(as_listed);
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
        let mut schema = form.clone();
        let fields = schema.get_mut("properties").and_then(Value::as_object_mut);
        fields.into_iter().flat_map(Map::values_mut).for_each(drop_null_alternative);
        let mut asking = Self::from_schema(&self.name, "", schema);
        for (index, field) in asking.fields.iter_mut().enumerate() {
            read_titled_options(field);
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
            destination: self.destination.clone(),
            ..asking
        }
    }

    /// Whether it is a server's tool that says neither that it is read-only nor that it is not destructive. MCP counts
    /// such a tool as destructive.
    pub(super) fn may_be_destructive(&self) -> bool {
        let Action::Upstream(upstream) = &self.action else { return false };
        !self.read_only && upstream.annotations["destructiveHint"] != false
    }

    /// What a user's waiver of its `confirm` is for. It changes with anything that the tool says or does.
    pub fn waiver_version(&self) -> Option<String> {
        let Action::Upstream(upstream) = &self.action else { return None };
        let version = || json!([self.fingerprint, self.destination, self.description, upstream.annotations]);
        self.is_waivable.then(|| crate::digest::digest_of_value(&version()))
    }

    /// False for a server's tool that only its own App is to call.
    pub fn is_for_models(&self) -> bool {
        let Action::Upstream(upstream) = &self.action else { return true };
        upstream.meta["ui"]["visibility"]
            .as_array()
            .is_none_or(|viewers| viewers.iter().any(|viewer| viewer == "model"))
    }

    pub(crate) fn is_upstream(&self) -> bool {
        matches!(self.action, Action::Upstream(_))
    }
}

/// Makes a parameter of each property that only an alternative has. Which of them go together is left to the server.
fn lift_alternatives(schema: &mut Value) {
    let alternatives =
        ["oneOf", "anyOf", "allOf"].into_iter().filter_map(|keyword| schema[keyword].as_array()).flatten();
    let mut lifted = Map::new();
    for (name, own) in alternatives.filter_map(|alternative| alternative["properties"].as_object()).flatten() {
        let agreed = lifted.entry(name).or_insert_with(|| own.clone());
        if agreed != own {
            *agreed = json!({});
        }
    }
    lifted.retain(|name, _| schema["properties"].get(name).is_none());
    if !lifted.is_empty() {
        schema["properties"] =
            schema["properties"].as_object().cloned().unwrap_or_default().into_iter().chain(lifted).collect();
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
fn read_titled_options(field: &mut Field) {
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
fn without_references(schema: &Value) -> Value {
    let expand = |extent| references::expand(schema, references::ALL_KEYWORDS, extent, &mut WithinSchema(schema)).ok();
    TRIES.into_iter().find_map(expand).map_or_else(|| json!({"type": "object"}), |expanded| expanded.to_schema())
}

/// A tool's schema can refer only to its own parts.
struct WithinSchema<'a>(&'a Value);

impl<'a> Targets<'a> for WithinSchema<'a> {
    /// A reference that leads nowhere allows any value, since the server checks it anyway.
    fn target(&self, reference: &str) -> Result<&'a Value, String> {
        let target = reference.strip_prefix('#').and_then(|fragment| references::at_fragment(self.0, fragment));
        Ok(target.unwrap_or(&Value::Null))
    }
}
