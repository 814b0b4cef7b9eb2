//! A scripted turn in each provider's wire format. `.ci/run providers` checks these against the providers' SDKs.

use serde_json::{Value, json};

use super::speech::{End, SIGNATURE, Speech, THOUGHT, as_object};

/// The wire format that a request's path calls for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Responses,
    ChatCompletions,
    Anthropic,
    Gemini,
    Ollama,
}

impl Format {
    pub fn of(path: &str) -> Self {
        match path {
            _ if path.ends_with("/responses") => Self::Responses,
            _ if path.ends_with("/messages") => Self::Anthropic,
            _ if path.ends_with("enerateContent") => Self::Gemini,
            _ if path.ends_with("/api/chat") => Self::Ollama,
            _ => Self::ChatCompletions,
        }
    }

    /// An answer in one piece, which has only text.
    pub fn whole(self, speech: &Speech) -> Value {
        let (text, is_refused) = (&speech.text, speech.end == End::Refused);
        match self {
            Self::Responses => response(speech, vec![output_message(speech)]),
            Self::ChatCompletions => {
                let refusal = is_refused.then_some("I can't.");
                let message =
                    json!({"role": "assistant", "content": (!is_refused).then_some(text), "refusal": refusal});
                let reason = speech.reason(["stop", "tool_calls", "length", "stop"]);
                completion("chat.completion", json!({"index": 0, "message": message, "finish_reason": reason}))
            }
            Self::Anthropic => message(json!([{"type": "text", "text": text}]), speech.reason(ANTHROPIC_REASONS)),
            Self::Gemini if is_refused => blocked_prompt(),
            Self::Gemini => candidate(json!({"text": text}), speech.reason(GEMINI_REASONS)),
            Self::Ollama => ollama_line(json!({"content": text}), speech.reason(OLLAMA_REASONS)),
        }
    }

    /// The events of a streamed answer.
    pub fn events(self, speech: &Speech) -> Vec<Value> {
        match self {
            Self::Responses => responses_events(speech),
            Self::ChatCompletions => chat_completions_events(speech),
            Self::Anthropic => anthropic_events(speech),
            Self::Gemini => gemini_events(speech),
            Self::Ollama => ollama_events(speech),
        }
    }

    /// An event as it goes over the wire.
    pub fn frame(self, event: &Value) -> String {
        match (event.as_str(), event["type"].as_str()) {
            _ if self == Self::Ollama => format!("{event}\n"),
            (Some(text), _) => format!("data: {text}\n\n"),
            (_, Some(name)) => format!("event: {name}\ndata: {event}\n\n"),
            _ => format!("data: {event}\r\n\r\n"),
        }
    }
}

const ANTHROPIC_REASONS: [&str; 4] = ["end_turn", "tool_use", "max_tokens", "refusal"];
const GEMINI_REASONS: [&str; 4] = ["STOP", "STOP", "MAX_TOKENS", "SAFETY"];
/// Ollama has no word for a refusal.
const OLLAMA_REASONS: [&str; 4] = ["stop", "stop", "length", "stop"];

fn response(speech: &Speech, output: Vec<Value>) -> Value {
    let details = (speech.end == End::OutOfTokens).then(|| json!({"reason": "max_output_tokens"}));
    json!({
        "id": "resp_1", "object": "response", "created_at": 1, "model": "small", "output": output,
        "status": if details.is_some() { "incomplete" } else { "completed" }, "incomplete_details": details,
        "error": null, "parallel_tool_calls": true, "tool_choice": "auto", "tools": [],
    })
}

