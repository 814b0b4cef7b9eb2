//! Two sources that disagree make a question.

use serde_json::json;

use super::*;
use crate::call::Topic;

fn passed_4000_for_40() -> Scenario {
    let mut call = Scenario::in_words(BOOKING);
    call.pass_with(json!({"guest": "Ann", "nights": 4000}), "40 nights", reading(json!({"nights": 40}), 0.99));
    call
}

fn yes() -> Reading {
    Reading { act: Some(Act::Yes), ..reading(json!({}), 0.9) }
}

#[test]
fn words_that_contradict_an_argument_bring_a_review_of_both() {
    let call = passed_4000_for_40();
    assert_eq!(call.question().note().unwrap(), "For the nights, I was given “4000”, but your message says “40”.");
    assert_eq!(call.asked_for(), ["nights"]);
}

#[test]
fn the_user_can_take_either_side() {
    assert_eq!(passed_4000_for_40().act(Act::Yes).ran_with()["nights"], 4000);
    assert_eq!(passed_4000_for_40().type_text("40").ran_with()["nights"], 40);
    assert_eq!(passed_4000_for_40().state(json!({"nights": 4})).ran_with()["nights"], 4);
    assert_eq!(passed_4000_for_40().act(Act::No).question().topic, Topic::Field("nights".into()));
}

#[test]
fn a_caller_ends_a_dispute_by_agreeing_and_never_by_insisting() {
    assert_eq!(passed_4000_for_40().pass(json!({"nights": 4000})).asked_for(), ["nights"]);
    assert_eq!(passed_4000_for_40().pass(json!({"nights": 400})).asked_for(), ["nights"]);
    assert_eq!(passed_4000_for_40().pass(json!({"nights": 40})).ran_with()["nights"], 40);
}

#[test]
fn a_repeated_argument_does_not_undo_the_answer_that_it_comes_with() {
    let mut call = passed_4000_for_40();
    call.pass_with(json!({"nights": 4000}), "make it 40", reading(json!({"nights": 40}), 0.9));
    assert_eq!(call.ran_with()["nights"], 40);
}

#[test]
fn capitals_and_a_weak_reading_are_no_disagreement() {
    for (read, confidence) in [("ann", 0.99), ("Bea", 0.4)] {
        let mut call = Scenario::in_words(BOOKING);
        call.pass_with(json!({"guest": "Ann", "nights": 2}), "...", reading(json!({"guest": read}), confidence));
        assert_eq!(call.ran_with()["guest"], "Ann");
    }
}

#[test]
fn a_new_argument_that_differs_from_the_answer_beside_it_is_shown() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"guest": "Ann"})).pass_with(json!({"nights": 14}), "2", reading(json!({"nights": 2}), 0.9));
    assert!(call.question().note().unwrap().contains("I was given “14”, but your answer says “2”"));
}

#[test]
fn a_reply_to_another_question_does_not_replace_an_argument_unseen() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"nights": 14})).state(json!({"guest": "Ann", "nights": 2}));
    assert_eq!(call.asked_for(), ["nights"]);
    assert_eq!(call.act(Act::Yes).ran_with()["nights"], 2);
}

#[test]
fn nor_does_it_replace_or_remove_what_the_user_entered_in_a_form() {
    let filled_in = || {
        let mut call = Scenario::with_forms(BOOKING);
        call.pass(json!({})).submit(json!({"nights": 14, "view": "sea"}));
        call
    };
    assert_eq!(filled_in().state(json!({"guest": "Ann", "nights": 2})).asked_for(), ["nights"]);
    let removal = Reading { cleared: vec!["view".into()], ..reading(json!({"guest": "Ann"}), 0.9) };
    assert_eq!(filled_in().hear("...", removal).question().topic, Topic::Review);
}

#[test]
fn a_correction_of_an_approval_needs_only_the_new_approval() {
    let mut call = Scenario::with_forms(&BOOKING.replace("timeout: 60", "confirm: true"));
    call.pass(json!({"guest": "Ann", "nights": 14})).state(json!({"nights": 2}));
    assert_eq!(call.submit(json!({"confirm": true})).ran_with()["nights"], 2);
}

