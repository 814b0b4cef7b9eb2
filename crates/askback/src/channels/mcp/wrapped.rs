//! Under `askback wrap`, what is not a tool passes through to the wrapped server.

use std::sync::Arc;

use askback_core::value::Arguments;
use askback_runtime::{callers_meta, sources::mcp::Upstream};
use rmcp::{
    ErrorData, Peer, RoleClient, RoleServer, ServiceError,
    model::{ServerCapabilities, ServerConfig},
    service::RequestContext,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::{Server, requester::Requester};

impl Server {
    pub(super) fn wrapped(&self) -> Option<Arc<Upstream>> {
        self.runtime.upstreams.wrapped()
    }

    /// Refuses a request unless a wrapped server has what `has` looks for.
    pub(super) fn require(&self, has: impl Fn(&ServerCapabilities) -> bool) -> Result<(), ErrorData> {
        match self.wrapped().is_some_and(|server| server.info().is_some_and(|info| has(&info.capabilities))) {
            true => Ok(()),
            false => Err(ErrorData::new(rmcp::model::ErrorCode::METHOD_NOT_FOUND, "Method not found", None)),
        }
    }

    /// Puts the wrapped server's instructions for this user before askback's own.
    pub(super) fn add_instructions(
        &self,
        context: &RequestContext<RoleServer>,
        instructions: &mut Option<String>,
    ) -> Result<(), ErrorData> {
        let user = Requester::of(context)?.user;
        let theirs = self.wrapped().and_then(|server| server.instructions(&user));
        *instructions = Some(theirs.into_iter().chain(instructions.take()).collect::<Vec<_>>().join("\n\n"));
        Ok(())
    }

    pub(super) fn wraps_resources(&self) -> bool {
        self.require(|has| has.resources.is_some()).is_ok()
    }

    /// Sends a request on, as the user who made it.
    pub(super) async fn pass<P, R, F>(
        &self,
        context: &RequestContext<RoleServer>,
        params: P,
        send: impl FnOnce(Peer<RoleClient>, P) -> F,
    ) -> Result<R, ErrorData>
    where
        P: Serialize + DeserializeOwned,
        R: Serialize + DeserializeOwned,
        F: Future<Output = Result<R, ServiceError>>,
    {
        let server = Box::pin(self.runtime.upstreams.wrapped_for(&Requester::of(context)?.user)).await;
        let server = server.map_err(|error| ErrorData::internal_error(format!("{error}."), None))?;
        let meta = callers_meta::passed_on(meta_of(context));
        let failed = |why: String| ErrorData::internal_error(server.scrubber.text(why), None);
        let mut params = json!(params);
        if let Some(params) = params.as_object_mut() {
            params.shift_remove("_meta");
            params.extend((!meta.is_empty()).then(|| ("_meta".to_owned(), meta.into())));
        }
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
}

pub(super) fn meta_of(context: &RequestContext<RoleServer>) -> Arguments {
    context.meta.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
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
}
