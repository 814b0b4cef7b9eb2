//! Puts the runtime's refusals into the language of whoever made the request.

use std::sync::Arc;

use askback_core::language::Language;
use askback_runtime::{Refusal, Runtime};
use axum::{
    extract::{Request, State},
    http::header::ACCEPT_LANGUAGE,
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::Problem;

/// Marks a response that tells of this refusal in English, because its route chose no language.
#[derive(Clone, Debug)]
pub(super) struct Unworded(pub Arc<Refusal>);

pub(super) async fn word_refusals(State(runtime): State<Arc<Runtime>>, request: Request, next: Next) -> Response {
    let accepted = request.headers().get(ACCEPT_LANGUAGE).cloned();
    let response = next.run(request).await;
    let Some(Unworded(refusal)) = response.extensions().get() else { return response };
    let language = accepted.and_then(|accepted| Language::accepted_in(accepted.to_str().ok()?));
    Problem::of_refusal(refusal, language.unwrap_or(runtime.language)).into_response()
}
