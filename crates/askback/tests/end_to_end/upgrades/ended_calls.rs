//! What had ended stays ended, and what may have run is not run again unasked.

use serde_json::{Value, json};

use super::upgraded::{Upgraded, each_format};
use crate::support::{accept, assert_has, assert_says};

/// The request brings an approval, and is sent only after a yes.
#[track_caller]
fn assert_needs_approval(old: &Upgraded, request: &str, body: Value) {
    let server = old.install.serve();
    let chat = server.chat().with("conversation_id", "later");
    let reply = chat.say(request);
    assert_has(&reply, json!({"status": "follow_up"}));
    assert_says(&reply["message"], "approve");
    assert_eq!(old.writes(), json!([]));
    assert_has(&chat.say("yes"), json!({"status": "done"}));
    assert_eq!(old.writes(), json!([["/payments", body]]));
}

#[test]
fn a_replayed_answer_gets_the_old_outcome() {
    each_format(|old| {
        let server = old.install.serve();
        for (form, outcome) in [("done_form", "done"), ("declined_form", "declined")] {
            let mut before = old.heard[outcome].clone();
            let reply = old.chat(&server, form).answer(&old.heard[form], accept(json!({"quantity": 77})));
            // The message may gain a word on its being the earlier outcome.
            let message = before.as_object_mut().unwrap().remove("message").unwrap();
            assert_says(&reply["message"], message.as_str().unwrap());
            assert_has(&reply, before);
        }
        assert_eq!(old.writes(), json!([]));
    });
}

#[test]
fn an_idempotency_key_gets_its_first_reply() {
    each_format(|old| {
        let server = old.install.serve();
        // A key is bound to the bytes of its request, spaces included.
        let request = r#"{"conversation_id": "keyed", "message": "Pay invoice 40"}"#;
        let reply = server.post("/chat").header("idempotency-key", "payment-40").send(request).ok();
        assert_has(&reply, old.heard["keyed"].clone());
        assert_eq!(old.writes(), json!([]));
    });
}

#[test]
fn a_call_that_was_done_can_be_made_again() {
    each_format(|old| {
        let server = old.install.serve();
        assert_has(&old.chat(&server, "keyed").say("Pay invoice 40"), json!({"status": "done"}));
        assert_eq!(old.writes(), json!([["/payments", {"invoice": 40, "currency": "USD"}]]));
    });
}

#[test]
fn repeating_an_unknown_call_needs_approval() {
    each_format(|old| assert_needs_approval(old, "Pay invoice 41", json!({"invoice": 41, "currency": "USD"})));
}

#[test]
fn repeating_a_call_that_was_killed_needs_approval() {
    each_format(|old| assert_needs_approval(old, "Pay invoice 42", json!({"invoice": 42, "currency": "USD"})));
}

#[test]
fn a_call_that_was_killed_is_unknown_and_its_answer_does_not_act_again() {
    each_format(|old| {
        let server = old.install.serve();
        let reply = old.chat(&server, "killed_form").answer(&old.heard["killed_form"], accept(json!({"invoice": 42})));
        assert_has(&reply, json!({"status": "unknown"}));
        assert_eq!(old.writes(), json!([]));
    });
}
