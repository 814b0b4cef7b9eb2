//! Puts the runtime's refusals into the language of whoever made the request.

use std::sync::Arc;

use askback_core::language::Language;
use askback_runtime::Refusal;
use axum::{
    http::HeaderValue,
    response::{IntoResponse, Response},
};

use super::Problem;

/// Marks a response that tells of this refusal in English, because its route chose no language.
#[derive(Clone, Debug)]
pub(super) struct Unworded(pub Arc<Refusal>);

/// `accepted` is the request's `Accept-Language`.
pub(super) fn word_refusal(response: Response, accepted: Option<HeaderValue>, usual: Language) -> Response {
    let Some(Unworded(refusal)) = response.extensions().get() else { return response };
    let language = accepted.and_then(|accepted| Language::accepted_in(accepted.to_str().ok()?));
    Problem::of_refusal(refusal, language.unwrap_or(usual)).into_response()
}
