use serde_json::json;

use super::*;
use crate::{call::Topic, outcome::Status};

fn asked_for_guest() -> Scenario {
    let mut call = Scenario::in_words(BOOKING);
    call.state(json!({"nights": 2}));
    call
}

#[test]
fn one_thing_is_asked_at_a_time_and_the_rest_is_announced() {
    assert_eq!(
        Scenario::in_words(BOOKING).state(json!({})).question().in_words(),
        "I need some more information. What is the guest's name? (I'll also need the nights.)"
    );
}

#[test]
fn questions_are_made_from_descriptions() {
    for (parameter, question) in [
        ("description: Contact email", "What is the contact email?"),
        ("description: Their role", "What is their role?"),
        ("description: 'Specifies the target city, e.g. Oslo.'", "What is the target city?"),
        ("description: URL of the page", "What is the URL of the page?"),
        ("description: How severe it is", "Can you tell me how severe it is?"),
        ("description: Whether to notify the team, type: boolean", "Do you want to notify the team?"),
        ("description: Must be unique.", "What is the short code? (Must be unique)"),
        ("question: 'Which code, then?'", "Which code, then?"),
    ] {
        let yaml =
            format!("- {{name: t, type: record, parameters: [{{name: shortCode, required: true, {parameter}}}]}}");
        assert_eq!(Scenario::in_words(&yaml).pass(json!({})).question().prompt(), question);
    }
}

#[test]
fn an_answer_may_correct_an_earlier_value_too() {
    let mut call = asked_for_guest();
    assert_eq!(call.state(json!({"guest": "Ann", "nights": 3})).ran_with()["nights"], 3);
}

#[test]
fn an_unsure_date_is_spelled_out() {
    let mut call = Scenario::in_words("- {name: t, type: record, parameters: [{name: day, format: date}]}");
    let prompt = call.hint(json!({"day": "2027-03-04"})).question().prompt();
    assert!(prompt.contains("Day: 2027-03-04, Thursday 4 March (please check)"), "{prompt}");
}

#[test]
fn a_value_can_be_cleared_in_words() {
    let mut call = Scenario::in_words(BOOKING);
    call.state(json!({"nights": 2, "view": "sea"}));
    call.hear("...", Reading { cleared: vec!["view".into()], ..reading(json!({"guest": "Ann"}), 0.9) });
    assert_eq!(call.ran_with(), json!({"guest": "Ann", "nights": 2, "breakfast": false}));
}

#[test]
fn a_required_value_can_not_be_skipped() {
    for act in [Act::DontKnow, Act::Skip, Act::No] {
        assert!(asked_for_guest().act(act).question().in_words().starts_with("I can't go ahead without the guest."));
    }
}

#[test]
fn asking_why_gets_an_answer_and_costs_no_round() {
    let mut call = asked_for_guest();
    for _ in 0..10 {
        assert!(call.act(Act::Why).question().in_words().starts_with("“Book room” can't go ahead without the guest."));
    }
}

#[test]
fn a_tool_with_the_highest_threshold_still_takes_a_yes() {
    let mut call = Scenario::in_words(&BOOKING.replace("timeout: 60", "threshold: 1"));
    assert_eq!(call.state(json!({"guest": "Ann", "nights": 2})).act(Act::Yes).ran_with()["nights"], 2);
}

#[test]
fn a_yes_to_another_question_confirms_nothing() {
    let mut call = Scenario::in_words(BOOKING);
    call.hint(json!({"nights": 2})).act(Act::Yes).state(json!({"guest": "Ann"}));
    assert_eq!(call.asked_for(), ["nights"]);
}

#[test]
fn no_to_an_unsure_value_asks_for_it_and_no_to_an_unsure_request_ends_it() {
    let mut call = asked_for_guest();
    assert_eq!(call.hint(json!({"guest": "An"})).act(Act::No).question().topic, Topic::Field("guest".into()));
    let mut call = asked_for_guest();
    call.hear("...", Reading { confidence: 0.2, ..reading(json!({"guest": "Ann"}), 0.9) });
    assert_eq!(call.act(Act::No).outcome().status, Status::Declined);
}

