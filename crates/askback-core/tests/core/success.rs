//! Whether the body of a 2xx reply means success.

use askback_core::success::Verdict;
use serde_json::{Value, json};

use crate::{assert_fault, object, tool};

/// The verdict on `body`, for a call with `job: nightly` of a tool with this method and these keys.
fn verdict(method: &str, keys: &str, body: &Value) -> Verdict {
    let request = format!("{{method: {method}, url: '${{BASE}}'}}");
    let tool = tool(&format!("- {{name: t, type: http, request: {request}, parameters: [{{name: job}}], {keys}}}"));
    Verdict::of(&tool, &object(json!({"job": "nightly"})), body)
}

fn by_condition(condition: &str, body: Value) -> Verdict {
    verdict("POST", &format!("success: \"{condition}\""), &body)
}

#[test]
fn the_usual_ways_of_reporting_a_failure_are_recognised() {
    for body in [
        json!({"ok": false, "error": "channel_not_found"}),
        json!({"success": false}),
        json!({"status": "ERROR"}),
        json!({"data": {"vendor": null}, "errors": [{"message": "Not allowed"}]}),
        json!({"jsonrpc": "2.0", "id": 1, "error": {"code": -32000}}),
    ] {
        assert_eq!(["POST", "GET"].map(|method| verdict(method, "", &body)), [Verdict::ReportsFailure; 2], "{body}");
    }
}

#[test]
fn an_error_that_is_empty_or_lies_deeper_is_no_failure() {
    for body in [
        json!({"ok": true, "errors": [], "error": null}),
        json!({"error": false, "errors": 0}),
        json!({"error": "", "last_job": {"ok": false}}),
        json!([{"status": "error"}]),
    ] {
        assert_eq!(verdict("POST", "", &body), Verdict::Succeeded, "{body}");
    }
}

#[test]
fn data_beside_errors_is_a_success_for_a_read_only() {
    let body = json!({"data": {"vendor": {"name": "Acme"}}, "errors": [{"message": "No phone"}]});
    assert_eq!(verdict("GET", "", &body), Verdict::Succeeded);
    assert_eq!(verdict("POST", "", &body), Verdict::ReportsFailure);
}

#[test]
fn reading_the_record_of_a_failed_job_is_a_success() {
    for body in [json!({"id": 7, "status": "failed"}), json!({"job": "nightly", "error": "Disk full"})] {
        assert_eq!(verdict("GET", "", &body), Verdict::Succeeded, "{body}");
    }
}

#[test]
fn a_status_that_was_sent_and_comes_back_is_no_failure() {
    let tool = tool("- {name: t, type: http, request: {method: PUT, url: '${BASE}'}, parameters: [{name: status}]}");
    let sent = json!({"status": "error"});
    assert_eq!(Verdict::of(&tool, &object(sent.clone()), &sent), Verdict::Succeeded);
}

#[test]
fn a_condition_that_holds_is_a_success_whatever_the_body_looks_like() {
    assert_eq!(verdict("POST", "success: true", &json!({"ok": false})), Verdict::Succeeded);
    assert_eq!(by_condition("result.name == job", json!({"name": "nightly", "error": "Late"})), Verdict::Succeeded);
}

#[test]
fn a_condition_that_is_false_is_a_failure() {
    assert_eq!(by_condition("result.ok", json!({"ok": false})), Verdict::Failed);
    assert_eq!(by_condition("result.code == 0", json!({"code": 17})), Verdict::Failed);
}

#[test]
fn a_condition_is_undecided_if_the_body_lacks_what_it_reads() {
    for condition in ["result.ok", "result.code == 0", "result.state != 'error'"] {
        for body in [json!({"other": 1}), json!("Try later"), Value::Null] {
            assert_eq!(by_condition(condition, body.clone()), Verdict::Undecided, "{condition} of {body}");
        }
    }
}

#[test]
fn a_condition_can_ask_for_the_absence_of_an_error() {
    for condition in ["not result.error", "result.error is not defined"] {
        assert_eq!(by_condition(condition, json!({"id": 1})), Verdict::Succeeded, "{condition}");
        assert_eq!(by_condition(condition, json!({"error": "No"})), Verdict::Failed, "{condition}");
    }
}

#[test]
fn a_condition_that_can_never_apply_is_a_fault() {
    assert_fault("- {name: t, type: record, success: result.ok}", "`success` is only for `type: http`");
    assert_fault("- {name: t, type: http, request: {method: GET, url: '${BASE}'}, success: false}", "never succeed");
}
