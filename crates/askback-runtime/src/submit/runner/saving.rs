//! Writes a call's next state to the store.

use std::time::Duration;

use askback_core::engine::claiming::{self, Event};
use jiff::Timestamp;

use super::CallRunner;
use crate::{
    insights,
    store::{CallState, Joining, NewEntry, Record, StoreError, Transition},
};

/// The waits between attempts to save the outcome of an action that has run.
const SAVE_RETRIES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(3)];

/// What one write changes.
#[derive(Clone)]
pub(super) struct Change {
    pub to: CallState,
    pub joinable_until: Option<Timestamp>,
    /// The final request by which a fresh call may join this one.
    pub request_key: Option<String>,
    pub is_unreported: bool,
    /// What goes in the journal.
    pub event: Option<Event>,
    pub record: Option<Record>,
}

impl CallRunner {
    /// False if somebody else moved the call first.
    pub(super) async fn save(&self, change: Change) -> Result<bool, StoreError> {
        let call = &self.active.call;
        let journal_entry = change.event.map(|event| NewEntry {
            event,
            tool: call.tool.clone(),
            request: self.request.as_ref().map(|request| request.sent.clone()),
            repeats_call: claiming::repeated_call(call).map(str::to_owned),
        });
        let opening_key =
            self.active.opening.as_ref().and_then(|opening| opening.key_to_join_by(self.is_form_withdrawn));
        let is_counted_claim = matches!(change.to, CallState::Running { .. }) && self.runtime.recorder.is_on();
        let transition = Transition {
            user: self.user.clone(),
            call_id: call.id.clone(),
            conversation: self.active.conversation.clone(),
            from: self.stored_as,
            to_round: call.round,
            to: change.to,
            answerable_until: Timestamp::now().checked_add(self.tool.timeout).unwrap_or(Timestamp::MAX),
            is_unreported: change.is_unreported,
            joining: Joining {
                until: change.joinable_until,
                request_key: change.request_key,
                opening_key: opening_key.map(str::to_owned),
            },
            record: change.record,
            journal_entry,
            if_lost: is_counted_claim.then(|| insights::lost_during_action(&self.active, self.answered.as_ref())),
        };
        Box::pin(self.runtime.store.advance(transition)).await
    }

    /// The user hears what happened even if it can't be saved. A duplicate then hears `unknown`.
    pub(super) async fn save_after_acting(&self, change: Change) {
        let mut waits = SAVE_RETRIES.into_iter();
        while let Err(error) = self.save(change.clone()).await {
            log::error!(call = self.active.call.id, error:% = error; "outcome_not_saved");
            let Some(wait) = waits.next() else { return };
            tokio::time::sleep(wait).await;
        }
    }
}
