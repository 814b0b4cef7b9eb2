//! Gemini's `generateContent`.

use serde_json::{Value, json};
use url::Url;

use super::{Abilities, Draft, DraftCall, Envelope, Stop, Wire, append, count, list, text, without_list_bounds};
use crate::models::{Fault, Message, ModelTurn, Request, ToolSpec, endpoint::Endpoint};

const SIGNATURE: &str = "thoughtSignature";
/// Gemini rejects a call that it has not signed. It takes this in place of a signature, for a call made elsewhere.
const NO_SIGNATURE: &str = "skip_thought_signature_validator";

pub(super) struct Gemini;

impl Wire for Gemini {
    fn url(&self, endpoint: &Endpoint, is_streamed: bool) -> Url {
        if !is_streamed {
            return model_url(endpoint, ":generateContent");
        }
        let mut url = model_url(endpoint, ":streamGenerateContent");
        url.query_pairs_mut().append_pair("alt", "sse");
        url
    }

    fn body(&self, request: &Request, _envelope: &Envelope) -> Value {
        let mut body = json!({"contents": request.messages.iter().flat_map(contents).collect::<Vec<_>>()});
        if !request.system.is_empty() {
            body["systemInstruction"] = json!({"parts": [{"text": request.system}]});
        }
        if !request.tools.is_empty() {
            body["tools"] = json!([{"functionDeclarations": request.tools.iter().map(tool).collect::<Vec<_>>()}]);
        }
        if let Some(schema) = &request.answer_schema {
            body["generationConfig"]["responseMimeType"] = "application/json".into();
            body["generationConfig"]["responseJsonSchema"] = without_list_bounds(schema);
        }
        if let Some(tokens) = request.most_tokens {
            body["generationConfig"]["maxOutputTokens"] = tokens.into();
        }
        body
    }

    fn read_whole(&self, body: &Value, draft: &mut Draft) -> Result<(), Fault> {
        self.read_event(body, draft)?;
        draft.stop.map(drop).ok_or(Fault::Malformed)
    }

    fn read_event(&self, event: &Value, draft: &mut Draft) -> Result<(), Fault> {
        if event["promptFeedback"]["blockReason"].is_string() {
            return Err(Fault::Refused);
        }
        let candidate = &event["candidates"][0];
        // The reason comes first, so that the text of a failed call is not shown as the answer.
        draft.stop = stop(&candidate["finishReason"])?.or(draft.stop);
        list(&candidate["content"]["parts"]).iter().for_each(|part| read_part(part, draft));
        Ok(())
    }

    /// All the parts, since a signature must stay on the part that it came with.
    fn thinking(&self, draft: &Draft) -> Vec<Value> {
        let is_signed = draft.items.iter().any(|part| part[SIGNATURE].is_string());
        if is_signed { draft.items.clone() } else { Vec::new() }
    }

    fn description_request(&self, endpoint: &Endpoint) -> (Url, Option<Value>) {
        (model_url(endpoint, ""), None)
    }

    fn abilities(&self, description: &Value) -> Abilities {
        Abilities { context: count(&description["inputTokenLimit"]), lacks_tools: false }
    }
}

/// Gemini lists its models with their collection, as `models/NAME`. A name without one is in that collection.
fn model_url(endpoint: &Endpoint, method: &str) -> Url {
    let collection = (!endpoint.name.contains('/')).then_some("models");
    endpoint.url(collection.into_iter().chain(format!("{}{method}", endpoint.name).split('/')))
}

fn tool(tool: &ToolSpec) -> Value {
    json!({"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.schema})
}

fn contents(message: &Message) -> Vec<Value> {
    let turn = match message {
        Message::User(parts) => {
            let parts: Vec<_> = parts.iter().map(|part| json!({"text": part})).collect();
            return vec![json!({"role": "user", "parts": parts})];
        }
        Message::Model(turn) => turn,
    };
    let mut parts = turn.thinking.as_ref().map_or_else(|| parts(turn), |kept| kept.items.clone());
    // Of calls that are made together, only the first is signed.
    if let Some(first) = parts.iter_mut().find(|part| part.get("functionCall").is_some())
        && first.get(SIGNATURE).is_none()
    {
        first[SIGNATURE] = NO_SIGNATURE.into();
    }
    let calls = parts.iter().filter_map(|part| part.get("functionCall"));
    let results: Vec<_> = calls.zip(&turn.calls).map(|(call, answered)| result(call, &answered.result)).collect();
    let results = (!results.is_empty()).then(|| json!({"role": "user", "parts": results}));
    [json!({"role": "model", "parts": parts})].into_iter().chain(results).collect()
}

fn parts(turn: &ModelTurn) -> Vec<Value> {
    let words = (!turn.text.is_empty()).then(|| json!({"text": turn.text}));
    let calls = turn.calls.iter().map(|answered| {
        let call = &answered.call;
        json!({"functionCall": {"id": call.id, "name": call.tool, "args": call.arguments}})
    });
    words.into_iter().chain(calls).collect()
}

/// The result goes as text. As JSON, a `$ref` in it would be taken for a reference to an attachment.
fn result(call: &Value, output: &str) -> Value {
    let mut response = json!({"name": call["name"], "response": {"output": output}});
    if let Some(id) = call.get("id") {
        response["id"] = id.clone();
    }
    json!({"functionResponse": response})
}

fn read_part(part: &Value, draft: &mut Draft) {
    if let Some(call) = part.get("functionCall") {
        draft.calls.push(DraftCall::new(&call["id"], &call["name"], &call["args"]));
    } else if part["thought"] != true {
        draft.text.push_str(text(&part["text"]));
    }
    // A stream's words are joined again, but never across a signature.
    let is_only_text = |part: &Value| part.as_object().is_some_and(|all| all.len() == 1) && part["text"].is_string();
    match draft.items.last_mut() {
        Some(last) if is_only_text(last) && is_only_text(part) => append(last, "text", text(&part["text"])),
        _ if *part == json!({"text": ""}) => {}
        _ => draft.items.push(part.clone()),
    }
}

fn stop(finish_reason: &Value) -> Result<Option<Stop>, Fault> {
    match text(finish_reason) {
        "" | "FINISH_REASON_UNSPECIFIED" => Ok(None),
        "STOP" => Ok(Some(Stop::Finished)),
        "MAX_TOKENS" => Ok(Some(Stop::OutOfTokens)),
        "MALFORMED_FUNCTION_CALL" | "UNEXPECTED_TOOL_CALL" => Err(Fault::UnreadableCall),
        "MALFORMED_RESPONSE" => Err(Fault::Malformed),
        "SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII" | "ESCALATION" => {
            Err(Fault::Refused)
        }
        _ => Err(Fault::CutOff),
    }
}
