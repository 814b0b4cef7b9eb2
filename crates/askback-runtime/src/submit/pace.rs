//! Limits how fast each user starts calls.

use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{Refusal, Runtime};
use crate::user::User;

impl Runtime {
    /// Whether this user may start a call now.
    pub(crate) fn admit(&self, user: &User) -> Result<(), Refusal> {
        if self.stopping.is_cancelled() { Err(Refusal::Stopping) } else { self.pace.admit(user) }
    }
}

/// Answers are not counted, so a question that is open can always be answered.
pub struct Pace(Option<(u32, DefaultKeyedRateLimiter<User>)>);

impl Pace {
    /// 0 is no limit.
    pub fn per_second(calls: u32) -> Self {
        Self(NonZeroU32::new(calls).map(|quota| (calls, RateLimiter::keyed(Quota::per_second(quota)))))
    }

    fn admit(&self, user: &User) -> Result<(), Refusal> {
        self.0.as_ref().map_or(Ok(()), |(calls, limiter)| limiter.check_key(user).map_err(|_| Refusal::TooFast(*calls)))
    }

    /// Forgets the users who have been quiet.
    pub(super) fn sweep(&self) {
        self.0.iter().for_each(|(_, limiter)| limiter.retain_recent());
    }
}
