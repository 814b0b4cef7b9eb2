//! Long numbers keep their digits on every way in and out, and unclear ones are asked about.

use serde_json::{Value, json};

use crate::support::{Backend, Install, Mcp, Version, Web, assert_has, assert_says, calls, each_way};

const TWENTY_DIGITS: &str = "89000000000000000001";
const TOOLSET: &str = r#"
- name: activate_card
  description: Activate a card.
  type: http
  request: { method: POST, url: "${URL}/cards" }
  reply: "Activated as {{ result.id }}."
  parameters: [{ name: card_id, type: string, required: true }]
- name: archive_post
  description: Archive a post.
  type: http
  request: { method: POST, url: "${URL}/posts" }
  parameters: [{ name: post_id, type: integer, required: true }]
- name: close_tickets
  description: Close tickets.
  type: http
  request: { method: POST, url: "${URL}/tickets" }
  parameters: [{ name: tickets, items: { type: integer }, required: true }]
- name: list_accounts
  type: http
  request: { method: GET, url: "${URL}/accounts" }
- name: freeze_account
  type: http
  request: { method: POST, url: "${URL}/frozen" }
  parameters: [{ name: account, type: string, required: true, choices: { tool: list_accounts } }]
"#;

fn install(backend: &Backend) -> Install {
    Install::with_toolset(TOOLSET).env("URL", &backend.url)
}

/// The text of `message`, with the twenty digits as a bare number, which no `Value` can hold.
fn unquoted(message: &Value) -> String {
    message.to_string().replace(&format!("\"{TWENTY_DIGITS}\""), TWENTY_DIGITS)
}

fn reply_with(backend: &Backend, body: &Value) {
    backend.reply_raw(200, [("content-type", "application/json")], unquoted(body));
}

#[test]
fn an_mcp_callers_long_number_reaches_a_text_parameter_whole() {
    each_way(Version::ALL, |way| {
        let backend = Backend::start();
        let mut client = Mcp::without_forms(&install(&backend), way);
        client.call("activate_card", json!({"card_id": TWENTY_DIGITS})).result();
        // The same call again, with all that its version adds to a request, but with the id as a number.
        let mut request = client.traffic.sent.last().unwrap().clone();
        request["id"] = json!(1000);
        client.send_text(&unquoted(&request));
        client.receive(|message| message["id"] == 1000);
        assert_eq!(backend.bodies(), vec![json!({"card_id": TWENTY_DIGITS}); 2]);
    });
}

#[test]
fn a_long_number_in_a_web_answer_reaches_a_text_parameter_whole() {
    let backend = Backend::start();
    let server = install(&backend).serve();
    let web = Web::start(&server);
    let call = calls(&web.say("Activate a card")).remove(0);
    web.request(reqwest::Method::POST, "/answers")
        .send(unquoted(&Web::filled(&call, json!({"card_id": TWENTY_DIGITS}))));
    web.at_rest();
    assert_eq!(backend.bodies(), [json!({"card_id": TWENTY_DIGITS})]);
}

#[test]
fn a_long_number_in_a_result_is_shown_whole() {
    let backend = Backend::start();
    reply_with(&backend, &json!({"id": TWENTY_DIGITS}));
    let server = install(&backend).serve();
    let chat = server.chat();
    chat.say("Activate a card");
    assert_says(&chat.say("AB-12")["message"], TWENTY_DIGITS);
}

#[test]
fn a_long_id_of_a_looked_up_row_is_sent_whole() {
    each_way([Version::July2026], |way| {
        let backend = Backend::start();
        reply_with(&backend, &json!([{"id": TWENTY_DIGITS, "name": "Savings"}]));
        Mcp::without_forms(&install(&backend), way).call("freeze_account", json!({"account": "Savings"})).result();
        assert_eq!(backend.bodies().pop(), Some(json!({"account": TWENTY_DIGITS})));
    });
}

#[test]
fn a_long_integer_in_a_reply_is_sent_whole() {
    let backend = Backend::start();
    let server = install(&backend).serve();
    let chat = server.chat();
    chat.say("Archive a post");
    assert_has(&chat.say("1234567890123456789"), json!({"status": "done"}));
    assert_eq!(backend.bodies(), [json!({"post_id": 1_234_567_890_123_456_789_u64})]);
}

#[test]
fn a_reply_that_is_unclear_or_would_be_rounded_sends_nothing() {
    let backend = Backend::start();
    let server = install(&backend).serve();
    for (request, reply) in [
        ("Archive a post", "12.000"),
        ("Archive a post", TWENTY_DIGITS),
        ("Close tickets", "101,102"),
        ("Close tickets", "101,102 and 103"),
        ("Close tickets", "5 and 12.000"),
    ] {
        let chat = server.chat();
        chat.say(request);
        assert_eq!(chat.say(reply)["status"], "follow_up", "{reply}");
        chat.say("cancel");
    }
    assert_eq!(backend.bodies(), [] as [Value; 0]);
}
