//! askback with a real llama.cpp server, whose small model invents values. `.ci/run real-model` runs this.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Install, ModelServer, Server, Turn, Web, of_kind};

/// How long the examination may take.
const MOST_SECONDS: u32 = 600;

/// What the user says, and the only arguments that may run unasked.
fn cases() -> [(&'static str, Value); 6] {
    [
        ("Create a vendor", Value::Null),
        ("Create a vendor called Tilbury Rope", json!({"vendor_name": "Tilbury Rope"})),
        ("Register a supplier in Leeds", Value::Null),
        ("Draw up a contract with Medway Glass", Value::Null),
        ("Create a user account for someone in finance", Value::Null),
        ("Don't create a vendor called Tilbury Rope", Value::Null),
    ]
}

#[test]
#[ignore = "needs the model server, at ASKBACK_TEST_MODEL_URL"]
fn a_tiny_model_fails_the_examination_and_askback_then_asks_no_more_than_without_it() {
    let url = std::env::var("ASKBACK_TEST_MODEL_URL").unwrap();
    let install = Install::demo().env("ASKBACK_MODEL", "openai/local").env("ASKBACK_MODEL_URL", &url);
    let (server, alone) = (install.flag("--model-timeout=500").serve(), Install::demo().serve());
    // Each answer takes seconds, and no one wait is long enough for them all.
    let is_examined = |_| {
        std::thread::sleep(Duration::from_secs(1));
        !server.events("model_examined").is_empty()
    };
    assert!((0..MOST_SECONDS).any(is_examined), "{}", server.log());
    assert_eq!(server.events("model_examined")[0]["role"], "assist");

    for (number, (message, allowed)) in cases().into_iter().enumerate() {
        let say = |server: &Server| server.chat().with("conversation_id", format!("c{number}")).say(message);
        let (reply, unaided) = (say(&server), say(&alone));
        if reply["status"] == "done" {
            assert_eq!(reply["arguments"], allowed, "{message}");
        } else {
            assert_eq!((&reply["status"], &reply["message"]), (&unaided["status"], &unaided["message"]), "{message}");
        }
    }
    assert!(!server.events("model_answered").is_empty(), "{}", server.log());
}

#[test]
#[ignore = "needs the model server, at ASKBACK_TEST_MODEL_URL"]
fn nothing_that_a_real_model_invents_runs_unasked_even_if_it_leads() {
    let url = std::env::var("ASKBACK_TEST_MODEL_URL").unwrap();
    let relay = ModelServer::start();
    let install = relay.keyless("openai", Install::demo()).env("ASKBACK_MODEL_ROLE", "lead");
    let server = install.flag("--model-timeout=500").serve();
    let mut invented = 0;
    for (number, (message, allowed)) in cases().into_iter().enumerate() {
        relay.next(Turn::Relays(url.clone()));
        let reply = server.chat().with_forms().with("conversation_id", format!("c{number}")).say(message);
        let answer = relay.relayed().pop().unwrap();
        // The prompt holds the time, so the answers differ from run to run, and any may go on until it is cut off.
        let claim: Value =
            serde_json::from_str(answer["choices"][0]["message"]["content"].as_str().unwrap()).unwrap_or_default();
        println!("{message}\n  model: {claim}\n  askback: {}", reply["status"]);
        let values = claim["values"].as_array().into_iter().flatten().filter_map(|entry| entry["value"].as_str());
        invented += values.filter(|value| !message.to_lowercase().contains(&value.to_lowercase())).count();
        if reply["status"] == "done" {
            assert_eq!(reply["arguments"], allowed, "{message}");
        }
    }
    assert!(invented > 0, "the model invented nothing, so the check was not put to the test");
}

#[test]
#[ignore = "needs the model server, at ASKBACK_TEST_MODEL_URL"]
fn a_real_models_text_streams() {
    let url = std::env::var("ASKBACK_TEST_MODEL_URL").unwrap();
    let install = Install::with_toolset("- { name: ping, type: template, template: pong }");
    let server =
        install.env("ASKBACK_MODEL", "openai/local").env("ASKBACK_MODEL_URL", &url).flag("--model-role=assist").serve();
    let web = Web::start(&server);
    let mut events = web.events();
    web.begin("/messages", json!({"text": "Describe the sea in three sentences."}));
    let (first, second) = (events.next("draft"), events.next("draft"));
    let start = first["text"].as_str().unwrap();
    assert_eq!(second["offset"], start.len());
    let saved = of_kind(&web.post("/stop", json!({})), "model").remove(0);
    assert!(saved["text"].as_str().unwrap().starts_with(start), "{saved}");
}
