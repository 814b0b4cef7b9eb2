//! How a call ends, and the message that says so.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    call::{Call, Source},
    template::{Scope, Template, TemplateError},
    toolset::{Field, Tool},
    value,
};

pub use crate::value::Arguments;

/// The end of a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// Fit to show to the user.
    pub message: String,
    /// The tool, if one was chosen.
    pub tool: Option<String>,
    /// Set when the status is [`Status::Done`].
    pub done: Option<Done>,
    /// Another server's content blocks, which an MCP client gets in place of `message`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub content: Option<Value>,
}

/// The ways in which a call ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The action ran and succeeded.
    Done,
    /// The user said no.
    Declined,
    /// The user, or their client, dropped the question.
    Cancelled,
    /// Nobody answered in time.
    Expired,
    /// No tool fits the request.
    NoMatch,
    /// The action did not run, or was refused.
    Failed,
    /// The action may have run.
    Unknown,
}

/// What a finished action was given and gave back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Done {
    /// What it ran with.
    pub arguments: Arguments,
    /// What it gave back.
    pub result: Value,
    /// Where each field's value came from.
    pub provenance: IndexMap<String, Provenance>,
    /// What the user calls the values that were looked up, by field name.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(skip)]
    pub labels: IndexMap<String, String>,
    /// The user answered a form on the way.
    pub answered_form: bool,
    /// The call's id, while its tool wants a summary and none has been tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub summary_due: Option<String>,
}

impl Done {
    /// The kinds of input that its values came through.
    pub fn data_sources(&self) -> &'static [&'static str] {
        if self.answered_form { &["llm_extraction", "mcp_elicitation"] } else { &["llm_extraction"] }
    }

    /// [`Self::data_sources`] in one word.
    pub fn extraction_method(&self) -> &'static str {
        if self.answered_form { "hybrid_elicitation" } else { "llm_only" }
    }
}

/// Where one value came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Provenance {
    /// Who gave it.
    pub source: Source,
    /// From 0 to 1.
    pub confidence: f64,
}

impl Outcome {
    /// An ending in which nothing was done. `reason` is a sentence.
    pub fn nothing_done(status: Status, tool: &str, reason: &str) -> Self {
        Self {
            status,
            message: format!("{reason} Nothing was done."),
            tool: Some(tool.to_owned()),
            done: None,
            content: None,
        }
    }

    /// An ending in which the action may have run. `reason` is a sentence.
    pub fn unknown(tool: &str, reason: &str) -> Self {
        let message = format!("{reason} It is unknown whether the action ran, so check before trying again.");
        Self { status: Status::Unknown, message, tool: Some(tool.to_owned()), done: None, content: None }
    }

    /// The ending of an action that gave `result`.
    pub fn done(tool: &Tool, call: &Call, arguments: Arguments, result: Value) -> Self {
        // The action has run, so a faulty `reply` must not make it look as if it had not.
        let reply = tool.reply.as_ref().and_then(|reply| {
            let mut scope = arguments.clone();
            scope.insert("result".into(), result.clone());
            reply.render(&scope).ok()
        });
        let message = reply.unwrap_or_else(|| plain_message(tool, &result));
        let tool = crate::engine::shaped(tool, call).unwrap_or(std::borrow::Cow::Borrowed(tool));
        let provenance = tool.fields.iter().filter(|field| value::at(&arguments, &field.path).is_some()).map(|field| {
            let (source, confidence) =
                call.values.get(&field.name).map_or((Source::Default, 1.0), |known| (known.source, known.confidence));
            (field.name.clone(), Provenance { source, confidence: (confidence * 1000.0).round() / 1000.0 })
        });
        let summary_due = tool.summarize.as_ref().map(|_| call.id.clone());
        let label = |field: &Field| Some((field.name.clone(), value::text(&call.values.get(&field.name)?.value)));
        let done = Done {
            labels: tool.fields.iter().filter(|field| field.lookup.is_some()).filter_map(label).collect(),
            provenance: provenance.collect(),
            arguments,
            result,
            answered_form: call.answered_form,
            summary_due,
        };
        Self { status: Status::Done, message, tool: Some(tool.name.clone()), done: Some(done), content: None }
    }

    /// The ending of a call of another server's tool, from its result as MCP spells it.
    pub fn passed_on(tool: &Tool, call: &Call, arguments: Arguments, result: &Value) -> Self {
        let said = |block: &Value| match block["text"].as_str().or(block["resource"]["text"].as_str()) {
            Some(text) => text.to_owned(),
            None => format!("[{}]", block["uri"].as_str().or(block["type"].as_str()).unwrap_or_default()),
        };
        let text = result["content"].as_array().into_iter().flatten().map(said).collect::<Vec<_>>().join("\n\n");
        let (text, content) = (Some(text).filter(|text| !text.is_empty()), result.get("content").cloned());
        if result["isError"] == true {
            let message = text.unwrap_or_else(|| format!("{}: failed.", tool.title));
            return Self { status: Status::Failed, message, tool: Some(tool.name.clone()), done: None, content };
        }
        let data = result.get("structuredContent").cloned().unwrap_or_else(|| text.clone().into());
        let done = Self::done(tool, call, arguments, data);
        if tool.reply.is_some() || tool.summarize.is_some() {
            return done;
        }
        Self { message: text.unwrap_or(done.message), content, ..done }
    }
}

fn plain_message(tool: &Tool, result: &Value) -> String {
    match result {
        Value::String(text) => text.clone(),
        Value::Null => format!("{}: done.", tool.title),
        Value::Array(items) if items.is_empty() && tool.read_only => format!("{}: nothing was found.", tool.title),
        Value::Object(members) if members.is_empty() => format!("{}: done.", tool.title),
        other => format!("{}: done.\n{}", tool.title, crate::outline::of(other)),
    }
}

/// Carries out a `template` tool. If the user both picked and typed, and it shows only one, the other is added.
pub fn render_template(tool: &Tool, template: &Template, arguments: &Scope) -> Result<String, TemplateError> {
    let rendered = template.render(arguments)?;
    let mut message = rendered.clone();
    for (choice, typed) in tool.fields.iter().filter_map(|field| Some((field, tool.own_answer_beside(field)?))) {
        let (Some(picked), Some(written)) = (arguments.get(&choice.name), arguments.get(&typed.name)) else { continue };
        let is_hidden = |name: &str| {
            // A stand-in rather than a removal, since `{% if a %}{{ a }}{% else %}{{ b }}` would then show the other.
            let mut other = arguments.clone();
            other.insert(name.to_owned(), Value::String("\u{fffc}".into()));
            template.render(&other).is_ok_and(|text| text == rendered)
        };
        match (is_hidden(&choice.name), is_hidden(&typed.name)) {
            (false, true) => message.extend(["\n\n", &value::text(written)]),
            (true, false) => message.extend(["\n\n", &value::text(picked)]),
            _ => {}
        }
    }
    Ok(message)
}
