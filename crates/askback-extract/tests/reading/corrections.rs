//! Which value a correction is for.

use askback_core::toolset::Tool;
use serde_json::{Value, json};

use crate::desk::{each, found, named, reply_to, review_of, sure, tool};

fn lease() -> Value {
    json!({"tenant": "Oakline", "amount": 900, "start_date": "2027-05-04", "end_date": "2027-11-30"})
}

fn star_repository() -> Tool {
    let text = json!({"type": "string"});
    tool("star_repository", "Star a repository.", &["owner", "repo"], json!({"owner": text, "repo": text}))
}

#[test]
#[ignore = "needs the reader"]
fn a_date_goes_to_the_date_that_was_flagged() {
    for flagged in ["start_date", "end_date"] {
        let review = |message: &str| review_of(&named("create_lease"), &[flagged], &lease(), message);
        let messages = ["No, I meant 3 June", "3 June", "sorry, June 3rd", "it should be the 3rd of June"];
        each(review, &messages, |reading| found(reading) == json!({flagged: "2027-06-03"}));
    }
}

#[test]
#[ignore = "needs the reader"]
fn a_name_goes_to_the_name_that_was_flagged() {
    let known = json!({"owner": "oakline", "repo": "site"});
    let review = |message: &str| review_of(&star_repository(), &["repo"], &known, message);
    each(review, &["website", "no, website", "I meant website"], |reading| {
        found(reading) == json!({"repo": "website"})
    });
}

#[test]
#[ignore = "needs the reader"]
fn a_new_value_goes_to_the_field_that_held_the_old_one() {
    let messages = [
        "Change Oakline to Tidewater",
        "Not Oakline, Tidewater",
        "Tidewater, not Oakline",
        "swap Oakline for Tidewater",
    ];
    let is_the_tenant = |reading: &_| found(reading) == json!({"tenant": "Tidewater"});
    each(|message| review_of(&named("create_lease"), &[], &lease(), message), &messages, is_the_tenant);
    let at_amount =
        |message: &str| reply_to(&named("create_lease"), &["amount"], &json!({"tenant": "Oakline"}), message);
    each(at_amount, &messages[..3], is_the_tenant);
}

#[test]
fn a_number_for_another_field_is_not_the_one_that_was_asked_for() {
    let number = json!({"type": "integer"});
    let room = tool("book_room", "Book a room.", &["floor", "seats"], json!({"floor": number, "seats": number}));
    let at_seats = |message: &str| reply_to(&room, &["seats"], &json!({"floor": 2}), message);
    each(at_seats, &["Change the floor to 4", "floor 4 instead", "make it the 4th floor"], |reading| {
        sure(reading).get("seats").is_none()
    });
}
