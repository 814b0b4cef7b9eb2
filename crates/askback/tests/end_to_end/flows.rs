//! `askback test`, and the bounds of `askback eval`.

use serde_json::json;

use crate::support::{Backend, Finished, Install, WrappedServer};

const NOTES: &str = r#"
- name: delete_note
  description: Delete a note.
  type: http
  confirm: true
  request: { method: DELETE, url: "${NOTES_URL}/notes/{{ note }}" }
  parameters: [{ name: note, type: integer, required: true }]
- name: send_report
  description: Send the report.
  type: http
  request: { method: POST, url: "https://${REPORTS_HOST}/reports", headers: { X-Key: "{{ api_key }}" } }
  parameters: [{ name: api_key, type: string, required: true }]
- name: close_issue
  description: Close an issue.
  type: http
  request: { method: POST, url: "${NOTES_URL}/closings" }
  parameters: [{ name: issue, type: integer, required: true, choices: { tool: list_open } }]
- name: list_open
  description: List what is open.
  type: http
  request: { method: GET, url: "${NOTES_URL}/open" }
"#;

const DELETING: &str = r#"- name: deleting needs a yes
  steps:
    - { say: Delete note 3, expect: { status: follow_up } }
    - { say: "yes", expect: { status: done, request: DELETE /notes/3 }, respond: { status: 204 } }
"#;

fn play(install: &Install, flows: &str) -> Finished {
    install.write("flows.yaml", flows);
    install.run(&["test", "flows.yaml", "tools.yaml"])
}

fn assert_passes(install: &Install, flows: &str) {
    let played = play(install, flows);
    assert!(played.success && played.stdout.contains("1 passed"), "{}{}", played.stdout, played.stderr);
}

fn assert_fails_with(flows: &str, parts: &[&str]) {
    let played = play(&Install::with_toolset(NOTES), flows);
    let printed = played.stdout + &played.stderr;
    assert!(!played.success && parts.iter().all(|part| printed.contains(part)), "{parts:?} in {printed}");
}

#[test]
fn a_flow_sends_nothing_to_the_backend() {
    let backend = Backend::start();
    assert_passes(&Install::with_toolset(NOTES).env("NOTES_URL", &backend.url), DELETING);
    assert!(backend.requests().is_empty());
}

#[test]
fn a_failure_shows_its_place_the_dialogue_and_the_difference() {
    let difference = "request: expected DELETE /notes/4, got DELETE /notes/3";
    let parts = ["FAILED deleting needs a yes", "flows.yaml:4, step 2", "user     yes", "[done]", difference];
    assert_fails_with(&DELETING.replace("/notes/3", "/notes/4"), &parts);
}

#[test]
fn each_kind_of_expectation_can_fail() {
    for (expect, difference) in [
        ("status: failed", r#"status: expected "failed", got "done""#),
        ("arguments: { note: 4 }", "arguments.note: expected 4, got 3"),
        ("body: { note: 3 }", r#"body: expected {"note":3}, got nothing"#),
        ("headers: { X-Key: k }", r#"headers.X-Key: expected "k", got nothing"#),
        ("missing: [note]", "missing: expected note, got none"),
        ("message: farewell", r#"expected the words "farewell""#),
        ("omits: Done", r#"expected a message without "Done""#),
        ("request: none", "request: expected none, got DELETE /notes/3"),
        ("request: 'DELETE /notes/3?hard=1'", "expected DELETE /notes/3?hard=1"),
    ] {
        let flows = DELETING.replace("status: done, request: DELETE /notes/3", expect);
        assert_fails_with(&flows, &["sent     DELETE /notes/3", difference]);
    }
}

#[test]
fn a_response_that_no_request_took_is_a_failure() {
    assert_fails_with(
        "- { name: n, steps: [{ say: Delete note 3, respond: { status: 204 } }] }",
        &["respond: expected"],
    );
}

#[test]
fn a_bad_flow_file_is_refused_with_its_line() {
    assert_fails_with("", &["there are no flows"]);
    for (right, wrong, parts) in [
        ("respond", "repsond", ["flows.yaml:4", "did you mean `respond`"]),
        ("request", "reqest", ["flows.yaml:4", "did you mean `request`"]),
        ("follow_up", "followup", ["flows.yaml:3", "did you mean `follow_up`"]),
        ("say: Delete note 3, ", "", ["flows.yaml:3", "needs one of `say`"]),
        ("204", "20", ["flows.yaml:4", "from 200 to 599"]),
        ("  steps:", "  today: soon\n  steps:", ["flows.yaml:2", "must be a date"]),
    ] {
        assert_fails_with(&DELETING.replace(right, wrong), &parts);
    }
}

#[test]
fn a_secret_is_entered_on_the_page() {
    let flows = "
- name: n
  steps:
    - { say: Send the report, expect: { status: page } }
    - { fill: { api_key: k-123456 }, expect: { status: done, request: POST /reports, headers: { x-key: k-123456 } } }";
    assert_passes(&Install::with_toolset(NOTES), flows);
}

#[test]
fn a_lookup_is_answered_by_the_flow() {
    let steps = "steps: [{ say: Close an issue }, { say: Login fails, expect: { request: POST /closings, body: { issue: 7 } } }]";
    let lookups = "lookups: { list_open: [{ id: 7, name: Login fails }] }";
    assert_passes(&Install::with_toolset(NOTES), &format!("- {{ name: n, {lookups}, {steps} }}"));
    assert_fails_with(&format!("- {{ name: n, {steps} }}"), &["sent     GET /open", "`lookups: { list_open"]);
}

#[test]
#[cfg(unix)]
fn a_wrapped_tool_is_answered_by_the_flow_and_never_called() {
    let install = Install::with_toolset("");
    let tool =
        json!({"name": "check_weather", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}});
    let server = WrappedServer::new(&install, "weather", json!([tool]));
    install.write("tools.yaml", json!({"sources": [{"mcp": server.source()}]}).to_string());
    let flows = "
- name: n
  steps:
    - { say: Check the weather, respond: { body: Sunny }, expect: { status: done, request: check_weather, message: Sunny } }
    - { say: Check the weather, respond: { status: 500, body: No sky }, expect: { status: failed } }";
    assert_passes(&install, flows);
    assert!(server.calls().is_empty());
}

#[test]
fn eval_fails_when_a_score_is_out_of_bounds() {
    let install =
        Install::with_toolset(NOTES).env("NOTES_URL", "https://notes.example").env("REPORTS_HOST", "reports.example");
    let right = json!({"message": "Delete note 3", "tool": "delete_note", "values": {"note": 3}});
    let mislabelled = json!({"message": "Delete note 4", "tool": "list_open"});
    install.write("cases.jsonl", format!("{right}\n{mislabelled}\n"));
    let eval = |flag, bound| install.run(&["eval", "cases.jsonl", "tools.yaml", flag, bound]);
    for (flag, kept, broken) in
        [("--min-tool-accuracy", "50%", "0.51"), ("--max-wrong-runs", "0.5", "0"), ("--min-right-runs", "0", "60%")]
    {
        assert!(eval(flag, kept).success, "{flag} {kept}");
        let ended = eval(flag, broken);
        assert!(!ended.success && ended.stderr.contains(flag) && ended.stdout.contains("Cases"), "{ended:?}");
    }
    assert!(eval("--min-right-runs", "80").stderr.contains("such as 80%"));
}
