//! A function that answers in place of every backend and MCP server, so that nothing is sent.

use std::sync::Arc;

use askback_core::{
    flow::{Response, SentRequest},
    request::{Body, Prepared},
};
use serde_json::{Value, json};

use super::{Run, http_response::BackendResponse};
use crate::limits::Limits;

/// Gets what would have been sent, and gives the answer.
pub(crate) struct StandIn {
    pub answer: Arc<dyn Fn(SentRequest) -> Response + Send + Sync>,
    /// What its answers are held to, like a real backend's.
    pub limits: Limits,
}

impl StandIn {
    /// Its answer to an HTTP request, read as a real one would be.
    pub(super) async fn http_response(&self, prepared: Prepared, run: Run<'_>) -> BackendResponse {
        let mut scrubber = run.secrets.scrubber();
        scrubber.hide_credentials(&prepared.headers);
        let body = match prepared.body {
            Some(Body::Json(data)) => data,
            Some(Body::Text(text)) => text.into(),
            Some(Body::Files(body)) => body.outline,
            None => Value::Null,
        };
        let http = Some((prepared.method, prepared.url));
        let answer = (self.answer)(SentRequest { http, headers: prepared.headers, ..request(run, body) });
        let mut response = http::Response::new(text_of(&answer.body));
        *response.status_mut() = answer.status.try_into().unwrap_or(http::StatusCode::INTERNAL_SERVER_ERROR);
        BackendResponse::read(Vec::new(), response.into(), &scrubber, &self.limits, run.language).await
    }

    /// Its answer to a call of an MCP server's tool, as MCP spells a result.
    pub(super) fn tool_result(&self, run: Run<'_>) -> Value {
        let answer = (self.answer)(request(
            run,
            run.tool.without_computed(run.secrets.added_to(run.tool, run.arguments, run.user)).into(),
        ));
        let body = run.secrets.scrubber().value(answer.body);
        let mut result =
            json!({"content": [{"type": "text", "text": text_of(&body)}], "isError": answer.status >= 400});
        if body.is_object() {
            result["structuredContent"] = body;
        }
        result
    }
}

fn request(run: Run<'_>, body: Value) -> SentRequest {
    SentRequest { tool: run.tool.name.clone(), is_lookup: run.is_lookup, http: None, headers: Vec::new(), body }
}

fn text_of(body: &Value) -> String {
    match body {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        data => data.to_string(),
    }
}
