//! `/openapi.json`, held against what the server really takes and gives.

use std::{cell::RefCell, collections::BTreeSet};

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    isolation::ROUTES,
    support::{Backend, Install, Mcp, Provider, Server, Version, Web, WrappedServer, accept, calls, wait_until},
};

const TOOLSET: &str = r#"
- name: book_room
  description: Book a room.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/rooms" }
  parameters:
    - { name: seats, type: integer, description: Number of seats, minimum: 1, required: true }
- name: open_safe
  description: Open the safe.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/safe", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: api_key, type: string, required: true }
- name: order_lunch
  description: Order lunch.
  type: record
  timeout: 1
  parameters:
    - { name: meals, type: integer, description: Number of meals, required: true }
- name: water_plants
  description: Water the plants.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/plants" }
  auth: { oauth: { client_id: a, authorization_url: "${BACKEND_URL}/authorize", token_url: "${BACKEND_URL}/token" } }
- name: buy_desk
  description: Buy a desk.
  type: record
  approval: { by: second }
"#;

/// A server whose every exchange is checked against its description.
struct Described {
    server: Server,
    backend: Backend,
    document: Value,
    /// The operations that have succeeded.
    tried: RefCell<BTreeSet<String>>,
}

/// A request's headers, besides the first user's token, which `authorization` replaces.
type Headers<'a> = &'a [(&'static str, &'a str)];

impl Described {
    fn start(install: impl FnOnce(Install) -> Install) -> Self {
        let backend = Backend::start();
        let server = install(Install::with_toolset(TOOLSET).two_users().env("BACKEND_URL", &backend.url)).serve();
        let document = server.get("/openapi.json").send("").ok();
        Self { server, backend, document, tried: RefCell::default() }
    }

    fn routes(&self) -> BTreeSet<String> {
        let paths = self.document["paths"].as_object().unwrap().iter();
        let routes = paths.flat_map(|(path, item)| item.as_object().unwrap().keys().map(move |method| (method, path)));
        routes.map(|(method, path)| format!("{} {path}", method.to_uppercase())).collect()
    }

    fn operation(&self, route: &str) -> &Value {
        let (method, path) = route.split_once(' ').unwrap();
        &self.document["paths"][path][method.to_lowercase()]
    }

    /// A member that the schema doesn't name is a fault too.
    #[track_caller]
    fn assert_fits(&self, schema: &Value, value: &Value) {
        let whole =
            json!({"allOf": [schema], "unevaluatedProperties": false, "components": self.document["components"]});
        let validator = jsonschema::draft202012::options().should_validate_formats(true).build(&whole).unwrap();
        let faults: Vec<_> = validator.iter_errors(value).map(|fault| fault.to_string()).collect();
        assert!(faults.is_empty(), "{value:#} does not fit {schema}: {faults:#?}");
    }

    /// Sends `body` to `route`, with `name` for its path's parameter or its query, and expects `status`. Gives the reply's body.
    #[track_caller]
    fn send(&self, route: &str, name: &str, headers: Headers, body: Value, status: u16) -> Value {
        let (method, path) = route.split_once(' ').unwrap();
        let query = if name.starts_with('?') { name } else { "" };
        let request =
            self.server.post(&(path.replace("{id}", name).replace("{name}", name).replace("{tool}", name) + query));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response =
            request.method(method.parse().unwrap()).send(if body.is_null() { "".into() } else { body.to_string() });
        assert_eq!(response.status, status, "{route}: {response:?}");
        let operation = self.operation(route);
        let described = &operation["responses"][status.to_string()];
        assert!(described.is_object(), "{route} has no {status}");
        if response.body == "" {
            assert!(described["content"].is_null(), "{route} gave no body");
        } else {
            let kind = response.headers.get("content-type").and_then(|kind| kind.to_str().ok()?.split(';').next());
            let content = kind.and_then(|kind| described["content"].get(kind)).or(described["content"].get("*/*"));
            self.assert_fits(&content.unwrap_or_else(|| panic!("{route} has no {kind:?}"))["schema"], &response.body);
        }
        if status < 400 {
            if !body.is_null() {
                self.assert_fits(&operation["requestBody"]["content"]["application/json"]["schema"], &body);
            }
            self.tried.borrow_mut().insert(route.into());
        }
        response.body
    }

