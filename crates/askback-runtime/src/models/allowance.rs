//! Limits what each user can cost at the model's provider.

use std::num::NonZeroU32;

use askback_core::user::User;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{Fault, Model};

pub(super) struct Allowance(Option<DefaultKeyedRateLimiter<User>>);

impl Allowance {
    /// 0 is no limit.
    pub fn per_hour(requests: u32) -> Self {
        Self(NonZeroU32::new(requests).map(|quota| RateLimiter::keyed(Quota::per_hour(quota))))
    }
}

impl Model {
    /// Counts one request for this user, if they have any left.
    pub(crate) fn admit(&self, user: &User) -> Result<(), Fault> {
        if self.allowance.0.as_ref().is_some_and(|limiter| limiter.check_key(user).is_err()) {
            log::warn!(user = user.id(); "model_limit_reached");
            return Err(Fault::OverLimit);
        }
        Ok(())
    }

    /// Forgets the users who have been quiet.
    pub(crate) fn sweep(&self) {
        self.allowance.0.iter().for_each(DefaultKeyedRateLimiter::retain_recent);
    }
}