fn output_message(speech: &Speech) -> Value {
    let part = match speech.end {
        End::Refused => json!({"type": "refusal", "refusal": "I can't."}),
        _ => json!({"type": "output_text", "text": speech.text, "annotations": []}),
    };
    let mut message =
        json!({"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [part]});
    if speech.thinks {
        message["phase"] = if speech.calls.is_empty() { "final_answer" } else { "commentary" }.into();
    }
    message
}

fn responses_events(speech: &Speech) -> Vec<Value> {
    let reasoning = json!({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE});
    let has_message = !speech.text.is_empty() || speech.end == End::Refused;
    let calls = speech.calls.iter().enumerate().map(|(index, (name, arguments))| {
        let (id, call_id) = (format!("fc_{index}"), format!("c{index}"));
        json!({"type": "function_call", "id": id, "call_id": call_id, "name": name, "arguments": arguments})
    });
    let thinking = speech.thinks.then_some(reasoning).into_iter();
    let items: Vec<_> = thinking.chain(has_message.then(|| output_message(speech))).chain(calls).collect();
    let mut events = Vec::new();
    for (index, item) in items.iter().enumerate() {
        events.push(json!({"type": "response.output_item.added", "output_index": index, "item": item}));
        events.extend(speech.words().filter(|_| item["type"] == "message").map(|word| {
            json!({
                "type": "response.output_text.delta", "item_id": "msg_1", "output_index": index, "content_index": 0,
                "delta": word, "logprobs": [],
            })
        }));
        events.push(json!({"type": "response.output_item.done", "output_index": index, "item": item}));
    }
    let end = speech.reason(["response.completed", "response.completed", "response.incomplete", "response.completed"]);
    events.extend(end.map(|end| json!({"type": end, "response": response(speech, items)})));
    events.extend(speech.overload(json!({"type": "error", "code": "server_error", "message": "Overloaded"})));
    for (number, event) in events.iter_mut().enumerate() {
        event["sequence_number"] = number.into();
    }
    events
}

fn completion(kind: &str, choice: Value) -> Value {
    json!({"id": "chat_1", "object": kind, "created": 1, "model": "small", "choices": [choice]})
}

fn chat_completions_events(speech: &Speech) -> Vec<Value> {
    let chunk = |delta, reason: Option<&str>| {
        completion("chat.completion.chunk", json!({"index": 0, "delta": delta, "finish_reason": reason}))
    };
    let thinking = THOUGHT.split_inclusive(' ').filter(|_| speech.thinks);
    let mut deltas: Vec<_> = thinking.map(|word| json!({"reasoning_content": word})).collect();
    deltas.extend(speech.words().map(|word| json!({"content": word})));
    for (index, (name, arguments)) in speech.calls.iter().enumerate() {
        let (id, function) = (format!("c{index}"), json!({"name": name, "arguments": ""}));
        deltas.push(json!({"tool_calls": [{"index": index, "id": id, "type": "function", "function": function}]}));
        let part = |part| json!({"tool_calls": [{"index": index, "function": {"arguments": part}}]});
        deltas.extend(arguments.split_inclusive(':').map(part));
    }
    let mut events: Vec<_> = deltas.into_iter().map(|delta| chunk(delta, None)).collect();
    let reason = speech.reason(["stop", "tool_calls", "length", "content_filter"]);
    events.extend(reason.map(|reason| chunk(json!({}), Some(reason))));
    events.extend(speech.overload(json!({"error": {"type": "server_error", "message": "Overloaded"}})));
    events.extend(speech.closes().then(|| "[DONE]".into()));
    events
}

fn message(content: Value, reason: Option<&str>) -> Value {
    json!({
        "id": "msg_1", "type": "message", "role": "assistant", "model": "small", "content": content,
        "stop_reason": reason, "usage": {"input_tokens": 9, "output_tokens": 9},
    })
}

fn anthropic_events(speech: &Speech) -> Vec<Value> {
    let mut blocks: Vec<(Value, Vec<Value>)> = Vec::new();
    if speech.thinks {
        let words = THOUGHT.split_inclusive(' ').map(|word| json!({"type": "thinking_delta", "thinking": word}));
        let deltas = words.chain([json!({"type": "signature_delta", "signature": SIGNATURE})]);
        blocks.push((json!({"type": "thinking", "thinking": "", "signature": ""}), deltas.collect()));
    }
    if !speech.text.is_empty() {
        let deltas = speech.words().map(|word| json!({"type": "text_delta", "text": word}));
        blocks.push((json!({"type": "text", "text": ""}), deltas.collect()));
    }
    for (index, (name, arguments)) in speech.calls.iter().enumerate() {
        let deltas =
            arguments.split_inclusive(':').map(|part| json!({"type": "input_json_delta", "partial_json": part}));
        blocks.push((
            json!({"type": "tool_use", "id": format!("c{index}"), "name": name, "input": {}}),
            deltas.collect(),
        ));
    }
    let mut events = vec![json!({"type": "message_start", "message": message(json!([]), None)})];
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        events.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
        events
            .extend(deltas.iter().map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})));
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    events.extend(speech.reason(ANTHROPIC_REASONS).map(
        |reason| json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 9}}),
    ));
    events.extend(
        speech.overload(json!({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}})),
    );
    events.extend(speech.closes().then(|| json!({"type": "message_stop"})));
    events
}

fn candidate(part: Value, reason: Option<&str>) -> Value {
    json!({"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": reason}]})
}

fn blocked_prompt() -> Value {
    json!({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})
}

fn gemini_events(speech: &Speech) -> Vec<Value> {
    if speech.end == End::Refused && speech.text.is_empty() {
        return vec![blocked_prompt()];
    }
    let mut parts: Vec<_> = speech.thinks.then(|| json!({"text": THOUGHT, "thought": true})).into_iter().collect();
    parts.extend(speech.words().map(|word| json!({"text": word})));
    // The signature is on the first call, or with no call on an empty part at the end.
    let signed = parts.len();
    let call =
        |(name, arguments): &(String, String)| json!({"functionCall": {"name": name, "args": as_object(arguments)}});
    parts.extend(speech.calls.iter().map(call));
    parts.push(json!({"text": ""}));
    if speech.thinks {
        parts[signed]["thoughtSignature"] = SIGNATURE.into();
    }
    let last = parts.pop().map(|part| candidate(part, speech.reason(GEMINI_REASONS)));
    let overload = speech.overload(json!({"error": {"code": 503, "message": "Overloaded", "status": "UNAVAILABLE"}}));
    parts.into_iter().map(|part| candidate(part, None)).chain(last).chain(overload).collect()
}

fn ollama_line(mut message: Value, reason: Option<&str>) -> Value {
    message["role"] = "assistant".into();
    json!({"model": "small", "message": message, "done": reason.is_some(), "done_reason": reason})
}

fn ollama_events(speech: &Speech) -> Vec<Value> {
    let thinking = THOUGHT.split_inclusive(' ').filter(|_| speech.thinks);
    let mut messages: Vec<_> = thinking.map(|word| json!({"content": "", "thinking": word})).collect();
    messages.extend(speech.words().map(|word| json!({"content": word})));
    messages.extend(speech.calls.iter().map(|(name, arguments)| {
        json!({"content": "", "tool_calls": [{"function": {"name": name, "arguments": as_object(arguments)}}]})
    }));
    let end = speech.reason(OLLAMA_REASONS).map(|reason| ollama_line(json!({"content": ""}), Some(reason)));
    let overload = speech.overload(json!({"error": "an error was encountered while running the model"}));
    messages.into_iter().map(|message| ollama_line(message, None)).chain(end).chain(overload).collect()
}
