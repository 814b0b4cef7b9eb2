//! Anthropic's Messages API.

use askback_core::value::json;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde_json::{Value, json};
use url::Url;

use super::{
    Abilities, Draft, DraftCall, Envelope, Stop, Wire, append, count, list, text, without_list_bounds, without_nulls,
};
use crate::models::{Fault, Message, ModelTurn, Request, ToolSpec, endpoint::Endpoint};

const VERSION: &str = "2023-06-01";
/// The limit on an answer, thinking included, for a request that has none. Anthropic requires one.
const USUAL_MOST_TOKENS: u32 = 16_000;

pub(super) struct Anthropic;

impl Wire for Anthropic {
    fn url(&self, endpoint: &Endpoint, _is_streamed: bool) -> Url {
        endpoint.url(["messages"])
    }

    fn headers(&self) -> HeaderMap {
        HeaderMap::from_iter([(HeaderName::from_static("anthropic-version"), HeaderValue::from_static(VERSION))])
    }

    fn body(&self, request: &Request, envelope: &Envelope) -> Value {
        let mut messages: Vec<_> = request.messages.iter().flat_map(messages).collect();
        // The next step of an agent starts with all of this one. Other requests share only the instructions.
        if envelope.is_streamed
            && let Some(block) = messages.last_mut().and_then(|last| last["content"].as_array_mut()?.last_mut())
        {
            mark_for_cache(block);
        }
        let most_tokens = request.most_tokens.unwrap_or(USUAL_MOST_TOKENS);
        let mut body = json!({"model": envelope.model, "max_tokens": most_tokens, "messages": messages});
        if !request.system.is_empty() {
            body["system"] = json!([text_block(&request.system)]);
            mark_for_cache(&mut body["system"][0]);
        }
        if !request.tools.is_empty() {
            body["tools"] = request.tools.iter().map(tool).collect();
        }
        if let Some(schema) = &request.answer_schema {
            body["output_config"] = json!({"format": {"type": "json_schema", "schema": without_list_bounds(schema)}});
        }
        if envelope.is_streamed {
            body["stream"] = true.into();
        }
        body
    }

    fn read_whole(&self, message: &Value, draft: &mut Draft) -> Result<(), Fault> {
        list(&message["content"]).iter().for_each(|block| start_block(block, draft));
        draft.stop = Some(stop(&message["stop_reason"])?.ok_or(Fault::Malformed)?);
        Ok(())
    }

    fn read_event(&self, event: &Value, draft: &mut Draft) -> Result<(), Fault> {
        match text(&event["type"]) {
            "content_block_start" => start_block(&event["content_block"], draft),
            "content_block_delta" => continue_block(&event["delta"], draft),
            "message_delta" => draft.stop = stop(&event["delta"]["stop_reason"])?.or(draft.stop),
            _ => {}
        }
        Ok(())
    }

    /// All the blocks, since thinking must keep its place among the others.
    fn thinking(&self, draft: &Draft) -> Vec<Value> {
        if !draft.items.iter().any(|block| matches!(text(&block["type"]), "thinking" | "redacted_thinking")) {
            return Vec::new();
        }
        let mut blocks = draft.items.clone();
        blocks.retain(|block| block["type"] != "text" || !text(&block["text"]).trim().is_empty());
        for (block, call) in blocks.iter_mut().filter(|block| block["type"] == "tool_use").zip(&draft.calls) {
            block["input"] = Value::Object(json::parse(call.arguments.as_bytes()).unwrap_or_default());
        }
        blocks
    }

    fn abilities(&self, description: &Value) -> Abilities {
        Abilities { context: count(&description["max_input_tokens"]), lacks_tools: false }
    }
}

fn tool(tool: &ToolSpec) -> Value {
    json!({"name": tool.name, "description": tool.description, "input_schema": tool.schema})
}

fn text_block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

/// Asks for the tools, the instructions and the messages to be cached as far as this block.
fn mark_for_cache(block: &mut Value) {
    block["cache_control"] = json!({"type": "ephemeral"});
}

fn messages(message: &Message) -> Vec<Value> {
    let turn = match message {
        Message::User(parts) => {
            let content: Vec<_> = parts.iter().map(|part| text_block(part)).collect();
            return vec![json!({"role": "user", "content": content})];
        }
        Message::Model(turn) => turn,
    };
    let blocks = turn.thinking.as_ref().map_or_else(|| blocks(turn), |kept| kept.items.clone());
    let mut messages = vec![json!({"role": "assistant", "content": blocks})];
    if !turn.calls.is_empty() {
        let results = (turn.calls.iter()).map(
            |answered| json!({"type": "tool_result", "tool_use_id": answered.call.id, "content": answered.result}),
        );
        messages.push(json!({"role": "user", "content": results.collect::<Vec<_>>()}));
    }
    messages
}

fn blocks(turn: &ModelTurn) -> Vec<Value> {
    let words = (!turn.text.trim().is_empty()).then(|| text_block(&turn.text));
    let calls = turn.calls.iter().map(|answered| {
        let call = &answered.call;
        json!({"type": "tool_use", "id": call.id, "name": call.tool, "input": call.arguments})
    });
    words.into_iter().chain(calls).collect()
}

fn start_block(block: &Value, draft: &mut Draft) {
    match text(&block["type"]) {
        "text" => draft.text.push_str(text(&block["text"])),
        "tool_use" => {
            // In a stream, a call starts with an empty object, and its arguments follow as text.
            let input = if block["input"] == json!({}) { &Value::Null } else { &block["input"] };
            draft.calls.push(DraftCall::new(&block["id"], &block["name"], input));
        }
        _ => {}
    }
    draft.items.push(without_nulls(block.clone()));
}

/// Blocks are streamed one after another, so a piece belongs to the latest.
fn continue_block(delta: &Value, draft: &mut Draft) {
    let Some(block) = draft.items.last_mut() else { return };
    match text(&delta["type"]) {
        "text_delta" => {
            append(block, "text", text(&delta["text"]));
            draft.text.push_str(text(&delta["text"]));
        }
        "thinking_delta" => append(block, "thinking", text(&delta["thinking"])),
        "signature_delta" => append(block, "signature", text(&delta["signature"])),
        "input_json_delta" if block["type"] == "tool_use" => {
            if let Some(call) = draft.calls.last_mut() {
                call.arguments.push_str(text(&delta["partial_json"]));
            }
        }
        _ => {}
    }
}

fn stop(stop_reason: &Value) -> Result<Option<Stop>, Fault> {
    match text(stop_reason) {
        "" => Ok(None),
        "end_turn" | "tool_use" | "stop_sequence" => Ok(Some(Stop::Finished)),
        "max_tokens" | "model_context_window_exceeded" => Ok(Some(Stop::OutOfTokens)),
        "refusal" => Err(Fault::Refused),
        "schema_enforcement_failed" => Err(Fault::Malformed),
        _ => Err(Fault::CutOff),
    }
}
