//! Remembers secrets, encrypted, for one user and one host.

use askback_core::{
    language::Language,
    secret::Secrets,
    toolset::{ACCOUNT_PREFIX, Tool},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Refusal, Runtime};
use crate::{seal::secret_binding, user::User};

/// Tells of a secret that is kept for a user, and never what it is.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RememberedSecret {
    /// The origin that it is sent to.
    pub host: String,
    /// Its parameter's name.
    pub name: String,
    /// That parameter's name for people.
    pub title: String,
    /// It is an account that the user has signed in to, and not something that they typed.
    pub is_account: bool,
}

fn is_remembered(tool: &Tool, name: &str) -> bool {
    tool.field(name).is_some_and(|field| field.remember && !field.is_account())
}

impl Runtime {
    /// The secrets that are kept for this user, also those of tools that are no longer served.
    pub async fn secrets_of(&self, user: &User, language: Language) -> Result<Vec<RememberedSecret>, Refusal> {
        let toolset = self.toolset(user).in_language(language);
        let titled = |(host, name): (String, String)| {
            let mut tools = toolset.tools.values().filter(|tool| tool.host() == Some(&host));
            let field = tools.find_map(|tool| tool.field(&name));
            let is_account = field.map_or_else(|| name.starts_with(ACCOUNT_PREFIX), |field| field.is_account());
            let title = if is_account {
                language.text("account-title")
            } else {
                field.map_or(&name, |field| &field.title).clone()
            };
            RememberedSecret { host, name, title, is_account }
        };
        Ok(self.store.secret_names_of(user).await?.into_iter().map(titled).collect())
    }

    /// Deletes one of this user's secrets, if it is there. The next call that needs it asks for it.
    pub async fn forget_secret_of(&self, user: &User, host: &str, name: &str) -> Result<(), Refusal> {
        self.upstreams.disconnect(user, host);
        Ok(self.store.forget_secret(user, host, name).await?)
    }

    /// The secrets of `tool` that are remembered for this user. One sealed with a key that is gone is asked for again.
    pub(super) async fn remembered_secrets(&self, user: &User, tool: &Tool) -> Result<Secrets, Refusal> {
        let mut secrets = Secrets::default();
        let Some(host) = tool.host().filter(|_| tool.fields.iter().any(|field| field.remember)) else {
            return Ok(secrets);
        };
        let stored = self.store.secrets(user, host).await?;
        for field in tool.fields.iter().filter(|field| field.remember) {
            let sealed = stored.iter().find(|(name, _)| *name == field.name);
            match sealed.and_then(|(name, sealed)| self.sealer.open(sealed, &secret_binding(user, host, name))) {
                // A call learns only that there is an account. Its token is fetched when the action runs.
                secret if field.is_account() && (secret.is_some() || self.actions.sends_nothing()) => {
                    secrets.add(&field.name, true.into());
                }
                Some(secret) => secrets.add(&field.name, secret),
                None => {}
            }
        }
        Ok(secrets)
    }

    /// A failure here costs the user only the typing, so it doesn't stop the call.
    pub(super) async fn remember_secrets(&self, user: &User, tool: &Tool, secrets: &Secrets) {
        let Some(host) = tool.host() else { return };
        for (name, secret) in secrets.expose().filter(|(name, _)| is_remembered(tool, name)) {
            if let Ok(sealed) = self.sealer.seal(secret, &secret_binding(user, host, name)) {
                self.store.keep_secret(user, host, name, &sealed).await.map_err(Refusal::from).ok();
            }
        }
    }

    /// Seals every remembered secret with the newest key, so that none is lost when the older ones are dropped.
    pub(super) async fn reseal_secrets(&self) -> anyhow::Result<()> {
        if !self.sealer.is_rotating() {
            return Ok(());
        }
        let mut owners = self.store.secret_names().await?;
        owners.dedup_by(|one, other| (&one.0, &one.1) == (&other.0, &other.1));
        for (user, host, _) in owners {
            let user = User::new(&user);
            for (name, sealed) in self.store.secrets(&user, &host).await? {
                let binding = secret_binding(&user, &host, &name);
                if let Some(secret) = self.sealer.open::<serde_json::Value>(&sealed, &binding) {
                    self.store.replace_secret(&user, &host, &sealed, &self.sealer.seal(&secret, &binding)?).await?;
                }
            }
        }
        Ok(())
    }

    pub(super) async fn forget_secret(&self, user: &User, tool: &Tool, name: &str) {
        if let Some(host) = tool.host().filter(|_| is_remembered(tool, name)) {
            self.store.forget_secret(user, host, name).await.map_err(Refusal::from).ok();
        }
    }
}
