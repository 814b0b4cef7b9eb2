use serde_json::json;

use super::*;
use crate::{outcome::Status, question::Topic};

fn with_words(call: &mut Scenario, arguments: Value, reading: Reading) -> &mut Scenario {
    call.input(Input::Message { arguments: object(arguments), words: Some(Words { text: "...".into(), reading }) })
}

#[test]
fn the_users_word_beats_the_callers_which_beats_a_default() {
    let mut call = Scenario::in_words(BOOKING);
    with_words(
        &mut call,
        json!({"guest": "Bea", "nights": 2, "breakfast": true}),
        reading(json!({"guest": "Ann"}), 0.9),
    );
    assert_eq!(call.ran_with(), json!({"guest": "Ann", "nights": 2, "breakfast": true}));
}

#[test]
fn words_that_may_contradict_an_argument_put_it_in_doubt() {
    let mut call = Scenario::in_words(BOOKING);
    with_words(&mut call, json!({"guest": "Bea", "nights": 2}), reading(json!({"nights": 3}), 0.6));
    assert_eq!(call.asked_for(), ["nights"]);
    assert_eq!(call.pass(json!({"nights": 2})).asked_for(), ["nights"], "the caller can't confirm it by repeating it");
}

#[test]
fn a_caller_that_differs_from_the_users_earlier_answer_causes_a_review() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({})).state(json!({"guest": "Ann"})).pass(json!({"guest": "Bea", "nights": 2}));
    assert_eq!(call.question().topic, Topic::Review);
    assert_eq!(call.act(Act::Yes).ran_with()["guest"], "Ann");
}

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
fn a_yes_does_not_cover_an_argument_that_changed_with_it() {
    let mut call = Scenario::in_words(BOOKING);
    call.hint(json!({"guest": "Ann", "nights": 2}));
    with_words(&mut call, json!({"nights": 20}), Reading { act: Some(Act::Yes), ..reading(json!({}), 0.9) });
    assert_eq!(call.asked_for(), ["nights"]);
}

#[test]
fn a_repeated_argument_does_not_bring_back_what_the_user_cleared() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"nights": 2, "view": "sea"}));
    call.hear("...", Reading { cleared: vec!["view".into()], ..reading(json!({}), 0.9) });
    with_words(&mut call, json!({"nights": 2, "view": "sea"}), reading(json!({"guest": "Ann"}), 0.9));
    assert_eq!(call.asked_for(), ["view"]);
}

#[test]
fn a_caller_can_not_replace_a_value_that_the_user_has_confirmed() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"nights": 2})).state(json!({"nights": 2})).pass(json!({"guest": "Ann", "nights": 9}));
    assert_eq!(call.act(Act::Yes).ran_with()["nights"], 2);
}

#[test]
fn a_key_with_a_dot_and_a_nested_key_keep_their_own_values() {
    let text = json!({"type": "string"});
    let properties = json!({"a": {"properties": {"b": {"type": "integer"}}}, "a.b": text, "a.b_2": text});
    let tool = Tool::from_schema("t", "", json!({ "properties": properties }));
    assert_eq!(tool.fields.iter().map(|field| &field.name).collect::<Vec<_>>(), ["a.b_3", "a.b", "a.b_2"]);
    let mut call = Scenario { tool: tool.into(), ..Scenario::in_words(BOOKING) };
    let arguments = json!({"a": {"b": 7}, "a.b": "x", "a.b_2": "y"});
    assert_eq!(call.pass(arguments.clone()).ran_with(), arguments);
}
