//! Ids by name, from the operation that lists them.

use serde_json::json;

use super::{DOCUMENT, Tracker};
use crate::support::{accept, assert_has, assert_says};

fn with_a_key() -> Tracker {
    let scheme =
        "security: [key: []]\ncomponents:\n  securitySchemes: { key: { type: apiKey, in: header, name: X-Key } }";
    Tracker::of(&DOCUMENT.replace("components:", scheme), "")
}

#[test]
fn a_name_is_looked_up_through_link_headers_and_the_approval_says_what_is_deleted() {
    let tracker = Tracker::start("prefix: my_");
    let pages = [
        ("</labels?page=2>; rel=\"next\"", r#"[{"id": 1, "name": "bug"}]"#),
        ("</labels>; rel=\"first\"", r#"[{"id": 9, "name": "urgent"}]"#),
    ];
    pages.into_iter().for_each(|(link, rows)| tracker.backend.reply_raw(200, [("link", link)], rows));
    let page = tracker.server.page(&tracker.call("my_deleteLabel", json!({"id": "urgent"})));
    let question = page.question();
    assert_eq!(question["title"], "Delete label");
    assert_has(&question["fields"][0], json!({"title": "Label", "value": "urgent"}));
    page.approve();
    assert_eq!(tracker.sent(), ["GET /labels", "GET /labels?page=2", "DELETE /labels/9"]);
}

#[test]
fn an_id_is_sent_with_no_lookup() {
    let tracker = Tracker::start("");
    tracker.server.page(&tracker.call("deleteLabel", json!({"id": 12}))).approve();
    tracker.server.chat().say("Delete label 13");
    assert_eq!(tracker.server.chat().say("yes")["status"], "done");
    assert_eq!(tracker.sent(), ["DELETE /labels/12", "DELETE /labels/13"]);
}

#[test]
fn a_users_own_key_is_asked_for_before_the_lookup_that_needs_it_and_only_until_it_works() {
    let tracker = with_a_key();
    tracker.backend.reply_once(401, json!({}));
    tracker.backend.reply_once(200, json!([{"id": 9, "name": "urgent"}]));
    let page = tracker.server.page(&tracker.call("deleteLabel", json!({"id": "urgent"})));
    let give = |key: &str| {
        let mut answer = accept(json!({"key": key}));
        answer["question_id"] = page.question()["id"].take();
        page.submit(answer).ok()["question"].take()
    };
    assert_says(&give("wrong-key")["fields"][0]["problem"], "did not accept");
    let approval = give("right-key");
    assert_eq!((&approval["approval"], &approval["fields"][0]["value"]), (&json!(true), &json!("urgent")));
    assert_eq!(page.approve()["outcome"]["status"], "done");
    assert_has(&tracker.backend.requests()[2], json!({"target": "/labels/9", "headers": {"x-key": "right-key"}}));
}

#[test]
fn a_tool_that_can_not_ask_for_its_listers_key_says_how_to_give_it() {
    let tracker = with_a_key();
    let own = "tools: [{name: praise, type: record, parameters: [{name: label, required: true, choices: {tool: listLabels}}]}]";
    tracker.server.reload(&format!("{own}\n{}", tracker.server.install.read("tools.yaml")));
    let reply = tracker.call("praise", json!({"label": "bug"}));
    assert_eq!(reply["status"], "failed");
    assert_says(&reply["message"], "Ask for “List labels” once");
}

#[test]
fn what_a_list_is_about_goes_to_the_parameter_that_searches() {
    let tracker = Tracker::start("");
    for words in ["about dark mode", "mentioning \"dark mode\""] {
        assert_eq!(tracker.server.chat().say(&format!("List issues {words} in acme/website"))["status"], "done");
    }
    assert_eq!(tracker.sent(), ["GET /repos/acme/website/issues?q=dark+mode"; 2]);
}

#[test]
fn a_name_that_looks_like_an_id_is_looked_up() {
    let tracker = Tracker::start("");
    tracker.backend.list("/labels", json!([{"id": 2, "name": "404"}]));
    let chat = tracker.server.chat();
    chat.say("Delete the label called \"404\"");
    ["yes"; 3].into_iter().take_while(|reply| chat.say(reply)["status"] != "done").for_each(drop);
    assert_eq!(tracker.sent().last().unwrap(), "DELETE /labels/2");

    let tracker = Tracker::of(&DOCUMENT.replace("type: integer", "type: string"), "");
    tracker.backend.list("/labels", json!([{"id": "x1", "name": "Apollo11"}]));
    tracker.server.page(&tracker.call("deleteLabel", json!({"id": "Apollo11"}))).approve();
    assert_eq!(tracker.sent(), ["DELETE /labels/x1"]);
}
