//! A call: one use of a tool, from the request to its outcome, as plain data.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    lookup::Finding,
    question::{Channel, Topic},
    toolset::{Choice, Tool},
};

/// Everything that the engine remembers between two inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Unique, and hard to guess.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// The [`Tool::fingerprint`] that the open question was made for.
    pub fingerprint: String,
    /// How many inputs it has taken. An answer is for one round, and no other.
    pub round: u32,
    /// The valid values so far, by field name.
    pub values: IndexMap<String, Known>,
    /// That the tool is right, and that nothing the user said was missed.
    pub confidence: f64,
    /// The question that waits for an answer.
    pub open: Option<Open>,
    /// The first decision that the engine took.
    pub approach: Option<Approach>,
    /// The user has answered a form, or the page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answered_form: bool,
    /// The sensitive fields whose secrets the runtime has kept from before. It sets this ahead of each input.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remembered: BTreeSet<String>,
    /// An earlier call with the same values may have run, so this one needs approval.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// The sensitive fields whose secrets came with the latest input. They are gone by the next.
    #[serde(skip)]
    pub(crate) supplied: BTreeSet<String>,
    /// The arguments that the user has approved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) approved: Option<crate::outcome::Arguments>,
    /// Fields to ask for again, with the reason if a value was refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) reopened: IndexMap<String, Option<String>>,
    /// Fields that the user has answered, confirmed or skipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) settled: BTreeSet<String>,
    /// What has been looked up for the fields with `choices`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) sought: IndexMap<String, Sought>,
    /// Rounds in a row without progress.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) stalls: u8,
    /// How often the action has refused its values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) refusals: u8,
    /// Fields that the action last refused for having no value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) demanded: BTreeSet<String>,
    /// Set while it is unclear which tool is meant.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) undecided: Option<Undecided>,
    /// Set while the action waits for the answer to its own question. `values` then holds that answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) relayed: Option<Box<Relayed>>,
    /// The ticket of the action's own question, and the MCP result that answers it. The action goes on from there.
    #[serde(skip)]
    pub answer: Option<(String, Value)>,
}

/// A value, and how it came to be known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    /// It is valid for its field.
    pub value: Value,
    /// Who gave it.
    pub source: Source,
    /// From 0 to 1.
    pub confidence: f64,
}

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Read from the user's request.
    Message,
    /// Read from the user's answer in words.
    FollowUp,
    /// Sent in a form.
    Form,
    /// Sent from the page.
    Page,
    /// An argument from the calling program or model, taken at its word.
    Caller,
    /// The parameter's default.
    Default,
}

/// The part of a question that can't be made again from the call's values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open {
    /// How it was put.
    pub channel: Channel,
    /// What an answer in words is about.
    pub topic: Topic,
    /// A yes to it approves the call.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approval: bool,
    /// A reaction to the last answer, said before the question.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<String>,
    /// From this moment an answer is too late.
    pub expires_at: Timestamp,
}

/// How a call set out to get its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Approach {
    /// It needed no question.
    LlmOnly,
    /// It asked in words.
    LlmFollowup,
    /// It asked with a form, or on the page.
    McpElicitation,
}

/// What has been looked up for one field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sought {
    /// The values of the other fields that the lookup was made with.
    pub given: Vec<Value>,
    /// By name. The empty name has what is offered while there is none.
    pub findings: IndexMap<String, Finding>,
    /// What a caller last passed for the field.
    pub passed: Value,
}

/// A request that fits several tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Undecided {
    pub request: String,
    pub tools: Vec<Choice>,
}

/// A question that an action asks while it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerQuestion {
    /// What the action knows it by.
    pub ticket: String,
    /// The question.
    pub message: String,
    /// The JSON Schema of its answer.
    pub form: Value,
    /// What the action was run with.
    pub arguments: crate::outcome::Arguments,
}

/// An action's question, and the call as it was when the action began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Relayed {
    pub relay: ServerQuestion,
    pub call: Call,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Call {
    /// A call that has taken no input yet.
    pub fn new(id: String, tool: &Tool) -> Self {
        Self {
            id,
            tool: tool.name.clone(),
            fingerprint: tool.fingerprint.clone(),
            round: 0,
            values: IndexMap::new(),
            confidence: 1.0,
            open: None,
            approach: None,
            answered_form: false,
            remembered: BTreeSet::new(),
            repeats: false,
            supplied: BTreeSet::new(),
            approved: None,
            reopened: IndexMap::new(),
            settled: BTreeSet::new(),
            sought: IndexMap::new(),
            stalls: 0,
            refusals: 0,
            demanded: BTreeSet::new(),
            undecided: None,
            relayed: None,
            answer: None,
        }
    }

    /// The values that are for the tool, even while its action's own question is open.
    pub fn own_values(&self) -> &IndexMap<String, Known> {
        self.relayed.as_ref().map_or(&self.values, |relayed| &relayed.call.values)
    }

    /// Names this round's question.
    pub fn question_id(&self) -> String {
        format!("{}-{}", self.id, self.round)
    }

    /// The call and the round that a question's id names.
    pub fn parse_question_id(id: &str) -> Option<(&str, u32)> {
        let (call, round) = id.trim().rsplit_once('-')?;
        call.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((call, round.parse().ok()?))
    }

    /// The lowest confidence in the call: its own, or a value's.
    pub fn weakest_confidence(&self) -> f64 {
        self.values.values().map(|known| known.confidence).fold(self.confidence, f64::min)
    }
}
