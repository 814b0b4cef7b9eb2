//! The loop: moves the calls on, asks the model, saves what it says, and goes round again.

use std::time::Duration;

use askback_core::value::Arguments;
use genai::chat::ToolCall;

use super::{
    Thread,
    lines::{CallLine, Line, LineContent, Lines, ModelCall, Origin, StoredHalt, latest_turn},
    prompt,
};
use crate::{
    models::{Fault, Model, Speech},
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
                Ok::<_, Refusal>(())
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
        // A stop waits for a step, but not for the model. The next look at the conversation does what is left.
        let stepping = self.thread.runtime().tasks.token();
        if self.thread.runtime().stopping.is_cancelled() {
            return Err(Refusal::Stopping);
        }
        let lines = self.thread.history().await?;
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
        if turn.iter().any(|(_, line)| line.halt().is_some() || line.unfinished().is_some()) {
            return Ok(false);
        }
        let is_begun = turn[1..].iter().any(|(_, line)| line.responds_to(call));
        match self.thread.runtime().model() {
            Some(model) if prompt::awaits_model(turn) => {
                drop(stepping);
                self.ask_model(model, &lines).await?
            }
            None if !is_begun => self.begin(call, text, setting, *at).await?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    async fn ask_model(&self, model: &Model, lines: &Lines) -> Result<(), Refusal> {
        if lines.last().is_some_and(|(_, line)| self.is_before_restore(line.at)) {
            let text = "askback was restored from a backup. Check what was done before you go on.".into();
            return self.write(vec![(None, Line::notice(StoredHalt::Error, text))]).await;
        }
        let most = self.thread.agent.options.max_steps;
        let since_user = latest_turn(lines)
            .iter()
            .rev()
            .take_while(|(_, line)| !matches!(line.content, LineContent::Notice { reason: StoredHalt::Limit, .. }));
        if since_user.filter(|(_, line)| matches!(line.content, LineContent::Model { .. })).count() >= most as usize {
            let text = format!("The assistant has taken {most} steps on this request, and has paused.");
            return self.write(vec![(None, Line::notice(StoredHalt::Limit, text))]).await;
        }
        let last = lines.last().map_or(0, |(position, _)| *position);
        self.thread.live.send_modify(|live| {
            live.draft.clear();
            live.draft_follows = last;
        });
        let spoken = tokio::select! {
            spoken = self.speak(model, lines) => spoken,
            position = self.stopped(last) => return self.keep_draft(position).await,
        };
        let lines = match spoken {
            Ok(Speech { text, calls, is_whole }) if calls.len() <= MOST_CALLS => {
                let calls = calls.into_iter().map(|call| self.line_for(call));
                let pause = (!is_whole)
                    .then(|| Line::notice(StoredHalt::Limit, "The answer reached the model's length limit.".into()));
                [Line::new(LineContent::Model { text }, Origin::Other)].into_iter().chain(calls).chain(pause).collect()
            }
            Ok(_) => {
                vec![Line::notice(
                    StoredHalt::Error,
                    format!("The model asked for more than {MOST_CALLS} tools at once."),
                )]
            }
            Err(fault) => vec![Line::notice(StoredHalt::Error, format!("The model gave no answer: {fault}."))],
        };
        self.write(lines.into_iter().map(|line| (None, line)).collect()).await
    }

    async fn speak(&self, model: &Model, lines: &Lines) -> Result<Speech, Fault> {
        let on_text = |text: &str| self.thread.live.send_modify(|live| live.draft.push_str(text));
        let context = self.thread.agent.options.model_context;
        let tools = prompt::tools(self.thread.runtime(), lines).await;
        let request = |tokens| prompt::request(self.thread.runtime(), &tools, lines, tokens);
        let first = request(context);
        let length = prompt::size(&first);
        match model.speak(first, on_text).await {
            // Servers report a full context as a bad request, each in its own words.
            Err(fault @ Fault::Rejected(400 | 413)) => match request(0) {
                shortest if prompt::size(&shortest) < length => model.speak(shortest, on_text).await,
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
        let draft = Line::new(LineContent::Model { text }, Origin::Other);
        let stopped = Line::notice(StoredHalt::Stopped, "Stopped.".into());
        self.write(vec![(Some(notice), draft), (None, stopped)]).await
    }

    /// The call gets its id here, and is saved before it starts. So whoever starts it, it runs once.
    fn line_for(&self, asked: ToolCall) -> Line {
        let arguments = asked.fn_arguments.as_object().cloned().unwrap_or_else(Arguments::new);
        let call = CallLine::new(
            random::id(),
            &asked.fn_name,
            self.thread.runtime().tool(&asked.fn_name).as_deref(),
            arguments,
        );
        let ToolCall { call_id, fn_name: tool, fn_arguments: arguments, thought_signatures } = asked;
        let asked = ModelCall { call_id, tool, arguments, thought_signatures };
        Line::new(LineContent::Call(Box::new(call)), Origin::Model(Box::new(asked)))
    }

    pub async fn write(&self, lines: Vec<(Option<i64>, Line)>) -> Result<(), Refusal> {
        let written =
            self.thread.runtime().store.write_items(&self.thread.id, Writer::Agent(&self.lease), "", &lines).await;
        self.thread.live.send_modify(|live| {
            live.writes += 1;
            live.draft.clear();
        });
        written?.map(drop).ok_or(Refusal::Busy)
    }
}
