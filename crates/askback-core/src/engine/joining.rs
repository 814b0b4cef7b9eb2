//! Is this fresh call one that exists already? A client that gave up waiting, or left for the page, calls again.
//!
//! An outcome belongs to its call, so a fresh call joins another only under the narrow rules here.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{FinalRequest, Step};
use crate::{
    call::{Call, Medium, Notice, Parameter, ParameterState, Phase, Source},
    digest::{canonical, digest_text},
    outcome::Status,
    question::Question,
    toolset::Tool,
};

/// How long an outcome that nobody was told stands in for the same call made again. Later, that is a new request.
const UNTOLD_OUTCOME_LASTS: SignedDuration = SignedDuration::from_mins(10);

/// What a fresh call looks for among the user's other calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JoinKey {
    /// Its values are complete, so it is the same as a call with this final request.
    Request(String),
    /// Values are missing or in dispute, so it is the same only as a call that began alike, and left a question of its own behind.
    Opening(Opening),
}

/// How a call with values missing began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// A hash of its tool, its destination and its first values.
    pub key: String,
    /// Its first question went to the page.
    pub is_page: bool,
}

impl Opening {
    /// The key by which a fresh call can find this one now. `is_form_withdrawn` says that its client has just cancelled
    /// it with a form open: the same call made again then keeps what was entered, until that question is answered.
    pub fn key_to_join_by(&self, is_form_withdrawn: bool) -> Option<&str> {
        (self.is_page || is_form_withdrawn).then_some(&self.key)
    }
}

/// Another call of the same user, which has the key that is looked for.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its id.
    pub id: String,
    /// Its conversation, if it is part of one.
    pub conversation: Option<String>,
    /// If it waits for an answer, the name of the client that started it. Only that one can carry it on.
    pub waits_for_client: Option<String>,
    /// See [`joinable_until`].
    pub joinable_until: Timestamp,
}

/// What a call has just come to.
#[derive(Clone, Copy, Debug)]
pub enum Reached<'a> {
    /// It asks a question, or waits for an approver.
    Question(&'a Call),
    /// Its action is claimed, and may take until then.
    Claim(Timestamp),
    /// It has ended.
    Ending(Status),
}

/// What a fresh call whose first input led to `step` would join by. None if it joins nothing.
pub fn key(tool: &Tool, call: &Call, step: &Step) -> Option<JoinKey> {
    let is_harmless = tool.is_harmless();
    match step {
        Step::Run(ready) if !is_harmless => Some(JoinKey::Request(FinalRequest::of(tool, &ready.arguments).exact)),
        Step::AwaitApproval(_) => Some(JoinKey::Request(call.approvals.as_ref()?.request.clone())),
        Step::Ask(question) if !is_harmless || question.medium == Medium::Page => {
            match FinalRequest::of_waiting_call(tool, call).filter(|_| values_set_aside(call).is_empty()) {
                Some(request) => Some(JoinKey::Request(request.exact)),
                None => Some(JoinKey::Opening(Opening {
                    key: opening_key(tool, call),
                    is_page: question.medium == Medium::Page,
                })),
            }
        }
        _ => None,
    }
}

fn opening_key(tool: &Tool, call: &Call) -> String {
    let values = canonical(call.known_values().map(|(name, known)| (name, &known.value)));
    let set_aside = values_set_aside(call);
    let request = match &call.phase {
        Phase::ChoosingTool(choice, _) => choice.request.as_str(),
        _ => "",
    };
    digest_text(&[
        tool.name.as_bytes(),
        tool.destination.as_bytes(),
        &values,
        &canonical(set_aside.iter().map(|(name, value)| (*name, value))),
        request.as_bytes(),
    ])
}

/// What was given for a parameter and is not its value now. A call that was given something else is another call.
fn values_set_aside(call: &Call) -> Vec<(&String, Value)> {
    let set_aside = |parameter: &Parameter| match &parameter.state {
        ParameterState::Rejected { problem, .. } => Some(json!([parameter.last_argument, problem.to_string()])),
        ParameterState::Disputed { other, .. } | ParameterState::Corrected { earlier: other, .. } => {
            Some(other.value.clone())
        }
        _ => None,
    };
    call.parameters.iter().filter_map(|(name, parameter)| Some((name, set_aside(parameter)?))).collect()
}

/// The call that a fresh one, in this conversation and from this client, is to join.
pub fn choose<'a>(
    candidates: &'a [Candidate],
    conversation: Option<&str>,
    client: Option<&str>,
    now: Timestamp,
) -> Option<&'a Candidate> {
    candidates.iter().find(|candidate| {
        candidate.conversation.as_deref() == conversation
            && candidate.waits_for_client.as_deref().is_none_or(|name| Some(name) == client)
            && now < candidate.joinable_until
    })
}

/// Has a question that a fresh call joined say what was entered for it before, since it would be sent unseen.
pub fn say_what_was_kept(question: &mut Question) {
    let entered = question.known().filter(|(entry, _)| entry.source == Some(Source::Form));
    let values: Vec<_> = entered.map(|(entry, value)| (entry.title.clone(), value)).collect();
    if question.medium == Medium::Words && question.focus().is_some() && !values.is_empty() {
        question.notices.insert(0, Notice::ValuesKept { values });
    }
}

/// Until when a fresh call may join one that has `reached` this point. `is_told` says whether whoever started it hears.
pub fn joinable_until(reached: Reached<'_>, is_told: bool, now: Timestamp) -> Option<Timestamp> {
    match reached {
        Reached::Claim(deadline) => Some(deadline),
        Reached::Question(Call { phase: Phase::Pending(wait), .. }) => Some(wait.expires_at),
        Reached::Question(call) => {
            let has_begun_acting = matches!(call.phase, Phase::AskingForServer { .. });
            let open = call.open_question()?;
            (!is_told || open.medium == Medium::Page || has_begun_acting).then_some(open.expires_at)
        }
        Reached::Ending(status) if is_told || !stands_for_a_repeat(status) => None,
        Reached::Ending(_) => Some(now.checked_add(UNTOLD_OUTCOME_LASTS).unwrap_or(Timestamp::MAX)),
    }
}

/// Whether an earlier call's outcome can answer a fresh one. After a no, or no answer, the user is asked again.
pub fn stands_for_a_repeat(status: Status) -> bool {
    matches!(status, Status::Done | Status::Failed | Status::Unknown)
}
