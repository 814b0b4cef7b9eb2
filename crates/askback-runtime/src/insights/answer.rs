//! What the user did with a question, and what that says of the values that it showed.

use askback_core::{
    call::{Call, Medium, Source, Topic},
    engine::Input,
    outcome::Status,
    question::Question,
    toolset::Tool,
};
use indexmap::{IndexMap, IndexSet};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use super::NO_TOOL;
use crate::store::{
    ActiveCall,
    format::{LastQuestion, Trail},
};

/// A question that has been put.
#[derive(Debug, Serialize)]
pub(super) struct Put {
    pub channel: Medium,
    /// The fields that are absent, unsure or rejected.
    pub fields: Vec<String>,
    /// Those of them that the user is asked about now, and so leaves at.
    pub asked_about: Vec<String>,
    /// The second from which it counts as abandoned.
    #[serde(skip)]
    pub due: i64,
}

/// What became of a call's last question.
#[derive(Debug, Serialize)]
pub(super) struct Last {
    /// The tool under which the question was counted.
    #[serde(skip)]
    pub tool: String,
    #[serde(skip)]
    pub put: Put,
    pub reaction: Reaction,
    pub milliseconds: i64,
    /// Everything came back as it was, with nothing added.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needless: bool,
    /// It was a review, and the user said no.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rejected: bool,
    /// The extracted values that were shown: field, confidence in hundredths, and whether it was wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checked: Vec<(String, u8, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reaction {
    Answered,
    Refused,
    Unseen,
    Expired,
    /// askback ended the call before the user could answer.
    Withdrawn,
}

/// A call's open question as an input finds it.
pub(crate) struct AnsweredQuestion {
    pub(super) question: LastQuestion,
    last: Last,
    /// The user typed, though they had a form.
    pub(super) typed_instead: bool,
    /// Its values, if it could have been needless or any was extracted. With each, its confidence if it is unchecked.
    values: IndexMap<String, (Value, Option<u8>)>,
    showed_values: bool,
    is_review: bool,
}

/// The name under which a field is counted. All rows count together: `lines.0.price` is `lines.price`.
fn counted_name(field: &str) -> String {
    let is_row_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = field.split('.').enumerate().filter(|(at, part)| *at == 0 || !is_row_number(part));
    parts.map(|(_, part)| part).collect::<Vec<_>>().join(".")
}

fn counted_names<'a>(fields: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    fields.into_iter().map(counted_name).collect::<IndexSet<_>>().into_iter().collect()
}

fn due(expires_at: Timestamp) -> i64 {
    expires_at.as_second() + 1
}

/// The values that were extracted and that nobody has looked at, with their confidences in hundredths.
pub(super) fn unchecked<'a>(call: &'a Call, trail: &'a Trail) -> impl Iterator<Item = (&'a String, u8)> {
    let extracted = call.known_values().filter(|(name, known)| {
        matches!(known.source, Source::Message | Source::FollowUp)
            && known.confidence < 1.0
            && !trail.checked.contains(name)
    });
    extracted.map(|(name, known)| (name, (known.confidence * 100.0) as u8))
}

impl Put {
    pub fn of(question: &Question) -> Self {
        let fields = match question.topic {
            // Its one entry is no field of any tool.
            Topic::Tool => Vec::new(),
            _ => counted_names(question.missing_fields()),
        };
        let asked_about = match (question.medium, &question.topic) {
            (Medium::Words, Topic::Field(name)) => vec![counted_name(name)],
            (Medium::Words, Topic::Review) => counted_names(question.flagged().map(|entry| entry.name.as_str())),
            (_, Topic::Change) => Vec::new(),
            _ => fields.clone(),
        };
        Self { channel: question.medium, fields, asked_about, due: due(question.expires_at) }
    }
}

impl Last {
    /// The question that `trail` ends with, to which the user reacted at the time `at`.
    pub fn new(question: &LastQuestion, trail: &Trail, reaction: Reaction, at: Timestamp) -> Self {
        Self {
            tool: if trail.has_no_tool { NO_TOOL.into() } else { question.tool.clone() },
            put: Put {
                channel: question.medium.into(),
                fields: trail.waiting.clone(),
                asked_about: trail.asked_about.as_ref().unwrap_or(&trail.waiting).clone(),
                due: due(question.expires_at),
            },
            reaction,
            milliseconds: trail.asked_at.map_or(0, |asked_at| at.duration_since(asked_at).as_millis().max(0) as i64),
            needless: false,
            rejected: false,
            checked: Vec::new(),
        }
    }
}

