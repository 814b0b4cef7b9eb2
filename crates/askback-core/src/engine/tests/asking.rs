use serde_json::json;

use super::*;
use crate::{
    call::Medium,
    toolset::{Action, Control, render_template},
};

const ASK: &str = include_str!("../../../../askback/assets/ask.yaml");

fn one(arguments: Value, forms: bool) -> Scenario {
    let mut call = if forms { Scenario::with_forms(ASK) } else { Scenario::in_words(ASK) };
    call.pass(arguments);
    call
}

fn batch(questions: Value, forms: bool) -> Scenario {
    let capabilities = Capabilities { forms, ..Capabilities::default() };
    let mut call = Scenario { capabilities, ..Scenario::of(toolset(ASK).tools[1].clone()) };
    call.pass(json!({ "questions": questions }));
    call
}

fn three() -> Value {
    json!([
        {"question": "Which size?", "options": ["Small", "Large"]},
        {"question": "Which sides?", "options": ["Rice", "Beans", {"label": "Slaw", "description": "Cold"}], "multiple": true},
        {"question": "Name on the order", "options": null, "multiple": null},
    ])
}

fn sizes(multiple: bool) -> Value {
    json!({"question": "Which size?", "options": ["Small", "Large", "Huge, boxed"], "multiple": multiple})
}

#[track_caller]
fn result(call: &Scenario) -> String {
    let Action::Template(template) = &call.tool.action else { panic!() };
    render_template(&call.tool, template, &object(call.ran_with())).unwrap()
}

fn shown(call: &Scenario) -> Vec<&str> {
    call.question().fields.iter().map(|entry| entry.name.as_str()).collect()
}

#[test]
fn a_question_needs_no_options() {
    let mut call = one(json!({"question": "Why?"}), true);
    assert_eq!(shown(&call), ["user_answer"]);
    assert_eq!(result(call.submit(json!({"user_answer": "Because"}))), "Because");
}

#[test]
fn several_choices_come_back_one_to_a_line_with_the_note_after() {
    let mut call = one(sizes(true), true);
    assert_eq!(call.question().fields[0].control, Control::MultiSelect);
    call.submit(json!({"user_choice": ["Small", "Huge, boxed"], "user_answer": "Two of each"}));
    assert_eq!(result(&call), "Small\nHuge, boxed\n\nTwo of each");
}

#[test]
fn a_reply_that_picks_and_goes_on_loses_neither() {
    for (multiple, reply, expected) in [
        (false, "2, but not before noon", "Large\n\nbut not before noon"),
        (false, "huge, boxed - gift wrap, please", "Huge, boxed\n\ngift wrap, please"),
        (false, "Small\nand quick", "Small\n\nand quick"),
        (false, "2.5 litres", "2.5 litres"),
        (false, "1, 2", "1, 2"),
        (true, "1, 2", "Small\nLarge"),
        (true, "1, 3: one of each", "Small\nHuge, boxed\n\none of each"),
    ] {
        assert_eq!(result(one(sizes(multiple), false).type_text(reply)), expected, "{reply}");
    }
}

#[test]
fn words_around_an_option_that_was_read_are_kept_unless_they_only_pick_it() {
    for (reply, expected) in
        [("the big one please", "Large"), ("the big one if fresh", "Large\n\nthe big one if fresh")]
    {
        let mut read = reading(json!({"user_choice": "Large"}), 0.9);
        read.values[0].evidence = Some(4..7);
        assert_eq!(result(one(sizes(false), false).hear(reply, read)), expected);
    }
}

#[test]
fn an_answer_is_to_the_question_that_was_shown() {
    let mut call = one(sizes(false), false);
    let words = Words { text: "1".into(), reading: Reading::default() };
    call.input(Input::Message { arguments: object(json!({"options": ["Other"]})), words: Some(words) });
    assert_eq!(result(&call), "Small");
}

#[test]
fn a_batch_keeps_its_answers_and_asks_only_for_the_rest() {
    let mut call = batch(three(), true);
    assert_eq!(shown(&call), ["user_choice_1", "user_answer_1", "user_choice_2", "user_answer_2", "user_answer_3"]);
    call.submit(json!({"user_choice_2": ["Rice", "Slaw"], "user_answer_2": "No salt", "user_answer_1": ""}));
    assert_eq!(shown(&call), ["user_choice_1", "user_answer_1", "user_answer_3"]);
    call.submit(json!({"user_choice_1": "Medium", "user_answer_3": "Ann"}));
    assert_eq!(shown(&call), ["user_choice_1", "user_answer_1"]);
    assert_eq!(
        result(call.submit(json!({"user_choice_1": "Large"}))),
        "1. Which size?\nAnswer: Large\n\n2. Which sides?\nAnswer: Rice\nAnswer: Slaw\nNote: No salt\n\n\
         3. Name on the order\nAnswer: Ann"
    );
}

