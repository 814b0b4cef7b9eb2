//! A dialogue on `/chat`.

use serde_json::Value;

use super::client::{Client, FormAnswer, Seen};
use crate::support::{Chat, Server};

pub struct ChatClient<'a> {
    server: &'a Server,
    chat: Chat,
    /// The latest reply.
    reply: Value,
}

impl<'a> ChatClient<'a> {
    pub fn start(server: &'a Server, chat: Chat, conversation: &str) -> Box<dyn Client + 'a> {
        Box::new(Self { server, chat: chat.with("conversation_id", conversation), reply: Value::Null })
    }

    fn look_at(&mut self, reply: Value) -> Seen {
        self.reply = reply;
        if self.reply["status"] == "page" {
            return Seen::of_question(&self.server.page(&self.reply).question());
        }
        Seen::of_reply(&self.reply)
    }
}

impl Client for ChatClient<'_> {
    fn request(&mut self, _tool: &str, words: &str) -> Seen {
        self.say(words)
    }

    fn say(&mut self, words: &str) -> Seen {
        self.look_at(self.chat.say(words))
    }

    fn shows_form(&self) -> bool {
        self.reply["status"] == "form" || self.reply["status"] == "page"
    }

    fn submit(&mut self, answer: &FormAnswer) -> Seen {
        if self.reply["status"] == "page" {
            return answer.submit_on(&self.server.page(&self.reply)).unwrap_or_else(|| self.say("done"));
        }
        let answer = answer.for_mcp_form(&self.reply["elicitation_request"]["params"]);
        self.look_at(self.chat.answer(&self.reply, answer))
    }
}
