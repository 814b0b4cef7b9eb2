//! Follows a call while it is answered elsewhere.

use std::{sync::Arc, time::Duration};

use askback_core::{call::Medium, user::User};
use tokio::{sync::broadcast, time::Instant};

use super::{Next, Refusal, Runtime, Turn};

/// How often the store is asked what another process has done.
const POLL: Duration = Duration::from_millis(500);

/// A call has moved, and whoever started it was not there to hear.
#[derive(Clone, Debug)]
pub(crate) struct MovedElsewhere {
    pub user: User,
    pub call_id: String,
    pub conversation: Option<String>,
}

/// One call that is being followed.
pub struct Subscription {
    runtime: Arc<Runtime>,
    user: User,
    call_id: String,
    moves: broadcast::Receiver<MovedElsewhere>,
}

impl Subscription {
    pub(super) fn new(runtime: &Arc<Runtime>, user: &User, call_id: &str) -> Self {
        let moves = runtime.moved_elsewhere.subscribe();
        Self { runtime: runtime.clone(), user: user.clone(), call_id: call_id.to_owned(), moves }
    }

    /// Waits up to `patience` for the call to leave the page, and gives where it stands then.
    ///
    /// An outcome that this gives counts as heard, so a fresh call no longer joins it.
    pub async fn until_off_page(mut self, patience: Duration) -> Result<Turn, Refusal> {
        let start = Instant::now();
        loop {
            let turn = self.runtime.get_or_end(&self.user, &self.call_id).await?.ok_or(Refusal::NoSuchQuestion)?;
            let Next::Question(question, _) = &turn.next else {
                if turn.outcome().is_some() {
                    self.runtime.note_reported(&self.user, &self.call_id).await;
                }
                return Ok(turn);
            };
            if question.medium != Medium::Page {
                return Ok(turn);
            }
            let time_left = patience.saturating_sub(start.elapsed());
            if time_left.is_zero() || self.runtime.stopping.is_cancelled() {
                return Ok(Turn { is_still_on_page: true, ..turn });
            }
            tokio::time::timeout(POLL.min(time_left), self.next_move()).await.ok();
        }
    }

    /// Also ends if moves were missed, since this call's may be among them.
    async fn next_move(&mut self) {
        while self.moves.recv().await.is_ok_and(|moved| moved.call_id != self.call_id) {}
    }
}
