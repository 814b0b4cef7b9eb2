//! Whether a fresh call is one that exists already.

use serde_json::json;

use super::*;
use crate::{
    engine::joining::{Candidate, JoinKey, Reached, choose, joinable_until, key},
    outcome::Status,
};

const PAY: &str = r#"
- name: pay
  type: http
  request: { method: POST, url: "http://staging.example/pay" }
  parameters: [{ name: invoice, type: integer, required: true }, { name: currency, default: USD }]
"#;

fn key_of(mut call: Scenario, arguments: Value) -> Option<JoinKey> {
    call.pass(arguments);
    key(&call.tool, &call.call, call.step.as_ref().unwrap())
}

#[test]
fn a_call_is_known_by_what_it_sends_and_where_to() {
    let plain = key_of(Scenario::in_words(PAY), json!({"invoice": 7}));
    assert_eq!(key_of(Scenario::in_words(PAY), json!({"currency": "USD", "invoice": "7"})), plain);
    assert_ne!(key_of(Scenario::in_words(PAY), json!({"invoice": 7, "currency": "EUR"})), plain);
    assert_ne!(key_of(Scenario::in_words(&PAY.replace("staging", "production")), json!({"invoice": 7})), plain);
}

#[test]
fn a_call_with_values_missing_is_joined_only_on_its_page_or_at_a_form_that_was_withdrawn() {
    let opening = |capabilities| match key_of(Scenario { capabilities, ..Scenario::in_words(PAY) }, json!({})) {
        Some(JoinKey::Opening(opening)) => opening,
        other => panic!("{other:?}"),
    };
    assert!(opening(Capabilities { only_page: true, ..Default::default() }).key_to_join_by(false).is_some());
    let form = opening(Capabilities { forms: true, ..Default::default() });
    assert_eq!([false, true].map(|is_withdrawn| form.key_to_join_by(is_withdrawn).is_some()), [false, true]);
}

#[test]
fn only_an_action_that_nobody_was_told_of_can_be_joined_once_it_has_ended() {
    let now = Timestamp::UNIX_EPOCH;
    let until = |status, is_told| joinable_until(Reached::Ending(status), is_told, now);
    assert_eq!(until(Status::Done, false), Some(now + SignedDuration::from_mins(10)));
    assert_eq!([until(Status::Done, true), until(Status::Declined, false), until(Status::Expired, false)], [None; 3]);
}

#[test]
fn a_call_is_joined_only_in_its_conversation_by_its_client_and_in_time() {
    let now = Timestamp::UNIX_EPOCH;
    let later = now + SignedDuration::from_mins(1);
    let waiting = [Candidate {
        id: "a".into(),
        conversation: None,
        waits_for_client: Some("desk".into()),
        joinable_until: later,
    }];
    assert!(choose(&waiting, None, Some("desk"), now).is_some());
    assert!(choose(&waiting, Some("other"), Some("desk"), now).is_none());
    assert!(choose(&waiting, None, Some("phone"), now).is_none());
    assert!(choose(&waiting, None, Some("desk"), later).is_none());
}

#[test]
fn a_call_with_a_refused_value_is_not_one_that_began_without_it() {
    let began_with = |arguments| key_of(Scenario::in_words(PAY), arguments);
    assert_ne!(began_with(json!({"invoice": "seven-ish"})), began_with(json!({})));
    assert_ne!(began_with(json!({"invoice": "seven-ish"})), began_with(json!({"invoice": "eight-ish"})));
}
