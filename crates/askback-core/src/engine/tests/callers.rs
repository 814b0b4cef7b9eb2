use serde_json::json;

use super::*;
use crate::outcome::Status;

#[test]
fn an_unknown_argument_is_an_error_rather_than_lost() {
    let mut call = Scenario::in_words(BOOKING);
    let outcome = call.pass(json!({"guest": "Ann", "nights": 2, "emial": "a@b.example"})).outcome();
    assert_eq!(outcome.message, "`emial` is not a parameter of `book_room`. Did you mean `email`? Nothing was done.");
}

#[test]
fn a_blank_argument_is_absent_while_zero_and_false_stay() {
    let yaml = "- {name: t, type: record, parameters: [{name: a, type: integer}, {name: b, type: integer}, {name: c, type: boolean}]}";
    assert_eq!(
        Scenario::in_words(yaml).pass(json!({"a": "", "b": 0, "c": false})).ran_with(),
        json!({"b": 0, "c": false})
    );
}

#[test]
fn a_declared_string_stays_exactly_that_string() {
    for text in ["[1]", "  spaced ", "007", "{{ 1 + 1 }}"] {
        assert_eq!(Scenario::in_words(BOOKING).pass(json!({"guest": text, "nights": 1})).ran_with()["guest"], text);
    }
}

#[test]
fn ask_always_shows_even_what_the_caller_supplied() {
    let mut call =
        Scenario::with_forms("- {name: t, type: record, parameters: [{name: to, required: true, ask: always}]}");
    assert_eq!(call.pass(json!({"to": "Ann"})).asked_for(), ["to"]);
    assert_eq!(call.submit(json!({"to": "Ann"})).ran_with(), json!({"to": "Ann"}));
}

#[test]
fn what_only_the_caller_can_know_is_its_error_when_missing() {
    let mut call =
        Scenario::with_forms("- {name: t, type: record, parameters: [{name: key_id, required: true, ask: never}]}");
    assert_eq!(call.pass(json!({})).outcome().message, "`key_id` is missing. Nothing was done.");
}

#[test]
fn a_tool_that_may_not_ask_reports_what_is_missing() {
    let mut call = Scenario::with_forms(&BOOKING.replace("timeout: 60", "supports_elicitation: false"));
    let outcome = call.pass(json!({})).outcome();
    assert_eq!(
        (outcome.status, outcome.message.as_str()),
        (Status::Failed, "`guest` and `nights` are missing. Nothing was done.")
    );
}

#[test]
fn a_key_with_a_dot_and_a_nested_key_keep_their_own_values() {
    let text = json!({"type": "string"});
    let properties = json!({"a": {"properties": {"b": {"type": "integer"}}}, "a.b": text, "a.b_2": text});
    let tool = Tool::from_schema("t", "", json!({ "properties": properties }));
    assert_eq!(tool.fields.iter().map(|field| &field.name).collect::<Vec<_>>(), ["a.b_3", "a.b", "a.b_2"]);
    let mut call = Scenario::of(tool.into());
    let arguments = json!({"a": {"b": 7}, "a.b": "x", "a.b_2": "y"});
    assert_eq!(call.pass(arguments.clone()).ran_with(), arguments);
}
