//! Each user's own sign-in to a backend, with a provider that is scripted to fail. Real ones are met in Chromium.

use std::collections::HashMap;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Backend, Install, Response, Server, Version, assert_has, assert_says};

const TOOLS: &str = r#"
- name: post_note
  type: http
  confirm: text == 'risky'
  request: { method: POST, url: "${BACKEND_URL}/notes" }
  auth:
    oauth: { client_id: askback, client_secret: hush-hush, scopes: [notes], authorization_url: "${PROVIDER}/authorize", token_url: "${PROVIDER}/token" }
  parameters: [{ name: text, required: true }]
"#;

struct Office {
    backend: Backend,
    provider: Backend,
    server: Server,
}

impl Office {
    fn start() -> Self {
        let (backend, provider) = (Backend::start(), Backend::start());
        let install =
            Install::with_toolset(TOOLS).two_users().env("BACKEND_URL", &backend.url).env("PROVIDER", &provider.url);
        Self { server: install.env("ASKBACK_LOG_LEVEL", "debug").serve(), backend, provider }
    }

    fn get(&self, path: &str, token: &str) -> Response {
        self.server.post(path).method(Method::GET).token(token).send("")
    }

    /// The query that the first user's browser takes to the provider.
    fn begin(&self, asked: &Value) -> HashMap<String, String> {
        let sent_on =
            self.get(&format!("/questions/{}/sign-in", asked["question_id"].as_str().unwrap()), "first-token");
        url::Url::parse(sent_on.headers["location"].to_str().unwrap()).unwrap().query_pairs().into_owned().collect()
    }

    /// Goes there and comes back with `answer`. Gives what the page shows then.
    fn visit(&self, asked: &Value, answer: &str) -> Value {
        let back = self.get(&format!("/oauth/callback?{answer}&state={}", self.begin(asked)["state"]), "first-token");
        assert_eq!(back.status, 303);
        let page = self.server.page(asked);
        crate::support::wait_until("it is at rest", || {
            let shown = page.show().ok();
            !shown["question"].is_null() || !shown["outcome"].is_null()
        });
        page.show().ok()
    }

    fn issue(&self, token: &str, seconds: u32) {
        let refresh = format!("refresh-{token}");
        self.provider.reply_once(
            200,
            json!({"access_token": token, "token_type": "bearer", "refresh_token": refresh, "expires_in": seconds}),
        );
    }

    fn signed_in_for(seconds: u32) -> Self {
        let office = Self::start();
        office.issue("first-access", seconds);
        office.visit(&post(&office.server, "Hello"), "code=c");
        office
    }

    fn tokens_used(&self) -> Vec<Value> {
        self.backend.requests().iter().map(|request| request["headers"]["authorization"].clone()).collect()
    }
}

fn post(server: &Server, text: &str) -> Value {
    server.mcp_without_forms(Version::July2026).call("post_note", json!({"text": text})).reply()
}

#[track_caller]
fn assert_asks_again(shown: &Value, text: &str, why: &str) {
    assert_has(&shown["question"]["fields"][0], json!({"name": "text", "value": text}));
    assert_says(&shown["question"]["fields"][1]["problem"], why);
}

#[test]
fn a_user_signs_in_once_with_pkce_and_their_token_goes_only_to_the_backend() {
    let office = Office::start();
    let asked = post(&office.server, "Hello");
    assert_says(&asked["message"], &format!("needs you to sign in to {}", office.backend.url));
    let query = office.begin(&asked);
    assert_eq!([&query["code_challenge_method"], &query["scope"]], ["S256", "notes"]);
    office.issue("first-access", 3600);
    office.backend.reply_once(200, json!({"seen": "first-access"}));
    let shown = office.visit(&asked, "code=c");
    assert_has(&shown["outcome"], json!({"status": "done", "done": {"result": {"seen": "[hidden]"}}}));
    assert_says(&office.provider.bodies()[0], "code_verifier=");
    assert_eq!(post(&office.server, "Again")["status"], "done");
    assert_eq!(office.backend.bodies(), [json!({"text": "Hello"}), json!({"text": "Again"})]);
    assert_eq!(office.tokens_used(), ["Bearer first-access"; 2]);
    office.server.install.assert_in_no_file("first-access");
    assert!(!office.server.log().contains("first-access") && !office.server.log().contains("hush-hush"));
    assert_eq!(office.server.chat().token("second-token").say("Post note with text \"Hi\"")["status"], "page");
}

