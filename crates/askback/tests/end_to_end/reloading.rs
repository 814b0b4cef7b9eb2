//! Saving a toolset while it is served.

use serde_json::json;

use crate::support::{Install, Server, accept, assert_has, assert_says, wait_until};

const NOTES: &str = r#"
- name: add_note
  description: Add a note.
  type: record
  reply: "Noted for the {{ team }} team."
  parameters:
    - { name: subject, type: string, required: true }
    - { name: team, type: string, default: support }
"#;

fn save(install: &Install, server: &Server, text: &str, event: &str) {
    let before = server.events(event).len();
    // As editors do it: a new file takes the old one's place.
    install.write("draft", text);
    std::fs::rename(install.path("draft"), install.path("tools.yaml")).unwrap();
    wait_until(event, || server.events(event).len() > before);
}

#[test]
fn a_broken_file_keeps_the_last_good_toolset_and_a_mended_one_replaces_it() {
    let install = Install::with_toolset(NOTES);
    let server = install.serve();
    save(&install, &server, &NOTES.replace("required", "requried"), "toolset_not_reloaded");
    assert_says(&server.events("toolset_not_reloaded")[0]["error"], "did you mean `required`?");
    let chat = server.chat().with_forms();
    let note = || chat.answer(&chat.say("Add a note"), accept(json!({"subject": "Keys"})));
    assert_has(&note(), json!({"message": "Noted for the support team."}));
    save(&install, &server, &NOTES.replace("support", "sales"), "toolset_reloaded");
    assert_has(&note(), json!({"message": "Noted for the sales team."}));
}

#[test]
fn an_open_question_is_asked_again_if_its_tool_changed_and_not_if_another_did() {
    let install = Install::with_toolset(NOTES);
    let server = install.serve();
    let chat = server.chat().with_forms();
    let (answer, changed) = (|| accept(json!({"subject": "Keys"})), NOTES.replace("support", "sales"));
    let form = chat.say("Add a note");
    save(&install, &server, &changed, "toolset_reloaded");
    let again = chat.answer(&form, answer());
    assert_says(&again["message"], "This tool changed");
    assert!(install.records("add_note").is_empty());
    save(&install, &server, &format!("{changed}- {{name: ping, type: template, template: pong}}"), "toolset_reloaded");
    assert_has(&chat.answer(&again, answer()), json!({"message": "Noted for the sales team."}));
}
