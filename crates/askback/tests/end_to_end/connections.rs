//! Slow, silent and too many connections cost the server a bounded amount, and patient ones are left alone.

use std::io::ErrorKind;

use serde_json::json;

use crate::support::{Install, Mcp, Server, Socket, Version, Web, accept, assert_has, wait_until};

const CHAT: &str = "POST /chat HTTP/1.1\r\nHost: localhost\r\n";

fn impatient() -> Server {
    Install::demo().flag("--idle-timeout=1").flag("--body-timeout=1").serve()
}

#[test]
fn a_silent_a_half_spoken_and_an_idle_connection_are_closed() {
    let server = impatient();
    for socket in [Socket::open(&server, ""), Socket::open(&server, CHAT), Socket::idle(&server)] {
        assert!(!socket.rest().contains("200"));
    }
}

#[test]
fn a_body_that_stalls_is_refused() {
    let reply = Socket::open(&impatient(), &format!("{CHAT}Content-Length: 9\r\n\r\n{{")).rest();
    assert!(reply.starts_with("HTTP/1.1 408") && reply.contains("did not arrive within 1 seconds"), "{reply}");
}

#[test]
fn a_long_body_is_refused_by_its_declared_length_or_as_it_arrives() {
    let server = Install::demo().flag("--max-body=10").serve();
    for rest in
        ["Content-Length: 99999999999\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n6\r\n123456\r\n6\r\n123456\r\n"]
    {
        let reply = Socket::open(&server, &format!("{CHAT}{rest}")).rest();
        assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("longer than 10 bytes"), "{reply}");
    }
}

#[test]
fn long_headers_are_refused() {
    let server = Install::demo().serve();
    let reply = Socket::open(&server, &format!("{CHAT}X-Long: {}", "x".repeat(200_000))).rest();
    assert!(reply.starts_with("HTTP/1.1 431"), "{reply}");
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let server = impatient();
    let (mut socket, requests) = (Socket::open(&server, ""), "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(1000));
    let error = std::iter::repeat_with(|| socket.try_send(&requests)).find_map(Result::err).unwrap();
    assert!(matches!(error, ErrorKind::ConnectionReset | ErrorKind::BrokenPipe), "{error}");
}

#[test]
fn a_stream_and_a_wait_for_a_person_outlast_the_timeouts() {
    let server = impatient();
    let mut client = Mcp::connect(server.post("/mcp"), Version::November2025, json!({"elicitation": {}}));
    let (form, web) = (client.call("create_vendor", json!({})).form(), Web::start(&server));
    let mut events = web.events();
    events.next("transcript");
    // Each lasts as long as the timeouts.
    (0..2).for_each(|_| drop(Socket::open(&server, "").rest()));
    let reply = client.answer(&form, accept(json!({"vendor_name": "Harbour Paints"}))).reply();
    assert_has(&reply, json!({"status": "done"}));
    web.say("Create a vendor");
    assert!(events.next("transcript").to_string().contains("Create a vendor"));
}

#[test]
fn a_connection_past_the_limit_is_told_so_until_another_closes() {
    let server = Install::demo().flag("--max-connections=2").serve();
    let held = [Socket::idle(&server), Socket::idle(&server)];
    server.get("/healthz").send("").assert_problem(503, "2 connections");
    drop(held);
    wait_until("there is room", || server.get("/healthz").send("").status == 200);
}

#[test]
fn a_session_past_the_users_limit_is_refused_until_one_ends() {
    let server = Install::demo().two_users().flag("--max-sessions=1").serve();
    let endpoint = server
        .post("/mcp")
        .header("accept", "application/json, text/event-stream")
        .header("content-type", "application/json");
    let params =
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "c", "version": "1"}});
    let hello = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params});
    let first = endpoint.send(&hello).headers["mcp-session-id"].clone();
    endpoint.send(&hello).assert_problem(429, "1 MCP sessions");
    assert_eq!(endpoint.clone().token("second-token").send(&hello).status, 200);
    endpoint.clone().method(reqwest::Method::DELETE).header("mcp-session-id", first.to_str().unwrap()).send("");
    assert_eq!(endpoint.send(&hello).status, 200);
}
