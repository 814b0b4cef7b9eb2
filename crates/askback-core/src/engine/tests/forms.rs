use serde_json::json;

use super::*;
use crate::{outcome::Status, question::EntryState};

#[test]
fn a_form_has_every_field_with_the_known_ones_filled() {
    let mut call = Scenario::with_forms(BOOKING);
    let fields = &call.state(json!({"guest": "Ann"})).question().fields;
    let states: Vec<_> = fields.iter().map(|entry| (entry.name.as_str(), entry.value.clone(), entry.state)).collect();
    assert_eq!(
        states,
        [
            ("guest", Some(json!("Ann")), EntryState::Fine),
            ("nights", None, EntryState::Missing),
            ("email", None, EntryState::Fine),
            ("view", None, EntryState::Fine),
            ("breakfast", Some(json!(false)), EntryState::Fine),
        ]
    );
}

#[test]
fn answers_are_read_kindly() {
    let mut call = Scenario::with_forms(BOOKING);
    call.pass(json!({}))
        .submit(json!({"guest": 7, "nights": " 1,200 ", "email": " a@b.example ", "view": "SEA", "breakfast": "Yes"}));
    assert_eq!(
        call.ran_with(),
        json!({"guest": "7", "nights": 1200, "email": "a@b.example", "view": "sea", "breakfast": true})
    );
}

#[test]
fn what_could_be_misread_is_asked_again() {
    let cases = [
        ("nights", json!("1,5")),
        ("nights", json!(2.5)),
        ("nights", json!("inf")),
        ("breakfast", json!("banana")),
        ("view", json!("2")),
        ("email", json!("ann@example")),
    ];
    for (field, raw) in cases {
        let mut call = Scenario::with_forms(BOOKING);
        let mut content = json!({"guest": "Ann", "nights": 1});
        content[field] = raw;
        assert_eq!(call.pass(json!({})).submit(content).asked_for(), [field]);
    }
}

#[test]
fn a_bad_value_never_replaces_a_good_one() {
    let mut call = Scenario::with_forms(BOOKING);
    call.state(json!({"guest": "Ann", "email": "ann@b.example"})).submit(json!({"nights": 2, "email": "oops"}));
    let email = &call.question().fields[2];
    assert_eq!((email.state, email.value.clone()), (EntryState::Rejected, Some(json!("ann@b.example"))));
    assert_eq!(call.submit(json!({"nights": 2})).ran_with()["email"], "ann@b.example");
}

#[test]
fn an_empty_form_confirms_nothing_but_an_explicit_yes_or_no_does() {
    let doubtful = || {
        let mut call = Scenario::with_forms(BOOKING);
        call.hear("...", Reading { confidence: 0.3, ..reading(json!({"guest": "Ann", "nights": 2}), 0.9) });
        call
    };
    assert!(doubtful().submit(json!({})).question().unsure);
    assert_eq!(doubtful().submit(json!({"confirm": true})).ran_with()["guest"], "Ann");
    assert_eq!(doubtful().submit(json!({"confirm": false, "guest": "Ann"})).outcome().status, Status::Declined);
}

const NESTED: &str = r#"
- name: order
  type: record
  parameters:
    - { name: sizes, type: array, items: { enum: ["S", "M, tall", "L"] } }
    - name: address
      type: object
      properties:
        city: { type: string, required: true }
        street: { type: string }
        country: { type: string, default: NL }
"#;

#[test]
fn a_nested_object_is_flattened_and_rebuilt() {
    let mut call = Scenario::with_forms(NESTED);
    assert_eq!(call.pass(json!({"address": {"street": "Mill Lane"}})).asked_for(), ["address.city"]);
    call.submit(json!({"address.city": "Delft"}));
    assert_eq!(call.ran_with(), json!({"address": {"city": "Delft", "street": "Mill Lane", "country": "NL"}}));
}

#[test]
fn an_optional_object_that_nobody_mentions_stays_out() {
    assert_eq!(Scenario::with_forms(NESTED).pass(json!({})).ran_with(), json!({}));
}

#[test]
fn a_list_may_come_as_one_string() {
    for text in ["s, M, tall", r#"["S", "M, tall"]"#] {
        assert_eq!(
            Scenario::with_forms(NESTED).pass(json!({"sizes": text})).ran_with(),
            json!({"sizes": ["S", "M, tall"]})
        );
    }
}

#[test]
fn a_form_may_send_an_object_nested() {
    let mut call = Scenario::with_forms(NESTED);
    call.pass(json!({"address": {"street": "Mill Lane"}})).submit(json!({"address": {"city": "Delft"}}));
    assert_eq!(call.ran_with()["address"]["city"], "Delft");
}

#[test]
fn a_default_that_a_form_brings_back_does_not_start_an_optional_object() {
    let mut call = Scenario::with_forms(&NESTED.replace("sizes,", "sizes, required: true,"));
    call.pass(json!({})).submit_own_form(json!({"sizes": ["S"], "address.city": "", "address.country": "NL"}));
    assert_eq!(call.ran_with(), json!({"sizes": ["S"]}));
}

#[test]
fn a_picked_tool_is_shown_first_only_if_it_would_run_with_nothing_from_the_user() {
    let is_shown = |tool: &str, arguments: serde_json::Value| {
        crate::engine::is_shown_when_picked(&toolset(&format!("- {{name: it, {tool}}}")).tools[0], &object(arguments))
    };
    assert!(is_shown("type: record, parameters: [{name: region, type: string}]", json!({})));
    assert!(!is_shown("type: record, parameters: [{name: region, type: string}]", json!({"region": "north"})));
    assert!(!is_shown("type: record, parameters: [{name: region, type: string, required: true}]", json!({})));
    assert!(is_shown("type: http, request: {method: POST, url: 'https://example.com/restart'}", json!({})));
    assert!(!is_shown("type: http, request: {method: GET, url: 'https://example.com/status'}", json!({})));
}

#[test]
fn a_label_made_from_a_name_has_its_initialisms_in_capitals() {
    let titles = ["api_key", "otp", "callbackUrl", "rapid_reply"].map(crate::text::title_from);
    assert_eq!(titles, ["API key", "OTP", "Callback URL", "Rapid reply"]);
}
