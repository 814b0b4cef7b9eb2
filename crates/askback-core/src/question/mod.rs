//! A question. A form, a follow-up sentence and a terminal prompt are all renderings of it.

mod phrasing;
mod words;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use crate::text::{list_in_words, lower_first};
pub(crate) use phrasing::{explanation, form_heading};

use crate::{
    call::Source,
    toolset::{Choice, Control, Kind},
};

/// What a call needs from the user now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Question {
    /// Names this round of this call.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// The tool's name for people.
    pub title: String,
    /// How to put it.
    pub channel: Channel,
    /// What an answer in words is about.
    pub topic: Topic,
    /// A reaction to the last answer, to say first.
    pub note: Option<String>,
    /// The heading of its form.
    pub message: String,
    /// The heading was written for this tool (`elicitation_config.message`), and is the question itself.
    pub scripted: bool,
    /// It is not sure that this is what the user asked for, or all of it.
    pub unsure: bool,
    /// The call goes ahead only on an explicit yes to the values shown.
    pub approval: bool,
    /// Where the secrets that it asks for will be sent.
    pub host: Option<String>,
    /// Its fields, in declared order.
    pub fields: Vec<Entry>,
    /// The name under which a form may send an explicit yes or no. No field has it.
    pub consent: String,
    /// From this moment an answer is too late.
    #[schemars(with = "String")]
    pub expires_at: Timestamp,
}

/// The way a question reaches the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// A form with every field.
    Form,
    /// One question in words.
    Words,
    /// askback's own page, in the user's browser.
    Page,
}

/// What an answer in words is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "about", content = "field", rename_all = "snake_case")]
pub enum Topic {
    /// Which of several tools is meant.
    Tool,
    /// The value of this field.
    Field(String),
    /// Whether the call and its values are right.
    Review,
    /// Secrets, which are never taken from words.
    Secret,
    /// Whether the call may go ahead.
    Approval,
}

/// One field of a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Entry {
    /// The key of its answer.
    pub name: String,
    /// Its label.
    pub title: String,
    /// Help to show beside it. May be empty.
    pub description: String,
    /// The declared wording of its question in words.
    pub question: Option<String>,
    /// Its control.
    pub control: Control,
    /// The type of its value, or of each item.
    pub kind: Kind,
    /// Its value is a list.
    pub list: bool,
    /// The JSON Schema `format`.
    pub format: Option<String>,
    /// The only values allowed. Empty if any is.
    pub options: Vec<Choice>,
    /// The bounds of a number.
    pub minimum: Option<f64>,
    /// See `minimum`.
    pub maximum: Option<f64>,
    /// The tool can't run without it.
    pub required: bool,
    /// It takes the user's own answer in place of, or beside, an option of the entry before it.
    pub own_answer: bool,
    /// It is only shown, as part of what will be done.
    pub fixed: bool,
    /// It is a secret that will be kept, encrypted, for next time.
    pub remembered: bool,
    /// Its value so far.
    pub value: Option<Value>,
    /// Where `value` came from.
    pub source: Option<Source>,
    /// What is wanted of the user.
    pub state: State,
    /// Why its last value was refused.
    pub problem: Option<String>,
}

/// Where a field stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It has a sure value, or needs none.
    Fine,
    /// It needs a value, or the user must have the chance to give one.
    Missing,
    /// It is recommended, and has not been asked for yet.
    Recommended,
    /// Its value is used only if the user confirms it.
    Unsure,
    /// Its value was refused.
    Rejected,
}

impl Question {
    /// The fields that are absent, unsure or rejected.
    pub fn missing_fields(&self) -> Vec<&str> {
        let only_recommended = self.fields.iter().all(|entry| matches!(entry.state, State::Fine | State::Recommended));
        let counts = |state| state != State::Fine && (state != State::Recommended || only_recommended);
        self.fields.iter().filter(|entry| counts(entry.state)).map(|entry| entry.name.as_str()).collect()
    }

    /// Whether it has a field that only the page may take.
    pub fn wants_secret(&self) -> bool {
        self.fields.iter().any(|entry| entry.control == Control::PasswordField)
    }

    /// The entry that a question in words asks for.
    pub fn focus(&self) -> Option<&Entry> {
        match &self.topic {
            Topic::Tool => self.fields.first(),
            Topic::Field(name) => self.fields.iter().find(|entry| entry.name == *name),
            Topic::Review | Topic::Secret | Topic::Approval => None,
        }
    }

    /// The entries that an answer in words may be for: the one asked, or all that a form is waiting for.
    pub fn asked(&self) -> Vec<&Entry> {
        match self.channel {
            Channel::Form if self.topic != Topic::Review && !self.scripted => {
                self.fields.iter().filter(|entry| matches!(entry.state, State::Missing | State::Rejected)).collect()
            }
            _ => self.focus().into_iter().collect(),
        }
    }

    /// The entry that takes the user's own answer when no option of `entry` fits.
    pub fn own_answer_beside(&self, entry: &Entry) -> Option<&Entry> {
        let at = self.fields.iter().position(|other| other.name == entry.name)?;
        self.fields.get(at + 1).filter(|next| next.own_answer)
    }
}

impl Entry {
    /// Whether the call can't go on unless a form sends a value for it.
    pub fn needs_answer(&self) -> bool {
        self.required && self.state != State::Fine
    }
}
