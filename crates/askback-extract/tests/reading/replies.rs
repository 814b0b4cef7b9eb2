//! Replies to an open question.

use askback_core::reading::{Act, Reading};
use askback_core::toolset::{Choice, Control, Elicited};
use askback_extract::{Asked, Open};
use serde_json::{Map, json};

use crate::desk::{each, is_doubted, named, read, reply, reply_to, sure, tools, understands};

fn name(message: &str) -> Reading {
    reply("add_customer", &["customer_name"], message)
}

fn review(message: &str) -> Reading {
    let known = json!({"tenant": "Oakline", "amount": 900, "start_date": "2027-04-01", "end_date": "2027-09-01"});
    reply_to(&named("create_lease"), &[], &known, message)
}

#[test]
#[ignore = "needs the reader"]
fn takes_a_name_bare_or_in_a_sentence() {
    let is = |name: &str| json!({"customer_name": name});
    understands(
        name,
        &[
            ("Oakline", is("Oakline")),
            ("blue heron books", is("blue heron books")),
            ("it's tidewater", is("tidewater")),
            ("The customer is called 'Pier Nine'", is("Pier Nine")),
            ("Stop & Shine", is("Stop & Shine")),
            ("Open Road Cycles", is("Open Road Cycles")),
            ("Best Buy", is("Best Buy")),
            ("Smith and Daughters", is("Smith and Daughters")),
            ("ok, Oakline please", is("Oakline")),
            ("add a customer called Oakline", is("Oakline")),
        ],
    );
}

#[test]
fn saying_where_to_find_a_name_is_not_the_name() {
    for message in
        ["the same as last time", "Same as Oakline", "the usual", "whichever is cheapest", "the previous customer"]
    {
        assert_eq!(sure(&name(message)), json!({}), "{message}");
    }
    assert_eq!(sure(&name("The Usual Suspects")), json!({"customer_name": "The Usual Suspects"}));
}

#[test]
fn a_number_that_the_value_is_worked_out_from_is_not_the_value() {
    for message in ["half of 5000", "twice 400", "a quarter of $800", "200 times 3"] {
        assert_eq!(sure(&reply("create_lease", &["amount"], message)).get("amount"), None, "{message}");
    }
}

#[test]
fn a_name_does_not_swallow_the_refusal_that_follows_it() {
    for message in ["Oakline Don't actually do it", "Oakline Do Not save it yet"] {
        assert!(is_doubted(&name(message)), "{message}");
    }
}

#[test]
fn talk_is_not_a_name() {
    let messages = [
        "hmm",
        "hello",
        "thanks",
        "what?",
        "I have to ask my boss",
        "je ne sais pas",
        "no sé",
        "keine Ahnung",
        "help",
        "same as before",
        "you pick",
        "it's complicated, really",
        "not Oakline",
        "Oakline or Tidewater",
        "sorry",
    ];
    each(name, &messages, |reading| is_doubted(reading) || reading.values.is_empty());
}

#[test]
fn takes_several_answers_at_once() {
    understands(
        |message| reply("create_lease", &["tenant", "amount", "start_date"], message),
        &[
            ("April 3-7", json!({"start_date": "2027-04-03", "end_date": "2027-04-07"})),
            ("Oakline, 900, tomorrow", json!({"tenant": "Oakline", "amount": 900, "start_date": "2027-03-11"})),
            ("nine hundred euros from May 2", json!({"amount": 900, "currency": "EUR", "start_date": "2027-05-02"})),
        ],
    );
}

#[test]
fn takes_a_correction_to_a_field_that_was_not_asked() {
    understands(name, &[("actually the email is ap@oakline.example", json!({"email": "ap@oakline.example"}))]);
}

#[test]
fn a_whole_sentence_answers_a_question_for_free_text() {
    let sentences = [
        "The lift won't stop on floor 3",
        "No hot water since Monday",
        "Cancel button does nothing",
        "Can't add a customer",
    ];
    understands(
        |message| reply("file_ticket", &["summary"], message),
        &sentences.map(|text| (text, json!({"summary": text}))),
    );
    each(|message| reply("file_ticket", &["summary"], message), &sentences, |reading| reading.act.is_none());
}

