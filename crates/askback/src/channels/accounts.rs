//! The way from a question's page to a backend's provider, and back.

use askback_runtime::{Refusal, accounts::Callback};
use axum::{
    Extension, Router,
    extract::{Path, Query, State},
    http::{
        HeaderMap, StatusCode,
        header::{CACHE_CONTROL, REFERRER_POLICY},
    },
    response::{IntoResponse, Redirect, Response},
    routing::get,
};

use askback_core::call::Call;

use crate::http::{Api, Base, Problem, Shared, page_url};

/// Owners register this at the provider, after askback's own address.
const CALLBACK: &str = "/oauth/callback";

/// These are served wherever the page is, so they find the user themselves.
pub fn router() -> Router<Shared> {
    Router::new().route("/questions/{id}/sign-in", get(begin)).route("/oauth/callback", get(finish))
}

pub fn describe(api: &mut Api) {
    api.for_users(
        "GET /questions/{id}/sign-in",
        "beginBackendSignIn",
        "Go to the provider at which a question has the user sign in",
    )
    .gives_nothing(303, "To the provider, or back to the page if that says why not.")
    .refuses(404, "This user has no such question.");
    api.for_users("GET /oauth/callback", "finishBackendSignIn", "Come back from that provider, and carry the call on")
        .gives_nothing(303, "To the question's page.")
        .refuses(403, "Another user began this sign-in.");
}

async fn begin(
    State(shared): State<Shared>,
    Extension(Base(base)): Extension<Base>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let user = shared.visitor(&headers).await?.user;
    let (call, round) = Call::parse_question_id(&id).ok_or(Refusal::NoSuchQuestion)?;
    let id = format!("{call}-{round}");
    let provider = Box::pin(shared.agent.runtime.begin_sign_in(&user, &id, &format!("{base}{CALLBACK}"))).await?;
    Ok(redirect(&provider.map_or_else(|| page_url("", &id), String::from)))
}

async fn finish(
    State(shared): State<Shared>,
    Extension(Base(base)): Extension<Base>,
    Query(callback): Query<Callback>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let user = shared.visitor(&headers).await?.user;
    match Box::pin(shared.agent.runtime.finish_sign_in(&user, &callback, &format!("{base}{CALLBACK}"))).await {
        Err(Refusal::NoSuchQuestion) => Err(Problem::new(
            StatusCode::FORBIDDEN,
            "You did not begin this sign-in. Start again from your own question.",
        )),
        question_id => Ok(redirect(&page_url("", &question_id?))),
    }
}

fn redirect(url: &str) -> Response {
    ([(CACHE_CONTROL, "no-store"), (REFERRER_POLICY, "no-referrer")], Redirect::to(url)).into_response()
}
