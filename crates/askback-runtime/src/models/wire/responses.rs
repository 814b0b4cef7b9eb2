//! OpenAI's Responses API. Nothing is stored with the provider, so reasoning comes back encrypted and is passed on.

use serde_json::{Value, json};
use url::Url;

use super::{ANSWER_NAME, Draft, DraftCall, Envelope, Stop, Wire, list, text, without_nulls};
use crate::models::{AnsweredCall, Fault, Message, ModelTurn, Request, ToolSpec, endpoint::Endpoint};

pub(super) struct Responses;

impl Wire for Responses {
    fn url(&self, endpoint: &Endpoint, _is_streamed: bool) -> Url {
        endpoint.url(["responses"])
    }

    fn body(&self, request: &Request, envelope: &Envelope) -> Value {
        let input: Vec<_> = request.messages.iter().flat_map(input_items).collect();
        let mut body = json!({"model": envelope.model, "instructions": request.system, "input": input, "store": false});
        if !request.tools.is_empty() {
            body["tools"] = request.tools.iter().map(tool).collect();
        }
        if let Some(schema) = &request.answer_schema {
            let format = json!({"type": "json_schema", "name": ANSWER_NAME, "schema": schema, "strict": true});
            body["text"] = json!({"format": format});
        }
        if let Some(tokens) = request.most_tokens {
            body["max_output_tokens"] = tokens.into();
        }
        if envelope.is_streamed {
            body["stream"] = true.into();
        }
        if envelope.is_streamed && envelope.dialect.encrypts_reasoning {
            body["include"] = json!(["reasoning.encrypted_content"]);
        }
        body
    }

    fn read_whole(&self, response: &Value, draft: &mut Draft) -> Result<(), Fault> {
        if draft.items.is_empty() {
            list(&response["output"]).iter().try_for_each(|item| read_item(item, draft))?;
        }
        if draft.text.is_empty() {
            let messages = draft.items.iter().filter(|item| item["type"] == "message");
            // Commentary is what the model remarks on its way to the answer.
            let answers = messages.filter(|message| message["phase"] != "commentary");
            draft.text =
                answers.flat_map(|message| list(&message["content"])).map(|part| text(&part["text"])).collect();
        }
        draft.stop = Some(match (text(&response["status"]), text(&response["incomplete_details"]["reason"])) {
            ("completed", _) => Stop::Finished,
            ("incomplete", "content_filter") => return Err(Fault::Refused),
            ("incomplete", _) => Stop::OutOfTokens,
            _ => return Err(Fault::Malformed),
        });
        Ok(())
    }

    fn read_event(&self, event: &Value, draft: &mut Draft) -> Result<(), Fault> {
        match text(&event["type"]) {
            "response.output_item.added" if event["item"]["type"] == "message" && !draft.text.is_empty() => {
                draft.text.push_str("\n\n");
            }
            "response.output_text.delta" => draft.text.push_str(text(&event["delta"])),
            "response.output_item.done" => read_item(&event["item"], draft)?,
            "response.completed" | "response.incomplete" => self.read_whole(&event["response"], draft)?,
            _ => {}
        }
        Ok(())
    }

    /// The whole output, in its order: a reasoning item must be followed by the item that it led to.
    fn thinking(&self, draft: &Draft) -> Vec<Value> {
        let reasoning: Vec<_> = draft.items.iter().filter(|item| item["type"] == "reasoning").collect();
        // An item with nothing but an id would be looked for in the provider's store, where it is not.
        let is_complete = |item: &&Value| item["encrypted_content"].is_string() || !list(&item["content"]).is_empty();
        let has_phase = draft.items.iter().any(|item| item["phase"].is_string());
        let is_wanted = (has_phase || !reasoning.is_empty()) && reasoning.iter().all(is_complete);
        if is_wanted { draft.items.clone() } else { Vec::new() }
    }
}

/// Without `strict: false`, every parameter would be made required, and the model would invent the missing ones.
fn tool(tool: &ToolSpec) -> Value {
    let ToolSpec { name, description, schema } = tool;
    json!({"type": "function", "name": name, "description": description, "parameters": schema, "strict": false})
}

fn input_items(message: &Message) -> Vec<Value> {
    match message {
        Message::User(parts) => {
            let content: Vec<_> = parts.iter().map(|part| json!({"type": "input_text", "text": part})).collect();
            vec![json!({"type": "message", "role": "user", "content": content})]
        }
        Message::Model(turn) => {
            let mut items = turn.thinking.as_ref().map_or_else(|| output_items(turn), |kept| kept.items.clone());
            items.extend(turn.calls.iter().map(|AnsweredCall { call, result }| {
                json!({"type": "function_call_output", "call_id": call.id, "output": result})
            }));
            items
        }
    }
}

fn output_items(turn: &ModelTurn) -> Vec<Value> {
    let words = (!turn.text.is_empty()).then(|| json!({"type": "message", "role": "assistant", "content": turn.text}));
    let calls = turn.calls.iter().map(|answered| {
        let call = &answered.call;
        json!({"type": "function_call", "call_id": call.id, "name": call.tool, "arguments": call.arguments.to_string()})
    });
    words.into_iter().chain(calls).collect()
}

fn read_item(item: &Value, draft: &mut Draft) -> Result<(), Fault> {
    if list(&item["content"]).iter().any(|part| part["type"] == "refusal") {
        return Err(Fault::Refused);
    }
    if item["type"] == "function_call" {
        draft.calls.push(DraftCall::new(&item["call_id"], &item["name"], &item["arguments"]));
    }
    draft.items.push(without_nulls(item.clone()));
    Ok(())
}
