//! Describes `/mcp` in the OpenAPI document.

use schemars::JsonSchema;
use serde_json::{Map, Value};

use crate::http::{Api, Operation};

const EVENTS: &str = "text/event-stream";
/// The transport's own refusals are text with no media type.
const UNTYPED: &str = "*/*";

/// A JSON-RPC message, as the Model Context Protocol defines it.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct McpMessage(Map<String, Value>);

pub fn describe(api: &mut Api) {
    fn in_session(operation: Operation) -> Operation {
        operation
            .header("MCP-Protocol-Version", "2025-06-18, 2025-11-25 or 2026-07-28.")
            .header("Mcp-Session-Id", "In the 2025 versions, what `initialize` gave.")
            .refuses(404, "There is no such session, or no such method.")
            .gives_as::<String>(404, UNTYPED, "")
            .gives_as::<String>(400, UNTYPED, "The request is not as the transport requires.")
            .gives_as::<String>(406, UNTYPED, "`Accept` lacks a media type that the transport requires.")
    }
    let send = api.for_users("POST /mcp", "sendMcpMessage", "Send a message over MCP's Streamable HTTP");
    in_session(send.accepts::<McpMessage>())
        .gives::<McpMessage>(200, "The response, alone or as the last event of a stream.")
        .gives_as::<String>(200, EVENTS, "")
        .gives::<McpMessage>(400, "")
        .gives::<McpMessage>(404, "")
        .gives_as::<String>(415, UNTYPED, "`Content-Type` is not `application/json`.")
        .gives_nothing(202, "A notification or a response was taken.")
        .refuses(429, "The user has too many sessions.");
    in_session(api.for_users("GET /mcp", "followMcpSession", "Listen to an MCP session")).gives_as::<String>(
        200,
        EVENTS,
        "The server's messages.",
    );
    in_session(api.for_users("DELETE /mcp", "endMcpSession", "End an MCP session")).gives_nothing(202, "It has ended.");
}
