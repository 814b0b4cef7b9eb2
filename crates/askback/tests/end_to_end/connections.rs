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

#[test]
fn a_2025_client_whose_stream_broke_fetches_its_result() {
    use std::io::{BufRead, BufReader, Write};

    let server = Install::demo().serve();
    let capabilities = json!({"elicitation": {}});
    let client = Mcp::connect_without_listening(server.post("/mcp"), Version::November2025, capabilities);
    let (token, session) = (server.install.token(), client.session_id());
    let open = |method: &str, header: &str, body: &str| {
        let mut socket = std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        socket.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        let head = format!(
            "Host: localhost\r\nAuthorization: Bearer {token}\r\nMcp-Session-Id: {session}\r\n{header}\r\n\
             Accept: application/json, text/event-stream\r\nContent-Length: {}",
            body.len()
        );
        write!(socket, "{method} /mcp HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
        (socket.try_clone().unwrap(), BufReader::new(socket).lines().map(Result::unwrap))
    };
    let field = |lines: &mut dyn Iterator<Item = String>, name: &str| {
        lines.filter_map(|line| line.strip_prefix(name).map(str::to_owned)).next().unwrap()
    };
    let call = json!({"jsonrpc": "2.0", "id": 9, "method": "tools/call", "params": {"name": "create_vendor"}});
    let (socket, mut lines) = open("POST", "Content-Type: application/json", &call.to_string());
    let form: serde_json::Value = field(&mut lines, "data: ").parse().unwrap();
    let event = field(&mut lines, "id: ");
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    lines.for_each(drop);

    let answer = json!({"action": "accept", "content": {"vendor_name": "Quay Ropes"}});
    client.post_as(&token, json!({"jsonrpc": "2.0", "id": form["id"], "result": answer}));
    wait_until("it has run", || !server.install.records("create_vendor").is_empty());
    let (_socket, mut lines) = open("GET", &format!("Last-Event-ID: {event}"), "");
    assert!(field(&mut lines, "data: ").contains(r#""status":"done""#));
}
