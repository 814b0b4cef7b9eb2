//! Carries out the engine's steps, and keeps the store one move ahead of every effect.

use std::{sync::Arc, time::Duration};

use askback_core::{
    call::Call,
    engine::{self, Input, Step},
    outcome::{Arguments, Outcome, Status},
    question::{Channel, Question},
    secret::Secrets,
    toolset::Tool,
};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{Refusal, Runtime, Turn, events, gone};
use crate::{
    actions::{Actions, Effect, Run, progress},
    insights, seal,
    store::{Held, Phase, Record, StoreError, Transition},
    user::User,
};

/// Added to an action's timeout, for saving its outcome.
const CLAIM_GRACE: Duration = Duration::from_secs(5);
/// The waits between attempts to save the outcome of an action that has run.
const SAVE_RETRIES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(3)];
/// How long an outcome that nobody has collected stands in for the same call made again. Later, that is a new request.
pub(super) const UNCOLLECTED: SignedDuration = SignedDuration::from_mins(10);

/// A call on its way from one stored state to the next.
pub(super) struct Moving {
    runtime: Arc<Runtime>,
    user: User,
    tool: Arc<Tool>,
    held: Box<Held>,
    /// Given with this input, or remembered. They end with it.
    secrets: Secrets,
    /// The round that the store has, if it has the call at all.
    from_round: u32,
    claimed: bool,
    /// The question that this input answers, for the insights.
    before: Option<insights::Before>,
    /// Cancelled when whoever gave the input stops waiting for what comes of it.
    abandoned: CancellationToken,
}

/// What an action leads to.
enum Next {
    Input(Input),
    End(Box<Outcome>, Option<Record>),
}

/// The same for two calls of one tool with the same values.
fn digest_of(call: &Call) -> String {
    let values = call.own_values().iter().map(|(name, known)| (name, &known.value));
    seal::digest_text(&[call.tool.as_bytes(), &seal::canonical(values)])
}

impl Moving {
    pub fn new(runtime: &Arc<Runtime>, user: &User, tool: Arc<Tool>, held: Box<Held>, from_round: u32) -> Self {
        let (runtime, user, abandoned) = (runtime.clone(), user.clone(), CancellationToken::new());
        Self {
            runtime,
            user,
            tool,
            held,
            secrets: Secrets::default(),
            from_round,
            claimed: false,
            before: None,
            abandoned,
        }
    }

    /// Gives the call an input.
    pub async fn give(mut self, input: Input) -> Result<Turn, Refusal> {
        if let Input::Page(content) = &input {
            self.secrets =
                content.secrets(engine::shaped(&self.tool, &self.held.call).as_deref().unwrap_or(&self.tool));
        }
        self.recall().await?;
        self.before = insights::Before::of(&self.tool, &self.held, &input);
        let mut step = self.advance(input);
        // An earlier call is known by the rows that its names stood for, so these are found before it is joined.
        while let Step::Lookup(call, search) = step {
            self.held.call = call;
            step = self.advance(Box::pin(self.runtime.look_up(&self.user, search)).await);
        }
        self.take(step).await
    }

    async fn take(mut self, step: Step) -> Result<Turn, Refusal> {
        if self.from_round == 0
            && let Some(joined) = self.join(&step).await?
        {
            return Ok(joined);
        }
        if Actions::claim_time(&self.tool).is_none() && !matches!(step, Step::Reread { .. }) {
            return Box::pin(self.follow(step)).await;
        }
        // A client that hangs up must not stop an action between its claim and its outcome.
        let _waiting = self.abandoned.clone().drop_guard();
        self.runtime.tasks.clone().spawn(progress::inherit(Box::pin(self.follow(step)))).await?
    }

    async fn recall(&mut self) -> Result<(), Refusal> {
        let recalled = self.runtime.recall(&self.user, &self.tool).await?;
        self.held.call.remembered = recalled.expose().map(|(name, _)| name.clone()).collect();
        recalled.expose().for_each(|(name, secret)| self.secrets.add(name, secret.clone()));
        Ok(())
    }

    /// A client that gave up on a call, or left it for the page, calls again to learn what became of it.
    async fn join(&mut self, step: &Step) -> Result<Option<Turn>, Refusal> {
        let is_repeatable =
            self.tool.read_only && !matches!(step, Step::Ask(_, question) if question.channel != Channel::Form);
        if !self.held.joins || matches!(step, Step::End(..)) {
            return Ok(None);
        }
        let origin = self.held.origin.insert(digest_of(step.call()));
        if is_repeatable && self.tool.confirm.is_none() {
            return Ok(None);
        }
        match self.runtime.store.joinable_call(&self.user, self.held.conversation.as_deref(), origin).await? {
            Some(id) => Ok(match Box::pin(self.runtime.await_page(&self.user, &id, Duration::ZERO)).await? {
                Turn::Asked(held, _) if held.caller != self.held.caller => None,
                joined => Some(joined),
            }),
            None => Ok(None),
        }
    }

