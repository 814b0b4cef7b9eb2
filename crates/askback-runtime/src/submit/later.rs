//! Goes on to the next request of a message, once the one before it is done.

use std::sync::Arc;

use askback_core::{
    call::{NextRequest, Sequel},
    engine::agenda,
    outcome::Outcome,
    user::User,
};

use super::{
    ClientInfo, Next, Refusal, Runtime, Turn,
    requests::{Opening, WithSequel},
    runner::Delivery,
};

/// The request that is to follow this outcome, if any is.
pub(crate) fn next_after(outcome: &Outcome) -> Option<&NextRequest> {
    if let Some(Sequel::Next(next)) = outcome.sequel.as_deref() { Some(next) } else { None }
}

impl Runtime {
    /// Starts each later request in turn, until one asks or is not done. Those that were done go in `earlier`.
    pub(super) async fn go_on(self: &Arc<Self>, user: &User, mut turn: Turn) -> Turn {
        let mut told = Vec::new();
        while let (Next::Outcome(outcome), Some(conversation)) = (&mut turn.next, &turn.conversation)
            && let Some(next) = next_after(outcome).cloned()
        {
            told.push(next.after_call.clone());
            match Box::pin(self.start_next(user, conversation, &next)).await {
                Ok(Some(later)) => {
                    turn.earlier.push((**outcome).clone());
                    turn = Turn { earlier: turn.earlier, ..later };
                }
                Ok(None) => {
                    outcome.say_what_was_not_started(&next.agenda.later_texts());
                    break;
                }
                // A refusal would hide what has been done.
                Err(refusal) => {
                    outcome.say_why_it_stopped(&next.agenda.later_texts(), &refusal.in_words(next.language));
                    break;
                }
            }
        }
        for call_id in told {
            self.note_reported(user, &call_id).await;
        }
        turn
    }

    /// Where the call for the `next` request stands. None if it never started, and the conversation has moved on.
    pub(crate) async fn start_next(
        self: &Arc<Self>,
        user: &User,
        conversation: &str,
        next: &NextRequest,
    ) -> Result<Option<Turn>, Refusal> {
        let id = agenda::call_id(next);
        if let Some(turn) = self.get_or_end(user, &id).await? {
            return Ok(Some(turn));
        }
        let latest = self.store.latest_call(user, conversation).await?.and_then(WithSequel::of);
        if latest.as_ref().and_then(|latest| next_after(&latest.outcome)) != Some(next) {
            return Ok(None);
        }
        let client = ClientInfo {
            prefers_words: Some(next.capabilities.prefers_words),
            zone: next.zone.clone(),
            language: Some(next.language),
            ..next.capabilities.into()
        };
        let opening =
            Opening { runtime: self, user, conversation, id, client: &client, delivery: Delivery::WITH_OWN_ID, latest };
        Turn::or_later(opening.start_later(next.agenda.clone()).await).map(Some)
    }
}
