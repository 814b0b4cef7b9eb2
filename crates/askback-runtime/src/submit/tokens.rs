//! Tokens: what a channel holds, or hands to its client, to come back to a call. It can't look inside.

use std::sync::Arc;

use askback_core::{
    call::Call,
    engine::{self, Context, FinalRequest, Step},
    outcome::{Ending, Outcome},
    user::User,
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{ClientInfo, Input, Refusal, Runtime, Turn, runner::has_effects};
use crate::store::{
    ActiveCall, CallState,
    format::{StoredCall, StoredOutcome},
};

/// Stands for a call at one question. A form's call may be nowhere else, so the answer must bring this back.
#[derive(Clone, Debug)]
pub struct CallToken {
    active: Box<ActiveCall>,
    /// If it has been away with a client: when the database had last been restored, as of its leaving.
    left_after_restore: Option<Timestamp>,
}

#[derive(Serialize, Deserialize)]
struct SealedCall<Beside> {
    call: StoredCall,
    restored_at: i64,
    beside: Beside,
}

impl CallToken {
    pub(super) fn new(active: Box<ActiveCall>) -> Self {
        Self { active, left_after_restore: None }
    }

    pub(super) fn call(&self) -> &Call {
        &self.active.call
    }

    pub(super) fn into_active(self) -> Box<ActiveCall> {
        self.active
    }

    /// The id of its call.
    pub fn call_id(&self) -> &str {
        &self.active.call.id
    }
}

impl Runtime {
    /// A token, and what its channel wants back `beside` it, as text that a client can hold and can't read or change.
    ///
    /// It opens only for this user and with the same `binding`.
    pub fn seal_token(
        &self,
        user: &User,
        token: CallToken,
        beside: impl Serialize,
        binding: &[u8],
    ) -> Result<String, Refusal> {
        let restored_at = self.store.restored_at().as_microsecond();
        self.seal(user, "call", &SealedCall { call: (*token.active).into(), restored_at, beside }, binding)
    }

    /// What [`Self::seal_token`] sealed.
    pub fn open_token<Beside: DeserializeOwned>(
        &self,
        user: &User,
        text: &str,
        binding: &[u8],
    ) -> Option<(CallToken, Beside)> {
        let SealedCall { call, restored_at, beside } = self.open(user, "call", text, binding)?;
        let left_after_restore = Some(Timestamp::from_microsecond(restored_at).ok()?);
        let mut active = Box::new(ActiveCall::from(call));
        active.call.requester = user.clone();
        Some((CallToken { active, left_after_restore }, beside))
    }

    /// An outcome for a client to hold until `expires_at`, while its model writes a summary.
    pub fn seal_outcome(
        &self,
        user: &User,
        outcome: &Outcome,
        expires_at: Timestamp,
        binding: &[u8],
    ) -> Result<String, Refusal> {
        self.seal(user, "outcome", &(StoredOutcome::from(outcome.clone()), expires_at), binding)
    }

    /// What [`Self::seal_outcome`] sealed.
    pub fn open_outcome(&self, user: &User, text: &str, binding: &[u8]) -> Option<(Outcome, Timestamp)> {
        let (outcome, expires_at): (StoredOutcome, _) = self.open(user, "outcome", text, binding)?;
        Some((outcome.into(), expires_at))
    }

    /// A key to a stored question, for a form that must be the only one able to answer it.
    pub fn seal_question_id(&self, user: &User, question_id: &str) -> Result<String, Refusal> {
        self.seal(user, "question", &question_id, &[])
    }

    /// What [`Self::seal_question_id`] sealed.
    pub fn open_question_id(&self, user: &User, key: &str) -> Option<String> {
        self.open(user, "question", key, &[])
    }

    fn seal(&self, user: &User, kind: &str, value: &impl Serialize, binding: &[u8]) -> Result<String, Refusal> {
        self.sealer.seal(value, &[kind.as_bytes(), user.id().as_bytes(), binding]).map_err(|_| Refusal::Crashed)
    }

    fn open<T: DeserializeOwned>(&self, user: &User, kind: &str, text: &str, binding: &[u8]) -> Option<T> {
        self.sealer.open(text, &[kind.as_bytes(), user.id().as_bytes(), binding])
    }

    /// The question that a token stands for, or what has become of its call since.
    pub async fn get_by_token(self: &Arc<Self>, user: &User, token: CallToken) -> Result<Turn, Refusal> {
        if let Some(turn) = self.get_or_end(user, token.call_id()).await? {
            return Ok(turn);
        }
        match self.question(&token.active) {
            Some(question) if !token.active.has_expired() && !self.was_restored_since(&token) => {
                Ok(Turn::asked(Box::new(question), token.active))
            }
            _ => self.answer_token(user, token, Input::Unseen, &ClientInfo::default()).await,
        }
    }

    /// A client can bring a token back at any time, even one when the store no longer has what came of it.
    pub(super) async fn answer_token(
        self: &Arc<Self>,
        user: &User,
        token: CallToken,
        input: Input,
        client: &ClientInfo,
    ) -> Result<Turn, Refusal> {
        let may_have_acted = self.tool_of(&token.active.call).is_none_or(|tool| has_effects(&tool));
        if token.left_after_restore.is_some() && may_have_acted {
            if let Some(remembered) = self.turn_from_journal(user, token.call_id()).await? {
                match self.store.call(user, token.call_id()).await? {
                    // It has begun to act, and this may be the answer that it waits for.
                    Some(row) if matches!(row.state, CallState::Open(_)) => {}
                    Some(_) => return Box::pin(self.outcome_for_repeat(user, token.call_id())).await,
                    None => return Ok(remembered),
                }
            }
            if self.was_restored_since(&token) {
                return Box::pin(self.end_after_restore(user, token.active, input)).await;
            }
        }
        self.answer(user, token.active, input, client, false).await
    }

    async fn outcome_for_repeat(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Turn, Refusal> {
        let turn = self.after_losing(user, call_id).await?;
        self.note_reported(user, call_id).await;
        Ok(turn)
    }

    fn was_restored_since(&self, token: &CallToken) -> bool {
        token.left_after_restore.is_some_and(|then| then != self.store.restored_at())
    }

    /// This answer may have been given, and have run, in the time that the restore took back.
    async fn end_after_restore(
        self: &Arc<Self>,
        user: &User,
        active: Box<ActiveCall>,
        input: Input,
    ) -> Result<Turn, Refusal> {
        // What it would have sent goes in the journal, so that the same request made afresh needs approval.
        let request = match (self.tool_of(&active.call), input) {
            (Some(tool), Input::Form { content, kind }) => {
                let context = Context { capabilities: active.capabilities, now: Timestamp::now() };
                match engine::advance(&tool, &mut active.call.clone(), engine::Input::Form { content, kind }, context) {
                    Step::Run(ready) => Some(FinalRequest::of(&tool, &ready.arguments).sent),
                    _ => None,
                }
            }
            _ => None,
        };
        self.end_unanswered(user, active, &Ending::Restored, request).await
    }
}
