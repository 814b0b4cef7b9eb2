//! Carries out the engine's steps, and keeps the store one move ahead of every effect.

use std::{sync::Arc, time::Duration};

use askback_core::{
    engine::{self, Input, Step},
    outcome::{Arguments, Outcome, Status},
    question::Channel,
    toolset::Tool,
};
use jiff::Timestamp;
use serde_json::json;

use super::{Refusal, Runtime, Turn, events, gone};
use crate::{
    actions::{Actions, Effect},
    store::{Held, Phase, Record, StoreError, Transition},
    user::User,
};

/// Added to an action's timeout, for saving its outcome.
const CLAIM_GRACE: Duration = Duration::from_secs(5);
/// The waits between attempts to save the outcome of an action that has run.
const SAVE_RETRIES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(3)];

/// A call on its way from one stored state to the next.
struct Moving {
    runtime: Arc<Runtime>,
    user: User,
    tool: Arc<Tool>,
    held: Held,
    /// The round that the store has, if it has the call at all.
    from_round: u32,
    claimed: bool,
}

impl Runtime {
    pub(super) async fn take_step(
        self: &Arc<Self>,
        user: &User,
        tool: Arc<Tool>,
        held: Held,
        from_round: u32,
        step: Step,
    ) -> Result<Turn, Refusal> {
        let is_brief = Actions::claim_time(&tool).is_none() && !matches!(step, Step::Reread { .. });
        let moving = Moving { runtime: self.clone(), user: user.clone(), tool, held, from_round, claimed: false };
        // A client that hangs up must not stop an action between its claim and its outcome.
        if is_brief { moving.follow(step).await } else { self.tasks.spawn(moving.follow(step)).await? }
    }
}

impl Moving {
    /// Ends after at most one rereading and one action: a refused action leads to a question or an ending.
    async fn follow(mut self, mut step: Step) -> Result<Turn, Refusal> {
        loop {
            let input = match step {
                Step::Ask(call, question) => {
                    self.held.call = call;
                    // A form's channel can keep the call. An answer in words comes with no more than an id.
                    let must_store = self.must_store() || question.channel != Channel::Form;
                    self.held.stored |= must_store;
                    if must_store && !self.save(&Phase::Open(Box::new(self.held.clone())), None).await? {
                        return self.lost().await;
                    }
                    events::asked(&self.held, &question);
                    return Ok(Turn::Asked(Box::new(self.held), question));
                }
                Step::End(call, outcome) => {
                    self.held.call = call;
                    return self.end(*outcome, None).await;
                }
                Step::Reread { call, request } => {
                    let Some(tool) = self.runtime.tool(&call.tool) else { return Ok(gone(&call.tool)) };
                    (self.tool, self.held.call) = (tool, call);
                    let words = self.runtime.read_for(&self.tool, &Arguments::new(), request, &self.held).await?;
                    Input::Message { arguments: Arguments::new(), words: Some(words) }
                }
                Step::Run(call, arguments) => {
                    self.held.call = call;
                    if !self.claim().await? {
                        return self.lost().await;
                    }
                    events::running(&self.held);
                    let (tool, call) = (&self.tool, &self.held.call);
                    let (outcome, record) = match self.runtime.actions.run(tool, call, &arguments, &self.user).await {
                        Effect::Done(result) => (Outcome::done(tool, call, arguments, result), None),
                        Effect::Save(record) => {
                            (Outcome::done(tool, call, arguments, json!({"id": record.id})), Some(record))
                        }
                        Effect::Failed(reason) => (Outcome::nothing_done(Status::Failed, &tool.name, &reason), None),
                        Effect::Unknown(reason) => (Outcome::unknown(&tool.name, &reason), None),
                        Effect::Refused(problems) => {
                            step = self.advance(Input::Refused(problems));
                            continue;
                        }
                    };
                    return self.end(outcome, record).await;
                }
            };
            step = self.advance(input);
        }
    }

    fn advance(&self, input: Input) -> Step {
        engine::advance(&self.tool, self.held.call.clone(), input, self.held.client, Timestamp::now())
    }

    /// Every answer to a tool with effects moves the round in the store, so that it can't be given again differently.
    fn must_store(&self) -> bool {
        let answers_for_effects = !self.tool.read_only && self.from_round > 0;
        self.held.stored || self.held.conversation.is_some() || answers_for_effects
    }

    async fn claim(&mut self) -> Result<bool, StoreError> {
        let Some(time) = Actions::claim_time(&self.tool) else { return Ok(true) };
        let deadline = Timestamp::now().checked_add(time + CLAIM_GRACE).unwrap_or(Timestamp::MAX);
        self.claimed = self.save(&Phase::Running { tool: self.tool.name.clone(), deadline }, None).await?;
        (self.from_round, self.held.stored) = (self.held.call.round, true);
        Ok(self.claimed)
    }

    async fn end(self, outcome: Outcome, record: Option<Record>) -> Result<Turn, Refusal> {
        if self.claimed {
            self.save_after_acting(&Phase::Ended(Box::new(outcome.clone()))).await;
        } else if (self.must_store() || record.is_some())
            && !self.save(&Phase::Ended(Box::new(outcome.clone())), record.as_ref()).await?
        {
            return self.lost().await;
        }
        events::ended(&self.held, &outcome);
        Ok(Turn::ended(outcome))
    }

    /// The user hears what happened even if it can't be saved. A duplicate then hears `unknown`.
    async fn save_after_acting(&self, ended: &Phase) {
        let mut waits = SAVE_RETRIES.into_iter();
        while let Err(error) = self.save(ended, None).await {
            log::error!(call = self.held.call.id, error:% = error; "outcome_not_saved");
            let Some(wait) = waits.next() else { return };
            tokio::time::sleep(wait).await;
        }
    }

    async fn save(&self, to: &Phase, record: Option<&Record>) -> Result<bool, StoreError> {
        let Self { user, held, from_round, claimed, .. } = self;
        let answerable_until = Timestamp::now().checked_add(self.tool.timeout).unwrap_or(Timestamp::MAX);
        let transition =
            Transition { user, held, from_round: *from_round, claimed: *claimed, to, record, answerable_until };
        self.runtime.store.advance(transition).await
    }

    /// Another answer to this round got there first, and what came of it is what counts.
    async fn lost(self) -> Result<Turn, Refusal> {
        match self.runtime.turn_of(self.runtime.settled(&self.user, &self.held.call.id).await?.phase) {
            later @ Turn::Asked(..) => Err(Refusal::Stale(later)),
            ended => Ok(ended),
        }
    }
}
