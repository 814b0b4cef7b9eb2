//! The person that a request is made for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A user's id. Questions, conversations and records each belong to one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct User(Arc<str>);

impl User {
    pub fn new(id: &str) -> Self {
        Self(id.into())
    }

    /// Whoever runs askback: the user of the first token, of stdio and of `--no-auth`.
    pub fn owner() -> Self {
        Self::new("owner")
    }

    pub fn id(&self) -> &str {
        &self.0
    }
}
