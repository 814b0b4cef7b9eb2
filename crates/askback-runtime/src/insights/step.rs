//! One step of a call, as it is recorded: what the user did with the last question, and what came next. No values.

use askback_core::{
    call::{Approach, Call, Source},
    engine::Input,
    outcome::Status,
    question::{Channel, Question, Topic},
    toolset::Tool,
};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::store::Held;

/// The most characters of a client's name that are kept.
const LONGEST_CLIENT: usize = 40;

/// What a call carries from one step to the next, so that no process need remember it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trail {
    day: i64,
    approach: Option<Approach>,
    questions: u32,
    /// The fields that the open question waits for.
    waiting: Vec<String>,
    /// The extracted values that the user has already been shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    checked: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Step {
    pub(super) call: String,
    pub(super) tool: String,
    #[serde(skip)]
    pub(super) day: i64,
    pub(super) approach: Approach,
    #[serde(skip)]
    pub(super) is_first: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) client: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last: Option<Last>,
    #[serde(flatten)]
    pub(super) next: Next,
}

/// A question that has been put.
#[derive(Debug, Serialize)]
pub(super) struct Put {
    pub channel: Channel,
    pub fields: Vec<String>,
    /// The second from which it counts as abandoned.
    #[serde(skip)]
    pub due: i64,
}

/// What became of the question before.
#[derive(Debug, Serialize)]
pub(super) struct Last {
    #[serde(skip)]
    pub put: Put,
    pub reaction: Reaction,
    pub milliseconds: i64,
    /// The user typed, though they had a form.
    #[serde(skip)]
    pub typed_instead: bool,
    /// Everything came back as it was, with nothing added.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needless: bool,
    /// The extracted values that were shown: field, confidence in hundredths, and whether it was changed.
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
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Next {
    Asked {
        #[serde(flatten)]
        put: Put,
        #[serde(skip)]
        chosen: bool,
    },
    Ended {
        status: Status,
        questions: u32,
        /// The confidences of the extracted values that ran with nobody looking.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unchecked: Vec<u8>,
    },
}

/// A call's open question as an input finds it.
pub struct Before {
    last: Last,
    /// Its values, if it could have been needless or any was extracted. With each, its confidence if it is unchecked.
    values: IndexMap<String, (Value, Option<u8>)>,
    showed_values: bool,
    is_review: bool,
}

fn due(expires_at: Timestamp) -> i64 {
    expires_at.as_second() + 1
}

/// The values that were extracted and that nobody has looked at, with their confidences in hundredths.
fn unchecked<'a>(call: &'a Call, trail: &'a Trail) -> impl Iterator<Item = (&'a String, u8)> {
    let extracted = call.values.iter().filter(|(name, known)| {
        matches!(known.source, Source::Message | Source::FollowUp)
            && known.confidence < 1.0
            && !trail.checked.contains(name)
    });
    extracted.map(|(name, known)| (name, (known.confidence * 100.0) as u8))
}

impl Before {
    pub fn of(tool: &Tool, held: &Held, input: &Input) -> Option<Self> {
        let (open, trail, now) = (held.call.open.as_ref()?, held.trail.as_ref()?, Timestamp::now());
        let reaction = match input {
            _ if now >= open.expires_at => Reaction::Expired,
            Input::Timeout => Reaction::Expired,
            Input::Unseen => Reaction::Unseen,
            _ => Reaction::Answered,
        };
        let is_typed = matches!(input, Input::Message { words: Some(_), .. } | Input::Beside { .. });
        let is_review = open.topic == Topic::Review;
        let last = Last {
            put: Put { channel: open.channel, fields: trail.waiting.clone(), due: due(open.expires_at) },
            reaction,
            milliseconds: (tool.timeout - open.expires_at.duration_since(now)).as_millis().max(0) as i64,
            typed_instead: is_typed && open.channel == Channel::Form,
            needless: false,
            checked: Vec::new(),
        };
        let confidences: IndexMap<_, _> = unchecked(&held.call, trail).collect();
        let values = held.call.values.iter().filter(|(name, _)| is_review || confidences.contains_key(name));
        let values = values.map(|(name, known)| (name.clone(), (known.value.clone(), confidences.get(name).copied())));
        let showed_values = open.channel != Channel::Words || is_review || open.approval;
        Some(Self { last, values: values.collect(), showed_values, is_review: is_review && !open.approval })
    }

