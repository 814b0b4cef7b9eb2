//! The part of a question that a call keeps. The rest is made again from the call's values.

use jiff::Timestamp;
use serde::Serialize;

use super::Notice;
use crate::{toolset::Tool, user::User};

/// A question that waits for an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenQuestion {
    /// Who may answer it.
    pub addressee: Addressee,
    /// How it was put.
    pub medium: Medium,
    /// What an answer in words is about.
    pub topic: Topic,
    /// A yes to it approves the call.
    pub is_approval: bool,
    /// The last answer was about the same topic, and did not settle it.
    pub is_asked_again: bool,
    /// A reaction to the last answer, said before the question.
    pub reaction: Option<Notice>,
    /// The tool as it was when this was asked.
    pub tool_version: ToolVersion,
    /// From this moment an answer is too late.
    pub expires_at: Timestamp,
}

/// Who a question is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addressee {
    /// The id of the one user who may answer.
    pub user_id: String,
}

/// Tells whether a tool is still the one that a question was made for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolVersion {
    /// See [`Tool::fingerprint`].
    pub fingerprint: String,
    /// See [`Tool::destination`]. None if it was not recorded.
    pub destination: Option<String>,
}

/// The way a question reaches the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Channel")]
pub enum Medium {
    /// A form with every field.
    Form,
    /// One question in words.
    Words,
    /// askback's own page, in the user's browser.
    Page,
}

/// What an answer in words is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(tag = "about", content = "field", rename_all = "snake_case")]
pub enum Topic {
    /// Which of several tools is meant.
    Tool,
    /// The value of this field.
    Field(String),
    /// What an update is to change.
    Change,
    /// Whether the call and its values are right.
    Review,
    /// Secrets, which are never taken from words.
    Secret,
    /// Whether the call may go ahead.
    Approval,
}

impl Addressee {
    /// Whether `user` may answer.
    pub fn includes(&self, user: &User) -> bool {
        self.user_id == user.id()
    }
}

impl ToolVersion {
    pub(crate) fn of(tool: &Tool) -> Self {
        Self { fingerprint: tool.fingerprint.clone(), destination: Some(tool.destination.clone()) }
    }
}

impl OpenQuestion {
    /// Whether it is too late to answer it.
    pub fn has_expired(&self, now: Timestamp) -> bool {
        now >= self.expires_at
    }
}