impl AnsweredQuestion {
    pub fn of(tool: &Tool, active: &ActiveCall, input: &Input) -> Option<Self> {
        let (open, trail) = active.call.open_question().zip(active.trail.as_ref())?;
        let question = active.counted_question()?;
        let now = Timestamp::now();
        let reaction = match input {
            _ if open.has_expired(now) => Reaction::Expired,
            Input::Timeout => Reaction::Expired,
            Input::Unseen => Reaction::Unseen,
            _ => Reaction::Answered,
        };
        let mut last = Last::new(&question, trail, reaction, now);
        if trail.asked_at.is_none() {
            // The question is from before an upgrade, so only its expiry says when it was put.
            last.milliseconds = (tool.timeout - open.expires_at.duration_since(now)).as_millis().max(0) as i64;
        }
        let is_typed = matches!(input, Input::Message { words: Some(_), .. } | Input::WordsBesideForm { .. });
        let is_review = open.topic == Topic::Review;
        let confidences: IndexMap<_, _> = unchecked(&active.call, trail).collect();
        let values = active.call.known_values().filter(|(name, _)| is_review || confidences.contains_key(name));
        let values = values.map(|(name, known)| (name.clone(), (known.value.clone(), confidences.get(name).copied())));
        Some(Self {
            question,
            last,
            typed_instead: is_typed && open.medium == Medium::Form,
            values: values.collect(),
            showed_values: open.medium != Medium::Words || is_review || open.is_approval,
            is_review: is_review && !open.is_approval,
        })
    }

    /// `moved_on` is false if the same thing is asked again, when the answer vouches for nothing.
    pub(super) fn judge(mut self, call: &Call, trail: &mut Trail, status: Option<Status>, moved_on: bool) -> Last {
        match status {
            Some(Status::Declined | Status::Cancelled) => self.last.reaction = Reaction::Refused,
            Some(Status::Expired) => self.last.reaction = Reaction::Expired,
            _ => {}
        }
        if self.is_review && status == Some(Status::Declined) {
            self.blame_doubted_values();
        } else if self.last.reaction == Reaction::Answered {
            self.compare_values(call, trail, moved_on);
        }
        self.last
    }

    /// "No" to a review says that something in it was wrong: the values that it flagged, or else the least sure one.
    fn blame_doubted_values(&mut self) {
        let extracted = || self.values.iter().filter_map(|(name, (_, confidence))| Some((name, (*confidence)?)));
        let mut doubted: Vec<_> =
            extracted().filter(|(name, _)| self.last.put.asked_about.contains(&counted_name(name))).collect();
        if doubted.is_empty() {
            doubted.extend(extracted().min_by_key(|(_, confidence)| *confidence));
        }
        self.last.rejected = true;
        self.last.checked =
            doubted.into_iter().map(|(name, confidence)| (counted_name(name), confidence, true)).collect();
    }

    fn compare_values(&mut self, call: &Call, trail: &mut Trail, moved_on: bool) {
        let is_changed = |name: &str, value: &Value| call.state(name).known().is_none_or(|known| known.value != *value);
        for (name, (value, confidence)) in &self.values {
            let was_vouched_for = self.showed_values && moved_on;
            if let Some(confidence) = confidence.filter(|_| is_changed(name, value) || was_vouched_for) {
                self.last.checked.push((counted_name(name), confidence, is_changed(name, value)));
                trail.checked.push(name.clone());
            }
        }
        let is_same = self.values.len() == call.known_values().count()
            && !self.values.iter().any(|(name, (value, _))| is_changed(name, value));
        self.last.needless = self.is_review && moved_on && is_same;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_of_all_rows_are_counted_together() {
        let fields = ["lines.0.price", "lines.12.price", "lines.1", "address.line2", "2027.total"];
        assert_eq!(counted_names(fields), ["lines.price", "lines", "address.line2", "2027.total"]);
    }
}
