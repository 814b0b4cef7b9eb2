//! One step of a call, as it is recorded: what the user did with the last question, and what came next. No values.

use askback_core::{
    call::{Approach, Call, Medium, Source, Topic},
    engine::Input,
    outcome::Status,
    question::Question,
    toolset::Tool,
};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use crate::store::{ActiveCall, format::Trail};

/// The most characters of a client's name that are kept.
const LONGEST_CLIENT: usize = 40;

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
    pub channel: Medium,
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
pub(crate) struct AnsweredQuestion {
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
    let extracted = call.known_values().filter(|(name, known)| {
        matches!(known.source, Source::Message | Source::FollowUp)
            && known.confidence < 1.0
            && !trail.checked.contains(name)
    });
    extracted.map(|(name, known)| (name, (known.confidence * 100.0) as u8))
}

impl AnsweredQuestion {
    pub fn of(tool: &Tool, active: &ActiveCall, input: &Input) -> Option<Self> {
        let open = active.call.open_question()?;
        let trail = active.trail.as_ref()?;
        let now = Timestamp::now();
        let reaction = match input {
            _ if now >= open.expires_at => Reaction::Expired,
            Input::Timeout => Reaction::Expired,
            Input::Unseen => Reaction::Unseen,
            _ => Reaction::Answered,
        };
        let is_typed = matches!(input, Input::Message { words: Some(_), .. } | Input::WordsBesideForm { .. });
        let is_review = open.topic == Topic::Review;
        let last = Last {
            put: Put { channel: open.medium, fields: trail.waiting.clone(), due: due(open.expires_at) },
            reaction,
            milliseconds: (tool.timeout - open.expires_at.duration_since(now)).as_millis().max(0) as i64,
            typed_instead: is_typed && open.medium == Medium::Form,
            needless: false,
            checked: Vec::new(),
        };
        let confidences: IndexMap<_, _> = unchecked(&active.call, trail).collect();
        let values = active.call.known_values().filter(|(name, _)| is_review || confidences.contains_key(name));
        let values = values.map(|(name, known)| (name.clone(), (known.value.clone(), confidences.get(name).copied())));
        let showed_values = open.medium != Medium::Words || is_review || open.is_approval;
        Some(Self { last, values: values.collect(), showed_values, is_review: is_review && !open.is_approval })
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
        let is_changed = |name: &str, value: &Value| call.state(name).known().is_none_or(|known| known.value != *value);
        for (name, (value, confidence)) in &values {
            if let Some(confidence) = confidence.filter(|_| is_changed(name, value) || (showed_values && moved_on)) {
                last.checked.push((name.clone(), confidence, is_changed(name, value)));
                trail.checked.push(name.clone());
            }
        }
        let is_same = values.len() == call.known_values().count()
            && !values.iter().any(|(name, (value, _))| is_changed(name, value));
        last.needless = is_review && moved_on && is_same;
        last
    }
}

impl Step {
    /// The step that leads to `question`. It brings the call's trail up to date.
    pub(crate) fn asked(active: &mut ActiveCall, answered: Option<AnsweredQuestion>, question: &Question) -> Self {
        let fields: Vec<String> = question.missing_fields().into_iter().map(String::from).collect();
        let put = Put { channel: question.medium, fields: fields.clone(), due: due(question.expires_at) };
        let chosen = active.capabilities.prefers_words && question.medium == Medium::Words;
        let moved_on = question.topic != Topic::Review && question.notices.is_empty();
        let mut step = Self::new(active, answered, None, moved_on, Next::Asked { put, chosen });
        let trail = active.trail.get_or_insert_default();
        let was_unseen = step.last.as_ref().is_some_and(|last| last.reaction == Reaction::Unseen);
        trail.questions += u32::from(!was_unseen);
        trail.waiting = fields;
        step.client = step.client.filter(|_| was_unseen || question.medium == Medium::Form);
        step
    }

    /// The step that ends the call.
    pub(crate) fn ended(active: &mut ActiveCall, answered: Option<AnsweredQuestion>, status: Status) -> Self {
        let mut step = Self::new(
            active,
            answered,
            Some(status),
            true,
            Next::Ended { status, questions: 0, unchecked: Vec::new() },
        );
        if let (Next::Ended { questions, unchecked: ran, .. }, Some(trail)) = (&mut step.next, &active.trail) {
            *questions = trail.questions;
            ran.extend(
                unchecked(&active.call, trail).filter(|_| status == Status::Done).map(|(_, confidence)| confidence),
            );
        }
        step.client = None;
        step
    }

    fn new(
        active: &mut ActiveCall,
        answered: Option<AnsweredQuestion>,
        status: Option<Status>,
        moved_on: bool,
        next: Next,
    ) -> Self {
        let call = &active.call;
        let is_first = active.trail.is_none();
        let trail =
            active.trail.get_or_insert_with(|| Trail { day: super::day_of(Timestamp::now()), ..Trail::default() });
        let name = |name: &String| name.chars().filter(|letter| !letter.is_control()).take(LONGEST_CLIENT).collect();
        Self {
            call: call.id.clone(),
            tool: call.tool.clone(),
            day: trail.day,
            approach: (*trail.approach.get_or_insert(call.history.approach.unwrap_or(Approach::LlmOnly).into())).into(),
            is_first,
            client: active.client_name.as_ref().map(name),
            last: answered.map(|answered| answered.judge(call, trail, status, moved_on)),
            next,
        }
    }
}
