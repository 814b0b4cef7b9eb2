//! Which tool, field and ending the insights count a call under.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::support::{Backend, Install, Server, accept, assert_has, assert_says, choose, wait_until};

const OFFICE: &str = "
- name: book_room
  description: Book a meeting room.
  type: record
  timeout: 3600
  parameters: [{ name: seats, type: integer, required: true }, { name: day, format: date, required: true }]
- name: book_desk
  description: Book a desk.
  type: record
  parameters: [{ name: floor, type: integer, required: true }]
- name: invite_guest
  description: Invite a guest.
  type: record
  parameters: [{ name: email, format: email, required: true }]
";

fn insights(server: &Server) -> Value {
    server.get("/api/insights").token(&server.install.token()).send("").ok()
}

fn stats(install: &Install) -> Value {
    serde_json::from_str(&install.run(&["stats", "--format", "json"]).stdout).unwrap()
}

/// How many users left at each field that any left at.
fn left_at(report: &Value) -> Value {
    let fields = report["fields"].as_array().unwrap().iter().filter(|field| field["abandoned"] != 0);
    fields.map(|field| (field["field"].as_str().unwrap(), field["abandoned"].clone())).collect()
}

#[test]
fn a_call_counts_under_the_tool_that_the_user_chose_and_under_none_if_they_chose_none() {
    let server = Install::with_toolset(OFFICE).serve();
    let chat = server.chat();
    let is_desk_first = chat.say("Book")["message"].as_str().unwrap().contains("1. Book desk");
    assert_eq!(insights(&server)["tools"], json!({"(no tool)": 1}));
    chat.say(if is_desk_first { "1" } else { "2" });
    assert_has(&chat.say("3"), json!({"status": "done", "tool": "book_desk"}));
    chat.say("Book");
    chat.say("Never mind");

    // Reading them writes what has been noted.
    insights(&server);
    // As if every question's time had run out.
    server.install.sql("UPDATE insight_counts SET due = due - 86400 WHERE due > 0");
    let report = insights(&server);
    assert_eq!(report["tools"], json!({"(no tool)": 1, "book_desk": 1}));
    assert_has(&report["by_tool"]["book_desk"], json!({"calls": 1, "completed": 1, "abandoned": 0, "open": 0}));
    assert_has(&report["by_tool"]["(no tool)"], json!({"calls": 1, "cancelled": 1, "abandoned": 0}));
    assert_eq!(report["fields"].as_array().unwrap().len(), 1, "{report:#}");
    let metrics = server.get("/metrics").token(&server.install.token()).send("").body;
    assert_says(&metrics, "askback_calls_total{tool=\"book_desk\",approach=\"llm_followup\"} 1\n");
    assert_says(&metrics, "askback_calls_total{tool=\"(no tool)\",approach=\"llm_followup\"} 1\n");
}

#[test]
fn users_leave_at_the_field_that_they_are_asked_for_however_they_leave() {
    let server = Install::with_toolset(&OFFICE.replace("3600", "1")).serve();
    assert_eq!(server.chat().say("Book a meeting room")["missing_fields"], json!(["seats", "day"]));
    wait_until("the question expires", || insights(&server)["approaches"]["llm_followup"]["abandoned"] == 1);
    assert_eq!(left_at(&insights(&server)), json!({"seats": 1}));

    server.reload(OFFICE);
    for conversation in ["one", "two"] {
        let chat = server.chat().with("conversation_id", conversation);
        chat.say("Book a meeting room");
        chat.say("4");
        assert_eq!(chat.say("Never mind")["status"], "cancelled");
    }
    let forms = server.chat().with("conversation_id", "forms").with_forms();
    forms.answer(&forms.say("Invite a guest"), choose("decline"));
    let report = insights(&server);
    assert_eq!(left_at(&report), json!({"day": 2, "seats": 1, "email": 1}));
    assert_has(&report["by_tool"]["book_room"], json!({"cancelled": 2, "abandoned": 1, "most_left_at": "day"}));
}

#[test]
fn every_troubled_field_is_reported() {
    let parameters: Vec<_> = (0..60).map(|at| json!({"name": format!("part{at}"), "required": true})).collect();
    let tool = json!([{"name": "order_kit", "type": "record", "parameters": parameters}]);
    let server = Install::with_toolset(&tool.to_string()).serve();
    server.chat().say("Order kit");
    assert_eq!(insights(&server)["fields"].as_array().unwrap().len(), 60);
}

