//! Which secret is asked for after a 401, and which credentials a wrapped command never gets.

use serde_json::{Value, json};

use crate::support::{
    Backend, Install, ModelServer, PROVIDERS, Page, Server, WrappedServer, assert_has, each_of, fill_own_form,
};

const TRANSFER: &str = r#"
- name: move_funds
  description: Move the funds.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/transfers", headers: { X-Key: "{{ api_key }}", X-Code: "{{ code }}" } }
  parameters:
    - { name: api_key, type: string, required: true, remember: true }
    - { name: code, type: string, required: true, sensitive: true }
"#;

/// A backend that refuses this many requests, and a page on which one wrong code has been given beside a key that
/// is remembered.
fn after_a_wrong_code(refusals: usize) -> (Backend, Server, Page) {
    let backend = Backend::start();
    let server = Install::with_toolset(TRANSFER).env("BACKEND_URL", &backend.url).serve();
    enter(&server.page(&server.chat().say("Move the funds")), json!({"api_key": "kept-key", "code": "first-code"}));
    assert_has(&server.chat().say("done"), json!({"status": "done"}));
    (0..refusals).for_each(|_| backend.reply_once(401, json!({})));
    let page = server.page(&server.chat().say("Move the funds"));
    enter(&page, json!({"code": "wrong-code"}));
    (backend, server, page)
}

fn enter(page: &Page, values: Value) -> Value {
    let question = page.question();
    let mut answer = fill_own_form(&question, values);
    answer["question_id"] = question["id"].clone();
    page.submit(answer).ok()
}

fn secrets_asked_for(page: &Page) -> Vec<Value> {
    let fields = page.question()["fields"].as_array().unwrap().clone();
    fields.iter().filter(|field| field["control"] == "PASSWORD_FIELD").map(|field| field["name"].clone()).collect()
}

#[track_caller]
fn assert_last_sent(backend: &Backend, key: &str, code: &str) {
    assert_has(&backend.requests().pop().unwrap()["headers"], json!({"x-key": key, "x-code": code}));
}

#[test]
fn a_first_401_asks_only_for_the_secret_that_was_just_typed() {
    let (backend, _server, page) = after_a_wrong_code(1);
    assert_eq!(secrets_asked_for(&page), ["code"]);
    assert_has(&enter(&page, json!({"code": "right-code"})), json!({"outcome": {"status": "done"}}));
    assert_last_sent(&backend, "kept-key", "right-code");
}

#[test]
fn a_wrong_code_does_not_cost_the_remembered_key() {
    let (_backend, server, _page) = after_a_wrong_code(1);
    let asked = server.chat().with("conversation_id", "later").say("Move the funds");
    assert_has(&asked, json!({"status": "page", "missing_fields": ["code"]}));
}

#[test]
fn after_a_second_401_the_remembered_key_is_offered_and_a_blank_keeps_it() {
    let (backend, _server, page) = after_a_wrong_code(2);
    enter(&page, json!({"code": "another-code"}));
    assert_eq!(secrets_asked_for(&page), ["api_key", "code"]);
    assert_has(&enter(&page, json!({"api_key": "", "code": "right-code"})), json!({"outcome": {"status": "done"}}));
    assert_last_sent(&backend, "kept-key", "right-code");
}

#[test]
fn after_a_second_401_the_remembered_key_can_be_replaced() {
    let (backend, server, page) = after_a_wrong_code(2);
    enter(&page, json!({"code": "another-code"}));
    enter(&page, json!({"api_key": "newer-key", "code": "right-code"}));
    assert_last_sent(&backend, "newer-key", "right-code");
    let later = server.chat().with("conversation_id", "later").say("Move the funds");
    enter(&server.page(&later), json!({"code": "next-code"}));
    assert_last_sent(&backend, "newer-key", "next-code");
}

#[test]
fn a_wrapped_command_does_not_get_the_key_of_askbacks_model() {
    each_of(PROVIDERS, |provider| {
        let model = ModelServer::start();
        let tools = json!([{"name": "ping", "inputSchema": {"type": "object"}}]);
        let wrapped = WrappedServer::new(&Install::demo(), "wrapped", tools);
        let _server = model.behind(provider, wrapped.wrap()).serve();
        let environment = wrapped.environment();
        assert!(environment.contains("PATH=") && !environment.contains(ModelServer::KEY), "{environment}");
    });
}

/// The environment of a command that `askback wrap` starts with these flags, while askback has an OpenAI model.
fn wrapped_environment(flags: &[&str]) -> String {
    let wrapped = WrappedServer::new(&Install::demo(), "wrapped", json!([]));
    let model = ModelServer::start();
    let command = [&["wrap"], flags, &["sh", "wrapped.sh", "wrapped"]].concat();
    let install = model.behind("openai", wrapped.wrap().serving(&command));
    let _server = install.env("COPY", ModelServer::KEY).env("GEMINI_API_KEY", "the-servers-own").serve();
    wrapped.environment()
}

#[test]
fn a_wrapped_command_gets_no_copy_of_the_models_key_but_does_get_another_providers() {
    let environment = wrapped_environment(&[]);
    assert!(!environment.contains("COPY=") && environment.contains("GEMINI_API_KEY=the-servers-own"), "{environment}");
}

#[test]
fn a_wrapped_command_gets_the_models_key_if_it_is_passed_by_name() {
    let environment = wrapped_environment(&["--env", "OPENAI_API_KEY", "--env", "STAGE=test"]);
    assert!(environment.contains(&format!("OPENAI_API_KEY={}", ModelServer::KEY)), "{environment}");
    assert!(environment.contains("STAGE=test"), "{environment}");
}
