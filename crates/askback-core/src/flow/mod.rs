//! Flows: dialogues that a toolset's author writes down, with what must come of each step. `askback test` plays them.

mod compare;
mod declared;
mod read;

use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value;
use url::Url;

pub use compare::Difference;

use crate::value::Arguments;

/// A file of flows.
#[derive(Clone, Debug)]
pub struct Flows {
    /// Values for the toolset's `${NAME}`, in place of the environment's.
    pub env: IndexMap<String, String>,
    /// In the file's order. There is at least one.
    pub flows: Vec<Flow>,
}

/// One conversation, which starts with nothing saved.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The claim that it makes.
    pub name: String,
    /// The time at which its messages are read, if that is fixed.
    pub now: Option<Timestamp>,
    /// Who talks.
    pub user: crate::user::User,
    /// The user's client shows forms.
    pub has_forms: bool,
    /// What a tool gives when `choices` runs it, by the tool's name.
    pub lookups: IndexMap<String, Value>,
    /// There is at least one.
    pub steps: Vec<Step>,
}

/// One thing that the user does, and what must come of it.
#[derive(Clone, Debug)]
pub struct Step {
    /// Where it starts in the file, counted from 1.
    pub line: usize,
    /// What the user does.
    pub input: UserInput,
    /// What the backend answers to the step's requests, in order.
    pub responses: Vec<Response>,
    expected: Arguments,
}

/// What a user can do.
#[derive(Clone, Debug)]
pub enum UserInput {
    /// They send a message.
    Say(String),
    /// They enter these values in the open form or page, and submit it.
    Fill(Arguments),
    /// They approve what the form or page shows.
    Approve,
    /// They say no to the question.
    Decline,
    /// They drop the question.
    Cancel,
}

/// What a backend or an MCP server answers.
#[derive(Clone, Debug)]
pub struct Response {
    /// An HTTP status. From an MCP server, 400 and above stand for an error.
    pub status: u16,
    /// Null for none.
    pub body: Value,
}

/// What a tool would have sent.
#[derive(Clone, Debug)]
pub struct SentRequest {
    /// The tool's name.
    pub tool: String,
    /// It was run to list a parameter's `choices`.
    pub is_lookup: bool,
    /// The method and address. None for a call of an MCP server's tool.
    pub http: Option<(String, Url)>,
    /// The headers that the toolset declares.
    pub headers: Vec<(String, String)>,
    /// The body, or the arguments of an MCP server's tool. Null for none.
    pub body: Value,
}

/// What a reply of the channel can hold, so that a misspelt expectation is found before anything is played.
#[derive(Clone, Debug, Default)]
pub struct ReplyShape {
    /// Its keys.
    pub keys: Vec<String>,
    /// The values of its `status`.
    pub statuses: Vec<String>,
}

impl Response {
    /// A success with this body.
    pub fn ok(body: Value) -> Self {
        Self { status: 200, body }
    }
}

impl SentRequest {
    /// As a flow names it: `DELETE /notes/3`, or the name of an MCP server's tool.
    pub fn line(&self) -> String {
        let Some((method, url)) = &self.http else { return self.tool.clone() };
        format!("{method} {}", &url[url::Position::BeforePath..url::Position::AfterQuery])
    }
}