#[test]
fn a_changed_timeout_does_not_change_the_time_to_answer() {
    let server = Install::with_toolset(OFFICE).serve();
    let chat = server.chat().with_forms();
    let form = chat.say("Book a meeting room");
    server.reload(&OFFICE.replace("3600", "86400"));
    chat.answer(&form, accept(json!({"seats": 4, "day": "2027-05-03"})));
    let times = &insights(&server)["time_to_answer"];
    assert_eq!(times["answers"], 1);
    assert_eq!(times["buckets"][6], json!({"up_to_seconds": null, "answers": 0}));
}

#[test]
fn a_call_whose_tool_has_gone_is_an_error_and_is_not_left_open() {
    let server = Install::with_toolset(OFFICE).serve();
    let chat = server.chat().with_forms();
    let form = chat.say("Invite a guest");
    server.reload(&OFFICE.replace("invite_guest", "add_guest"));
    assert_eq!(chat.answer(&form, accept(json!({"email": "ana@example.com"})))["status"], "failed");
    assert_has(&insights(&server)["by_tool"]["invite_guest"], json!({"calls": 1, "failed": 1, "open": 0}));
}

#[test]
fn an_action_that_a_kill_interrupts_is_counted_once_as_unknown() {
    let backend = Backend::start();
    backend.delay(Duration::from_secs(60));
    let mut server = backend.install().serve();
    let request = server.post("/chat");
    let call = thread::spawn(move || request.try_send(json!({"message": "Create a vendor called \"Harbour Paints\""})));
    wait_until("the action has begun", || backend.requests().len() == 1);
    server.kill();
    assert!(call.join().unwrap().is_err());

    let expected = json!({"calls": 1, "unknown": 1, "open": 0, "error_rate": 1.0});
    wait_until("the claim has run out", || stats(&server.install)["calls"] == 1);
    assert_has(&stats(&server.install)["by_tool"]["create_vendor"], expected.clone());
    server.restart();
    let metrics = server.get("/metrics").token(&server.install.token()).send("").body;
    assert_says(&metrics, "tool=\"create_vendor\",approach=\"llm_only\",result=\"unknown\"} 1\n");
    assert_has(&insights(&server)["by_tool"]["create_vendor"], expected);
}

#[test]
fn a_question_that_a_restore_ends_is_counted_as_unknown() {
    let mut server = Install::with_toolset(OFFICE).serve();
    server.chat().say("Invite a guest");
    server.stop();
    assert!(server.install.run(&["after-restore"]).success);
    assert_has(&stats(&server.install)["by_tool"]["invite_guest"], json!({"calls": 1, "unknown": 1, "open": 0}));
}

#[test]
fn no_to_a_review_makes_its_value_wrong_and_its_question_needed() {
    let server = Install::with_toolset(OFFICE).serve();
    let chat = server.chat();
    assert_eq!(chat.say("Invite the guest ana@example.com but only after lunch")["review"], true);
    assert_eq!(chat.say("No")["status"], "declined");
    assert_has(
        &insights(&server)["decision_accuracy"],
        json!({"values_checked": 1, "values_changed": 1, "reviews_rejected": 1, "question_accuracy": 1.0}),
    );
}

#[test]
fn a_channel_is_chosen_once_in_a_call_and_a_form_can_be_chosen_too() {
    let server = Install::with_toolset(OFFICE).serve();
    let chat = |id: &str| server.chat().with_forms().with("conversation_id", id);
    for message in ["Book a meeting room", "4", "2027-05-03"] {
        chat("words").with("prefer", "chat").say(message);
    }
    chat("form").with("prefer", "form").say("Invite a guest");
    chat("no wish").say("Invite a guest");
    assert_has(
        &insights(&server)["preference"],
        json!({"words": {"asked": 2, "chosen": 1}, "form": {"asked": 2, "chosen": 1}}),
    );
}

#[test]
fn a_mistyped_data_folder_is_refused_and_not_made() {
    let install = Install::demo().on_sqlite();
    for command in [&["stats"][..], &["tune"], &["records", "create_vendor"]] {
        let finished = install.run(&[command, &["--data-dir", "typo"]].concat());
        assert!(!finished.success && finished.stderr.contains("there is no database at"), "{finished:?}");
        assert!(!install.path("typo").exists());
    }
}
