//! A call reads back as it was written, in each phase and with each state of a parameter.

use askback_core::{
    call::*,
    lookup::{Finding, NoRow},
    user::User,
    value::Choice,
};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::call::StoredEngineCall;

fn read_back(call: &Call) -> Call {
    let json = serde_json::to_string(&StoredEngineCall::from(call.clone())).unwrap();
    serde_json::from_str::<StoredEngineCall>(&json).unwrap().into()
}

fn empty_call() -> Call {
    Call::new("id".into(), "tool", &User::owner())
}

fn known(value: Value) -> KnownValue {
    KnownValue {
        other_reading: None,
        stands_for: None,
        rows: Default::default(),
        value,
        source: Source::Caller,
        users_word: Some(Source::Form),
        confidence: 0.75,
    }
}

#[test]
fn each_state_of_a_parameter_reads_back() {
    let problem = || Problem::Worded("It is taken.".into());
    let states = [
        ParameterState::Unset,
        ParameterState::Proposed(known(Value::Null)),
        ParameterState::Answered(known(json!(""))),
        ParameterState::Confirmed(known(json!(u64::MAX))),
        ParameterState::ToReview(known(json!([]))),
        ParameterState::Disputed { known: known(json!(1)), other: known(json!(2)) },
        ParameterState::Corrected { known: known(json!(1)), earlier: known(json!(2)) },
        ParameterState::CameBackEmpty(known(json!("note"))),
        ParameterState::Rejected { problem: problem(), source: Source::Page, earlier: Some(known(json!(0.1))) },
        ParameterState::Demanded(problem()),
        ParameterState::Wanted,
        ParameterState::Skipped,
        ParameterState::Cleared,
        ParameterState::SecretRemembered { refusals: 2 },
    ];
    let open = Finding::Open { offers: vec![Choice::new(7, "Acme")], reason: NoRow::Several(2) };
    let looked_up = LookedUp { made_with: vec![json!("north")], findings: [("Acme".into(), open)].into() };
    let parameter = |state| Parameter { state, last_argument: Some(Value::Null), looked_up: looked_up.clone() };
    let parameters = states.into_iter().enumerate().map(|(at, state)| (at.to_string(), parameter(state))).collect();
    let call = Call { parameters, ..empty_call() };
    assert_eq!(read_back(&call), call);
}

#[test]
fn each_phase_reads_back() {
    let question = OpenQuestion {
        addressee: Addressee { user_id: "owner".into() },
        medium: Medium::Page,
        topic: Topic::Field("amount".into()),
        is_approval: true,
        is_asked_again: true,
        reaction: Some(Notice::Worded("Try again.".into())),
        tool_version: ToolVersion { fingerprint: "one".into(), destination: Some("there".into()) },
        expires_at: Timestamp::MAX,
    };
    let asked =
        ServerQuestion { ticket: "t".into(), message: "Why?".into(), form: json!({}), arguments: Default::default() };
    let answering = Call { phase: Phase::Asking(question.clone()), ..empty_call() };
    for phase in [
        Phase::ChoosingTool(
            ToolChoice { request: "a room".into(), tools: vec![Choice::new("a", "A")] },
            question.clone(),
        ),
        Phase::Asking(question),
        Phase::AskingForServer { asked: Box::new(asked), answering: Box::new(answering) },
    ] {
        let call = Call {
            phase,
            understanding: Understanding::Read { confidence: 0.6, may_guess: false },
            consent: Consent::Given { request: "key".into(), earlier_call: Some("earlier".into()) },
            history: History { approach: Some(Approach::LlmFollowup), answered_form: true, recent_answers: vec![7] },
            ..empty_call()
        };
        assert_eq!(read_back(&call), call);
    }
}
