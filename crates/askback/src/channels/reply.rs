//! The JSON reply of `/chat`, which is also the structured content of an MCP result.

use askback_core::{
    outcome::{Outcome, Status},
    question::{Channel, Question},
};
use serde_json::{Map, Value, json};

use super::elicitation::{self, Dialect};
use crate::runtime::Turn;

/// A question on the page, for someone who is given its address in words.
pub(super) fn page_in_words(question: &Question, url: &str) -> String {
    let note = question.note.as_ref().map(|note| format!("{note} ")).unwrap_or_default();
    format!("{note}{} Please answer on this page, and not here: {url}", question.reason_for_page())
}

/// `link` is the address of the question's page, if it has one.
pub(super) fn reply(turn: &Turn, conversation_id: &str, link: Option<&str>) -> Map<String, Value> {
    let mut reply = Map::new();
    reply.insert("conversation_id".into(), conversation_id.into());
    let mut set = |name: &str, value: Value| drop(reply.insert(name.into(), value));
    match turn {
        Turn::Asked(_, question) => asking(question, link.unwrap_or_default(), &mut set),
        Turn::Ended(outcome) => ending(outcome, &mut set),
    }
    reply
}

fn asking(question: &Question, url: &str, set: &mut impl FnMut(&str, Value)) {
    let request =
        |params| json!({"jsonrpc": "2.0", "id": question.id, "method": "elicitation/create", "params": params});
    match question.channel {
        Channel::Form => {
            let params = elicitation::form(question, Dialect::default());
            set("status", "form".into());
            set("message", params["message"].clone());
            set("requires_elicitation", true.into());
            set("elicitation_type", "mcp_form".into());
            set("elicitation_request", request(params));
        }
        Channel::Page => {
            set("status", "page".into());
            set("message", page_in_words(question, url).into());
            set("url", url.into());
            set("requires_elicitation", true.into());
            set("elicitation_type", "mcp_url".into());
            set("elicitation_request", request(elicitation::link(question, url)));
        }
        Channel::Words => {
            set("status", "follow_up".into());
            set("message", question.in_words().into());
            set("follow_up_required", true.into());
            set("elicitation_type", "llm_followup".into());
            set("follow_up_prompt", question.prompt().into());
        }
    }
    set("tool", question.tool.as_str().into());
    set("question_id", question.id.as_str().into());
    set("missing_fields", question.missing_fields().into());
    set("expires_at", format!("{:.0}", question.expires_at).into());
}

fn ending(outcome: &Outcome, set: &mut impl FnMut(&str, Value)) {
    set("status", json!(outcome.status));
    set("message", outcome.message.as_str().into());
    set("success", (outcome.status == Status::Done).into());
    if let Some(tool) = &outcome.tool {
        set("tool", tool.as_str().into());
    }
    if let Some(done) = &outcome.done {
        set("arguments", done.arguments.clone().into());
        set("result", done.result.clone());
        set("provenance", json!(done.provenance));
        set("data_sources", done.data_sources().into());
        set("extraction_method", done.extraction_method().into());
    }
}
