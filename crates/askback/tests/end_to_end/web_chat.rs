//! The web chat's API with no model.

use reqwest::Method;
use serde_json::json;

use crate::{
    agent::harbour,
    support::{Install, Web, assert_ends, assert_says, calls},
};

#[test]
fn a_bad_value_is_refused_and_the_good_form_becomes_a_record() {
    let server = Install::demo().serve();
    let web = Web::start(&server);
    let call = calls(&web.say("Add a vendor")).remove(0);
    let call = calls(&web.answer(&call, json!({"vendor_name": "Harbour Paints", "email": "nope"}))).remove(0);
    assert!(call["outcome"].is_null() && server.install.records("create_vendor").is_empty(), "{call:#}");
    let items = web.answer(&call, json!({"vendor_name": "Harbour Paints", "email": "sales@paints.example"}));
    assert_ends(&items, json!({"kind": "askback", "text": "Vendor 'Harbour Paints' created successfully!"}));
    let records = server.get("/api/tools/create_vendor/records").token(&server.install.token()).send("").ok();
    assert_eq!(records[0]["fields"]["email"], "sales@paints.example");
}

#[test]
fn a_tool_can_be_called_directly() {
    let server = Install::demo().serve();
    let web = Web::start(&server);
    let items = web.post("/calls", json!({"tool": "create_vendor", "arguments": harbour()}));
    assert_eq!(items[0]["outcome"]["status"], "done");
    web.try_post("/calls", json!({"tool": "teleport"})).assert_problem(404, "no such tool");
}

#[test]
fn a_reader_gets_only_what_changed_after_its_revision() {
    let server = Install::demo().serve();
    let web = Web::start(&server);
    let call = calls(&web.say("Add a vendor")).remove(0);
    let revision = web.events().next("transcript")["revision"].take();
    web.answer(&call, harbour());
    let changed = web.request(Method::GET, &format!("?after={revision}")).send("").ok();
    assert_eq!(changed["items"][0]["position"], call["position"]);
    assert_says(&changed["items"][1]["text"], "created");
}

#[test]
fn deleting_a_conversation_cancels_its_question() {
    let server = Install::demo().serve();
    let web = Web::start(&server);
    let call = calls(&web.say("Add a vendor")).remove(0);
    assert_eq!(web.request(Method::DELETE, "").send("").status, 204);
    web.try_post("/answers", Web::filled(&call, harbour())).assert_problem(404, "no such conversation");
    let late = json!({"question_id": call["question"]["id"]});
    assert_eq!(server.chat().say_to(&late, "Harbour Paints").ok()["status"], "cancelled");
}
