//! The loop: moves the calls on, asks the model, saves what it says, and goes round again.

use std::time::Duration;

use askback_core::language::Language;
use askback_core::value::Arguments;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::{
    Thread,
    catalogue::Catalogue,
    lines::{CallLine, Line, LineContent, Lines, ModelCall, Origin, StoredHalt, latest_turn},
    prompt,
};
use crate::{
    models::{Fault, Model, Reply, ToolCall},
    random,
    store::{Lease, Writer},
    submit::Refusal,
};

/// How often the lease is renewed, and another process's Stop is looked for.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// The most tool calls in one step. A model that asks for more has run away.
const MOST_CALLS: usize = 32;

/// Carries one conversation on, for as long as it holds the lease.
pub(super) struct Driver {
    pub thread: Thread,
    lease: Lease,
}

/// What came of asking the model.
#[derive(PartialEq)]
enum Asked {
    /// Its answer, or a notice of why there is none, is in the transcript.
    Saved,
    /// It can't be used for now, and has no part in this turn. Nothing was saved.
    Unusable,
}

impl Thread {
    /// Does the conversation's work in the background, unless somebody already is.
    pub(super) fn drive(&self) {
        let driver =
            Driver { thread: self.clone(), lease: Lease { conversation: self.id.clone(), holder: random::id() } };
        tokio::spawn(async move {
            // A failure is logged where it happens. The lease then runs out, and the next look takes the work up.
            driver.run().await.ok();
            driver.thread.live.send_modify(|live| live.writes += 1);
        });
    }
}

impl Driver {
    async fn run(&self) -> Result<(), Refusal> {
        let store = &self.thread.runtime().store;
        while let Some(wanted) = store.hold(&self.lease).await? {
            let work = async {
                while self.step().await? {}
                self.follow_pending_calls().await
            };
            tokio::select! {
                done = work => done?,
                () = self.keep_lease() => return Ok(()),
            }
            if store.release(&self.lease, wanted).await? {
                break;
            }
        }
        Ok(())
    }

    /// Ends when another driver has taken over.
    async fn keep_lease(&self) {
        loop {
            tokio::time::sleep(HEARTBEAT).await;
            if let Ok(None) = self.thread.runtime().store.hold(&self.lease).await {
                return;
            }
        }
    }

