//! Reads the open calls of format 1. Its outcomes, claims and transcripts fit format 2 as they are.

use std::collections::BTreeSet;

use askback_core::{
    call::{Call, Source},
    digest::{canonical, digest_text},
    value::Arguments,
};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::{
    StoredApproach, StoredCall, StoredCapabilities, StoredChoice, StoredSource, StoredState, Trail,
    call::{StoredApproval, StoredEngineCall, StoredMedium, StoredPhase, StoredQuestion, StoredTopic},
    parameter::{StoredFinding, StoredNoRow, StoredParameter, StoredParameterState, StoredValue},
};

#[derive(Deserialize)]
struct OldState {
    open: OldOpenCall,
}

#[derive(Deserialize)]
struct OldOpenCall {
    call: OldCall,
    client: StoredCapabilities,
    conversation: Option<String>,
    caller: Option<String>,
    trail: Option<Trail>,
    zone: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldCall {
    id: String,
    tool: String,
    fingerprint: String,
    round: u32,
    values: IndexMap<String, StoredValue>,
    /// 0 meant that the user must see the call, or the value, again.
    confidence: f64,
    open: Option<OldQuestion>,
    approach: Option<StoredApproach>,
    answered_form: bool,
    remembered: BTreeSet<String>,
    /// An earlier attempt may have run.
    repeats: bool,
    /// Fields to ask for again, with the reason if a value was refused.
    reopened: IndexMap<String, Option<String>>,
    /// Fields that the user had answered, confirmed or skipped.
    settled: BTreeSet<String>,
    sought: IndexMap<String, OldLookup>,
    stalls: u8,
    demanded: BTreeSet<String>,
    undecided: Option<OldToolChoice>,
    /// Set while a server's own question was open. The rest of the call then held the answer to that.
    relayed: Option<Box<OldServerQuestion>>,
}

#[derive(Deserialize)]
struct OldQuestion {
    channel: StoredMedium,
    topic: OldTopic,
    #[serde(default)]
    approval: bool,
    note: Option<String>,
    expires_at: Timestamp,
}

#[derive(Deserialize)]
#[serde(tag = "about", content = "field", rename_all = "snake_case")]
enum OldTopic {
    Tool,
    Field(String),
    Review,
    Secret,
    Approval,
}

#[derive(Deserialize)]
struct OldLookup {
    given: Vec<Value>,
    findings: IndexMap<String, OldFinding>,
    passed: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldFinding {
    Row(StoredChoice),
    Open { offers: Vec<StoredChoice>, problem: String },
}

#[derive(Deserialize)]
struct OldToolChoice {
    request: String,
    tools: Vec<StoredChoice>,
}

#[derive(Deserialize)]
struct OldServerQuestion {
    relay: OldServerForm,
    call: OldCall,
}

#[derive(Deserialize)]
struct OldServerForm {
    ticket: String,
    message: String,
    form: Value,
    arguments: Arguments,
}

/// The `state` of an open call of this user, rewritten.
pub(in crate::store) fn open_call(user_id: &str, state: &str) -> serde_json::Result<String> {
    let OldOpenCall { call, client, conversation, caller, trail, zone } = serde_json::from_str::<OldState>(state)?.open;
    let call = engine_call(user_id, call);
    let stored = StoredCall {
        call,
        capabilities: client,
        conversation,
        client_name: caller,
        zone,
        trail,
        opening: None,
        has_row: true,
        sealed_secrets: None,
    };
    serde_json::to_string(&StoredState::Open(Box::new(stored)))
}

/// What format 1 would have known this call's request by. Attempts that it left in doubt are in the journal under that.
pub(in crate::store) fn request_key(call: &Call) -> String {
    let given = call.known_values().filter(|(_, known)| known.source != Source::Default);
    digest_text(&[call.tool.as_bytes(), &canonical(given.map(|(name, known)| (name, &known.value)))])
}

fn engine_call(user_id: &str, mut old: OldCall) -> StoredEngineCall {
    if let Some(server_question) = old.relayed.take() {
        let OldServerQuestion { relay: OldServerForm { ticket, message, form, arguments }, call } = *server_question;
        let round = old.round;
        let answering = Box::new(engine_call(user_id, old));
        let phase = StoredPhase::AskingForServer { ticket, message, form, arguments, answering };
        return StoredEngineCall { round, phase, ..engine_call(user_id, call) };
    }
    let parameters = parameters(&mut old);
    let question = old.open.map(|open| StoredQuestion {
        addressee: user_id.to_owned(),
        medium: open.channel,
        topic: match open.topic {
            OldTopic::Tool => StoredTopic::Tool,
            OldTopic::Field(name) => StoredTopic::Field(name),
            OldTopic::Review => StoredTopic::Review,
            OldTopic::Secret => StoredTopic::Secret,
            OldTopic::Approval => StoredTopic::Approval,
        },
        is_approval: open.approval,
        is_asked_again: old.stalls > 0,
        reaction: open.note,
        fingerprint: old.fingerprint,
        destination: None,
        expires_at: open.expires_at,
    });
    StoredEngineCall {
        id: old.id,
        tool: old.tool,
        requester: user_id.to_owned(),
        profile: None,
        approvals: None,
        language: None,
        round: old.round,
        phase: match (old.undecided, question) {
            (Some(OldToolChoice { request, tools }), Some(question)) => {
                StoredPhase::ChoosingTool { request, tools, question }
            }
            (None, Some(question)) => StoredPhase::Asking(question),
            (_, None) => StoredPhase::Running,
        },
        parameters,
        files: Vec::new(),
        confidence: Some(old.confidence),
        may_not_guess: true,
        unused: Vec::new(),
        agenda: Default::default(),
        // A yes that was already given was for no known destination, so it is not kept.
        approval: match old.repeats {
            true => StoredApproval::NeededToRepeat { request: String::new(), earlier_call: String::new() },
            false => StoredApproval::NotGiven,
        },
        approach: old.approach,
        answered_form: old.answered_form,
        recent_answers: Vec::new(),
    }
}

/// Gathers what several collections said of each parameter into one state.
fn parameters(old: &mut OldCall) -> IndexMap<String, StoredParameter> {
    let mentioned = old.values.keys().chain(old.reopened.keys()).chain(&old.settled).chain(&old.remembered);
    let with_state = |name: &String| (name.clone(), parameter(old, name));
    let mut parameters: IndexMap<_, _> = mentioned.map(with_state).collect();
    for (name, lookup) in std::mem::take(&mut old.sought) {
        let parameter = parameters.entry(name).or_default();
        parameter.looked_up_with = lookup.given;
        parameter.last_argument = Some(lookup.passed).filter(|passed| !passed.is_null());
        parameter.findings = lookup.findings.into_iter().map(|(name, found)| (name, finding(found))).collect();
    }
    parameters
}

fn parameter(old: &OldCall, name: &str) -> StoredParameter {
    let was_answered = old.settled.contains(name);
    let known = old.values.get(name).cloned().map(|known| {
        let users_word = match known.source {
            StoredSource::Caller | StoredSource::Conversation | StoredSource::Default => {
                was_answered.then_some(StoredSource::FollowUp)
            }
            users => Some(users),
        };
        StoredValue { users_word, ..known }
    });
    let last_argument =
        known.as_ref().filter(|known| known.source == StoredSource::Caller).map(|known| known.value.clone());
    let state = match (old.reopened.get(name).cloned(), known) {
        (Some(Some(problem)), None) if old.demanded.contains(name) => StoredParameterState::Demanded(problem),
        (Some(Some(problem)), earlier) => {
            let source = if was_answered { StoredSource::Form } else { StoredSource::Caller };
            StoredParameterState::Rejected { problem, source, earlier }
        }
        (Some(None), _) => StoredParameterState::Wanted,
        (None, Some(known)) if known.confidence == 0.0 => StoredParameterState::ToReview(known),
        (None, Some(known)) if !was_answered => StoredParameterState::Proposed(known),
        (None, Some(known)) if known.source == StoredSource::FollowUp => StoredParameterState::Answered(known),
        (None, Some(known)) => StoredParameterState::Confirmed(known),
        (None, None) if old.remembered.contains(name) => StoredParameterState::SecretRemembered { refusals: 0 },
        (None, None) => StoredParameterState::Skipped,
    };
    StoredParameter { state, last_argument, ..StoredParameter::default() }
}

/// Format 1 kept only a sentence for why a name stood for no row, so the reason is told from that.
fn finding(old: OldFinding) -> StoredFinding {
    let (offers, problem) = match old {
        OldFinding::Row(row) => return StoredFinding::Row(row),
        OldFinding::Open { offers, problem } => (offers, problem),
    };
    let is_list_complete = !problem.contains("in the part of the list");
    let reason = match problem.as_str() {
        "" => StoredNoRow::NoName,
        said if said.starts_with("There are ") => StoredNoRow::Several(offers.len()),
        said if said.starts_with("I found nothing") => StoredNoRow::NotFound { is_list_complete },
        said if said.starts_with("I found no exact") => StoredNoRow::OnlyNear { is_list_complete },
        said if said.starts_with("I could not read") => StoredNoRow::ListIncomplete,
        said if said.starts_with("I could not look up") => {
            StoredNoRow::LookupFailed(said.split_once(". ").map_or("", |(_, reason)| reason).to_owned())
        }
        _ => StoredNoRow::OnlyAnId,
    };
    StoredFinding::NoRow { offers, reason }
}
