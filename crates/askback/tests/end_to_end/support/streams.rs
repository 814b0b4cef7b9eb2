//! A model's turn as a stream of events, in each provider's wire format.

use std::convert::Infallible;

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

/// What a streamed turn holds.
#[derive(Clone, Debug)]
pub struct Speech {
    pub text: String,
    /// Each tool's name and the text of its arguments.
    pub calls: Vec<(String, String)>,
    pub end: End,
}

/// How a stream ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Whole,
    OutOfTokens,
    /// It just stops.
    Cut,
    /// It has its closing event, but no finish reason.
    NoReason,
    Never,
}

impl Speech {
    pub(super) fn stream(&self, path: &str) -> Response {
        let events = match path {
            _ if path.ends_with("/messages") => self.anthropic(),
            _ if path.ends_with(":streamGenerateContent") => self.gemini(),
            _ => self.openai(),
        };
        let frames = events.into_iter().map(|event| match (event.as_str(), event["type"].as_str()) {
            (Some(text), _) => format!("data: {text}\n\n"),
            (_, Some(name)) => format!("event: {name}\ndata: {event}\n\n"),
            _ => format!("data: {event}\n\n"),
        });
        let silence = stream::pending().take(usize::from(self.end == End::Never));
        let body = Body::from_stream(stream::iter(frames).chain(silence).map(Ok::<_, Infallible>));
        ([("content-type", "text/event-stream")], body).into_response()
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_inclusive(' ')
    }

    fn reason(&self, [text, calls, tokens]: [&'static str; 3]) -> Option<&'static str> {
        match self.end {
            End::Whole => Some(if self.calls.is_empty() { text } else { calls }),
            End::OutOfTokens => Some(tokens),
            _ => None,
        }
    }

    fn closes(&self) -> bool {
        !matches!(self.end, End::Cut | End::Never)
    }

    fn openai(&self) -> Vec<Value> {
        let delta = |delta| json!({"choices": [{"index": 0, "delta": delta}]});
        let mut events: Vec<_> = self.words().map(|word| delta(json!({"content": word}))).collect();
        for (index, (name, arguments)) in self.calls.iter().enumerate() {
            let function = json!({"name": name, "arguments": ""});
            events.push(delta(
                json!({"tool_calls": [{"index": index, "id": format!("c{index}"), "function": function}]}),
            ));
            let part = |part| delta(json!({"tool_calls": [{"index": index, "function": {"arguments": part}}]}));
            events.extend(arguments.split_inclusive(':').map(part));
        }
        let reason = self.reason(["stop", "tool_calls", "length"]);
        events.extend(reason.map(|reason| json!({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]})));
        events.extend(self.closes().then(|| "[DONE]".into()));
        events
    }

    fn anthropic(&self) -> Vec<Value> {
        let mut events = vec![json!({"type": "message_start", "message": {"usage": {"input_tokens": 9}}})];
        let words: Vec<_> = self.words().map(|word| json!({"type": "text_delta", "text": word})).collect();
        let calls = self.calls.iter().enumerate().map(|(index, (name, arguments))| {
            let parts =
                arguments.split_inclusive(':').map(|part| json!({"type": "input_json_delta", "partial_json": part}));
            (json!({"type": "tool_use", "id": format!("c{index}"), "name": name, "input": {}}), parts.collect())
        });
        for (index, (block, deltas)) in
            [(json!({"type": "text", "text": ""}), words)].into_iter().chain(calls).enumerate()
        {
            events.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
            events.extend(
                deltas.iter().map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})),
            );
            events.push(json!({"type": "content_block_stop", "index": index}));
        }
        let reason = self.reason(["end_turn", "tool_use", "max_tokens"]);
        events.extend(reason.map(
            |reason| json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 9}}),
        ));
        events.extend(self.closes().then(|| json!({"type": "message_stop"})));
        events
    }

    fn gemini(&self) -> Vec<Value> {
        let calls = self.calls.iter().map(|(name, arguments)| {
            json!({"functionCall": {"name": name, "args": serde_json::from_str(arguments).unwrap_or(json!({}))}})
        });
        let chunk = |part, reason| json!({"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": reason}]});
        let parts = self.words().map(|word| json!({"text": word})).chain(calls);
        let end = self.reason(["STOP", "STOP", "MAX_TOKENS"]).map(|reason| chunk(json!({"text": ""}), Some(reason)));
        parts.map(|part| chunk(part, None)).chain(end).collect()
    }
}
