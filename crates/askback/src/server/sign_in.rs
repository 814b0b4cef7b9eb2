//! Signs a browser in, by a single-use link or a token, and knows it afterwards by a cookie.

use axum::{
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, NoContent, Redirect},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Body, Problem, Shared};
use askback_core::call::Call;

use crate::{channels::page::page_url, runtime::Refusal, seal::Sealer, user::User};

/// How long a browser stays signed in.
const LIFE: SignedDuration = SignedDuration::from_hours(14 * 24);
const BINDING: &[&[u8]] = &[b"cookie"];

/// What the cookie holds, sealed.
#[derive(Serialize, Deserialize)]
pub(super) struct Pass {
    pub user: User,
    /// The hash of the token that it was given for. When that token goes, so does the pass.
    pub token: String,
    until: Timestamp,
}

/// Cookies don't keep ports apart, so each installation, and each of its ports, has a name of its own.
fn cookie_name(sealer: &Sealer, request: &HeaderMap) -> String {
    let port = request.get(header::HOST).and_then(|host| host.to_str().ok()?.rsplit_once(':')?.1.parse::<u16>().ok());
    format!("askback-{}{}", sealer.name(), port.map(|port| format!("-{port}")).unwrap_or_default())
}

impl Pass {
    pub fn of(headers: &HeaderMap, sealer: &Sealer, is_ours: impl Fn(&Self) -> bool) -> Option<Self> {
        let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
        let cookies = lines.flat_map(|line| line.split(';')).filter_map(|cookie| cookie.trim().split_once('='));
        let mut passes = cookies
            .filter(|(name, _)| name.starts_with("askback-"))
            .filter_map(|(_, text)| sealer.open::<Self>(text, BINDING));
        passes.find(|pass| Timestamp::now() < pass.until && is_ours(pass))
    }
}

/// Behind a proxy that speaks HTTPS, the cookie is never to travel without it.
fn cookie(shared: &Shared, request: &HeaderMap, text: &str, life: SignedDuration) -> [(header::HeaderName, String); 1] {
    let name = cookie_name(&shared.agent.runtime.sealer, request);
    let is_https = |name| request.get(name).is_some_and(|value| value.as_bytes().starts_with(b"https"));
    let secure = if is_https("origin") || is_https("x-forwarded-proto") { "; Secure" } else { "" };
    [(header::SET_COOKIE, format!("{name}={text}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{secure}", life.as_secs()))]
}

fn admit(
    shared: &Shared,
    request: &HeaderMap,
    user: User,
    token: String,
) -> Result<impl IntoResponse + use<>, Problem> {
    let pass = shared.agent.runtime.sealer.seal(&Pass { user, token, until: Timestamp::now() + LIFE }, BINDING);
    Ok(cookie(shared, request, &pass.map_err(|_| Refusal::Crashed)?, LIFE))
}

#[derive(Deserialize)]
pub(super) struct Link {
    #[serde(default)]
    code: String,
    /// The question whose page to go on to.
    #[serde(default)]
    question: String,
}

/// The address that spends `code`, and then leads to the page of `question`, or with none, to the chat.
pub fn link(base: &str, code: &str, question: &str) -> String {
    format!("{base}/sign-in?code={code}{}{question}", if question.is_empty() { "" } else { "&question=" })
}

pub(super) async fn by_link(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Query(link): Query<Link>,
) -> Result<impl IntoResponse, Problem> {
    let user = shared.agent.runtime.store.spend_sign_in_code(&link.code).await.map_err(Refusal::from)?;
    let page = Call::parse_question_id(&link.question).map(|(call, round)| page_url("", &format!("{call}-{round}")));
    let next = Redirect::to(page.as_deref().unwrap_or("/"));
    Ok(match user.and_then(|user| Some((shared.guard.token_of(&user)?, user))) {
        Some((token, user)) => (admit(&shared, &headers, user, token)?.into_response().headers().clone(), next),
        None if page.is_some() || shared.guard.user(&headers, &shared.agent.runtime).is_ok() => {
            (HeaderMap::new(), next)
        }
        None => (HeaderMap::new(), Redirect::to("/#/used-link")),
    })
}

#[derive(Deserialize)]
pub(super) struct Credentials {
    token: String,
}

pub(super) async fn by_token(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Body(given): Body<Credentials>,
) -> Result<impl IntoResponse, Problem> {
    let (user, token) = shared.guard.bearer(&given.token)?;
    Ok((StatusCode::NO_CONTENT, admit(&shared, &headers, user, token)?))
}

pub(super) async fn sign_out(State(shared): State<Shared>, headers: HeaderMap) -> impl IntoResponse {
    (cookie(&shared, &headers, "", SignedDuration::ZERO), NoContent)
}
