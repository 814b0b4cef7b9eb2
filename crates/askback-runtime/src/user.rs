//! The person that a request is made for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The most bytes in a name. OpenID Connect allows a subject 255.
const LONGEST_NAME: usize = 300;

/// A user's id. Questions, conversations and records each belong to one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct User(Arc<str>);

impl User {
    pub fn new(id: &str) -> Self {
        Self(id.into())
    }

    /// A user whose name comes from outside.
    pub fn checked(name: &str) -> anyhow::Result<Self> {
        anyhow::ensure!(!name.trim().is_empty(), "it is blank");
        anyhow::ensure!(name.len() <= LONGEST_NAME, "it is longer than {LONGEST_NAME} bytes");
        anyhow::ensure!(name.trim() == name, "it begins or ends with a space");
        anyhow::ensure!(!name.contains(char::is_control), "it has a control character");
        Ok(Self::new(name))
    }

    /// A user of the company's provider. No token's user has a colon in their name, so neither can be the other.
    pub fn of_provider(subject: &str) -> anyhow::Result<Self> {
        Self::checked(&format!("oidc:{subject}"))
    }

    /// Whoever runs askback: the user of the first token, of stdio and of `--no-auth`.
    pub fn owner() -> Self {
        Self::new("owner")
    }

    pub fn id(&self) -> &str {
        &self.0
    }
}
