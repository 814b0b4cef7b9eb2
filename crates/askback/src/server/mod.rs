//! The HTTP server: its routes, and the guard in front of them.

mod connections;
mod guard;
mod local;
mod problem;
mod sign_in;
mod tokens;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{FromRef, State},
    middleware,
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

pub use connections::LONGEST_BODY;
use connections::serve_routes;
pub use guard::{Base, Guard};
pub use local::{LocalPages, signed_in_link};
pub use problem::{Body, Problem};
pub use sign_in::link as sign_in_link;
pub use tokens::Tokens;

use crate::{
    agent::Agent,
    channels,
    runtime::{Refusal, Runtime},
};

/// What every route can reach.
#[derive(Clone)]
pub struct Shared {
    pub agent: Arc<Agent>,
    pub guard: Arc<Guard>,
    pub stopping: CancellationToken,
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

/// Serves until `stopping` is cancelled and the requests under way have ended.
pub async fn serve(
    listener: TcpListener,
    shared: Shared,
    ask_with: Option<channels::mcp::AskWith>,
) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/chat", post(channels::chat::post))
        .merge(channels::mcp::router(shared.agent.runtime.clone(), ask_with, shared.stopping.clone()))
        .merge(channels::web::api())
        .route_layer(middleware::from_fn_with_state(shared.clone(), guard::admit))
        .merge(open_routes(&shared))
        .route("/healthz", get(async || Json(json!({"status": "ok"}))))
        .route("/readyz", get(ready));
    serve_routes(listener, routes, shared).await
}

/// The routes that someone who is not signed in may reach: signing in, and the page.
fn open_routes(shared: &Shared) -> Router<Shared> {
    Router::new()
        .route("/sign-in", get(sign_in::by_link))
        .route("/api/session", post(sign_in::by_token).delete(sign_in::sign_out))
        .merge(channels::page::router())
        .route_layer(middleware::from_fn_with_state(shared.clone(), guard::admit_anyone))
        .merge(channels::web::assets())
}

async fn ready(State(runtime): State<Arc<Runtime>>) -> Result<Json<Value>, Problem> {
    runtime.store.ping().await.map_err(Refusal::from)?;
    Ok(Json(json!({"status": "ready"})))
}
