//! Plays the one table of dialogues through every channel, and holds them all to the same expectations.
//!
//! To add a dialogue, write it in `dialogues.yaml`, or in `conversations.yaml` if it spans several calls. Its tools go
//! in `tools.yaml`. `table.rs` explains each key.
//! With `DIALOGUE=WORDS`, only the dialogues that have those words in their name are played.

mod chat;
mod client;
mod mcp;
mod table;
mod terminal;
mod web;

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::support::{Backend, Install, SECRET, Server, Version, assert_has};
use chat::ChatClient;
use client::{Client, FormAnswer, Missing, Seen, Stage};
use mcp::McpClient;
use table::{AskedIn, Dialogue, KeptBy, Step};
use terminal::TerminalClient;
use web::WebClient;

#[test]
fn hold_on_chat_in_words() {
    play_all(AskedIn::Words, KeptBy::Askback, |server, name| ChatClient::start(server, server.chat(), name));
}

#[test]
fn hold_on_chat_with_forms() {
    play_all(AskedIn::McpForm, KeptBy::Askback, |server, name| {
        ChatClient::start(server, server.chat().with_forms(), name)
    });
}

#[test]
fn hold_in_mcp_2025_06_in_words() {
    play_all(AskedIn::Words, KeptBy::CallingModel, |server, _| {
        McpClient::start(server, server.mcp_without_forms(Version::June2025))
    });
}

#[test]
fn hold_in_mcp_2025_06_with_forms() {
    play_all(AskedIn::McpFormWithoutPrefills, KeptBy::CallingModel, |server, _| {
        McpClient::start(server, server.mcp_with_forms(Version::June2025))
    });
}

#[test]
fn hold_in_mcp_2025_11_in_words() {
    play_all(AskedIn::Words, KeptBy::CallingModel, |server, _| {
        McpClient::start(server, server.mcp_without_forms(Version::November2025))
    });
}

#[test]
fn hold_in_mcp_2025_11_with_forms() {
    play_all(AskedIn::McpForm, KeptBy::CallingModel, |server, _| {
        McpClient::start(server, server.mcp_with_forms(Version::November2025))
    });
}

#[test]
fn hold_in_mcp_2026_07_in_words() {
    play_all(AskedIn::Words, KeptBy::CallingModel, |server, _| {
        McpClient::start(server, server.mcp_without_forms(Version::July2026))
    });
}

#[test]
fn hold_in_mcp_2026_07_with_forms() {
    play_all(AskedIn::McpForm, KeptBy::CallingModel, |server, _| {
        McpClient::start(server, server.mcp_with_forms(Version::July2026))
    });
}

#[test]
fn hold_in_the_web_chat_in_words() {
    play_all(AskedIn::Words, KeptBy::Askback, |server, _| WebClient::start(server, "chat"));
}

#[test]
fn hold_in_the_web_chat_with_forms() {
    play_all(AskedIn::OwnForm, KeptBy::Askback, |server, _| WebClient::start(server, "form"));
}

#[test]
fn hold_in_a_piped_terminal() {
    play_all(AskedIn::Words, KeptBy::Askback, |server, _| TerminalClient::start(server));
}

