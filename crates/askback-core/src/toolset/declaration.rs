//! The shape of a toolset file. The checks of keys and types, and the schema for editors, both come from here.
//!
//! Every key has a default, so that a file with faults can still be searched for more. The doc comments are what
//! editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::{Ask, Control};

/// The tools that askback serves: a list, or a mapping with `tools` or `sources`.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "askback toolset")]
pub(crate) enum File {
    List(Vec<Tool>),
    Mapping(Toolset),
}

/// Tools that are served together.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Toolset {
    /// Where editors find this schema. askback ignores it.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// What clients call the toolset.
    pub name: Option<String>,
    /// What it is for.
    pub description: Option<String>,
    /// What the model of the web and terminal chats is told about its job.
    pub instructions: Option<String>,
    /// The `threshold` of tools that set none.
    #[schemars(range(min = 0, max = 1))]
    pub threshold: Option<f64>,
    /// The tools.
    pub tools: Option<Vec<Tool>>,
    /// Where more tools come from.
    pub sources: Option<Vec<Source>>,
}

/// Tools from an OpenAPI document or an MCP server. Outside `overrides`, its texts may hold `${NAME}`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    /// An OpenAPI 3.0 or 3.1 document: a URL, or a path from this file's folder.
    pub openapi: Option<String>,
    /// Where its operations are sent, in place of the document's `servers`.
    pub base_url: Option<String>,
    /// Headers for every operation. They are Jinja, and see `user.id`.
    pub headers: Option<IndexMap<String, String>>,
    /// An MCP server.
    pub mcp: Option<Mcp>,
    /// The only tools to serve, by name. `*` stands for any characters.
    pub include: Option<Vec<String>>,
    /// Tools to leave out, by name. `*` stands for any characters.
    pub exclude: Option<Vec<String>>,
    /// Changes to tools, by name.
    #[schemars(with = "Option<IndexMap<String, Override>>")]
    pub overrides: Option<IndexMap<String, Value>>,
}

/// An MCP server: a `command` to start, or a `url`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mcp {
    /// A program that speaks MCP over stdio.
    pub command: Option<String>,
    /// Its arguments.
    pub args: Option<Vec<String>>,
    /// Its environment variables.
    pub env: Option<IndexMap<String, String>>,
    /// A Streamable HTTP endpoint.
    pub url: Option<String>,
    /// Headers for every request to it.
    pub headers: Option<IndexMap<String, String>>,
}

/// The keys of a [`Tool`], but for those that say which it is and what it does.
struct Override;

impl JsonSchema for Override {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Override".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = Tool::json_schema(generator);
        schema.remove("required");
        let description = "Changes to an imported tool. `parameters` are matched by name, with dots for nested ones.";
        schema.insert("description".into(), description.into());
        if let Some(Value::Object(keys)) = schema.get_mut("properties") {
            keys.retain(|key, _| !["name", "type", "template", "templateType", "request"].contains(&key.as_str()));
        }
        schema
    }
}

