//! MCP, in every version that clients speak, on stdio and Streamable HTTP.

mod calls;
mod http;
mod listing;
mod results;
mod stdio;

use std::sync::Arc;

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
        ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};

pub use http::router;
pub use stdio::serve_stdio;

use crate::runtime::Runtime;

const INSTRUCTIONS: &str = "These tools ask the user for whatever is missing. Pass only what the user has said, \
    and never make up a value. If a result starts with \"Not done yet\", put its question to the user.";

/// The server that one connection talks to.
struct Server {
    runtime: Arc<Runtime>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let toolset = self.runtime.toolset();
        let instructions = toolset.description.iter().map(String::as_str).chain([INSTRUCTIONS]);
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(
                toolset.name.as_deref().unwrap_or("askback"),
                env!("CARGO_PKG_VERSION"),
            ))
            .with_instructions(instructions.collect::<Vec<_>>().join("\n\n"))
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        if page.is_some_and(|page| page.cursor.is_some()) {
            return Err(ErrorData::invalid_params("All tools come in one page, so no cursor is valid.", None));
        }
        Ok(ListToolsResult::with_all_items(
            self.runtime.toolset().tools.values().map(|tool| listing::describe(tool)).collect(),
        ))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        calls::call(&self.runtime, params, context).await
    }
}
