//! What a conversation remembers, and who and what it never reaches.

use serde_json::{Value, json};

use crate::support::{Backend, Install, SECRET, Server, Version, accept, assert_has, assert_never_says, assert_says};

const TOOLS: &str = r#"
- name: create_vendor
  description: Create a vendor.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/vendors" }
  parameters: [{ name: vendor_name, type: string, required: true }]
- name: archive_vendor
  description: Archive a vendor.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/archive" }
  parameters: [{ name: vendor_id, type: integer, required: true }]
- name: show_vendor
  description: Show a vendor.
  type: http
  request: { method: GET, url: "${BACKEND_URL}/vendors/{{ vendor_id }}" }
  parameters: [{ name: vendor_id, type: integer, required: true }]
- name: book_room
  description: Book a room.
  type: template
  template: Booked.
  parameters: [{ name: seats, type: integer, required: true }]
- name: send_report
  description: Send the report.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/reports" }
  parameters: [{ name: pages, type: integer, required: true }, { name: password, type: string, required: true }]
- name: check_code
  description: Check a code.
  type: template
  template: Checked.
  parameters: [{ name: code, type: string, required: true, refers_to: [create_vendor.result.api_key] }]
"#;

fn start(toolset: &str) -> (Backend, Server) {
    let backend = Backend::start();
    let server = Install::with_toolset(toolset).env("BACKEND_URL", &backend.url).two_users().serve();
    (backend, server)
}

fn after_a_vendor_was_made() -> (Backend, Server) {
    let (backend, server) = start(TOOLS);
    backend.reply_once(201, json!({"id": 4711, "api_key": SECRET}));
    assert_eq!(server.chat().say("Create a vendor called Acme")["status"], "done");
    (backend, server)
}

#[track_caller]
fn assert_asks_for_the_id(reply: &Value) {
    assert_has(reply, json!({"status": "follow_up", "missing_fields": ["vendor_id"]}));
    assert_never_says(&reply["message"], "4711");
}

#[test]
fn a_write_waits_for_a_yes_and_records_where_its_value_came_from() {
    let (backend, server) = after_a_vendor_was_made();
    let review = server.chat().say("Archive that vendor");
    assert_has(&review, json!({"status": "follow_up", "review": true}));
    assert_says(&review["message"], "4711 (from earlier)");
    assert_eq!(backend.requests().len(), 1);
    let done = server.chat().say("yes");
    assert_has(&done, json!({"status": "done", "provenance": {"vendor_id": {"source": "conversation"}}}));
}

#[test]
fn no_threshold_lets_a_remembered_value_reach_a_write_unseen() {
    let (backend, server) = start(&TOOLS.replace("Archive a vendor.", "Archive a vendor.\n  threshold: 0"));
    server.chat().say("Create a vendor called Acme");
    assert_eq!(server.chat().say("Archive that vendor")["review"], true);
    assert_eq!(backend.requests().len(), 1);
}

#[test]
fn a_read_runs_at_once_and_says_what_it_took() {
    let (backend, server) = after_a_vendor_was_made();
    assert_says(&server.chat().say("Show that vendor")["message"], "vendor id “4711”");
    assert_eq!(backend.requests()[1]["target"], "/vendors/4711");
}

#[test]
fn it_crosses_neither_users_nor_conversations() {
    let (_backend, server) = after_a_vendor_was_made();
    assert_asks_for_the_id(&server.chat().token("second-token").say("Archive that vendor"));
    assert_asks_for_the_id(&server.chat().with("conversation_id", "another").say("Archive that vendor"));
}

#[test]
fn mcp_keeps_none() {
    let (_backend, server) = after_a_vendor_was_made();
    let mut mcp = server.mcp_without_forms(Version::November2025);
    mcp.call("create_vendor", json!({"vendor_name": "Globex"}));
    assert_asks_for_the_id(&mcp.call("archive_vendor", json!({"user_message": "Archive that vendor"})).reply());
}

#[test]
fn it_survives_a_restart() {
    let (backend, mut server) = after_a_vendor_was_made();
    server.restart();
    server.chat().say("Archive that vendor");
    server.restart();
    assert_eq!(server.chat().say("yes")["status"], "done");
    assert_eq!(backend.bodies()[1], json!({"vendor_id": 4711}));
}

#[test]
fn it_reaches_back_eight_calls_and_no_further() {
    let (_backend, server) = after_a_vendor_was_made();
    for seats in 1..=7 {
        server.chat().say(&format!("Book a room with {seats} seats"));
    }
    assert_says(&server.chat().say("Archive that vendor")["message"], "4711");
    server.chat().say("cancel");
    assert_asks_for_the_id(&server.chat().say("Archive that vendor"));
}

#[test]
fn a_secret_in_a_result_is_not_remembered() {
    let (_backend, server) = after_a_vendor_was_made();
    let asked = server.chat().say("Check that code");
    assert_has(&asked, json!({"status": "follow_up", "missing_fields": ["code"]}));
    assert_never_says(&asked["message"], SECRET);
}

#[test]
fn same_again_asks_for_a_secret_again() {
    let (backend, server) = start(TOOLS);
    let page = server.page(&server.chat().say("Send the report with 2 pages"));
    let mut answer = accept(json!({"pages": 2, "password": SECRET}));
    answer["question_id"] = page.question()["id"].clone();
    page.submit(answer).ok();
    assert_eq!(server.chat().say("done")["status"], "done");
    server.chat().say("same again");
    assert_eq!(server.chat().say("yes")["status"], "page");
    assert_eq!(backend.requests().len(), 1);
    server.install.assert_in_no_file(SECRET);
}

#[test]
fn an_empty_refers_to_takes_nothing_from_earlier() {
    let (_backend, server) =
        start(&TOOLS.replace("integer, required: true }]", "integer, required: true, refers_to: [] }]"));
    server.chat().say("Create a vendor called Acme");
    assert_asks_for_the_id(&server.chat().say("Archive that vendor"));
}

#[test]
fn a_faulty_refers_to_is_refused() {
    for (wrong, hint) in [("create_vendr.result.id", "`create_vendor`"), ("create_vendor.vendor_nmae", "`vendor_name`")]
    {
        let install = Install::with_toolset(&TOOLS.replace("create_vendor.result.api_key", wrong));
        let checked = install.env("BACKEND_URL", "http://backend.example").run(&["check"]);
        assert!(!checked.success && checked.stderr.contains(hint), "{}", checked.stderr);
    }
}