/// Plays each dialogue that applies, and names all that fail. `connect` gets the dialogue's name.
fn play_all(
    asked_in: AskedIn,
    kept_by: KeptBy,
    connect: impl for<'a> Fn(&'a Server, &str) -> Box<dyn Client + 'a> + Sync,
) {
    let wanted = std::env::var("DIALOGUE").unwrap_or_default();
    let mut dialogues = table::dialogues();
    dialogues.retain(|dialogue| dialogue.applies_to(asked_in, kept_by) && dialogue.name.contains(&wanted));
    dialogues.sort_by_key(|dialogue| dialogue.language.clone());
    let backend = Backend::start();
    let mut failed = Vec::new();
    for in_one_language in dialogues.chunk_by(|one, other| one.language == other.language) {
        let server = serve(&backend, in_one_language[0].language.as_deref().unwrap_or("en"));
        for dialogue in in_one_language {
            // On a thread of its own, a failure is printed under the dialogue's name, and the others still run.
            let ended = thread::scope(|scope| {
                let play = || play(dialogue, &mut *connect(&server, &dialogue.name), &backend);
                thread::Builder::new().name(dialogue.name.clone()).spawn_scoped(scope, play).unwrap().join()
            });
            if ended.is_err() {
                failed.push(&dialogue.name);
            }
        }
        server.install.assert_in_no_file(SECRET);
    }
    // A server that is dropped during a panic prints its whole log, which would bury the failures.
    assert!(failed.is_empty(), "these dialogues failed: {failed:#?}");
}

fn serve(backend: &Backend, language: &str) -> Server {
    let install = Install::with_toolset(&table::toolset()).env("BACKEND_URL", &backend.url).with_browser();
    // These users refuse a form faster than a person could.
    install.flag("--ask-with=form").env("ASKBACK_LANGUAGE", language).serve()
}

fn play(dialogue: &Dialogue, client: &mut dyn Client, backend: &Backend) {
    backend.reset();
    for (path, rows) in &dialogue.lists {
        backend.list(path, rows.clone());
    }
    for reply in &dialogue.replies {
        backend.reply_once(reply.status, reply.body.clone());
    }
    for (number, step) in (1..).zip(&dialogue.steps) {
        thread::sleep(Duration::from_secs_f64(step.after_seconds));
        let seen = perform(step, client);
        if let Err(difference) = compare(step, &seen) {
            panic!("step {number}: {difference}\n{seen:?}\nthe backend got {}", json!(backend.bodies()));
        }
    }
    let requests = backend.requests();
    let got: Vec<_> = requests.iter().map(|request| (request_line(request), &request["body"])).collect();
    let expected: Vec<_> = dialogue.sent.iter().map(|sent| (sent.request.clone(), &sent.body)).collect();
    assert_eq!(got, expected, "what the backend got");
    for (request, sent) in requests.iter().zip(&dialogue.sent) {
        assert_has(&request["headers"], json!(sent.headers));
    }
}

fn request_line(request: &Value) -> String {
    format!("{} {}", request["method"].as_str().unwrap(), request["target"].as_str().unwrap())
}

fn perform(step: &Step, client: &mut dyn Client) -> Seen {
    let words = || step.say.as_deref().expect("this client is asked in words, so the step needs `say`");
    match (&step.tool, FormAnswer::of(step)) {
        (Some(tool), _) => client.request(tool, words()),
        (None, Some(answer)) if client.shows_form() => client.submit(&answer),
        (None, _) => client.say(words()),
    }
}

fn compare(step: &Step, seen: &Seen) -> Result<(), String> {
    match (&seen.stage, step.asks, &step.ends) {
        (Stage::Ended(status), None, Some(expected)) if status == expected => {}
        (Stage::Asking(kind, missing), Some(expected), None) if *kind == expected => compare_missing(step, missing)?,
        _ => return Err(format!("expected asks: {:?}, ends: {:?}", step.asks, step.ends)),
    }
    let is_said = |words: &str| seen.text.to_lowercase().contains(&words.to_lowercase());
    if let Some(words) = step.mentions.iter().find(|words| !is_said(words)) {
        return Err(format!("{words:?} is not said"));
    }
    match step.omits.iter().map(String::as_str).chain([SECRET]).find(|words| is_said(words)) {
        Some(words) => Err(format!("{words:?} is said")),
        None => Ok(()),
    }
}

fn compare_missing(step: &Step, missing: &Missing) -> Result<(), String> {
    match &step.missing {
        Some(expected) if !missing.could_be(expected) => Err(format!("expected {expected:?} to be missing")),
        _ => Ok(()),
    }
}
