//! The MCP App: askback's own form, drawn by a host that has Apps and no forms.

use std::sync::Arc;

use askback_core::{
    call::{Call, Medium},
    engine::FormKind,
    language::Language,
    outcome::Outcome,
    question::Question,
    user::User,
    value::Arguments,
};
use askback_runtime::{AnsweredIn, ClientInfo, Glimpse, Refusal, Runtime, Target, Turn};
use jiff::Timestamp;
use rmcp::{
    ErrorData,
    model::{CallToolResult, ClientCapabilities, MetaObject, Resource, ResourceContents, Tool},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{AskWith, Server, requester::Requester, results};
use crate::channels::{elicitation::Answer, web};

pub(super) const EXTENSION: &str = "io.modelcontextprotocol/ui";
pub(super) const MIME_TYPE: &str = "text/html;profile=mcp-app";
pub(super) const URI: &str = "ui://askback/question";
/// The tool that the App answers through. Hosts keep it from the model, and it is useless without a key.
pub(super) const ANSWER_TOOL: &str = "askback_answer";

#[derive(Deserialize)]
struct Submission {
    key: String,
    #[serde(flatten)]
    answer: Answer,
}

/// With a key and nothing else, the App only asks where its call stands.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Look {
    key: String,
}

pub(super) fn is_declared(capabilities: &ClientCapabilities) -> bool {
    let declared = capabilities.extensions.as_ref().and_then(|extensions| extensions.get(EXTENSION));
    let takes_html = |types: &Value| types.as_array().is_some_and(|types| types.iter().any(|name| name == MIME_TYPE));
    declared.is_some_and(|declared| declared.get("mimeTypes").is_none_or(takes_html))
}

pub(super) fn is_wanted(server: &Server, requester: &Requester) -> bool {
    // In 2026-07-28 the list of tools must not depend on what a connection has seen fail.
    let capabilities = if requester.makes_round_trips() { requester.declared } else { server.capabilities(requester) };
    requester.has_apps && !capabilities.forms && !matches!(server.ask_with, Some(AskWith::Chat | AskWith::Page))
}

/// Whether the App must link to the page. What it sends passes through its host, and it can't reach the server to upload.
pub(super) fn can_not_ask(question: &Question) -> bool {
    question.wants_secret() || question.wants_file()
}

fn meta(name: &str, value: Value) -> MetaObject {
    MetaObject([(name.to_owned(), value)].into_iter().collect())
}

/// Ties each tool to the App, and adds the tool that it answers through.
pub(super) fn add_to(tools: Vec<Tool>) -> Vec<Tool> {
    let properties = json!({"key": {"type": "string"}, "action": {"enum": ["accept", "decline", "cancel"]}, "content": {"type": "object"}});
    let schema = [("type", "object".into()), ("properties", properties), ("required", json!(["key"]))];
    let schema: Arguments = schema.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    let answer = Tool::new(
        ANSWER_TOOL,
        "Used by askback's form to pass on the user's answer. Not for models.",
        Arc::new(schema),
    );
    let tools = tools.into_iter().map(|mut tool| {
        // A wrapped server's tool may have an App of its own.
        tool.meta.get_or_insert_default().0.entry("ui").or_insert_with(|| json!({"resourceUri": URI}));
        tool
    });
    tools.chain([answer.with_meta(meta("ui", json!({"visibility": ["app"]})))]).collect()
}

pub(super) fn resource() -> Resource {
    Resource::new(URI, "question").with_title("askback's form").with_mime_type(MIME_TYPE)
}

pub(super) fn contents(language: Language) -> Option<ResourceContents> {
    Some(ResourceContents::text(web::built_page("app.html", language)?, URI).with_mime_type(MIME_TYPE))
}

/// The App's question and the key to answer it, for the part of a result that a model is not shown.
pub(super) fn attachment(
    runtime: &Runtime,
    user: &User,
    question: &Question,
    link: Option<&str>,
) -> Result<MetaObject, ErrorData> {
    let key = runtime.seal_question_id(user, &question.id);
    let key = key.map_err(|_| ErrorData::internal_error("The form's key could not be made.", None))?;
    // A host may keep the App for long, so the messages in its HTML may be in another language than the question.
    let messages = web::WebMessages::of(question.language);
    let mut shown = json!({"question": question, "messages": messages, "key": key, "now": Timestamp::now()});
    if let Some(url) = link.filter(|_| can_not_ask(question)) {
        shown["url"] = url.into();
    }
    Ok(meta("askback/question", shown))
}

/// Adds what the App needs of an outcome: a list to draw, and the status of a result that is another server's own.
pub(super) fn add_outcome(outcome: &Outcome, result: &mut CallToolResult) {
    let table = outcome.done.as_ref().and_then(|done| done.table.as_ref()).map(|table| ("askback/table", json!(table)));
    let status = outcome.content.as_ref().map(|_| ("askback/status", json!(outcome.status)));
    for (name, value) in table.into_iter().chain(status) {
        result.meta.get_or_insert_default().0.insert(name.to_owned(), value);
    }
}

pub(super) async fn answer(
    server: &Server,
    arguments: Arguments,
    requester: &Requester,
) -> Result<CallToolResult, ErrorData> {
    let runtime = &server.runtime;
    let user = &requester.user;
    let arguments = Value::from(arguments);
    if let Ok(Look { key }) = Look::deserialize(&arguments) {
        return look(server, &key, requester).await;
    }
    let given = Submission::deserialize(arguments).ok();
    let Some((id, answer)) = given.and_then(|given| Some((runtime.open_question_id(user, &given.key)?, given.answer)))
    else {
        return Ok(results::refused(&Refusal::NoSuchQuestion));
    };
    let target = Target::Question(id, AnsweredIn::App);
    let turn = runtime.submit(user, target, answer.into_input(FormKind::Own), ClientInfo::default()).await;
    match Turn::or_later(turn) {
        Ok(turn) => server.result(requester, &turn).await,
        Err(refusal) => Ok(results::refused(&refusal)),
    }
}

/// Where the call stands that the App shows, since it can be answered elsewhere, or expire.
async fn look(server: &Server, key: &str, requester: &Requester) -> Result<CallToolResult, ErrorData> {
    let (runtime, user) = (&server.runtime, &requester.user);
    let question_id = runtime.open_question_id(user, key).unwrap_or_default();
    let glimpse = match Call::parse_question_id(&question_id) {
        Some((call_id, _)) => runtime.glimpse(user, call_id).await,
        None => Ok(None),
    };
    let shown = match glimpse {
        Err(refusal) => return Ok(results::refused(&refusal)),
        Ok(None) => meta("askback/phase", "gone".into()),
        Ok(Some(Glimpse::Running(_))) => meta("askback/phase", "running".into()),
        Ok(Some(Glimpse::AtRest(turn))) => match turn.question() {
            None => return server.result(requester, &turn).await,
            Some(question) if question.id == question_id => meta("askback/phase", "unchanged".into()),
            // Unlike a tool's result, a look opens no browser.
            Some(question) if question.medium == Medium::Page => {
                attachment(runtime, user, question, Some(&server.page_url(requester, question).await?))?
            }
            Some(question) => attachment(runtime, user, question, None)?,
        },
    };
    let mut result = CallToolResult::success(Vec::new());
    result.meta = Some(shown);
    Ok(result)
}
