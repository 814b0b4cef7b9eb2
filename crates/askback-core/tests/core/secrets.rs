//! Secrets and approvals, as a toolset declares them.

use askback_core::toolset::{Action, Control, Tool};
use serde_json::json;

use crate::{assert_fault, object, tool};

fn http(rest: &str) -> String {
    format!("- {{name: t, type: http, request: {{method: POST, url: 'https://api.test:8443/a'}}, {rest}}}")
}

fn secrets(tool: &Tool) -> Vec<&str> {
    tool.fields.iter().filter(|field| field.sensitive).map(|field| field.name.as_str()).collect()
}

#[test]
fn a_name_makes_a_secret_by_its_whole_words() {
    let is_secret = |name: &str, kind: &str| {
        Tool::from_schema("t", "", json!({"properties": {name: {"type": kind}}})).fields[0].sensitive
    };
    let named = "password newPassword password2 password_confirmation passphrase secret api_key APIKey X-Api-Key \
        apikey ACCESS_TOKEN clientSecret private_key aws_secret_access_key token";
    for name in named.split_whitespace() {
        assert!(is_secret(name, "string") && !is_secret(name, "boolean"), "{name}");
    }
    for name in "page_token max_tokens key_id api_key_id password_hint secretary secret_name key sort_key".split(' ') {
        assert!(!is_secret(name, "string"), "{name}");
    }
}

#[test]
fn declarations_decide_before_names_and_reach_an_objects_leaves() {
    let tool = tool(&http(
        "parameters: [{name: a, format: password}, {name: secret, sensitive: false}, \
         {name: login, sensitive: true, properties: {code: , realm: {sensitive: false}}}, \
         {name: users, items: {properties: {password: }}}], \
         elicitation_config: {message: m, fields: [{field_name: b, control_type: PASSWORD_FIELD}]}",
    ));
    assert_eq!(secrets(&tool), ["a", "login.code", "users", "b"]);
    assert_eq!(tool.field("b").unwrap().elicited.as_ref().unwrap().control, Control::PasswordField);
}

#[test]
fn callers_are_not_told_of_secrets() {
    let tool =
        tool(&http("parameters: [{name: a}, {name: password, required: true}, {name: b, properties: {api_key: }}]"));
    let schema = tool.schema_for_callers();
    assert_eq!(schema["properties"].as_object().unwrap().keys().collect::<Vec<_>>(), ["a"]);
    assert!(!schema.contains_key("required"));
}

#[test]
fn only_a_request_may_read_a_secret() {
    let parameters = "parameters: [{name: password}, {name: login, properties: {user: , api_key: }}";
    for rest in [
        "], reply: '{{ password }}'",
        "], reply: '{{ password[-4:] }}'",
        "], reply: '{{ login }}'",
        "], reply: \"{{ login.get('api_key') }}\"",
        "], reply: \"{{ login['api_key'] }}\"",
        "], confirm: password == 'a'",
        ", {name: a, when: password}]",
        "], checks: [{assert: password, field: password, message: m}]",
        "], elicitation_config: {message: {template: '{{ password }}'}, fields: [{field_name: a}]}",
    ] {
        assert_fault(&http(&format!("{parameters}{rest}")), "only `request` may read");
    }
    assert_eq!(secrets(&tool(&http(&format!("{parameters}], reply: '{{{{ login.user }}}}'")))).len(), 2);
}

#[test]
fn what_a_secret_cannot_have_is_a_fault() {
    for (parameter, expected) in [
        ("{name: password, default: a}", "can't have `default`"),
        ("{name: a, default: {password: b}, properties: {password: }}", "can't have `default`"),
        ("{name: password, enum: [a]}", "can't have `enum`"),
        ("{name: password, ask: never}", "can't have `ask: never`"),
        ("{name: a, remember: true}", "only a secret"),
    ] {
        assert_fault(&http(&format!("parameters: [{parameter}]")), expected);
    }
    assert_fault(&http("supports_elicitation: false, parameters: [{name: password}]"), "never asks");
    assert_fault("- {name: t, type: record, parameters: [{name: a, sensitive: true, remember: true}]}", "`type: http`");
    assert_fault("- {name: t, type: record, parameters: [{name: secret}]}", "`sensitive: false` to save it");
}

#[test]
fn a_secret_is_remembered_for_the_requests_origin() {
    let tool = tool(&http("parameters: [{name: api_key, remember: true}]"));
    let Action::Http(request) = &tool.action else { panic!("not a request") };
    assert!(tool.fields[0].remember);
    assert_eq!(request.origin(), "https://api.test:8443");
}

#[test]
fn confirm_is_always_never_or_a_condition() {
    let holds = |confirm: &str, amount: u32| {
        let tool = tool(&http(&format!("confirm: {confirm}, parameters: [{{name: amount}}]")));
        tool.confirm.as_ref().map(|confirm| confirm.holds(&object(json!({ "amount": amount }))).unwrap())
    };
    assert_eq!([holds("true", 1), holds("yes", 1), holds("false", 1)], [Some(true), Some(true), None]);
    assert_eq!([holds("amount > 5", 1), holds("amount > 5", 9)], [Some(false), Some(true)]);
    assert_fault(&http("confirm: true, supports_elicitation: false"), "can't have `confirm`");
}
