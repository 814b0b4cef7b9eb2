//! What steps add up to. Reports read only these sums, so they take as long for a million calls as for ten.

use std::collections::HashMap;

use askback_core::{
    call::{Approach, Medium},
    outcome::Status,
};
use serde::{Deserialize, Serialize};

use super::step::{Next, Put, Reaction, Step};

/// The upper bounds, in seconds, of the times to answer that are told apart.
pub(super) const ANSWER_TIMES: [i64; 6] = [5, 15, 30, 60, 300, 900];

/// What is counted. Each group says what its label is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    // Calls, by approach.
    Started,
    Completed,
    Failed,
    Unknown,
    Declined,
    Cancelled,
    Abandoned,
    QuestionsOfCompleted,
    // Questions, by channel.
    Asked,
    Answered,
    Refused,
    Unseen,
    Left,
    Chosen,
    Needless,
    AnswerMilliseconds,
    // Answers, by the position of their time in `ANSWER_TIMES`.
    AnswerTime,
    // By field.
    FieldMissing,
    FieldCorrected,
    FieldAbandoned,
    // Forms, by client.
    ClientForms,
    ClientUnseen,
    // Extracted values, by confidence in hundredths.
    Kept,
    Changed,
    Unchecked,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub day: i64,
    pub tool: String,
    pub measure: Measure,
    pub label: String,
    /// 0, or the second from which it counts.
    pub due: i64,
}

/// One sum as a report reads it.
#[derive(Clone, Debug)]
pub struct Total {
    /// Only [`Measure::Started`] is told apart by day.
    pub(super) day: i64,
    pub(super) tool: String,
    pub(super) measure: Measure,
    pub(super) label: String,
    pub(super) sum: i64,
}

/// Sums by day, tool and due second, and within those by measure and label. A batch has few of either.
#[derive(Default)]
pub struct Counts(HashMap<(i64, String), Vec<Sum>>);

struct Sum {
    measure: Measure,
    due: i64,
    label: String,
    amount: i64,
}

/// Adds to the sums of one day and tool.
struct Sums<'a>(&'a mut Vec<Sum>);

pub(super) fn approach_name(approach: Approach) -> &'static str {
    match approach {
        Approach::LlmOnly => "llm_only",
        Approach::LlmFollowup => "llm_followup",
        Approach::McpElicitation => "mcp_elicitation",
    }
}

pub(super) fn channel_name(channel: Medium) -> &'static str {
    match channel {
        Medium::Form => "form",
        Medium::Words => "words",
        Medium::Page => "page",
    }
}

impl Sums<'_> {
    fn add_due(&mut self, measure: Measure, label: &str, due: i64, amount: i64) {
        match self.0.iter_mut().rev().find(|sum| sum.measure == measure && sum.due == due && sum.label == label) {
            Some(sum) => sum.amount += amount,
            None => self.0.push(Sum { measure, due, label: label.to_owned(), amount }),
        }
    }

    fn add(&mut self, measure: Measure, label: &str, amount: impl Into<i64>) {
        self.add_due(measure, label, 0, amount.into());
    }

    /// Nobody tells us that a user has left. So a question counts as abandoned from when it expires, and an answer
    /// subtracts it again.
    fn add_abandonment(&mut self, put: &Put, approach: &str, amount: i64, due: i64) {
        self.add_due(Measure::Abandoned, approach, due, amount);
        self.add_due(Measure::Left, channel_name(put.channel), due, amount);
        put.fields.iter().for_each(|field| self.add_due(Measure::FieldAbandoned, field, due, amount));
    }
}

impl Counts {
    pub fn iter(&self) -> impl Iterator<Item = (Key, i64)> {
        self.0.iter().flat_map(|((day, tool), sums)| {
            sums.iter().filter(|sum| sum.amount != 0).map(|Sum { measure, due, label, amount }| {
                (Key { day: *day, tool: tool.clone(), measure: *measure, label: label.clone(), due: *due }, *amount)
            })
        })
    }

    pub fn add(&mut self, key: Key, amount: i64) {
        Sums(self.0.entry((key.day, key.tool)).or_default()).add_due(key.measure, &key.label, key.due, amount);
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.iter().for_each(|(key, amount)| self.add(key, amount));
    }

    pub(super) fn add_step(&mut self, step: &Step) {
        let mut sums = Sums(self.0.entry((step.day, step.tool.clone())).or_default());
        let approach = approach_name(step.approach);
        sums.add(Measure::Started, approach, step.is_first);
        if let Some(last) = &step.last {
            let channel = channel_name(last.put.channel);
            sums.add_abandonment(&last.put, approach, -1, last.put.due);
            match last.reaction {
                Reaction::Expired => sums.add_abandonment(&last.put, approach, 1, 0),
                Reaction::Refused => sums.add(Measure::Refused, channel, 1),
                Reaction::Unseen => {
                    sums.add(Measure::Unseen, channel, 1);
                    step.client.iter().for_each(|client| sums.add(Measure::ClientUnseen, client, 1));
                }
                Reaction::Answered => {
                    let time = ANSWER_TIMES.iter().take_while(|bound| last.milliseconds > **bound * 1000).count();
                    sums.add(Measure::Answered, channel, 1);
                    sums.add(Measure::AnswerMilliseconds, channel, last.milliseconds);
                    sums.add(Measure::AnswerTime, &"0123456"[time..=time], 1);
                    sums.add(Measure::Needless, channel, last.needless);
                    sums.add(Measure::Chosen, channel_name(Medium::Words), last.typed_instead);
                }
            }
            for (field, confidence, is_changed) in &last.checked {
                sums.add(if *is_changed { Measure::Changed } else { Measure::Kept }, &confidence.to_string(), 1);
                sums.add(Measure::FieldCorrected, field, *is_changed);
            }
        }
        match &step.next {
            Next::Asked { put, chosen } => {
                sums.add(Measure::Asked, channel_name(put.channel), 1);
                sums.add(Measure::Chosen, channel_name(put.channel), *chosen);
                sums.add_abandonment(put, approach, 1, put.due);
                let is_new = |field: &&String| step.last.as_ref().is_none_or(|last| !last.put.fields.contains(field));
                put.fields.iter().filter(is_new).for_each(|field| sums.add(Measure::FieldMissing, field, 1));
                let forms = step.client.iter().filter(|_| put.channel == Medium::Form);
                forms.for_each(|client| sums.add(Measure::ClientForms, client, 1));
            }
            Next::Ended { status, questions, unchecked } => {
                let measure = match status {
                    Status::Done => Measure::Completed,
                    Status::Failed | Status::NoMatch => Measure::Failed,
                    Status::Unknown => Measure::Unknown,
                    Status::Declined => Measure::Declined,
                    Status::Cancelled => Measure::Cancelled,
                    Status::Expired => return,
                };
                sums.add(measure, approach, 1);
                sums.add(Measure::QuestionsOfCompleted, approach, if *status == Status::Done { *questions } else { 0 });
                unchecked.iter().for_each(|confidence| sums.add(Measure::Unchecked, &confidence.to_string(), 1));
            }
        }
    }
}