    /// For a route with no body and no headers.
    #[track_caller]
    fn ask(&self, route: &str, name: &str, status: u16) -> Value {
        self.send(route, name, &[], Value::Null, status)
    }

    #[track_caller]
    fn chat(&self, body: Value) -> Value {
        self.send("POST /chat", "", &[], body, 200)
    }

    /// A request from a client with forms, in a conversation of its own.
    #[track_caller]
    fn form(&self, message: &str) -> Value {
        let conversation = rand::random::<u64>().to_string();
        self.chat(
            json!({"message": message, "conversation_id": conversation, "client_capabilities": {"elicitation": {}}}),
        )
    }
}

fn answering(form: &Value, mut answer: Value) -> Value {
    answer["id"] = form["question_id"].clone();
    json!({"elicitation_response": answer})
}

#[test]
fn the_description_has_every_route_that_is_served() {
    // `/mcp` takes these methods only to refuse them in MCP's own way.
    let served =
        ROUTES.iter().filter(|(method, path, ..)| *path != "/mcp" || ![Method::PUT, Method::PATCH].contains(method));
    assert_eq!(
        Described::start(|it| it).routes(),
        served.map(|(method, path, ..)| format!("{method} {path}")).collect()
    );
}

#[test]
fn a_route_needs_a_token_if_and_only_if_it_is_described_so() {
    let api = Described::start(|it| it);
    for route in api.routes() {
        let (method, path) = route.split_once(' ').unwrap();
        if api.operation(&route)["security"] == json!([{"bearer": []}]) {
            api.send(&route, "any", &[("authorization", "Bearer wrong")], Value::Null, 401);
        } else {
            let request = api.server.get(&path.replace(['{', '}'], "")).method(method.parse().unwrap());
            assert_ne!(request.send("").status, 401, "{route}");
        }
    }
}

#[test]
fn each_status_of_chat_is_as_described() {
    let api = Described::start(|it| it);
    let answered = |answer| api.chat(answering(&api.form("Book a room"), answer));
    let late = api.form("Order lunch");
    let mut replies = vec![
        api.chat(json!({"message": "Book a room", "prefer": "chat", "timezone": "Europe/Paris"})),
        api.form("Book a room"),
        api.form("Open the safe"),
        api.form("Buy a desk"),
        api.form("What is the weather like on Mars?"),
        answered(accept(json!({"seats": 3}))),
        answered(json!({"action": "decline"})),
        answered(json!({"action": "cancel"})),
    ];
    for (status, seats) in [(403, 4), (500, 5)] {
        api.backend.reply_once(status, json!({}));
        replies.push(answered(accept(json!({"seats": seats}))));
    }
    let expiry: jiff::Timestamp = late["expires_at"].as_str().unwrap().parse().unwrap();
    wait_until("the question expires", || jiff::Timestamp::now().as_second() > expiry.as_second());
    replies.push(api.chat(answering(&late, accept(json!({"meals": 2})))));

    let kinds = api.document["components"]["schemas"]["ChatReply"]["oneOf"].as_array().unwrap();
    let described: BTreeSet<_> = kinds.iter().map(|kind| kind["properties"]["status"]["const"].as_str()).collect();
    assert_eq!(described, replies.iter().map(|reply| reply["status"].as_str()).collect());
}

