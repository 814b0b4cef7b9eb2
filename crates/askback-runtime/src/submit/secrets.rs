//! Remembers secrets, encrypted, for one user and one host.

use askback_core::{language::Language, secret::Secrets, toolset::Tool};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Refusal, Runtime};
use crate::user::User;

/// Tells of a secret that is kept for a user, and never what it is.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RememberedSecret {
    /// The origin that it is sent to.
    pub host: String,
    /// Its parameter's name.
    pub name: String,
    /// That parameter's name for people.
    pub title: String,
}

fn binding<'a>(user: &'a User, host: &'a str, name: &'a str) -> [&'a [u8]; 4] {
    [b"secret", user.id().as_bytes(), host.as_bytes(), name.as_bytes()]
}

fn is_remembered(tool: &Tool, name: &str) -> bool {
    tool.field(name).is_some_and(|field| field.remember)
}

impl Runtime {
    /// The secrets that are kept for this user, also those of tools that are no longer served.
    pub async fn secrets_of(&self, user: &User, language: Language) -> Result<Vec<RememberedSecret>, Refusal> {
        let toolset = self.toolset(user).in_language(language);
        let titled = |(host, name): (String, String)| {
            let mut tools = toolset.tools.values().filter(|tool| tool.host() == Some(&host));
            let title = tools.find_map(|tool| tool.field(&name)).map_or(&name, |field| &field.title).clone();
            RememberedSecret { host, name, title }
        };
        Ok(self.store.secret_names_of(user).await?.into_iter().map(titled).collect())
    }

    /// Deletes one of this user's secrets, if it is there. The next call that needs it asks for it.
    pub async fn forget_secret_of(&self, user: &User, host: &str, name: &str) -> Result<(), Refusal> {
        Ok(self.store.forget_secret(user, host, name).await?)
    }

    /// The secrets of `tool` that are remembered for this user. One sealed with a key that is gone is asked for again.
    pub(super) async fn remembered_secrets(&self, user: &User, tool: &Tool) -> Result<Secrets, Refusal> {
        let mut secrets = Secrets::default();
        let Some(host) = tool.host().filter(|_| tool.fields.iter().any(|field| field.remember)) else {
            return Ok(secrets);
        };
        for (name, sealed) in self.store.secrets(user, host).await? {
            if let Some(secret) =
                self.sealer.open(&sealed, &binding(user, host, &name)).filter(|_| is_remembered(tool, &name))
            {
                secrets.add(&name, secret);
            }
        }
        Ok(secrets)
    }

    /// A failure here costs the user only the typing, so it doesn't stop the call.
    pub(super) async fn remember_secrets(&self, user: &User, tool: &Tool, secrets: &Secrets) {
        let Some(host) = tool.host() else { return };
        for (name, secret) in secrets.expose().filter(|(name, _)| is_remembered(tool, name)) {
            if let Ok(sealed) = self.sealer.seal(secret, &binding(user, host, name)) {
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
                let binding = binding(&user, &host, &name);
                if let Some(secret) = self.sealer.open::<serde_json::Value>(&sealed, &binding) {
                    self.store.reseal_secret(&user, &host, &sealed, &self.sealer.seal(&secret, &binding)?).await?;
                }
            }
        }
        Ok(())
    }

    pub(super) async fn forget_secret(&self, user: &User, tool: &Tool, name: &str) {
        if let Some(host) = tool.host() {
            self.store.forget_secret(user, host, name).await.map_err(Refusal::from).ok();
        }
    }
}
