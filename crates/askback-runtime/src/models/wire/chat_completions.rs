//! OpenAI's Chat Completions API, as Azure, llama.cpp, vLLM and most hosted services offer it.
//!
//! It has no place for thinking, so servers have added members of their own. Whichever came is passed back. They are
//! kept as one item, in the shape of a message.

use serde_json::{Value, json};
use url::Url;

use super::{ANSWER_NAME, Dialect, Draft, DraftCall, Envelope, Stop, Wire, append, json_text, list, text};
use crate::models::{Fault, Message, ModelTurn, Request, ToolSpec, endpoint::Endpoint};

/// The members of a message that hold thinking as text.
const THINKING_TEXTS: [&str; 2] = ["reasoning_content", "reasoning"];
/// The member that holds it as signed blocks, as OpenRouter has it.
const THINKING_BLOCKS: &str = "reasoning_details";
/// The member of a call that holds its signature, as Gemini has it. It is kept under the call's position.
const CALL_EXTRA: &str = "extra_content";

pub(super) struct ChatCompletions;

impl Wire for ChatCompletions {
    fn url(&self, endpoint: &Endpoint, _is_streamed: bool) -> Url {
        endpoint.url(["chat", "completions"])
    }

    fn body(&self, request: &Request, envelope: &Envelope) -> Value {
        let dialect = envelope.dialect;
        let mut system = request.system.clone();
        let mut body = json!({"model": envelope.model});
        match &request.answer_schema {
            Some(schema) if dialect.takes_answer_schema => {
                let format = json!({"name": ANSWER_NAME, "schema": schema, "strict": true});
                body["response_format"] = json!({"type": "json_schema", "json_schema": format});
            }
            Some(schema) => {
                system.push_str(&format!("\n\nAnswer in JSON that fits this schema: {schema}"));
                body["response_format"] = json!({"type": "json_object"});
            }
            None => {}
        }
        let conversation = request.messages.iter().flat_map(|message| match message {
            Message::User(parts) => vec![user_message(parts)],
            Message::Model(turn) => model_messages(turn, dialect),
        });
        body["messages"] = [json!({"role": "system", "content": system})].into_iter().chain(conversation).collect();
        if !request.tools.is_empty() {
            body["tools"] = request.tools.iter().map(tool).collect();
        }
        if let (Some(member), Some(tokens)) = (dialect.token_limit_member, request.most_tokens) {
            body[member] = tokens.into();
        }
        if envelope.is_streamed {
            body["stream"] = true.into();
        }
        body
    }

    fn read_whole(&self, body: &Value, draft: &mut Draft) -> Result<(), Fault> {
        let choice = &body["choices"][0];
        if !choice["message"].is_object() {
            return Err(Fault::Malformed);
        }
        read_message(&choice["message"], draft)?;
        draft.stop = Some(stop(&choice["finish_reason"])?.unwrap_or(Stop::Finished));
        Ok(())
    }

    fn read_event(&self, event: &Value, draft: &mut Draft) -> Result<(), Fault> {
        let choice = &event["choices"][0];
        read_message(&choice["delta"], draft)?;
        draft.stop = stop(&choice["finish_reason"])?.or(draft.stop);
        Ok(())
    }

    fn thinking(&self, draft: &Draft) -> Vec<Value> {
        draft.items.clone()
    }
}

/// A tool as this format and Ollama's declare it.
pub(super) fn tool(tool: &ToolSpec) -> Value {
    let function = json!({"name": tool.name, "description": tool.description, "parameters": tool.schema});
    json!({"type": "function", "function": function})
}

fn user_message(parts: &[String]) -> Value {
    let content = match parts {
        [only] => json!(only),
        several => several.iter().map(|part| json!({"type": "text", "text": part})).collect(),
    };
    json!({"role": "user", "content": content})
}

