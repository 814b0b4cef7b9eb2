//! Limits how fast each user starts calls.

use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::Refusal;
use crate::user::User;

/// Answers are not counted, so a question that is open can always be answered.
#[derive(Default)]
pub struct Pace(Option<(u32, DefaultKeyedRateLimiter<User>)>);

impl Pace {
    /// 0 is no limit.
    pub fn per_second(calls: u32) -> Self {
        Self(NonZeroU32::new(calls).map(|quota| (calls, RateLimiter::keyed(Quota::per_second(quota)))))
    }

    pub(super) fn admit(&self, user: &User) -> Result<(), Refusal> {
        self.0.as_ref().map_or(Ok(()), |(calls, limiter)| limiter.check_key(user).map_err(|_| Refusal::TooFast(*calls)))
    }

    /// Forgets the users who have been quiet.
    pub(super) fn sweep(&self) {
        self.0.iter().for_each(|(_, limiter)| limiter.retain_recent());
    }
}
