//! Secrets and approvals.

use serde_json::json;

use super::*;
use crate::{
    call::{Medium, Topic},
    outcome::Status,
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

fn through_model(forms: bool) -> Scenario {
    Scenario {
        capabilities: Capabilities { forms, through_model: true, ..Capabilities::default() },
        ..Scenario::in_words(PAY)
    }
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
    let mut call = through_model(true);
    assert_eq!(call.pass(json!({"amount": 500})).question().medium, Medium::Form);
    for content in [json!({}), json!({"amount": 500}), json!({"confirm": "banana"})] {
        assert!(call.submit(content).question().approval);
    }
    assert_eq!(call.submit(json!({"confirm": true, "amount": 900})).ran_with(), json!({"amount": 500}));
    assert_eq!(
        through_model(true).pass(json!({"amount": 500})).submit(json!({"confirm": "No"})).outcome().status,
        Status::Declined
    );
}

#[test]
fn words_approve_only_when_no_model_carries_them() {
    assert_eq!(Scenario::in_words(PAY).pass(json!({"amount": 500})).act(Act::Yes).ran_with()["amount"], 500);
    assert!(matches!(through_model(false).pass(json!({"amount": 500})).act(Act::Yes).step, Some(Step::KeepWaiting(_))));
    assert_eq!(through_model(false).hint(json!({"amount": 500})).act(Act::Yes).question().medium, Medium::Page);
}

#[test]
fn a_changed_value_needs_its_own_approval() {
    let mut call = Scenario::in_words(PAY);
    assert!(call.pass(json!({"amount": 500})).state(json!({"amount": 600})).question().prompt().contains("600"));
    let yes =
        Words { text: "yes".into(), reading: Reading { act: Some(Act::Yes), confidence: 1.0, ..Reading::default() } };
    call.input(Input::Message { arguments: object(json!({"amount": 700})), words: Some(yes) });
    let shown = call.question().in_words();
    assert!(
        shown.contains("600") && shown.contains("700"),
        "the yes was for one amount, and came with another: {shown}"
    );
}

#[test]
fn a_secret_is_taken_from_the_page_and_from_nowhere_else() {
    let mut call = Scenario::with_forms(PAY);
    let secret = json!({"amount": 1, "api_key": "hunter22"});
    assert_eq!(call.pass(secret.clone()).question().medium, Medium::Page);
    assert!(matches!(call.state(secret.clone()).submit(secret.clone()).step, Some(Step::KeepWaiting(_))));
    assert!(call.submit_page(json!({"api_key": "short"})).question().fields[1].problem.is_some());
    assert_eq!(call.submit_page(secret).ran_with(), json!({"amount": 1}));
    assert!(!format!("{:?}", (&call.step, &call.call)).contains("hunter22"));
}

#[test]
fn the_page_takes_a_secret_and_an_approval_together() {
    let mut call = Scenario::with_forms(PAY);
    assert!(call.pass(json!({"amount": 5000})).question().approval);
    assert_eq!(call.submit_page(json!({"api_key": "hunter22"})).asked_for(), ["api_key"]);
    assert_eq!(call.submit_page(json!({"api_key": "hunter22", "confirm": true})).ran_with(), json!({"amount": 5000}));
}

#[test]
fn a_condition_that_can_not_be_decided_needs_approval() {
    let tool = "[{name: buy, type: record, confirm: price * quantity > 1000,
                  parameters: [{name: price, type: number}, {name: quantity, type: integer}]}]";
    assert!(Scenario::in_words(tool).pass(json!({"price": 50000})).question().approval);
    assert_eq!(Scenario::in_words(tool).pass(json!({"price": 5, "quantity": 2})).ran_with()["price"], 5);
}

#[test]
fn an_approval_is_asked_again_when_the_destination_has_changed() {
    let at = |base: &'static str| {
        let yaml = PAY.replace("http://127.0.0.1", "${BASE}");
        Toolset::parse("test.yaml", &yaml, &|_| Some(base.to_owned())).unwrap().tools[0].clone()
    };
    let mut call = Scenario::of(at("https://shop.example/staging"));
    call.pass(json!({"amount": 500}));
    call.tool = at("https://shop.example/production");
    assert!(call.act(Act::Yes).question().in_words().starts_with("Where this is sent changed"));
    assert_eq!(call.act(Act::Yes).ran_with(), json!({"amount": 500}));
}

