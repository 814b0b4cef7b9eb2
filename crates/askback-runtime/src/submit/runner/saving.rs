//! Writes a call's next state to the store.

use std::time::Duration;

use askback_core::{
    engine::claiming::{self, Event},
    outcome::Status,
};
use jiff::{SignedDuration, Timestamp};

use super::CallRunner;
use crate::{
    insights,
    store::{CallState, Happening, Joining, NewEntry, Record, StoreError, Transition},
};

/// The waits between attempts to save the outcome of an action that has run.
const SAVE_RETRIES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(3)];

/// How long a call that needed approval can still be collected. Its requester may have been away.
const KEEP_AFTER_APPROVAL: SignedDuration = SignedDuration::from_hours(30 * 24);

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
        let has_approvals = self.had_approvals || call.approvals.is_some();
        let attempt = change.event.map(|event| {
            let has_final_values = has_approvals || self.sent.is_some() || event == Event::Ended(Status::Declined);
            NewEntry {
                what: Happening::Attempt(event),
                tool: call.tool.clone(),
                request: self.request.as_ref().map(|request| request.sent.clone()),
                repeats_call: claiming::repeated_call(call).map(str::to_owned),
                details: self.audit_details(has_final_values),
            }
        });
        let approval = has_approvals.then(|| self.runtime.approval_changes(call, &change.to, self.is_told()));
        let has_news = approval.as_ref().is_some_and(|changes| !changes.news.is_empty());
        let kept_for = if has_approvals { self.tool.timeout.max(KEEP_AFTER_APPROVAL) } else { self.tool.timeout };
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
            answerable_until: Timestamp::now().checked_add(kept_for).unwrap_or(Timestamp::MAX),
            is_unreported: change.is_unreported,
            joining: Joining {
                until: change.joinable_until,
                request_key: change.request_key,
                opening_key: opening_key.map(str::to_owned),
            },
            record: change.record,
            journal: self.unsaved_entries.iter().cloned().chain(attempt).collect(),
            approval,
            if_lost: is_counted_claim.then(|| insights::lost_during_action(&self.active, self.answered.as_ref())),
        };
        let has_won = Box::pin(self.runtime.store.advance(transition)).await?;
        if has_news {
            self.runtime.has_news.notify_one();
        }
        Ok(has_won)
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
