//! Limits how many questions each user has open, and how much they hold.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{Refusal, Runtime};
use crate::{limits::Limits, store::Store, user::User};

/// The fewest questions between two counts, where there is room for that many.
const FEWEST_BETWEEN_COUNTS: u64 = 64;

impl Runtime {
    /// Refuses a user who has as many stored questions open as they may.
    pub(crate) async fn make_room(&self, user: &User) -> Result<(), Refusal> {
        self.open_questions.allow_one_more(user, &self.limits, &self.store).await
    }

    /// Counts a question that waits in memory, until the guard is dropped. It costs about as much as a session.
    pub fn count_question_in_memory(&self, user: &User) -> Result<QuestionInMemory<'_>, Refusal> {
        let limits = [self.limits.max_open_questions, self.limits.max_sessions];
        let most = limits.into_iter().filter(|most| *most > 0).min().unwrap_or(u32::MAX);
        let mut in_memory = self.open_questions.in_memory.lock();
        let count = in_memory.entry(user.clone()).or_default();
        if *count >= most {
            return Err(Refusal::TooManyOpen(most));
        }
        *count += 1;
        Ok(QuestionInMemory { counted_in: &self.open_questions, user: user.clone() })
    }
}

/// A question that counts against its user's limit for as long as this is kept.
pub struct QuestionInMemory<'a> {
    counted_in: &'a OpenQuestions,
    user: User,
}

impl Drop for QuestionInMemory<'_> {
    fn drop(&mut self) {
        self.counted_in.in_memory.lock().entry(self.user.clone()).and_modify(|count| *count -= 1);
    }
}

/// Counting takes as long as there are questions, so it is done again only once they may have grown by an eighth.
#[derive(Default)]
pub(super) struct OpenQuestions {
    allowances: Mutex<HashMap<User, Allowance>>,
    in_memory: Mutex<HashMap<User, u32>>,
}

enum Allowance {
    /// This many more may be asked without counting.
    Left(u64),
    /// A user who keeps trying gets no more than a tenth of the database's time.
    FullUntil(Instant, Full),
}

#[derive(Clone, Copy)]
enum Full {
    Count(u32),
    Bytes,
}

impl OpenQuestions {
    /// Makes room for one more question, if the user is within both limits.
    async fn allow_one_more(&self, user: &User, limits: &Limits, store: &Store) -> Result<(), Refusal> {
        let (most, quota) = (limits.max_open_questions, limits.question_quota);
        match self.allowances.lock().get_mut(user) {
            _ if most == 0 && quota == 0 => return Ok(()),
            Some(Allowance::Left(left @ 1..)) => {
                *left -= 1;
                return Ok(());
            }
            Some(Allowance::FullUntil(then, full)) if Instant::now() < *then => return Err((*full).into()),
            _ => {}
        }
        let start = Instant::now();
        let (open, bytes) = store.count_open(user).await?;
        let room = |limit: u64, used: u64| if limit == 0 { Some(u64::MAX) } else { limit.checked_sub(used + 1) };
        // Each new question may be as large as a request.
        let by_bytes = room(quota, bytes).map(|left| left / limits.max_body as u64).ok_or(Full::Bytes);
        let left = room(most.into(), open).ok_or(Full::Count(most)).and_then(|left| Ok(left.min(by_bytes?)));
        let allowance = match left {
            Ok(left) => Allowance::Left(left.min(FEWEST_BETWEEN_COUNTS.max(open / 8))),
            Err(_) if open < FEWEST_BETWEEN_COUNTS => Allowance::Left(0),
            Err(full) => Allowance::FullUntil(start + start.elapsed() * 10, full),
        };
        self.allowances.lock().insert(user.clone(), allowance);
        Ok(left.map(drop)?)
    }

    /// Forgets every user, so that those who have left cost nothing.
    pub fn sweep(&self) {
        self.allowances.lock().clear();
        self.in_memory.lock().retain(|_, count| *count > 0);
    }
}

impl From<Full> for Refusal {
    fn from(full: Full) -> Self {
        match full {
            Full::Count(most) => Self::TooManyOpen(most),
            Full::Bytes => Self::TooMuchOpen,
        }
    }
}