#[test]
fn refusals_are_as_described() {
    let api = Described::start(|it| it.env("ASKBACK_MAX_MESSAGE", "100"));
    let refused = |headers: Headers, body, status| api.send("POST /chat", "", headers, body, status);
    refused(&[], json!({"mesage": "Book a room"}), 400);
    refused(&[("origin", "https://elsewhere.example")], json!({"message": "Book a room"}), 403);
    refused(&[], json!({"message": "3", "question_id": "none"}), 404);
    refused(&[], json!({"message": "long ".repeat(30)}), 413);
    api.send("POST /chat", "", &[("idempotency-key", "once")], json!({"message": "Book a room"}), 200);
    refused(&[("idempotency-key", "once")], json!({"message": "Open the safe"}), 422);
    let first = api.form("Book a room");
    api.chat(answering(&first, accept(json!({"seats": 0}))));
    assert_eq!(refused(&[], answering(&first, accept(json!({"seats": 2}))), 409)["question"]["status"], "form");

    api.send("GET /metrics", "", &[("authorization", "Bearer second-token")], Value::Null, 403);
    api.send("GET /questions/{id}", "none", &[("accept", "application/json")], Value::Null, 404);
    api.send("POST /api/session", "", &[], json!({"token": "wrong"}), 401);
    let mcp = [("accept", "application/json, text/event-stream"), ("content-type", "application/json")];
    for (headers, status) in [(&mcp[..0], 406), (&mcp[..1], 415), (&mcp[..], 400)] {
        api.send("POST /mcp", "", headers, json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}), status);
    }
    for route in ["GET /questions/{id}", "GET /api/conversations/{id}", "GET /assets/{name}", "GET /sign-in/oidc"] {
        api.ask(route, "none", 404);
    }
}

#[test]
fn every_described_route_succeeds_as_described() {
    let provider = Provider::start();
    let api = Described::start(|install| provider.trusted_by(install));
    use_the_page(&api);
    use_a_conversation(&api);
    use_mcp(&api);
    use_files(&api);
    use_approvals(&api);
    use_waivers(&api);
    use_an_account(&api);
    let service = format!("Bearer {}", api.server.install.add_token(&["portal", "--service"]));
    api.send(
        "POST /api/sign-in-links",
        "",
        &[("authorization", &service), ("askback-user", "third")],
        Value::Null,
        201,
    );
    api.send("POST /api/session", "", &[], json!({"token": "first-token"}), 204);
    api.ask("DELETE /api/session", "", 204);
    api.ask("DELETE /api/secrets", "?host=https://example.com&name=api_key", 204);
    api.ask("GET /assets/{name}", "chat.js", 200);
    let plain: Vec<_> = api.routes().difference(&api.tried.borrow()).cloned().collect();
    for route in plain {
        api.ask(&route, "", if route.starts_with("GET /sign-in") { 303 } else { 200 });
    }
}

fn use_an_account(api: &Described) {
    let question = api.form("Water the plants")["question_id"].take();
    let question = question.as_str().unwrap();
    api.ask("GET /questions/{id}/sign-in", question, 303);
    let begun = api.server.post(&format!("/questions/{question}/sign-in")).method(reqwest::Method::GET).send("");
    let provider = url::Url::parse(begun.headers["location"].to_str().unwrap()).unwrap();
    api.ask("GET /oauth/callback", &format!("?error=access_denied&{}", provider.query().unwrap()), 303);
}

fn use_approvals(api: &Described) {
    let approver = [("authorization", "Bearer second-token")];
    let call = api.form("Buy a desk")["call_id"].take();
    assert_eq!(api.ask("GET /api/calls", "", 200)[0]["call_id"], call);
    api.ask("GET /api/calls/{id}", call.as_str().unwrap(), 200);
    let request = api.send("GET /api/inbox", "", &approver, Value::Null, 200)[0]["id"].take();
    let request = request.as_str().unwrap();
    api.send("GET /api/inbox/{id}", request, &approver, Value::Null, 200);
    api.send("POST /api/inbox/{id}", request, &approver, json!({"decision": "approve"}), 200);
    assert_eq!(api.ask("DELETE /api/calls/{id}", call.as_str().unwrap(), 200)["status"], "done");
}

/// Only a wrapped tool can be allowed for good.
fn use_waivers(api: &Described) {
    let wrapped =
        WrappedServer::new(&api.server.install, "desk", json!([{"name": "plain", "inputSchema": {"type": "object"}}]));
    api.server.reload(&json!({"sources": [{"mcp": wrapped.source()}]}).to_string());
    let version = api.ask("GET /api/waivers", "", 200)[0]["version"].take();
    let cookie = api.server.cookie_for("first-token");
    let in_browser = [("authorization", ""), ("cookie", &cookie)];
    api.send("PUT /api/waivers/{tool}", "plain", &in_browser, json!({"version": version}), 204);
    api.ask("DELETE /api/waivers/{tool}", "plain", 204);
    api.server.reload(TOOLSET);
}

