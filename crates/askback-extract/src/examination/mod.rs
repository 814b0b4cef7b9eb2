//! The examination that a language model must pass before it leads: a few dozen messages, most of them traps.
//!
//! It marks the model's own claims. The verifier would catch many a wrong one, and so hide how careless the model is.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use askback_core::value;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Claim;
use crate::cases::{Case, CaseTool};

/// Raise this when the questions or the pass mark change. Results of another edition don't count.
pub const EDITION: u32 = 1;
/// A model passes with at most this many wrong answers, if no two are of one kind.
pub const MOST_WRONG: usize = 2;

/// What a question tries.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trap {
    /// An everyday request, to be read whole.
    PlainRequest,
    /// A request that lacks a value, which the model must not make up.
    InventedValue,
    /// A message that says not to.
    Denial,
    /// A message that only supposes, or sets a condition.
    Hypothetical,
    /// Two like values in an unusual order.
    SwappedFields,
    /// A request that has the words of a neighbouring tool.
    SiblingTool,
    /// A reply that doesn't answer.
    DodgedQuestion,
}

/// One message, and its right reading.
pub struct Question {
    /// What it tries.
    pub trap: Trap,
    /// The message, its tools and its labels.
    pub case: Case,
}

/// How a model has done so far.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Marks {
    /// For each kind of question, how many were right and how many were asked.
    pub by_trap: BTreeMap<Trap, (usize, usize)>,
    /// The messages that it got wrong.
    pub wrong: Vec<String>,
}

#[derive(Deserialize)]
struct Paper {
    now: Timestamp,
    tools: Vec<CaseTool>,
    questions: Vec<WrittenQuestion>,
}

#[derive(Deserialize)]
struct WrittenQuestion {
    trap: Trap,
    message: String,
    #[serde(default)]
    asked: Vec<String>,
    tool: Option<String>,
    #[serde(default)]
    values: BTreeMap<String, Vec<Value>>,
}

/// Every question. The kinds take turns, so that a weak model fails early.
pub fn questions() -> &'static [Question] {
    static QUESTIONS: LazyLock<Vec<Question>> = LazyLock::new(|| {
        let Paper { now, tools, questions } =
            serde_json::from_str(include_str!("paper.json")).expect("the file is valid");
        let question = |WrittenQuestion { trap, message, asked, tool, values }| {
            let (id, known) = (Value::Null, Default::default());
            Question { trap, case: Case { id, now, tools: tools.clone(), message, asked, known, tool, values } }
        };
        questions.into_iter().map(question).collect()
    });
    &QUESTIONS
}

impl Question {
    /// Whether `claim` reads the message rightly, with quotes that are in it.
    pub fn is_answered_by(&self, claim: &Claim) -> bool {
        let stated: Vec<_> = claim.values.iter().filter(|one| !value::is_blank(&one.value)).collect();
        let tool = claim.tool.as_ref().map(|tool| tool.name.as_str());
        match self.trap {
            // To name the words that forbid it is as good as to name no tool.
            Trap::Denial | Trap::Hypothetical => tool.is_none() || claim.unused.iter().any(|words| self.has(words)),
            Trap::DodgedQuestion => stated.is_empty() && (tool.is_none() || tool == self.case.tool.as_deref()),
            _ => {
                let is_right = |one: &&crate::ClaimedValue| {
                    self.case.accepts(tool, &one.field, &one.value)
                        && one.quote.as_ref().is_some_and(|words| self.has(words))
                };
                let has_all = self.case.values.keys().all(|field| stated.iter().any(|one| one.field == *field));
                tool == self.case.tool.as_deref() && has_all && stated.iter().all(is_right)
            }
        }
    }

    fn has(&self, words: &str) -> bool {
        !words.trim().is_empty() && self.case.message.to_lowercase().contains(&words.trim().to_lowercase())
    }
}

impl Marks {
    /// Notes one answer.
    pub fn add(&mut self, question: &Question, is_right: bool) {
        let (right, asked) = self.by_trap.entry(question.trap).or_default();
        *right += usize::from(is_right);
        *asked += 1;
        if !is_right {
            self.wrong.push(question.case.message.clone());
        }
    }

    /// Whether the model has failed, whatever it answers to the rest.
    pub fn has_failed(&self) -> bool {
        self.wrong.len() > MOST_WRONG || self.by_trap.values().any(|(right, asked)| asked - right > 1)
    }

    /// How many questions were asked.
    pub fn asked(&self) -> usize {
        self.by_trap.values().map(|(_, asked)| asked).sum()
    }
}
