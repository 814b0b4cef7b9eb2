//! Claims a call's action, runs it, and says what its effect means for the call.

use std::time::Duration;

use askback_core::{
    engine::{
        self, FinalRequest, Input, Ready,
        claiming::Event,
        joining::{self, Reached},
    },
    outcome::{Ending, Outcome},
    toolset::Tool,
};
use jiff::Timestamp;
use serde_json::json;

use super::{CallRunner, has_effects, saving::Change};
use crate::{
    accounts::LONGEST_REFRESH,
    actions::{Actions, Effect, Run},
    store::{CallState, Record, Seen},
    submit::{Refusal, events},
};

/// Added to an action's timeout, for saving its outcome.
const CLAIM_GRACE: Duration = Duration::from_secs(5);

/// What an action that was ready to run leads to.
pub(super) enum AfterAction {
    /// The engine is to hear this.
    Input(Input),
    /// The call ends, and its record, if it has one, is saved with that.
    End(Box<Outcome>, Option<Record>),
    /// Another answer to the same question got there first, so nothing ran.
    LostClaim,
}

/// How long a claim on the tool's action holds. None if it needs no claim, having no effects outside the store.
pub(in crate::submit) fn claim_lasts(tool: &Tool) -> Option<Duration> {
    // With an account, it may be tried twice, each time with a token that has to be fetched.
    let with_tokens = |time| if tool.sign_in.is_some() { 2 * (time + LONGEST_REFRESH) } else { time };
    Actions::claim_time(tool).map(|time| with_tokens(time) + CLAIM_GRACE)
}

impl CallRunner {
    pub(super) async fn claim_and_act(&mut self, ready: Ready) -> Result<AfterAction, Refusal> {
        // Days may have passed since the call was made.
        if ready.server_answer.is_none() && self.runtime.tool(&self.user, &self.tool.name).is_none() {
            let ending =
                if self.runtime.any_tool(&self.tool.name).is_some() { Ending::NotAllowed } else { Ending::ToolGone };
            return Ok(AfterAction::End(
                Box::new(Outcome::of(Some(&self.tool.name), &ending, self.active.call.language)),
                None,
            ));
        }
        self.sent = has_effects(&self.tool).then(|| ready.arguments.clone());
        // A read that was carried on from the page can be collected by the same call made again.
        if has_effects(&self.tool) || !self.delivery.is_awaited {
            self.request = Some(FinalRequest::of(&self.tool, &ready.arguments));
        }
        if let (Some(lasts), Some(request)) = (claim_lasts(&self.tool), &self.request) {
            // An action that goes on from its server's question is the same attempt as before.
            if ready.server_answer.is_none()
                && let Some(earlier_call) = Box::pin(self.attempt_to_warn_of(request)).await?
            {
                // This is no attempt, so it must not stand among the request's attempts in the journal.
                (self.request, self.sent) = (None, None);
                return Ok(AfterAction::Input(Input::MayRepeat { earlier_call }));
            }
            if !Box::pin(self.claim(lasts)).await? {
                return Ok(AfterAction::LostClaim);
            }
        }
        Ok(self.act(ready).await)
    }

    async fn claim(&mut self, lasts: Duration) -> Result<bool, Refusal> {
        let now = Timestamp::now();
        let deadline = now.checked_add(lasts).unwrap_or(Timestamp::MAX);
        let change = Change {
            to: CallState::Running {
                tool: self.tool.name.clone(),
                deadline,
                later: self.active.call.agenda.later_texts(),
            },
            joinable_until: joining::joinable_until(Reached::Claim(deadline), self.is_told(), now),
            request_key: self.request.as_ref().map(|request| request.exact.clone()),
            is_unreported: false,
            event: Some(Event::Claimed { deadline }),
            record: None,
        };
        if !self.save(change).await? {
            return Ok(false);
        }
        self.stored_as = Seen::OwnClaim(self.active.call.round);
        self.active.has_row = true;
        self.unsaved_entries.clear();
        Ok(true)
    }

    async fn act(&self, ready: Ready) -> AfterAction {
        events::running(&self.active);
        let (tool, call) = (&*self.tool, &self.active.call);
        let language = call.language;
        let run = Run {
            tool,
            language,
            arguments: &ready.arguments,
            secrets: &self.secrets,
            user: &self.user,
            approvers: &call.approvers(),
            call_id: &call.id,
            attempt_id: &call.question_id(),
            token: None,
            is_lookup: false,
            server_answer: ready.server_answer.as_ref().map(|(ticket, answer)| (ticket.as_str(), answer)),
        };
        let effect = self.runtime.act(run).await;
        let done = |result| engine::done(tool, call, ready.arguments, result);
        let mut record = None;
        let mut outcome = match effect {
            Effect::Asks(question) => return AfterAction::Input(Input::ServerAsks(question)),
            Effect::Refused(reasons) => return AfterAction::Input(Input::Refused(reasons)),
            Effect::Unauthorized(reason) => return AfterAction::Input(Input::Unauthorized(reason)),
            Effect::AccountUnusable(reason) => return AfterAction::Input(Input::AccountUnusable(reason)),
            Effect::Done(result) | Effect::Page(result, _) => Outcome::done(tool, done(result), language),
            Effect::Accepted(result) => Outcome::accepted(tool, done(result), language),
            Effect::ResultLost(reason) => Outcome::result_lost(tool, done(json!(null)), &reason, language),
            Effect::Passed(result) => Outcome::passed_on(tool, done(result), language),
            Effect::Save(to_save) => {
                let done = done(json!({"id": to_save.id}));
                record = Some(Record { labels: done.labels.clone(), ..to_save });
                Outcome::done(tool, done, language)
            }
            Effect::Failed(reason) => Outcome::of(Some(&tool.name), &Ending::ActionFailed(reason), language),
            Effect::Unknown(reason) => Outcome::of(Some(&tool.name), &Ending::ActionUnknown(reason), language),
        };
        if outcome.done.is_some() {
            self.runtime.remember_secrets(&self.user, tool, &self.secrets).await;
        }
        if ready.is_guess {
            outcome.say_what_was_guessed(tool);
        } else if tool.read_only {
            outcome.say_what_was_remembered(tool);
        }
        AfterAction::End(Box::new(outcome), record)
    }

    /// Deletes those of the secrets that were `remembered` which the engine has just given up on.
    pub(super) async fn forget_refused_secrets(&self, remembered: &[String]) {
        for name in remembered {
            if !self.active.call.remembered_secrets().any(|kept| kept == name) {
                self.runtime.forget_secret(&self.user, &self.tool, name).await;
            }
        }
    }
}
