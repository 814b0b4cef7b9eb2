//! A message in a conversation, which names no question. The core says what it is for.

use std::sync::Arc;

use askback_core::{
    engine::{
        self,
        routing::{self, LatestCall, Route},
    },
    outcome::{Outcome, Status},
    reading::Words,
    user::User,
    value::Arguments,
};

use super::{
    CallToken, ClientInfo, Next, Opening, Refusal, Runtime, Turn, WithSequel, runner::Delivery,
    words::MessageAtQuestion,
};
use crate::{
    random,
    store::{ActiveCall, CallRow, CallState},
};

/// What a message comes to when no question waits for it.
#[expect(clippy::large_enum_variant, reason = "it is matched as soon as it is made")]
pub(crate) enum Unprompted {
    /// It asks for something, and may bear on what was to follow the latest call.
    Request(Words, Option<WithSequel>),
    /// It was, or may have been, about the earlier call with this id, and hears where that stands.
    AboutCall(String, Turn),
}

impl Runtime {
    pub(super) async fn hear_message(
        self: &Arc<Self>,
        user: &User,
        conversation: &str,
        text: String,
        client: &ClientInfo,
    ) -> Result<Turn, Refusal> {
        let latest = self.store.latest_call(user, conversation).await?;
        if let Some(CallRow { state: CallState::Open(active), .. }) = &latest
            && !active.has_expired()
        {
            self.wait_for_tool(&active.call).await;
        }
        let to_remember =
            (self.model().is_some() && !self.may_hold_secret(user, latest.as_ref())).then(|| text.clone());
        let turn = self.take_message(user, conversation, latest, text, client).await?;
        let turn = self.go_on(user, turn).await;
        if let Some(said) = to_remember.filter(|_| !turn.tool().is_some_and(|tool| self.takes_a_secret(user, tool))) {
            self.remember_turn(user, conversation, &said, &turn).await;
        }
        Ok(turn)
    }

    /// Whether the message that follows this call may be its secret, or have it in it.
    fn may_hold_secret(&self, user: &User, latest: Option<&CallRow>) -> bool {
        match latest.map(|row| (&row.state, row.is_unreported)) {
            Some((CallState::Open(active), _)) => self.takes_a_secret(user, &active.call.tool),
            Some((CallState::Ended(outcome), true)) if outcome.status == Status::Expired => {
                outcome.tool.as_ref().is_some_and(|tool| self.takes_a_secret(user, tool))
            }
            _ => false,
        }
    }

    fn takes_a_secret(&self, user: &User, tool: &str) -> bool {
        self.own_tool(user, tool)
            .is_some_and(|tool| tool.fields.iter().any(|field| field.sensitive && !field.is_account()))
    }

    async fn take_message(
        self: &Arc<Self>,
        user: &User,
        conversation: &str,
        latest: Option<CallRow>,
        text: String,
        client: &ClientInfo,
    ) -> Result<Turn, Refusal> {
        let admit = || self.check_storage(user).and_then(|()| self.admit(user));
        let (words, latest) = match latest {
            Some(CallRow { id: call_id, state: CallState::Open(mut active), .. }) if self.can_be_answered(&active) => {
                client.apply_to(&mut active);
                match self.read_reply(&active, text, true).await? {
                    MessageAtQuestion::Answer(words) => {
                        let input = engine::Input::Message { arguments: Arguments::new(), words: Some(words) };
                        return self.give(user, active, input, client.delivery()).await;
                    }
                    MessageAtQuestion::OtherRequest(words) => {
                        // A request that is refused leaves the question open.
                        admit()?;
                        let left = self.give(user, active, engine::Input::Interrupt, client.delivery()).await;
                        match Turn::or_later(left)?.next {
                            Next::Outcome(outcome) => (words, Some(WithSequel { call_id, outcome })),
                            Next::Question(..) | Next::Pending(_) => (words, None),
                        }
                    }
                }
            }
            latest => match self.hear_unprompted(user, conversation, latest, text, client).await? {
                Unprompted::Request(words, latest) => admit().map(|()| (words, latest))?,
                Unprompted::AboutCall(_, turn) => return Ok(turn),
            },
        };
        let (id, delivery) = (random::id(), client.delivery());
        Box::pin(Opening { runtime: self, user, conversation, id, client, delivery, latest }.start(words)).await
    }

    /// Cancels a call whose user has made another request, so that it can be offered again after that.
    pub(crate) async fn interrupt(self: &Arc<Self>, user: &User, token: CallToken) -> Result<Turn, Refusal> {
        self.give(user, token.into_active(), engine::Input::Interrupt, Delivery::WITH_OWN_ID).await
    }

    /// Whether its question is still in time, and its tool still served.
    pub(crate) fn can_be_answered(&self, active: &ActiveCall) -> bool {
        !active.has_expired() && self.tool(&active.call.requester, &active.call.tool).is_some()
    }

    /// Takes a message for which no question waits. `latest` is its conversation's latest call.
    pub(crate) async fn hear_unprompted(
        self: &Arc<Self>,
        user: &User,
        conversation: &str,
        latest: Option<CallRow>,
        text: String,
        client: &ClientInfo,
    ) -> Result<Unprompted, Refusal> {
        let zone = client.zone.as_deref();
        let words = match self.may_hold_secret(user, latest.as_ref()) {
            true => self.read_request_unaided(user, text, zone).await?,
            false => self.read_request(user, text, zone, self.earlier_in(user, Some(conversation)).await?).await?,
        };
        let Some(latest) = latest else { return Ok(Unprompted::Request(words, None)) };
        if self.has_approvals()
            && let Some(heard) = Box::pin(self.hear_mention(user, &latest, &words, client)).await?
        {
            return Ok(heard);
        }
        let latest_call = match &latest.state {
            CallState::Open(active) if !self.can_be_answered(active) => LatestCall::Lapsed,
            CallState::Ended(outcome) if latest.is_unreported => LatestCall::ended_unheard(outcome.status),
            CallState::Running { .. } => LatestCall::Unreported,
            CallState::Pending(active) => LatestCall::Pending(client.language.unwrap_or(active.call.language)),
            CallState::Open(_) | CallState::Ended(_) => LatestCall::Over,
        };
        let route = routing::route(&self.toolset(user), latest_call, &words);
        if !matches!(route, Route::LatestOutcome | Route::NoToolAfterLatest) {
            return Ok(Unprompted::Request(words, WithSequel::of(latest)));
        }
        let turn = self.get_or_end(user, &latest.id).await?.ok_or(Refusal::NoSuchQuestion)?;
        if turn.outcome().is_some() {
            self.note_reported(user, &latest.id).await;
        }
        Ok(Unprompted::AboutCall(
            latest.id,
            match (route, &turn.next) {
                (Route::NoToolAfterLatest, Next::Pending(pending)) => {
                    Turn::ended(pending.no_match_beside(), turn.conversation.clone())
                }
                (Route::NoToolAfterLatest, Next::Outcome(outcome)) => {
                    Turn::ended(Outcome::no_match_after(outcome), turn.conversation.clone())
                }
                _ => turn,
            },
        ))
    }
}
