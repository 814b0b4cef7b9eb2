//! A file as a column of rows.

use serde_json::json;

use super::{PDF, PNG, serve, upload};
use crate::support::{Web, assert_has, assert_says, calls};

#[test]
fn in_words_its_cell_leads_to_the_page_and_takes_an_id() {
    let (backend, server) = serve();
    let chat = server.chat();
    chat.say("Claim costs");
    let asked = chat.say("12");
    assert_eq!(asked["status"], "page");
    assert_says(&asked["message"], "“Claim costs” needs the scan.");
    assert_says(&chat.say(&upload(&server, "photo.png", PNG))["message"], "“photo.png” is of the wrong type");
    assert_says(&chat.say(&upload(&server, "taxi.pdf", PDF))["message"], "Add another?");
    assert_says(&chat.say("no")["message"], "Price: 12; Scan: taxi.pdf (20 B)");
    assert_eq!(chat.say("yes")["status"], "done");
    let body = &backend.bodies()[0];
    assert_says(body, r#"[{"price":12,"scan":"lines[0][scan]"}]"#);
    assert_says(body, "name=\"lines[0][scan]\"; filename=\"taxi.pdf\"\r\nContent-Type: application/pdf\r\n\r\n%PDF");
}

#[test]
fn in_a_form_only_the_cell_with_the_wrong_file_is_at_fault() {
    let (_backend, server) = serve();
    let web = Web::start(&server);
    let asked = calls(&web.say("Claim costs")).remove(0);
    let lines = json!([
        {"price": 1, "scan": upload(&server, "taxi.pdf", PDF)},
        {"price": 2, "scan": upload(&server, "photo.png", PNG)},
    ]);
    let again = calls(&web.answer(&asked, json!({"lines": lines}))).remove(0);
    let entry = &again["question"]["fields"][0];
    assert_eq!(entry["value"], lines);
    assert_eq!(entry["table"]["faults"].as_array().unwrap().len(), 1);
    assert_has(&entry["table"]["faults"][0], json!({"row": 1, "column": "scan"}));
}
