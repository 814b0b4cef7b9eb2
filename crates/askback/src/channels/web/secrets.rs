//! The secrets that are remembered for a user: they can see which there are, and have one forgotten.

use askback_runtime::RememberedSecret;
use axum::{
    Json, Router,
    extract::{Query, State, rejection::QueryRejection},
    http::HeaderMap,
    response::NoContent,
    routing::get,
};
use serde::Deserialize;

use crate::{
    channels::language,
    http::{Problem, Shared},
};

#[derive(Deserialize)]
struct Named {
    host: String,
    name: String,
}

/// These are served wherever the page is, so they find the user themselves.
pub fn router() -> Router<Shared> {
    Router::new().route("/api/secrets", get(list).delete(forget))
}

async fn list(State(shared): State<Shared>, headers: HeaderMap) -> Result<Json<Vec<RememberedSecret>>, Problem> {
    let user = shared.visitor(&headers).await?.user;
    Ok(Json(shared.agent.runtime.secrets_of(&user, language::of_page(&shared, &headers)).await?))
}

async fn forget(
    State(shared): State<Shared>,
    headers: HeaderMap,
    named: Result<Query<Named>, QueryRejection>,
) -> Result<NoContent, Problem> {
    let user = shared.visitor(&headers).await?.user;
    let Query(Named { host, name }) =
        named.map_err(|_| Problem::bad_request("Name the secret's `host` and `name`."))?;
    shared.agent.runtime.forget_secret_of(&user, &host, &name).await?;
    Ok(NoContent)
}
