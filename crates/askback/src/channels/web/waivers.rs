//! The wrapped tools that a user has allowed for good: seeing them, allowing one, and taking that back.

use askback_runtime::Waivable;
use axum::{
    Json, Router,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::NoContent,
    routing::{get, put},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    channels::language,
    http::{Body, Problem, Shared},
};

/// Allows a tool for good.
#[derive(Deserialize, JsonSchema)]
pub(super) struct NewWaiver {
    /// The tool's `version` in the list, or the `waiver` of its question.
    version: String,
}

/// These are served wherever the page is, so they find the user themselves.
pub fn router() -> Router<Shared> {
    Router::new().route("/api/waivers", get(list)).route("/api/waivers/{tool}", put(add).delete(end))
}

async fn list(State(shared): State<Shared>, headers: HeaderMap) -> Result<Json<Vec<Waivable>>, Problem> {
    let user = shared.visitor(&headers).await?.user;
    Ok(Json(shared.agent.runtime.waivable_tools(&user, language::of_page(&shared, &headers)).await?))
}

async fn add(
    State(shared): State<Shared>,
    Path(tool): Path<String>,
    headers: HeaderMap,
    given: Result<Body<NewWaiver>, Problem>,
) -> Result<NoContent, Problem> {
    let visitor = shared.visitor(&headers).await?;
    // A bearer token is what a model's client holds.
    if !visitor.is_in_browser {
        return Err(Problem::new(StatusCode::FORBIDDEN, "A tool can be allowed for good only in askback's own pages."));
    }
    shared.agent.runtime.waive(&visitor.user, &tool, &given?.0.version).await?;
    Ok(NoContent)
}

async fn end(State(shared): State<Shared>, Path(tool): Path<String>, headers: HeaderMap) -> Result<NoContent, Problem> {
    shared.agent.runtime.end_waiver(&shared.visitor(&headers).await?.user, &tool).await?;
    Ok(NoContent)
}
