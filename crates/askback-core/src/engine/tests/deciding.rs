use serde_json::json;

use super::*;
use crate::{
    call::Source,
    call::{Medium, Topic},
    outcome::Status,
};

#[test]
fn a_complete_and_sure_request_runs_with_or_without_forms() {
    for mut call in [Scenario::in_words(BOOKING), Scenario::with_forms(BOOKING)] {
        call.state(json!({"guest": "Ann", "nights": 2}));
        assert_eq!(call.ran_with(), json!({"guest": "Ann", "nights": 2, "breakfast": false}));
    }
}

#[test]
fn what_is_missing_or_unsure_goes_to_a_form_if_there_are_forms_and_to_words_if_not() {
    for (values, confidence) in [(json!({"nights": 2}), 0.9), (json!({"nights": 2}), 0.5), (json!({}), 0.3)] {
        let reading = Reading { confidence, ..reading(values, confidence) };
        assert_eq!(Scenario::with_forms(BOOKING).hear("...", reading.clone()).question().medium, Medium::Form);
        assert_eq!(Scenario::in_words(BOOKING).hear("...", reading).question().medium, Medium::Words);
    }
}

#[test]
fn a_confidence_of_exactly_the_threshold_is_enough() {
    let values = json!({"guest": "Ann", "nights": 2});
    let at = |confidence| Reading { confidence, ..reading(values.clone(), confidence) };
    assert_eq!(Scenario::in_words(BOOKING).hear("...", at(0.7)).ran_with()["guest"], "Ann");
    assert_eq!(Scenario::in_words(BOOKING).hear("...", at(0.699)).question().topic, Topic::Review);
}

#[test]
fn words_that_nothing_accounts_for_show_the_call_first() {
    let mut call = Scenario::in_words(BOOKING);
    call.hear("...", Reading { confidence: 0.4, ..reading(json!({"guest": "Ann", "nights": 2}), 0.9) });
    assert_eq!(
        call.question().in_words(),
        "I'm about to do “Book room”, with:\n- Guest: Ann\n- Nights: 2\n- Breakfast: no (default)\n\
         Is that right? Say yes, or tell me what to change."
    );
    assert_eq!(call.act(Act::Yes).ran_with()["nights"], 2);
}

#[test]
fn decline_cancel_and_expiry_each_end_under_their_own_status() {
    for (input, status) in
        [(Input::Decline, Status::Declined), (Input::Cancel, Status::Cancelled), (Input::Timeout, Status::Expired)]
    {
        assert_eq!(Scenario::with_forms(BOOKING).pass(json!({})).input(input).outcome().status, status);
    }
}

#[test]
fn an_answer_counts_until_the_timeout_and_not_from_then_on() {
    let answer = json!({"guest": "Ann", "nights": 1});
    assert_eq!(Scenario::with_forms(BOOKING).pass(json!({})).wait(59).submit(answer.clone()).ran_with()["nights"], 1);
    assert_eq!(Scenario::with_forms(BOOKING).pass(json!({})).wait(60).submit(answer).outcome().status, Status::Expired);
}

#[test]
fn provenance_names_the_source_of_each_value() {
    let mut call = Scenario::with_forms(BOOKING);
    let words = Words { text: String::new(), reading: reading(json!({"view": "sea"}), 0.8) };
    call.input(Input::Message { arguments: object(json!({"guest": "Ann"})), words: Some(words) });
    let arguments = object(call.submit(json!({"nights": 2})).ran_with());
    let done = crate::engine::done(&call.tool, &call.call, arguments, Value::Null);
    let sources: Vec<_> = done.provenance.values().map(|from| (from.source, from.confidence)).collect();
    assert_eq!(sources, [(Source::Caller, 1.0), (Source::Form, 1.0), (Source::Message, 0.8), (Source::Default, 1.0)]);
    assert_eq!(done.extraction_method(), "hybrid_elicitation");
}

const SHIPPING: &str = r#"
- name: ship
  type: record
  parameters:
    - { name: mode, enum: [post, pickup], required: true }
    - { name: street, type: string, required: true, when: "mode == 'post'" }
    - { name: earliest, format: date }
    - { name: latest, format: date }
  checks:
    - { assert: latest >= earliest, field: latest, message: "It can't be before {{ earliest }}." }
"#;

#[test]
fn a_parameter_is_asked_for_only_when_its_condition_holds() {
    assert_eq!(Scenario::in_words(SHIPPING).pass(json!({"mode": "post"})).asked_for(), ["street"]);
    assert_eq!(Scenario::in_words(SHIPPING).pass(json!({"mode": "pickup"})).ran_with(), json!({"mode": "pickup"}));
}

#[test]
fn a_stated_value_that_does_not_apply_is_not_dropped_unseen() {
    let mut call = Scenario::in_words(SHIPPING);
    assert_eq!(call.state(json!({"mode": "pickup", "street": "Mill Lane"})).question().topic, Topic::Review);
}

