//! Shares the processor between users, so that one who sends many long messages delays only their own.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::Semaphore;

/// The most of one user's messages that wait to be read.
pub const MOST_WAITING: u32 = 200;

/// There is a thread for each core. One user can have all but one, and those who wait are served in order.
pub(super) struct Turns {
    threads: Arc<Semaphore>,
    most_for_one: usize,
    /// Each of a user's readings holds a reference.
    users: Mutex<HashMap<String, Arc<Semaphore>>>,
}

impl Turns {
    pub fn new(cores: usize) -> Self {
        let threads = cores.max(2);
        Self { threads: Arc::new(Semaphore::new(threads)), most_for_one: threads - 1, users: Mutex::default() }
    }

    /// Does `work` on a thread, when it is this user's turn. None if it panics.
    pub async fn take<T: Send + 'static>(&self, user: &str, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let new = || Arc::new(Semaphore::new(self.most_for_one));
        let own = self.users.lock().entry(user.to_owned()).or_insert_with(new).clone();
        let turn = (own.acquire_owned().await, self.threads.clone().acquire_owned().await);
        // The work goes on if its client hangs up, so the turn goes with it.
        tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        })
        .await
        .ok()
    }

    pub fn is_full_for(&self, user: &str) -> bool {
        self.users.lock().get(user).is_some_and(|own| Arc::strong_count(own) > MOST_WAITING as usize)
    }

    /// Forgets the users who have nothing being read.
    pub fn sweep(&self) {
        self.users.lock().retain(|_, own| Arc::strong_count(own) > 1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_user_whose_readings_are_stuck_holds_up_no_other_and_is_full() {
        let (turns, (release, stuck)) = (Turns::new(2), std::sync::mpsc::channel::<()>());
        let mut first = turns.take("busy", move || stuck.recv().is_err()).boxed();
        assert_eq!((&mut first).now_or_never(), None);
        let mut rest: Vec<_> = (1..MOST_WAITING).map(|_| turns.take("busy", || true).boxed()).collect();
        rest.iter_mut().for_each(|waiting| assert_eq!(waiting.now_or_never(), None));
        assert_eq!(turns.take("other", || 7).await, Some(7));
        assert!(turns.is_full_for("busy") && !turns.is_full_for("other"));
        drop(release);
        assert_eq!(futures_util::future::join_all([first].into_iter().chain(rest)).await, [Some(true); 200]);
        assert!(!turns.is_full_for("busy"));
    }
}
