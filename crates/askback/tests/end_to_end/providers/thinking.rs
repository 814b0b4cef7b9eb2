//! A model's thinking goes back to it and to nobody else, behind a prompt that only grows at its end.

use serde_json::{Value, json};

use super::{library, scripted};
use crate::support::{
    End, FORMATS, ModelServer, SIGNATURE, THOUGHT, Turn, assert_ends, assert_has, assert_never_says, assert_says,
    each_of,
};

fn looks_it_up() -> [Turn; 2] {
    let call = Turn::streams("Let me look.", &[("opening_hours", "{}")], End::Whole);
    [call.after_thinking(), Turn::writes("We open at nine.").after_thinking()]
}

/// The messages of a request, whatever its format calls them.
fn conversation(body: &Value) -> Vec<Value> {
    ["messages", "input", "contents"].iter().find_map(|member| body[member].as_array()).unwrap().clone()
}

fn assert_has_no_thinking(shown: Value) {
    let shown = shown.to_string().into();
    [THOUGHT, SIGNATURE].iter().for_each(|secret| assert_never_says(&shown, secret));
}

#[test]
fn thinking_goes_back_as_each_provider_requires_and_is_never_shown() {
    let cases = [
        ("openai", "/messages/2", json!({"role": "assistant", "reasoning_content": THOUGHT})),
        ("responses", "/input/1", json!({"type": "reasoning", "id": "rs_1", "encrypted_content": SIGNATURE})),
        ("responses", "/input/2", json!({"type": "message", "phase": "commentary"})),
        (
            "anthropic",
            "/messages/1/content/0",
            json!({"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}),
        ),
        (
            "gemini",
            "/contents/1/parts/2",
            json!({"functionCall": {"name": "opening_hours"}, "thoughtSignature": SIGNATURE}),
        ),
        ("ollama", "/messages/3", json!({"role": "assistant", "thinking": THOUGHT})),
    ];
    each_of(cases, |(format, place, expected)| {
        let (model, mut server, web) = scripted(format, library(), looks_it_up());
        assert_has_no_thinking(web.say("When do you open?").into());
        assert_has(model.last_prompt().pointer(place).unwrap(), expected.clone());

        server.restart();
        model.next(Turn::writes("You are welcome."));
        web.through(&server).say("Thank you");
        assert_has(model.last_prompt().pointer(place).unwrap(), expected);
        assert_has_no_thinking(server.log().into());
    });
}

#[test]
fn each_request_starts_with_all_of_the_one_before() {
    each_of(FORMATS, |format| {
        let turns = looks_it_up().into_iter().chain([Turn::writes("You are welcome.")]);
        let (model, _server, web) = scripted(format, library(), turns);
        web.say("When do you open?");
        web.post("/messages", json!({"text": "Thank you", "timezone": "Pacific/Auckland"}));
        // The mark for the cache moves to the end of each request, and is no part of what is cached.
        let unmarked =
            |request: &Value| request["body"].to_string().replace(r#","cache_control":{"type":"ephemeral"}"#, "");
        let bodies: Vec<Value> = model.requests().iter().map(|request| unmarked(request).parse().unwrap()).collect();
        assert_eq!(bodies.len(), 3);
        for pair in bodies.windows(2) {
            for member in ["system", "instructions", "systemInstruction", "tools"] {
                assert_eq!(pair[0][member], pair[1][member]);
            }
            assert!(conversation(&pair[1]).starts_with(&conversation(&pair[0])), "{pair:#?}");
        }
        let last = bodies[2].to_string().into();
        ["(UTC+00:00)", "(UTC+1", r#":"Thank you""#].iter().for_each(|part| assert_says(&last, part));
    });
}

#[test]
fn anthropic_is_asked_to_cache_the_instructions_and_the_conversation() {
    let (model, _server, web) = scripted("anthropic", library(), looks_it_up());
    web.say("When do you open?");
    let body = model.last_prompt();
    for block in [&body["system"][0], &body["messages"][2]["content"][0]] {
        assert_has(block, json!({"cache_control": {"type": "ephemeral"}}));
    }
    assert_eq!(body.to_string().matches("cache_control").count(), 2);
}

#[test]
fn thinking_is_never_sent_to_another_provider_or_another_server() {
    each_of([("anthropic", "gemini"), ("gemini", "responses"), ("openai", "openai")], |(first, second)| {
        let (_model, server, web) = scripted(first, library(), looks_it_up());
        web.say("When do you open?");
        let other = ModelServer::scripted([Turn::writes("You are welcome.")]);
        let server = other.behind(second, server.install.clone()).serve();
        assert_ends(&web.through(&server).say("Thank you"), json!({"text": "You are welcome."}));
        assert_says(&other.last_prompt().to_string().into(), "Nine to five");
        assert_has_no_thinking(other.last_prompt());
    });
}

#[test]
fn gemini_is_told_not_to_look_for_the_signature_of_a_call_that_has_none() {
    let (model, _server, web) = scripted("gemini", library(), [Turn::calls("opening_hours", json!({}))]);
    web.say("When do you open?");
    assert_eq!(model.last_prompt()["contents"][1]["parts"][0]["thoughtSignature"], "skip_thought_signature_validator");
}

#[test]
fn anthropic_gets_no_thinking_back_once_what_came_before_it_has_changed() {
    let (model, mut server, web) = scripted("anthropic", library(), looks_it_up());
    web.say("When do you open?");
    server.install.write("tools.yaml", super::LIBRARY.replace("librarian", "pirate"));
    server.restart();
    looks_it_up().into_iter().for_each(|turn| model.next(turn));
    web.through(&server).say("And on Sundays?");
    let messages = conversation(&model.last_prompt());
    assert_has_no_thinking(messages[..5].into());
    assert_eq!(messages[5]["content"][0]["signature"], SIGNATURE);
}

#[test]
fn a_request_whose_thinking_is_rejected_is_sent_again_without_it() {
    let message = "messages.1.content.0: Invalid `signature` in `thinking` block";
    let error = json!({"type": "invalid_request_error", "message": message});
    let [call, answer] = looks_it_up();
    let turns = [call, Turn::Rejects(400, json!({"type": "error", "error": error})), answer];
    let (model, _server, web) = scripted("anthropic", library(), turns);
    assert_ends(&web.say("When do you open?"), json!({"text": "We open at nine."}));
    assert_has_no_thinking(model.last_prompt());
}

#[test]
fn a_server_that_demands_reasoning_gets_an_empty_one_for_a_turn_that_had_none() {
    let error = json!({"message": "The `reasoning_content` in the thinking mode must be passed back to the API."});
    let turns = [
        Turn::calls("opening_hours", json!({})),
        Turn::Rejects(400, json!({"error": error})),
        Turn::writes("At nine."),
    ];
    let (model, _server, web) = scripted("openai", library(), turns);
    assert_ends(&web.say("When do you open?"), json!({"text": "At nine."}));
    assert_eq!(model.last_prompt()["messages"][2]["reasoning_content"], "");
}

#[test]
fn a_gateways_signed_blocks_and_signed_calls_go_back_whole() {
    let event = |delta| json!({"choices": [{"delta": delta}]});
    let piece = |member: &str, text| {
        event(json!({"reasoning_details": [{"type": "reasoning.text", "index": 0, member: text}]}))
    };
    let extra = json!({"google": {"thought_signature": SIGNATURE}});
    let call = |id| json!({"id": id, "function": {"name": "opening_hours", "arguments": "{}"}, "extra_content": extra});
    let events = vec![
        piece("text", "Let me "),
        piece("text", "ponder."),
        piece("signature", SIGNATURE),
        event(json!({"tool_calls": [call("one"), call("two")]})),
        json!({"choices": [{"delta": {}, "finish_reason": "stop"}]}),
    ];
    let (model, _server, web) = scripted("openai", library(), [Turn::Emits(events), Turn::writes("At nine.")]);
    web.say("When do you open?");
    let message = &model.last_prompt()["messages"][2];
    let block = json!({"type": "reasoning.text", "index": 0, "text": THOUGHT, "signature": SIGNATURE});
    assert_eq!(message["reasoning_details"], json!([block]));
    assert_has(&message["tool_calls"][1], call("two"));
}
