//! A dialogue with `askback chat`, through a pipe.
//!
//! A terminal prints no statuses. So they are read from its saved conversation, through a server on the same data.

use std::io::Write;

use serde_json::Value;

use super::{
    client::{Client, FormAnswer, Seen, text_of},
    web::{latest_call, open_question, replies_to_latest_message, unless_unmatched},
};
use crate::support::{Page, Process, Server, Web, calls, of_kind, wait_until};

pub struct TerminalClient<'a> {
    server: &'a Server,
    process: Process,
    /// The conversations of earlier dialogues.
    earlier: Vec<String>,
    items: Vec<Value>,
    /// How many bytes of its output the user has read.
    read: usize,
}

impl<'a> TerminalClient<'a> {
    pub fn start(server: &'a Server) -> Box<dyn Client + 'a> {
        let earlier = conversations(server);
        Box::new(Self { server, process: server.install.start_chat(), earlier, items: Vec::new(), read: 0 })
    }

    fn conversation(&self) -> Web {
        let mut own = None;
        wait_until("the conversation is saved", || {
            own = conversations(self.server).into_iter().find(|id| !self.earlier.contains(id));
            own.is_some()
        });
        Web::open(self.server, own.unwrap())
    }

    /// Waits until the conversation is at rest with items that are `wanted`, and its last words are printed.
    fn look(&mut self, wanted: impl Fn(&[Value]) -> bool) -> Seen {
        self.items = self.conversation().once("askback has replied", |transcript| {
            let items = transcript["items"].as_array().unwrap();
            let has_replied = || waits_on_page(items) || !replies_to_latest_message(items).is_empty();
            transcript["working"] == false && wanted(items) && has_replied()
        });
        let last_words = if self.shows_form() {
            // The link to a page ends with its question's id.
            text_of(&open_question(&self.items)["id"])
        } else {
            replies_to_latest_message(&self.items).pop().unwrap()
        };
        let mut printed = String::new();
        wait_until(&format!("{last_words:?} is printed"), || {
            printed = self.process.stdout().split_off(self.read);
            printed.contains(&last_words) && printed.ends_with("\n\n")
        });
        self.read += printed.len();
        let seen = latest_call(&self.items);
        if self.shows_form() { seen } else { Seen { text: printed, ..seen } }
    }
}

impl Client for TerminalClient<'_> {
    fn request(&mut self, _tool: &str, words: &str) -> Seen {
        let earlier_calls = calls(&self.items).len();
        let seen = self.say(words);
        unless_unmatched(seen, earlier_calls, &self.items)
    }

    fn say(&mut self, words: &str) -> Seen {
        let earlier_messages = of_kind(&self.items, "user").len();
        writeln!(self.process.child.stdin.as_ref().unwrap(), "{words}").unwrap();
        self.look(|items| of_kind(items, "user").len() > earlier_messages)
    }

    fn shows_form(&self) -> bool {
        waits_on_page(&self.items)
    }

    fn submit(&mut self, answer: &FormAnswer) -> Seen {
        let id = text_of(&open_question(&self.items)["id"]);
        answer.submit_on(&Page::signed_in_by(&self.server.install.opened(&id)));
        self.look(|items| open_question(items)["id"] != id)
    }
}

fn waits_on_page(items: &[Value]) -> bool {
    open_question(items)["channel"] == "page"
}

fn conversations(server: &Server) -> Vec<String> {
    let listed = server.get("/api/conversations").token(&server.install.token()).send("").ok();
    listed.as_array().unwrap().iter().map(|conversation| text_of(&conversation["id"])).collect()
}
