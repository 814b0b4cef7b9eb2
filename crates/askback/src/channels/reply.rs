//! The JSON reply of `/chat`, which is also the structured content of an MCP result.

use askback_core::{
    outcome::{Outcome, Status},
    question::{Channel, Question},
};
use serde_json::{Map, Value, json};

use super::elicitation::{self, Dialect};
use crate::runtime::Turn;

pub(super) fn reply(turn: &Turn, conversation_id: &str) -> Map<String, Value> {
    let mut reply = Map::new();
    reply.insert("conversation_id".into(), conversation_id.into());
    let mut set = |name: &str, value: Value| drop(reply.insert(name.into(), value));
    match turn {
        Turn::Asked(_, question) => asking(question, &mut set),
        Turn::Ended(outcome) => ending(outcome, &mut set),
    }
    reply
}

fn asking(question: &Question, set: &mut impl FnMut(&str, Value)) {
    match question.channel {
        Channel::Form => {
            let params = elicitation::form(question, Dialect::Current);
            set("status", "form".into());
            set("message", params["message"].clone());
            set("requires_elicitation", true.into());
            set("elicitation_type", "mcp_form".into());
            set(
                "elicitation_request",
                json!({"jsonrpc": "2.0", "id": question.id, "method": "elicitation/create", "params": params}),
            );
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
