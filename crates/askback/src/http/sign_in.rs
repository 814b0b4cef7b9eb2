//! Signs a browser in, by a single-use link or a token, and out.

use askback_core::call::Call;
use askback_runtime::Refusal;
use axum::{
    Extension, Json,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header::CACHE_CONTROL},
    response::{IntoResponse, NoContent, Redirect},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Base, Body, Problem, Shared, Visitor,
    cookies::{Session, SignedInWith},
    page_url,
    users::{TokenHolder, unknown_token},
};

#[derive(Deserialize)]
pub(super) struct Link {
    #[serde(default)]
    code: String,
    /// The question whose page to go on to.
    #[serde(default)]
    question: String,
    /// `1` to go on to a page that is made for a frame.
    #[serde(default)]
    embed: String,
    /// `1` to go straight on to the provider at which the question has the user sign in.
    #[serde(default)]
    onward: String,
}

/// The address that spends `code`, and then leads to the page of `question`, or with none, to the chat.
pub fn link(base: &str, code: &str, question: &str) -> String {
    format!("{base}/sign-in?code={code}{}{question}", if question.is_empty() { "" } else { "&question=" })
}

#[derive(Serialize, JsonSchema)]
pub(super) struct NewLink {
    /// It signs a browser in, once.
    url: String,
}

/// A service's users have no token of their own, so it sends their browsers here with a link.
pub(super) async fn new_link(
    State(shared): State<Shared>,
    Extension(visitor): Extension<Visitor>,
    Extension(Base(base)): Extension<Base>,
) -> Result<impl IntoResponse, Problem> {
    let refusal = || Problem::new(StatusCode::FORBIDDEN, "Only a service token can ask for a sign-in link.");
    let service = visitor.service.ok_or_else(refusal)?;
    let code = shared.guard.users.store.new_sign_in_code(&visitor.user, Some(&service)).await.map_err(Refusal::from)?;
    Ok((StatusCode::CREATED, [(CACHE_CONTROL, "no-store")], Json(NewLink { url: link(&base, &code, "") })))
}

pub(super) async fn by_link(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Query(link): Query<Link>,
) -> Result<impl IntoResponse, Problem> {
    let spent = shared.guard.users.store.spend_sign_in_code(&link.code).await.map_err(Refusal::from)?;
    let page = Call::parse_question_id(&link.question).map(|(call, round)| page_url("", &format!("{call}-{round}")));
    let onward = if link.onward == "1" && page.is_some() { "/sign-in" } else { "" };
    let next = format!("{}{onward}{}", page.as_deref().unwrap_or("/"), if link.embed == "1" { "?embed=1" } else { "" });
    let signed_in = spent.and_then(|(user, service)| {
        Some((service.map(SignedInWith::ServiceToken).or_else(|| shared.guard.users.listed_token_of(&user))?, user))
    });
    let (cookie, next) = match signed_in {
        Some((credential, user)) => (Some([Session::start(&shared, &headers, user, None, credential).await?]), next),
        // A question's page says who is signed in, and shows the question only if it is theirs.
        None if page.is_some() && shared.visitor(&headers).await.is_ok() => (None, next),
        None => (None, format!("{next}#/used-link")),
    };
    Ok((cookie, Redirect::to(&next)))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Credentials {
    token: String,
}

pub(super) async fn by_token(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Body(given): Body<Credentials>,
) -> Result<impl IntoResponse, Problem> {
    match shared.guard.users.token_holder(&given.token).await?.ok_or_else(unknown_token)? {
        TokenHolder::User(user, credential) => {
            Ok(([Session::start(&shared, &headers, user, None, credential).await?], NoContent))
        }
        TokenHolder::Service(..) => {
            Err(Problem::new(StatusCode::FORBIDDEN, "A service token can't sign a browser in."))
        }
    }
}

pub(super) async fn sign_out(State(shared): State<Shared>, headers: HeaderMap) -> Result<impl IntoResponse, Problem> {
    Ok(([Session::end(&shared, &headers).await?], NoContent))
}
