//! The owner learns what is wrong with the model, and users still get the built-in reader.

use std::time::Duration;

use serde_json::{Value, json};

use super::{library, scripted};
use crate::support::{
    Backend, Install, ModelServer, Turn, Web, assert_ends, assert_has, assert_says, calls, each_of, of_kind, wait_until,
};

const REQUEST: &str = "Add a vendor named \"Harbour Paints\"";
const KEY: &str = "key was not accepted";
const CREDIT: &str = "no credit";
const NAME: &str = "no model of that name";
const SCHEMA: &str = "rejected a schema";

fn openai(kind: &str, code: &str, message: &str) -> Value {
    json!({"error": {"message": message, "type": kind, "param": null, "code": code}})
}

fn anthropic(kind: &str, message: &str) -> Value {
    json!({"type": "error", "error": {"type": kind, "message": message}})
}

fn gemini(code: u16, status: &str, message: &str) -> Value {
    json!({"error": {"code": code, "message": message, "status": status}})
}

fn gemini_bad_key() -> Value {
    let mut body = gemini(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.");
    body["error"]["details"] =
        json!([{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]);
    body
}

/// The format, the status, the body, the fault and the code that the log gives.
fn lasting_errors() -> Vec<(&'static str, u16, Value, &'static str, Option<&'static str>)> {
    let invalid = "invalid_request_error";
    let of_openai = |status, kind, code, message: &str, fault| {
        ("responses", status, openai(kind, code, message), fault, Some(code))
    };
    let of_anthropic =
        |status, kind, message, fault| ("anthropic", status, anthropic(kind, message), fault, Some(kind));
    let of_gemini = |status, kind, message, fault| ("gemini", status, gemini(status, kind, message), fault, Some(kind));
    vec![
        of_openai(401, invalid, "invalid_api_key", &format!("Incorrect API key provided: {}", ModelServer::KEY), KEY),
        of_openai(429, "insufficient_quota", "credit_balance_exhausted", "You exceeded your current quota.", CREDIT),
        of_openai(404, invalid, "model_not_found", "The model `small` does not exist.", NAME),
        of_openai(400, invalid, "invalid_function_parameters", "Invalid schema for function 'create_user'.", SCHEMA),
        of_anthropic(401, "authentication_error", "invalid x-api-key", KEY),
        of_anthropic(400, invalid, "Your credit balance is too low to access the Anthropic API.", CREDIT),
        of_anthropic(402, "billing_error", "There is an issue with your billing.", CREDIT),
        of_anthropic(404, "not_found_error", "model: small", NAME),
        of_anthropic(400, invalid, "tools.1.custom.input_schema: JSON schema is invalid.", SCHEMA),
        ("gemini", 400, gemini_bad_key(), KEY, Some("API_KEY_INVALID")),
        of_gemini(402, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted.", CREDIT),
        of_gemini(404, "NOT_FOUND", "models/small is not found for API version v1beta", NAME),
        of_gemini(
            400,
            "INVALID_ARGUMENT",
            "* GenerateContentRequest.tools[0].function_declarations[1].name: bad",
            SCHEMA,
        ),
        ("openai", 404, json!({"error": {"code": "DeploymentNotFound"}}), NAME, Some("DeploymentNotFound")),
        ("ollama", 404, json!({"error": "model 'small' not found"}), NAME, None),
        ("ollama", 400, json!({"error": "small:latest does not support tools"}), "can't call tools", None),
    ]
}

#[test]
fn the_log_names_each_lasting_fault_and_the_web_chat_does_without_the_model() {
    for (format, status, body, fault, code) in lasting_errors() {
        let (model, server, web) = scripted(format, Install::demo(), [Turn::Rejects(status, body)]);
        let items = web.say(REQUEST);
        assert_ends(&items, json!({"kind": "askback", "text": "Vendor 'Harbour Paints' created successfully!"}));
        assert!(of_kind(&items, "notice").is_empty());
        assert_eq!((model.requests().len(), server.install.records("create_vendor").len()), (2, 1), "{format} {fault}");

        let logged = &server.events("model_failed")[0];
        assert_has(logged, json!({"level": "error", "status": status, "code": code}));
        assert_says(&logged["fault"], fault);
        assert!(logged["advice"].is_string(), "{logged}");
        assert!(!server.log().contains("Harbour") && !server.log().contains(ModelServer::KEY));
    }
}

#[test]
fn the_log_names_the_tool_whose_schema_was_rejected() {
    let cases = [
        ("responses", json!({"error": {"message": "Invalid schema for function", "param": "tools[1].parameters"}})),
        ("anthropic", anthropic("invalid_request_error", "tools.1.custom.input_schema: JSON schema is invalid.")),
        ("gemini", gemini(400, "INVALID_ARGUMENT", "Invalid value at 'tools[0].function_declarations[1].parameters'")),
    ];
    each_of(cases, |(format, body)| {
        let (_model, server, web) = scripted(format, library(), [Turn::Rejects(400, body)]);
        web.say("Hello");
        assert_eq!(server.events("model_failed")[0]["tool"], "long_list");
    });
}

#[test]
fn a_request_begun_without_the_model_is_finished_without_it_and_the_next_tries_it_again() {
    let (model, server, web) = scripted("openai", Install::demo(), [Turn::Fails(402, None), Turn::writes("Hello.")]);
    web.say("Add a vendor");
    assert_ends(&web.say("Harbour Paints"), json!({"text": "Vendor 'Harbour Paints' created successfully!"}));
    assert_ends(&web.say("Good morning"), json!({"kind": "model", "text": "Hello."}));
    assert_says(&model.last_prompt().to_string().into(), "I used the tool create_vendor myself");
    assert_eq!(server.install.records("create_vendor").len(), 1);
}

#[test]
fn an_action_begun_without_the_model_is_not_repeated_by_the_model_after_a_kill() {
    let backend = Backend::start();
    backend.delay(Duration::from_secs(60));
    let turns = [Turn::Fails(402, None), Turn::calls("create_vendor", json!({"vendor_name": "Harbour Paints"}))];
    let (_model, mut server, web) = scripted("openai", backend.install(), turns);
    web.begin("/messages", json!({"text": REQUEST}));
    wait_until("the action is under way", || !backend.requests().is_empty());
    server.restart();
    let items = web.through(&server).at_rest();
    assert_eq!(calls(&items)[0]["outcome"]["status"], "unknown");
    assert!(of_kind(&items, "model").is_empty());
    assert_eq!(backend.requests().len(), 1);
}

#[test]
fn the_terminal_does_without_a_model_whose_key_is_wrong() {
    let model = ModelServer::scripted([Turn::Fails(401, None)]);
    let finished = model.behind("anthropic", Install::demo()).run_with_input("chat", &format!("{REQUEST}\n"));
    assert!(finished.stdout.contains("created successfully"), "{finished:?}");
    assert!(finished.stderr.contains("Set ANTHROPIC_API_KEY"), "{finished:?}");
}

#[test]
fn a_request_that_does_not_fit_is_sent_again_without_the_earlier_turns() {
    let full = Turn::Rejects(400, json!({"error": "the input length exceeds the context length"}));
    let (model, server, web) = scripted("ollama", library(), [Turn::writes("Hello."), full, Turn::writes("Bye.")]);
    web.say("Good morning");
    assert_ends(&web.say("Good night"), json!({"text": "Bye."}));
    assert!(!model.last_prompt().to_string().contains("Good morning"));
    assert_says(&server.events("model_failed")[0]["advice"], "--model-context");
}

#[test]
fn the_wait_that_gemini_names_in_its_error_is_honoured() {
    let mut body =
        gemini(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan and billing.");
    body["error"]["details"] = json!([{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "120s"}]);
    let (_model, server, _web) = scripted("gemini", Install::demo(), [Turn::Rejects(429, body)]);
    server.chat().say(REQUEST);
    assert_says(&server.events("model_failed")[0]["fault"], "busy");
    assert_eq!(server.events("model_resting")[0]["seconds"], 120);
}

#[test]
fn a_wrong_key_or_name_is_logged_at_start_and_askback_serves_all_the_same() {
    let cases = [
        ("responses", "/v1/models/small", 401, openai("invalid_request_error", "invalid_api_key", "Incorrect"), KEY),
        ("openai", "/v1/models/small", 404, openai("invalid_request_error", "model_not_found", "No such"), NAME),
        ("anthropic", "/v1/models/small", 404, anthropic("not_found_error", "model: small"), NAME),
        ("gemini", "/v1beta/models/small", 400, gemini_bad_key(), KEY),
        ("ollama", "/api/show", 404, json!({"error": "model 'small' not found"}), NAME),
        ("ollama", "/api/show", 200, json!({"capabilities": ["completion"]}), "can't call tools"),
    ];
    each_of(cases, |(format, target, status, body, fault)| {
        let model = ModelServer::start();
        model.describes(status, body);
        let server = model.behind(format, Install::demo()).serve();
        wait_until("the check is logged", || server.log().contains("model_check_failed"));
        assert_says(&server.events("model_check_failed")[0]["fault"], fault);
        assert_eq!(model.checks()[0]["target"], target);
        assert!(model.requests().is_empty());
        assert_eq!(server.chat().say(REQUEST)["status"], "done");
    });
}

#[test]
fn a_check_that_proves_nothing_is_not_reported() {
    let cases = [
        (404, json!({"error": {"message": "File Not Found", "type": "not_found_error", "code": 404}})),
        (403, json!({"error": "You have insufficient permissions for this operation. Missing scopes: api.model.read"})),
        (500, Value::Null),
    ];
    each_of(cases, |(status, body)| {
        let model = ModelServer::scripted([Turn::writes("Hello.")]);
        model.describes(status, body);
        let server = model.behind("openai", library()).serve();
        wait_until("the model is checked", || !model.checks().is_empty());
        assert_ends(&Web::start(&server).say("Hello"), json!({"text": "Hello."}));
        assert!(server.events("model_check_failed").is_empty());
    });
}
