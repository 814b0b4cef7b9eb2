//! Tells a client where to get a token: protected resource metadata (RFC 9728), and the challenge that points to it.

use axum::{
    Extension, Json,
    extract::State,
    http::{StatusCode, Uri},
};
use serde_json::{Value, json};

use super::Oidc;
use crate::http::{Base, Problem, Shared};

const WELL_KNOWN: &str = "/.well-known/oauth-protected-resource";

impl Oidc {
    /// The `WWW-Authenticate` header of a 401.
    pub(in crate::http) fn challenge(&self, Base(base): &Base, is_mcp: bool, has_token: bool) -> String {
        let mut challenge =
            format!("Bearer resource_metadata=\"{base}{WELL_KNOWN}{}\"", if is_mcp { "/mcp" } else { "" });
        if !self.scopes.is_empty() {
            challenge.push_str(&format!(", scope=\"{}\"", self.scopes.join(" ")));
        }
        if has_token {
            challenge.push_str(", error=\"invalid_token\"");
        }
        challenge
    }
}

pub(super) async fn describe(
    State(shared): State<Shared>,
    Extension(Base(base)): Extension<Base>,
    uri: Uri,
) -> Result<Json<Value>, Problem> {
    let oidc = shared.guard.users.oidc.as_ref().ok_or_else(|| {
        Problem::new(StatusCode::NOT_FOUND, "This server has no sign-in provider. Send one of its own tokens.")
    })?;
    let mut metadata = json!({
        "resource": format!("{base}{}", uri.path().trim_start_matches(WELL_KNOWN)),
        "resource_name": shared.agent.runtime.whole_toolset().name.as_deref().unwrap_or("askback"),
        "authorization_servers": [oidc.provider.issuer()],
        "bearer_methods_supported": ["header"],
    });
    if !oidc.scopes.is_empty() {
        metadata["scopes_supported"] = json!(oidc.scopes);
    }
    Ok(Json(metadata))
}
