//! An answered question acts at most once, whatever is repeated, raced or killed.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{
    Backend, Chat, Install, Mcp, Server, Version, accept, assert_has, at_once, choose, each_way, wait_until,
};

const REQUEST: &str = "Add a vendor named \"Harbour Paints\"";
/// Long enough for duplicates to arrive while the first is at work.
const SLOW: Duration = Duration::from_millis(200);

fn open_form(server: &Server) -> Value {
    server.chat().with_forms().say("Create a vendor")
}

fn named(name: &str) -> Value {
    accept(json!({"vendor_name": name}))
}

fn keyed(server: &Server) -> Chat {
    server.chat().header("idempotency-key", "order-1")
}

#[test]
fn a_replayed_answer_gets_the_saved_outcome_even_after_a_restart() {
    let backend = Backend::start();
    let mut server = backend.install().serve();
    let form = open_form(&server);
    let outcome = server.chat().answer(&form, named("Harbour Paints"));
    server.restart();
    assert_eq!(server.chat().answer(&form, named("Another Name")), outcome);
    assert_eq!(backend.bodies(), [json!({"vendor_name": "Harbour Paints"})]);
}

#[test]
fn answers_racing_through_two_processes_send_one_request() {
    let backend = Backend::start();
    backend.delay(SLOW);
    let install = backend.install();
    let servers = at_once(2, |_| install.serve());
    let form = open_form(&servers[0]);
    let replies = at_once(8, |index| servers[index % 2].chat().answer(&form, named(&format!("Racer {index}"))));
    assert!(replies.iter().all(|reply| reply["status"] == "done" && *reply == replies[0]), "{replies:#?}");
    assert_eq!(backend.bodies(), [replies[0]["arguments"].clone()]);
}

#[test]
fn answers_racing_through_two_processes_save_one_record() {
    let install = Install::demo();
    let servers = at_once(2, |_| install.serve());
    let question = servers[0].chat().say("Create a vendor");
    let replies = at_once(8, |index| servers[index % 2].chat().say_to(&question, "Harbour Paints").ok());
    assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:#?}");
    assert_eq!(install.records("create_vendor").len(), 1);
}

#[test]
fn a_form_answered_twice_over_mcp_acts_once() {
    each_way(Version::ALL, |way| {
        let backend = Backend::start();
        backend.delay(SLOW);
        let mut client = Mcp::with_forms(&backend.install(), way);
        let form = client.call("create_vendor", json!({})).form();
        client.send_answer(&form, named("Harbour Paints"));
        assert_has(&client.answer(&form, named("Harbour Paints")).reply(), json!({"status": "done"}));
        assert_eq!(backend.requests().len(), 1);
    });
}

#[test]
fn a_continuation_used_twice_acts_once() {
    each_way(Version::ALL, |way| {
        let install = Install::demo();
        let mut client = Mcp::without_forms(&install, way);
        let asked = client.call("create_vendor", json!({})).result();
        let first = client.follow_up(&asked, "Harbour Paints").reply();
        assert_eq!(client.follow_up(&asked, "Harbour Paints").reply(), first);
        let other = client.follow_up(&asked, "Quay Ropes").reply();
        assert_has(&other, json!({"status": "done", "arguments": first["arguments"], "result": first["result"]}));
        assert_eq!(install.records("create_vendor").len(), 1);
    });
}

#[test]
fn a_no_in_chat_cannot_become_a_yes() {
    let backend = Backend::start();
    let server = backend.install().serve();
    let form = open_form(&server);
    server.chat().answer(&form, choose("decline"));
    assert_has(&server.chat().answer(&form, named("Harbour Paints")), json!({"status": "declined"}));
    assert!(backend.requests().is_empty());
}

#[test]
fn a_no_cannot_become_a_yes_by_replaying_request_state() {
    each_way([Version::July2026], |way| {
        let backend = Backend::start();
        let mut client = Mcp::with_forms(&backend.install().flag("--ask-with=form"), way);
        let first = client.call("create_vendor", json!({})).form();
        let second = client.answer(&first, accept(json!({"email": "nowhere"}))).form();
        client.answer(&second, choose("decline"));
        for form in [first, second] {
            let answer = accept(json!({"vendor_name": "Harbour Paints", "email": "sales@paints.example"}));
            assert_has(&client.answer(&form, answer).reply(), json!({"status": "declined"}));
        }
        assert!(backend.requests().is_empty());
    });
}

#[test]
fn a_kill_during_the_action_leaves_it_unknown_and_never_repeats_it() {
    let backend = Backend::start();
    backend.delay(Duration::from_secs(60));
    let mut server = backend.install().serve();
    let (form, request) = (open_form(&server), server.post("/chat"));
    let body = json!({"message": "Harbour Paints", "question_id": form["question_id"]});
    let waiting = std::thread::spawn(move || request.try_send(body));
    wait_until("the backend is at work", || !backend.requests().is_empty());
    server.restart();
    assert!(waiting.join().unwrap().is_err());
    assert_has(&server.chat().answer(&form, named("Harbour Paints")), json!({"status": "unknown", "success": false}));
    assert_eq!(backend.requests().len(), 1);
}

#[test]
fn requests_with_one_idempotency_key_act_once() {
    let backend = Backend::start();
    backend.delay(SLOW);
    let mut server = backend.install().serve();
    let replies = at_once(4, |_| keyed(&server).say(REQUEST));
    server.restart();
    let later = keyed(&server).say(REQUEST);
    assert!(replies.iter().all(|reply| *reply == later), "{replies:#?}");
    assert_eq!(backend.requests().len(), 1);
}

#[test]
fn an_idempotency_key_is_refused_for_another_request() {
    let server = Install::demo().serve();
    keyed(&server).say(REQUEST);
    keyed(&server).try_say("Add a vendor named \"Quay Ropes\"").assert_problem(422, "another request");
}

#[test]
fn each_user_has_idempotency_keys_of_their_own() {
    let server = Install::demo().two_users().serve();
    keyed(&server).say(REQUEST);
    keyed(&server).token("second-token").say(REQUEST);
    let users: Vec<_> = server.install.records("create_vendor").iter().map(|record| record["_user"].clone()).collect();
    assert_eq!(users, ["first", "second"]);
}
