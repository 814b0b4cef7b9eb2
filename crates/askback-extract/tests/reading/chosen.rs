//! Requests for a tool that is already chosen.

use askback_core::reading::Reading;
use serde_json::{Value, json};

use crate::desk::{each, extractor, found, is_doubted, named, now, tool, tools, understands};

fn read_for(tool: &str, given: &Value, message: &str) -> Reading {
    extractor(tools()).read_for(message, &now(), &named(tool), given.as_object().expect("an object"))
}

#[test]
fn finds_the_values_that_the_caller_left_out() {
    understands(
        |message| read_for("add_customer", &json!({}), message),
        &[("Add a customer called Oakline in Porto", json!({"customer_name": "Oakline", "city": "Porto"}))],
    );
}

#[test]
fn words_that_state_a_given_value_are_accounted_for() {
    let given = json!({"summary": "lift stuck between floors", "priority": "urgent"});
    let read = |message: &str| read_for("file_ticket", &given, message);
    each(read, &["file an urgent ticket, lift stuck between floors"], |reading| !is_doubted(reading));
}

#[test]
fn keeps_the_tool_but_doubts_a_call_that_the_words_speak_against() {
    let messages = [
        "Don't add a customer called Oakline",
        "Remove the customer Oakline",
        "Add a customer called Oakline if legal agrees",
        "Add a customer called Oakline with a discount",
        "find trains to Ghent from Lille",
    ];
    let read = |message: &str| read_for("add_customer", &json!({"customer_name": "Oakline"}), message);
    each(read, &messages, |reading| reading.tools[0].tool == "add_customer" && reading.confidence < 0.7);
}

#[test]
fn a_given_value_does_not_hide_the_same_value_of_another_field() {
    let number = json!({"type": "integer"});
    let stay = tool("book_stay", "Book a stay.", &["rooms", "guests"], json!({"rooms": number, "guests": number}));
    let read =
        |given: Value, message| found(&extractor(tools()).read_for(message, &now(), &stay, given.as_object().unwrap()));
    assert_eq!(read(json!({"rooms": 2}), "Book a stay, 2 rooms for 2 guests")["guests"], 2);
    assert_eq!(
        read(json!({"rooms": 5, "guests": 3}), "Book a stay, 3 rooms for 5 guests"),
        json!({"rooms": 3, "guests": 5})
    );
}
