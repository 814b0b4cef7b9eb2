//! A transcript: all that was said and done in a conversation.

use askback_core::{
    call::Source,
    engine::Client,
    outcome::{Arguments, Outcome},
    question::Question,
    toolset::{Ask, Tool},
    value,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::store::Conversation;

/// A conversation, with the items that changed after some revision.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Transcript {
    #[serde(flatten)]
    pub conversation: Conversation,
    /// The server's time, against which a question's `expires_at` counts.
    #[schemars(with = "String")]
    pub now: Timestamp,
    pub items: Vec<Item>,
}

/// One thing in a transcript. A later item with the same position replaces it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Item {
    pub position: i64,
    #[schemars(with = "String")]
    pub at: Timestamp,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Content {
    /// What the user typed.
    User {
        text: String,
    },
    /// What the model wrote, in Markdown. It may be empty before tool calls.
    Model {
        text: String,
    },
    /// askback's own words, as plain text: a question in words, or an outcome.
    Askback {
        text: String,
    },
    /// Why the agent halted. Retrying dismisses it.
    Notice {
        reason: Halt,
        text: String,
        dismissed: bool,
    },
    Call(Box<ToolUse>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    Error,
    Stopped,
    Limit,
}

/// A call of a tool. With neither a question nor an outcome, it is running.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ToolUse {
    pub id: String,
    pub tool: String,
    pub title: String,
    /// What it was passed, and once it is done, what it ran with.
    pub arguments: Arguments,
    pub question: Option<Question>,
    /// The values that the user's answers settled.
    pub selected: Vec<Selected>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Selected {
    pub name: String,
    pub title: String,
    /// As a person would say it.
    pub value: String,
}

/// An item as it is stored, with what only the agent needs to know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub at: Timestamp,
    pub content: Content,
    pub origin: Origin,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    /// The user asked for something. With no model, `call` is the id that its call gets.
    Request {
        call: String,
        setting: Setting,
    },
    /// The model asked for this call, in these terms, which it must be shown again.
    Model(Box<genai::chat::ToolCall>),
    /// askback put the question with this id in words.
    Question(String),
    Other,
}

/// How the user wants to be asked, and where they are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setting {
    pub client: Client,
    pub zone: Option<String>,
}

/// A transcript's lines, each with its position.
pub(super) type Lines = [(i64, Line)];

impl Line {
    pub fn new(content: Content, origin: Origin) -> Self {
        Self { at: Timestamp::now(), content, origin }
    }

    pub fn said(text: String) -> Self {
        Self::new(Content::Askback { text }, Origin::Other)
    }

    pub fn notice(reason: Halt, text: String) -> Self {
        Self::new(Content::Notice { reason, text, dismissed: false }, Origin::Other)
    }

    pub fn is_request(&self) -> bool {
        matches!(self.origin, Origin::Request { .. })
    }

    /// Its call, if that has not ended.
    pub fn unfinished(&self) -> Option<&ToolUse> {
        match &self.content {
            Content::Call(call) if call.outcome.is_none() => Some(call),
            _ => None,
        }
    }

    pub fn halt(&self) -> Option<Halt> {
        match self.content {
            Content::Notice { reason, dismissed: false, .. } => Some(reason),
            _ => None,
        }
    }
}

/// The latest request and all that followed it.
pub(super) fn latest_turn(lines: &Lines) -> &Lines {
    &lines[lines.iter().rposition(|(_, line)| line.is_request()).unwrap_or(lines.len())..]
}

impl ToolUse {
    pub(super) fn new(id: String, name: &str, tool: Option<&Tool>, arguments: Arguments) -> Self {
        let title = tool.map_or(name, |tool| &tool.title).to_owned();
        Self { id, tool: name.to_owned(), title, arguments, question: None, selected: Vec::new(), outcome: None }
    }

    pub(super) fn end(&mut self, outcome: Outcome, tool: Option<&Tool>) {
        if let (Some(done), Some(tool)) = (&outcome.done, tool) {
            self.arguments = done.arguments.clone();
            let was_asked = done.answered_form || done.provenance.values().any(|from| from.source == Source::FollowUp);
            let fields = tool.fields.iter().filter(|field| was_asked && field.ask != Ask::Never);
            let selected = fields.filter_map(|field| {
                let value = value::shown(value::at(&done.arguments, &field.path)?, &field.options);
                let value = done.labels.get(&field.name).cloned().unwrap_or(value);
                Some(Selected { name: field.name.clone(), title: field.title.clone(), value })
            });
            self.selected = selected.collect();
        }
        (self.question, self.outcome) = (None, Some(outcome));
    }
}