    /// `moved_on` is false if the same thing is asked again, when the answer vouches for nothing.
    fn judge(self, call: &Call, trail: &mut Trail, status: Option<Status>, moved_on: bool) -> Last {
        let Self { mut last, values, showed_values, is_review } = self;
        if matches!(status, Some(Status::Declined | Status::Cancelled)) {
            last.reaction = Reaction::Refused;
        }
        if last.reaction != Reaction::Answered {
            return last;
        }
        let is_changed = |name: &str, value: &Value| call.values.get(name).is_none_or(|known| known.value != *value);
        for (name, (value, confidence)) in &values {
            if let Some(confidence) = confidence.filter(|_| is_changed(name, value) || (showed_values && moved_on)) {
                last.checked.push((name.clone(), confidence, is_changed(name, value)));
                trail.checked.push(name.clone());
            }
        }
        let is_same =
            values.len() == call.values.len() && !values.iter().any(|(name, (value, _))| is_changed(name, value));
        last.needless = is_review && moved_on && is_same;
        last
    }
}

impl Step {
    /// The step that leads to `question`. It brings the call's trail up to date.
    pub fn asked(held: &mut Held, before: Option<Before>, question: &Question) -> Self {
        let fields: Vec<String> = question.missing_fields().into_iter().map(String::from).collect();
        let put = Put { channel: question.channel, fields: fields.clone(), due: due(question.expires_at) };
        let chosen = held.client.prefers_words && question.channel == Channel::Words;
        let moved_on = question.topic != Topic::Review && question.note.is_none();
        let mut step = Self::new(held, before, None, moved_on, Next::Asked { put, chosen });
        let trail = held.trail.get_or_insert_default();
        let was_unseen = step.last.as_ref().is_some_and(|last| last.reaction == Reaction::Unseen);
        (trail.questions, trail.waiting) = (trail.questions + u32::from(!was_unseen), fields);
        step.client = step.client.filter(|_| was_unseen || question.channel == Channel::Form);
        step
    }

    /// The step that ends the call.
    pub fn ended(held: &mut Held, before: Option<Before>, status: Status) -> Self {
        let mut step =
            Self::new(held, before, Some(status), true, Next::Ended { status, questions: 0, unchecked: Vec::new() });
        if let (Next::Ended { questions, unchecked: ran, .. }, Some(trail)) = (&mut step.next, &held.trail) {
            *questions = trail.questions;
            ran.extend(
                unchecked(&held.call, trail).filter(|_| status == Status::Done).map(|(_, confidence)| confidence),
            );
        }
        step.client = None;
        step
    }

    fn new(held: &mut Held, before: Option<Before>, status: Option<Status>, moved_on: bool, next: Next) -> Self {
        let (call, is_first) = (&held.call, held.trail.is_none());
        let trail =
            held.trail.get_or_insert_with(|| Trail { day: super::day_of(Timestamp::now()), ..Trail::default() });
        let name = |name: &String| name.chars().filter(|letter| !letter.is_control()).take(LONGEST_CLIENT).collect();
        Self {
            call: call.id.clone(),
            tool: call.tool.clone(),
            day: trail.day,
            approach: *trail.approach.get_or_insert(call.approach.unwrap_or(Approach::LlmOnly)),
            is_first,
            client: held.caller.as_ref().map(name),
            last: before.map(|before| before.judge(call, trail, status, moved_on)),
            next,
        }
    }
}