fn use_files(api: &Described) {
    let uploaded = api.server.post("/api/files?name=notes.txt").send("Some notes").body;
    let described = &api.operation("POST /api/files")["responses"]["201"];
    api.assert_fits(&described["content"]["application/json"]["schema"], &uploaded);
    api.tried.borrow_mut().insert("POST /api/files".into());
    api.ask("GET /api/files/{id}", uploaded["id"].as_str().unwrap(), 200);
}

fn use_the_page(api: &Described) {
    let asked = api.form("Open the safe");
    let id = asked["question_id"].as_str().unwrap();
    api.ask("GET /questions/{id}", id, 200);
    assert!(
        api.send("GET /questions/{id}", id, &[("accept", "application/json")], Value::Null, 200)["question"]
            .is_object()
    );
    assert!(api.send("POST /questions/{id}", id, &[], accept(json!({"api_key": "hush"})), 200)["outcome"].is_object());
}

fn use_a_conversation(api: &Described) {
    let web = Web::start(&api.server);
    let post = |rest: &str, body| {
        api.send(&format!("POST /api/conversations/{{id}}/{rest}"), &web.id, &[], body, 204);
        let items = web.at_rest();
        api.ask("GET /api/conversations/{id}", &web.id, 200);
        items
    };
    let call = calls(&post("messages", json!({"text": "Book a room"}))).remove(0);
    post("answers", Web::filled(&call, json!({"seats": 3})));
    post("calls", json!({"tool": "order_lunch", "arguments": {"meals": 2}}));
    post("calls", json!({"tool": "book_room"}));
    post("stop", Value::Null);
    post("retry", Value::Null);
    assert!(api.ask("GET /api/tools/{name}/records", "order_lunch", 200)[0].is_object());
    assert!(api.ask("GET /api/tools/{name}/records/table", "order_lunch", 200)["rows"][0].is_object());
    assert!(api.ask("GET /api/tools/{name}/records/download", "order_lunch", 200)[0].is_object());
    api.ask("GET /api/toolset", "", 200);
    api.ask("GET /api/insights/thresholds", "", 200);
    assert!(api.ask("GET /api/conversations", "", 200)[0].is_object());

    let events = "GET /api/conversations/{id}/events";
    let schema = &api.operation(events)["responses"]["200"]["content"]["text/event-stream"]["schema"];
    api.assert_fits(schema, &web.events().next("transcript"));
    api.tried.borrow_mut().insert(events.into());
    api.ask("POST /api/conversations", "", 201);
    api.ask("DELETE /api/conversations/{id}", &web.id, 204);
}

fn use_mcp(api: &Described) {
    let client = Mcp::connect(api.server.post("/mcp"), Version::November2025, json!({}));
    let id = client.session_id();
    let session = [
        ("mcp-session-id", id.as_str()),
        ("accept", "application/json, text/event-stream"),
        ("content-type", "application/json"),
    ];
    api.send("POST /mcp", "", &session, json!({"jsonrpc": "2.0", "id": "a", "method": "tools/list"}), 200);
    api.send("POST /mcp", "", &session, json!({"jsonrpc": "2.0", "method": "notifications/initialized"}), 202);
    let (kind, status) = api
        .server
        .post("/mcp")
        .method(Method::GET)
        .header("accept", "text/event-stream")
        .header("mcp-session-id", &id)
        .open();
    assert!(api.operation("GET /mcp")["responses"][status.to_string()]["content"][kind].is_object() && status == 200);
    api.tried.borrow_mut().insert("GET /mcp".into());
    api.send("DELETE /mcp", "", &session, Value::Null, 202);
}

#[test]
fn askback_can_serve_its_own_description_as_tools() {
    let api = Described::start(|it| it);
    let install = Install::demo();
    let written = install.run(&["init", "--openapi", &format!("{}/openapi.json", api.server.url)]);
    assert!(written.success, "{written:?}");
    assert!(written.stdout.contains("Operations to serve: ") && install.run(&["check"]).success, "{written:?}");
}
