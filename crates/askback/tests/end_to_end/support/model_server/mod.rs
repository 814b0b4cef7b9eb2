//! A scripted language model behind a real HTTP server, in each provider's wire format.

mod formats;
mod speech;

use std::{
    collections::VecDeque,
    convert::Infallible,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    body::Body,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{AppendHeaders, IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::{
    Install,
    backend::{listen, noted},
};
use formats::Format;
use speech::Speech;
pub use speech::{End, SIGNATURE, THOUGHT};

/// Each provider's name in `ASKBACK_MODEL`.
pub const PROVIDERS: [&str; 4] = ["openai", "anthropic", "gemini", "ollama"];
/// A name for each wire format, to use like a provider's. `responses` is `openai`, with a URL that ends so.
pub const FORMATS: [&str; 5] = ["openai", "responses", "anthropic", "gemini", "ollama"];

/// How the model meets one request.
#[derive(Clone, Debug)]
pub enum Turn {
    Says(String),
    /// It says this much, and runs out of tokens.
    CutOff(String),
    Refuses,
    /// An error with this status and `Retry-After`. Like real ones, it quotes the request.
    Fails(u16, Option<&'static str>),
    /// An error with this status and this body.
    Rejects(u16, Value),
    /// Status 200 with this body, in no provider's format.
    Sends(&'static str),
    Hangs,
    Streams(Speech),
    /// It streams exactly these events.
    Emits(Vec<Value>),
    /// The real server at this URL answers.
    Relays(String),
    /// It meets this and every later request as the function says, given the request's body.
    Always(fn(&Value) -> Turn),
}

impl Turn {
    /// It streams this text, and these calls with the text of their arguments.
    pub fn streams(text: &str, calls: &[(&str, &str)], end: End) -> Self {
        let calls = calls.iter().map(|(name, arguments)| (name.to_string(), arguments.to_string())).collect();
        Self::Streams(Speech { calls, ..Speech::of(text, end) })
    }

    /// The same streamed turn, with thinking before it.
    pub fn after_thinking(self) -> Self {
        let Self::Streams(speech) = self else { panic!("only a streamed turn has thinking") };
        Self::Streams(Speech { thinks: true, ..speech })
    }

    pub fn writes(text: &str) -> Self {
        Self::streams(text, &[], End::Whole)
    }

    pub fn calls(tool: &str, arguments: Value) -> Self {
        Self::streams("", &[(tool, &arguments.to_string())], End::Whole)
    }

    /// It reads this tool and these values in the message. A value is its own quote, unless it is written `value <quote>`.
    pub fn reads(tool: &str, values: &[(&str, &str)]) -> Self {
        Self::reads_but_for(tool, values, &[])
    }

    /// The same, and it names words that it did not use.
    pub fn reads_but_for(tool: &str, values: &[(&str, &str)], unused: &[&str]) -> Self {
        let entry = |(field, given): &(&str, &str)| {
            let (value, quote) = given.trim_end_matches('>').split_once(" <").unwrap_or((given, given));
            json!({"field": field, "value": value, "quote": quote})
        };
        let values: Vec<_> = values.iter().map(entry).collect();
        Self::Says(json!({"tool": tool, "values": values, "unused": unused}).to_string())
    }
}

/// It answers in the format that the request's path calls for. With nothing scripted, it fails with status 400.
///
/// The check that askback makes at start takes no turn, and is not among the requests.
pub struct ModelServer {
    pub url: String,
    ledger: Arc<Mutex<Ledger>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct Ledger {
    requests: Vec<Value>,
    checks: Vec<Value>,
    /// The status and the body that a check gets.
    description: Option<(u16, Value)>,
    answers: Vec<Value>,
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

    /// `install`, with this server as `provider`'s model `small`, and no key. It assists, so that it isn't examined.
    pub fn keyless(&self, provider: &str, install: Install) -> Install {
        let (provider, path) = if provider == "responses" { ("openai", "/v1/responses") } else { (provider, "") };
        let url = format!("{}{path}", self.url);
        install
            .env("ASKBACK_MODEL", &format!("{provider}/small"))
            .env("ASKBACK_MODEL_URL", &url)
            .env("ASKBACK_MODEL_ROLE", "assist")
    }

    /// The same, with [`Self::KEY`] in the provider's usual variable.
    pub fn behind(&self, provider: &str, install: Install) -> Install {
        let owner = if provider == "responses" { "openai" } else { provider };
        self.keyless(provider, install).env(&format!("{}_API_KEY", owner.to_uppercase()), Self::KEY)
    }

    /// Sets its answer to the check at start, which is otherwise that it has no such page.
    pub fn describes(&self, status: u16, body: Value) {
        self.ledger.lock().unwrap().description = Some((status, body));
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

    /// Each scripted answer so far: its body, or the list of its events.
    pub fn answers(&self) -> Vec<Value> {
        self.ledger.lock().unwrap().answers.clone()
    }

    /// Each check at start so far, as `{target, headers, body}`.
    pub fn checks(&self) -> Vec<Value> {
        self.ledger.lock().unwrap().checks.clone()
    }

    /// Each request so far, as `{target, headers, body}`.
    pub fn requests(&self) -> Vec<Value> {
        self.ledger.lock().unwrap().requests.clone()
    }
}

async fn reply(
    State(ledger): State<Arc<Mutex<Ledger>>>,
    method: Method,
    target: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let request = noted(&target, &headers, body);
    let turn = {
        let mut ledger = ledger.lock().unwrap();
        if method == Method::GET || target.path().ends_with("/api/show") {
            ledger.checks.push(request);
            let (status, body) = ledger.description.clone().unwrap_or((404, json!({"detail": "Not Found"})));
            return (StatusCode::from_u16(status).unwrap(), Json(body)).into_response();
        }
        ledger.requests.push(request.clone());
        // A request to read a typed answer must not use up a turn of the agent's.
        let is_streamed = request["body"]["stream"] == true || target.path().contains(":stream");
        match ledger.script.front() {
            Some(Turn::Always(choose)) => choose(&request["body"]),
            Some(Turn::Streams(_) | Turn::Emits(_)) if !is_streamed => Turn::Fails(400, None),
            _ => ledger.script.pop_front().unwrap_or(Turn::Fails(400, None)),
        }
    };
    let format = Format::of(target.path());
    let whole = |text: &str, end| {
        let answer = format.whole(&Speech::of(text, end));
        ledger.lock().unwrap().answers.push(answer.clone());
        Json(answer).into_response()
    };
    let streamed = |events: Vec<Value>, end| {
        ledger.lock().unwrap().answers.push(events.clone().into());
        stream_of(format, events, end)
    };
    match turn {
        Turn::Says(text) => whole(&text, End::Whole),
        Turn::CutOff(text) => whole(&text, End::OutOfTokens),
        Turn::Refuses => whole("", End::Refused),
        Turn::Streams(speech) => streamed(format.events(&speech), speech.end),
        Turn::Emits(events) => streamed(events, End::Whole),
        Turn::Sends(body) => ([("content-type", "application/json")], body).into_response(),
        Turn::Rejects(status, body) => (StatusCode::from_u16(status).unwrap(), Json(body)).into_response(),
        Turn::Always(_) => panic!("the function must choose one turn"),
        Turn::Hangs => std::future::pending().await,
        Turn::Relays(url) => {
            let client = reqwest::Client::builder().no_proxy().build().unwrap();
            // A tiny model may ramble for minutes.
            let mut body = request["body"].clone();
            body["max_tokens"] = 400.into();
            let response = client.post(format!("{url}{target}")).json(&body).send().await.unwrap();
            let (status, answer) = (response.status(), response.json::<Value>().await.unwrap());
            ledger.lock().unwrap().relayed.push(answer.clone());
            (status, Json(answer)).into_response()
        }
        Turn::Fails(status, wait) => {
            let headers =
                AppendHeaders(wait.map(|wait| ("retry-after", wait)).into_iter().chain([("location", "/moved")]));
            let error = json!({"error": {"message": format!("Could not serve {request}")}});
            (StatusCode::from_u16(status).unwrap(), headers, Json(error)).into_response()
        }
    }
}

fn stream_of(format: Format, events: Vec<Value>, end: End) -> Response {
    let frames = stream::iter(events).map(move |event| format.frame(&event));
    let silence = stream::pending().take(usize::from(end == End::Never));
    let kind = if format == Format::Ollama { "application/x-ndjson" } else { "text/event-stream" };
    ([("content-type", kind)], Body::from_stream(frames.chain(silence).map(Ok::<_, Infallible>))).into_response()
}

impl Drop for ModelServer {
    fn drop(&mut self) {
        self.task.abort();
    }
}
