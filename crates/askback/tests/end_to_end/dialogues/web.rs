//! A dialogue on the web chat's API.

use serde_json::{Value, json};

use super::client::{Client, FormAnswer, Seen, Stage, text_of};
use crate::support::{Server, Web, calls};

pub struct WebClient<'a> {
    server: &'a Server,
    web: Web,
    /// `form` or `chat`.
    prefer: &'static str,
    items: Vec<Value>,
}

impl<'a> WebClient<'a> {
    pub fn start(server: &'a Server, prefer: &'static str) -> Box<dyn Client + 'a> {
        Box::new(Self { server, web: Web::start(server), prefer, items: Vec::new() })
    }
}

impl Client for WebClient<'_> {
    fn request(&mut self, _tool: &str, words: &str) -> Seen {
        let earlier_calls = calls(&self.items).len();
        let seen = self.say(words);
        unless_unmatched(seen, earlier_calls, &self.items)
    }

    fn say(&mut self, words: &str) -> Seen {
        self.items = self.web.post("/messages", json!({"text": words, "prefer": self.prefer}));
        let mut seen = latest_call(&self.items);
        // The user reads the reply to their words, and the form if there is one.
        if !self.shows_form() {
            seen.text.clear();
        }
        seen.text.push_str(&replies_to_latest_message(&self.items).join("\n"));
        seen
    }

    fn shows_form(&self) -> bool {
        let channel = &open_question(&self.items)["channel"];
        channel == "form" || channel == "page"
    }

    fn submit(&mut self, answer: &FormAnswer) -> Seen {
        let question = open_question(&self.items);
        if question["channel"] == "page" {
            answer.submit_on(&self.server.page_of(question["id"].as_str().unwrap()));
        } else {
            self.web.begin("/answers", answer.for_own_form(&question));
        }
        self.items = self.web.at_rest();
        latest_call(&self.items)
    }
}

/// The question of the latest call, or null.
pub fn open_question(items: &[Value]) -> Value {
    calls(items).pop().unwrap_or_default()["question"].take()
}

pub fn latest_call(items: &[Value]) -> Seen {
    let call = calls(items).pop().unwrap_or_default();
    if call["question"].is_object() { Seen::of_question(&call["question"]) } else { Seen::of_outcome(&call["outcome"]) }
}

/// A transcript has no status for a request that fits no tool. It simply gets no call.
pub fn unless_unmatched(seen: Seen, earlier_calls: usize, items: &[Value]) -> Seen {
    if calls(items).len() > earlier_calls { seen } else { Seen { stage: Stage::Ended("no_match".into()), ..seen } }
}

/// What askback has said since the user last typed, in order.
pub fn replies_to_latest_message(items: &[Value]) -> Vec<String> {
    let latest_message = items.iter().rposition(|item| item["kind"] == "user").unwrap();
    items[latest_message..].iter().filter(|item| item["kind"] == "askback").map(|item| text_of(&item["text"])).collect()
}
