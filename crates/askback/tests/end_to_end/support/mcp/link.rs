//! Carries a client's messages over stdio or Streamable HTTP. What comes back lands in one inbox.

use std::{
    io::{BufRead, BufReader, Write},
    sync::mpsc::{Receiver, Sender, channel},
};

use reqwest::Method;
use serde_json::Value;

use super::Version;
use crate::support::{Install, http::Request, install::Process, waiting::RUNTIME};

pub(super) enum Link {
    Stdio(Process),
    Http(Box<Request>, Sender<String>),
}

impl Link {
    pub fn stdio(install: &Install) -> (Self, Receiver<String>) {
        let mut process = install.start_serving(&["--stdio"]);
        let lines = BufReader::new(process.child.stdout.take().unwrap()).lines();
        let (sender, inbox) = channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        (Self::Stdio(process), inbox)
    }

    pub fn http(endpoint: Request, version: Version) -> (Self, Receiver<String>) {
        let endpoint = endpoint
            .header("accept", "application/json, text/event-stream")
            .header("content-type", "application/json")
            .header("mcp-protocol-version", version.name());
        let (sender, inbox) = channel();
        (Self::Http(Box::new(endpoint), sender), inbox)
    }

    /// Opens the stream on which an HTTP session gets the messages that belong to no request.
    pub fn listen(&self) {
        if let Self::Http(endpoint, inbox) = self {
            let request = endpoint.clone().method(Method::GET).prepare(String::new());
            RUNTIME.spawn(deliver(RUNTIME.block_on(async { request.send().await }).unwrap(), inbox.clone()));
        }
    }

    /// Doesn't wait for the reply to a request. Anything else has been delivered when this returns.
    pub fn send(&mut self, text: &str) {
        let (endpoint, inbox) = match self {
            Self::Stdio(process) => return writeln!(process.child.stdin.as_ref().unwrap(), "{text}").unwrap(),
            Self::Http(endpoint, inbox) => (endpoint, inbox.clone()),
        };
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        let mut request = endpoint.prepare(text.into());
        for (header, value) in [("mcp-method", &message["method"]), ("mcp-name", &message["params"]["name"])] {
            if let (Some(value), true) = (value.as_str(), message["params"]["_meta"].is_object()) {
                request = request.header(header, value);
            }
        }
        if message["method"].as_str().is_some_and(|method| method != "initialize") && !message["id"].is_null() {
            RUNTIME.spawn(async { deliver(request.send().await.ok()?, inbox).await });
            return;
        }
        let response = RUNTIME.block_on(async { request.send().await }).unwrap();
        if let Some(session) = response.headers().get("mcp-session-id") {
            **endpoint = endpoint.clone().header("mcp-session-id", session.to_str().unwrap());
        }
        RUNTIME.spawn(deliver(response, inbox));
    }
}

/// Passes on a JSON body, or each event of a stream as it arrives.
async fn deliver(mut response: reqwest::Response, inbox: Sender<String>) -> Option<()> {
    let pass_on = |text: &str| if text.trim().is_empty() { Some(()) } else { inbox.send(text.into()).ok() };
    if !response.headers().get("content-type")?.as_bytes().starts_with(b"text/event-stream") {
        return pass_on(&response.text().await.ok()?);
    }
    let mut pending = Vec::new();
    while let Some(chunk) = response.chunk().await.ok()? {
        pending.extend(chunk);
        while let Some(end) = pending.iter().position(|byte| *byte == b'\n') {
            let line = String::from_utf8(pending.drain(..=end).collect()).unwrap();
            pass_on(line.strip_prefix("data:").unwrap_or_default())?;
        }
    }
    Some(())
}