    /// Does the next thing that the transcript lacks. False if it lacks nothing, or waits for the user.
    async fn step(&self) -> Result<bool, Refusal> {
        let stepping = self.start_work()?;
        let lines = self.thread.lines_with_results().await?;
        if self.advance_calls(&lines).await? {
            return Ok(true);
        }
        let turn = latest_turn(&lines);
        self.say_first_question(turn).await?;
        let Some((_, Line { content: LineContent::User { text }, origin: Origin::Request { call, setting }, at })) =
            turn.first()
        else {
            return Ok(false);
        };
        if turn.iter().any(|(_, line)| line.halt().is_some()) {
            self.name_what_a_halt_left(turn).await?;
            return Ok(false);
        }
        if turn.iter().any(|(_, line)| line.unfinished().is_some()) {
            drop(stepping);
            return self.answer_aside(&lines).await;
        }
        if self.go_on(turn).await? {
            return Ok(true);
        }
        let is_begun = turn[1..].iter().any(|(_, line)| line.responds_to(call));
        let has_model_spoken = turn.iter().any(|(_, line)| line.is_spoken());
        let model = self.thread.runtime().model();
        match model {
            // A turn that was begun without the model is finished without it.
            _ if is_begun && !has_model_spoken => return Ok(false),
            Some(_) if !prompt::awaits_model(turn) => return Ok(false),
            Some(model) if has_model_spoken || !self.has_started(call).await? => {
                drop(stepping);
                if self.ask_model(model, &lines).await? == Asked::Unusable {
                    let _stepping = self.start_work()?;
                    self.begin(call, text, setting, *at).await?;
                }
            }
            _ if !is_begun => self.begin(call, text, setting, *at).await?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A stop waits for this token, but not for the model. The next look at the conversation does what is left.
    fn start_work(&self) -> Result<TaskTrackerToken, Refusal> {
        let token = self.thread.runtime().tasks.token();
        if self.thread.runtime().stopping.is_cancelled() { Err(Refusal::Stopping) } else { Ok(token) }
    }

    /// Whether the request's own call exists. A process without a usable model may have started it and been killed,
    /// and the model would then act a second time.
    async fn has_started(&self, call: &str) -> Result<bool, Refusal> {
        Ok(self.thread.runtime().get_or_end(&self.thread.user, call).await?.is_some())
    }

    /// The language of the latest request in `lines`.
    pub(super) fn language(&self, lines: &Lines) -> Language {
        let asked_for = match latest_turn(lines).first() {
            Some((_, Line { origin: Origin::Request { setting, .. }, .. })) => setting.language(),
            _ => None,
        };
        asked_for.unwrap_or(self.thread.runtime().language)
    }

    async fn ask_model(&self, model: &Model, lines: &Lines) -> Result<Asked, Refusal> {
        let language = self.language(lines);
        if lines.last().is_some_and(|(_, line)| self.is_before_restore(line.at)) {
            let text = language.text("agent-restored");
            return self.save(vec![Line::notice(StoredHalt::Error, text)]).await;
        }
        let most = self.thread.agent.options.max_steps;
        let since_user = latest_turn(lines)
            .iter()
            .rev()
            .take_while(|(_, line)| !matches!(line.content, LineContent::Notice { reason: StoredHalt::Limit, .. }));
        if since_user.filter(|(_, line)| line.is_spoken()).count() >= most as usize {
            let text = language.say("agent-paused", [("count", &most)]);
            return self.save(vec![Line::notice(StoredHalt::Limit, text)]).await;
        }
        let last = lines.last().map_or(0, |(position, _)| *position);
        self.thread.live.send_modify(|live| {
            live.draft.clear();
            live.draft_follows = last;
        });
        let history = self.thread.history(lines, model).await?;
        let spoken = tokio::select! {
            spoken = self.speak(model, &history) => spoken,
            position = self.stopped(last) => return self.keep_draft(position).await.map(|()| Asked::Saved),
        };
        let turn = latest_turn(lines);
        match spoken.and_then(|reply| self.lines_for(reply, turn)) {
            Ok(lines) => self.save(lines).await,
            Err(fault)
                if (fault.is_lasting() || fault == Fault::OverLimit)
                    && !turn.iter().any(|(_, line)| line.is_spoken()) =>
            {
                Ok(Asked::Unusable)
            }
            Err(fault) => {
                let text = language.say("agent-no-answer", [("fault", &fault)]);
                self.save(vec![Line::notice(StoredHalt::Error, text)]).await
            }
        }
    }

    async fn save(&self, lines: Vec<Line>) -> Result<Asked, Refusal> {
        self.write(lines.into_iter().map(|line| (None, line)).collect()).await.map(|()| Asked::Saved)
    }

    /// What the model's reply adds to `turn`.
    pub(super) fn lines_for(&self, reply: Reply, turn: &Lines) -> Result<Vec<Line>, Fault> {
        let Reply { text, calls, thinking, is_whole } = reply;
        let language = self.language(turn);
        if calls.len() > MOST_CALLS {
            let text = language.say("agent-too-many-tools", [("count", &MOST_CALLS)]);
            return Ok(vec![Line::notice(StoredHalt::Error, text)]);
        }
        if calls.is_empty() && text.trim().is_empty() {
            // After its calls, a model may have nothing to add. The user still needs to hear how they ended.
            let outcomes = outcomes_of_last_step(turn);
            if outcomes.is_empty() {
                return Err(Fault::Empty);
            }
            return Ok([Line::spoken(String::new(), None)].into_iter().chain(outcomes).collect());
        }
        let calls = calls.into_iter().map(|call| self.line_for(call));
        let pause = (!is_whole).then(|| Line::notice(StoredHalt::Limit, language.text("agent-length-limit")));
        Ok([Line::spoken(text, thinking)].into_iter().chain(calls).chain(pause).collect())
    }

    /// One step of the model's. If it asks for more tools, it takes the step again with those.
    pub(super) async fn speak(&self, model: &Model, lines: &Lines) -> Result<Reply, Fault> {
        let mut catalogue = Catalogue::new(self.thread.runtime(), &self.thread.user, lines).await;
        loop {
            let reply = self.speak_with(model, &catalogue, lines).await?;
            if !catalogue.search(self.thread.runtime(), &reply.calls).await {
                return Ok(reply);
            }
            self.thread.live.send_modify(|live| live.draft.clear());
        }
    }

    async fn speak_with(&self, model: &Model, catalogue: &Catalogue, lines: &Lines) -> Result<Reply, Fault> {
        model.admit(&self.thread.user)?;
        let on_text = |text: &str| self.thread.live.send_modify(|live| live.draft.push_str(text));
        let request = |tokens| prompt::request(self.thread.runtime(), catalogue, lines, tokens);
        let first = request(model.context());
        match model.speak(&first, on_text).await {
            // Some servers report a full context as a bad request, in words of their own.
            Err(fault @ (Fault::TooLong | Fault::Rejected(400))) => match request(0) {
                shortest if prompt::size(&shortest) < prompt::size(&first) => model.speak(&shortest, on_text).await,
                _ => Err(fault),
            },
            spoken => spoken,
        }
    }

    /// Waits for the user to say Stop, and gives that notice's position.
    async fn stopped(&self, after: i64) -> i64 {
        let mut live = self.thread.live.subscribe();
        loop {
            let writes = live.borrow().writes;
            let (_, lines): (_, Vec<(i64, Line)>) =
                self.thread.runtime().store.items(&self.thread.id, after).await.unwrap_or_default();
            if let Some((position, _)) =
                lines.iter().find(|(position, line)| *position > after && line.halt().is_some())
            {
                return *position;
            }
            tokio::time::timeout(HEARTBEAT, async { live.wait_for(|live| live.writes != writes).await.is_ok() })
                .await
                .ok();
        }
    }

    /// What the model wrote before it was stopped takes the notice's place, and the notice follows it.
    async fn keep_draft(&self, notice: i64) -> Result<(), Refusal> {
        let text = self.thread.live.borrow().draft.clone();
        if text.is_empty() {
            return Ok(());
        }
        let draft = Line::spoken(text, None);
        let stopped = Line::notice(StoredHalt::Stopped, "Stopped.".into());
        self.write(vec![(Some(notice), draft), (None, stopped)]).await
    }

    /// The call gets its id here, and is saved before it starts. So whoever starts it, it runs once.
    fn line_for(&self, asked: ToolCall) -> Line {
        let ToolCall { id: call_id, tool, arguments } = asked;
        let passed = arguments.as_object().cloned().unwrap_or_else(Arguments::new);
        let call =
            CallLine::new(random::id(), &tool, self.thread.runtime().tool(&self.thread.user, &tool).as_deref(), passed);
        let asked = ModelCall { call_id, tool, arguments };
        Line::new(LineContent::Call(Box::new(call)), Origin::Model(Box::new(asked)))
    }

    pub async fn write(&self, lines: Vec<(Option<i64>, Line)>) -> Result<(), Refusal> {
        let written = self
            .thread
            .runtime()
            .store
            .write_items(&self.thread.id, Writer::Agent(&self.lease), "", &lines, prompt::abridged)
            .await;
        self.thread.live.send_modify(|live| {
            live.writes += 1;
            live.draft.clear();
        });
        written?.map(drop).ok_or(Refusal::Busy)
    }
}

/// How each call of the model's last step ended, in askback's own words.
fn outcomes_of_last_step(turn: &Lines) -> Vec<Line> {
    let Some(step) = turn.iter().rposition(|(_, line)| line.is_spoken()) else { return Vec::new() };
    let told = turn[step..].iter().filter_map(|(_, line)| match &line.content {
        LineContent::Call(call) => {
            let message =
                call.pending.as_ref().map(|mark| mark.message.clone()).or_else(|| Some(call.ended()?.message))?;
            Some(Line::said(message, Origin::Outcome(call.id.clone())))
        }
        _ => None,
    });
    told.collect()
}
