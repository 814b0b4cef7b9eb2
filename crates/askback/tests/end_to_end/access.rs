//! Who gets in, and what one user can reach of another's.

use serde_json::json;

use crate::support::{Install, Mcp, Version, accept, assert_has, assert_says, choose};

#[test]
fn a_wrong_or_missing_token_is_refused() {
    let server = Install::demo().serve();
    for (path, token) in [("/chat", ""), ("/chat", "wrong"), ("/mcp", ""), ("/mcp", "wrong")] {
        let response = server.post(path).token(token).send(json!({"message": "Create a vendor"}));
        response.assert_problem(401, "token");
        assert_eq!(response.headers["www-authenticate"], "Bearer");
    }
}

#[test]
fn the_health_routes_need_no_user() {
    let server = Install::demo().serve();
    assert_eq!(server.get("/healthz").send("").ok(), json!({"status": "ok"}));
    assert_eq!(server.get("/readyz").send("").ok(), json!({"status": "ready"}));
}

#[test]
fn another_sites_host_or_origin_is_refused() {
    let server = Install::demo().flag("--no-auth").serve();
    for path in ["/chat", "/mcp"] {
        server.post(path).header("host", "elsewhere.example").send("{}").assert_problem(403, "localhost");
        for origin in ["https://elsewhere.example", "null"] {
            server.post(path).header("origin", origin).send("{}").assert_problem(403, "origin");
        }
    }
}

#[test]
fn no_auth_admits_our_own_origin_without_a_token() {
    let server = Install::demo().flag("--no-auth").serve();
    assert_has(
        &server.chat().token("").header("origin", &server.url).say("Create a vendor"),
        json!({"status": "follow_up"}),
    );
}

#[test]
fn no_auth_is_refused_off_loopback() {
    let ended = Install::demo().run(&["demo", "--no-auth", "--host", "0.0.0.0", "--port", "0"]);
    assert!(!ended.success && ended.stderr.contains("loopback"), "{ended:?}");
}

#[test]
fn a_user_cannot_answer_anothers_chat_question() {
    let server = Install::demo().two_users().serve();
    let (first, second) = (server.chat().with_forms(), server.chat().token("second-token"));
    let form = first.say("Create a vendor");
    second.try_answer(&form, choose("cancel")).assert_problem(404, "no such question");
    assert_ne!(second.say("Quay Ropes")["status"], "done");
    assert_has(&first.say("Harbour Paints"), json!({"status": "done"}));
    second.say_to(&form, "Quay Ropes").assert_problem(404, "no such question");
}

#[test]
fn a_user_cannot_use_anothers_continuation() {
    let server = Install::demo().two_users().serve();
    let connect = |token| Mcp::connect(server.post("/mcp").token(token), Version::November2025, json!({}));
    let asked = connect("first-token").call("create_vendor", json!({})).result();
    assert_says(
        &connect("second-token").follow_up(&asked, "Quay Ropes").result()["content"][0]["text"],
        "no such question",
    );
}

#[test]
fn a_user_cannot_answer_in_anothers_session() {
    let server = Install::demo().two_users().serve();
    let mut first = Mcp::connect(server.post("/mcp"), Version::November2025, json!({"elicitation": {}}));
    let form = first.call("create_vendor", json!({})).form();
    let answer = json!({"jsonrpc": "2.0", "id": form.id, "result": choose("cancel")});
    first.post_as("second-token", answer).assert_problem(404, "session");
    assert_has(
        &first.answer(&form, accept(json!({"vendor_name": "Harbour Paints"}))).reply(),
        json!({"status": "done"}),
    );
}

#[test]
fn a_user_past_the_rate_limit_is_refused_and_others_are_not() {
    let server = Install::demo().two_users().flag("--rate-limit=1").serve();
    let replies = crate::support::at_once(6, |_| server.chat().try_say("Add a vendor named \"Tilbury\""));
    replies.iter().find(|reply| reply.status == 429).unwrap().assert_problem(429, "more than 1 calls a second");
    assert_eq!(server.chat().token("second-token").say("Add a vendor named \"Tilbury\"")["status"], "done");
}
