//! Any text reaches a backend as that very text, or is refused with the reason.

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

use crate::support::{Backend, Install, Mcp, Transport, Version, Way, assert_has, assert_says};

const CASES: usize = 60;
const PLACES: [(&str, &str); 5] = [
    ("path", "url: '${URL}/notes/{{ text }}/end'"),
    ("query", "url: '${URL}/notes', query: { text: '{{ text }}' }"),
    ("header", "url: '${URL}/notes', headers: { X-Text: '{{ text }}' }"),
    ("json", "url: '${URL}/notes'"),
    ("form", "url: '${URL}/notes', headers: { Content-Type: application/x-www-form-urlencoded }"),
];
const AWKWARD: [&str; 24] = [
    "/",
    "\\",
    "..",
    ".",
    "%2F",
    "%",
    "+",
    " ",
    "&text=",
    "?",
    "#",
    ";",
    "\r\n",
    "\t",
    "\0",
    "\"",
    "'",
    "{{ 7 * 7 }}",
    "${URL}",
    "null",
    "007",
    "[1]",
    "\u{a0}",
    "e\u{301}",
];

fn texts() -> impl Strategy<Value = String> {
    let letter = any::<char>().prop_map(String::from);
    let piece = prop_oneof![3 => prop::sample::select(&AWKWARD[..]).prop_map(String::from), 2 => letter];
    prop::collection::vec(piece, 1..5).prop_map(|pieces| pieces.concat())
}

/// The value of a query or form that must hold `text` and nothing else.
fn only_value(encoded: &str) -> Value {
    let pairs: Vec<_> = url::form_urlencoded::parse(encoded.as_bytes()).collect();
    assert!(pairs.len() == 1 && pairs[0].0 == "text", "{encoded}");
    json!(pairs[0].1)
}

fn received(place: &str, request: &Value) -> Value {
    let target = request["target"].as_str().unwrap();
    match place {
        "path" => {
            let step = target.strip_prefix("/notes/").and_then(|rest| rest.strip_suffix("/end")).expect(target);
            assert!(!step.contains(['/', '?']), "{target}");
            only_value(&format!("text={}", step.replace('+', "%2B")))
        }
        "query" => only_value(target.strip_prefix("/notes?").expect(target)),
        "header" => request["headers"]["x-text"].clone(),
        "json" => request["body"]["text"].clone(),
        _ => only_value(request["body"].as_str().unwrap()),
    }
}

#[test]
fn any_text_arrives_as_it_is_or_is_refused_with_the_reason() {
    let backend = Backend::start();
    let parameters = "parameters: [{ name: text, type: string, required: true }]";
    let tool = |(name, request)| {
        format!("- {{ name: {name}, type: http, request: {{ method: POST, {request} }}, {parameters} }}\n")
    };
    let install = Install::with_toolset(&PLACES.map(tool).concat()).env("URL", &backend.url).flag("--rate-limit=0");
    let mut client = Mcp::without_forms(&install, Way(Transport::Stdio, Version::July2026));
    let mut runner = TestRunner::deterministic();
    let random: Vec<_> = (0..CASES).map(|_| texts().new_tree(&mut runner).unwrap().current()).collect();
    for text in AWKWARD.map(String::from).into_iter().chain(random) {
        for (place, _) in PLACES {
            let before = backend.requests().len();
            let reply = client.call(place, json!({"text": text})).reply();
            let sent = backend.requests().split_off(before);
            if reply["status"] == "done" {
                assert_eq!(received(place, &sent[0]), text, "in a {place}");
                continue;
            }
            assert!(sent.is_empty(), "{text:?} in a {place}: {reply}");
            assert_has(&reply, json!({"missing_fields": ["text"]}));
            // Blank text is no value at all, and is simply asked for.
            if !text.trim().is_empty() {
                assert!(matches!(place, "path" | "header"), "{text:?} in a {place}: {reply}");
                assert_says(&reply["message"], "This value");
            }
        }
    }
}
