//! The HTTP server: its routes, and the guard in front of them.

mod bodies;
mod connections;
mod cookies;
mod description;
mod guard;
mod local;
mod oidc;
mod problem;
mod recent;
mod sign_in;
mod site;
mod tokens;
mod users;

use std::sync::Arc;

use askback_runtime::{
    agent::Agent,
    submit::{Refusal, Runtime},
};
use axum::{
    Json, Router,
    extract::{FromRef, State},
    http::HeaderMap,
    middleware,
    routing::{get, post},
};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::net::TcpListener;

use connections::serve_routes;
pub use description::{Api, Operation};
pub use guard::Guard;
pub use local::{LocalPages, signed_in_link};
use oidc::Oidc;
pub use oidc::OidcOptions;
#[cfg(test)]
pub use oidc::SignInWays;
pub use problem::{Body, Problem};
pub use sign_in::link as sign_in_link;
pub use site::{Base, Origin, Site};
pub use tokens::Tokens;
pub use users::{RECHECK, Users, Visitor};

use crate::channels;

/// What every route can reach.
#[derive(Clone)]
pub struct Shared {
    pub agent: Arc<Agent>,
    pub guard: Arc<Guard>,
}

impl Shared {
    /// Whom the request with these headers is made for.
    pub async fn visitor(&self, headers: &HeaderMap) -> Result<Visitor, Problem> {
        self.guard.users.visitor(headers, &self.agent.runtime).await
    }
}

impl FromRef<Shared> for Arc<Agent> {
    fn from_ref(shared: &Shared) -> Self {
        shared.agent.clone()
    }
}

impl FromRef<Shared> for Arc<Runtime> {
    fn from_ref(shared: &Shared) -> Self {
        shared.agent.runtime.clone()
    }
}

/// Serves until askback is told to stop and the requests under way have ended.
pub async fn serve(
    listener: TcpListener,
    shared: Shared,
    ask_with: Option<channels::mcp::AskWith>,
) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/chat", post(channels::chat::post))
        .merge(channels::mcp::router(shared.agent.runtime.clone(), ask_with))
        .merge(channels::web::api())
        .route("/api/sign-in-links", post(sign_in::new_link))
        .route_layer(middleware::from_fn_with_state(shared.clone(), guard::admit_user));
    let routes = with_open_routes(routes, &shared)
        .route("/healthz", get(async || Json(Health { status: "ok" })))
        .route("/openapi.json", get(description::serve))
        .route("/readyz", get(ready));
    serve_routes(listener, shared.guard.site.share(routes), shared).await
}

/// Adds the routes that someone who is not signed in may reach: signing in, and the page.
fn with_open_routes(routes: Router<Shared>, shared: &Shared) -> Router<Shared> {
    routes
        .route("/sign-in", get(sign_in::by_link))
        .route("/api/session", post(sign_in::by_token).delete(sign_in::sign_out))
        .merge(oidc::router())
        .merge(channels::page::router())
        .route_layer(middleware::from_fn_with_state(shared.guard.clone(), guard::admit_anyone))
        .merge(channels::web::assets())
}

#[derive(Serialize, JsonSchema)]
struct Health {
    /// `ok` from `/healthz`, and `ready` from `/readyz`.
    status: &'static str,
}

async fn ready(State(runtime): State<Arc<Runtime>>) -> Result<Json<Health>, Problem> {
    runtime.store.ping().await.map_err(Refusal::from)?;
    Ok(Json(Health { status: "ready" }))
}