#[test]
fn text_that_the_extractor_can_not_read_is_offered_back_as_the_value() {
    let mut call = asked_for_guest();
    assert_eq!(call.type_text("∞ & Co").asked_for(), ["guest"]);
    assert!(call.type_text("∞ & Co").question().prompt().contains("Guest: ∞ & Co (please check)"));
    assert_eq!(call.act(Act::Yes).ran_with()["guest"], "∞ & Co");
}

#[test]
fn an_answer_of_the_wrong_kind_gets_the_reason() {
    let mut call = Scenario::in_words(BOOKING);
    call.state(json!({"guest": "Ann"})).type_text("lots");
    assert_eq!(
        call.question().in_words(),
        "I can't use that for the nights. It must be a whole number. What is the number of nights?"
    );
}

#[test]
fn among_options_that_are_numbers_a_number_is_never_a_position() {
    let mut call = Scenario::in_words(
        "- {name: t, type: record, parameters: [{name: size, type: integer, enum: [10, 20], required: true}]}",
    );
    assert_eq!(call.pass(json!({})).type_text("2").asked_for(), ["size"]);
    assert_eq!(call.type_text("20").ran_with(), json!({"size": 20}));
}

#[test]
fn giving_up_on_a_correction_shows_the_earlier_value_before_it_is_used() {
    let mut call = asked_for_guest();
    call.state(json!({"guest": "Ann", "nights": 0})).act(Act::DontKnow);
    assert!(call.question().prompt().contains("Nights: 2 (please check)"));
}

#[test]
fn a_stray_remark_is_never_run_as_a_value() {
    for (rule, text) in
        [("format: regex", "hold on"), ("format: hostname", "wait"), ("format: phone", "555 0100 except Fridays")]
    {
        let yaml = format!("- {{name: t, type: record, parameters: [{{name: a, required: true, {rule}}}]}}");
        assert_eq!(Scenario::in_words(&yaml).pass(json!({})).type_text(text).asked_for(), ["a"]);
    }
}

#[test]
fn options_are_not_numbered_if_a_number_would_name_another_option() {
    let numbered = |values: [i32; 2]| {
        let option = |value: i32| crate::toolset::Choice::new(value, format!("Level {value}"));
        crate::toolset::Choice::are_numbered(&values.map(option))
    };
    assert_eq!([[1, 2], [70, 80], [2, 1], [0, 1]].map(numbered), [true, true, false, false]);
}

fn many_towns() -> Scenario {
    let towns = Value::from_iter((1..=500).map(|n| format!("town{n}")));
    let parameter = json!({"name": "towns", "required": true, "type": "array", "items": {"enum": towns}});
    Scenario::in_words(&json!([{"name": "t", "type": "record", "parameters": [parameter]}]).to_string())
}

#[test]
fn a_number_picks_an_option_only_for_someone_who_saw_the_numbers() {
    let mut call = many_towns();
    assert_eq!(call.pass(json!({"towns": "2"})).asked_for(), ["towns"]);
    assert_eq!(call.type_text("1; 2").ran_with(), json!({"towns": ["town1", "town2"]}));
}

#[test]
fn a_long_list_of_options_is_cut_short_and_all_can_be_named() {
    let mut call = many_towns();
    assert!(call.pass(json!({})).question().prompt().contains("50. town50\nThese are the first 50 of 500."));
    assert_eq!(call.type_text("Town499").ran_with(), json!({"towns": ["town499"]}));
}

#[test]
fn separators_alone_are_no_list() {
    assert_eq!(many_towns().pass(json!({})).type_text(", ,").asked_for(), ["towns"]);
}

#[test]
fn a_skip_that_says_more_than_was_understood_shows_the_call_first() {
    let mut call = Scenario::in_words("- {name: t, type: record, parameters: [{name: note, recommended: true}]}");
    call.pass(json!({})).hear("...", Reading { act: Some(Act::Skip), confidence: 0.2, ..Reading::default() });
    assert_eq!(call.question().topic, Topic::Review);
}
