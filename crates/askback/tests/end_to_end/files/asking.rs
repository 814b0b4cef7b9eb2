//! How each channel asks for a file.

use serde_json::{Value, json};

use super::{PDF, call, install, serve, try_upload, upload};
use crate::support::{
    Backend, Install, Page, Server, Version, Web, accept, assert_ends, assert_has, assert_says, calls,
};

/// What the page says of `receipt`, once it has been sent in with an amount. The amount must still be there.
fn problem_with(server: &Server, receipt: &Value) -> Value {
    let page: Page = server.page(&call(server, "submit_expense", json!({"amount": 1})));
    let mut answer = accept(json!({"amount": 42, "receipt": receipt}));
    answer["question_id"] = page.question()["id"].clone();
    let fields = page.submit(answer).ok()["question"]["fields"].take();
    assert_eq!((&fields[0]["value"], &fields[1]["state"]), (&json!(42), &json!("rejected")));
    fields[1]["problem"].clone()
}

#[test]
fn a_file_that_is_too_large_for_its_parameter_is_asked_for_again() {
    let (_backend, server) = serve();
    let id = upload(&server, "scan.pdf", &PDF.repeat(100));
    assert_eq!(problem_with(&server, &id.into()), "“scan.pdf” is too large. The limit is 1 kB.");
}

#[test]
fn a_file_of_the_wrong_type_is_asked_for_again_whatever_it_is_called() {
    let (_backend, server) = serve();
    let id = upload(&server, "scan.pdf", b"PK\x03\x04 an archive");
    let expected = "“scan.pdf” is of the wrong type (application/zip). Allowed: PDF, images.";
    assert_eq!(problem_with(&server, &id.into()), expected);
}

#[test]
fn another_users_file_is_asked_for_again() {
    let (backend, server) = serve();
    let theirs = try_upload(&server, "second-token", "private.pdf", PDF).body;
    assert_says(&problem_with(&server, &theirs["id"]), "not one of your files");
    assert!(backend.requests().is_empty());
}

#[test]
fn in_words_a_missing_file_leads_to_the_page_and_its_id_is_an_answer_too() {
    let (backend, server) = serve();
    let chat = server.chat();
    assert_has(&chat.say("Submit an expense"), json!({"status": "follow_up"}));
    assert_has(&chat.say("42"), json!({"status": "page", "missing_fields": ["receipt"]}));
    assert_says(&chat.say(&upload(&server, "notes.txt", b"words"))["message"], "“notes.txt” is of the wrong type");
    assert_eq!(chat.say(&upload(&server, "taxi.pdf", PDF))["status"], "done");
    assert_eq!(backend.requests().len(), 1);
}

#[test]
fn a_recommended_file_can_be_skipped_in_words() {
    let tools = "[{ name: report_damage, type: record, parameters: [{ name: photo, type: file, recommended: true }] }]";
    let server = Install::with_toolset(tools).serve();
    assert_eq!(server.chat().say("Report damage")["status"], "page");
    assert_eq!(server.chat().say("skip")["status"], "done");
}

#[test]
fn an_id_in_the_request_itself_is_the_tools_only_file() {
    let (_backend, server) = serve();
    let reply = server.chat().say(&format!("Replace the manual with {}", upload(&server, "guide.pdf", PDF)));
    assert_says(&reply["message"], "Manual: guide.pdf (20 B)");
}

#[test]
fn a_client_with_forms_is_sent_to_the_page_and_may_answer_with_an_id() {
    let (_backend, server) = serve();
    let asked = server.chat().with_forms().say("Submit an expense");
    assert_eq!(asked["status"], "page");
    let mut answer = accept(json!({"amount": 5, "receipt": upload(&server, "taxi.pdf", PDF)}));
    answer["id"] = asked["question_id"].clone();
    assert_eq!(server.post("/chat").send(json!({"elicitation_response": answer})).ok()["status"], "done");
}

#[test]
fn a_clients_form_names_a_file_that_is_known_and_keeps_it() {
    let (_backend, server) = serve();
    let mut client = server.mcp_with_forms(Version::July2026);
    let form = client.call("submit_expense", json!({"receipt": upload(&server, "taxi.pdf", PDF)})).form();
    assert_says(&form.params["message"], "taxi.pdf (20 B)");
    assert_eq!(crate::support::keys(&form.params["requestedSchema"]["properties"]), ["amount"]);
    assert_eq!(client.answer(&form, accept(json!({"amount": 5}))).reply()["message"], "Sent taxi.pdf (20 B).");
}

#[test]
fn a_calling_model_is_told_not_to_make_a_file_up() {
    let (_backend, server) = serve();
    let listed = server.mcp_without_forms(Version::July2026).request("tools/list", json!({})).to_string();
    assert!(listed.contains("Never make one up") && !listed.contains("x-askback-file"), "{listed}");
    let reply = call(&server, "submit_expense", json!({"amount": 1, "receipt": "/etc/hosts"}));
    assert_says(&reply["message"], "It must be a file that you have uploaded.");
}

#[test]
fn the_web_chat_asks_in_its_own_form() {
    let (_backend, server) = serve();
    let web = Web::start(&server);
    let asked = calls(&web.say("Submit an expense")).remove(0);
    assert_has(&asked["question"]["fields"][1], json!({"kind": "file", "file_hint": "PDF, images · At most 1 kB"}));
    let ended = web.answer(&asked, json!({"amount": 5, "receipt": upload(&server, "taxi.pdf", PDF)}));
    assert_ends(&ended, json!({"text": "Sent taxi.pdf (20 B)."}));
    assert_has(&calls(&ended)[0]["selected"][1], json!({"value": "taxi.pdf (20 B)"}));
}

#[test]
fn the_terminal_takes_a_path() {
    let backend = Backend::start();
    let install = install(&backend);
    install.write("my taxi.pdf", PDF);
    let ran = install.run_with_input("chat tools.yaml", "Submit an expense\n42\nnowhere.pdf\nmy taxi.pdf\n");
    assert!(ran.stderr.contains("I can't read a file at nowhere.pdf."), "{ran:?}");
    assert!(ran.stdout.contains("Type its path") && ran.stdout.ends_with("Sent my taxi.pdf (20 B).\n\n"), "{ran:?}");
}

#[test]
fn a_flow_uploads_a_file_from_beside_it() {
    let install = install(&Backend::start());
    install.write("taxi.pdf", PDF);
    let flows = "- name: a receipt is sent
  forms: true
  steps:
    - { say: Submit an expense, expect: { status: page } }
    - fill: { amount: 5, receipt: { upload: taxi.pdf } }
      expect: { status: done, body: { amount: '5', receipt: { name: taxi.pdf, type: application/pdf } } }";
    install.write("flows.yaml", flows);
    let played = install.run(&["test", "flows.yaml", "tools.yaml"]);
    assert!(played.success, "{played:?}");
}
