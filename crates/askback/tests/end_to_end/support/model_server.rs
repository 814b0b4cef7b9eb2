//! A scripted language model behind a real HTTP server, in each provider's wire format.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri},
    response::{AppendHeaders, IntoResponse, Response},
};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::{
    Install,
    backend::{listen, noted},
    streams::{End, Speech},
};

/// Each provider's name in `ASKBACK_MODEL`.
pub const PROVIDERS: [&str; 4] = ["openai", "anthropic", "gemini", "ollama"];

/// How the model meets one request.
#[derive(Clone, Debug)]
pub enum Turn {
    Says(String),
    /// It says this much, and runs out of tokens.
    CutOff(String),
    Refuses,
    /// An error with this status and `Retry-After`. Like real ones, it quotes the request.
    Fails(u16, Option<&'static str>),
    /// Status 200 with this body, in no provider's format.
    Sends(&'static str),
    Hangs,
    Streams(Speech),
    /// The real server at this URL answers.
    Relays(String),
}

impl Turn {
    /// It streams this text, and these calls with the text of their arguments.
    pub fn streams(text: &str, calls: &[(&str, &str)], end: End) -> Self {
        let calls = calls.iter().map(|(name, arguments)| (name.to_string(), arguments.to_string())).collect();
        Self::Streams(Speech { text: text.into(), calls, end })
    }

    pub fn writes(text: &str) -> Self {
        Self::streams(text, &[], End::Whole)
    }

    pub fn calls(tool: &str, arguments: Value) -> Self {
        Self::streams("", &[(tool, &arguments.to_string())], End::Whole)
    }

    /// It reads this tool and these values in the message.
    pub fn reads(tool: &str, values: &[(&str, &str)]) -> Self {
        let values: Vec<_> = values.iter().map(|(field, value)| json!({"field": field, "value": value})).collect();
        Self::Says(json!({"tool": tool, "values": values}).to_string())
    }
}

/// It answers in the format that the request's path calls for. With nothing scripted, it fails with status 400.
pub struct ModelServer {
    pub url: String,
    ledger: Arc<Mutex<Ledger>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct Ledger {
    requests: Vec<Value>,
    relayed: Vec<Value>,
    script: VecDeque<Turn>,
}

impl ModelServer {
    pub const KEY: &str = "key-of-the-model";

    pub fn start() -> Self {
        let ledger = Arc::<Mutex<Ledger>>::default();
        let (url, task) = listen(Router::new().fallback(reply).with_state(ledger.clone()));
        Self { url, ledger, task }
    }

    /// `install`, with this server as `provider`'s model `small`, and no key.
    pub fn keyless(&self, provider: &str, install: Install) -> Install {
        install.env("ASKBACK_MODEL", &format!("{provider}/small")).env("ASKBACK_MODEL_URL", &self.url)
    }

    /// The same, with [`Self::KEY`] in the provider's usual variable.
    pub fn behind(&self, provider: &str, install: Install) -> Install {
        self.keyless(provider, install).env(&format!("{}_API_KEY", provider.to_uppercase()), Self::KEY)
    }

    /// Scripts one turn, after those already scripted.
    pub fn next(&self, turn: Turn) {
        self.ledger.lock().unwrap().script.push_back(turn);
    }

    /// A server that will take these turns.
    pub fn scripted(turns: impl IntoIterator<Item = Turn>) -> Self {
        let server = Self::start();
        turns.into_iter().for_each(|turn| server.next(turn));
        server
    }

    /// The body of the latest request.
    pub fn last_prompt(&self) -> Value {
        self.requests().pop().unwrap()["body"].take()
    }

    /// Each answer of a real server so far.
    pub fn relayed(&self) -> Vec<Value> {
        self.ledger.lock().unwrap().relayed.clone()
    }

    /// Each request so far, as `{target, headers, body}`.
    pub fn requests(&self) -> Vec<Value> {
        self.ledger.lock().unwrap().requests.clone()
    }
}

async fn reply(State(ledger): State<Arc<Mutex<Ledger>>>, target: Uri, headers: HeaderMap, body: String) -> Response {
    let request = noted(&target, &headers, body);
    let turn = {
        let mut ledger = ledger.lock().unwrap();
        ledger.requests.push(request.clone());
        // A request to read a typed answer must not use up a turn of the agent's.
        let is_streamed = request["body"]["stream"] == true || target.path().contains(":stream");
        let turn = ledger.script.pop_front_if(|turn| is_streamed || !matches!(turn, Turn::Streams(_)));
        turn.unwrap_or(Turn::Fails(400, None))
    };
    let (text, is_whole) = match turn {
        Turn::Says(text) => (Some(text), true),
        Turn::CutOff(text) => (Some(text), false),
        Turn::Refuses => (None, true),
        Turn::Sends(body) => return ([("content-type", "application/json")], body).into_response(),
        Turn::Streams(speech) => return speech.stream(target.path()),
        Turn::Hangs => return std::future::pending().await,
        Turn::Relays(url) => {
            let client = reqwest::Client::builder().no_proxy().build().unwrap();
            let response = client.post(format!("{url}{target}")).json(&request["body"]).send().await.unwrap();
            let (status, answer) = (response.status(), response.json::<Value>().await.unwrap());
            ledger.lock().unwrap().relayed.push(answer.clone());
            return (status, Json(answer)).into_response();
        }
        Turn::Fails(status, wait) => {
            let headers =
                AppendHeaders(wait.map(|wait| ("retry-after", wait)).into_iter().chain([("location", "/moved")]));
            let error = json!({"error": {"message": format!("Could not serve {request}")}});
            return (StatusCode::from_u16(status).unwrap(), headers, Json(error)).into_response();
        }
    };
    Json(answer(target.path(), text, is_whole)).into_response()
}

/// No text is a refusal.
fn answer(path: &str, text: Option<String>, is_whole: bool) -> Value {
    let stop = |whole, cut_off| if is_whole { whole } else { cut_off };
    if path.ends_with("/messages") {
        let reason = if text.is_some() { stop("end_turn", "max_tokens") } else { "refusal" };
        let content: Vec<_> = text.iter().map(|text| json!({"type": "text", "text": text})).collect();
        let usage = json!({"input_tokens": 9, "output_tokens": 9});
        json!({"type": "message", "role": "assistant", "model": "small", "content": content, "stop_reason": reason, "usage": usage})
    } else if path.ends_with(":generateContent") {
        let Some(text) = text else { return json!({"promptFeedback": {"blockReason": "SAFETY"}}) };
        let content = json!({"role": "model", "parts": [{"text": text}]});
        json!({"candidates": [{"content": content, "finishReason": stop("STOP", "MAX_TOKENS")}], "modelVersion": "small"})
    } else {
        let message = json!({"role": "assistant", "content": text, "refusal": text.is_none().then_some("I can't.")});
        let choice = json!({"index": 0, "message": message, "finish_reason": stop("stop", "length")});
        json!({"object": "chat.completion", "model": "small", "choices": [choice]})
    }
}

impl Drop for ModelServer {
    fn drop(&mut self) {
        self.task.abort();
    }
}
