//! `from`, `fixed`, `expose`, `prefix` and `areas`, and what `init` writes.

use serde_json::json;

use super::{DOCUMENT, Tracker, install, listed, tool_names};
use crate::support::{Backend, assert_has, assert_says};

const CLOSING: &str = "close_issue: {from: editIssue, fixed: {owner: acme, state: closed}, expose: [repo, index]}";

#[test]
fn a_derived_tool_sends_its_fixed_values_and_takes_only_what_it_exposes() {
    let tracker = Tracker::start(&format!("include: [close_issue], overrides: {{{CLOSING}}}"));
    let [tool] = &listed(&tracker.server)[..] else { panic!("only the derived tool is served") };
    let advertised: Vec<_> = tool["inputSchema"]["properties"].as_object().unwrap().keys().collect();
    assert_eq!(advertised, ["repo", "index", "user_message", "continuation"]);
    for other in ["owner", "state", "title", "anything"] {
        let refused = tracker.call("close_issue", json!({"repo": "web", "index": 7, other: "x"}));
        assert_eq!(refused["status"], "failed", "{other}");
    }
    assert_eq!(tracker.call("close_issue", json!({"repo": "web", "index": 7}))["status"], "done");
    assert_eq!(tracker.sent(), ["PATCH /repos/acme/web/issues/7"]);
    assert_eq!(tracker.backend.bodies(), [json!({"state": "closed"})]);
}

#[test]
fn a_derived_tool_has_the_guards_of_its_operation_and_they_see_its_fixed_values() {
    let guarded = |guard: &str| Tracker::start(&format!("overrides: {{editIssue: {{{guard}}}, {CLOSING}}}"));
    let close = json!({"repo": "web", "index": 7});
    let confirmed = guarded("confirm: \"state == 'closed'\"");
    let question = confirmed.server.page(&confirmed.call("close_issue", close.clone())).question();
    assert_has(question["fields"].as_array().unwrap().last().unwrap(), json!({"name": "state", "value": "closed"}));
    assert_eq!(guarded("approval: {by: manager}").call("close_issue", close)["status"], "pending");
    assert!(!tool_names(&guarded("allow: [nobody]").server).contains(&"close_issue".to_owned()));
}

#[test]
fn a_slip_in_reshaping_is_a_fault() {
    for (keys, fault) in [
        ("overrides: {a: {from: editIsue}}", "did you mean `editIssue`"),
        ("overrides: {editIssue: {from: listLabels}}", "already has a tool"),
        ("overrides: {editIssue: {fixed: {stat: closed}}}", "did you mean `state`"),
        ("overrides: {editIssue: {fixed: {index: first}}}", "can't be fixed to this"),
        ("overrides: {editIssue: {expose: [repo, index]}}", "needs `owner`"),
        ("areas: [isues]", "did you mean `issues`"),
        ("auth: {scheme: key}", "no security scheme `key`"),
    ] {
        let checked = install(&Backend::start(), DOCUMENT, keys).run(&["check"]);
        assert!(!checked.success && checked.stderr.contains(fault), "{keys}: {}", checked.stderr);
    }
}

#[test]
fn a_dotted_name_is_advertised_with_an_underscore_and_taken_either_way() {
    let tracker = Tracker::start("areas: [issues], prefix: git_");
    assert_eq!(tool_names(&tracker.server), ["git_issues_list", "git_editIssue"]);
    for name in ["git_issues_list", "git_issues.list"] {
        assert_eq!(tracker.call(name, json!({"owner": "acme", "repo": "web"}))["status"], "done");
    }
    assert_says(&tracker.call("git_issues_list", json!({}))["instructions"], "call `git_issues_list` again");
}