    /// Ends after at most one rereading and one action: a refused action leads to a question or an ending.
    async fn follow(mut self, mut step: Step) -> Result<Turn, Refusal> {
        loop {
            let input = match step {
                Step::Ask(call, question) => {
                    self.held.call = call;
                    return self.ask(question).await;
                }
                Step::End(call, outcome) => {
                    self.held.call = call;
                    return self.end(outcome, None).await;
                }
                Step::Reread { call, request } => {
                    let Some(tool) = self.runtime.tool(&call.tool) else { return Ok(gone(&call.tool)) };
                    (self.tool, self.held.call) = (tool, call);
                    self.recall().await?;
                    let words = self.runtime.read_for(&self.tool, &Arguments::new(), request, &self.held).await?;
                    Input::Message { arguments: Arguments::new(), words: Some(words) }
                }
                Step::Lookup(call, search) => {
                    self.held.call = call;
                    Box::pin(self.runtime.look_up(&self.user, search)).await
                }
                Step::Run(call, arguments) => {
                    self.held.call = call;
                    if self.may_have_run().await? {
                        Input::Repeats
                    } else if !self.claim().await? {
                        return self.lost().await;
                    } else {
                        match self.act(arguments).await {
                            Next::Input(input) => input,
                            Next::End(outcome, record) => return self.end(outcome, record).await,
                        }
                    }
                }
            };
            step = self.advance(input);
        }
    }

    fn advance(&self, input: Input) -> Step {
        engine::advance(&self.tool, self.held.call.clone(), input, self.held.client, Timestamp::now())
    }

    async fn ask(mut self, question: Box<Question>) -> Result<Turn, Refusal> {
        // A form's channel can keep the call. Any other answer comes with no more than an id.
        let must_store = self.must_store() || question.channel != Channel::Form;
        // A call that is under way can always go on. The agent makes room when it takes a request.
        if must_store && self.from_round == 0 && self.held.joins {
            self.runtime.make_room(&self.user).await?;
        }
        self.held.stored |= must_store;
        let is_left = std::mem::take(&mut self.held.unattended) || question.channel == Channel::Page;
        let joinable_until = is_left.then_some(question.expires_at);
        let step =
            self.runtime.recorder.is_on().then(|| insights::Step::asked(&mut self.held, self.before.take(), &question));
        if must_store && !self.save(&Phase::Open(self.held.clone()), None, joinable_until).await? {
            return self.lost().await;
        }
        events::asked(&self.held, &question);
        step.into_iter().for_each(|step| self.runtime.recorder.note(step));
        Ok(Turn::Asked(self.held, question))
    }

    async fn act(&mut self, arguments: Arguments) -> Next {
        events::running(&self.held);
        let (runtime, user, tool, call) = (&self.runtime, &self.user, &self.tool, &self.held.call);
        let run = Run {
            tool,
            arguments: &arguments,
            secrets: &self.secrets,
            user,
            call_id: &call.id,
            attempt_id: &call.question_id(),
            server_answer: call.answer.as_ref().map(|(ticket, answer)| (ticket.as_str(), answer)),
        };
        let effect = runtime.actions.run(run).await;
        if matches!(effect, Effect::Done(_) | Effect::Accepted(_) | Effect::ResultLost(_))
            || matches!(&effect, Effect::Passed(result) if result["isError"] != true)
        {
            runtime.remember(user, tool, &self.secrets).await;
        }
        let end = |outcome, record| Next::End(Box::new(outcome), record);
        let failed = |reason: String| end(Outcome::nothing_done(Status::Failed, &tool.name, &reason), None);
        match effect {
            Effect::Done(result) => end(Outcome::done(tool, call, arguments, result), None),
            Effect::Accepted(result) => {
                let message = format!("{}: accepted, and not yet carried out.", tool.title);
                end(Outcome { message, ..Outcome::done(tool, call, arguments, result) }, None)
            }
            Effect::ResultLost(reason) => {
                let message = format!("{}: done, but its result was lost. {reason}", tool.title);
                end(Outcome { message, ..Outcome::done(tool, call, arguments, json!(null)) }, None)
            }
            Effect::Save(record) => end(Outcome::done(tool, call, arguments, json!({"id": record.id})), Some(record)),
            Effect::Passed(result) => end(Outcome::passed_on(tool, call, arguments, &result), None),
            Effect::Asks(question) => Next::Input(Input::Relay(question)),
            Effect::Failed(reason) => failed(reason),
            Effect::Unknown(reason) => end(Outcome::unknown(&tool.name, &reason), None),
            Effect::Refused(problems) => {
                // The page would not ask for a secret that is still remembered.
                if problems.keys().any(|name| call.remembered.contains(name)) {
                    runtime.forget(user, tool).await;
                    self.held.call.remembered.clear();
                }
                Next::Input(Input::Refused(problems))
            }
            Effect::Unauthorized(reason) if self.secrets.expose().next().is_none() => failed(reason),
            Effect::Unauthorized(_) => {
                runtime.forget(user, tool).await;
                self.held.call.remembered.clear();
                let problems =
                    self.secrets.expose().map(|(name, _)| (name.clone(), "The backend did not accept it.".into()));
                Next::Input(Input::Refused(problems.collect()))
            }
        }
    }

