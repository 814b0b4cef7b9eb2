//! Lets a channel give the first reply again to a request that is sent again under the same key.

use std::time::Duration;

use askback_core::{digest::digest_text, user::User};
use tokio::time::Instant;

use super::{Refusal, Runtime};
use crate::store::EarlierRequest;

/// How long a repeated request waits for the reply to the first.
const PATIENCE: Duration = Duration::from_secs(35);
/// How often it looks for that reply.
const POLL: Duration = Duration::from_millis(50);

/// What a request's key has been used for.
#[derive(Debug, PartialEq)]
pub enum KeyUse {
    /// Nothing. It is now reserved, until [`Runtime::finish_key`].
    First,
    /// The same request, which got this reply.
    Replied(String),
    /// The same request, which has no reply. Its action may have run.
    Unfinished,
    /// A request with another body.
    OtherRequest,
}

impl Runtime {
    /// Reserves this user's `key` for the request with this `body`, or says what it has been used for.
    pub async fn use_key(&self, user: &User, key: &str, body: &[u8]) -> Result<KeyUse, Refusal> {
        let digest = digest_text(&[body]);
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.store.reserve_key(user, key, &digest).await? {
                None => return Ok(KeyUse::First),
                Some(earlier) if earlier.request_digest != digest => return Ok(KeyUse::OtherRequest),
                Some(EarlierRequest { reply: Some(reply), .. }) => return Ok(KeyUse::Replied(reply)),
                Some(_) if Instant::now() >= deadline => return Ok(KeyUse::Unfinished),
                Some(_) => tokio::time::sleep(POLL).await,
            }
        }
    }

    /// Saves the reply for a reserved key. With none, nothing was done, and the key is free again.
    pub async fn finish_key(&self, user: &User, key: &str, reply: Option<&str>) {
        if let Err(error) = self.store.save_reply(user, key, reply).await {
            log::error!(error:% = error; "reply_not_saved");
        }
    }
}
