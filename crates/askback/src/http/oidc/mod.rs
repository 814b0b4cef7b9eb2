//! Sign-in through a company's OpenID Connect provider: its settings, and its bearer tokens.

mod browser;
mod claims;
mod discovery;
mod provider;
mod resource;

use std::time::{Duration, Instant};

use askback_runtime::{seal, user::User};
use axum::{Router, http::StatusCode, routing::get};

pub use browser::SignInWays;

use super::{Problem, Shared, Tokens, cache::ExpiringCache, cookies::SignedInWith};
use provider::Provider;

/// How long a verified token is trusted before it is checked against the provider's keys again.
const REVERIFY: Duration = Duration::from_secs(60);

/// The provider's flags.
#[derive(clap::Args)]
#[command(next_help_heading = "Company sign-in")]
pub struct OidcOptions {
    /// Accept users of this OpenID Connect provider
    #[arg(long, env = "ASKBACK_OIDC_ISSUER", value_name = "URL", requires = "oidc_audience")]
    #[arg(value_parser = discovery::checked_issuer)]
    oidc_issuer: Option<String>,
    /// The `aud` of access tokens that are meant for this server
    #[arg(long, env = "ASKBACK_OIDC_AUDIENCE", value_name = "AUDIENCE", requires = "oidc_issuer")]
    #[arg(value_delimiter = ',', value_parser = word)]
    oidc_audience: Vec<String>,
    /// Sign browsers in as this client; its secret, if any, is ASKBACK_OIDC_CLIENT_SECRET
    #[arg(long, env = "ASKBACK_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer", value_parser = word)]
    oidc_client_id: Option<String>,
    /// The claim that identifies a user, who is then `oidc:VALUE`
    #[arg(long, env = "ASKBACK_OIDC_USER_CLAIM", value_name = "CLAIM", default_value = "sub")]
    #[arg(value_parser = claims::checked_user_claim)]
    oidc_user_claim: String,
    /// Scopes that MCP clients should ask the provider for
    #[arg(long, env = "ASKBACK_OIDC_SCOPES", value_name = "SCOPE", requires = "oidc_issuer")]
    #[arg(value_delimiter = ',', value_parser = word)]
    oidc_scopes: Vec<String>,
}

/// Text that can stand between quotes in a header.
fn word(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte)) {
        true => Ok(text.into()),
        false => Err("it must be one word of ASCII, with no quotes; commas separate several"),
    }
}

/// A provider whose users may come in.
pub struct Oidc {
    provider: Provider,
    audiences: Vec<String>,
    user_claim: String,
    scopes: Vec<String>,
    client: Option<Client>,
    verified: ExpiringCache<User>,
}

/// askback as the provider knows it, for signing browsers in.
struct Client {
    id: String,
    secret: Option<String>,
    session_credential: SignedInWith,
}

impl OidcOptions {
    /// None if no provider is named. One that is down doesn't keep askback from starting.
    pub fn start(&self) -> anyhow::Result<Option<Oidc>> {
        let Some(issuer) = &self.oidc_issuer else { return Ok(None) };
        let client = self.oidc_client_id.as_ref().map(|id| Client {
            id: id.clone(),
            secret: std::env::var("ASKBACK_OIDC_CLIENT_SECRET")
                .ok()
                .map(|secret| secret.trim().to_owned())
                .filter(|secret| !secret.is_empty()),
            session_credential: SignedInWith::Provider(seal::digest_text(
                &[issuer, id, &self.oidc_user_claim].map(String::as_bytes),
            )),
        });
        Ok(Some(Oidc {
            provider: Provider::start(issuer)?,
            audiences: self.oidc_audience.clone(),
            user_claim: self.oidc_user_claim.clone(),
            scopes: self.oidc_scopes.clone(),
            client,
            verified: ExpiringCache::default(),
        }))
    }
}

/// Why a token of the provider's did not admit someone.
enum Fault {
    /// The token is wrong, for this reason.
    Refused(String),
    /// The provider could not be asked. The log says why.
    Unreachable,
}

impl Fault {
    fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Refused(reason) => Self::new(StatusCode::UNAUTHORIZED, format!("This token is refused: {reason}.")),
            Fault::Unreachable => Self::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "The sign-in provider can't be reached, so the token could not be checked. Try again later.",
            ),
        }
    }
}

impl Oidc {
    /// The user of an access token.
    pub(super) async fn bearer(&self, token: &str) -> Result<User, Problem> {
        let hash = Tokens::hash(token);
        if let Some(user) = self.verified.get(&hash) {
            return Ok(user);
        }
        let claims = self.provider.verify(token, &self.audiences).await?;
        if claims.is_id_token() {
            return Err(Fault::refused("it is an ID token, and not an access token").into());
        }
        let user = claims.user(&self.user_claim)?;
        self.verified.keep(&hash, user.clone(), Instant::now() + claims.time_left().min(REVERIFY));
        Ok(user)
    }

    /// What its users' sessions are started with, if it signs browsers in. It changes with the provider's settings.
    pub(super) fn session_credential(&self) -> Option<&SignedInWith> {
        self.client.as_ref().map(|client| &client.session_credential)
    }
}

/// The routes that lead a client or a browser to the provider. They need no user.
pub(super) fn router() -> Router<Shared> {
    Router::new()
        .route("/.well-known/oauth-protected-resource", get(resource::describe))
        .route("/.well-known/oauth-protected-resource/mcp", get(resource::describe))
        .route("/api/sign-in", get(browser::ways))
        .route("/sign-in/oidc", get(browser::begin))
        .route("/sign-in/callback", get(browser::finish))
}