#[test]
fn nor_is_a_callers_argument() {
    let mut call = Scenario::in_words(SHIPPING);
    assert!(call.pass(json!({"mode": "pickup", "street": "Mill Lane"})).question().note().unwrap().contains("street"));
}

#[test]
fn a_value_that_does_not_apply_brings_a_review_after_other_questions_too() {
    let mut call = Scenario::in_words(&SHIPPING.replace("earliest, format", "earliest, required: true, format"));
    call.state(json!({"mode": "pickup", "street": "Mill Lane"})).state(json!({"earliest": "2027-05-02"}));
    assert!(call.question().in_words().starts_with("I'm leaving out the street, which doesn't apply here. I'm about"));
}

#[test]
fn a_check_brings_its_field_back_with_its_message() {
    let mut call = Scenario::in_words(SHIPPING);
    call.pass(json!({"mode": "pickup", "earliest": "2027-05-02", "latest": "2027-05-01"}));
    assert!(call.question().prompt().contains("It can't be before 2027-05-02."));
    assert_eq!(call.state(json!({"latest": "2027-05-03"})).ran_with()["latest"], "2027-05-03");
}

#[test]
fn a_comparison_with_an_absent_value_breaks_no_check() {
    for dates in
        [json!({"mode": "pickup", "earliest": "2027-05-02"}), json!({"mode": "pickup", "latest": "2027-05-02"})]
    {
        assert_eq!(Scenario::in_words(SHIPPING).pass(dates.clone()).ran_with(), dates);
    }
}

#[test]
fn a_check_can_ask_for_one_of_two_optional_values() {
    let yaml = "- {name: t, type: record, parameters: [{name: email}, {name: phone}],
                   checks: [{assert: email or phone, field: email, message: Give an email or a phone.}]}";
    let mut call = Scenario::in_words(yaml);
    assert_eq!(call.pass(json!({})).question().in_words(), "Give an email or a phone. What is the email?");
    assert_eq!(call.state(json!({"phone": "555 0100"})).ran_with(), json!({"phone": "555 0100"}));
}

#[test]
fn a_recommended_value_is_asked_for_once_in_words_and_can_be_skipped() {
    let mut call = Scenario::with_forms("- {name: t, type: record, parameters: [{name: note, recommended: true}]}");
    assert_eq!(call.pass(json!({})).question().medium, Medium::Words);
    assert_eq!(call.asked_for(), ["note"]);
    assert_eq!(call.act(Act::Skip).ran_with(), json!({}));
}

#[test]
fn an_answer_is_never_given_to_a_tool_that_has_changed() {
    let mut call = Scenario::with_forms(BOOKING);
    call.pass(json!({"guest": "Ann", "view": "street"}));
    call.tool = toolset(&BOOKING.replace(", street", "")).tools[0].clone();
    let question = call.submit(json!({"nights": 2})).question();
    assert_eq!(question.known().map(|(_, value)| value).collect::<Vec<_>>(), ["Ann", "no"]);
    assert_eq!(call.submit(json!({"nights": 2})).ran_with(), json!({"guest": "Ann", "nights": 2, "breakfast": false}));
}

#[test]
fn a_refused_value_comes_back_and_the_rest_is_kept() {
    let mut call = Scenario::in_words(BOOKING);
    call.pass(json!({"guest": "Ann", "nights": 2}))
        .input(Input::Refused([("guest".into(), "It is taken.".into())].into()));
    assert_eq!(call.question().in_words(), "I can't use that for the guest. It is taken. What is the guest's name?");
    assert_eq!(call.state(json!({"guest": "Bea"})).ran_with()["nights"], 2);
}

fn begun(guesses: &[(&str, f64)]) -> Result<Scenario, Box<Outcome>> {
    let yaml = "[{name: find_room, type: record}, {name: book_room, type: record}]";
    let tools = guesses.iter().map(|&(tool, confidence)| Guess { tool: tool.into(), confidence }).collect();
    let words = Words { text: "a room".into(), reading: Reading { tools, confidence: 0.9, ..Reading::default() } };
    Scenario::from_request(yaml, words)
}

#[test]
fn likely_tools_are_offered_and_the_request_is_read_again_for_the_chosen_one() {
    let mut call = begun(&[("find_room", 0.5), ("book_room", 0.4)]).unwrap();
    assert_eq!(call.question().in_words(), "Which of these do you mean?\n1. Find room\n2. Book room");
    assert!(matches!(&call.type_text("2").step, Some(Step::Reread(request)) if request == "a room"));
    assert_eq!(call.call.tool, "book_room");
}

#[test]
fn a_sole_but_doubtful_tool_is_shown_before_it_runs() {
    assert_eq!(begun(&[("find_room", 0.5)]).unwrap().question().topic, Topic::Review);
}

#[test]
fn a_request_that_fits_no_tool_hears_what_can_be_done() {
    let outcome = begun(&[]).err().unwrap();
    assert_eq!(outcome.status, Status::NoMatch);
    assert!(outcome.message.ends_with("find room and book room."), "{}", outcome.message);
}
