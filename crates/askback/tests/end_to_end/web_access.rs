//! Signing in to the web chat, and keeping its users apart.

use reqwest::Method;
use serde_json::json;

use crate::{
    agent::harbour,
    support::{Install, Server, Web, calls},
};

fn sign_in(server: &Server, scheme: &str) -> String {
    let request = server.post("/api/session").token("").header("origin", &server.url.replace("http", scheme));
    request.send(json!({"token": server.install.token()})).headers["set-cookie"].to_str().unwrap().into()
}

fn pair(cookie: &str) -> &str {
    cookie.split(';').next().unwrap()
}

#[test]
fn the_printed_link_signs_in_once() {
    let server = Install::demo().on_sqlite().serve();
    let welcome = server.welcome();
    let link = welcome[welcome.find("/sign-in").unwrap()..].split_whitespace().next().unwrap();
    let first = server.get(link).send("");
    let cookie = pair(first.headers["set-cookie"].to_str().unwrap());
    assert_eq!(server.get("/api/session").header("cookie", cookie).send("").ok()["name"], "askback-demo");
    assert!(!server.get(link).send("").headers.contains_key("set-cookie"));
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_secure_behind_https() {
    let server = Install::demo().serve();
    let cookie = sign_in(&server, "http");
    assert!(cookie.ends_with("; HttpOnly; SameSite=Lax") && !cookie.contains(&server.install.token()), "{cookie}");
    assert!(sign_in(&server, "https").ends_with("; Secure"));
}

#[test]
fn a_wrong_token_does_not_sign_in() {
    Install::demo().serve().post("/api/session").send(json!({"token": "wrong"})).assert_problem(401, "not one of");
}

#[test]
fn signing_out_clears_the_cookie() {
    let server = Install::demo().serve();
    let cookie = sign_in(&server, "http");
    let response = server.get("/api/session").method(Method::DELETE).header("cookie", pair(&cookie)).send("");
    let name = cookie.split('=').next().unwrap();
    assert!(response.headers["set-cookie"].to_str().unwrap().starts_with(&format!("{name}=; Path=/; Max-Age=0")));
}

#[test]
fn a_cookie_ends_with_its_token() {
    let server = Install::demo().two_users().serve();
    let cookie = sign_in(&server, "http");
    let later = server.install.clone().env("ASKBACK_TOKENS", "first:another-token").serve();
    assert_eq!(later.get("/api/session").header("cookie", pair(&cookie)).send("").status, 401);
}

#[test]
fn another_origin_cannot_use_the_cookie_or_sign_in() {
    let server = Install::demo().serve();
    let cookie = sign_in(&server, "http");
    for path in ["/api/conversations", "/api/session"] {
        let request = server.post(path).token("").header("cookie", pair(&cookie));
        request.header("origin", "http://other.example").send("").assert_problem(403, "another origin");
    }
}

#[test]
fn no_route_reaches_another_users_conversation() {
    let server = Install::demo().two_users().serve();
    let web = Web::start(&server);
    web.post("/calls", json!({"tool": "create_vendor", "arguments": harbour()}));
    let before = web.say("Add a vendor");
    let answer = Web::filled(&calls(&before)[1], harbour());
    let posts = ["/messages", "/calls", "/answers", "/stop", "/retry"].map(|route| (Method::POST, route));
    for (method, route) in [(Method::GET, ""), (Method::GET, "/events"), (Method::DELETE, "")].into_iter().chain(posts)
    {
        web.token("second-token")
            .request(method.clone(), route)
            .send(&answer)
            .assert_problem(404, "no such conversation");
        assert_eq!(web.token("").request(method, route).send(&answer).status, 401);
    }
    let mut own = web.token("second-token");
    own.id = server.post("/api/conversations").token("second-token").send("").body["id"].as_str().unwrap().into();
    own.try_post("/answers", answer).assert_problem(404, "no such question");
    for path in ["/api/conversations", "/api/tools/create_vendor/records"] {
        assert_eq!(server.get(path).token("second-token").send("").ok(), json!([]));
    }
    assert_eq!(web.at_rest(), before);
}
