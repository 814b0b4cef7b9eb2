//! Talking to a language model: each provider's wire format, the settings, and faults.

use serde_json::{Value, json};

use crate::support::{FORMATS, Install, ModelServer, Server, Turn, assert_has, assert_says};

const CLEAR: &str = "Add a vendor named \"Harbour Paints\"";

fn good() -> Turn {
    Turn::reads("create_vendor", &[("vendor_name", "Harbour Paints")])
}

fn serve(provider: &str) -> (ModelServer, Server) {
    let model = ModelServer::start();
    let server = model.behind(provider, Install::demo()).serve();
    (model, server)
}

#[track_caller]
fn assert_runs(server: &Server) {
    assert_has(&server.chat().say(CLEAR), json!({"status": "done", "arguments": {"vendor_name": "Harbour Paints"}}));
}

/// Strict modes take only closed objects whose properties are all required, and differ on most other keywords.
fn assert_portable(schema: &Value, extra: &str) {
    for keyword in schema.as_object().unwrap().keys() {
        let portable = ["type", "properties", "required", "additionalProperties", "items", "enum", extra];
        assert!(portable.contains(&keyword.as_str()), "{keyword} in {schema}");
    }
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(schema["additionalProperties"], false);
        assert_eq!(schema["required"].as_array().unwrap().len(), properties.len());
        properties.values().for_each(|property| assert_portable(property, extra));
    }
    schema.get("items").into_iter().for_each(|items| assert_portable(items, extra));
}

#[test]
fn each_provider_gets_its_own_path_key_and_schema() {
    let (key, bearer) = (ModelServer::KEY, format!("Bearer {}", ModelServer::KEY));
    let expected = [
        ("/v1/chat/completions", json!({"authorization": bearer}), "/response_format/json_schema/schema"),
        ("/v1/responses", json!({"authorization": bearer}), "/text/format/schema"),
        ("/v1/messages", json!({"x-api-key": key, "anthropic-version": "2023-06-01"}), "/output_config/format/schema"),
        (
            "/v1beta/models/small:generateContent",
            json!({"x-goog-api-key": key}),
            "/generationConfig/responseJsonSchema",
        ),
        ("/api/chat", json!({"authorization": bearer}), "/format"),
    ];
    for (provider, (target, headers, schema)) in FORMATS.into_iter().zip(expected) {
        let (model, server) = serve(provider);
        model.next(good());
        assert_runs(&server);
        assert_eq!(server.events("model_answered").len(), 1, "{provider}");
        let request = &model.requests()[0];
        assert_has(request, json!({"target": target, "headers": headers}));
        let schema = request["body"].pointer(schema).unwrap();
        assert_portable(schema, if matches!(provider, "anthropic" | "gemini") { "" } else { "maxItems" });
        assert_eq!(schema["properties"]["tool"]["enum"][0], "create_vendor");
    }
}

