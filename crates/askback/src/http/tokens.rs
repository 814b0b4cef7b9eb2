//! Bearer tokens, and the users that they stand for.

use anyhow::Context;
use askback_runtime::{random, seal, user::User};
use indexmap::IndexMap;

/// How the tokens in the store begin. No other token costs a query, and a scanner for leaked secrets can know them.
pub(super) const STORED_PREFIX: &str = "askback_";

/// Kept as hashes, so that the time a lookup takes says nothing about a token.
#[derive(Default)]
pub struct Tokens(IndexMap<String, User>);

impl Tokens {
    /// Reads `name:token,name:token`.
    pub fn parse(list: &str) -> anyhow::Result<Self> {
        let mut tokens = Self::default();
        for (position, entry) in (1..).zip(list.split(',')).filter(|(_, entry)| !entry.trim().is_empty()) {
            let pair = entry.split_once(':').map(|(name, token)| (name.trim(), token.trim()));
            let Some((name, token)) = pair.filter(|(name, token)| !name.is_empty() && !token.is_empty()) else {
                anyhow::bail!("entry {position} is not `name:token`");
            };
            anyhow::ensure!(
                tokens.user(&Self::hash(token)).is_none(),
                "entry {position} has the same token as an earlier one"
            );
            tokens.add(
                User::checked(name).with_context(|| format!("the name in entry {position} can't be used"))?,
                token,
            );
        }
        anyhow::ensure!(!tokens.0.is_empty(), "it names no user");
        Ok(tokens)
    }

    pub fn add(&mut self, user: User, token: &str) {
        self.0.insert(Self::hash(token), user);
    }

    /// A new token for the store.
    pub fn new_stored() -> String {
        format!("{STORED_PREFIX}{}", random::secret())
    }

    pub fn first_user(&self) -> Option<&User> {
        self.0.values().next()
    }

    pub fn hash(token: &str) -> String {
        seal::digest_text(&[token.trim().as_bytes()])
    }

    /// The user of the token with this hash.
    pub fn user(&self, hash: &str) -> Option<&User> {
        self.0.get(hash)
    }

    /// The hash of one of this user's tokens.
    pub fn hash_for(&self, user: &User) -> Option<&String> {
        self.0.iter().find(|(_, other)| *other == user).map(|(hash, _)| hash)
    }
}