#[test]
fn a_caller_that_differs_from_the_users_earlier_answer_causes_a_review() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({})).state(json!({"guest": "Ann"})).pass(json!({"guest": "Bea", "nights": 2}));
    assert_eq!(call.question().topic, Topic::Review);
    assert_eq!(call.pass_with(json!({"guest": "Bea"}), "yes", yes()).ran_with()["guest"], "Ann");
}

#[test]
fn a_yes_does_not_cover_an_argument_that_changed_with_it() {
    let mut call = Scenario::in_words(BOOKING);
    call.hint(json!({"guest": "Ann", "nights": 2})).pass_with(json!({"nights": 20}), "yes", yes());
    assert_eq!(call.asked_for(), ["nights"]);
}

#[test]
fn a_repeated_argument_does_not_bring_back_what_the_user_cleared() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"nights": 2, "view": "sea"}));
    call.hear("...", Reading { cleared: vec!["view".into()], ..reading(json!({}), 0.9) });
    call.pass_with(json!({"nights": 2, "view": "sea"}), "Ann", reading(json!({"guest": "Ann"}), 0.9));
    assert_eq!(call.act(Act::Yes).ran_with().get("view"), None);
}

#[test]
fn an_argument_that_the_user_has_stated_too_is_theirs_from_then_on() {
    for is_in_answer in [false, true] {
        let mut call = Scenario::in_words(BOOKING);
        if is_in_answer {
            call.pass(json!({}));
        }
        call.pass_with(json!({"nights": 40}), "40", reading(json!({"nights": 40}), 0.9));
        call.pass(json!({"nights": 4000, "guest": "Ann"})).pass(json!({"nights": 4000}));
        assert!(call.question().note().unwrap().ends_with("says “40”, but I was given “4000”."));
        assert_eq!(call.pass_with(json!({"nights": 4000}), "yes", yes()).ran_with()["nights"], 40);
    }
}

#[test]
fn a_new_argument_beside_an_open_approval_brings_a_new_approval_that_shows_both() {
    let mut call = Scenario::in_words(&BOOKING.replace("timeout: 60", "confirm: true"));
    let question = call.state(json!({"guest": "Ann", "nights": 6})).pass(json!({"nights": 50})).question();
    assert!(question.approval && question.note().unwrap().contains("given “50”, but your message says “6”"));
    assert_eq!(call.act(Act::Yes).ran_with()["nights"], 50);
}

#[test]
fn words_replace_an_invalid_argument_unseen_only_if_it_quotes_them() {
    let with_nights = |nights: Value| {
        let mut call = Scenario::in_words(BOOKING);
        call.pass_with(json!({"guest": "Ann", "nights": nights}), "Two nights", reading(json!({"nights": 2}), 0.9));
        call
    };
    assert_eq!(with_nights(json!(-2)).asked_for(), ["nights"]);
    assert_eq!(with_nights(json!("two")).ran_with()["nights"], 2);
}

#[test]
fn an_argument_is_shown_if_the_reply_beside_it_gives_no_value() {
    for act in [Act::DontKnow, Act::Skip, Act::No, Act::Why] {
        let mut call = Scenario::in_words(BOOKING);
        call.pass(json!({"guest": "Ann"})).pass_with(json!({"nights": 25}), "...", Reading { act: Some(act), ..yes() });
        assert_eq!(call.question().topic, Topic::Review, "{act:?}");
    }
}

#[test]
fn a_caller_can_not_get_past_ask_always_by_coming_round() {
    let mut call = Scenario::in_words(&BOOKING.replace("minimum: 1", "ask: always"));
    call.pass_with(json!({"guest": "Ann", "nights": 4000}), "40", reading(json!({"nights": 40}), 0.9));
    assert_eq!(call.pass(json!({"nights": 40})).asked_for(), ["nights"]);
}

#[test]
fn the_order_of_options_and_the_spacing_of_a_phone_number_are_no_disagreement() {
    let yaml = "[{name: t, type: record, parameters: [{name: tags, items: {enum: [red, blue]}}, {name: phone, format: phone}]}]";
    let passed = json!({"tags": ["blue", "red"], "phone": "+442071234567"});
    let said = reading(json!({"tags": ["red", "blue"], "phone": "+44 20 7123 4567"}), 0.9);
    assert_eq!(Scenario::in_words(yaml).pass_with(passed.clone(), "...", said).ran_with(), passed);
}
