//! The agent loses nothing and repeats nothing when its model fails or its process is killed.

use std::time::Duration;

use reqwest::Method;
use serde_json::json;

use crate::{
    agent::{asking, harbour, scripted},
    support::{
        Backend, End, FORMATS, Install, ModelServer, Turn, Web, assert_ends, assert_says, at_once, calls, of_kind,
        wait_until,
    },
};

const REQUEST: &str = "Add the vendor Harbour Paints";

#[test]
fn a_retry_after_an_http_error_repeats_no_action() {
    for provider in FORMATS {
        let model = ModelServer::scripted([
            Turn::calls("create_vendor", harbour()),
            Turn::Fails(401, None),
            Turn::writes("Done."),
        ]);
        let server = model.behind(provider, Install::demo()).serve();
        let web = Web::start(&server);
        assert_ends(
            &web.say(REQUEST),
            json!({"text": "The model gave no answer: the key was not accepted (HTTP 401)."}),
        );
        assert_ends(&web.post("/retry", json!({})), json!({"text": "Done."}));
        assert_eq!(server.install.records("create_vendor").len(), 1);
    }
}

#[test]
fn a_busy_model_is_tried_again_unasked() {
    let (_model, _server, web) = scripted(Install::demo(), [Turn::Fails(503, Some("0")), Turn::writes("Hello.")]);
    assert_ends(&web.say("Hello"), json!({"text": "Hello."}));
}

#[test]
fn no_call_of_a_stream_that_broke_off_is_started() {
    for provider in FORMATS {
        let model = ModelServer::start();
        let server = model.behind(provider, Install::demo()).serve();
        for end in [End::Cut, End::NoReason, End::OutOfTokens] {
            for arguments in [r#"{"vendor_name": "Harbour Paints"}"#, r#"{"vendor_name": "Harb"#, ""] {
                model.next(Turn::streams("Adding it.", &[("create_vendor", arguments)], end));
                model.next(Turn::writes("Done."));
                let web = Web::start(&server);
                let items = web.say(REQUEST);
                assert!(calls(&items).is_empty(), "{provider} {end:?}: {items:#?}");
                assert_says(&items[1]["text"], "cut off");
                assert_ends(&web.post("/retry", json!({})), json!({"text": "Done."}));
            }
        }
    }
}

#[test]
fn text_that_ran_out_of_tokens_is_kept_and_marked() {
    let (_model, _server, web) = scripted(Install::demo(), [Turn::streams("It began", &[], End::OutOfTokens)]);
    let items = web.say("Tell me a story");
    assert_eq!(items[1]["text"], "It began");
    assert_ends(&items, json!({"reason": "limit"}));
}

#[test]
fn a_question_survives_a_kill() {
    let (model, mut server, web) = scripted(Install::demo(), asking());
    let before = web.say("Add a vendor");
    server.restart();
    let web = web.through(&server);
    assert_eq!(web.at_rest(), before);
    assert_ends(&web.answer(&calls(&before)[0], harbour()), json!({"text": "All set."}));
    assert_eq!((model.requests().len(), server.install.records("create_vendor").len()), (2, 1));
}

#[test]
fn an_action_that_a_kill_interrupted_is_unknown_and_not_repeated() {
    let backend = Backend::start();
    backend.delay(Duration::from_secs(60));
    let (_model, mut server, web) =
        scripted(backend.install(), [Turn::calls("create_vendor", harbour()), Turn::writes("Please check.")]);
    web.begin("/messages", json!({"text": REQUEST}));
    wait_until("the action is under way", || !backend.requests().is_empty());
    server.restart();
    let items = web.through(&server).at_rest();
    assert_eq!(calls(&items)[0]["outcome"]["status"], "unknown");
    assert_ends(&items, json!({"text": "Please check."}));
    assert_eq!(backend.requests().len(), 1);
}

#[test]
fn a_stream_that_a_kill_interrupted_starts_again_after_the_last_step() {
    let turns =
        [Turn::calls("create_vendor", harbour()), Turn::streams("It is", &[], End::Never), Turn::writes("It is done.")];
    let (_model, mut server, web) = scripted(Install::demo(), turns);
    web.begin("/messages", json!({"text": REQUEST}));
    web.events().read_draft("It is");
    server.restart();
    assert_ends(&web.through(&server).at_rest(), json!({"text": "It is done."}));
    assert_eq!(server.install.records("create_vendor").len(), 1);
}

#[test]
fn answers_racing_through_two_processes_act_once_and_ask_the_model_once() {
    let (model, server, web) = scripted(Install::demo(), asking());
    let other = server.install.serve();
    let tabs = [web.clone(), web.through(&other)];
    let call = calls(&web.say("Add a vendor")).remove(0);
    at_once(6, |index| tabs[index % 2].answer(&call, harbour()));
    assert_ends(&web.at_rest(), json!({"text": "All set."}));
    assert_eq!((model.requests().len(), server.install.records("create_vendor").len()), (2, 1));
}

#[test]
fn stop_reaches_a_stream_in_another_process() {
    let (_model, server, web) = scripted(Install::demo(), [Turn::streams("One", &[], End::Never)]);
    let other = server.install.serve();
    web.begin("/messages", json!({"text": "Count"}));
    web.events().read_draft("One");
    assert_ends(&web.through(&other).post("/stop", json!({})), json!({"reason": "stopped"}));
}

#[test]
fn of_racing_requests_one_is_taken_and_the_others_are_refused() {
    let (_model, _server, web) = scripted(Install::demo(), [Turn::Hangs]);
    let mut statuses = at_once(6, |_| web.try_post("/messages", json!({"text": REQUEST})).status);
    statuses.sort();
    assert_eq!(statuses, [204, 409, 409, 409, 409, 409]);
    assert_eq!(of_kind(&web.post("/stop", json!({})), "user").len(), 1);
}

#[test]
fn text_typed_while_an_answered_action_runs_is_refused() {
    let backend = Backend::start();
    backend.delay(Duration::from_secs(60));
    let (_model, _server, web) = scripted(backend.install(), asking());
    let answer = Web::filled(&calls(&web.say("Add a vendor"))[0], harbour());
    std::thread::scope(|scope| {
        scope.spawn(|| web.request(Method::POST, "/answers").send(answer));
        wait_until("the action is under way", || !backend.requests().is_empty());
        web.try_post("/messages", json!({"text": REQUEST})).assert_problem(409, "still at work");
    });
}
