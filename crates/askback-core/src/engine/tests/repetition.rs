//! The limit on rounds stops programs, and never a person who is trying.

use serde_json::json;

use super::*;
use crate::outcome::Status;

fn asked_for_nights() -> Scenario {
    let mut call = Scenario::with_forms(BOOKING);
    call.pass(json!({"guest": "Ann"}));
    call
}

fn refuse(call: &mut Scenario) -> &mut Scenario {
    call.input(Input::Refused([("nights".into(), "We are full.".into())].into()))
}

#[test]
fn the_same_wrong_answer_five_times_ends_the_call_with_the_reason() {
    let mut call = asked_for_nights();
    for _ in 0..4 {
        assert_eq!(call.submit(json!({"nights": 0})).asked_for(), ["nights"]);
    }
    let outcome = call.submit(json!({"nights": 0})).outcome();
    assert_eq!(outcome.status, Status::Failed);
    assert!(outcome.message.contains("`nights` was refused. It must be at least 1."), "{}", outcome.message);
}

#[test]
fn taking_turns_at_two_wrong_answers_ends_it_too() {
    let mut call = asked_for_nights();
    for turn in 0..9 {
        call.submit(json!({"nights": -(turn % 2)}));
    }
    assert_eq!(call.outcome().status, Status::Failed);
}

#[test]
fn a_person_who_tries_something_new_each_time_keeps_the_call_and_its_values() {
    let mut call = asked_for_nights();
    for wrong in 0..30 {
        call.submit(json!({"nights": -wrong}));
    }
    assert_eq!(call.submit(json!({"nights": 2})).ran_with()["guest"], "Ann");
}

#[test]
fn a_backend_may_refuse_many_different_values_but_not_one_for_ever() {
    let mut call = asked_for_nights();
    for nights in 1..10 {
        assert_eq!(refuse(call.submit(json!({"nights": nights}))).asked_for(), ["nights"]);
    }
    for _ in 0..5 {
        refuse(call.submit(json!({"nights": 20})));
    }
    assert!(call.outcome().message.contains("We are full."));
}
