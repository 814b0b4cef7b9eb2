//! Values reach the backend, and results the user, with no digit or sign lost on the way.

use serde_json::{Value, json};

use crate::support::{
    Backend, Desk, Install, ServedTool, ToolType, Version, Web, accept, assert_has, assert_never_says, calls,
};

const STOCK: &str = "
name: count_stock
description: Count the stock.
parameters:
  - { name: total, type: integer, required: true }
  - { name: batches, type: array, items: { type: integer } }
  - { name: barcode, type: string }
";

/// Submits the web chat's form. It must send what was `meant`, or ask again.
#[track_caller]
fn assert_sent_as_meant_or_not_at_all(entered: Value, meant: Value) {
    let tool = ServedTool::new(ToolType::Http, STOCK);
    let server = tool.install.serve();
    let web = Web::start(&server);
    let call = calls(&web.say("Count the stock")).remove(0);
    let is_asked_again = calls(&web.answer(&call, entered))[0]["question"].is_object();
    assert_eq!(tool.received(), if is_asked_again { Vec::new() } else { vec![meant] });
}

#[test]
fn commas_that_group_thousands_do_not_split_a_list() {
    let entered = json!({"total": "3", "batches": "1,000, 2,500"});
    assert_sent_as_meant_or_not_at_all(entered, json!({"total": 3, "batches": [1000, 2500]}));
}

#[test]
fn a_dot_that_groups_thousands_does_not_shrink_an_integer() {
    assert_sent_as_meant_or_not_at_all(json!({"total": "12.000"}), json!({"total": 12000}));
}

#[test]
fn a_long_integer_in_a_reply_keeps_every_digit() {
    let tool = ServedTool::new(ToolType::Http, STOCK);
    let server = tool.install.serve();
    server.chat().say("Count the stock");
    let reply = server.chat().say("1234567890123456789");
    tool.assert_ran_once_with(&reply, json!({"total": 1_234_567_890_123_456_789_u64}));
}

#[test]
fn a_callers_long_number_for_a_text_keeps_every_digit() {
    let tool = ServedTool::new(ToolType::Http, STOCK);
    let server = tool.install.serve();
    let mut client = server.mcp_without_forms(Version::November2025);
    let params = r#"{"name": "count_stock", "arguments": {"total": 3, "barcode": 89014103211118510720}}"#;
    client.send_text(&format!(r#"{{"jsonrpc": "2.0", "id": "long", "method": "tools/call", "params": {params}}}"#));
    client.receive(|message| message["id"] == "long");
    assert_eq!(tool.received(), [json!({"total": 3, "barcode": "89014103211118510720"})]);
}

#[test]
fn an_unquoted_phone_number_in_a_body_keeps_its_plus_or_is_refused_at_load() {
    let backend = Backend::start();
    let toolset = r#"
- name: page_support
  description: Page support.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/messages", body: { to: +4915112345678 } }
"#;
    let install = Install::with_toolset(toolset).env("BACKEND_URL", &backend.url);
    let checked = install.run(&["check", "tools.yaml"]);
    if checked.success {
        install.serve().chat().say("Page support");
        assert_eq!(backend.bodies(), [json!({"to": "+4915112345678"})]);
    } else {
        assert!(checked.stderr.contains("+4915112345678"), "{checked:?}");
    }
}

#[test]
fn a_short_secret_is_hidden_only_where_it_is_echoed() {
    let desk = Desk::start();
    desk.backend.reply_once(200, json!({"total": "1202.50", "due": "2027-01-02", "echo": "Your key is 202."}));
    let server = desk.install.serve();
    server.page(&server.chat().say("Send the report")).submit(accept(json!({"api_key": "202"}))).ok();
    let reply = server.chat().say("done");
    assert_has(&reply["result"], json!({"total": "1202.50", "due": "2027-01-02"}));
    assert_never_says(&reply["result"]["echo"], "202");
}