/// Something that askback can do for a user.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["name", "type"]))]
pub(crate) struct Tool {
    /// Up to 64 letters, digits, `_`, `-` and `.`.
    pub name: Option<String>,
    /// Its name for people.
    pub title: Option<String>,
    /// What it does.
    pub description: Option<String>,
    /// Sentences that should choose it.
    pub examples: Option<Vec<String>>,
    /// What it does once its values are settled.
    pub r#type: Option<ToolType>,
    /// The message of a `template` tool, in Jinja.
    pub template: Option<String>,
    /// The language of `template`.
    #[serde(rename = "templateType")]
    pub template_type: Option<Language>,
    /// What an `http` tool sends.
    pub request: Option<Request>,
    /// The success message, in Jinja. It sees the arguments and `result`.
    pub reply: Option<String>,
    /// An instruction to a model for putting the result into words.
    pub summarize: Option<String>,
    /// The user approves the final values first: `true`, or a Jinja expression that says when.
    pub confirm: Option<Condition>,
    /// It has no effects. True by default for templates and GET.
    pub read_only: Option<bool>,
    /// The values that it takes.
    pub parameters: Option<Vec<Parameter>>,
    /// Rules across parameters.
    pub checks: Option<Vec<Check>>,
    /// The confidence that a value needs to be used without being shown first. 0.7 by default.
    #[schemars(range(min = 0, max = 1))]
    pub threshold: Option<f64>,
    /// How long a question stays open. 3600 by default.
    pub timeout: Option<Seconds>,
    /// With `false`, it never asks, and what is missing is an error.
    pub supports_elicitation: Option<bool>,
    /// A question that is always put to the user.
    pub elicitation_config: Option<Elicitation>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Condition {
    Always(bool),
    When(String),
}

impl Condition {
    /// Its expression, unless it never holds.
    pub fn source(&self) -> Option<&str> {
        match self {
            Self::Always(holds) => holds.then_some("true"),
            // YAML 1.2 reads these words as text, and they would be taken for the names of parameters.
            Self::When(source) => match source.trim().to_lowercase().as_str() {
                "true" | "yes" | "on" => Some("true"),
                "false" | "no" | "off" => None,
                _ => Some(source),
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToolType {
    /// The rendered `template` is the message.
    Template,
    /// Sends `request`.
    Http,
    /// Saves the values in askback's own database.
    Record,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Language {
    Jinja,
}

/// A number of seconds, up to a year.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Seconds(#[schemars(range(min = 0.001, max = 31_536_000))] pub f64);

/// An HTTP request. Its texts are Jinja, see the arguments and `user.id`, and may hold `${NAME}`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["method", "url"]))]
pub(crate) struct Request {
    /// The HTTP method.
    pub method: Option<Method>,
    /// The address. Arguments may go in its path and query, but not its host.
    pub url: Option<String>,
    /// Query parameters. A list repeats its key.
    pub query: Option<IndexMap<String, Value>>,
    /// Headers.
    pub headers: Option<IndexMap<String, String>>,
    /// The body. Without it, arguments not used elsewhere go as JSON, or as the query for GET, HEAD and DELETE.
    pub body: Option<Value>,
    /// How long to wait for the reply. 30 by default.
    pub timeout: Option<Seconds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Method {
    Get,
    Head,
    Post,
    Put,
    Patch,
    Delete,
}

impl Method {
    /// In capitals.
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}

/// A value that a tool takes: JSON Schema, and how to ask for it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Parameter {
    /// Its name. Under `properties`, the key is the name.
    pub name: Option<String>,
    /// `true` if the tool can't run without it. On an object, it may list the required properties.
    pub required: Option<Required>,
    /// It is asked for once, and can be skipped.
    pub recommended: Option<bool>,
    /// The wording of its follow-up question.
    pub question: Option<String>,
    /// When the user is asked for it.
    pub ask: Option<Ask>,
    /// A Jinja expression: it applies only if this holds.
    pub when: Option<String>,
    /// It is a secret: asked for on askback's own page, and seen by `request` alone. True by default for
    /// `format: password` and for names like `password` and `api_key`.
    pub sensitive: Option<bool>,
    /// The secret is kept, encrypted, for this user and the request's host.
    pub remember: Option<bool>,
    /// Its type. Left out, it follows from the other keys, or any value is accepted.
    pub r#type: Option<Types>,
    /// The only values allowed: each a value, or `{value, label, description}`.
    pub r#enum: Option<Vec<Entry>>,
    /// Its options come from a read-only tool, and it is given by name.
    pub choices: Option<super::choices::Choices>,
    /// The value used when nobody gives one.
    pub default: Option<Value>,
    /// What each item of a list is.
    pub items: Option<Box<Parameter>>,
    /// The parts of an object, by name.
    pub properties: Option<IndexMap<String, Parameter>>,
    #[serde(flatten)]
    pub keywords: Keywords,
}

/// The keywords that go into a parameter's JSON Schema as they are.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Keywords {
    /// Its name for people.
    pub title: Option<String>,
    /// What it holds. The follow-up question is made from this.
    pub description: Option<String>,
    /// Values that it might have.
    pub examples: Option<Vec<Value>>,
    /// The kind of text.
    #[schemars(extend("examples" = super::parameter_schema::FORMATS))]
    pub format: Option<String>,
    /// A regular expression that the text must match.
    pub pattern: Option<String>,
    /// The fewest characters.
    pub min_length: Option<u64>,
    /// The most characters.
    pub max_length: Option<u64>,
    /// The lowest number allowed.
    pub minimum: Option<Number>,
    /// The highest number allowed.
    pub maximum: Option<Number>,
    /// The number must be above this.
    pub exclusive_minimum: Option<Number>,
    /// The number must be below this.
    pub exclusive_maximum: Option<Number>,
    /// The number must be a multiple of this.
    pub multiple_of: Option<Number>,
    /// The fewest items.
    pub min_items: Option<u64>,
    /// The most items.
    pub max_items: Option<u64>,
    /// No item may be repeated.
    pub unique_items: Option<bool>,
    /// The object takes other keys too. It is then asked for whole.
    pub additional_properties: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Required {
    Itself(bool),
    Properties(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Types {
    One(Type),
    Several(Vec<Type>),
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Type {
    String,
    Integer,
    Number,
    Boolean,
    Array,
    Object,
    Null,
}

/// An allowed value.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Entry {
    Bare(#[schemars(extend("type" = ["string", "number", "boolean", "null"]))] Bare),
    Labelled(Labelled),
}

/// A value that is not a mapping.
#[derive(JsonSchema)]
#[schemars(inline)]
pub(crate) struct Bare(pub Value);

impl<'de> Deserialize<'de> for Bare {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Some(Value::deserialize(deserializer)?).filter(|value| !value.is_object());
        value.map(Self).ok_or_else(|| serde::de::Error::custom("a mapping has `value` and `label`"))
    }
}

/// An allowed value, and what the user sees for it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Labelled {
    /// What the tool gets. The label by default.
    pub value: Option<Value>,
    /// What the user sees.
    pub label: Option<String>,
    /// What choosing it means.
    pub description: Option<String>,
}

/// A rule across parameters.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["assert", "field", "message"]))]
pub(crate) struct Check {
    /// A Jinja expression that must hold.
    pub assert: Option<String>,
    /// The parameter to ask for again when it doesn't.
    pub field: Option<String>,
    /// What to tell the user then, in Jinja.
    pub message: Option<String>,
}

/// A question that is always put to the user.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["message", "fields"]))]
pub(crate) struct Elicitation {
    /// The question.
    pub message: Option<Text>,
    /// How long it stays open.
    pub timeout: Option<Seconds>,
    /// A list parameter. The fields are asked once for each of its items, which their templates see as `item`.
    pub for_each: Option<String>,
    /// What the user fills in.
    pub fields: Option<Vec<ElicitedField>>,
}

/// A value that only the user may give.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["field_name"]))]
pub(crate) struct ElicitedField {
    /// Its name. A parameter of the same name adds its rules.
    pub field_name: Option<String>,
    /// Its type. Left out, it follows from the control.
    pub field_type: Option<Type>,
    /// How it is shown. Left out, it follows from the type and options.
    pub control_type: Option<Control>,
    /// Its label, and its question in words.
    pub title: Option<Text>,
    /// Several options may be picked: `true`, or a Jinja expression that says when.
    pub multiple: Option<Condition>,
    /// The text beside the control.
    pub description: Option<Text>,
    /// The options: a list, or a template that gives one.
    pub enum_values: Option<Options>,
    /// The user must fill it in.
    pub required: Option<bool>,
}

/// Literal text, or `{template}` for Jinja.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Text {
    Literal(String),
    Jinja(Jinja),
}

/// A text made from the arguments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["template"]))]
pub(crate) struct Jinja {
    /// The template.
    pub template: Option<String>,
    /// Its language.
    #[serde(rename = "template_type")]
    _language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Options {
    List(Vec<Entry>),
    Text(Text),
}
