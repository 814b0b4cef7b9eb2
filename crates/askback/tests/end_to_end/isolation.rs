//! Goes through every route, and shows that nobody else can read or answer what is one user's.

use std::{collections::BTreeSet, fs, path::Path};

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    every_client::{apps, from_app},
    support::{Backend, Install, Mcp, Provider, Request, Server, Version, Web, accept, assert_has, assert_says, calls},
};

/// It is in all that the first user has.
const PRIVATE: &str = "Quillfeather";
const METHODS: [Method; 5] = [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE];
const TOOLSET: &str = r#"
- name: book_room
  description: Book a room.
  type: record
  reply: "Booked {{ room }}."
  parameters:
    - { name: room, type: string, required: true }
    - { name: seats, type: integer, required: true }
- name: open_safe
  description: Open a safe.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/safes", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: safe, type: string, required: true }
    - { name: api_key, type: string, required: true }
"#;

/// Each route, with the status that another user gets when they aim it at the first user's things, and the status
/// that someone with no user gets. `/mcp` is aimed at the first user's session.
pub const ROUTES: &[(Method, &str, u16, u16)] = &[
    (Method::GET, "/", 200, 200),
    (Method::GET, "/assets/{name}", 404, 404),
    (Method::GET, "/healthz", 200, 200),
    (Method::GET, "/readyz", 200, 200),
    (Method::GET, "/openapi.json", 200, 200),
    (Method::GET, "/.well-known/oauth-protected-resource", 200, 200),
    (Method::GET, "/.well-known/oauth-protected-resource/mcp", 200, 200),
    (Method::GET, "/sign-in", 303, 303),
    (Method::GET, "/sign-in/oidc", 303, 303),
    (Method::GET, "/sign-in/callback", 303, 303),
    (Method::GET, "/api/sign-in", 200, 200),
    (Method::POST, "/api/sign-in-links", 403, 401),
    (Method::POST, "/api/files", 400, 401),
    (Method::GET, "/api/files/{id}", 404, 401),
    (Method::POST, "/chat", 404, 401),
    (Method::GET, "/mcp", 404, 401),
    (Method::POST, "/mcp", 404, 401),
    (Method::PUT, "/mcp", 404, 401),
    (Method::PATCH, "/mcp", 404, 401),
    (Method::DELETE, "/mcp", 404, 401),
    (Method::GET, "/questions/{id}", 404, 401),
    (Method::POST, "/questions/{id}", 404, 401),
    (Method::GET, "/questions/{id}/sign-in", 404, 401),
    (Method::GET, "/oauth/callback", 403, 401),
    (Method::GET, "/api/secrets", 200, 401),
    // It names no user, so it can't be aimed at another's.
    (Method::DELETE, "/api/secrets", 400, 401),
    (Method::GET, "/metrics", 403, 401),
    (Method::GET, "/api/insights", 403, 401),
    (Method::GET, "/api/insights/thresholds", 403, 401),
    (Method::GET, "/api/audit", 403, 401),
    (Method::GET, "/api/audit/download", 403, 401),
    (Method::GET, "/api/notifications", 403, 401),
    (Method::GET, "/api/calls", 200, 401),
    (Method::GET, "/api/calls/{id}", 404, 401),
    (Method::DELETE, "/api/calls/{id}", 404, 401),
    (Method::GET, "/api/inbox", 200, 401),
    (Method::GET, "/api/inbox/count", 200, 401),
    (Method::GET, "/api/inbox/{id}", 404, 401),
    (Method::POST, "/api/inbox/{id}", 404, 401),
    (Method::GET, "/api/waivers", 200, 401),
    (Method::PUT, "/api/waivers/{tool}", 403, 401),
    // It ends only the caller's own.
    (Method::DELETE, "/api/waivers/{tool}", 204, 401),
    (Method::GET, "/api/toolset", 200, 401),
    (Method::GET, "/api/tools", 200, 401),
    (Method::GET, "/api/tools/{name}/records", 200, 401),
    (Method::GET, "/api/tools/{name}/records/table", 200, 401),
    (Method::GET, "/api/tools/{name}/records/download", 200, 401),
    (Method::GET, "/api/conversations", 200, 401),
    (Method::POST, "/api/conversations", 201, 401),
    (Method::GET, "/api/conversations/{id}", 404, 401),
    (Method::DELETE, "/api/conversations/{id}", 404, 401),
    (Method::GET, "/api/conversations/{id}/events", 404, 401),
    (Method::POST, "/api/conversations/{id}/messages", 404, 401),
    (Method::POST, "/api/conversations/{id}/calls", 404, 401),
    (Method::POST, "/api/conversations/{id}/answers", 404, 401),
    (Method::POST, "/api/conversations/{id}/stop", 404, 401),
    (Method::POST, "/api/conversations/{id}/retry", 404, 401),
    (Method::GET, "/api/session", 200, 401),
    (Method::POST, "/api/session", 400, 400),
    // Last, since it ends the session of whoever came by cookie.
    (Method::DELETE, "/api/session", 204, 204),
];