fn model_messages(turn: &ModelTurn, dialect: Dialect) -> Vec<Value> {
    let kept = turn.thinking.as_ref().and_then(|thinking| thinking.items.first()).unwrap_or(&Value::Null);
    let mut message = json!({"role": "assistant", "content": turn.text});
    if dialect.needs_reasoning_content {
        message["reasoning_content"] = "".into();
    }
    for member in THINKING_TEXTS.into_iter().chain([THINKING_BLOCKS]) {
        if let Some(thinking) = kept.get(member) {
            message[member] = thinking.clone();
        }
    }
    let calls = turn.calls.iter().enumerate().map(|(position, answered)| {
        let function = json!({"name": answered.call.tool, "arguments": answered.call.arguments.to_string()});
        let mut call = json!({"id": answered.call.id, "type": "function", "function": function});
        if let Some(extra) = kept[CALL_EXTRA].get(position.to_string()) {
            call[CALL_EXTRA] = extra.clone();
        }
        call
    });
    if !turn.calls.is_empty() {
        message["tool_calls"] = calls.collect();
    }
    let results = (turn.calls.iter())
        .map(|answered| json!({"role": "tool", "tool_call_id": answered.call.id, "content": answered.result}));
    [message].into_iter().chain(results).collect()
}

/// Reads a whole message, or the piece of one that an event holds.
fn read_message(message: &Value, draft: &mut Draft) -> Result<(), Fault> {
    if !text(&message["refusal"]).is_empty() {
        return Err(Fault::Refused);
    }
    draft.text.push_str(text(&message["content"]));
    let parts = list(&message["content"]).iter().filter(|part| part["type"] == "text");
    draft.text.extend(parts.map(|part| text(&part["text"])));
    for member in THINKING_TEXTS {
        if let Some(more) = message[member].as_str() {
            append(kept(draft), member, more);
        }
    }
    for piece in list(&message[THINKING_BLOCKS]) {
        add_thinking_block(&mut kept(draft)[THINKING_BLOCKS], piece);
    }
    list(&message["tool_calls"]).iter().for_each(|piece| read_call(piece, draft));
    Ok(())
}

fn kept(draft: &mut Draft) -> &mut Value {
    if draft.items.is_empty() {
        draft.items.push(json!({}));
    }
    &mut draft.items[0]
}

/// A block's text is streamed in pieces and signed at its end, so the pieces are joined again.
fn add_thinking_block(blocks: &mut Value, piece: &Value) {
    let Value::Array(blocks) = blocks else {
        *blocks = json!([piece]);
        return;
    };
    let is_continued = |last: &&mut Value| {
        last["type"] == piece["type"] && last["index"] == piece["index"] && piece["type"] != "reasoning.encrypted"
    };
    match (blocks.last_mut().filter(is_continued), piece.as_object()) {
        (Some(last), Some(members)) if last.is_object() => {
            for (member, value) in members.iter().filter(|(_, value)| !value.is_null() && **value != "") {
                match member.as_str() {
                    "text" | "summary" => append(last, member, text(value)),
                    _ => last[member] = value.clone(),
                }
            }
        }
        _ => blocks.push(piece.clone()),
    }
}

/// Some servers give every call the same index, or none. So a piece with another id starts another call.
fn read_call(piece: &Value, draft: &mut Draft) {
    let (index, id, function) = (piece["index"].as_u64(), text(&piece["id"]), &piece["function"]);
    let starts_without_id = id.is_empty() && index.is_none() && !text(&function["name"]).is_empty();
    let is_continued = |call: &DraftCall| call.index == index && (id.is_empty() || id == call.id) && !starts_without_id;
    let position = draft.calls.iter().rposition(is_continued).unwrap_or_else(|| {
        draft.calls.push(DraftCall { id: id.to_owned(), index, ..DraftCall::default() });
        draft.calls.len() - 1
    });
    let call = &mut draft.calls[position];
    if call.name.is_empty() {
        call.name = text(&function["name"]).to_owned();
    }
    call.arguments.push_str(&json_text(&function["arguments"]));
    if piece[CALL_EXTRA].is_object() {
        kept(draft)[CALL_EXTRA][position.to_string()] = piece[CALL_EXTRA].clone();
    }
}

fn stop(finish_reason: &Value) -> Result<Option<Stop>, Fault> {
    match text(finish_reason) {
        "" => Ok(None),
        "length" | "model_length" => Ok(Some(Stop::OutOfTokens)),
        "content_filter" => Err(Fault::Refused),
        "error" | "abort" | "insufficient_system_resource" => Err(Fault::Busy { retry_after: None }),
        _ => Ok(Some(Stop::Finished)),
    }
}
