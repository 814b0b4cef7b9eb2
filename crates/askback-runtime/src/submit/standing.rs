//! Finds where a stored call stands.

use std::{sync::Arc, time::Duration};

use askback_core::{call::Call, engine::Input, outcome::Outcome};
use jiff::Timestamp;

use super::{Refusal, Runtime, Turn, gone};
use crate::{
    store::{Held, Phase, Saved},
    user::User,
};

/// How often a duplicate looks for the outcome of the action that it waits for.
const POLL: Duration = Duration::from_millis(25);

/// Where the question that an answer names stands.
pub enum Standing {
    Open(Box<Held>),
    /// The call has ended, so any answer gets its outcome.
    Over(Box<Outcome>),
}

impl Runtime {
    /// The question of a call that came back with no answer, or what has become of the call since.
    pub async fn ask_again(self: &Arc<Self>, user: &User, held: Box<Held>) -> Result<Turn, Refusal> {
        if held.has_expired() {
            return self.answer(user, held, Input::Timeout).await;
        }
        Ok(self.look(user, &held.call.id).await?.unwrap_or_else(|| self.turn_of(Phase::Open(held))))
    }

    /// Where a stored call stands, once any action has ended and any question that is past its time has expired.
    pub async fn look(self: &Arc<Self>, user: &User, id: &str) -> Result<Option<Turn>, Refusal> {
        match self.settled(user, id).await.map(|saved| saved.phase) {
            Err(Refusal::NoSuchQuestion) => Ok(None),
            Ok(Phase::Open(held)) if held.has_expired() => {
                Turn::or_later(self.answer(user, held, Input::Timeout).await).map(Some)
            }
            phase => Ok(Some(self.turn_of(phase?))),
        }
    }

    /// The stored call with this id, if it waits for an answer.
    pub async fn open_call(&self, user: &User, id: &str) -> Result<Option<Box<Held>>, Refusal> {
        Ok(match self.store.call(user, id).await? {
            Some(Saved { phase: Phase::Open(held), .. }) if self.tool(&held.call.tool).is_some() => Some(held),
            _ => None,
        })
    }

    /// Finds the stored question with this id, and the conversation that it is part of.
    pub async fn standing(&self, user: &User, question_id: &str) -> Result<(Standing, Option<String>), Refusal> {
        let (id, round) = Call::parse_question_id(question_id).ok_or(Refusal::NoSuchQuestion)?;
        let Saved { phase, conversation, is_uncollected, .. } = self.settled(user, id).await?;
        if is_uncollected && matches!(phase, Phase::Ended(_)) {
            self.note_delivered(user, id).await;
        }
        match self.turn_of(phase) {
            Turn::Asked(held, _) if held.call.round == round => Ok((Standing::Open(held), conversation)),
            Turn::Asked(held, _) if held.call.round < round => Err(Refusal::NoSuchQuestion),
            Turn::Ended(outcome) => Ok((Standing::Over(outcome), conversation)),
            later => Err(Refusal::Stale(later)),
        }
    }

    /// The stored call, once no live claim is on it.
    pub(super) async fn settled(&self, user: &User, id: &str) -> Result<Saved, Refusal> {
        loop {
            let saved = self.store.call(user, id).await?.ok_or(Refusal::NoSuchQuestion)?;
            match saved.phase {
                Phase::Running { deadline, .. } if Timestamp::now() < deadline => tokio::time::sleep(POLL).await,
                _ => return Ok(saved),
            }
        }
    }

    pub(super) fn turn_of(&self, phase: Phase) -> Turn {
        match phase {
            Phase::Ended(outcome) => Turn::Ended(outcome),
            Phase::Running { tool, .. } => Turn::ended(Outcome::unknown(&tool, "askback stopped during the action.")),
            Phase::Open(held) => match self.question(&held) {
                Some(question) => Turn::Asked(held, Box::new(question)),
                None => gone(&held.call.tool),
            },
        }
    }
}
