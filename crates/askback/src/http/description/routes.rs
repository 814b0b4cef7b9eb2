//! Describes the server's own routes: signing in and health.

use serde_json::{Map, Value};

use super::Api;
use crate::http::{
    Health,
    oidc::SignInWays,
    sign_in::{Credentials, NewLink},
};

type Object = Map<String, Value>;

const NO_PROVIDER: &str = "This server has no sign-in provider.";

pub(super) fn signing_in(api: &mut Api) {
    api.for_anyone("POST /api/session", "signIn", "Trade a token for a browser's cookie")
        .accepts::<Credentials>()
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
