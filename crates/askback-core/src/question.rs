//! A question. A form, a follow-up sentence and a terminal prompt are all renderings of it.

use std::fmt::Display;

use jiff::Timestamp;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{
    call::{Medium, Notice, Problem, Source, Topic},
    file::{FileInfo, FileRules},
    language::Language,
    toolset::Control,
    value::{Choice, Kind},
};

/// What a call needs from the user now.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[serde(remote = "Self")]
#[schemars(rename = "Question")]
pub struct Question {
    /// Names this round of this call.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// The tool's name for people.
    pub title: String,
    /// The language that it is put in.
    #[schemars(with = "String")]
    pub language: Language,
    /// How to put it.
    #[serde(rename = "channel")]
    pub medium: Medium,
    /// What an answer in words is about.
    pub topic: Topic,
    /// What to say first, such as a reaction to the last answer.
    #[serde(rename = "note", serialize_with = "as_sentences")]
    #[schemars(with = "Option<String>")]
    pub notices: Vec<Notice>,
    /// The heading of its form.
    #[serde(rename = "message", serialize_with = "as_words")]
    #[schemars(with = "String")]
    pub heading: Heading,
    /// The heading was written for this tool (`elicitation_config.message`), and is the question itself.
    pub scripted: bool,
    /// It is not sure that this is what the user asked for, or all of it.
    pub unsure: bool,
    /// The call goes ahead only on an explicit yes to the values shown.
    pub approval: bool,
    /// Set if the user may allow the tool from now on: the version of the tool that this would be for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiver: Option<String>,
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

/// What stands at the head of a question. Those that askback words itself hold the tool's title.
#[derive(Clone, Debug, PartialEq)]
pub enum Heading {
    /// The tool's own wording.
    Scripted(String),
    /// One of the tool's repeated questions, when they are asked one at a time.
    Item {
        /// The tool's own wording, which is said before the first.
        wording: String,
        /// This one's place, from 1.
        place: usize,
        /// How many there are.
        count: usize,
    },
    /// Asks which tool is meant.
    WhichTool,
    /// Asks for values.
    Provide(String),
    /// Asks what an update is to change.
    WhatToChange(String),
    /// Asks the user to sign in to the backend.
    SignIn(String),
    /// Asks the user to check the call.
    Check(String),
    /// Asks for approval.
    Approve(String),
}

/// One field of a question.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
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
    /// Its value is a file, or has files in it.
    #[serde(skip)]
    pub takes_files: bool,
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
    /// What it allows, if its value is a file or a list of files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_rules: Option<FileRules>,
    /// `file_rules` in words, to show under the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_hint: Option<String>,
    /// The files whose ids stand in `value`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileInfo>,
    /// Where `value` came from.
    pub source: Option<Source>,
    /// What is wanted of the user.
    pub state: EntryState,
    /// Why its last value was refused.
    #[serde(serialize_with = "as_sentences")]
    #[schemars(with = "Option<String>")]
    pub problem: Option<Problem>,
    /// Set if its value is rows: a list of objects, each with a key for each column that has a value.
    pub table: Option<Box<Table>>,
    /// Set if it is one cell of a table, which is how a table is asked for in words: "Line 2".
    pub row: Option<String>,
    /// It follows from the other values, and is only shown.
    pub computed: bool,
}

/// What a form needs in order to show a field as a table.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Table {
    /// What one row is called: "Line".
    pub row_title: String,
    /// A column's `value` is its default. If its control takes text, its `options` are only suggestions.
    pub columns: Vec<Entry>,
    /// The cells that must be mended.
    pub faults: Vec<CellFault>,
    /// The rows as the call holds them, without defaults or labels.
    #[serde(skip)]
    pub held: Option<Value>,
}

/// A cell that lacks a value, or whose value was refused.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct CellFault {
    /// From 0.
    pub row: usize,
    /// The column's name.
    pub column: String,
    /// Why, as a sentence.
    pub problem: String,
    /// The names that its value may have meant.
    pub options: Vec<Choice>,
}

