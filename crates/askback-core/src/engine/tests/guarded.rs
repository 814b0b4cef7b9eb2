//! Secrets and approvals.

use serde_json::json;

use super::*;
use crate::{
    outcome::Status,
    question::{Channel, Topic},
};

const PAY: &str = r#"
- name: pay
  type: http
  request: { method: POST, url: "http://127.0.0.1/pay", headers: { X-Key: "{{ api_key }}" } }
  confirm: amount > 100
  parameters:
    - { name: amount, type: number, required: true }
    - { name: api_key, minLength: 6, required: true, when: amount > 1000 or amount == 1 }
"#;

fn relayed(forms: bool) -> Scenario {
    Scenario { client: Client { forms, relayed: true, ..Client::default() }, ..Scenario::in_words(PAY) }
}

fn on_page(call: &mut Scenario, content: Value) -> &mut Scenario {
    call.input(Input::Page(object(content).into()))
}

#[test]
fn approval_is_asked_only_when_its_condition_holds() {
    assert_eq!(Scenario::in_words(PAY).pass(json!({"amount": 100})).ran_with(), json!({"amount": 100}));
    assert_eq!(Scenario::in_words(PAY).pass(json!({"amount": 101})).question().topic, Topic::Approval);
}

#[test]
fn a_condition_on_a_part_of_a_value_asks_for_approval() {
    let tool = r#"[{name: pay, type: record, confirm: "iban[:2] == 'DE'", parameters: [{name: iban, type: string}]}]"#;
    assert_eq!(Scenario::in_words(tool).pass(json!({"iban": "DE89"})).question().topic, Topic::Approval);
    assert_eq!(Scenario::in_words(tool).pass(json!({"iban": "GB29"})).ran_with(), json!({"iban": "GB29"}));
}

#[test]
fn only_an_explicit_yes_approves() {
    let mut call = relayed(true);
    assert_eq!(call.pass(json!({"amount": 500})).question().channel, Channel::Form);
    for content in [json!({}), json!({"amount": 500}), json!({"confirm": "banana"})] {
        assert!(call.submit(content).question().approval);
    }
    assert_eq!(call.submit(json!({"confirm": true, "amount": 900})).ran_with(), json!({"amount": 500}));
    assert_eq!(
        relayed(true).pass(json!({"amount": 500})).submit(json!({"confirm": "No"})).outcome().status,
        Status::Declined
    );
}

#[test]
fn words_approve_only_when_no_model_carries_them() {
    assert_eq!(Scenario::in_words(PAY).pass(json!({"amount": 500})).act(Act::Yes).ran_with()["amount"], 500);
    assert_eq!(relayed(false).pass(json!({"amount": 500})).act(Act::Yes).question().channel, Channel::Page);
    assert_eq!(relayed(false).hint(json!({"amount": 500})).act(Act::Yes).question().channel, Channel::Page);
}

#[test]
fn a_changed_value_needs_its_own_approval() {
    let mut call = Scenario::in_words(PAY);
    assert!(call.pass(json!({"amount": 500})).state(json!({"amount": 600})).question().prompt().contains("600"));
    let yes =
        Words { text: "yes".into(), reading: Reading { act: Some(Act::Yes), confidence: 1.0, ..Reading::default() } };
    call.input(Input::Message { arguments: object(json!({"amount": 700})), words: Some(yes) });
    assert_eq!(call.ran_with(), json!({"amount": 600}), "the yes is for what was shown");
}

#[test]
fn a_secret_is_taken_from_the_page_and_from_nowhere_else() {
    let mut call = Scenario::with_forms(PAY);
    let secret = json!({"amount": 1, "api_key": "hunter22"});
    assert_eq!(call.pass(secret.clone()).question().channel, Channel::Page);
    assert_eq!(call.state(secret.clone()).submit(secret.clone()).asked_for(), ["api_key"]);
    assert!(on_page(&mut call, json!({"api_key": "short"})).question().fields[1].problem.is_some());
    assert_eq!(on_page(&mut call, secret).ran_with(), json!({"amount": 1}));
    assert!(!format!("{:?}", call.step).contains("hunter22"));
}

#[test]
fn the_page_takes_a_secret_and_an_approval_together() {
    let mut call = Scenario::with_forms(PAY);
    assert!(call.pass(json!({"amount": 5000})).question().approval);
    assert_eq!(on_page(&mut call, json!({"api_key": "hunter22"})).asked_for(), ["api_key"]);
    assert_eq!(on_page(&mut call, json!({"api_key": "hunter22", "confirm": true})).ran_with(), json!({"amount": 5000}));
}

#[test]
fn a_call_that_may_already_have_run_needs_approval() {
    let mut call = Scenario::in_words(PAY);
    assert!(call.pass(json!({"amount": 5})).input(Input::Repeats).question().in_words().contains("may already have"));
    assert_eq!(call.act(Act::Yes).ran_with(), json!({"amount": 5}));
}

#[test]
fn what_no_form_can_hold_goes_to_the_page() {
    let yaml =
        "- {name: t, type: record, parameters: [{name: rows, type: array, items: {type: object}, required: true}]}";
    let mut call = Scenario::with_forms(yaml);
    assert_eq!(call.pass(json!({})).question().channel, Channel::Page);
    assert_eq!(on_page(&mut call, json!({"rows": "[{\"a\": 1}]"})).ran_with(), json!({"rows": [{"a": 1}]}));
}
