//! `http` tools against a real backend.

use std::time::Duration;

use serde_json::json;

use crate::support::{Backend, Mcp, Transport, Version, Way, assert_has, assert_says};

const REQUEST: &str = "Add a vendor named \"Harbour Paints\" with email sales@paints.example";

#[test]
fn a_sentence_creates_a_row() {
    let backend = Backend::start();
    let server = backend.install().two_users().serve();
    assert_has(&server.chat().say(REQUEST), json!({"message": "Saved Harbour Paints as row 1.", "result": {"id": 1}}));
    let headers = json!({"accept": "application/json", "authorization": format!("Bearer {}", Backend::KEY), "x-on-behalf-of": "first"});
    let sent = &backend.requests()[0];
    assert_has(sent, json!({"method": "POST", "target": "/vendors", "headers": headers}));
    assert!(sent["headers"]["idempotency-key"].is_string());
    assert_eq!(backend.bodies(), [json!({"vendor_name": "Harbour Paints", "email": "sales@paints.example"})]);
}

#[test]
fn a_value_stays_within_its_part_of_the_url() {
    let backend = Backend::start();
    let mut client = Mcp::without_forms(&backend.install(), Way(Transport::Stdio, Version::July2026));
    assert_has(&client.call("find_order", json!({"order": "a/b"})).reply(), json!({"missing_fields": ["order"]}));
    client.call("find_order", json!({"order": "b?c#d"})).result();
    assert_eq!(backend.requests()[0]["target"], "/orders/b%3Fc%23d");
}

#[test]
fn a_refusal_is_a_failure_with_the_backends_reason() {
    let backend = Backend::start();
    backend.reply_once(403, json!({"message": "The books are closed"}));
    let reply = backend.install().serve().chat().say(REQUEST);
    assert_has(&reply, json!({"status": "failed", "success": false}));
    assert_says(&reply["message"], "The books are closed");
}

#[test]
fn a_server_error_or_a_redirect_after_a_write_is_unknown_and_not_sent_again() {
    for status in [500, 307] {
        let backend = Backend::start();
        backend.reply_once(status, json!({}));
        assert_has(&backend.install().serve().chat().say(REQUEST), json!({"status": "unknown"}));
        assert_eq!(backend.requests().len(), 1);
    }
}

#[test]
fn a_write_that_times_out_is_unknown() {
    let backend = Backend::start();
    backend.delay(Duration::from_secs(60));
    assert_has(&backend.install().serve().chat().say(REQUEST), json!({"status": "unknown"}));
}
