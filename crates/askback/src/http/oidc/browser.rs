//! Signs a browser in at the provider: an authorization code, with PKCE, state and a nonce.
//!
//! All that the way back needs is in a sealed cookie, so any replica can finish what another began.

use anyhow::{Context, ensure};
use askback_runtime::{Refusal, random};
use axum::{
    Extension, Json,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header::CONTENT_TYPE},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::form_urlencoded;

use super::{
    Client, Fault, Oidc,
    claims::Claims,
    discovery::{self, Configuration},
    profile::TokenKind,
};
use crate::http::{
    Base, Problem, Shared,
    cookies::{self, Session, SetCookie},
};

/// How long a user has at the provider.
const ATTEMPT_LIFE: SignedDuration = SignedDuration::from_mins(15);
const CALLBACK: &str = "/sign-in/callback";
/// The most bytes in the address to go back to.
const LONGEST_NEXT: usize = 200;

/// How a browser can sign in, besides with a token.
#[derive(Serialize, JsonSchema)]
pub struct SignInWays {
    /// Where to go to sign in at the company's provider, if there is one. It takes `next`, a path to come back to.
    provider_url: Option<String>,
    /// What to call whoever is signed in already.
    signed_in_as: Option<String>,
}

/// One visit to the provider. Its cookie is named after its state, so several tabs can each have one.
#[derive(Serialize, Deserialize)]
struct Attempt {
    nonce: String,
    verifier: String,
    next: String,
    until: Timestamp,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct BeginQuery {
    next: String,
    /// Set to have the provider ask who it is, though it knows the browser.
    again: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CallbackQuery {
    state: String,
    code: String,
    error: Option<String>,
}

pub(super) async fn ways(
    State(shared): State<Shared>,
    Extension(Base(base)): Extension<Base>,
    headers: HeaderMap,
) -> Json<SignInWays> {
    let signed_in_as = shared.visitor(&headers).await.ok().map(|visitor| visitor.name().to_owned());
    // The attempt's cookie must be set on the host that the provider returns to.
    Json(SignInWays { provider_url: client(&shared).is_ok().then(|| format!("{base}/sign-in/oidc")), signed_in_as })
}

pub(super) async fn begin(
    State(shared): State<Shared>,
    Extension(Base(base)): Extension<Base>,
    headers: HeaderMap,
    Query(query): Query<BeginQuery>,
) -> Result<Response, Problem> {
    let (oidc, client) = client(&shared)?;
    let next = own_page(&query.next);
    let endpoint = oidc.provider.published().await.and_then(|published| {
        let url = discovery::safe_url(&published.configuration.authorization_endpoint).map_err(unreachable)?;
        Ok((url, scopes(&published.configuration, &oidc.scopes)))
    });
    let (mut url, scopes) = match endpoint {
        Ok(endpoint) => endpoint,
        Err(fault) => return Ok(back_with(next, &fault).into_response()),
    };
    let (state, until) = (random::secret(), Timestamp::now() + ATTEMPT_LIFE);
    let attempt = Attempt { nonce: random::secret(), verifier: random::secret(), next: next.into(), until };
    url.query_pairs_mut()
        .extend_pairs([
            ("response_type", "code"),
            ("client_id", &client.id),
            ("redirect_uri", &format!("{base}{CALLBACK}")),
            ("scope", &scopes),
            ("state", &state),
            ("nonce", &attempt.nonce),
            ("code_challenge", &BASE64.encode(Sha256::digest(&attempt.verifier))),
            ("code_challenge_method", "S256"),
        ])
        .extend_pairs(query.again.map(|_| ("prompt", "login")));
    let sealed = shared.guard.users.sealer.seal(&attempt, &binding(&state)).map_err(|_| Refusal::Crashed)?;
    let cookie = cookies::write(&shared, &headers, &cookie_name(&state), &sealed, CALLBACK, ATTEMPT_LIFE);
    Ok(([cookie], Redirect::to(url.as_str())).into_response())
}

pub(super) async fn finish(
    State(shared): State<Shared>,
    Extension(Base(base)): Extension<Base>,
    headers: HeaderMap,
    Query(callback): Query<CallbackQuery>,
) -> Result<(AppendHeaders<Vec<SetCookie>>, Redirect), Problem> {
    let (oidc, client) = client(&shared)?;
    let name = cookie_name(&callback.state);
    let attempt = cookies::read(&headers)
        .filter(|(other, _)| *other == name)
        .find_map(|(_, text)| shared.guard.users.sealer.open::<Attempt>(text, &binding(&callback.state)));
    // A browser without the attempt's cookie may have been led here to finish someone else's sign-in.
    let Some(attempt) = attempt.filter(|attempt| Timestamp::now() < attempt.until) else {
        return Ok((AppendHeaders(Vec::new()), Redirect::to("/?sign-in=expired")));
    };
    let mut changes = vec![cookies::write(&shared, &headers, &name, "", CALLBACK, SignedDuration::ZERO)];
    let claims = oidc.redeem(client, &callback, &attempt, &base).await;
    let next = match claims.and_then(|claims| Ok((oidc.admitted_user(&claims)?, claims))) {
        Ok((user, claims)) => {
            let (user, name) = (oidc.describe(user, &claims, TokenKind::Id, &shared.guard.users).await?, claims.name());
            changes.push(Session::start(&shared, &headers, user, name, client.session_credential.clone()).await?);
            Redirect::to(&attempt.next)
        }
        Err(fault) => back_with(&attempt.next, &fault),
    };
    Ok((AppendHeaders(changes), next))
}

impl Oidc {
    async fn redeem(
        &self,
        client: &Client,
        callback: &CallbackQuery,
        attempt: &Attempt,
        base: &str,
    ) -> Result<Claims, Fault> {
        if let Some(error) = &callback.error {
            return Err(provider_error(error));
        }
        let grant = [
            ("grant_type", "authorization_code"),
            ("code", &callback.code),
            ("redirect_uri", &format!("{base}{CALLBACK}")),
            ("code_verifier", &attempt.verifier),
        ];
        let published = self.provider.published().await?;
        let reply = self.exchange(client, &published.configuration, &grant).await.map_err(unreachable)?;
        let token = reply["id_token"]
            .as_str()
            .ok_or_else(|| provider_error(reply["error"].as_str().unwrap_or("no ID token")))?;
        let claims = self.provider.verify(token).await?;
        match claims.answers(&client.id, &attempt.nonce) {
            true => Ok(claims),
            false => Err(Fault::refused("the ID token is for another sign-in")),
        }
    }

    /// The token endpoint's reply, be it tokens or a refusal.
    async fn exchange(
        &self,
        client: &Client,
        provider: &Configuration,
        grant: &[(&str, &str)],
    ) -> anyhow::Result<Value> {
        let mut request = self.provider.http.post(discovery::safe_url(&provider.token_endpoint)?);
        let mut form = grant.to_vec();
        let methods = &provider.token_endpoint_auth_methods_supported;
        match &client.secret {
            Some(secret) if is_offered(methods, "client_secret_basic") => {
                let encoded = |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
                request = request.basic_auth(encoded(&client.id), Some(encoded(secret)));
            }
            Some(secret) => form.extend([("client_id", client.id.as_str()), ("client_secret", secret)]),
            None => form.push(("client_id", &client.id)),
        }
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(body);
        let (status, reply) = discovery::send(request).await?;
        ensure!(!status.is_server_error(), "its token endpoint answered {status}");
        serde_json::from_slice(&reply).with_context(|| format!("its token endpoint answered {status}, and not in JSON"))
    }
}

fn client(shared: &Shared) -> Result<(&Oidc, &Client), Problem> {
    let both = shared.guard.users.oidc.as_ref().and_then(|oidc| Some((oidc, oidc.client.as_ref()?)));
    both.ok_or_else(|| {
        Problem::new(StatusCode::NOT_FOUND, "Browsers sign in at a provider only with --oidc-client-id.")
    })
}

fn cookie_name(state: &str) -> String {
    format!("askback_{state}")
}

fn binding(state: &str) -> [&[u8]; 2] {
    [b"sign-in attempt", state.as_bytes()]
}

fn is_offered(offers: &Option<Vec<String>>, wanted: &str) -> bool {
    offers.as_ref().is_none_or(|offers| offers.iter().any(|offer| offer == wanted))
}

/// A provider may refuse a scope that it lists but has not granted this client, so only the operator can add `groups`.
fn scopes(provider: &Configuration, configured: &[String]) -> String {
    let for_groups = configured.iter().map(String::as_str).filter(|scope| *scope == "groups");
    let for_a_name = ["email", "profile"].into_iter().filter(|scope| is_offered(&provider.scopes_supported, scope));
    ["openid"].into_iter().chain(for_a_name).chain(for_groups).collect::<Vec<_>>().join(" ")
}

/// `next` if it is the chat or a page, and otherwise the chat.
fn own_page(next: &str) -> &str {
    let rest = next.strip_prefix("/#").or_else(|| next.strip_prefix("/questions/"));
    let is_plain = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_".contains(&byte));
    if next.len() <= LONGEST_NEXT && rest.is_some_and(is_plain) { next } else { "/" }
}

/// Goes back to the sign-in screen, which has the words for each fault.
fn back_with(next: &str, fault: &Fault) -> Redirect {
    let code = match fault {
        Fault::Unreachable => "unreachable",
        Fault::Refused(reason) => {
            log::warn!(reason = reason.as_str(); "oidc_sign_in_refused");
            "refused"
        }
    };
    let (path, fragment) = next.split_at(next.find('#').unwrap_or(next.len()));
    Redirect::to(&format!("{path}?sign-in={code}{fragment}"))
}

/// An OAuth error code. It may come by way of the browser, so little of it reaches the log.
fn provider_error(code: &str) -> Fault {
    const LONGEST_CODE: usize = 60;
    let code: String = code.chars().filter(|letter| matches!(letter, ' '..='~')).take(LONGEST_CODE).collect();
    Fault::refused(format!("the provider answered: {code}"))
}

fn unreachable(error: anyhow::Error) -> Fault {
    log::warn!(error = format!("{error:#}"); "oidc_provider_unreachable");
    Fault::Unreachable
}
