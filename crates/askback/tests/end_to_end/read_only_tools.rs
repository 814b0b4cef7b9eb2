//! A read-only tool runs on a likely reading, since asking costs more than a wrong look.

use serde_json::{Value, json};

use crate::support::{Backend, Install, Version, Web, assert_has, assert_says, each_of};

const TOOLSET: &str = r#"
tools:
  - name: find_hotels
    description: Find hotels in a city.
    type: http
    request: { method: GET, url: "${BACKEND_URL}/hotels" }
    parameters:
      - { name: city, type: string, required: true }
      - { name: stars, type: integer }
  - name: delete_hotel
    description: Delete a hotel.
    type: http
    request: { method: POST, url: "${BACKEND_URL}/deletions" }
    parameters:
      - { name: hotel, type: string, required: true }
"#;
/// With its city in lower case, this is read with a confidence between 0.5 and 0.7.
const LIKELY: &str = "Find hotels in lisbon";

fn install(toolset: &str, backend: &Backend) -> Install {
    Install::with_toolset(toolset).env("BACKEND_URL", &backend.url).env("ASKBACK_EMBEDDINGS", "off")
}

fn targets(backend: &Backend) -> Vec<Value> {
    backend.requests().iter().map(|request| request["target"].clone()).collect()
}

#[test]
fn a_likely_reading_runs_and_the_message_says_what_was_taken() {
    let backend = Backend::start();
    let server = install(TOOLSET, &backend).serve();
    let on_chat = server.chat().say(LIKELY);
    let over_mcp = server.mcp_without_forms(Version::July2026).call("find_hotels", json!({"user_message": LIKELY}));
    for reply in [on_chat, over_mcp.reply()] {
        assert_has(&reply, json!({"status": "done"}));
        assert_says(&reply["message"], "lisbon");
    }
    assert_says(&Web::start(&server).say(LIKELY).pop().unwrap()["text"], "lisbon");
    assert_eq!(targets(&backend), ["/hotels?city=lisbon"; 3]);
}

#[test]
fn the_toolset_can_have_it_shown_first() {
    let changes = [
        ("tools:", "threshold: 0.7\ntools:"),
        ("name: find_hotels", "name: find_hotels\n    threshold: 0.7"),
        ("name: find_hotels", "name: find_hotels\n    confirm: true"),
        ("name: find_hotels", "name: find_hotels\n    read_only: false"),
        ("name: city,", "name: city, ask: always,"),
    ];
    each_of(changes, |(old, new)| {
        let backend = Backend::start();
        let server = install(&TOOLSET.replace(old, new), &backend).serve();
        assert_has(&server.chat().say(LIKELY), json!({"status": "follow_up"}));
        assert!(backend.requests().is_empty());
    });
}

#[test]
fn an_unlikely_reading_a_denial_and_a_likely_write_do_not_run() {
    let backend = Backend::start();
    let server = install(TOOLSET, &backend).serve();
    for message in [
        "find hotels lisbon",
        "Don't find hotels in lisbon",
        "Find hotels, but not in Lisbon",
        "Find and delete hotels in lisbon",
    ] {
        let reply = server.chat().with("conversation_id", message).say(message);
        assert!(backend.requests().is_empty(), "{message}: {reply:#}");
    }
}

#[test]
fn sources_that_disagree_still_make_a_question() {
    let backend = Backend::start();
    let server = install(TOOLSET, &backend).serve();
    let arguments = json!({"city": "Porto", "user_message": "Find hotels in Lisbon"});
    let reply = server.mcp_without_forms(Version::July2026).call("find_hotels", arguments).reply();
    assert_has(&reply, json!({"status": "follow_up"}));
    assert!(backend.requests().is_empty());
}
