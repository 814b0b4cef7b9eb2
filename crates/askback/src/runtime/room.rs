//! Limits how many questions each user has open.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tokio::time::Instant;

use super::Refusal;
use crate::{store::Store, user::User};

/// The fewest questions between two counts, where there is room for that many.
const FEWEST_BETWEEN_COUNTS: u64 = 64;

/// Counting takes as long as there are questions, so it is done again only once they may have grown by an eighth.
#[derive(Default)]
pub(super) struct Room(Mutex<HashMap<User, Allowance>>);

enum Allowance {
    /// This many more may be asked without counting.
    Left(u64),
    /// A user who keeps trying gets no more than a tenth of the database's time.
    FullUntil(Instant),
}

impl Room {
    fn allowances(&self) -> MutexGuard<'_, HashMap<User, Allowance>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes room for one more question, if the user has fewer than `most`. 0 is no limit.
    pub async fn take(&self, user: &User, most: u32, store: &Store) -> Result<(), Refusal> {
        match self.allowances().get_mut(user) {
            _ if most == 0 => return Ok(()),
            Some(Allowance::Left(left @ 1..)) => {
                *left -= 1;
                return Ok(());
            }
            Some(Allowance::FullUntil(then)) if Instant::now() < *then => return Err(Refusal::TooManyOpen(most)),
            _ => {}
        }
        let start = Instant::now();
        let open = store.count_open(user).await?;
        let (allowance, taken) = match u64::from(most).checked_sub(open + 1) {
            Some(left) => (Allowance::Left(left.min(FEWEST_BETWEEN_COUNTS.max(open / 8))), Ok(())),
            None if open < FEWEST_BETWEEN_COUNTS => (Allowance::Left(0), Err(Refusal::TooManyOpen(most))),
            None => (Allowance::FullUntil(start + start.elapsed() * 10), Err(Refusal::TooManyOpen(most))),
        };
        self.allowances().insert(user.clone(), allowance);
        taken
    }

    /// Forgets every user, so that those who have left cost nothing.
    pub fn sweep(&self) {
        self.allowances().clear();
    }
}
