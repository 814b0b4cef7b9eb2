//! Calls whose user signs in to the backend: the way to its provider and back, and acting with their token.

use std::sync::Arc;

use askback_core::{call::Call, engine, toolset::Tool, user::User};
use url::Url;

use super::{Delivery, Refusal, Runtime, Turn};
use crate::{
    accounts::{AccountError, Backend, Callback},
    actions::{Effect, Run},
    store::{ActiveCall, CallState},
};

impl Runtime {
    /// Where the user signs in for this question. None if its call needs no sign-in now, or its question says why it can't be.
    pub async fn begin_sign_in(
        self: &Arc<Self>,
        user: &User,
        question_id: &str,
        redirect_url: &str,
    ) -> Result<Option<Url>, Refusal> {
        let Some((active, tool)) = self.waiting_for_sign_in(user, question_id).await? else { return Ok(None) };
        let backend = Backend::of(&tool).ok_or(Refusal::NoSuchQuestion)?;
        match self.accounts.begin(user, backend, question_id, redirect_url).await {
            Ok(url) => Ok(Some(url)),
            Err(error) => self.go_on_after_sign_in(user, active, Err(error)).await.map(|_| None),
        }
    }

    /// Takes what the provider has sent this user back with, and carries their call on. Gives the id of its question.
    pub async fn finish_sign_in(
        self: &Arc<Self>,
        user: &User,
        callback: &Callback,
        redirect_url: &str,
    ) -> Result<String, Refusal> {
        let attempt = self.accounts.attempt_of(user, callback).ok_or(Refusal::NoSuchQuestion)?;
        let question_id = attempt.question_id.clone();
        let Some((active, tool)) = self.waiting_for_sign_in(user, &question_id).await? else { return Ok(question_id) };
        let backend = Backend::of(&tool).ok_or(Refusal::NoSuchQuestion)?;
        let signed_in = self.accounts.finish(user, backend, attempt, callback, redirect_url).await;
        let (runtime, own, call_id) = (self.clone(), user.clone(), active.call.id.clone());
        let going_on = async move { runtime.go_on_after_sign_in(&own, active, signed_in).await };
        self.until_running(user, &call_id, going_on).await?;
        Ok(question_id)
    }

    /// The call, if it waits for a sign-in now. That may be in a later round, after an attempt that failed.
    async fn waiting_for_sign_in(
        &self,
        user: &User,
        question_id: &str,
    ) -> Result<Option<(Box<ActiveCall>, Arc<Tool>)>, Refusal> {
        let (call_id, _) = Call::parse_question_id(question_id).ok_or(Refusal::NoSuchQuestion)?;
        let row = self.store.call(user, call_id).await?.ok_or(Refusal::NoSuchQuestion)?;
        let CallState::Open(mut active) = row.state else { return Ok(None) };
        active.call.requester = user.clone();
        let is_waiting = !active.has_expired() && self.question(&active).is_some_and(|open| open.wants_sign_in());
        Ok(self.tool(user, &active.call.tool).filter(|_| is_waiting).map(|tool| (active, tool)))
    }

    async fn go_on_after_sign_in(
        self: &Arc<Self>,
        user: &User,
        mut active: Box<ActiveCall>,
        signed_in: Result<(), AccountError>,
    ) -> Result<Turn, Refusal> {
        active.capabilities.only_page = true;
        let input = engine::Input::SignedIn(signed_in.map_err(|error| error.in_words(active.call.language)));
        Turn::or_later(Box::pin(self.give(user, active, input, Delivery::UNATTENDED)).await)
    }

    /// Runs an action, with the user's token if its tool needs one.
    pub(super) async fn act(&self, run: Run<'_>) -> Effect {
        match Backend::of(run.tool).filter(|_| !self.actions.sends_nothing() && run.server_answer.is_none()) {
            Some(backend) => Box::pin(self.act_as_user(run, backend))
                .await
                .unwrap_or_else(|error| Effect::AccountUnusable(error.in_words(run.language))),
            None => self.actions.run(run).await,
        }
    }

    async fn act_as_user(&self, run: Run<'_>, backend: Backend<'_>) -> Result<Effect, AccountError> {
        let token = self.accounts.token(run.user, backend, None).await?;
        let effect = self.actions.run(Run { token: Some(&token), ..run }).await;
        if !matches!(effect, Effect::Unauthorized(_)) {
            return Ok(effect);
        }
        // Nothing was done, and the token may only have run out early.
        let token = self.accounts.token(run.user, backend, Some(&token)).await?;
        let attempt_id = &format!("{}-again", run.attempt_id);
        match self.actions.run(Run { token: Some(&token), attempt_id, ..run }).await {
            Effect::Unauthorized(_) => Err(AccountError::NotAccepted),
            effect => Ok(effect),
        }
    }
}
