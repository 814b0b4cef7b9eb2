//! Ollama's own `/api/chat`. Its copy of OpenAI's API has no way to set the size of the context.

use serde_json::{Value, json};
use url::Url;

use super::{Abilities, Draft, DraftCall, Envelope, Stop, Wire, append, chat_completions, count, list, text};
use crate::models::{Fault, Message, ModelTurn, Request, endpoint::Endpoint, transport::Framing};

pub(super) struct Ollama;

impl Wire for Ollama {
    fn url(&self, endpoint: &Endpoint, _is_streamed: bool) -> Url {
        endpoint.url(["api", "chat"])
    }

    fn body(&self, request: &Request, envelope: &Envelope) -> Value {
        let conversation = request.messages.iter().flat_map(|message| match message {
            // A message has no parts here. Ollama joins those of one role itself.
            Message::User(parts) => parts.iter().map(|part| json!({"role": "user", "content": part})).collect(),
            Message::Model(turn) => model_messages(turn),
        });
        let system = json!({"role": "system", "content": request.system});
        let messages: Vec<_> = [system].into_iter().chain(conversation).collect();
        let mut body = json!({
            "model": envelope.model,
            "messages": messages,
            "stream": envelope.is_streamed,
            // Every request names the same size, since another would make Ollama load the model again.
            "options": {"num_ctx": envelope.context},
            // Otherwise Ollama drops what doesn't fit, before it answers and while it does, and says nothing.
            "truncate": false,
            "shift": false,
        });
        if !request.tools.is_empty() {
            body["tools"] = request.tools.iter().map(chat_completions::tool).collect();
        }
        if let Some(schema) = &request.answer_schema {
            body["format"] = schema.clone();
        }
        if let Some(tokens) = request.most_tokens {
            body["options"]["num_predict"] = tokens.into();
        }
        body
    }

    fn read_whole(&self, body: &Value, draft: &mut Draft) -> Result<(), Fault> {
        if !body["message"].is_object() {
            return Err(Fault::Malformed);
        }
        self.read_event(body, draft)
    }

    fn framing(&self) -> Framing {
        Framing::Lines
    }

    fn read_event(&self, event: &Value, draft: &mut Draft) -> Result<(), Fault> {
        let message = &event["message"];
        draft.text.push_str(text(&message["content"]));
        match (text(&message["thinking"]), draft.items.first_mut()) {
            ("", _) => {}
            (more, Some(kept)) => append(kept, "thinking", more),
            (start, None) => draft.items.push(json!({"thinking": start})),
        }
        for call in list(&message["tool_calls"]) {
            draft.calls.push(DraftCall::new(&call["id"], &call["function"]["name"], &call["function"]["arguments"]));
        }
        match text(&event["done_reason"]) {
            "stop" => draft.stop = Some(Stop::Finished),
            "length" => draft.stop = Some(Stop::OutOfTokens),
            _ => {}
        }
        Ok(())
    }

    fn thinking(&self, draft: &Draft) -> Vec<Value> {
        draft.items.clone()
    }

    fn description_request(&self, endpoint: &Endpoint) -> (Url, Option<Value>) {
        (endpoint.url(["api", "show"]), Some(json!({"model": endpoint.name})))
    }

    /// Ollama gives a model no more context than it was trained with, whatever a request asks for.
    fn abilities(&self, description: &Value) -> Abilities {
        let (facts, capabilities) = (&description["model_info"], list(&description["capabilities"]));
        Abilities {
            context: count(&facts[format!("{}.context_length", text(&facts["general.architecture"]))]),
            lacks_tools: !capabilities.is_empty() && !capabilities.contains(&json!("tools")),
        }
    }
}

fn model_messages(turn: &ModelTurn) -> Vec<Value> {
    let mut message = json!({"role": "assistant", "content": turn.text});
    if let Some(kept) = turn.thinking.as_ref().and_then(|thinking| thinking.items.first()) {
        message["thinking"] = kept["thinking"].clone();
    }
    let calls = (turn.calls.iter())
        .map(|answered| json!({"function": {"name": answered.call.tool, "arguments": answered.call.arguments}}));
    if !turn.calls.is_empty() {
        message["tool_calls"] = calls.collect();
    }
    let results = (turn.calls.iter())
        .map(|answered| json!({"role": "tool", "tool_name": answered.call.tool, "content": answered.result}));
    [message].into_iter().chain(results).collect()
}
