//! What real backends want of a request, and how they refuse one.

use serde_json::{Value, json};

use super::Tracker;
use crate::support::assert_has;

fn edit(more: Value) -> Value {
    let mut arguments = json!({"owner": "acme", "repo": "web", "index": 7});
    arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    arguments
}

#[test]
fn a_post_with_no_body_has_a_length() {
    let tracker = Tracker::start("");
    tracker.call("tidyLabels", json!({}));
    assert_eq!(tracker.backend.requests()[0]["headers"]["content-length"], "0");
}

#[test]
fn a_body_that_allows_other_keys_gets_them_but_never_a_secret() {
    let tracker = Tracker::start("");
    assert_eq!(tracker.call("editIssue", edit(json!({"colour": "red"})))["status"], "done");
    for refused in [json!({"password": "x"}), json!({"askback_other_arguments": {"state": "closed"}})] {
        assert_eq!(tracker.call("editIssue", edit(refused))["status"], "failed");
    }
    assert_eq!(tracker.backend.bodies(), [json!({"colour": "red"})]);
}

#[test]
fn the_field_errors_of_spring_github_stripe_and_json_api_ask_again() {
    let tracker = Tracker::start("");
    for (status, refusal) in [
        (
            400,
            json!({"error": "Bad Request", "errors": [{"field": "title", "defaultMessage": "is too long", "code": "Size"}]}),
        ),
        (
            422,
            json!({"message": "Validation Failed", "errors": [{"resource": "Issue", "field": "title", "code": "invalid"}]}),
        ),
        (402, json!({"error": {"type": "invalid_request_error", "param": "title", "message": "Too long."}})),
        (422, json!({"errors": [{"detail": "Too long.", "source": {"pointer": "/data/attributes/title"}}]})),
    ] {
        tracker.backend.reply_once(status, refusal);
        assert_has(
            &tracker.call("editIssue", edit(json!({"title": "Long"}))),
            json!({"status": "follow_up", "missing_fields": ["title"]}),
        );
    }
}

#[test]
fn one_large_object_is_told_in_a_few_lines() {
    let tracker = Tracker::start("");
    let mut issue: Value =
        (0..40).map(|number| (format!("link_{number}_url"), json!("https://tracker.test"))).collect();
    issue.as_object_mut().unwrap().extend([("title".to_owned(), json!("Slow")), ("number".to_owned(), json!(7))]);
    tracker.backend.reply_once(200, issue.clone());
    let reply = tracker.call("editIssue", edit(json!({"title": "Slow"})));
    let message = reply["message"].as_str().unwrap();
    assert!(message.contains("Number: 7\n- Title: Slow") && message.lines().count() <= 11, "{message}");
    assert_eq!(reply["result"], issue);
}
