//! Under `askback wrap`, what is not a tool passes through to the wrapped server.

use std::sync::Arc;

use askback_runtime::sources::mcp::Upstream;
use rmcp::{
    ErrorData, Peer, RoleClient, ServiceError,
    model::{ServerCapabilities, ServerConfig},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::Server;

impl Server {
    pub(super) fn wrapped(&self) -> Option<&Arc<Upstream>> {
        self.runtime.upstreams.wrapped.get()
    }

    /// The wrapped server, if it has what `has` looks for.
    pub(super) fn wrapped_with(&self, has: impl Fn(&ServerCapabilities) -> bool) -> Option<&Arc<Upstream>> {
        self.wrapped().filter(|server| server.info().is_some_and(|info| has(&info.capabilities)))
    }

    pub(super) fn wrapped_resources(&self) -> Option<&Arc<Upstream>> {
        self.wrapped_with(|has| has.resources.is_some())
    }

    pub(super) fn wrapped_prompts(&self) -> Result<&Arc<Upstream>, ErrorData> {
        self.wrapped_with(|has| has.prompts.is_some()).ok_or_else(not_served)
    }
}

pub(super) fn not_served() -> ErrorData {
    ErrorData::new(rmcp::model::ErrorCode::METHOD_NOT_FOUND, "Method not found", None)
}

/// Adds what the wrapped server offers and says of itself.
pub(super) fn add_info(server: &Upstream, config: &mut ServerConfig) {
    let Some(info) = server.info() else { return };
    let (ours, theirs) = (&mut config.capabilities, &info.capabilities);
    ours.prompts = theirs.prompts.clone();
    ours.completions = theirs.completions.clone();
    if let Some((ours, theirs)) = ours.resources.as_mut().zip(theirs.resources.as_ref()) {
        ours.list_changed = theirs.list_changed;
    }
    let instructions = info.instructions.iter().cloned().chain(config.instructions.take());
    config.instructions = Some(instructions.collect::<Vec<_>>().join("\n\n"));
}

/// Sends a request on. Its `_meta` describes our client, and stays here.
pub(super) async fn pass<P, R, F>(
    server: &Upstream,
    params: P,
    send: impl FnOnce(Peer<RoleClient>, P) -> F,
) -> Result<R, ErrorData>
where
    P: Serialize + DeserializeOwned,
    R: Serialize + DeserializeOwned,
    F: Future<Output = Result<R, ServiceError>>,
{
    let failed = |why: String| ErrorData::internal_error(server.scrubber.text(why), None);
    let mut params = json!(params);
    params.as_object_mut().and_then(|params| params.shift_remove("_meta"));
    let params = serde_json::from_value(params).map_err(|error| failed(error.to_string()))?;
    let peer = server.peer().await.map_err(|error| failed(format!("{error}.")))?;
    let about = format!("The MCP server `{}`", server.label);
    match tokio::time::timeout(server.timeout, Box::pin(send(peer, params))).await {
        Ok(Ok(result)) => {
            serde_json::from_value(server.scrubber.value(json!(result))).map_err(|error| failed(error.to_string()))
        }
        Ok(Err(ServiceError::McpError(error))) => {
            let data = error.data.map(|data| server.scrubber.value(data));
            Err(ErrorData::new(error.code, server.scrubber.text(error.message.into()), data))
        }
        Ok(Err(error)) => Err(failed(format!("{about} failed: {error}."))),
        Err(_) => Err(failed(format!("{about} did not answer within {} seconds.", server.timeout.as_secs()))),
    }
}
