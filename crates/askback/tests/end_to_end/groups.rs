//! A user's groups, from the provider's tokens to the backend.

use serde_json::{Value, json};

use crate::{
    oidc_browser::Visit,
    support::{Backend, Chat, Install, Provider, Server, assert_has},
};

const TOOLSET: &str = r#"
- name: open_door
  description: Open the door.
  examples: [Open the door]
  type: http
  request: { method: POST, url: "${BACKEND_URL}/door", body: { groups: "{{ user.groups }}" } }
"#;

struct Company {
    provider: Provider,
    backend: Backend,
    server: Server,
}

impl Company {
    fn start() -> Self {
        let provider = Provider::start();
        let backend = Backend::start();
        let install = Install::with_toolset(TOOLSET).env("BACKEND_URL", &backend.url);
        let server = provider.trusted_by(install).serve();
        Self { provider, backend, server }
    }

    /// The groups that the backend is sent for a call made in `chat`.
    fn groups_sent(&self, chat: Chat) -> Value {
        assert_has(&chat.say("Open the door"), json!({"status": "done"}));
        self.backend.bodies().pop().unwrap()["groups"].take()
    }

    fn groups_sent_for_token(&self, claims: Value) -> Value {
        self.groups_sent(self.server.chat().token(&self.provider.token(claims)))
    }

    /// Signs a browser in with an ID token that has these claims, and gives its cookie.
    fn sign_in(&self, claims: Value) -> String {
        Visit::begin(&self.server, "/").finish(&self.provider, &self.server, claims).1
    }

    fn groups_sent_for_cookie(&self, cookie: &str) -> Value {
        self.groups_sent(self.server.chat().token("").header("cookie", cookie))
    }
}

#[test]
fn a_request_sees_the_groups_of_the_token_that_it_is_made_with() {
    let company = Company::start();
    assert_eq!(company.groups_sent_for_token(json!({"groups": ["finance", "staff"]})), json!(["finance", "staff"]));
    assert_eq!(company.groups_sent_for_token(json!({"groups": ["staff"]})), json!(["staff"]));
}

#[test]
fn a_single_group_need_not_be_in_a_list() {
    assert_eq!(Company::start().groups_sent_for_token(json!({"groups": "staff"})), json!(["staff"]));
}

#[test]
fn only_texts_are_groups() {
    let claims = json!({"groups": [7, "staff", {"name": "finance"}, null]});
    assert_eq!(Company::start().groups_sent_for_token(claims), json!(["staff"]));
}

#[test]
fn a_token_without_the_claim_gives_an_empty_list() {
    assert_eq!(Company::start().groups_sent_for_token(json!({})), json!([]));
}

#[test]
fn a_browser_has_the_groups_that_it_signed_in_with() {
    let company = Company::start();
    let cookie = company.sign_in(json!({"groups": ["finance", "staff"]}));
    assert_eq!(company.groups_sent_for_cookie(&cookie), json!(["finance", "staff"]));
}

#[test]
fn a_browser_has_all_its_groups_however_many_and_follows_later_tokens() {
    let company = Company::start();
    let groups: Vec<_> = (0..200).map(|number| format!("{number:036}")).collect();
    let cookie = company.sign_in(json!({"groups": groups}));
    assert!(cookie.len() <= 4096, "{} bytes", cookie.len());
    assert_eq!(company.groups_sent_for_cookie(&cookie), json!(groups));
    company.groups_sent_for_token(json!({"groups": ["staff"]}));
    assert_eq!(company.groups_sent_for_cookie(&cookie), json!(["staff"]));
}

#[test]
fn a_browser_asks_for_the_scope_groups_only_if_the_operator_names_it() {
    let provider = Provider::start();
    let scope = |scopes| {
        let server = provider.trusted_by(Install::demo()).env("ASKBACK_OIDC_SCOPES", scopes).serve();
        Visit::begin(&server, "/").query["scope"].clone()
    };
    assert_eq!(scope("tools"), "openid email profile");
    assert_eq!(scope("tools,groups"), "openid email profile groups");
}
