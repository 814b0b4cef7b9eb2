//! Asking a model: the time limit, retries, and the log of how it went.

use std::time::Duration;

use askback_core::nesting::Nesting;
use futures_util::StreamExt;
use tokio::time::{Instant, sleep, timeout_at};

use super::{
    Fault, Model, Reply, Request,
    fault::Failure,
    prepared::{PassBack, Prepared},
    transport::{self, NoAnswer, SILENCE, unless_silent},
    wire::{Dialect, Draft, Envelope},
};

const MOST_RETRIES: u32 = 2;
/// The wait before the first retry, if the server names none. It doubles.
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// The most times that one request is rewritten to suit what its server objects to.
const MOST_REWRITES: u32 = 3;
/// The most events in one turn, which ends a model that never does.
const MOST_EVENTS: usize = 100_000;
/// The most bytes of text in one turn.
const LONGEST_TEXT: usize = 1 << 20;
/// By these a server objects to thinking that was passed back, as it does after its key has changed.
const STALE_THINKING: [&str; 5] = ["signature", "encrypted content", "encrypted_content", "reasoning", "`thinking`"];
/// How long a request that no user waits for gives way to theirs.
const GIVES_WAY_FOR: Duration = Duration::from_secs(60);

/// Counts a user as waiting for the model, until it is dropped.
struct UserWaiting<'a>(&'a Model);

impl<'a> UserWaiting<'a> {
    fn for_model(model: &'a Model) -> Self {
        model.users_waiting.send_modify(|users| *users += 1);
        Self(model)
    }
}

impl Drop for UserWaiting<'_> {
    fn drop(&mut self) {
        self.0.users_waiting.send_modify(|users| *users -= 1);
    }
}

/// Passes a stream's text on as it grows.
struct Listener<'a> {
    on_text: &'a (dyn Fn(&str) + Sync),
    bytes_heard: usize,
}

impl Listener<'_> {
    fn catch_up(&mut self, text: &str) {
        if let Some(new) = text.get(self.bytes_heard..).filter(|new| !new.is_empty()) {
            (self.on_text)(new);
            self.bytes_heard = text.len();
        }
    }
}

impl Model {
    /// Has the model answer in full, within `--model-timeout`. A text that `read` makes nothing of is malformed.
    pub async fn complete<T>(&self, request: &Request, read: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
        if !self.health.lock().admits(Instant::now()) {
            return Err(Fault::Resting);
        }
        let (_waiting, start) = (UserWaiting::for_model(self), Instant::now());
        let result = self.complete_by(start + self.timeout, request, &read).await;
        self.note(start, result)
    }

    /// The same for a request that no user waits for. It gives way to theirs, and its faults don't rest the model.
    ///
    /// A local server may answer one request at a time. A busy one is never idle, so this gives way only for a while.
    pub(super) async fn complete_when_idle<T>(
        &self,
        request: &Request,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let completing = async || self.complete_by(Instant::now() + SILENCE.max(self.timeout), request, &read).await;
        let (mut users, patient_until) = (self.users_waiting.subscribe(), Instant::now() + GIVES_WAY_FOR);
        let start = Instant::now();
        let result = loop {
            let is_idle = timeout_at(patient_until, async { users.wait_for(|users| *users == 0).await.is_ok() }).await;
            if is_idle.is_err() || Instant::now() >= patient_until {
                break completing().await;
            }
            tokio::select! {
                result = completing() => break result,
                _ = async { users.wait_for(|users| *users > 0).await.is_ok() } => {}
            }
        };
        if let Some(failure) = result.as_ref().err().filter(|failure| failure.fault.is_lasting()) {
            self.log_failure("model_failed", start, failure);
        }
        result.map_err(|failure| failure.fault)
    }

