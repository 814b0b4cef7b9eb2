//! Conversations in German, Spanish, French, Italian and Portuguese, with no language model.

mod choosing;
mod replies;
mod translations;

use serde_json::Value;

use crate::support::{Chat, Install, Server};

fn install() -> Install {
    Install::with_toolset(include_str!("tools.yaml"))
}

/// The conversation with this id, in the language with this code.
fn chat_in(server: &Server, code: &str, conversation: &str) -> Chat {
    server.chat().with("language", code).with("conversation_id", format!("{code} {conversation}"))
}

/// Answers all that a contract needs, in English, and gives the question that asks for its approval.
fn contract_to_approve(chat: &Chat) -> Value {
    let answers = ["Create a contract", "Acme", "12.5", "2031-04-03", "long", "yes", "skip"];
    let approval = answers.map(|answer| chat.say(answer)).last().unwrap().clone();
    assert_eq!(approval["review"], true, "{approval:#}");
    approval
}
