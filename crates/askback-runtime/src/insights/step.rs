//! One step of a call, as it is recorded: what the user did with the last question, and what came next. No values.

use askback_core::{
    call::{Approach, Medium, Topic},
    outcome::Status,
    question::Question,
};
use jiff::Timestamp;
use serde::Serialize;

use super::{
    NO_TOOL,
    answer::{AnsweredQuestion, Last, Put, Reaction, unchecked},
    day_of,
};
use crate::store::{
    ActiveCall,
    format::{LostCall, Trail},
};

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
    /// The channels that the user has chosen now, for the first time in this call.
    #[serde(skip)]
    pub(super) chosen: Vec<Medium>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last: Option<Last>,
    #[serde(flatten)]
    pub(super) next: Next,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Next {
    Asked(Put),
    /// It waits for an approver.
    Pending {},
    Ended {
        status: Status,
        questions: u32,
        /// The confidences of the extracted values that ran with nobody looking.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unchecked: Vec<u8>,
    },
}

impl Step {
    /// The step that leads to `question`. It brings the call's trail up to date.
    pub(crate) fn asked(active: &mut ActiveCall, answered: Option<AnsweredQuestion>, question: &Question) -> Self {
        let put = Put::of(question);
        let (waiting, asked_about) = (put.fields.clone(), put.asked_about.clone());
        let is_preferred = match question.medium {
            Medium::Words => active.capabilities.prefers_words,
            Medium::Form => active.prefers_form,
            Medium::Page => false,
        };
        let moved_on = question.topic != Topic::Review && question.notices.is_empty();
        let mut step = Self::new(active, answered, None, moved_on, Next::Asked(put));
        let trail = active.trail.get_or_insert_default();
        let was_unseen = step.last.as_ref().is_some_and(|last| last.reaction == Reaction::Unseen);
        trail.questions += u32::from(!was_unseen);
        trail.asked_about = (asked_about != waiting).then_some(asked_about);
        trail.waiting = waiting;
        trail.asked_at = Some(Timestamp::now());
        trail.has_no_tool = question.topic == Topic::Tool;
        if trail.has_no_tool {
            step.tool = NO_TOOL.into();
        }
        if is_preferred {
            step.note_choice(question.medium, trail);
        }
        step.client = step.client.filter(|_| was_unseen || question.medium == Medium::Form);
        step
    }

    /// The step after which the call waits for an approver.
    pub(crate) fn pending(active: &mut ActiveCall, answered: Option<AnsweredQuestion>) -> Self {
        let step = Self { client: None, ..Self::new(active, answered, None, true, Next::Pending {}) };
        active.trail.get_or_insert_default().has_no_tool = false;
        step
    }

    /// The step that ends the call. `has_chosen_tool` says that the answer named the tool that is meant.
    pub(crate) fn ended(
        active: &mut ActiveCall,
        answered: Option<AnsweredQuestion>,
        status: Status,
        has_chosen_tool: bool,
    ) -> Self {
        let questions = active.trail.as_ref().map_or(0, |trail| trail.questions);
        let ending = Next::Ended { status, questions, unchecked: Vec::new() };
        let mut step = Self::new(active, answered, Some(status), true, ending);
        let trail = active.trail.get_or_insert_default();
        if let (Next::Ended { unchecked: ran_unseen, .. }, Status::Done) = (&mut step.next, status) {
            ran_unseen.extend(unchecked(&active.call, trail).map(|(_, confidence)| confidence));
        }
        if trail.has_no_tool && !has_chosen_tool {
            step.tool = NO_TOOL.into();
        }
        step.client = None;
        step
    }

    /// The step that ends a call which the engine did not see end.
    pub(crate) fn lost(call: LostCall, status: Status) -> Self {
        let at = call.claimed_at.unwrap_or_else(Timestamp::now);
        let is_first = call.trail.is_none();
        let trail = call.trail.unwrap_or_else(|| Trail { day: day_of(at), ..Trail::default() });
        let last = call.question.map(|question| {
            let reaction = match call.claimed_at {
                Some(_) => Reaction::Answered,
                None if at >= question.expires_at => Reaction::Expired,
                None => Reaction::Withdrawn,
            };
            Last::new(&question, &trail, reaction, at)
        });
        Self {
            call: call.id,
            tool: if trail.has_no_tool && call.claimed_at.is_none() { NO_TOOL.into() } else { call.tool },
            day: trail.day,
            approach: trail.approach.map_or(Approach::LlmOnly, Approach::from),
            is_first,
            client: None,
            chosen: Vec::new(),
            last,
            next: Next::Ended { status, questions: trail.questions, unchecked: Vec::new() },
        }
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
        let trail = active.trail.get_or_insert_with(|| Trail { day: day_of(Timestamp::now()), ..Trail::default() });
        let name = |name: &String| name.chars().filter(|letter| !letter.is_control()).take(LONGEST_CLIENT).collect();
        let typed_instead = answered.as_ref().is_some_and(|answered| answered.typed_instead);
        let mut step = Self {
            call: call.id.clone(),
            tool: call.tool.clone(),
            day: trail.day,
            approach: (*trail.approach.get_or_insert(call.history.approach.unwrap_or(Approach::LlmOnly).into())).into(),
            is_first,
            client: active.client_name.as_ref().map(name),
            chosen: Vec::new(),
            last: answered.map(|answered| answered.judge(call, trail, status, moved_on)),
            next,
        };
        if typed_instead && step.last.as_ref().is_some_and(|last| last.reaction == Reaction::Answered) {
            step.note_choice(Medium::Words, trail);
        }
        step
    }

    /// A user chooses a channel once in a call, however many questions then come through it.
    fn note_choice(&mut self, channel: Medium, trail: &mut Trail) {
        if !trail.chosen.iter().any(|chosen| Medium::from(*chosen) == channel) {
            trail.chosen.push(channel.into());
            self.chosen.push(channel);
        }
    }
}

/// What is saved with a claim, so that the call is counted even if its process is killed during the action.
pub(crate) fn lost_during_action(active: &ActiveCall, answered: Option<&AnsweredQuestion>) -> LostCall {
    LostCall {
        question: answered.map(|answered| answered.question.clone()),
        claimed_at: Some(Timestamp::now()),
        ..active.as_lost()
    }
}
