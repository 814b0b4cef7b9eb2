//! 2026-07-28 has no `elicitationId`, but rmcp's type always writes one. This takes it out on the way to the client.

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    http::{StatusCode, header::CONTENT_LENGTH},
    response::{IntoResponse, Response},
};
use futures_util::TryStreamExt;
use rmcp::{
    RoleServer,
    model::{CustomResult, JsonRpcMessage, ServerResult},
    service::TxJsonRpcMessage,
};

/// The id that marks the member for removal. An empty one could also be part of a tool's result.
const ABSENT: &str = "askback/absent-elicitation-id";

/// Gives a link the id that rmcp's type insists on.
pub(super) fn stand_in(params: &mut serde_json::Value) {
    if params["mode"] == "url" {
        params["elicitationId"] = ABSENT.into();
    }
}

/// Inside a JSON string the quotes would be escaped, so only the member itself matches.
fn without_id(json: &str) -> Option<String> {
    json.contains(ABSENT).then(|| json.replace(&format!(r#","elicitationId":"{ABSENT}""#), ""))
}

pub(super) fn remove_from_message(message: &mut TxJsonRpcMessage<RoleServer>) {
    if let JsonRpcMessage::Response(response) = message
        && let ServerResult::InputRequiredResult(result) = &response.result
        && let Some(json) = serde_json::to_string(result).ok().and_then(|json| without_id(&json))
        && let Ok(result) = serde_json::from_str(&json)
    {
        response.result = ServerResult::CustomResult(CustomResult(result));
    }
}

/// rmcp puts each message in one chunk. A body that is whole stays so, and keeps its length.
pub(super) async fn remove_from_response(response: Response) -> Response {
    let clean = |chunk: Bytes| str::from_utf8(&chunk).ok().and_then(without_id).map_or(chunk, Bytes::from);
    let (mut parts, body) = response.into_parts();
    parts.headers.remove(CONTENT_LENGTH);
    let body = match body.size_hint().exact() {
        None => Body::from_stream(body.into_data_stream().map_ok(clean)),
        Some(length) => match to_bytes(body, length as usize).await {
            Ok(whole) => clean(whole).into(),
            Err(_) => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        },
    };
    Response::from_parts(parts, body)
}
