//! Each sort of question that was open can be answered, and then acts once, with the values from before.

use serde_json::{Value, json};

use super::upgraded::{Upgraded, each_format};
use crate::support::{Mcp, Page, Server, Version, accept, assert_has, assert_says};

/// Answers the question of this name in words, twice over, and expects one outcome.
#[track_caller]
fn finish_by_saying(old: &Upgraded, question: &str, words: &str) {
    let server = old.install.serve();
    let chat = old.chat(&server, question);
    assert_has(&chat.say(words), json!({"status": "done"}));
    assert_has(&chat.say_to(&old.heard[question], words).ok(), json!({"status": "done"}));
}

fn client_without_forms(server: &Server) -> Mcp {
    Mcp::connect(server.post("/mcp"), Version::July2026, json!({}))
}

fn chairs(quantity: u32, email: &str, delivery: &str) -> Value {
    json!([["/chairs", {"quantity": quantity, "email": email, "delivery": delivery}]])
}

#[test]
fn a_missing_value_can_be_given_in_words() {
    each_format(|old| {
        finish_by_saying(old, "missing", "12");
        assert_eq!(old.writes(), chairs(12, "desk@words.example", "standard"));
    });
}

#[test]
fn a_rejected_value_can_be_corrected() {
    each_format(|old| {
        let server = old.install.serve();
        for quantity in [50, 60] {
            let reply =
                old.chat(&server, "rejected").answer(&old.heard["rejected"], accept(json!({"quantity": quantity})));
            assert_has(&reply, json!({"status": "done", "arguments": {"quantity": 50}}));
        }
        assert_eq!(old.writes(), chairs(50, "desk@form.example", "express"));
    });
}

#[test]
fn a_rejected_value_is_still_owed() {
    each_format(|old| {
        let server = old.install.serve();
        let reply =
            old.chat(&server, "rejected").answer(&old.heard["rejected"], accept(json!({"delivery": "standard"})));
        assert_has(&reply, json!({"status": "form", "missing_fields": ["quantity"]}));
        assert_eq!(old.writes(), json!([]));
    });
}

#[test]
fn an_unsure_value_can_be_confirmed() {
    each_format(|old| {
        finish_by_saying(old, "review", "yes");
        assert_eq!(old.writes(), json!([["/boats", {"name": "Puffin"}]]));
    });
}

#[test]
fn a_record_can_be_approved() {
    each_format(|old| {
        finish_by_saying(old, "record_approval", "yes");
        let amounts: Vec<_> =
            old.install.records("write_off_debt").iter().map(|record| record["amount"].clone()).collect();
        assert_eq!(amounts, [250]);
    });
}

#[test]
fn a_request_can_be_approved() {
    each_format(|old| {
        let server = old.install.serve();
        let chat = old.chat(&server, "http_approval");
        let mut reply = chat.say("yes");
        // Format 1 didn't store where an approved request would go, so the approval may be asked once more.
        if reply["status"] == "follow_up" {
            assert_says(&reply["message"], "17");
            assert_eq!(old.writes(), json!([]));
            reply = chat.say("yes");
        }
        assert_has(&reply, json!({"status": "done"}));
        assert_has(&chat.say_to(&old.heard["http_approval"], "yes").ok(), json!({"status": "done"}));
        assert_eq!(old.writes(), json!([["/refunds", {"order": 17}]]));
    });
}

#[test]
fn an_approval_can_be_refused() {
    each_format(|old| {
        let server = old.install.serve();
        let chat = old.chat(&server, "http_approval");
        assert_has(&chat.say("no"), json!({"status": "declined"}));
        assert_has(&chat.say_to(&old.heard["http_approval"], "yes").ok(), json!({"status": "declined"}));
        assert_eq!(old.writes(), json!([]));
    });
}

#[test]
fn a_page_takes_its_secret_at_the_same_path() {
    each_format(|old| {
        let server = old.install.serve();
        let url = format!("{}{}", server.url, old.heard["secret_page"]["url"].as_str().unwrap());
        let page = Page::with_token(&url.into(), &old.install.token());
        assert_eq!(page.show().ok()["question"]["id"], old.heard["secret_page"]["question_id"]);
        for password in ["first-password", "second-password"] {
            assert_has(
                &page.submit(accept(json!({"password": password}))).ok(),
                json!({"outcome": {"status": "done"}}),
            );
        }
        assert_eq!(old.writes(), json!([["/closures", {"account": 88}]]));
        assert_eq!(old.backend.requests()[0]["headers"]["x-key"], "first-password");
    });
}

#[test]
fn a_tool_can_be_chosen_and_gets_the_values_of_the_request() {
    each_format(|old| {
        finish_by_saying(old, "which_tool", "2");
        assert_eq!(old.writes(), json!([["/tables", {"people": 6}]]));
    });
}

#[test]
fn an_offered_row_can_be_picked_by_its_number() {
    each_format(|old| {
        assert_says(&old.heard["which_row"]["message"], "2. Acme Paints");
        finish_by_saying(old, "which_row", "2");
        assert_eq!(old.writes(), json!([["/contracts", {"supplier_id": 7, "email": "desk@rows.example"}]]));
    });
}

#[test]
fn a_half_answered_batch_keeps_its_first_answer() {
    each_format(|old| {
        let server = old.install.serve();
        let reply = client_without_forms(&server).follow_up(&old.heard["batch"], "Leeds").reply();
        assert_eq!(reply["message"], "1. How should the crate travel?\nAnswer: By sea\n\n2. To?\nAnswer: Leeds");
    });
}

#[test]
fn a_continuation_can_be_used() {
    each_format(|old| {
        let server = old.install.serve();
        let mut client = client_without_forms(&server);
        for words in ["9", "10"] {
            let reply = client.follow_up(&old.heard["continuation"], words).reply();
            assert_has(&reply, json!({"status": "done", "arguments": {"quantity": 9}}));
        }
        assert_eq!(old.writes(), chairs(9, "desk@mcp.example", "standard"));
    });
}
