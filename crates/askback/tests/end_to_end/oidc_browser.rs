//! A browser's way to the provider and back, where it can go wrong. Chromium and a real provider cover the rest.

use std::collections::HashMap;

use serde_json::{Value, json};
use url::{Url, form_urlencoded::byte_serialize};

use crate::support::{Install, Provider, Server, assert_has};

/// A browser that has been sent to the provider.
pub struct Visit {
    pub query: HashMap<String, String>,
    cookie: String,
}

impl Visit {
    pub fn begin(server: &Server, next: &str) -> Self {
        let next: String = byte_serialize(next.as_bytes()).collect();
        let sent = server.get(&format!("/sign-in/oidc?next={next}")).send("");
        let query = Url::parse(sent.header("location")).unwrap().query_pairs().into_owned().collect();
        Self { query, cookie: sent.cookie() }
    }

    /// Comes back to `server`, which is given an ID token with these changes. Gives where it leads, and the cookie.
    pub fn finish(&self, provider: &Provider, server: &Server, changes: Value) -> (String, String) {
        let mut claims = json!({"aud": Provider::CLIENT, "nonce": self.query["nonce"]});
        claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        provider.hand_out(provider.token(claims));
        let back = server.get(&format!("/sign-in/callback?code=any&state={}", self.query["state"]));
        let response = back.header("cookie", &self.cookie).send("");
        (response.header("location").into(), response.cookie())
    }
}

fn start() -> (Provider, Server) {
    let provider = Provider::start();
    let server = provider.trusted_by(Install::demo()).serve();
    (provider, server)
}

#[test]
fn another_process_can_finish_a_sign_in_and_both_honour_it() {
    let (provider, server) = start();
    let other = server.install.serve();
    let visit = Visit::begin(&server, "/questions/abc-1");
    let (next, cookie) = visit.finish(&provider, &other, json!({"email": "a@b.example"}));
    assert_eq!(next, "/questions/abc-1");
    for server in [server, other] {
        let session = server.session_by_cookie(&cookie).ok();
        assert_has(&session, json!({"user": "oidc:first", "user_name": "a@b.example", "owner": false}));
    }
}

#[test]
fn the_way_back_leads_only_to_the_chat_or_a_page() {
    let (provider, server) = start();
    let lands = |next| Visit::begin(&server, next).finish(&provider, &server, json!({})).0;
    assert_eq!(lands("/#/c/abc"), "/#/c/abc");
    for next in
        ["https://other.example", "//other.example", "/\\other.example", "/questions/../sign-in", "/#\r\nx: y", ""]
    {
        assert_eq!(lands(next), "/");
    }
}

#[test]
fn an_id_token_for_another_sign_in_or_client_signs_nobody_in() {
    let (provider, server) = start();
    for changes in [
        json!({"nonce": "another"}),
        json!({"nonce": null}),
        json!({"aud": "another-client"}),
        json!({"aud": [Provider::CLIENT, "another-client"], "azp": "another-client"}),
        json!({"exp": 1_000_000}),
    ] {
        let ended = Visit::begin(&server, "/#/insights").finish(&provider, &server, changes);
        assert_eq!(ended, ("/?sign-in=refused#/insights".into(), String::new()));
    }
}

#[test]
fn a_browser_cannot_finish_anothers_sign_in() {
    let (provider, server) = start();
    let [theirs, own] = [(); 2].map(|()| Visit::begin(&server, "/"));
    let renamed = own.cookie.replace(&own.query["state"], &theirs.query["state"]);
    for cookie in [String::new(), own.cookie, renamed] {
        let ended = Visit { cookie, query: theirs.query.clone() }.finish(&provider, &server, json!({}));
        assert_eq!(ended, ("/?sign-in=expired".into(), String::new()));
    }
}

#[test]
fn a_provider_that_fails_on_the_way_is_named_as_the_cause() {
    let (provider, server) = start();
    let visit = Visit::begin(&server, "/");
    provider.set_down(true);
    assert_eq!(visit.finish(&provider, &server, json!({})).0, "/?sign-in=unreachable");
}

#[test]
fn a_session_ends_with_its_provider() {
    let (provider, server) = start();
    let (_, cookie) = Visit::begin(&server, "/").finish(&provider, &server, json!({}));
    let another = Provider::start();
    assert_eq!(another.trusted_by(server.install.clone()).serve().session_by_cookie(&cookie).status, 401);
}
