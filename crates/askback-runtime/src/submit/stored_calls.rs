//! Finds where a stored call stands.

use std::{sync::Arc, time::Duration};

use askback_core::{
    engine::{
        self,
        claiming::{self, Event},
    },
    outcome::{Ending, Outcome},
    toolset::DEFAULT_TIMEOUT,
    user::User,
};
use jiff::Timestamp;
use tokio::time::Instant;

use super::{
    Refusal, Runtime, Turn,
    runner::{Delivery, claim_lasts},
};
use crate::store::{
    ActiveCall, CallRow, CallState, Happening, Joining, NewEntry, Seen, Transition, format::AuditDetails,
};

/// How often a duplicate looks for the outcome of the action that it waits for.
const POLL: Duration = Duration::from_millis(25);
/// The longest wait for the action of a tool that is not served here.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

impl Runtime {
    /// The call's row, once no live claim is on it.
    pub(super) async fn row_at_rest(&self, user: &User, id: &str) -> Result<Option<CallRow>, Refusal> {
        let start = Instant::now();
        loop {
            let row = self.store.call(user, id).await?;
            let Some(CallRow { state: CallState::Running { tool, deadline, .. }, .. }) = &row else { return Ok(row) };
            // The deadline is by the clock, which may have been set back since.
            let longest = self.any_tool(tool).and_then(|tool| claim_lasts(&tool)).unwrap_or(LONGEST_WAIT);
            if Timestamp::now() >= *deadline || start.elapsed() >= longest {
                return Ok(row);
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// What there is to tell of a row that is at rest. A question that can no longer be answered is ended first, so
    /// that no ending is ever told without being stored.
    pub(super) async fn current_turn(self: &Arc<Self>, user: &User, row: CallRow) -> Result<Turn, Refusal> {
        let active = match row.state {
            CallState::Ended(outcome) => return Ok(Turn::ended(*outcome, row.conversation)),
            CallState::Running { tool, later, .. } => {
                let mut outcome = Outcome::of(Some(&tool), &Ending::Interrupted, self.language);
                outcome.say_what_was_not_started(&later);
                return Ok(Turn::ended(outcome, row.conversation));
            }
            CallState::Pending(active) => return Box::pin(self.pending_turn(active)).await,
            CallState::Open(active) => active,
        };
        if !active.has_expired() {
            self.wait_for_tool(&active.call).await;
        }
        let ended = match self.question(&active) {
            Some(question) if !active.has_expired() => return Ok(Turn::asked(Box::new(question), active)),
            Some(_) => Box::pin(self.give(user, active, engine::Input::Timeout, Delivery::UNATTENDED)).await,
            None => Box::pin(self.end_without_tool(user, active)).await,
        };
        Turn::or_later(ended)
    }

    /// The ending of a call whose row has been swept, if the journal has it.
    pub(super) async fn turn_from_journal(&self, user: &User, call_id: &str) -> Result<Option<Turn>, Refusal> {
        let ending = self.store.newest_entry(user, call_id).await?.as_ref().and_then(claiming::ending_in_journal);
        Ok(ending.map(|ending| Turn::ended(Outcome::of(None, &ending, self.language), None)))
    }

    /// Another answer to this round got there first, and what came of it is what counts.
    pub(super) async fn after_losing(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Turn, Refusal> {
        self.get_or_end(user, call_id).await?.ok_or(Refusal::NoSuchQuestion)?.for_late_answer()
    }

    /// Ends a call whose tool is no longer served. That is final, even if the tool comes back.
    pub(super) async fn end_without_tool(
        self: &Arc<Self>,
        user: &User,
        active: Box<ActiveCall>,
    ) -> Result<Turn, Refusal> {
        let ending = engine::ending_without_tool(&active.call);
        self.end_unanswered(user, active, &ending, None).await
    }

    /// Ends a call that the engine can't be asked about. `request` is the key of what it may have sent.
    pub(super) async fn end_unanswered(
        self: &Arc<Self>,
        user: &User,
        active: Box<ActiveCall>,
        ending: &Ending,
        request: Option<String>,
    ) -> Result<Turn, Refusal> {
        let lost = active.as_lost();
        let ActiveCall { call, conversation, .. } = *active;
        let mut outcome = Outcome::of(Some(&call.tool), ending, call.language);
        engine::agenda::stop(call.agenda.clone(), &mut outcome);
        let details = AuditDetails { approved_by: call.approvers(), ..AuditDetails::of(user) };
        let entry = NewEntry {
            request,
            ..NewEntry::new(Happening::Attempt(Event::Ended(outcome.status)), &call.tool, details)
        };
        let to = CallState::Ended(Box::new(outcome.clone()));
        let transition = Transition {
            user: user.clone(),
            call_id: call.id.clone(),
            conversation: conversation.clone(),
            from: Seen::of(&call),
            to_round: call.round + 1,
            approval: call.approvals.is_some().then(|| self.approval_changes(&call, &to, false)),
            to,
            answerable_until: Timestamp::now() + DEFAULT_TIMEOUT,
            is_unreported: false,
            joining: Joining::default(),
            record: None,
            journal: vec![entry],
            if_lost: None,
        };
        if !self.store.advance(transition).await? {
            return Box::pin(self.after_losing(user, &call.id)).await;
        }
        super::events::ended(&call, &outcome);
        self.recorder.note_lost(lost, outcome.status);
        Ok(Turn::ended(outcome, conversation))
    }

    /// Notes that an outcome has reached whoever started its call. Failing to is no reason to withhold it.
    pub(crate) async fn note_reported(&self, user: &User, id: &str) {
        if let Err(error) = self.store.mark_reported(user, id).await {
            log::warn!(call = id, error:% = error; "delivery_not_saved");
        }
    }
}
