//! The keys of `dialogues.yaml` and `conversations.yaml`.

use std::{collections::BTreeMap, fs, path::Path};

use serde::Deserialize;
use serde_json::{Map, Value};

/// Dialogues share a server and a user, so one that ends `unknown` needs values that no other sends.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    /// The claim that it makes.
    pub name: String,
    /// The ways of being asked in which it can happen. By default, all.
    only_in: Option<Vec<AskedIn>>,
    /// It is from `conversations.yaml`, which MCP doesn't play: there, the calling model keeps the conversation.
    #[serde(skip)]
    needs_conversation: bool,
    /// The server's `--language`. By default, English.
    pub language: Option<String>,
    /// The rows that the backend gives for a GET of each path. Those requests don't count as `sent`.
    #[serde(default)]
    pub lists: BTreeMap<String, Value>,
    /// The backend's first replies. After them, its Nth request gets 201 and `{"id": N}`.
    #[serde(default)]
    pub replies: Vec<BackendReply>,
    pub steps: Vec<Step>,
    /// All that the backend has got by the end.
    pub sent: Vec<Sent>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum AskedIn {
    Words,
    /// The web chat's form.
    OwnForm,
    /// A form in `/chat`, or in MCP from 2025-11-25 on.
    McpForm,
    /// A form in MCP 2025-06-18.
    McpFormWithoutPrefills,
}

/// Who keeps the conversation.
#[derive(Clone, Copy, PartialEq)]
pub enum KeptBy {
    Askback,
    CallingModel,
}

/// What the user does, and what they then see. With a form or a page before them they `fill` and `press`, and
/// otherwise they `say`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// How long the user waits first.
    #[serde(default)]
    pub after_seconds: f64,
    /// Makes `say` a new request. Over MCP, this is the tool that the model calls with it. Write `none` if the
    /// words ask for no tool.
    pub tool: Option<String>,
    pub say: Option<String>,
    /// The fields that the user changes. The others go back as they were shown.
    pub fill: Option<Map<String, Value>>,
    /// By default, the form is simply submitted.
    pub press: Option<Button>,

    /// The kind of question that comes next.
    pub asks: Option<QuestionKind>,
    /// That question's missing fields. Left out, they are not compared.
    pub missing: Option<Vec<String>>,
    /// The status, in place of `asks`.
    pub ends: Option<String>,
    /// Words that the user is shown, in any case.
    #[serde(default)]
    pub mentions: Vec<String>,
    /// Words that they are not shown.
    #[serde(default)]
    pub omits: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Approve,
    Decline,
    Cancel,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    /// Values to give, correct or confirm.
    Values,
    Approval,
    Secret,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackendReply {
    pub status: u16,
    pub body: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sent {
    /// The method and the target, as in `POST /rooms`.
    pub request: String,
    /// The whole body.
    pub body: Value,
    /// Some of the headers, with their names in lower case.
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
}

impl Dialogue {
    pub fn applies_to(&self, asked_in: AskedIn, kept_by: KeptBy) -> bool {
        self.only_in.as_ref().is_none_or(|ways| ways.contains(&asked_in))
            && (kept_by == KeptBy::Askback || !self.needs_conversation)
    }
}

pub fn dialogues() -> Vec<Dialogue> {
    let all_in = |name| serde_saphyr::from_str::<Vec<Dialogue>>(&read(name)).unwrap_or_else(|error| panic!("{error}"));
    let conversations =
        all_in("conversations.yaml").into_iter().map(|one| Dialogue { needs_conversation: true, ..one });
    all_in("dialogues.yaml").into_iter().chain(conversations).collect()
}

pub fn toolset() -> String {
    read("tools.yaml")
}

/// The files are read when the tests run, so that a new dialogue needs no build.
fn read(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/end_to_end/dialogues").join(name)).unwrap()
}