    async fn complete_by<T>(
        &self,
        deadline: Instant,
        request: &Request,
        read: &impl Fn(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        let reply = timeout_at(deadline, self.ask(request, deadline, None)).await;
        let reply = reply.unwrap_or_else(|_| Err(Fault::TimedOut.into()))?;
        let depth = if request.answer_schema.is_some() { Nesting::of(reply.text.as_bytes()).deepest } else { 0 };
        match reply {
            Reply { is_whole: false, .. } => Err(Fault::OutOfTokens.into()),
            _ if depth > self.transport.limits.max_depth => Err(Fault::Malformed.into()),
            _ => read(&reply.text).ok_or_else(|| Fault::Malformed.into()),
        }
    }

    /// Streams a turn, even while the model rests. One that breaks off is a fault, so half a tool call is never run.
    ///
    /// The reply may be empty, which is how a model says that a tool's result needs no comment.
    pub async fn speak(&self, request: &Request, on_text: impl Fn(&str) + Sync) -> Result<Reply, Fault> {
        let (_waiting, start) = (UserWaiting::for_model(self), Instant::now());
        let listener = Listener { on_text: &on_text, bytes_heard: 0 };
        let result = self.ask(request, start + SILENCE, Some(listener)).await;
        self.note(start, result)
    }

    /// Tries until there is an answer, or a fault that another try won't cure. No wait goes beyond `deadline`.
    async fn ask(
        &self,
        request: &Request,
        deadline: Instant,
        mut listener: Option<Listener<'_>>,
    ) -> Result<Reply, Failure> {
        let (mut retries, mut rewrites) = (0, 0);
        let mut pass_back = PassBack::Thinking;
        loop {
            let dialect = *self.dialect.lock();
            let prepared = Prepared::new(request, &self.endpoint, dialect.format, pass_back);
            let no_answer = match self.attempt(&prepared, dialect, listener.as_mut()).await {
                Ok(reply) => return Ok(reply),
                Err(no_answer) => no_answer,
            };
            // Words that the user has seen can't be taken back.
            if listener.as_ref().is_some_and(|listener| listener.bytes_heard > 0) {
                return Err(failure(no_answer, request));
            }

            if let NoAnswer::Server(error) = &no_answer
                && matches!(error.status, 400 | 404 | 422)
                && rewrites < MOST_REWRITES
            {
                rewrites += 1;
                if let Some(suited) = dialect.suited_to(error, &self.endpoint) {
                    *self.dialect.lock() = suited;
                    continue;
                }
                if prepared.has_thinking() && error.says(&STALE_THINKING) {
                    pass_back = PassBack::Nothing;
                    continue;
                }
            }

            let failure = failure(no_answer, request);
            let wait = match failure.fault {
                _ if retries == MOST_RETRIES => return Err(failure),
                Fault::Busy { retry_after } => retry_after.unwrap_or(FIRST_BACKOFF * 2u32.pow(retries)),
                Fault::UnreadableCall => Duration::ZERO,
                _ => return Err(failure),
            };
            if wait >= deadline.saturating_duration_since(Instant::now()) {
                return Err(failure);
            }
            retries += 1;
            sleep(wait).await;
        }
    }

    /// Sends the request once. With a listener, the answer is streamed.
    async fn attempt(
        &self,
        prepared: &Prepared,
        dialect: Dialect,
        listener: Option<&mut Listener<'_>>,
    ) -> Result<Reply, NoAnswer> {
        let (wire, is_streamed) = (dialect.format.wire(), listener.is_some());
        let envelope = Envelope { model: &self.endpoint.name, context: self.context_setting, is_streamed, dialect };
        let body = wire.body(&prepared.request, &envelope);
        let sending = self.transport.send(wire.url(&self.endpoint, is_streamed), Some(&body));
        let mut draft = Draft::default();
        match listener {
            None => wire.read_whole(&self.transport.whole(sending.await?).await?, &mut draft)?,
            Some(listener) => {
                let response = unless_silent(sending).await??;
                if transport::is_one_piece(&response) {
                    wire.read_whole(&unless_silent(self.transport.whole(response)).await??, &mut draft)?;
                } else {
                    let mut events = self.transport.events(response, wire.framing()).take(MOST_EVENTS);
                    while let Some(event) = unless_silent(events.next()).await? {
                        wire.read_event(&event?, &mut draft)?;
                        if draft.text.len() > LONGEST_TEXT {
                            return Err(Fault::CutOff.into());
                        }
                        listener.catch_up(&draft.text);
                    }
                }
            }
        }
        let thinking = wire.thinking(&draft);
        Ok(prepared.reply(draft, thinking, self.transport.limits.max_depth)?)
    }

    /// Logs how a request went, and counts it towards a rest.
    fn note<T>(&self, start: Instant, result: Result<T, Failure>) -> Result<T, Fault> {
        let fault = result.as_ref().err().map(|failure| failure.fault);
        let rest = self.health.lock().note(fault, Instant::now());
        match &result {
            Ok(_) => log::info!(model = self.name(), ms = start.elapsed().as_millis() as u64; "model_answered"),
            Err(failure) => self.log_failure("model_failed", start, failure),
        }
        if let Some(rest) = rest {
            log::warn!(model = self.name(), seconds = rest.as_secs(); "model_resting");
        }
        result.map_err(|failure| failure.fault)
    }

    /// A fault that only the owner can cure is logged as an error, and any other as a warning.
    pub(super) fn log_failure(&self, event: &str, start: Instant, failure: &Failure) {
        let Failure { fault, status, code, tool } = failure;
        log::log!(
            if fault.is_lasting() { log::Level::Error } else { log::Level::Warn },
            model = self.name(),
            ms = start.elapsed().as_millis() as u64,
            fault:% = fault,
            status:serde = status,
            code:serde = code.as_ref().filter(|code| !self.endpoint.is_key_in(code)),
            tool:serde = tool,
            advice:serde = fault.advice(self.endpoint.provider.key_variable());
            "{event}"
        );
    }
}

fn failure(no_answer: NoAnswer, request: &Request) -> Failure {
    match no_answer {
        NoAnswer::Fault(fault) => fault.into(),
        NoAnswer::Server(error) => {
            let tool = error.tool_position().and_then(|position| request.tools.get(position));
            Failure { tool: tool.map(|tool| tool.name.clone()), ..error.into() }
        }
    }
}
