//! askback with a real llama.cpp server, whose small model invents values. `.ci/run real-model` runs this.

use serde_json::{Value, json};

use crate::support::{Install, ModelServer, Turn, Web, of_kind};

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
fn nothing_that_a_real_model_invents_runs_unasked() {
    let url = std::env::var("ASKBACK_TEST_MODEL_URL").unwrap();
    let relay = ModelServer::start();
    let server = relay.keyless("openai", Install::demo()).flag("--model-timeout=500").serve();
    let (mut whole, mut invented, mut runs) = (0, 0, 0);
    for (number, (message, allowed)) in cases().into_iter().enumerate() {
        relay.next(Turn::Relays(url.clone()));
        let reply = server.chat().with_forms().with("conversation_id", format!("c{number}")).say(message);
        let answer = relay.relayed().pop().unwrap();
        let claim = answer["choices"][0]["message"]["content"].as_str().unwrap_or_default();
        println!(
            "{message}\n  model: {}\n  askback: {}",
            claim.split_whitespace().collect::<Vec<_>>().join(" "),
            reply["status"]
        );

        // The prompt holds the time, so the answers differ from run to run, and any may go on until it is cut off.
        let is_whole = answer["choices"][0]["finish_reason"] == "stop";
        whole += usize::from(is_whole);
        let claim: Value = if is_whole { serde_json::from_str(claim).unwrap() } else { Value::Null };
        let values = claim["values"].as_array().into_iter().flatten().filter_map(|entry| entry["value"].as_str());
        invented += values.filter(|value| !message.to_lowercase().contains(&value.to_lowercase())).count();
        if reply["status"] == "done" {
            assert_eq!(reply["arguments"], allowed, "{message}");
            runs += 1;
        }
    }
    assert_eq!(server.events("model_answered").len(), whole, "{}", server.log());
    assert!(invented > 0, "the model invented nothing, so the check was not put to the test");
    let saved = ["create_vendor", "create_contract", "create_user"].map(|tool| server.install.records(tool).len());
    assert_eq!(saved.iter().sum::<usize>(), runs);
}

#[test]
#[ignore = "needs the model server, at ASKBACK_TEST_MODEL_URL"]
fn a_real_models_text_streams() {
    let url = std::env::var("ASKBACK_TEST_MODEL_URL").unwrap();
    let install = Install::with_toolset("- { name: ping, type: template, template: pong }");
    let server = install.env("ASKBACK_MODEL", "openai/local").env("ASKBACK_MODEL_URL", &url).serve();
    let web = Web::start(&server);
    let mut events = web.events();
    web.begin("/messages", json!({"text": "Describe the sea in three sentences."}));
    let (first, second) = (events.next("draft"), events.next("draft"));
    let start = first["text"].as_str().unwrap();
    assert_eq!(second["offset"], start.len());
    let saved = of_kind(&web.post("/stop", json!({})), "model").remove(0);
    assert!(saved["text"].as_str().unwrap().starts_with(start), "{saved}");
}