#[test]
fn a_move_gives_no_value() {
    let moves: [(Act, &[&str]); 4] = [
        (Act::DontKnow, &["I don't know", "no idea, sorry", "Not sure yet", "I Don't Know"]),
        (Act::Why, &["why do you ask?", "what do you mean?"]),
        (Act::Skip, &["skip", "leave it blank", "N/A"]),
        (Act::Cancel, &["Cancel", "never mind", "oh, forget it", "cancel the request"]),
    ];
    for (act, messages) in moves {
        each(name, messages, |reading| reading.act == Some(act) && reading.values.is_empty());
        each(
            |message| reply("file_ticket", &["summary"], message),
            messages,
            |reading| reading.act == Some(act) && reading.values.is_empty(),
        );
    }
}

#[test]
fn yes_or_no_is_the_value_of_an_asked_switch() {
    for (message, act, value) in [("Yes please", Act::Yes, true), ("nope", Act::No, false)] {
        let reading = reply("create_lease", &["furnished"], message);
        assert_eq!((reading.act, sure(&reading)), (Some(act), json!({"furnished": value})));
    }
}

#[test]
fn a_plain_yes_agrees() {
    each(review, &["yes", "Yep, that's right.", "ok go ahead", "yes, create it"], |reading| {
        reading.act == Some(Act::Yes)
    });
}

#[test]
fn a_yes_with_anything_attached_does_not_agree() {
    let messages = [
        "yes, once Marta signs",
        "yes but make it 950",
        "yes?",
        "ok wait",
        "yes, I think",
        "yes, delete it",
        "sure, tomorrow",
        "ok let me see",
        "yes no",
        "right, I need help",
    ];
    each(review, &messages, |reading| reading.act != Some(Act::Yes));
}

#[test]
#[ignore = "needs the reader"]
fn a_no_can_carry_a_correction() {
    understands(
        review,
        &[
            ("no, make it 950", json!({"amount": 950})),
            ("950, not 900", json!({"amount": 950})),
            ("change the end date to October 1", json!({"end_date": "2027-10-01"})),
            ("change the start date to May 1", json!({"start_date": "2027-05-01"})),
            ("no, the tenant is Tidewater", json!({"tenant": "Tidewater"})),
        ],
    );
    assert_eq!(review("no, make it 950").act, Some(Act::No));
}

#[test]
fn a_value_can_be_withdrawn() {
    each(review, &["no end date after all", "remove the end date", "leave the end date blank"], |reading| {
        reading.cleared == ["end_date"] && reading.values.is_empty() && reading.act.is_none()
    });
}

#[test]
fn another_request_changes_the_subject() {
    let reading = name("actually, find trains from Lille to Ghent");
    assert_eq!((reading.act, reading.tools[0].tool.as_str()), (Some(Act::NewRequest), "find_trains"));
    assert_eq!(sure(&reading), json!({"origin": "Lille", "destination": "Ghent"}));
}

#[test]
fn the_same_tool_for_someone_else_is_another_request() {
    assert_eq!(review("create a lease with Tidewater").act, Some(Act::NewRequest));
}

#[test]
fn options_made_at_run_time_are_the_ones_picked_from() {
    let options = [(17, "Oakline Ltd"), (23, "Tidewater plc")].map(|(id, label)| Choice::new(id, label));
    let (lease, known) = (named("create_lease"), Map::new());
    let open =
        Open { tool: &lease, asked: &[Asked { field: "tenant", options: &options }], flagged: &[], known: &known };
    understands(
        |message| read(tools(), message, Some(open)),
        &[("2", json!({"tenant": 23})), ("oakline", json!({"tenant": 17}))],
    );
}

