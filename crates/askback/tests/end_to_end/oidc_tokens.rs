//! A provider's bearer tokens: which pass, whose they are, and what a client is told.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use jsonwebtoken::{EncodingKey, Header};
use serde_json::json;

use crate::support::{Install, Provider, Server, assert_has, at_once, wait_until};

fn start(install: Install) -> (Provider, Server) {
    let provider = Provider::start();
    let server = provider.trusted_by(install).serve();
    (provider, server)
}

#[test]
fn a_token_that_is_wrong_in_any_one_way_is_refused_with_the_reason() {
    let (provider, server) = start(Install::demo());
    let now = jiff::Timestamp::now().as_second();
    let claims = provider.claims(json!({}));
    let unsigned = format!("{}.{}.", BASE64.encode(r#"{"alg":"none"}"#), BASE64.encode(claims.to_string()));
    let header = Header { kid: Some("shared".into()), ..Header::default() };
    let symmetric = jsonwebtoken::encode(&header, &claims, &EncodingKey::from_secret(b"shared").unwrap()).unwrap();
    for (token, reason) in [
        (provider.token(json!({"exp": now - 5})), "expired"),
        (provider.token(json!({"exp": null})), "no `exp`"),
        (provider.token(json!({"nbf": now + 300})), "not valid yet"),
        (provider.token(json!({"aud": "another-api"})), "another audience"),
        (provider.token(json!({"aud": null})), "no `aud`"),
        (provider.token(json!({"iss": "https://other.example"})), "another issuer"),
        (provider.token(json!({"iss": null})), "no `iss`"),
        (provider.token(json!({"sub": ""})), "no `sub`"),
        (provider.token(json!({"sub": "first\u{0}"})), "control character"),
        (provider.signed(2, Some(1), json!({})), "signature"),
        (unsigned, "not a signed JWT"),
        (symmetric, "shared secret"),
    ] {
        let response = server.session_by_token(&token);
        response.assert_problem(401, reason);
        assert!(response.header("www-authenticate").ends_with(r#"error="invalid_token""#));
    }
    server.session_by_token(&provider.token(json!({}))).ok();
}

#[test]
fn an_id_token_is_no_access_token_even_with_our_audience() {
    let (provider, server) = start(Install::demo());
    let both = json!(["another-client", Provider::AUDIENCE]);
    for claims in [json!({"aud": both, "azp": "another-client"}), json!({"nonce": "n"}), json!({"token_use": "id"})] {
        server.session_by_token(&provider.token(claims)).assert_problem(401, "ID token");
    }
    server.session_by_token(&provider.token(json!({"aud": Provider::CLIENT}))).assert_problem(401, "audience");
    server.session_by_token(&provider.token(json!({"aud": both, "azp": "another-client", "scope": "email"}))).ok();
}

#[test]
fn a_token_that_has_passed_stops_when_it_expires() {
    let (provider, server) = start(Install::demo());
    let token = provider.token(json!({"exp": jiff::Timestamp::now().as_second() + 5}));
    server.session_by_token(&token).ok();
    wait_until("it is refused", || server.session_by_token(&token).status == 401);
}

#[test]
fn a_providers_user_is_never_a_tokens_user_or_an_owner_unasked() {
    let (provider, server) = start(Install::demo().two_users());
    for subject in ["first", "owner"] {
        let session = server.session_by_token(&provider.token(json!({"sub": subject}))).ok();
        assert_has(&session, json!({"user": format!("oidc:{subject}"), "owner": false}));
    }
    assert_has(&server.session_by_token("first-token").ok(), json!({"user": "first", "owner": true}));
}

#[test]
fn a_providers_user_is_an_owner_when_named() {
    let (provider, server) = start(Install::demo().flag("--owner=oidc:first"));
    assert_eq!(server.get("/metrics").token(&provider.token(json!({}))).send("").status, 200);
}

#[test]
fn an_email_names_a_user_only_if_it_is_verified() {
    let (provider, server) = start(Install::demo().flag("--oidc-user-claim=email"));
    let with = |flag| server.session_by_token(&provider.token(json!({"email": "a@b.example", "email_verified": flag})));
    for flag in [json!(false), json!("false"), json!(null)] {
        with(flag).assert_problem(401, "not verified");
    }
    assert_eq!(with(json!(true)).ok()["user"], "oidc:a@b.example");
}

#[test]
fn a_new_key_works_at_once_and_the_withdrawn_one_no_longer() {
    for naming in [Some(2), None] {
        let (provider, server) = start(Install::demo());
        server.session_by_token(&provider.token(json!({}))).ok();
        provider.publish(&[2]);
        server.session_by_token(&provider.signed(2, naming, json!({}))).ok();
        server.session_by_token(&provider.token(json!({"sub": "second"}))).assert_problem(401, "signature");
    }
}

#[test]
fn many_unknown_keys_cost_few_fetches() {
    let (provider, server) = start(Install::demo());
    let tokens: Vec<_> = (10..50).map(|key| provider.signed(key, Some(key), json!({}))).collect();
    at_once(tokens.len(), |index| server.session_by_token(&tokens[index]).assert_problem(401, "signature"));
    assert!(provider.key_fetches() <= 5, "{}", provider.key_fetches());
}

#[test]
fn a_provider_that_is_down_gives_503_until_it_is_back_and_other_tokens_still_work() {
    let provider = Provider::start();
    provider.set_down(true);
    let server = provider.trusted_by(Install::demo().two_users()).serve();
    let token = provider.token(json!({}));
    server.session_by_token(&token).assert_problem(503, "provider can't be reached");
    assert!(!server.events("oidc_provider_unreachable").is_empty());
    server.session_by_token("first-token").ok();
    provider.set_down(false);
    wait_until("the token passes", || server.session_by_token(&token).status == 200);
}

#[test]
fn known_keys_outlast_an_outage() {
    let (provider, server) = start(Install::demo());
    server.session_by_token(&provider.token(json!({}))).ok();
    provider.set_down(true);
    assert_eq!(server.session_by_token(&provider.signed(2, Some(2), json!({}))).status, 503);
    server.session_by_token(&provider.token(json!({"sub": "second"}))).ok();
}

#[test]
fn a_client_with_no_token_is_led_to_the_provider() {
    let (provider, server) =
        start(Install::demo().flag("--public-url=https://ask.example").flag("--oidc-scopes=ask,act"));
    for (route, resource) in [("/mcp", "/mcp"), ("/chat", "")] {
        let path = format!("/.well-known/oauth-protected-resource{resource}");
        assert_eq!(
            server.post(route).token("").send("{}").header("www-authenticate"),
            format!(r#"Bearer resource_metadata="https://ask.example{path}", scope="ask act""#)
        );
        assert_has(
            &server.get(&path).send("").ok(),
            json!({
                "resource": format!("https://ask.example{resource}"),
                "authorization_servers": [provider.url],
                "scopes_supported": ["ask", "act"],
            }),
        );
    }
}

#[test]
fn with_a_provider_no_first_token_is_made() {
    let (_provider, server) = start(Install::demo().on_sqlite());
    assert!(!server.install.path("data/token").exists());
    assert!(!server.welcome().contains("sign-in?code"));
}

#[test]
fn unsafe_or_partial_settings_are_refused_at_the_start() {
    let provider = Provider::start();
    let issuer = format!("--oidc-issuer={}", provider.url);
    for (flags, why) in [
        (vec![issuer.as_str()], "--oidc-audience"),
        (vec!["--oidc-client-id=web"], "--oidc-issuer"),
        (vec!["--oidc-issuer=http://login.invalid", "--oidc-audience=api"], "https"),
        (vec![&issuer, "--oidc-audience=api", "--oidc-user-claim=preferred_username"], "choose that claim"),
        (vec![&issuer, "--oidc-audience=api", "--no-auth"], "--no-auth"),
    ] {
        let ended = Install::demo().run(&[vec!["demo", "--port=0"], flags].concat());
        assert!(!ended.success && ended.stderr.contains(why), "{ended:?}");
    }
}
