//! Users' accounts at backends: signing in by OAuth, and keeping each one's token fresh.
//!
//! An account is stored as one of its user's remembered secrets, so it is sealed, listed and forgotten as they are.

mod discovery;
mod grants;
mod signing_in;

use std::{sync::OnceLock, time::Duration};

use askback_core::{
    language::Language,
    toolset::{Action, McpServer, SignIn, Tool},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

pub use signing_in::{Attempt, Callback};

use crate::{
    outbound::{self, Redirects},
    seal::{Sealer, secret_binding},
    store::{Store, StoreError},
    user::User,
};
use grants::{Client, Tokens};

/// How long a provider has to answer.
const PROVIDER_TIMEOUT: Duration = Duration::from_secs(10);
/// How long one process may take over a refresh before another takes it to be gone.
const REFRESH_LEASE: SignedDuration = SignedDuration::from_secs(15);
/// The longest that getting a token takes: the wait for another process's refresh, and then one of its own.
pub(crate) const LONGEST_REFRESH: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(50);

/// Where a user has an account.
#[derive(Clone, Copy)]
pub struct Backend<'a> {
    /// How they sign in.
    pub sign_in: &'a SignIn,
    /// The only origin that their token is sent to.
    pub host: &'a str,
    /// Its address, if it is an MCP server.
    pub mcp_url: Option<&'a str>,
}

/// Why there is no token.
#[derive(Debug, thiserror::Error)]
pub enum AccountError {
    /// There is no account, or the provider no longer honours it.
    #[error("the sign-in has run out or was revoked")]
    NotAccepted,
    /// The user said no at the provider.
    #[error("the user did not allow access")]
    NotAllowed,
    /// The provider did not answer, or the account could not be read.
    #[error("the provider can't be reached")]
    ProviderDown,
    /// The provider won't go on. The reason holds no credential.
    #[error("{0}")]
    Refused(String),
}

#[derive(Clone, Serialize, Deserialize)]
struct Account {
    client: Client,
    tokens: Tokens,
    /// Many providers take a refresh token once, and revoke the account if it comes again. So one process claims it.
    refreshing_until: Option<Timestamp>,
}

/// All users' accounts.
pub struct Accounts {
    pub(crate) store: Store,
    sealer: Sealer,
    http: OnceLock<Option<reqwest::Client>>,
}

impl<'a> Backend<'a> {
    /// None if the tool's users don't sign in.
    pub fn of(tool: &'a Tool) -> Option<Self> {
        let mcp_url = match &tool.action {
            Action::Upstream(upstream) => match &*upstream.settings {
                McpServer::Url { url, .. } => Some(url.as_str()),
                McpServer::Command { .. } => None,
            },
            _ => None,
        };
        Some(Self { sign_in: tool.sign_in.as_ref()?, host: tool.host()?, mcp_url })
    }
}

impl AccountError {
    /// A sentence for the user.
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::NotAccepted => language.text("account-not-accepted"),
            Self::NotAllowed => language.text("account-not-allowed"),
            Self::ProviderDown => language.text("account-provider-down"),
            Self::Refused(reason) => language.say("account-provider-refused", [("reason", reason)]),
        }
    }
}

impl From<StoreError> for AccountError {
    fn from(error: StoreError) -> Self {
        log::error!(error = error.to_string(); "account_not_stored");
        Self::Refused("askback's database can't be used".into())
    }
}

impl Accounts {
    pub(crate) fn new(store: Store, sealer: Sealer) -> Self {
        Self { store, sealer, http: OnceLock::new() }
    }

    /// A redirect would take a code or a token to another host.
    fn http(&self) -> Result<&reqwest::Client, AccountError> {
        let client =
            self.http.get_or_init(|| outbound::client(Redirects::Never).timeout(PROVIDER_TIMEOUT).build().ok());
        client.as_ref().ok_or(AccountError::ProviderDown)
    }

    /// The user's access token. It is refreshed first if it has run out, or is the one that the backend has `refused`.
    pub async fn token(
        &self,
        user: &User,
        backend: Backend<'_>,
        refused: Option<&str>,
    ) -> Result<String, AccountError> {
        let started = tokio::time::Instant::now();
        let mut stale = refused.map(str::to_owned);
        while started.elapsed() + PROVIDER_TIMEOUT < LONGEST_REFRESH {
            let (sealed, account) = self.load(user, backend).await?.ok_or(AccountError::NotAccepted)?;
            let is_replaced = stale.as_ref().map(|stale| *stale != account.tokens.access);
            if is_replaced.unwrap_or_else(|| !account.tokens.is_running_out()) {
                return Ok(account.tokens.access);
            }
            stale = Some(account.tokens.access.clone());
            let now = Timestamp::now();
            if account.refreshing_until.is_some_and(|until| now < until && until <= now + 2 * REFRESH_LEASE) {
                tokio::time::sleep(POLL).await;
                continue;
            }
            let claimed = Account { refreshing_until: Some(now + REFRESH_LEASE), ..account };
            if self.store.replace_secret(user, backend.host, &sealed, &self.seal(user, backend, &claimed)?).await? {
                return self.refresh(user, backend, claimed).await;
            }
        }
        Err(AccountError::ProviderDown)
    }

    async fn refresh(&self, user: &User, backend: Backend<'_>, claimed: Account) -> Result<String, AccountError> {
        let refreshed = grants::refresh(self.http()?, &claimed.client, backend.sign_in, &claimed.tokens).await;
        // Meanwhile the user may have disconnected the account, or signed in again.
        let current = self.load(user, backend).await?.filter(|(_, now)| now.tokens.access == claimed.tokens.access);
        match (current, &refreshed) {
            (None, _) => {}
            (Some(_), Err(AccountError::NotAccepted)) => {
                self.store.forget_secret(user, backend.host, &backend.sign_in.account_name()).await?;
            }
            (Some((sealed, account)), refreshed) => {
                let tokens = refreshed.as_ref().map_or(account.tokens, Tokens::clone);
                let account = Account { client: account.client, tokens, refreshing_until: None };
                self.store.replace_secret(user, backend.host, &sealed, &self.seal(user, backend, &account)?).await?;
            }
        }
        refreshed.map(|tokens| tokens.access).inspect_err(|error| log_failure(backend, error))
    }

    /// The account, and the sealed text that it is stored as.
    async fn load(&self, user: &User, backend: Backend<'_>) -> Result<Option<(String, Account)>, AccountError> {
        let name = backend.sign_in.account_name();
        let stored = self.store.secrets(user, backend.host).await?.into_iter().find(|(other, _)| *other == name);
        Ok(stored.and_then(|(_, sealed)| {
            let account = self.sealer.open(&sealed, &secret_binding(user, backend.host, &name))?;
            Some((sealed, account))
        }))
    }

    fn seal(&self, user: &User, backend: Backend<'_>, account: &Account) -> Result<String, AccountError> {
        let sealed = self.sealer.seal(account, &secret_binding(user, backend.host, &backend.sign_in.account_name()));
        sealed.map_err(|_| AccountError::Refused("the account could not be sealed".into()))
    }
}

fn log_failure(backend: Backend<'_>, error: &AccountError) {
    log::warn!(host = backend.host, reason = error.to_string(); "backend_sign_in_failed");
}