#[test]
#[ignore = "needs the reader"]
fn a_passing_name_does_not_replace_a_known_one() {
    let reading = reply_to(
        &named("add_customer"),
        &["email"],
        &json!({"customer_name": "Oakline", "city": "Porto"}),
        "ap@oakline.example, thanks Marta",
    );
    assert_eq!(sure(&reading), json!({"email": "ap@oakline.example"}));
}

#[test]
fn a_tools_own_question_takes_yes_as_its_text() {
    let mut ticket = named("file_ticket");
    ticket.fields[0].elicited = Some(Elicited { control: Control::TextField, label: None, options: None });
    let answers = ["yes", "No, not this week", "blue"].map(|text| (text, json!({"summary": text})));
    understands(|message| reply_to(&ticket, &["summary"], &json!({}), message), &answers);
}

#[test]
fn small_talk_is_never_a_value() {
    let messages = ["Hello", "thanks a lot!", "wait", "Hmmm...", "one sec", "help", "give me a minute", "lol", "brb"];
    each(name, &messages, |reading| sure(reading) == json!({}));
    each(|message| reply("create_lease", &["amount"], message), &messages, |reading| reading.values.is_empty());
}

#[test]
fn a_greeting_is_not_taken_as_free_text() {
    let summary = |message: &str| reply("file_ticket", &["summary"], message);
    each(summary, &["hello", "Good morning"], |reading| sure(reading) == json!({}));
}

#[test]
fn a_question_about_something_else_is_no_name() {
    let messages = ["what's the weather?", "What is the weather in Porto?", "tell me a joke", "who won the match"];
    each(name, &messages, |reading| reading.values.is_empty());
}

#[test]
fn a_short_reply_in_another_language_is_doubted() {
    let messages = ["nein", "Nein", "annuler", "Abbrechen", "no se", "nao sei", "weet ik niet", "non lo so", "iptal"];
    each(name, &messages, |reading| is_doubted(reading) || reading.values.is_empty());
}

#[test]
fn a_name_may_hold_a_foreign_word() {
    understands(name, &["Ciao Bella", "Casa Nada"].map(|text| (text, json!({"customer_name": text}))));
}

#[test]
fn a_weak_guess_is_not_offered_in_place_of_a_known_value() {
    let (customer, known) = (named("add_customer"), json!({"customer_name": "Oakline", "city": "Porto"}));
    let messages = ["skip, but only after the audit", "none, ask in accounting"];
    each(|message| reply_to(&customer, &["email"], &known, message), &messages, |reading| reading.values.is_empty());
    each(review, &["yes, but only after the audit"], |reading| reading.values.is_empty());
}

#[test]
fn a_word_torn_out_of_other_talk_is_not_a_sure_name() {
    let messages = ["play some jazz", "order pizza", "my bad", "see above", "Good luck"];
    each(name, &messages, |reading| is_doubted(reading) || reading.values.is_empty());
    each(
        |message| reply("create_lease", &["tenant"], message),
        &["weather in Porto"],
        |reading| sure(reading) == json!({}),
    );
    each(name, &["Hello Kitty"], |reading| sure(reading) != json!({"customer_name": "Kitty"}));
}

#[test]
fn a_description_or_a_delay_is_not_a_name() {
    let messages = [
        "still deciding on the name",
        "weather in Porto",
        "news about Porto",
        "a bakery downtown",
        "my landlord",
        "the one by the station",
        "those green things",
        "someone in accounts",
        "need to ask finance",
        "confidential for now",
        "it's on the letter, hang on",
        "tilbury pending approval",
    ];
    each(name, &messages, |reading| sure(reading).get("customer_name").is_none());
}

#[test]
fn an_option_that_is_played_down_is_not_chosen() {
    let messages =
        ["hardly urgent", "far from urgent", "barely minor", "too small to be urgent", "nothing as bad as urgent"];
    each(|message| reply("file_ticket", &["priority"], message), &messages, |reading| sure(reading) == json!({}));
}
