//! `auth.oauth`: each user signs in to a tool's backend, and the tool then acts as them.

use std::{fmt, sync::Arc};

use serde_json::json;

use super::{Field, Need, Tool, source::web_address};
use crate::{
    declaration::{OAuth, Pointer, Report},
    digest::digest_of_value,
    request::{Env, expand},
};

/// The `format` of the field that stands for the user's account.
const FORMAT: &str = "oauth";
/// What the name of that field starts with.
pub const ACCOUNT_PREFIX: &str = "account_";

/// How users sign in to one backend.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct SignIn {
    /// With none, askback registers itself at the provider.
    pub client_id: Option<String>,
    /// Set if the provider wants one.
    pub client_secret: Option<String>,
    /// What askback asks to be allowed.
    pub scopes: Vec<String>,
    /// Where they sign in.
    pub provider: Provider,
    /// Tells one source's accounts from another's on the same host.
    pub source: String,
}

/// Where users sign in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Provider {
    /// The backend's host, or its MCP server, is asked.
    #[default]
    OfBackend,
    /// The address of an issuer, or of its metadata.
    Issuer(String),
    /// Nothing needs to be found out.
    Endpoints {
        /// Where the browser is sent.
        authorization: String,
        /// Where tokens are fetched.
        token: String,
    },
}

impl SignIn {
    pub(super) fn compile(declared: &OAuth, source: &str, env: Env, at: &Pointer, report: &mut Report) -> Arc<Self> {
        let mut url = |key: &str, given: &Option<String>| web_address(given.as_ref()?, env, &at.join(key), report);
        let endpoints = (url("authorization_url", &declared.authorization_url), url("token_url", &declared.token_url));
        let provider = match (url("issuer", &declared.issuer), endpoints) {
            (None, (None, None)) => Provider::OfBackend,
            (Some(issuer), (None, None)) => Provider::Issuer(issuer),
            (None, (Some(authorization), Some(token))) => Provider::Endpoints { authorization, token },
            _ => {
                report
                    .fault(at, "give `issuer`, or both `authorization_url` and `token_url`, or none of them")
                    .on_key();
                Provider::OfBackend
            }
        };
        let mut text = |key: &str, given: &Option<String>| expand(given.as_ref()?, env, &at.join(key), report);
        Arc::new(Self {
            client_id: text("client_id", &declared.client_id),
            client_secret: text("client_secret", &declared.client_secret).filter(|secret| !secret.is_empty()),
            scopes: declared.scopes.iter().flat_map(|scopes| scopes.all()).cloned().collect(),
            provider,
            source: source.to_owned(),
        })
    }

    /// What a user's account is kept under, beside its host. Another client, provider or scope needs another sign-in.
    pub fn account_name(&self) -> String {
        let identity = json!([self.source, self.client_id, self.scopes, format!("{:?}", self.provider)]);
        let digest = digest_of_value(&identity);
        format!("{ACCOUNT_PREFIX}{}", digest.chars().filter(char::is_ascii_alphanumeric).take(16).collect::<String>())
    }
}

impl Tool {
    /// The engine asks for an account as it does for any remembered secret. The tokens themselves never reach it.
    pub(super) fn add_account_field(&mut self) {
        let Some(sign_in) = &self.sign_in else { return };
        let field = Field::new(vec![sign_in.account_name()], &json!({ "title": "Account", "format": FORMAT }));
        self.fields.push(Field { need: Need::Required, sensitive: true, remember: true, ..field });
    }
}

impl Field {
    /// Whether it stands for the user's account at the backend, which is had by signing in and can't be typed.
    pub fn is_account(&self) -> bool {
        self.remember && is_account_format(self.format.as_deref())
    }
}

pub(crate) fn is_account_format(format: Option<&str>) -> bool {
    format == Some(FORMAT)
}

/// The client's secret is not shown.
impl fmt::Debug for SignIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignIn").field("client_id", &self.client_id).finish_non_exhaustive()
    }
}
