//! A call that waits for an approver, as its requester sees it and as an approver does.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    call::{Given, Person},
    language::Language,
    question::Entry,
    user::User,
    value::Arguments,
};

/// What the requester is told.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Pending {
    /// Names this round of the call. It changes with each stage, and with the values.
    pub id: String,
    /// The call's id.
    pub call_id: String,
    /// The tool's name.
    pub tool: String,
    /// The tool's name for people.
    pub title: String,
    /// Fit to show to the user.
    pub message: String,
    /// The language of `message`.
    #[schemars(with = "String")]
    pub language: Language,
    /// Who may approve now, in words.
    pub waiting_for: String,
    /// The stages that have been passed.
    pub approved: Vec<Given>,
    /// How many stages there are.
    pub stages: usize,
    /// When the current stage runs out.
    #[schemars(with = "String")]
    pub expires_at: Timestamp,
}

/// What an approver decides on. It holds no secret.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct ApprovalRequest {
    /// Names these values at this stage, so that a decision can be for no others.
    pub id: String,
    /// The call's id.
    pub call_id: String,
    /// The tool's name.
    pub tool: String,
    /// The tool's name for people.
    pub title: String,
    /// Who asks.
    pub requester: Person,
    /// The values for people to read, each with where it came from.
    pub fields: Vec<Entry>,
    /// The values that the action will run with.
    pub arguments: Arguments,
    /// Where they will be sent.
    pub host: Option<String>,
    /// The requester knows that an earlier attempt at the same request may have run.
    pub may_repeat: bool,
    /// The stages that have been passed.
    pub approved: Vec<Given>,
    /// How many stages there are.
    pub stages: usize,
    /// When this stage began.
    #[schemars(with = "String")]
    pub asked_at: Timestamp,
    /// From this moment a decision is too late.
    #[schemars(with = "String")]
    pub expires_at: Timestamp,
}

/// An approver's answer.
#[derive(Clone, Debug)]
pub struct Decision {
    /// Who gives it, in the groups that they have now.
    pub approver: User,
    /// Yes or no.
    pub verdict: Verdict,
    /// What they wrote with it. It reaches the requester.
    pub comment: Option<String>,
}

/// Yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ApproverVerdict")]
pub enum Verdict {
    /// The stage is passed.
    Approve,
    /// The call ends.
    Reject,
}
