//! The keys that say who may call a tool, who approves it, and how they hear of that.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Seconds};

/// Who may see and call it: a list such as `["group:finance", alice]`, or a Jinja expression that sees `user`.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Allow {
    Parties(Vec<String>),
    Condition(Condition),
}

/// One stage, or several that are taken in order.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Approval {
    Stages(Vec<Stage>),
    One(Stage),
}

/// The yes of one person, who is not the requester.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["by"]))]
pub(crate) struct Stage {
    /// A Jinja expression that says when it is needed. It sees the arguments and `user`. Without it, it always is.
    pub when: Option<Condition>,
    /// Who may give it: `group:NAME`, a user's id or an email address. Each is Jinja, and sees only `user`.
    pub by: Option<Texts>,
    /// How long they have. Three days by default.
    pub timeout: Option<Seconds>,
    /// When they are reminded. By default after a day, or half of `timeout` if that is sooner.
    pub remind: Option<Seconds>,
}

/// A list, or its only entry.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Texts {
    Several(Vec<String>),
    One(String),
}

impl Texts {
    pub fn all(&self) -> &[String] {
        match self {
            Self::Several(texts) => texts,
            Self::One(text) => std::slice::from_ref(text),
        }
    }
}

/// Where approvers and requesters are told: a `webhook`, or `email`. Its texts may hold `${NAME}`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Notify {
    /// A URL to post to, such as Slack's or Mattermost's.
    pub webhook: Option<String>,
    /// Signs each post, as Standard Webhooks says.
    pub secret: Option<String>,
    /// A mail server, such as `smtps://user:password@mail.example.com`.
    pub email: Option<String>,
    /// The address that mail is sent from.
    pub from: Option<String>,
}