/// Where a field stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "State")]
pub enum EntryState {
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
        let only_recommended =
            self.fields.iter().all(|entry| matches!(entry.state, EntryState::Fine | EntryState::Recommended));
        let counts = |state| state != EntryState::Fine && (state != EntryState::Recommended || only_recommended);
        self.fields.iter().filter(|entry| counts(entry.state)).map(|entry| entry.name.as_str()).collect()
    }

    /// Whether it has a field that only the page may take.
    pub fn wants_secret(&self) -> bool {
        self.fields.iter().any(|entry| entry.control == Control::PasswordField)
    }

    /// Whether the user must sign in to the backend to answer it.
    pub fn wants_sign_in(&self) -> bool {
        self.account().is_some()
    }

    pub(crate) fn account(&self) -> Option<&Entry> {
        self.fields.iter().find(|entry| entry.remembered && crate::toolset::is_account_format(entry.format.as_deref()))
    }

    /// Whether it is about a file, which a client's own form can't upload.
    pub fn wants_file(&self) -> bool {
        self.fields.iter().any(|entry| entry.takes_files && entry.state != EntryState::Fine)
    }

    /// Whether it shows the whole call, and a yes is all that it needs.
    pub fn wants_only_a_yes(&self) -> bool {
        matches!(self.topic, Topic::Review | Topic::Approval)
    }

    /// The entry that a question in words asks for.
    pub fn focus(&self) -> Option<&Entry> {
        match &self.topic {
            Topic::Tool => self.fields.first(),
            Topic::Field(name) => self.entry(name),
            Topic::Change | Topic::Review | Topic::Secret | Topic::Approval => None,
        }
    }

    /// The entries that an answer in words may be for: the one asked, or all that a form is waiting for.
    pub fn asked(&self) -> Vec<&Entry> {
        if self.medium != Medium::Form || self.topic == Topic::Review || self.scripted {
            return self.focus().into_iter().collect();
        }
        self.fields.iter().filter(|entry| matches!(entry.state, EntryState::Missing | EntryState::Rejected)).collect()
    }

    /// The entries whose values it shows as unsure. A correction that names no field is most likely for one of them.
    pub fn flagged(&self) -> impl Iterator<Item = &Entry> {
        self.fields.iter().filter(|entry| self.topic == Topic::Review && entry.state == EntryState::Unsure)
    }

    /// The entry of the field with this name.
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.fields.iter().find(|entry| entry.name == name)
    }

    /// The id of its call.
    pub fn call_id(&self) -> &str {
        self.id.rsplit_once('-').map_or(&self.id, |(call, _round)| call)
    }

    /// The entry that takes the user's own answer when no option of `entry` fits.
    pub fn own_answer_beside(&self, entry: &Entry) -> Option<&Entry> {
        let at = self.fields.iter().position(|other| other.name == entry.name)?;
        self.fields.get(at + 1).filter(|next| next.own_answer)
    }
}

impl Entry {
    /// Its value with each file described, as people are to be shown it.
    pub fn value_with_files(&self) -> Option<Value> {
        self.value.as_ref().map(|value| crate::file::described(value, &self.files))
    }

    /// The call's own value that it shows.
    pub(crate) fn held(&self) -> Option<&Value> {
        self.table.as_ref().map_or(self.value.as_ref(), |table| table.held.as_ref())
    }

    /// Whether the call can't go on unless a form sends a value for it.
    pub fn needs_answer(&self) -> bool {
        self.required && self.state != EntryState::Fine
    }
}

/// A question leaves askback as JSON, and that is where its typed parts become words.
impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // `remote = "Self"` makes the derived code a plain method, `Self::serialize`. Alone, it words them in English.
        if self.language.is_english() {
            return Self::serialize(self, serializer);
        }
        let mut worded = self.clone();
        worded.notices = self.note().into_iter().map(Notice::Worded).collect();
        worded.heading = Heading::Scripted(self.heading_in_words());
        for problem in worded.fields.iter_mut().filter_map(|entry| entry.problem.as_mut()) {
            *problem = Problem::Worded(problem.in_words(self.language));
        }
        Self::serialize(&worded, serializer)
    }
}

fn as_words<S: Serializer>(typed: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(typed)
}

/// One text for all of them, or null if there are none.
fn as_sentences<'a, S: Serializer, T: Display + 'a>(
    typed: impl IntoIterator<Item = &'a T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let sentences: Vec<String> = typed.into_iter().map(T::to_string).collect();
    if sentences.is_empty() { serializer.serialize_none() } else { serializer.serialize_str(&sentences.join(" ")) }
}
