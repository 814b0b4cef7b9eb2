//! Accepts connections, and bounds what each may cost.

use axum::{Router, extract::DefaultBodyLimit, http::StatusCode, serve::ListenerExt};
use tokio::net::TcpListener;

use super::{Problem, Shared};

/// The most bytes in a request's body.
pub const LONGEST_BODY: usize = 1 << 20;

pub(super) async fn serve_routes(listener: TcpListener, routes: Router<Shared>, shared: Shared) -> std::io::Result<()> {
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