#[test]
fn in_words_a_batch_is_asked_one_at_a_time_and_a_question_can_be_skipped() {
    let mut call = batch(three(), false);
    assert_eq!(call.question().medium, Medium::Words);
    assert!(call.question().in_words().starts_with("I have a few questions.\nQuestion 1 of 3:\nWhich size?\n1. Small"));
    let second = call.type_text("Medium").question().in_words();
    assert!(second.starts_with("Question 2 of 3:\nWhich sides?") && second.contains("3. Slaw: Cold"), "{second}");
    assert_eq!(call.act(Act::Skip).question().in_words(), "Question 3 of 3:\nName on the order");
    assert_eq!(
        call.type_text("Ann").ran_with()["answers"],
        json!([{"user_answer": "Medium"}, {}, {"user_answer": "Ann"}])
    );
    assert!(result(&call).contains("2. Which sides?\nThe user skipped this question.\n\n3."));
}

#[test]
fn a_batch_with_every_question_skipped_is_no_answer() {
    assert!(batch(three(), false).act(Act::Skip).act(Act::Skip).act(Act::Skip).question().note().is_some());
    assert_eq!(batch(three(), false).type_text("1").act(Act::Skip).act(Act::Skip).ran_with()["answers"][2], json!({}));
}

#[test]
fn a_batch_may_come_as_a_string_and_shows_all_of_nine_options() {
    let options: Vec<_> = ('a'..='i').map(String::from).collect();
    let call = batch(json!([{"question": "Which?", "options": options}]).to_string().into(), false);
    assert!(call.question().in_words().contains("\n9. i\n"));
}

#[test]
fn a_batch_that_is_too_long_empty_or_misspelt_is_refused() {
    for (questions, expected) in [
        (json!(vec![json!({"question": "Why?"}); 11]), "`questions` was refused. It must have at most 10 items."),
        (json!([]), "at least 1"),
        (json!([{"question": "Why?"}, {"question": " "}]), "`questions.1.question` is missing."),
        (json!([{"question": "Why?", "multiSelect": true}]), "multiSelect"),
    ] {
        let message = batch(questions, true).outcome().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_request_for_a_credential_is_refused_with_what_to_do_instead() {
    for question in [
        "What is your password?",
        "What's the admin password for db.example.com?",
        "Please enter your username and password.",
        "To deploy, I need your AWS secret access key.",
        "Could you paste your GitHub personal access token here?",
        "What is the value of OPENAI_API_KEY?",
        "What API key should I use?",
        "Which password should I use?",
        "What do you want the new password to be?",
        "Database password:",
        "Your Stripe key, please",
        "What is your PIN?",
        "Please paste your API key (starts with sk-)",
        "Could you let me know your password?",
        "Enter the 6-digit code from your authenticator app",
        "Provide your credit card number",
        "Can I have the 2FA code from your phone?",
        "Do you have an API key? If so, paste it here.",
    ] {
        let alone = one(json!({ "question": question }), true);
        let among = batch(json!([{"question": "Why?"}, { "question": question }]), true);
        for call in [alone, among] {
            assert!(call.outcome().message.contains("environment"), "{question}");
        }
    }
}

#[test]
fn a_mention_of_a_credential_is_asked() {
    for question in [
        "Should passwords expire?",
        "What is the minimum password length?",
        "What is the best way to store passwords?",
        "Should users enter their password twice?",
        "Which API key should I use, staging or production?",
        "What is the name of the variable that holds the API key?",
        "Rotate the API key?",
        "The password for staging has expired. Retry?",
        "Have you set your token in the environment?",
        "What is the primary key of the orders table?",
        "What is the token limit?",
        "Which GPIO pin is the LED on?",
        "Should we mask card numbers in logs?",
    ] {
        assert!(matches!(one(json!({ "question": question }), true).step, Some(Step::Ask(..))), "{question}");
    }
}

#[test]
fn a_required_field_that_a_form_leaves_empty_comes_back_with_a_reason() {
    let mut call = Scenario::with_forms(BOOKING);
    assert_eq!(call.pass(json!({})).question().fields[0].problem, None);
    let problems: Vec<_> = call.submit(json!({"guest": " ", "nights": 2})).question().fields.iter().collect();
    assert_eq!(problems[0].refusal(Default::default()).as_deref(), Some("The guest can't be left empty."));
    assert!(problems[1..].iter().all(|entry| entry.problem.is_none()));
}
