//! A toolset file as it is written: its text, the shape of its keys, and the faults that are found in it.
//!
//! The checks of keys and types, and the schema for editors, both come from the types below.
//!
//! Every key has a default, so that a file with faults can still be searched for more. The doc comments are what
//! editors show.

mod auth;
mod choices;
mod elicitation;
mod faults;
mod load_options;
mod names;
mod organisation;
mod parameter;
pub(crate) mod shape;
mod spelling;
mod translation;
pub(crate) mod yaml;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

pub(crate) use auth::{Auth, OAuth};
pub(crate) use choices::Choices;
pub use elicitation::Control;
pub(crate) use elicitation::{Elicitation, ElicitedField, Options, Text};
pub use faults::Faults;
pub(crate) use faults::{Pointer, Report};
pub use load_options::LoadOptions;
pub(crate) use names::{NOT_SECRET_HELP, Names, is_read};
pub(crate) use organisation::{Allow, Approval, Notify, Stage, Texts};
pub use parameter::Ask;
pub(crate) use parameter::{Bare, Entry, FORMATS, Labelled, Parameter, Required, Type, Types};
pub(crate) use spelling::{require_quotes, with_spelling_kept};
pub(crate) use translation::{ParameterTranslation, Translation};

/// The tools that askback serves: a list, or a mapping with `tools` or `sources`.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "askback toolset")]
#[expect(clippy::large_enum_variant, reason = "there is one for a file, and it is taken apart at once")]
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
    /// The members of each group, by id or email address. They count beside the groups that users sign in with.
    pub groups: Option<IndexMap<String, Texts>>,
    /// Where approvers and requesters are told of approvals.
    pub notify: Option<Vec<Notify>>,
}

/// Tools from an OpenAPI document or an MCP server. Outside `overrides`, its texts may hold `${NAME}`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    /// An OpenAPI or Swagger document: a URL, or a path from this file's folder.
    pub openapi: Option<String>,
    /// Where its operations are sent, in place of the document's `servers`.
    pub base_url: Option<String>,
    /// Headers for every operation. They are Jinja, and see `user` and `approvers`.
    pub headers: Option<IndexMap<String, String>>,
    /// An MCP server.
    pub mcp: Option<Mcp>,
    /// How each user's own credentials are had.
    pub auth: Option<Auth>,
    /// Put before each tool's name. The other keys here name tools without it.
    pub prefix: Option<String>,
    /// The document's tags whose operations are served, beside any in `include`.
    pub areas: Option<Vec<String>>,
    /// The only tools to serve, by name. `*` stands for any characters.
    pub include: Option<Vec<String>>,
    /// Tools to leave out, by name. `*` stands for any characters.
    pub exclude: Option<Vec<String>>,
    /// Who may see and call its tools.
    pub allow: Option<Allow>,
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
    /// Each call tells it the user and the approvers, in `_meta`.
    pub send_user: Option<bool>,
}

/// The keys that only an override has.
#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct Narrowing {
    /// Makes a new tool of the one with this name.
    #[serde(rename = "from")]
    _from: Option<String>,
    /// Values that are always sent, and neither asked for nor advertised.
    pub fixed: Option<IndexMap<String, Value>>,
    /// The only parameters that are asked for and advertised.
    pub expose: Option<Vec<String>>,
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
            keys.retain(|key, _| {
                !["name", "type", "template", "templateType", "request", "of", "auth"].contains(&key.as_str())
            });
            let own = Narrowing::json_schema(generator).remove("properties");
            keys.extend(own.as_ref().and_then(Value::as_object).cloned().unwrap_or_default());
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
    /// Has each user sign in to an `http` tool's backend.
    pub auth: Option<Auth>,
    /// The `record` tool whose records a `list_records` tool lists.
    pub of: Option<String>,
    /// The success message, in Jinja. It sees the arguments and `result`.
    pub reply: Option<String>,
    /// A Jinja expression that says whether a 2xx reply means success. It sees the arguments and `result`.
    pub success: Option<Condition>,
    /// An instruction to a model for putting the result into words.
    pub summarize: Option<String>,
    /// The user approves the final values first: `true`, or a Jinja expression that says when.
    pub confirm: Option<Condition>,
    /// Someone other than the user approves the final values first.
    pub approval: Option<Approval>,
    /// Who may see and call it. By default, everyone.
    pub allow: Option<Allow>,
    /// It has no effects. True by default for templates and GET.
    pub read_only: Option<bool>,
    /// The values that it takes.
    pub parameters: Option<Vec<Parameter>>,
    /// Values that follow from the arguments, each a Jinja expression. Reviews show them, and conditions and templates see them.
    pub computed: Option<IndexMap<String, String>>,
    /// The keys of the result to show, as the columns of a table if it is a list. A nested one is named with dots.
    pub show: Option<Vec<String>>,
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
    /// What users see of it in other languages, by a code such as `de`.
    pub translations: Option<IndexMap<String, Translation>>,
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
    /// Lists what the `record` tool in `of` has saved for the user.
    ListRecords,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Language {
    Jinja,
}

/// A number of seconds, up to a year.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
pub(crate) struct Seconds(#[schemars(range(min = 0.001, max = 31_536_000))] pub f64);

/// An HTTP request. Its texts are Jinja, see the arguments, `user` and `approvers`, and may hold `${NAME}`.
#[derive(Clone, PartialEq, Deserialize, JsonSchema)]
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