#[test]
fn any_fault_of_any_provider_leaves_the_built_in_reading_and_a_log_with_no_secret() {
    let faults = [
        (Turn::Refuses, "refused"),
        (Turn::CutOff(r#"{"tool": "create_user", "values": []}"#.into()), "cut off"),
        (Turn::Says("Harbour Paints it is!".into()), "malformed"),
        (Turn::reads("delete_everything", &[]), "malformed"),
        (Turn::Sends("<html>"), "malformed"),
        (Turn::Sends("{}"), "malformed"),
        (Turn::Fails(401, None), "key was not accepted"),
        (Turn::Fails(404, None), "no such API at that URL"),
        (Turn::Fails(307, None), "HTTP 307"),
    ];
    for provider in FORMATS {
        let (model, server) = serve(provider);
        for (count, (turn, fault)) in faults.iter().enumerate() {
            // A good answer in between keeps the model from being left alone.
            for turn in [turn.clone(), good()] {
                model.next(turn);
                assert_runs(&server);
            }
            // Ollama has no way to mark a refusal.
            let fault = if (provider, *fault) == ("ollama", "refused") { "malformed" } else { fault };
            assert_says(&server.events("model_failed")[count]["fault"], fault);
        }
        assert_eq!(model.requests().len(), faults.len() * 2, "nothing is retried, and no redirect is followed");
        assert!(!server.log().contains("Harbour") && !server.log().contains(ModelServer::KEY));
    }
}

#[test]
fn a_busy_model_is_tried_again() {
    for provider in FORMATS {
        let (model, server) = serve(provider);
        [Turn::Fails(429, Some("0")), Turn::Fails(529, None), good()].into_iter().for_each(|turn| model.next(turn));
        assert_runs(&server);
        assert_eq!((model.requests().len(), server.events("model_answered").len()), (3, 1));
    }
}

#[test]
fn a_retry_after_beyond_the_time_limit_is_honoured_and_nobody_waits_for_it() {
    for wait in ["120", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        let (model, server) = serve("openai");
        model.next(Turn::Fails(429, Some(wait)));
        assert_runs(&server);
        assert_runs(&server);
        assert_eq!(model.requests().len(), 1);
    }
}

#[test]
fn a_silent_model_is_given_up_on() {
    let model = ModelServer::start();
    let server = model.behind("openai", Install::demo()).flag("--model-timeout=1").serve();
    model.next(Turn::Hangs);
    assert_runs(&server);
    assert_says(&server.events("model_failed")[0]["fault"], "time limit");
}

#[test]
fn a_model_that_keeps_failing_is_left_alone() {
    let (model, server) = serve("openai");
    (0..5).for_each(|_| assert_runs(&server));
    assert_eq!((model.requests().len(), server.events("model_resting").len()), (3, 1));
}

#[test]
fn refusals_do_not_cost_other_messages_the_model() {
    let (model, server) = serve("openai");
    for _ in 0..5 {
        model.next(Turn::Refuses);
        assert_runs(&server);
    }
    assert_eq!(model.requests().len(), 5);
}

#[test]
fn a_local_server_needs_no_key_and_may_fence_its_answer() {
    for (provider, target) in [("openai", "/llm/v1/chat/completions"), ("ollama", "/llm/api/chat")] {
        let model = ModelServer::start();
        let install =
            model.keyless(provider, Install::demo()).env("ASKBACK_MODEL_URL", &format!("{}/llm/v1", model.url));
        let server = install.serve();
        let answer = r#"{"tool": "Create_Vendor", "values": [{"field": "vendor_name", "value": "Harbour Paints"}]}"#;
        model.next(Turn::Says(format!("<think>{{hm}}</think>\n```json\n{answer}\n```")));
        assert_runs(&server);
        assert_eq!(model.requests()[0]["target"], target);
        assert_has(&model.requests()[0]["headers"], json!({"authorization": null}));
        assert_eq!(server.events("model_answered").len(), 1);
    }
}

#[test]
fn a_bad_setting_stops_the_start_and_names_its_cure() {
    let model = ModelServer::start();
    let keyless = |provider| model.keyless(provider, Install::demo());
    for (install, cure) in [
        (keyless("acme"), "openai, anthropic, gemini, ollama"),
        (keyless("openai").env("ASKBACK_MODEL", "small"), "PROVIDER/NAME"),
        (keyless("openai").env("ASKBACK_MODEL", ""), "needs --model"),
        (keyless("anthropic"), "set ANTHROPIC_API_KEY"),
        (keyless("gemini").env("GEMINI_API_KEY", " "), "set GEMINI_API_KEY"),
        (keyless("openai").env("ASKBACK_MODEL_URL", &model.url.replace("http://", "")), "starts with http://"),
    ] {
        let finished = install.run(&["demo", "--port", "0"]);
        assert!(!finished.success && finished.stderr.contains(cure), "{finished:?}");
    }
}

#[test]
fn among_many_tools_the_model_sees_the_likely_ones() {
    let tool = |noun: &str| format!("- {{name: create_{noun}, description: Create a {noun}., type: record}}\n");
    let toolset: String = (0..200).map(|number| tool(&format!("thing{number}"))).chain([tool("vendor")]).collect();
    let model = ModelServer::start();
    model.behind("openai", Install::with_toolset(&toolset)).serve().chat().say("Create a vendor");
    let request = &model.requests()[0]["body"];
    let shown = request["response_format"]["json_schema"]["schema"]["properties"]["tool"]["enum"].as_array().unwrap();
    assert!(shown.len() <= 21 && shown.contains(&json!("create_vendor")), "{shown:?}");
}
