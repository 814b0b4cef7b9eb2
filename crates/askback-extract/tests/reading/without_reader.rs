//! What is understood with no model at all.

use std::sync::Arc;

use askback_core::reading::Reading;
use askback_extract::{Context, Extractor};
use serde_json::json;

use crate::desk::{each, is_doubted, now, tool, tools, understands};

fn request(message: &str) -> Reading {
    let extractor = Extractor::new(tools().into_iter().map(Arc::new).collect(), None);
    extractor.read(message, &Context { now: &now(), open: None })
}

#[test]
fn takes_what_is_typed_quoted_or_capitalised() {
    let lease = json!({"tenant": "Oakline", "amount": 900, "currency": "EUR", "start_date": "2027-03-11"});
    let examples = [
        ("Add a customer called 'fern & flint'", json!({"customer_name": "fern & flint"})),
        ("please register D'Arcy Boats as a customer", json!({"customer_name": "D'Arcy Boats"})),
        ("Create a lease with Oakline for €900 from tomorrow", lease),
    ];
    understands(request, &examples);
}

#[test]
fn asks_about_the_rest() {
    let messages = [
        "add a customer named blue heron books",
        "onboard the customer Oakline",
        "Draft a customer called Oakline",
        "Add a customer from Portugal",
        "Rename the customer Oakline",
    ];
    each(request, &messages, |reading| reading.tools[0].tool == "add_customer" && is_doubted(reading));
}

#[test]
fn a_word_of_the_description_is_not_an_order() {
    let text = json!({"id": {"type": "string"}});
    let mut cancel = tool("cancel_order", "Cancel an order. To keep it, archive it instead.", &["id"], text);
    cancel.examples = vec!["cancel my order".into()];
    let alerts =
        tool("update_alerts", "Enable or disable alerts by email.", &[], json!({"email": {"type": "boolean"}}));
    let note = tool("send_note", "Send a note.", &["text"], json!({"text": {"type": "string"}}));
    let extractor = Extractor::new([cancel, alerts, note].map(Arc::new).to_vec(), None);
    let messages = [
        "Order 42 is fine, thanks",
        "Archive order 42",
        "Why did you cancel my order 42?",
        "Update alerts: disable email",
        "Send a note saying hi. Actually, don't",
    ];
    each(|message| extractor.read(message, &Context { now: &now(), open: None }), &messages, is_doubted);
}
