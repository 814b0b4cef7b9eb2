//! Describes the routes whose shapes a standard sets, and the server's own: signing in and health.

use schemars::JsonSchema;
use serde_json::{Map, Value};

use super::{Api, Operation};
use crate::http::{
    Health,
    oidc::SignInWays,
    sign_in::{Credentials, NewLink},
};

type Object = Map<String, Value>;

const EVENTS: &str = "text/event-stream";
/// The transport's own refusals are text with no media type.
const UNTYPED: &str = "*/*";
const NO_PROVIDER: &str = "This server has no sign-in provider.";

/// A JSON-RPC message, as the Model Context Protocol defines it.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct McpMessage(Object);

pub(super) fn mcp(api: &mut Api) {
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
    in_session(send.takes::<McpMessage>())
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

pub(super) fn signing_in(api: &mut Api) {
    api.for_anyone("POST /api/session", "signIn", "Trade a token for a browser's cookie")
        .takes::<Credentials>()
        .gives_nothing(204, "The cookie is set.")
        .refuses(401, "The token is wrong.")
        .refuses(403, "It is a service token.");
    api.for_anyone("DELETE /api/session", "signOut", "End the browser's session")
        .gives_nothing(204, "The cookie is cleared.");
    api.for_users("POST /api/sign-in-links", "createSignInLink", "With a service token, get a link for its user")
        .gives::<NewLink>(201, "The link.");
    api.for_anyone("GET /sign-in", "signInByLink", "Spend a single-use link")
        .query::<String>("code", "The link's code.")
        .query::<String>("question", "The question whose page to go on to.")
        .gives_nothing(303, "On to the chat or the page, with a cookie if the code was good.");
    api.for_anyone("GET /api/sign-in", "getSignInWays", "Learn how a browser can sign in")
        .gives::<SignInWays>(200, "The ways besides a token.");
    api.for_anyone("GET /sign-in/oidc", "beginProviderSignIn", "Send a browser to the OpenID Connect provider")
        .query::<String>("next", "The path to come back to.")
        .query::<String>("again", "If present, the provider asks who it is though it knows the browser.")
        .gives_nothing(303, "On to the provider, or back if it can't be reached.")
        .refuses(404, NO_PROVIDER);
    api.for_anyone("GET /sign-in/callback", "finishProviderSignIn", "Take a browser back from the provider")
        .query::<String>("state", "As it was sent to the provider.")
        .query::<String>("code", "The authorization code.")
        .query::<String>("error", "Why the provider refused.")
        .gives_nothing(303, "Back to askback, with a cookie if the user is admitted.")
        .refuses(404, NO_PROVIDER);
    for (suffix, id) in [("", "getResourceMetadata"), ("/mcp", "getMcpResourceMetadata")] {
        api.for_anyone(&format!("GET /.well-known/oauth-protected-resource{suffix}"), id, "Learn where to get a token")
            .gives::<Object>(200, "Protected resource metadata, as RFC 9728 defines it.")
            .refuses(404, NO_PROVIDER);
    }
}

pub(super) fn health(api: &mut Api) {
    api.for_anyone("GET /healthz", "checkHealth", "Check that the process serves").gives::<Health>(200, "It does.");
    api.for_anyone("GET /readyz", "checkReadiness", "Check that the database answers")
        .gives::<Health>(200, "It does.")
        .refuses(503, "It doesn't.");
    api.for_anyone("GET /openapi.json", "getDescription", "Get this description")
        .gives::<Object>(200, "An OpenAPI 3.1 document.");
}
