//! What steps add up to. Reports read only these sums, so they take as long for a million calls as for ten.

use std::collections::HashMap;

use askback_core::{
    call::{Approach, Medium},
    outcome::Status,
};
use serde::{Deserialize, Serialize};

use super::{
    answer::{Last, Put, Reaction},
    step::{Next, Step},
};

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
    Rejected,
    AnswerMilliseconds,
    // Answers, by the position of their time in `ANSWER_TIMES`.
    AnswerTime,
    // By field.
    FieldMissing,
    FieldCorrected,
    /// A question about it expired, or was refused.
    FieldAbandoned,
    // Forms, by client.
    ClientForms,
    ClientUnseen,
    // Extracted values, by confidence in hundredths.
    Kept,
    Changed,
    Unchecked,
}

impl Measure {
    /// The ways in which a call ends.
    pub(super) const ENDINGS: [Self; 6] =
        [Self::Completed, Self::Failed, Self::Unknown, Self::Declined, Self::Cancelled, Self::Abandoned];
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
    fn add_abandonment(&mut self, put: &Put, approach: &str, amount: i64) {
        self.add_due(Measure::Abandoned, approach, put.due, amount);
        self.add_due(Measure::Left, channel_name(put.channel), put.due, amount);
        put.asked_about.iter().for_each(|field| self.add_due(Measure::FieldAbandoned, field, put.due, amount));
    }

    fn add_question(&mut self, step: &Step, put: &Put) {
        self.add(Measure::Asked, channel_name(put.channel), 1);
        self.add_abandonment(put, approach_name(step.approach), 1);
        let is_new = |field: &&String| step.last.as_ref().is_none_or(|last| !last.put.fields.contains(field));
        put.fields.iter().filter(is_new).for_each(|field| self.add(Measure::FieldMissing, field, 1));
        let forms = step.client.iter().filter(|_| put.channel == Medium::Form);
        forms.for_each(|client| self.add(Measure::ClientForms, client, 1));
    }

    fn add_reaction(&mut self, step: &Step, last: &Last) {
        let channel = channel_name(last.put.channel);
        self.add_abandonment(&last.put, approach_name(step.approach), -1);
        match last.reaction {
            Reaction::Expired => self.add(Measure::Left, channel, 1),
            Reaction::Refused => self.add(Measure::Refused, channel, 1),
            Reaction::Withdrawn => {}
            Reaction::Unseen => {
                self.add(Measure::Unseen, channel, 1);
                step.client.iter().for_each(|client| self.add(Measure::ClientUnseen, client, 1));
            }
            Reaction::Answered => {
                let time = ANSWER_TIMES.iter().take_while(|bound| last.milliseconds > **bound * 1000).count();
                self.add(Measure::Answered, channel, 1);
                self.add(Measure::AnswerMilliseconds, channel, last.milliseconds);
                self.add(Measure::AnswerTime, &time.to_string(), 1);
            }
        }
        if matches!(last.reaction, Reaction::Expired | Reaction::Refused) {
            last.put.asked_about.iter().for_each(|field| self.add(Measure::FieldAbandoned, field, 1));
        }
        self.add(Measure::Needless, channel, last.needless);
        self.add(Measure::Rejected, channel, last.rejected);
        for (field, confidence, was_wrong) in &last.checked {
            self.add(if *was_wrong { Measure::Changed } else { Measure::Kept }, &confidence.to_string(), 1);
            self.add(Measure::FieldCorrected, field, *was_wrong);
        }
    }

    fn add_ending(&mut self, approach: &str, status: Status, questions: u32, unchecked: &[u8]) {
        let measure = match status {
            Status::Done => Measure::Completed,
            Status::Failed | Status::NoMatch => Measure::Failed,
            Status::Unknown => Measure::Unknown,
            Status::Declined => Measure::Declined,
            Status::Cancelled => Measure::Cancelled,
            Status::Expired => Measure::Abandoned,
        };
        self.add(measure, approach, 1);
        self.add(Measure::QuestionsOfCompleted, approach, if status == Status::Done { questions } else { 0 });
        unchecked.iter().for_each(|confidence| self.add(Measure::Unchecked, &confidence.to_string(), 1));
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

    fn of(&mut self, day: i64, tool: &str) -> Sums<'_> {
        Sums(self.0.entry((day, tool.to_owned())).or_default())
    }

    pub(super) fn add_step(&mut self, step: &Step) {
        let approach = approach_name(step.approach);
        // Once the user has said which tool they meant, the call is counted under that one.
        let has_moved = step.last.as_ref().is_some_and(|last| last.tool != step.tool);
        if let Some(last) = &step.last {
            let mut earlier = self.of(step.day, &last.tool);
            earlier.add_reaction(step, last);
            earlier.add(Measure::Started, approach, -i64::from(has_moved));
        }
        let mut sums = self.of(step.day, &step.tool);
        sums.add(Measure::Started, approach, step.is_first || has_moved);
        step.chosen.iter().for_each(|channel| sums.add(Measure::Chosen, channel_name(*channel), 1));
        match &step.next {
            Next::Asked(put) => sums.add_question(step, put),
            Next::Pending {} => {}
            Next::Ended { status, questions, unchecked } => sums.add_ending(approach, *status, *questions, unchecked),
        }
    }
}
