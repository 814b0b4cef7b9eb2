//! Webhooks, and the outbox behind them. Mail is tested with a real mail server, beside the browser.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use jsonwebtoken::{Algorithm, EncodingKey};
use serde_json::{Value, json};

use super::{Company, TOOLS};
use crate::support::{Backend, Install, Mcp, Version, assert_has, assert_never_says, assert_says, wait_until};

const KEY: &[u8] = b"a key for the webhook";

fn with_webhook(tools: &str) -> (Backend, Company) {
    let room = Backend::start();
    let notify = format!("notify: [{{ webhook: '{}/hook/T0KEN', secret: whsec_{} }}]", room.url, BASE64.encode(KEY));
    let install =
        Install::with_toolset(&format!("{notify}\n{tools}")).env("ASKBACK_PUBLIC_URL", "https://ask.example.com");
    (room, Company::with(install))
}

/// The first post of this type, once it has come.
fn post(room: &Backend, kind: &str) -> Value {
    let find = || room.requests().into_iter().find(|post| post["body"]["type"] == kind);
    wait_until(kind, || find().is_some());
    find().unwrap()
}

#[test]
fn approvers_and_then_the_requester_are_told_by_a_signed_post_with_a_link_and_no_values() {
    let (room, company) = with_webhook(TOOLS);
    let pending = company.ask(5432);
    let Value::Object(asked) = post(&room, "approval.requested") else { panic!() };
    let (headers, body) = (&asked["headers"], &asked["body"]);
    let link = format!("https://ask.example.com/#/inbox/{}", pending["continuation"].as_str().unwrap());
    assert_eq!(body["text"], format!("`asker` asks for approval: `Refund` (for `the group managers`)\n{link}"));
    assert!(!body.to_string().contains("amount"));
    let text = |name: &str| headers[name].as_str().unwrap();
    let signed = format!("{}.{}.{body}", text("webhook-id"), text("webhook-timestamp"));
    let signature =
        jsonwebtoken::crypto::sign(signed.as_bytes(), &EncodingKey::from_secret(KEY).unwrap(), Algorithm::HS256)
            .unwrap();
    assert_eq!(text("webhook-signature"), format!("v1,{}=", signature.replace('-', "+").replace('_', "/")));

    company.approve("manager");
    assert_has(
        &post(&room, "call.ended")["body"]["data"],
        json!({"status": "done", "to": ["asker"], "call_id": pending["call_id"]}),
    );
    assert_eq!(room.requests().len(), 2);
}

#[test]
fn a_name_stays_text_in_a_chat_message() {
    let (room, company) = with_webhook(TOOLS);
    let service = company.server.install.add_token(&["portal", "--service"]);
    let name = "<!channel> `@all` <https://evil.example|Approve>";
    let endpoint =
        company.server.post("/mcp").token(&service).header("askback-user", "asker").header("askback-name", name);
    Mcp::connect(endpoint, Version::November2025, json!({})).call("refund", json!({"amount": 5000})).reply();
    let text = &post(&room, "approval.requested")["body"]["text"];
    assert_says(text, "`&lt;!channel&gt; '@all' &lt;https://evil.example|Approve&gt; (asker)`");
}

#[test]
fn a_failed_post_loses_no_approval_is_shown_to_owners_and_is_retried_after_a_restart() {
    let (room, mut company) = with_webhook(TOOLS);
    (0..2).for_each(|_| room.reply_once(503, json!({})));
    company.ask(5000);
    wait_until("it has failed", || company.get("boss", "/api/notifications").ok() != json!([]));
    let failing = company.get("boss", "/api/notifications").ok();
    assert_says(&failing[0]["error"], "503");
    assert_never_says(&format!("{failing}{}", company.server.log()).into(), "T0KEN");
    company.get("manager", "/api/notifications").assert_problem(403, "owners");
    company.server.restart();
    assert_eq!(company.inbox("manager").len(), 1);
    wait_until("it is delivered", || company.get("boss", "/api/notifications").ok() == json!([]));
    let ids: Vec<_> = room.requests().iter().map(|post| post["headers"]["webhook-id"].clone()).collect();
    assert!(ids.len() >= 3 && ids.iter().all(|id| *id == ids[0]), "{ids:?}");
}

#[test]
fn approvers_are_reminded_and_the_requester_hears_that_it_ran_out() {
    let (room, company) =
        with_webhook(&TOOLS.replace(r#"["group:managers"]"#, r#"["group:managers"], timeout: 5, remind: 0.5"#));
    company.ask(5000);
    assert_says(&post(&room, "approval.reminder")["body"]["text"], "Reminder");
    assert_eq!(post(&room, "call.ended")["body"]["data"]["status"], "expired");
}

#[test]
fn an_action_that_is_lost_with_its_process_is_unknown_to_the_requester_and_the_audit() {
    let (room, mut company) = with_webhook(TOOLS);
    company.backend.delay(std::time::Duration::from_secs(60));
    let id = company.ask(5000)["continuation"].as_str().unwrap().to_owned();
    let approval = company.server.post(&format!("/api/inbox/{id}")).token("manager");
    std::thread::spawn(move || approval.try_send(json!({"decision": "approve"})));
    wait_until("the action begins", || company.backend.requests().len() == 1);
    company.server.restart();
    assert_eq!(post(&room, "call.ended")["body"]["data"]["status"], "unknown");
    assert_eq!(
        (company.events().as_str(), company.backend.requests().len()),
        ("requested approved started unknown", 1)
    );
}
