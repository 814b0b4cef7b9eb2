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
    User { text: String },
    Model { text: String },
    Askback { text: String },
    Notice { reason: StoredHalt, text: String, dismissed: bool },
    Call(Box<CallLine>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredHalt {
    Error,
    Stopped,
    Limit,
}

/// A call of a tool. With neither a question nor an outcome, it is running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CallLine {
    pub id: String,
    pub tool: String,
    pub title: String,
    pub arguments: Arguments,
    pub question: Option<QuestionMark>,
    pub selected: Vec<SelectedValue>,
    pub outcome: Option<StoredOutcome>,
}

/// Names the question that a call waits on. The question itself is made from the call, each time that it is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct QuestionMark {
    pub id: String,
    pub expires_at: Timestamp,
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
    Other,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredSetting {
    #[serde(rename = "client")]
    pub capabilities: StoredCapabilities,
    pub zone: Option<String>,
}

/// A tool call in the model's own terms, which it must be shown again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ModelCall {
    /// What the provider knows the call by.
    pub call_id: String,
    #[serde(rename = "fn_name")]
    pub tool: String,
    #[serde(rename = "fn_arguments")]
    pub arguments: Value,
    /// Some providers sign the thinking that led to a call, and want that back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thought_signatures: Option<Vec<String>>,
}