#[test]
fn nobody_else_can_finish_a_sign_in_and_no_token_can_be_typed() {
    let office = Office::start();
    let asked = post(&office.server, "Hello");
    let callback = format!("/oauth/callback?code=c&state={}", office.begin(&asked)["state"]);
    office.get(&callback, "second-token").assert_problem(403, "did not begin");
    let page = office.server.page(&asked);
    let account = page.question()["fields"][1]["name"].as_str().unwrap().to_owned();
    page.submit(crate::support::accept(json!({account: "typed"}))).ok();
    assert!(office.provider.requests().is_empty() && office.backend.requests().is_empty());
}

#[test]
fn signing_in_approves_nothing() {
    let office = Office::start();
    office.issue("first-access", 3600);
    let asked = post(&office.server, "risky");
    assert_eq!(office.visit(&asked, "code=c")["question"]["approval"], true);
    assert!(office.backend.requests().is_empty());
    assert_eq!(office.server.page(&asked).approve()["outcome"]["status"], "done");
}

#[test]
fn a_refused_consent_and_a_provider_that_is_down_are_said_and_the_call_keeps_its_values() {
    let office = Office::start();
    let asked = post(&office.server, "Hello");
    assert_asks_again(&office.visit(&asked, "error=access_denied"), "Hello", "You did not allow access");
    office.provider.reply_once(503, json!({}));
    assert_asks_again(&office.visit(&asked, "code=c"), "Hello", "can't be reached");
    office.issue("first-access", 3600);
    assert_eq!(office.visit(&asked, "code=c")["outcome"]["status"], "done");
    assert_eq!(office.backend.bodies(), [json!({"text": "Hello"})]);
}

#[test]
fn a_refused_token_is_refreshed_and_a_revoked_one_asks_for_a_new_sign_in() {
    let office = Office::signed_in_for(3600);
    office.backend.reply_once(401, json!({}));
    office.issue("second-access", 3600);
    assert_eq!(post(&office.server, "Two")["status"], "done");
    office.backend.reply_once(401, json!({}));
    office.provider.reply_once(400, json!({"error": "invalid_grant"}));
    let asked = post(&office.server, "Three");
    assert_says(&asked["message"], "run out or was revoked");
    assert_eq!(office.get("/api/secrets", "first-token").ok(), json!([]));
    office.issue("third-access", 3600);
    assert_eq!(office.visit(&asked, "code=c")["outcome"]["status"], "done");
    assert_has(
        office.backend.requests().last().unwrap(),
        json!({"body": {"text": "Three"}, "headers": {"authorization": "Bearer third-access"}}),
    );
}

#[test]
fn an_outage_during_a_refresh_costs_neither_the_account_nor_the_values() {
    let office = Office::start();
    office.issue("first-access", 0);
    office.provider.reply_once(503, json!({}));
    assert_asks_again(&office.visit(&post(&office.server, "Hello"), "code=c"), "Hello", "can't be reached");
    office.issue("second-access", 3600);
    assert_eq!(post(&office.server, "Later")["status"], "done");
}

#[test]
fn replicas_that_find_a_token_run_out_refresh_it_once() {
    let office = Office::start();
    office.issue("first-access", 0);
    office.issue("second-access", 0);
    office.visit(&post(&office.server, "Hello"), "code=c");
    let replica = office.server.install.serve();
    office.provider.delay(std::time::Duration::from_millis(500));
    office.issue("third-access", 3600);
    std::thread::scope(|scope| {
        for (number, server) in [&office.server, &replica].repeat(3).into_iter().enumerate() {
            scope.spawn(move || assert_eq!(post(server, &number.to_string())["status"], "done"));
        }
    });
    assert_eq!(office.provider.requests().len(), 3);
    assert_eq!(office.tokens_used()[1..], ["Bearer third-access"; 6]);
}

#[test]
fn a_user_sees_their_account_and_disconnects_it() {
    let office = Office::signed_in_for(3600);
    let account = office.get("/api/secrets", "first-token").ok()[0].take();
    assert_has(&account, json!({"host": office.backend.url, "is_account": true}));
    let path = format!("/api/secrets?host={}&name={}", office.backend.url, account["name"].as_str().unwrap());
    assert_eq!(office.server.post(&path).method(Method::DELETE).send("").status, 204);
    assert_eq!(post(&office.server, "Again")["status"], "page");
}

#[test]
fn a_quoted_lifetime_is_read_and_a_passing_refusal_of_a_refresh_keeps_the_account() {
    let office = Office::start();
    office
        .provider
        .reply_once(200, json!({"access_token": "first-access", "refresh_token": "r", "expires_in": "3599"}));
    assert_eq!(office.visit(&post(&office.server, "Hello"), "code=c")["outcome"]["status"], "done");
    office.backend.reply_once(401, json!({}));
    office.provider.reply_once(400, json!({"error": "temporarily_unavailable"}));
    assert_ne!(post(&office.server, "Second")["status"], "done");
    assert_eq!(office.get("/api/secrets", "first-token").ok().as_array().unwrap().len(), 1);
}
