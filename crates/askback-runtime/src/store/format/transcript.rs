//! The lines of a conversation's transcript as they are stored.

use askback_core::value::Arguments;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{StoredCapabilities, StoredOutcome};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    pub at: Timestamp,
    pub content: LineContent,
    pub origin: Origin,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum LineContent {
    User {
        text: String,
    },
    Model {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        thinking: Option<Box<StoredThinking>>,
    },
    Askback {
        text: String,
    },
    Notice {
        reason: StoredHalt,
        text: String,
        dismissed: bool,
    },
    Call(Box<CallLine>),
}

impl Line {
    /// Its call, if that needs approval and has not ended.
    pub fn pending(&self) -> Option<(&CallLine, &PendingMark)> {
        match &self.content {
            LineContent::Call(call) => Some((call, call.pending.as_ref()?)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredHalt {
    Error,
    Stopped,
    Limit,
}

/// A call of a tool. With no question, no `pending` and no outcome, it is running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CallLine {
    pub id: String,
    pub tool: String,
    pub title: String,
    pub arguments: Arguments,
    pub question: Option<QuestionMark>,
    /// The words of its latest form, if that was itself a question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<String>,
    /// Set from when it first waits for an approver until it ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pending: Option<PendingMark>,
    pub selected: Vec<SelectedValue>,
    pub outcome: Option<StoredOutcome>,
    /// Set in an abridged copy, whose outcome has no result: the start of what a model is told of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_model: Option<String>,
}

/// Names the question that a call waits on. The question itself is made from the call, each time that it is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct QuestionMark {
    pub id: String,
    pub expires_at: Timestamp,
}

/// Where a call stood that needs approval, when its conversation last looked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PendingMark {
    /// Names that round of the call.
    pub id: String,
    pub message: String,
    pub expires_at: Timestamp,
    /// It was approved, and has a question for its user on the page.
    pub needs_answer: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SelectedValue {
    pub name: String,
    pub title: String,
    pub value: String,
}

/// What led to a line, which only the agent needs to know.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    /// The user asked for something. With no model, `call` is the id that its call gets.
    Request {
        call: String,
        setting: StoredSetting,
    },
    /// The model asked for this call.
    Model(Box<ModelCall>),
    /// askback put the question with this id in words.
    Question(String),
    /// askback told how the call with this id ended.
    Outcome(String),
    /// askback told how a call ended that had waited for an approver. It is no part of the turn that it stands in.
    Approval,
    /// The user spoke to the model while a question stayed open, or this is the reply to that.
    Aside,
    Other,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredSetting {
    #[serde(rename = "client")]
    pub capabilities: StoredCapabilities,
    pub zone: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

/// A tool call as the model made it, which it must be shown again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ModelCall {
    /// What the provider knows the call by.
    pub call_id: String,
    #[serde(rename = "fn_name")]
    pub tool: String,
    #[serde(rename = "fn_arguments")]
    pub arguments: Value,
}

/// The reasoning and signatures of a model's turn, which its provider wants back. No channel is given them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredThinking {
    pub format: StoredWireFormat,
    /// A digest of the server's address and the model's name.
    pub author: String,
    /// A digest of the request that the turn answered.
    pub prompt: String,
    /// As that wire format has them.
    pub items: Vec<Value>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredWireFormat {
    Responses,
    ChatCompletions,
    Anthropic,
    Gemini,
    Ollama,
}
