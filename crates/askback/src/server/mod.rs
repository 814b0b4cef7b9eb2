//! The HTTP server: its routes, and the guard in front of them.

mod guard;
mod problem;
mod tokens;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    http::StatusCode,
    middleware,
    routing::{get, post},
    serve::ListenerExt,
};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

pub use guard::Guard;
pub use problem::Problem;
pub use tokens::Tokens;

use crate::{
    channels,
    runtime::{Refusal, Runtime},
};

/// The most bytes in a request's body.
pub const LONGEST_BODY: usize = 1 << 20;

/// Serves until `stopping` is cancelled and the requests under way have ended.
pub async fn serve(
    listener: TcpListener,
    runtime: Arc<Runtime>,
    guard: Guard,
    stopping: CancellationToken,
) -> std::io::Result<()> {
    let app = Router::new()
        .route("/chat", post(channels::chat::post))
        .merge(channels::mcp::router(runtime.clone(), stopping.clone()))
        .route_layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .route("/healthz", get(async || Json(json!({"status": "ok"}))))
        .route("/readyz", get(ready))
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "There is nothing here. Try POST /chat, or /mcp."))
        .method_not_allowed_fallback(async || Problem::new(StatusCode::METHOD_NOT_ALLOWED, "See the Allow header."))
        .layer(DefaultBodyLimit::max(LONGEST_BODY))
        .with_state(runtime);
    // Without this, each event of a stream waits 40 ms for the one before it to be acknowledged.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, app).with_graceful_shutdown(stopping.cancelled_owned()).await
}

async fn ready(State(runtime): State<Arc<Runtime>>) -> Result<Json<Value>, Problem> {
    runtime.store.ping().await.map_err(Refusal::from)?;
    Ok(Json(json!({"status": "ready"})))
}
