//! A transcript: all that was said and done in a conversation, as a channel shows it.

use askback_core::{call::Sequel, outcome::Outcome, question::Question, value::Arguments};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::store::{
    Conversation,
    format::transcript::{CallLine, Line, LineContent, SelectedValue, StoredHalt},
};

/// A conversation, with the items that changed after some revision.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Transcript {
    /// The conversation itself.
    #[serde(flatten)]
    pub conversation: Conversation,
    /// The server's time, against which a question's `expires_at` counts.
    #[schemars(with = "String")]
    pub now: Timestamp,
    /// In order.
    pub items: Vec<Item>,
}

/// One thing in a transcript. A later item with the same position replaces it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Item {
    /// Its place in the conversation.
    pub position: i64,
    /// When it was first written.
    #[schemars(with = "String")]
    pub at: Timestamp,
    /// What it holds.
    #[serde(flatten)]
    pub content: Content,
}

/// What an item holds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Content {
    /// What the user typed.
    User { text: String },
    /// What the model wrote, in Markdown. It may be empty before tool calls.
    Model { text: String },
    /// askback's own words, as plain text: a question in words, or an outcome.
    Askback { text: String },
    /// Why the agent halted. Retrying dismisses it.
    Notice { reason: Halt, text: String, dismissed: bool },
    /// A call of a tool.
    Call(Box<ToolUse>),
}

/// Why the agent halted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    /// Something went wrong.
    Error,
    /// The user stopped it.
    Stopped,
    /// It reached a limit.
    Limit,
}

/// A call of a tool. With no question, no `pending` and no outcome, it is running.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ToolUse {
    /// The call's id.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// The tool's name for people.
    pub title: String,
    /// What it was passed, and once it is done, what it ran with.
    pub arguments: Arguments,
    /// The question that it waits on.
    pub question: Option<Question>,
    /// The words of its latest form, if that was itself a question, such as one that a model wrote.
    pub asked: Option<String>,
    /// Set while it needs approval. Its conversation goes on meanwhile.
    pub pending: Option<PendingCall>,
    /// The values that the user's answers settled.
    pub selected: Vec<Selected>,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// Its outcome ends with an offer to go back to an earlier request, which a yes or a no answers.
    pub offers_to_go_back: bool,
}

/// Where a call stands that needs approval.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PendingCall {
    /// Fit to show to the user.
    pub message: String,
    /// When it runs out.
    #[schemars(with = "String")]
    pub expires_at: Timestamp,
    /// Set if it was approved, and this question now waits for the user on the page.
    pub question_id: Option<String>,
}

/// A value that a finished call ran with.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Selected {
    /// The field's name.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// As a person would say it.
    pub value: String,
}

impl Item {
    /// A stored line as it is shown. `question` is the one that its call waits on, if any.
    pub(super) fn new(position: i64, line: Line, question: Option<Question>) -> Self {
        let content = match line.content {
            LineContent::User { text } => Content::User { text },
            LineContent::Model { text, .. } => Content::Model { text },
            LineContent::Askback { text } => Content::Askback { text },
            LineContent::Notice { reason, text, dismissed } => {
                let reason = match reason {
                    StoredHalt::Error => Halt::Error,
                    StoredHalt::Stopped => Halt::Stopped,
                    StoredHalt::Limit => Halt::Limit,
                };
                Content::Notice { reason, text, dismissed }
            }
            LineContent::Call(call) => {
                let CallLine { id, tool, title, arguments, asked, pending, selected, outcome, .. } = *call;
                let pending = pending.map(|mark| PendingCall {
                    question_id: mark.needs_answer.then_some(mark.id),
                    message: mark.message,
                    expires_at: mark.expires_at,
                });
                let shown = |SelectedValue { name, title, value }| Selected { name, title, value };
                let selected = selected.into_iter().map(shown).collect();
                let outcome = outcome.map(Outcome::from);
                let sequel = outcome.as_ref().and_then(|outcome| outcome.sequel.as_deref());
                let offers_to_go_back = matches!(sequel, Some(Sequel::Offer { .. }));
                Content::Call(Box::new(ToolUse {
                    id,
                    tool,
                    title,
                    arguments,
                    question,
                    asked,
                    pending,
                    selected,
                    outcome,
                    offers_to_go_back,
                }))
            }
        };
        Self { position, at: line.at, content }
    }
}
