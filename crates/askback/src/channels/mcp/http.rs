//! MCP's Streamable HTTP transport, with each 2025 session tied to the user who opened it.

use std::{borrow::Cow, sync::Arc, time::Duration};

use askback_core::value::json::quote_long_numbers;
use askback_runtime::{Runtime, random, seal, user::User};
use axum::{
    Extension, Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode},
    response::{IntoResponse, Response},
    routing::any,
};
use futures_util::StreamExt;
use rmcp::transport::streamable_http_server::{
    SessionId, StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
};

use super::{AskWith, Server, direct::DirectCall, link_id, sessions::Sessions, streams::Streams};
use crate::http::Problem;

const SESSION: &str = "mcp-session-id";
/// How long a session with no request and no stream is kept. People take their time over a follow-up.
const IDLE_SESSION: Duration = Duration::from_secs(2 * 3600);

struct Endpoint {
    runtime: Arc<Runtime>,
    ask_with: Option<AskWith>,
    service: StreamableHttpService<Server, Streams>,
    /// Signs session ids. Sessions die with the process, so this can too.
    key: String,
    sessions: Sessions,
}

/// Serves `/mcp`. When askback is told to stop, its standing streams end, and each call's stream ends with its response.
pub fn router<S>(runtime: Arc<Runtime>, ask_with: Option<AskWith>) -> Router<S> {
    // The server's own guard checks Host and Origin, for every route alike.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_json_response(true)
        .with_sse_retry(None)
        .with_max_request_body_bytes(runtime.limits.max_body);
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(IDLE_SESSION);
    sessions.session_config.sse_retry = None;
    let all = Arc::new(sessions);
    let sessions = Sessions::new(all.clone(), runtime.limits.max_sessions as usize);
    let shared = runtime.clone();
    let service = StreamableHttpService::new(
        move || Ok(Server::new(shared.clone(), ask_with, None)),
        Arc::new(Streams(all)),
        config,
    );
    let endpoint = Endpoint { runtime, ask_with, service, key: random::secret(), sessions };
    Router::new().route("/mcp", any(handle)).with_state(Arc::new(endpoint))
}

async fn handle(State(endpoint): State<Arc<Endpoint>>, Extension(user): Extension<User>, request: Request) -> Response {
    // The server has read the body already, within its limits.
    let (mut head, body) = request.into_parts();
    let mut body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    if let Cow::Owned(quoted) = quote_long_numbers(&body) {
        body = quoted.into();
    }
    if head.method == Method::POST
        && !head.headers.contains_key(SESSION)
        && let Some(call) = DirectCall::read(&head.headers, &body)
    {
        match call.answer(Server::new(endpoint.runtime.clone(), endpoint.ask_with, None), &head).await {
            Ok(response) => return response,
            Err(begun) => drop(head.extensions.insert(begun)),
        }
    }
    Box::pin(by_service(&endpoint, user, Request::from_parts(head, body.into()))).await
}

/// Whoever can name a session can answer its forms, so the id that clients see is signed for one user.
async fn by_service(endpoint: &Endpoint, user: User, mut request: Request) -> Response {
    if let Some(signed) = request.headers_mut().get_mut(SESSION) {
        let id = signed.to_str().ok().and_then(|signed| signed.split_once('.')).map(|(id, _)| id);
        // Hashing both sides keeps the comparison's timing from showing how much of a guess was right.
        let is_theirs =
            |id: &&str| seal::digest(&[endpoint.sign(id, &user).as_bytes()]) == seal::digest(&[signed.as_bytes()]);
        match id.filter(is_theirs).and_then(|id| HeaderValue::from_str(id).ok()) {
            Some(id) => *signed = id,
            None => {
                return Problem::new(StatusCode::NOT_FOUND, "There is no such session. Initialize a new one.")
                    .into_response();
            }
        }
    }
    // Only 2026-07-28 names its method in a header.
    let may_link = request.headers().get("mcp-method").is_some_and(|method| method == "tools/call");
    let (is_standing, may_open) = (request.method() == Method::GET, !request.headers().contains_key(SESSION));
    let mut response = endpoint.service.handle(request).await.into_response();
    if is_standing {
        let stopping = endpoint.runtime.stopping.clone().cancelled_owned();
        response = response.map(|events| Body::from_stream(events.into_data_stream().take_until(stopping)));
    }
    if may_open
        && let Some(id) = response.headers().get(SESSION).and_then(|id| id.to_str().ok()).map(SessionId::from)
        && !endpoint.sessions.admit(&user, id.clone()).await
    {
        endpoint.sessions.close(&id).await;
        let detail =
            format!("You have {} MCP sessions, which is the limit. End one with DELETE.", endpoint.sessions.most);
        return Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).into_response();
    }
    if may_link {
        response = link_id::remove_from_response(response).await;
    }
    if let Some(id) = response.headers_mut().get_mut(SESSION)
        && let Ok(signed) = endpoint.sign(id.to_str().unwrap_or_default(), &user).try_into()
    {
        *id = signed;
    }
    response
}

impl Endpoint {
    fn sign(&self, id: &str, user: &User) -> String {
        format!("{id}.{}", seal::digest_text(&[self.key.as_bytes(), id.as_bytes(), user.id().as_bytes()]))
    }
}
