//! A conversation on the web chat's API.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Server,
    http::{Request, Response},
    wait_until,
    waiting::RUNTIME,
};

/// One conversation, as one user reaches it through one server.
#[derive(Clone)]
pub struct Web {
    pub id: String,
    url: String,
    token: String,
}

/// An open stream of a conversation's events.
pub struct Events {
    response: reqwest::Response,
    unread: String,
}

impl Web {
    /// A new conversation of the first user's.
    pub fn start(server: &Server) -> Self {
        let id = server.post("/api/conversations").send("").body["id"].as_str().unwrap().into();
        Self::open(server, id)
    }

    /// A conversation that the first user already has.
    pub fn open(server: &Server, id: String) -> Self {
        Self { id, url: server.url.clone(), token: server.install.token() }
    }

    pub fn through(&self, server: &Server) -> Self {
        Self { url: server.url.clone(), ..self.clone() }
    }

    pub fn token(&self, token: &str) -> Self {
        Self { token: token.into(), ..self.clone() }
    }

    pub fn request(&self, method: Method, route: &str) -> Request {
        Request::new(method, format!("{}/api/conversations/{}{route}", self.url, self.id)).token(&self.token)
    }

    pub fn try_post(&self, route: &str, body: Value) -> Response {
        self.request(Method::POST, route).send(body)
    }

    /// Doesn't wait for the agent.
    #[track_caller]
    pub fn begin(&self, route: &str, body: Value) {
        let response = self.try_post(route, body);
        assert_eq!(response.status, 204, "{:#}", response.body);
    }

    /// Gives the items once the agent is at rest, as do the methods below.
    #[track_caller]
    pub fn post(&self, route: &str, body: Value) -> Vec<Value> {
        self.begin(route, body);
        self.at_rest()
    }

    #[track_caller]
    pub fn say(&self, text: &str) -> Vec<Value> {
        self.post("/messages", json!({"text": text}))
    }

    #[track_caller]
    pub fn answer(&self, call: &Value, content: Value) -> Vec<Value> {
        self.post("/answers", Self::filled(call, content))
    }

    /// The body that answers this call's question.
    pub fn filled(call: &Value, content: Value) -> Value {
        json!({"question_id": call["question"]["id"], "action": "accept", "content": content})
    }

    #[track_caller]
    pub fn at_rest(&self) -> Vec<Value> {
        self.once("the agent rests", |transcript| transcript["working"] == false)
    }

    /// The items, as soon as the transcript is as `wanted`.
    #[track_caller]
    pub fn once(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        let mut transcript = Value::Null;
        wait_until(what, || {
            transcript = self.request(Method::GET, "").send("").ok();
            wanted(&transcript)
        });
        transcript["items"].as_array().unwrap().clone()
    }

    pub fn events(&self) -> Events {
        let request = self.request(Method::GET, "/events").prepare(String::new());
        Events { response: RUNTIME.block_on(async { request.send().await }).unwrap(), unread: String::new() }
    }
}

impl Events {
    /// The data of the next event with this name.
    pub fn next(&mut self, name: &str) -> Value {
        loop {
            while let Some(end) = self.unread.find("\n\n") {
                let event: String = self.unread.drain(..end + 2).collect();
                if let Some(data) = event.strip_prefix(&format!("event: {name}\ndata:")) {
                    return serde_json::from_str(data).unwrap();
                }
            }
            let chunk = RUNTIME.block_on(self.response.chunk()).unwrap().expect("the stream ended");
            self.unread.push_str(&String::from_utf8_lossy(&chunk));
        }
    }

    /// Returns when the server has ended the stream.
    pub fn read_to_end(self) {
        RUNTIME.block_on(self.response.error_for_status().unwrap().bytes()).unwrap();
    }

    /// Reads drafts until they add up to `text`.
    pub fn read_draft(&mut self, text: &str) {
        let mut draft = String::new();
        while draft != text {
            let more = self.next("draft");
            assert_eq!(more["offset"], draft.len());
            draft.push_str(more["text"].as_str().unwrap());
        }
    }
}

/// The items of one kind.
pub fn of_kind(items: &[Value], kind: &str) -> Vec<Value> {
    items.iter().filter(|item| item["kind"] == kind).cloned().collect()
}

pub fn calls(items: &[Value]) -> Vec<Value> {
    of_kind(items, "call")
}

/// The last item has at least these members.
#[track_caller]
pub fn assert_ends(items: &[Value], expected: Value) {
    super::assert_has(items.last().unwrap(), expected);
}