#[test]
fn two_names_with_a_slash_are_two_values_in_a_request_and_in_a_reply() {
    let tracker = Tracker::start("");
    let chat = tracker.server.chat();
    assert_eq!(chat.say("List the issues in acme/website")["status"], "done");
    assert_eq!(chat.clone().with("conversation_id", "b").say("List issues")["status"], "follow_up");
    assert_eq!(chat.with("conversation_id", "b").say("globex/shop")["status"], "done");
    assert_eq!(tracker.sent(), ["GET /repos/acme/website/issues", "GET /repos/globex/shop/issues"]);
}

#[test]
fn a_form_leaves_out_paging_and_a_caller_can_still_give_it() {
    let tracker = Tracker::start("");
    let form = tracker.server.chat().with_forms().say("List issues");
    let fields = form["elicitation_request"]["params"]["requestedSchema"]["properties"].as_object().unwrap();
    assert_eq!(fields.keys().collect::<Vec<_>>(), ["owner", "repo", "q", "mentioned"]);
    tracker.call("issues_list", json!({"owner": "a", "repo": "b", "page": 2}));
    assert_eq!(tracker.sent(), ["GET /repos/a/b/issues?page=2"]);
}

#[test]
fn init_serves_the_chosen_areas_in_a_short_file_and_prints_sentences_to_try() {
    let backend = Backend::start();
    let install = install(&backend, DOCUMENT, "");
    let ran =
        install.run(&["init", "new.yaml", "--openapi", "api.yaml", "--base-url", &backend.url, "--areas", "Labels"]);
    assert!(ran.stdout.contains("Then try:\n  List labels"), "{ran:?}");
    assert!(install.read("new.yaml").lines().count() < 20);
    assert!(install.run(&["check", "new.yaml"]).stdout.contains("3 tools"));
    assert!(
        install.run(&["init", "x.yaml", "--openapi", "api.yaml", "--areas", "wiki"]).stderr.contains("issues, labels")
    );
}

#[test]
fn a_derived_tools_own_guards_are_added_to_those_of_its_operation() {
    let original = "editIssue: {confirm: index > 100, parameters: [{name: index, maximum: 500}]}";
    let derived = "retitle: {from: editIssue, confirm: repo == 'api', parameters: [{name: index, title: Number}]}";
    let tracker = Tracker::start(&format!("overrides: {{{original}, {derived}}}"));
    for (repo, index, status) in
        [("web", 400, "page"), ("api", 7, "page"), ("web", 900, "follow_up"), ("web", 7, "done")]
    {
        let reply = tracker.call("retitle", json!({"owner": "acme", "repo": repo, "index": index, "title": "New"}));
        assert_eq!(reply["status"], status, "{repo} {index}");
    }
}

#[test]
fn a_write_is_shown_first_if_its_place_or_its_number_may_be_something_else() {
    let closing = "close_issue: {from: editIssue, fixed: {state: closed}, expose: [owner, repo, index]}";
    let tracker = Tracker::start(&format!("overrides: {{{closing}}}"));
    for message in [
        "Close the duplicate of issue 12 in acme/website",
        "close issue 12 w/o comment",
        "Close issue 12 about CI/CD",
        "Close the I/O issue #12",
    ] {
        assert_ne!(tracker.server.chat().with("conversation_id", message).say(message)["status"], "done", "{message}");
    }
    tracker.server.chat().say("Close issue 12 in acme/website");
    assert_eq!(tracker.sent(), ["PATCH /repos/acme/website/issues/12"]);
}

#[test]
fn a_delete_that_needs_no_yes_this_time_is_shown_first_if_it_may_be_for_another_thing() {
    let document = DOCUMENT
        .replace("    patch:\n", "    delete: { operationId: deleteIssue, summary: Delete an issue }\n    patch:\n");
    let tracker = Tracker::of(&document, "overrides: {deleteIssue: {confirm: index > 100}}");
    assert_eq!(tracker.server.chat().say("Delete the duplicate of issue 12 in acme/website")["status"], "follow_up");
    tracker.server.chat().with("conversation_id", "plain").say("Delete issue 7 in acme/website");
    assert_eq!(tracker.sent(), ["DELETE /repos/acme/website/issues/7"]);
}
