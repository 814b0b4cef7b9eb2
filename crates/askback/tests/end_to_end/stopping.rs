//! Told to stop, askback finishes what runs and reports it, and waits for nothing else.
#![cfg(unix)]

use std::time::Duration;

use serde_json::json;

use crate::support::{
    Backend, Desk, Install, Mcp, Socket, Transport, Version, Way, Web, assert_has, assert_says, each_way, wait_until,
};

const SLOW: Duration = Duration::from_millis(700);

#[test]
fn a_running_action_finishes_and_its_outcome_reaches_chat() {
    let backend = Backend::start();
    backend.delay(SLOW);
    let mut server = backend.install().serve();
    let chat = server.chat();
    chat.say("Create a vendor");
    let reply = std::thread::spawn(move || chat.say("Harbour Paints"));
    wait_until("the action runs", || !backend.requests().is_empty());
    server.stop();
    assert_has(&reply.join().unwrap(), json!({"status": "done"}));
}

#[test]
fn a_running_action_finishes_and_its_outcome_reaches_each_mcp_client() {
    each_way(Version::ALL, |way| {
        let backend = Backend::start();
        backend.delay(SLOW);
        let mut client = Mcp::with_forms(&backend.install(), way);
        let write = client.send_call(json!({"name": "create_vendor", "arguments": {"vendor_name": "Harbour Paints"}}));
        let read = client.send_call(json!({"name": "find_order", "arguments": {"order": "A1"}}));
        wait_until("both run", || backend.requests().len() == 2);
        client.stop_server();
        [write, read].iter().for_each(|call| assert_has(&client.next(call).reply(), json!({"status": "done"})));
    });
}

#[test]
fn idle_connections_and_open_streams_are_ended() {
    let mut server = Install::demo().serve();
    let mut listener = Mcp::connect(server.post("/mcp"), Version::November2025, json!({}));
    listener.request("ping", json!({}));
    let mut events = Web::start(&server).events();
    events.next("transcript");
    let head = "POST /chat HTTP/1.1\r\nHost: localhost\r\n";
    let sockets = ["", head, &format!("{head}Content-Length: 9\r\n\r\n{{")].map(|text| Socket::open(&server, text));
    let idle = Socket::idle(&server);
    server.stop();
    assert!(server.events("replies_not_read").is_empty(), "{}", server.log());
    sockets.into_iter().chain([idle]).for_each(|socket| assert!(!socket.rest().contains("200")));
}

#[test]
fn a_call_that_waits_on_a_form_is_told_to_try_again() {
    each_way([Version::November2025], |way| {
        let mut client = Mcp::with_forms(&Install::demo(), way);
        let form = client.call("create_vendor", json!({})).form();
        client.stop_server();
        assert_says(&client.next(&form.call).result()["content"][0]["text"], "askback is stopping");
    });
}

#[test]
fn a_call_that_waits_on_a_page_gets_its_link_and_continuation() {
    let (desk, way) = (Desk::start(), Way(Transport::Http, Version::November2025));
    let mut client = Mcp::start(&desk.install, way, json!({"elicitation": {"form": {}, "url": {}}}));
    let link = client.call("send_report", json!({})).form();
    client.stop_server();
    assert!(client.next(&link.call).reply()["continuation"].is_string());
    assert!(desk.backend.requests().is_empty());
}
