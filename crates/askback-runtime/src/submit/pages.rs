//! Calls that wait on the page: answering there, and waiting for that from elsewhere.

use std::{sync::Arc, time::Duration};

use askback_core::{engine::Input, question::Channel};
use tokio::time::Instant;

use super::{Refusal, Runtime, Standing, Turn};
use crate::{store::Held, user::User};

/// How often a waiter looks for what another process has done.
const POLL: Duration = Duration::from_millis(500);
/// How long a client that comes back waits for a page that is still open.
pub const PAGE_PATIENCE: Duration = Duration::from_secs(10);

impl Runtime {
    /// Takes an input from the page. The rest of the call stays there, and its outcome waits for whoever started it.
    pub async fn answer_on_page(
        self: &Arc<Self>,
        user: &User,
        mut held: Box<Held>,
        input: Input,
    ) -> Result<Turn, Refusal> {
        (held.client.on_page, held.unattended) = (true, true);
        let turn = self.answer(user, held, input).await;
        self.page_answered.notify_waiters();
        turn
    }

    /// As [`Self::standing`], for a client that may have sent its user to the page. The page moves on by itself when
    /// an answer there is refused, so the question that the client knows stands for the latest.
    pub async fn standing_beside_page(
        &self,
        user: &User,
        question_id: &str,
    ) -> Result<(Standing, Option<String>), Refusal> {
        match self.standing(user, question_id).await {
            Err(Refusal::Stale(Turn::Asked(held, _))) if held.client.on_page => {
                let conversation = held.conversation.clone();
                Ok((Standing::Open(held), conversation))
            }
            standing => standing,
        }
    }

    /// Takes what a client says of the link to a page. It can refuse there, but only the page can answer.
    pub async fn answer_link(
        self: &Arc<Self>,
        user: &User,
        held: Box<Held>,
        input: Input,
        patience: Duration,
    ) -> Result<Turn, Refusal> {
        match input {
            // Accepting a link means only that it was opened.
            Input::Form { .. } => self.await_page(user, &held.call.id, patience).await,
            Input::Unseen => self.await_page(user, &held.call.id, Duration::ZERO).await,
            refusal => self.answer(user, held, refusal).await,
        }
    }

    /// Waits up to `patience` for a call to leave the page, and gives where it stands then.
    pub async fn await_page(self: &Arc<Self>, user: &User, id: &str, patience: Duration) -> Result<Turn, Refusal> {
        let start = Instant::now();
        loop {
            let answered = self.page_answered.notified();
            let patience = if self.stopping.is_cancelled() { Duration::ZERO } else { patience };
            match self.look(user, id).await?.ok_or(Refusal::NoSuchQuestion)? {
                Turn::Asked(_, question) if question.channel == Channel::Page && start.elapsed() < patience => {
                    tokio::time::timeout(POLL.min(patience.saturating_sub(start.elapsed())), answered).await.ok();
                }
                turn @ Turn::Asked(..) => return Ok(turn),
                ended => {
                    self.note_delivered(user, id).await;
                    return Ok(ended);
                }
            }
        }
    }
}
