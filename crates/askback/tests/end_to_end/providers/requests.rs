//! How a request is addressed and worded: the model's name, the context, and the ways in which servers differ.

use serde_json::{Value, json};

use super::{library, scripted};
use crate::support::{
    Backend, FORMATS, ModelServer, Turn, Web, assert_ends, assert_has, assert_says, each_of, keys, wait_until,
};

const HOURS: &str = "Tell the opening hours";

fn objects(message: &str) -> Turn {
    Turn::Rejects(400, json!({"error": {"message": message, "type": "invalid_request_error"}}))
}

#[test]
fn a_models_name_is_sent_as_given_and_changes_nothing_else() {
    each_of(["openai", "anthropic", "ollama"], |provider| {
        let bodies = ["small", "qwen3-max", "gpt-6-high", "claude-opus-low", "team/o3::mini"].map(|name| {
            let model = ModelServer::scripted([Turn::writes("Hello.")]);
            let install = model.behind(provider, library()).env("ASKBACK_MODEL", &format!("{provider}/{name}"));
            let server = install.serve();
            Web::start(&server).say("Hello");
            assert_eq!(model.last_prompt()["model"], name);
            model.last_prompt()
        });
        assert!(bodies.iter().all(|body| keys(body) == keys(&bodies[0])), "{bodies:#?}");
    });
}

#[test]
fn a_gemini_model_may_be_named_as_gemini_lists_it() {
    let model = ModelServer::start();
    model.behind("gemini", library()).env("ASKBACK_MODEL", "gemini/models/flash-low").serve().chat().say(HOURS);
    assert_eq!(model.requests()[0]["target"], "/v1beta/models/flash-low:generateContent");
}

#[test]
fn a_request_names_askback_and_reaches_a_local_model_without_the_proxy() {
    let proxy = Backend::start();
    let install = library().env("HTTP_PROXY", &proxy.url).env("ALL_PROXY", &proxy.url);
    let (model, _server, web) = scripted("openai", install, [Turn::writes("Hello.")]);
    assert_ends(&web.say("Hello"), json!({"text": "Hello."}));
    assert_says(&model.requests()[0]["headers"]["user-agent"], "askback/");
    assert!(proxy.requests().is_empty());
}

#[test]
fn the_responses_api_is_told_to_store_nothing_and_to_leave_parameters_optional() {
    let (model, _server, web) = scripted("responses", library(), [Turn::writes("Hello.")]);
    web.say("Hello");
    assert_has(&model.last_prompt(), json!({"store": false, "include": ["reasoning.encrypted_content"]}));
    assert_has(&model.last_prompt()["tools"][0], json!({"name": "opening_hours", "strict": false}));
}

#[test]
fn a_server_that_wants_the_newer_name_for_the_limit_of_tokens_gets_it_from_then_on() {
    let advice = "Unsupported parameter: 'max_tokens' is not supported with this model. \
        Use 'max_completion_tokens' instead.";
    let read = Turn::reads("opening_hours", &[]);
    let (model, server, _web) = scripted("openai", library(), [objects(advice), read.clone(), read]);
    server.chat().say(HOURS);
    server.chat().with("conversation_id", "another").say(HOURS);
    let limit =
        |request: &Value| keys(&request["body"]).into_iter().find(|key| key.starts_with("max_")).unwrap().into();
    let limits: Vec<String> = model.requests().iter().map(limit).collect();
    assert_eq!(limits, ["max_tokens", "max_completion_tokens", "max_completion_tokens"]);
    assert!(server.events("model_failed").is_empty());
}

#[test]
fn a_request_is_rewritten_to_suit_what_its_server_objects_to() {
    let cases = [
        ("This response_format type is unavailable now", json!({"response_format": {"type": "json_object"}})),
        ("'max_tokens' or 'max_completion_tokens' is too large: 4096.", json!({"max_tokens": null})),
    ];
    each_of(cases, |(objection, rewritten)| {
        let (model, server, _web) =
            scripted("openai", library(), [objects(objection), Turn::reads("opening_hours", &[])]);
        server.chat().say(HOURS);
        assert_has(&model.last_prompt(), rewritten);
        assert_eq!(server.events("model_answered").len(), 1);
    });
}

#[test]
fn a_server_that_takes_tools_only_in_the_responses_api_is_asked_there() {
    let objection =
        "Function tools are not supported for small in /v1/chat/completions. Please use /v1/responses instead.";
    let (model, _server, web) = scripted("openai", library(), [objects(objection), Turn::writes("Hello.")]);
    assert_ends(&web.say("Hello"), json!({"text": "Hello."}));
    assert_eq!(model.requests()[1]["target"], "/v1/responses");
}

#[test]
fn a_model_that_does_not_reason_is_not_asked_to_encrypt_its_reasoning() {
    let turns = [objects("Encrypted content is not supported with this model."), Turn::writes("Hello.")];
    let (model, _server, web) = scripted("responses", library(), turns);
    assert_ends(&web.say("Hello"), json!({"text": "Hello."}));
    assert_has(&model.last_prompt(), json!({"include": null}));
}

#[test]
fn ollama_is_told_the_context_in_every_request_and_may_drop_nothing() {
    let (model, server, web) = scripted("ollama", library().flag("--model-context=9000"), [Turn::writes("Hello.")]);
    web.say("Hello");
    server.chat().say(HOURS);
    assert_eq!(model.requests().len(), 2);
    for request in model.requests() {
        assert_has(&request["body"], json!({"options": {"num_ctx": 9000}, "truncate": false, "shift": false}));
    }
}

#[test]
fn the_agent_stays_within_a_context_that_the_server_says_is_smaller() {
    let model = ModelServer::scripted([Turn::calls("long_list", json!({})), Turn::writes("That is the list.")]);
    model.describes(200, json!({"model_info": {"general.architecture": "llama", "llama.context_length": 2048}}));
    let server = model.behind("ollama", library()).serve();
    wait_until("the model is checked", || server.log().contains("model_context_reduced"));
    assert_ends(&Web::start(&server).say("List everything"), json!({"text": "That is the list."}));
    assert!(model.last_prompt().to_string().len() < 2048 * 3);
}

#[test]
fn a_summary_has_room_to_think_and_cut_offs_do_not_cost_others_the_model() {
    each_of(FORMATS, |format| {
        let (model, server, _web) = scripted(format, library(), []);
        for number in 0..3 {
            model.next(Turn::CutOff(String::new()));
            model.next(Turn::CutOff(String::new()));
            let reply = server.chat().with("conversation_id", format!("c{number}")).say("Read the stock levels");
            assert_eq!(reply["message"], "Plenty");
        }
        assert_eq!(model.requests().len(), 6);
        assert_says(&model.last_prompt().to_string().into(), ":8192");
        assert_says(&server.events("model_failed")[5]["fault"], "limit of tokens");
    });
}
