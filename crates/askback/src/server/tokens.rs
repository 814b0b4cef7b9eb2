//! Bearer tokens, and the users that they stand for.

use std::collections::HashMap;

use crate::{seal, user::User};

/// Kept as hashes, so that the time a lookup takes says nothing about a token.
#[derive(Default)]
pub struct Tokens(HashMap<[u8; 32], User>);

impl Tokens {
    /// Reads `name:token,name:token`.
    pub fn parse(list: &str) -> anyhow::Result<Self> {
        let mut tokens = Self::default();
        for (position, entry) in (1..).zip(list.split(',')).filter(|(_, entry)| !entry.trim().is_empty()) {
            let pair = entry.split_once(':').map(|(name, token)| (name.trim(), token.trim()));
            let Some((name, token)) = pair.filter(|(name, token)| !name.is_empty() && !token.is_empty()) else {
                anyhow::bail!("entry {position} is not `name:token`");
            };
            anyhow::ensure!(tokens.user(token).is_none(), "entry {position} has the same token as an earlier one");
            tokens.add(User::new(name), token);
        }
        anyhow::ensure!(!tokens.0.is_empty(), "it names no user");
        Ok(tokens)
    }

    pub fn add(&mut self, user: User, token: &str) {
        self.0.insert(seal::digest(&[token.as_bytes()]), user);
    }

    pub fn user(&self, token: &str) -> Option<&User> {
        self.0.get(&seal::digest(&[token.as_bytes()]))
    }
}
