//! A backend's field errors come back as questions.

use serde_json::json;

use crate::{
    http_tools::REQUEST,
    support::{Backend, assert_has, assert_says},
};

#[test]
fn a_refused_field_is_asked_for_and_sent_with_the_rest_under_a_new_key() {
    let backend = Backend::start();
    backend.reply_once(422, json!({"errors": {"email": ["The email has already been taken."]}}));
    let server = backend.install().serve();
    let question = server.chat().say(REQUEST);
    assert_has(&question, json!({"status": "follow_up", "missing_fields": ["email"]}));
    assert_says(&question["message"], "The email has already been taken. What is the contact email?");
    assert_has(&server.chat().say("shop@paints.example"), json!({"status": "done"}));
    assert_eq!(backend.bodies()[1], json!({"vendor_name": "Harbour Paints", "email": "shop@paints.example"}));
    let sent = backend.requests();
    assert_ne!(sent[0]["headers"]["idempotency-key"], sent[1]["headers"]["idempotency-key"]);
}

#[test]
fn a_field_that_only_the_backend_requires_is_asked_for_as_missing() {
    let backend = Backend::start();
    backend.reply_once(422, json!({"errors": {"email": ["The email field is required."]}}));
    let question = backend.install().serve().chat().say("Add a vendor named \"Harbour Paints\"");
    assert_eq!(question["message"], "The email field is required. What is the contact email?");
}

#[test]
fn a_call_whose_same_value_is_always_refused_ends() {
    let backend = Backend::start();
    (0..6).for_each(|_| backend.reply_once(400, json!({"email": ["is on the block list"]})));
    let server = backend.install().serve();
    server.chat().say(REQUEST);
    let replies: Vec<_> = (0..5).map(|_| server.chat().say("desk@paints.example")).collect();
    assert_has(&replies[4], json!({"status": "failed"}));
    assert_says(&replies[4]["message"], "It is on the block list.");
}