    /// Every answer to a tool with effects moves the round in the store, so that it can't be given again differently.
    fn must_store(&self) -> bool {
        let answers_for_effects = (!self.tool.read_only || self.tool.confirm.is_some()) && self.from_round > 0;
        self.held.stored || self.held.conversation.is_some() || answers_for_effects
    }

    /// Whether the last action with these values ended `unknown`, and the user has not been told.
    async fn may_have_run(&self) -> Result<bool, StoreError> {
        if Actions::claim_time(&self.tool).is_none() || self.held.call.repeats || self.held.call.answer.is_some() {
            return Ok(false);
        }
        Ok(match self.runtime.store.last_action(&self.user, &digest_of(&self.held.call)).await? {
            Some(Phase::Running { deadline, .. }) => deadline <= Timestamp::now(),
            Some(Phase::Ended(outcome)) => outcome.status == Status::Unknown,
            _ => false,
        })
    }

    async fn claim(&mut self) -> Result<bool, StoreError> {
        let Some(time) = Actions::claim_time(&self.tool) else { return Ok(true) };
        let deadline = Timestamp::now().checked_add(time + CLAIM_GRACE).unwrap_or(Timestamp::MAX);
        self.claimed =
            self.save(&Phase::Running { tool: self.tool.name.clone(), deadline }, None, Some(deadline)).await?;
        (self.from_round, self.held.stored) = (self.held.call.round, true);
        Ok(self.claimed)
    }

    async fn end(mut self, mut outcome: Box<Outcome>, record: Option<Record>) -> Result<Turn, Refusal> {
        let step = self
            .runtime
            .recorder
            .is_on()
            .then(|| insights::Step::ended(&mut self.held, self.before.take(), outcome.status));
        let summary = self.runtime.model().and_then(|model| Some((model, self.runtime.summary_prompt(&outcome)?)));
        if self.claimed || self.must_store() || record.is_some() {
            let ended = Phase::Ended(outcome.clone());
            // The caller may give up during a summary, and call again.
            let is_uncollected = self.is_left() || summary.is_some();
            let joinable_until = is_uncollected.then(|| Timestamp::now() + UNCOLLECTED);
            if self.claimed {
                self.save_after_acting(&ended, joinable_until).await;
            } else if !self.save(&ended, record.as_ref(), joinable_until).await? {
                return self.lost().await;
            }
        }
        events::ended(&self.held, &outcome);
        step.into_iter().for_each(|step| self.runtime.recorder.note(step));
        if let Some((model, prompt)) = summary {
            self.runtime.reword(&self.user, &mut outcome, Box::pin(model.summarize(prompt))).await;
            if !self.is_left() {
                self.runtime.note_delivered(&self.user, &self.held.call.id).await;
            }
        }
        Ok(Turn::Ended(outcome))
    }

    /// Whether whoever started the call is not waiting for its outcome.
    fn is_left(&self) -> bool {
        self.held.unattended || self.abandoned.is_cancelled()
    }

    /// The user hears what happened even if it can't be saved. A duplicate then hears `unknown`.
    async fn save_after_acting(&self, ended: &Phase, joinable_until: Option<Timestamp>) {
        let mut waits = SAVE_RETRIES.into_iter();
        while let Err(error) = self.save(ended, None, joinable_until).await {
            log::error!(call = self.held.call.id, error:% = error; "outcome_not_saved");
            let Some(wait) = waits.next() else { return };
            tokio::time::sleep(wait).await;
        }
    }

    async fn save(
        &self,
        to: &Phase,
        record: Option<&Record>,
        joinable_until: Option<Timestamp>,
    ) -> Result<bool, StoreError> {
        let Self { user, held, from_round, claimed, .. } = self;
        let transition = Transition {
            user,
            held,
            digest: &digest_of(&held.call),
            from_round: *from_round,
            claimed: *claimed,
            to,
            record,
            answerable_until: Timestamp::now().checked_add(self.tool.timeout).unwrap_or(Timestamp::MAX),
            joinable_until,
        };
        Box::pin(self.runtime.store.advance(transition)).await
    }

    /// Another answer to this round got there first, and what came of it is what counts.
    async fn lost(self) -> Result<Turn, Refusal> {
        match self.runtime.turn_of(self.runtime.settled(&self.user, &self.held.call.id).await?.phase) {
            later @ Turn::Asked(..) => Err(Refusal::Stale(later)),
            ended => Ok(ended),
        }
    }
}
