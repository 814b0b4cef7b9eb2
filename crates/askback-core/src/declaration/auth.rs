//! The shape of `auth`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Texts;

/// How each user's own credentials are had.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Auth {
    /// The name of the OpenAPI document's security scheme to use.
    pub scheme: Option<String>,
    /// Each user signs in to the backend.
    pub oauth: Option<OAuth>,
}

/// askback as an OAuth client. Its texts may hold `${NAME}`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OAuth {
    /// What the provider calls askback. Without it, askback registers itself there.
    pub client_id: Option<String>,
    /// Its secret, if it has one.
    pub client_secret: Option<String>,
    /// What it asks to be allowed.
    pub scopes: Option<Texts>,
    /// The provider, if the document or the backend does not name it.
    pub issuer: Option<String>,
    /// Where the browser is sent, for a provider that publishes no metadata.
    pub authorization_url: Option<String>,
    /// Where tokens are fetched from such a provider.
    pub token_url: Option<String>,
}
