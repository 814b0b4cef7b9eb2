//! The HTTP server: its routes, and the guard in front of them.

mod guard;
mod local;
mod problem;
mod sign_in;
mod tokens;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, FromRef, State},
    http::StatusCode,
    middleware,
    routing::{get, post},
    serve::ListenerExt,
};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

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

/// The most bytes in a request's body.
pub const LONGEST_BODY: usize = 1 << 20;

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

async fn serve_routes(listener: TcpListener, routes: Router<Shared>, shared: Shared) -> std::io::Result<()> {
    let stopping = shared.stopping.clone();
    let app = routes
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "There is nothing here. Try POST /chat, or /mcp."))
        .method_not_allowed_fallback(async || Problem::new(StatusCode::METHOD_NOT_ALLOWED, "See the Allow header."))
        .layer(DefaultBodyLimit::max(LONGEST_BODY))
        .with_state(shared);
    // Without this, each event of a stream waits 40 ms for the one before it to be acknowledged.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, app).with_graceful_shutdown(stopping.cancelled_owned()).await
}

async fn ready(State(runtime): State<Arc<Runtime>>) -> Result<Json<Value>, Problem> {
    runtime.store.ping().await.map_err(Refusal::from)?;
    Ok(Json(json!({"status": "ready"})))
}