/// axum can't list a router's routes, so they are read from the source.
fn paths_in(folder: &Path) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if entry.is_dir() {
            paths.extend(paths_in(&entry));
            continue;
        }
        let source = fs::read_to_string(&entry).unwrap();
        for adding in [".route(", ".route_service(", ".nest(", ".nest_service(", ".fallback_service("] {
            // What is not a plain path stays as it is, and so matches nothing in the table.
            let added = source.split(adding).skip(1).map(|rest| rest.split(',').next().unwrap());
            paths.extend(added.map(|path| path.trim().trim_matches('"').to_owned()));
        }
    }
    paths
}

#[test]
fn the_table_has_every_route_and_method() {
    let paths = paths_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert_eq!(paths, ROUTES.iter().map(|(_, path, ..)| path.to_string()).collect());
    let server = Install::demo().serve();
    for (path, method) in paths.iter().flat_map(|path| METHODS.map(|method| (path, method))) {
        let is_served = server.post(&path.replace(['{', '}'], "")).method(method.clone()).send("").status != 405;
        let is_covered = ROUTES.iter().any(|(covered, at, ..)| (covered, *at) == (&method, path.as_str()));
        assert!(is_covered || !is_served, "{method} {path} is not in the table");
    }
}

type Credentials = Vec<(&'static str, String)>;

fn sent_with(request: Request, credentials: &Credentials) -> Request {
    credentials.iter().fold(request.token(""), |request, (name, value)| request.header(name, value))
}

/// A user of each other kind. The provider's has the first user's very name.
fn others(server: &Server, provider: &Provider) -> Vec<Credentials> {
    let bearer = |token: &str| ("authorization", format!("Bearer {token}"));
    let service = server.install.add_token(&["first", "--service", "--may-approve"]);
    vec![
        vec![bearer("second-token")],
        vec![bearer(&server.install.add_token(&["First"]))],
        vec![bearer(&provider.token(json!({"sub": "first"})))],
        vec![bearer(&service), ("askback-user", "third".into())],
        vec![("cookie", server.cookie_for("second-token"))],
    ]
}

#[track_caller]
fn assert_no_leak(seen: &impl std::fmt::Debug) {
    assert!(!format!("{seen:?}").contains(PRIVATE), "{seen:?}");
}

#[test]
fn no_route_lets_anyone_else_read_or_answer_what_is_a_users() {
    let (provider, backend) = (Provider::start(), Backend::start());
    let install = Install::with_toolset(TOOLSET).two_users().env("BACKEND_URL", &backend.url);
    let server = provider.trusted_by(install).serve();
    let (room, safe, seats) = (json!({"room": PRIVATE}), json!({"safe": PRIVATE}), || accept(json!({"seats": 3})));
    let forms = || json!({"elicitation": {}});

    // The first user has a record, and a question open on each channel.
    let web = Web::start(&server);
    web.post("/calls", json!({"tool": "book_room", "arguments": {"room": PRIVATE, "seats": 1}}));
    let transcript = web.post("/calls", json!({"tool": "book_room", "arguments": room}));
    let chat = server.chat().with_forms();
    let request = format!("Book the room \"{PRIVATE}\"");
    let in_chat = chat.clone().header("idempotency-key", "once").say(&request);
    let mut session = Mcp::connect(server.post("/mcp"), Version::November2025, forms());
    let in_session = session.call("book_room", room.clone()).form();
    let mut stateless = Mcp::connect(server.post("/mcp"), Version::July2026, forms());
    let in_state = stateless.call("book_room", room.clone()).form();
    let mut plain = Mcp::connect(server.post("/mcp"), Version::July2026, json!({}));
    let (in_words, on_page) =
        (plain.call("book_room", room.clone()).result(), plain.call("open_safe", safe.clone()).result());
    let mut host = Mcp::connect(server.post("/mcp"), Version::July2026, apps());
    let in_app = host.call("book_room", room.clone()).result();
    let page_url = &on_page["structuredContent"]["url"];
    let page = page_url.as_str().unwrap().rsplit('/').next().unwrap();
    let ids = [&in_chat["elicitation_request"]["id"], &calls(&transcript)[1]["question"]["id"], &page.into()]
        .map(Value::clone);

    let aim = |method: &Method, route: &str, credentials: &Credentials| {
        let id = match route {
            "/questions/{id}" | "/api/inbox/{id}" => page,
            "/api/calls/{id}" => page.rsplit_once('-').unwrap().0,
            _ => &web.id,
        };
        let path = route.replace("{id}", id).replace("{name}", "book_room").replace("{tool}", "book_room");
        let request = server.get(&path).method(method.clone());
        let request =
            request.header("accept", "application/json, text/event-stream").header("content-type", "application/json");
        let body = match route {
            "/chat" => json!({"question_id": ids[0], "message": "3"}),
            "/mcp" => json!({"jsonrpc": "2.0", "id": in_session.id, "result": seats()}),
            "/questions/{id}" => accept(json!({"api_key": "not-theirs"})),
            "/api/inbox/{id}" => json!({"decision": "approve"}),
            "/api/waivers/{tool}" => json!({"version": "any"}),
            _ => Web::filled(&calls(&transcript)[1], json!({"seats": 3})),
        };
        sent_with(request.header("mcp-session-id", &session.session_id()), credentials).send(body)
    };
    for (method, route, _, status) in ROUTES {
        let response = aim(method, route, &Vec::new());
        assert_eq!(response.status, *status, "{method} {route}: {response:?}");
        assert_no_leak(&response);
    }
    for other in others(&server, &provider) {
        let post = |path: &str| sent_with(server.post(path), &other);
        // From a conversation, a session or a request of their own, they name the first user's questions.
        let own = post("/api/conversations").send("").body["id"].as_str().unwrap().to_owned();
        for id in &ids {
            let answer = json!({"question_id": id, "action": "cancel"});
            post(&format!("/api/conversations/{own}/answers")).send(&answer).assert_problem(404, "no such question");
            post(&format!("/questions/{}", id.as_str().unwrap())).send(&answer).assert_problem(404, "no such question");
            let form = json!({"elicitation_response": {"id": id, "action": "cancel"}});
            post("/chat").send(form).assert_problem(404, "no such question");
        }
        assert_no_leak(&post("/chat").send(json!({"message": "3"})).ok());
        let mut theirs = Mcp::connect(post("/mcp"), Version::July2026, forms());
        assert_eq!(theirs.answer(&in_state, seats()).error()["code"], -32602);
        let mut theirs = Mcp::connect(post("/mcp"), Version::July2026, json!({}));
        let mut their_host = Mcp::connect(post("/mcp"), Version::July2026, apps());
        for refused in [
            theirs.follow_up(&in_words, "3").result(),
            theirs.follow_up(&on_page, "done").result(),
            their_host.call("askback_answer", from_app(&in_app, seats())).result(),
        ] {
            assert_says(&refused["content"][0]["text"], "no such question");
            assert_no_leak(&refused);
        }
        // The same call, and the same key, join nothing of the first user's.
        assert_ne!(&theirs.call("open_safe", safe.clone()).reply()["url"], page_url);
        let again = json!({"client_capabilities": forms(), "message": request, "conversation_id": "again"});
        assert_ne!(post("/chat").header("idempotency-key", "once").send(again).status, 422);

        for (method, route, status, _) in ROUTES {
            let response = aim(method, route, &other);
            // In a browser this is not refused as such, but no tool here can be allowed for good.
            let is_waiving = *method == Method::PUT && route.starts_with("/api/waivers") && other[0].0 == "cookie";
            let status = if is_waiving { &409 } else { status };
            let is_a_services_own = *route == "/api/sign-in-links" && other.len() == 2;
            assert_eq!(
                response.status,
                if is_a_services_own { 201 } else { *status },
                "{method} {route}: {response:?}"
            );
            assert_no_leak(&response);
        }
    }

    // All of it was there to be found, and is still the first user's to answer.
    let first = vec![("authorization", "Bearer first-token".into())];
    for route in ["/api/tools/{name}/records", "/api/conversations/{id}", "/questions/{id}"] {
        assert!(aim(&Method::GET, route, &first).ok().to_string().contains(PRIVATE), "{route}");
    }
    assert_eq!((server.install.records("book_room").len(), backend.requests().len()), (1, 0));
    assert_eq!(web.at_rest(), transcript);
    for outcome in [
        chat.answer(&in_chat, accept(json!({"room": PRIVATE, "seats": 3}))),
        session.answer(&in_session, seats()).reply(),
        stateless.answer(&in_state, seats()).reply(),
        plain.follow_up(&in_words, "3").reply(),
        host.call("askback_answer", from_app(&in_app, seats())).reply(),
        give_secret(&server, page),
    ] {
        assert_has(&outcome, json!({"status": "done"}));
    }
}

fn give_secret(server: &Server, id: &str) -> Value {
    server.post(&format!("/questions/{id}")).send(accept(json!({"api_key": "their-own"}))).ok()["outcome"].take()
}