#[test]
fn a_no_holds_even_if_the_tool_has_changed() {
    let mut call = Scenario::in_words(PAY);
    call.pass(json!({"amount": 500}));
    call.tool = toolset(&PAY.replace("/pay", "/transfer")).tools[0].clone();
    assert_eq!(call.act(Act::No).outcome().status, Status::Declined);
}

#[test]
fn a_new_argument_replaces_the_approval_on_the_page_and_a_repeated_one_leaves_it() {
    let mut call = through_model(false);
    let first = call.pass(json!({"amount": 600})).question().id.clone();
    assert!(matches!(call.pass(json!({"amount": 600})).step, Some(Step::KeepWaiting(_))));
    let second = call.pass(json!({"amount": 900})).question();
    assert!(second.approval && second.id != first);
    assert_eq!(call.submit_page(json!({"confirm": true})).ran_with(), json!({"amount": 900}));
}

#[test]
fn a_value_that_is_changed_during_a_servers_question_is_said_to_be_too_late() {
    let mut call = Scenario::in_words(PAY);
    let form = json!({"properties": {"why": {"type": "string"}}, "required": ["why"]});
    let arguments = object(call.pass(json!({"amount": 6})).ran_with());
    call.input(Input::ServerAsks(Box::new(crate::call::ServerQuestion {
        ticket: "t".into(),
        message: "Why?".into(),
        form,
        arguments,
    })));
    let because = || reading(json!({"why": "Because"}), 0.9);
    assert!(
        call.pass_with(json!({"amount": 50}), "Because", because()).question().note().unwrap().contains("has begun")
    );
    assert_eq!(call.pass_with(json!({"amount": 50}), "Because", because()).ran_with(), json!({"amount": 6}));
}

#[test]
fn a_clients_own_form_can_not_answer_the_page() {
    let mut call = through_model(false);
    call.pass(json!({"amount": 600}));
    assert!(matches!(call.submit(json!({"confirm": true})).step, Some(Step::KeepWaiting(_))));
}

const SIGN_IN: &str = r#"
- name: report
  type: http
  request: { method: POST, url: "http://127.0.0.1/report", headers: { X-Key: "{{ key }}", X-Code: "{{ code }}" } }
  parameters:
    - { name: key, sensitive: true, remember: true, required: true }
    - { name: code, sensitive: true, required: true }
"#;

#[test]
fn a_refusal_is_put_down_to_the_secret_that_was_typed_before_one_that_was_remembered() {
    let mut call = Scenario::with_forms(SIGN_IN);
    let mut remembered = crate::secret::Secrets::default();
    remembered.add("key", "kept-key".into());
    crate::engine::note_remembered_secrets(&call.tool, &mut call.call, &remembered);
    call.pass(json!({}));
    let mut try_a_code = || {
        let question = call.submit_page(json!({"code": "000000"})).input(Input::Unauthorized(String::new())).question();
        question.fields.iter().map(|entry| (entry.name.clone(), entry.required)).collect::<Vec<_>>()
    };
    assert_eq!(try_a_code(), [("code".into(), true)]);
    for _ in 0..6 {
        assert_eq!(try_a_code(), [("key".into(), false), ("code".into(), true)]);
    }
    assert_eq!(call.call.remembered_secrets().collect::<Vec<_>>(), ["key"]);
}

#[test]
fn what_no_form_can_hold_goes_to_the_page() {
    let yaml =
        "- {name: t, type: record, parameters: [{name: rows, type: array, items: {type: object}, required: true}]}";
    let mut call = Scenario::with_forms(yaml);
    assert_eq!(call.pass(json!({})).question().medium, Medium::Page);
    assert_eq!(call.submit_page(json!({"rows": "[{\"a\": 1}]"})).ran_with(), json!({"rows": [{"a": 1}]}));
}
