//! Remembers secrets, encrypted, for one user and one host.

use askback_core::{secret::Secrets, toolset::Tool};

use super::{Refusal, Runtime};
use crate::user::User;

fn binding<'a>(user: &'a User, host: &'a str, name: &'a str) -> [&'a [u8]; 4] {
    [b"secret", user.id().as_bytes(), host.as_bytes(), name.as_bytes()]
}

fn is_remembered(tool: &Tool, name: &str) -> bool {
    tool.field(name).is_some_and(|field| field.remember)
}

impl Runtime {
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
