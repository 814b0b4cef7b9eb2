//! Which tools are updates that need something to change.

use askback_core::toolset::Tool;

use crate::openapi::{document, import};
use crate::tool;

const ID_AND_TWO: &str = "{name: id, required: true}, {name: title}, {name: state}";

fn names(tool: &Tool) -> Vec<String> {
    tool.changes().iter().map(|field| field.name.clone()).collect()
}

/// `request` has the method, and any keys but the URL.
fn changes(name: &str, request: &str, parameters: &str) -> Vec<String> {
    let request = format!("{{url: '${{BASE}}issues/{{{{ id }}}}', method: {request}}}");
    names(&tool(&format!("- {{name: {name}, type: http, request: {request}, parameters: [{parameters}]}}")))
}

fn changes_of_record(name: &str, parameters: &str) -> Vec<String> {
    names(&tool(&format!("- {{name: {name}, type: record, parameters: [{parameters}]}}")))
}

#[test]
fn a_patch_or_an_updating_verb_makes_the_optional_fields_the_changes() {
    for (name, method) in [("issue", "PATCH"), ("editIssue", "PUT"), ("jira_update_issue", "POST")] {
        assert_eq!(changes(name, method, ID_AND_TWO), ["title", "state"], "{name}");
    }
    assert_eq!(changes_of_record("amend_order", ID_AND_TWO), ["title", "state"]);
}

#[test]
fn an_imported_patch_is_an_update() {
    let body = "requestBody: {content: {application/json: {schema: {properties: {title: {}}}}}}";
    let document = document(&format!("paths: {{'/notes/{{note}}': {{patch: {{{body}}}}}}}"));
    assert_eq!(names(&import(&document, "").tools[0]), ["title"]);
}

#[test]
fn an_updating_word_after_another_verb_is_a_noun() {
    for name in ["approve_change", "apply_patch", "create_issue"] {
        assert!(changes(name, "POST", ID_AND_TWO).is_empty(), "{name}");
    }
}

#[test]
fn a_required_value_beside_the_id_is_the_change() {
    for required in ["title", "assignee_id"] {
        let parameters = format!("{{name: id, required: true}}, {{name: {required}, required: true}}, {{name: note}}");
        assert!(changes("update_issue", "PATCH", &parameters).is_empty(), "{required}");
    }
}

#[test]
fn a_name_identifies_only_if_nothing_else_does() {
    assert_eq!(changes_of_record("update_user", "{name: username, required: true}, {name: city}"), ["city"]);
    let renaming = "{name: userId, required: true}, {name: name, required: true}, {name: city}";
    assert!(changes_of_record("update_user", renaming).is_empty());
}

#[test]
fn fixed_content_in_the_body_is_the_change() {
    for state in ["closed", "\"{{ state | default('closed') }}\""] {
        let request = format!("PATCH, body: {{state: {state}, title: '{{{{ title }}}}'}}");
        assert!(changes("update_issue", &request, ID_AND_TWO).is_empty(), "{state}");
    }
}

#[test]
fn a_protocols_envelope_or_a_note_of_who_did_it_is_not_the_change() {
    let body = "{query: 'mutation', variables: {title: '{{ title }}', note: 'Changed by {{ user.id }}'}}";
    assert_eq!(changes("update_issue", &format!("POST, body: {body}"), ID_AND_TWO), ["title", "state"]);
}

#[test]
fn a_default_is_the_change_only_if_the_name_has_no_updating_verb() {
    let parameters = "{name: id, required: true}, {name: state, default: closed}";
    assert!(changes("close_issue", "PATCH", parameters).is_empty());
    assert_eq!(changes("update_issue", "PATCH", parameters), ["state"]);
}

#[test]
fn a_secret_is_no_change_and_need_not_identify() {
    let parameters = format!("{ID_AND_TWO}, {{name: api_key, required: true}}, {{name: otp}}");
    assert_eq!(changes("update_issue", "PATCH", &parameters), ["title", "state"]);
}

#[test]
fn a_tool_with_nothing_but_switches_has_no_values_to_set() {
    assert!(changes_of_record("update_packages", "{name: force}, {name: dryRun}").is_empty());
}
