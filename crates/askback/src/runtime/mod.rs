//! The runtime: does the I/O that the engine asks for. It knows no channel.

mod conversation;
mod events;
mod lookups;
mod pace;
mod pages;
#[cfg(test)]
mod properties;
mod reading;
mod room;
mod secrets;
mod steps;
mod summaries;

use std::{sync::Arc, time::Duration};

use askback_core::{
    call::Call,
    engine::{self, Client, Input, Words},
    outcome::{Arguments, Outcome, Status},
    question::{Channel, Question},
    toolset::{Tool, Toolset},
};
use jiff::Timestamp;
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use conversation::Speaker;
use pace::Pace;
pub use pages::PAGE_PATIENCE;
pub use reading::zone_named;

use crate::{
    actions::Actions,
    insights::Recorder,
    limits::Limits,
    random,
    reader::{Models, Reader},
    seal::Sealer,
    store::{Held, Phase, Saved, Store, StoreError},
    user::User,
};

/// How often a duplicate looks for the outcome of the action that it waits for.
const POLL: Duration = Duration::from_millis(25);
/// How often expired state is deleted.
const SWEEP: Duration = Duration::from_secs(300);
/// Under stdio, many a process doesn't live until the second sweep.
const FIRST_SWEEP: Duration = Duration::from_secs(5);

/// Everything that the channels share.
pub struct Runtime {
    pub store: Store,
    pub sealer: Sealer,
    pub limits: Limits,
    /// Cancelled when askback is told to stop. It then takes no call, and waits for no person.
    pub stopping: CancellationToken,
    /// Work that must finish even if its client leaves, or askback is told to stop.
    pub tasks: TaskTracker,
    /// The MCP servers that its tools come from.
    pub upstreams: std::sync::OnceLock<Arc<crate::sources::mcp::Connections>>,
    catalog: watch::Sender<Arc<Catalog>>,
    models: Arc<Models>,
    actions: Actions,
    pace: Pace,
    room: room::Room,
    pub recorder: Recorder,
    page_answered: tokio::sync::Notify,
}

/// A toolset and its reader, which are replaced together.
pub struct Catalog {
    toolset: Arc<Toolset>,
    reader: Reader,
}

impl Catalog {
    fn new(toolset: Toolset, models: &Arc<Models>) -> Arc<Self> {
        Arc::new(Self { reader: Reader::new(&toolset, models.clone()), toolset: Arc::new(toolset) })
    }
}

/// What the user hears next.
#[derive(Clone, Debug)]
pub enum Turn {
    /// A question. If the call is not stored, its channel must keep it.
    Asked(Box<Held>, Box<Question>),
    Ended(Box<Outcome>),
}

/// Why an input was not taken. Unless it says otherwise, nothing has changed.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such question. It may have ended long ago, or be someone else's.")]
    NoSuchQuestion,
    #[error("There is no such conversation.")]
    NoSuchConversation,
    #[error("That is more than {0} calls a second. Wait a moment, and try again.")]
    TooFast(u32),
    #[error("You have {0} questions open, which is the most. Answer or cancel one first.")]
    TooManyOpen(u32),
    #[error("There is no such tool.")]
    NoSuchTool,
    #[error("The assistant is still at work. Wait for it, or stop it.")]
    Busy,
    /// With the question that is open now.
    #[error("That question has already been answered, and a later one is open. This answer was not used.")]
    Stale(Turn),
    #[error("The message is longer than {0} bytes.")]
    MessageTooLong(usize),
    #[error("askback is stopping. Try again shortly.")]
    Stopping,
    #[error("askback's database can't be used right now, so this request changed nothing. Send it again shortly.")]
    Store,
    #[error("askback's disk is full, so this request changed nothing. Send it again once there is room.")]
    DiskFull,
    #[error(
        "askback lost its database while it saved this request, which may have taken effect. \
         If it was an answer, send it again to learn what became of it."
    )]
    Unconfirmed,
    #[error("askback failed unexpectedly. Send the same answer again to learn what became of it.")]
    Crashed,
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        log::error!(error:% = error; "store_failed");
        match error {
            StoreError::Full => Self::DiskFull,
            StoreError::Unconfirmed => Self::Unconfirmed,
            StoreError::Database(_) | StoreError::Unreadable => Self::Store,
        }
    }
}

impl From<tokio::task::JoinError> for Refusal {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Crashed
    }
}

/// Where the question that an answer names stands.
pub enum Standing {
    Open(Box<Held>),
    /// The call has ended, so any answer gets its outcome.
    Over(Box<Outcome>),
}

impl Runtime {
    pub fn new(
        toolset: Toolset,
        models: Arc<Models>,
        store: Store,
        sealer: Sealer,
        limits: Limits,
        recorder: Recorder,
    ) -> Arc<Self> {
        Arc::new(Self {
            store,
            sealer,
            limits,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            upstreams: Default::default(),
            catalog: watch::Sender::new(Catalog::new(toolset, &models)),
            models,
            actions: Actions::new(limits),
            pace: Pace::per_second(limits.rate_limit),
            room: Default::default(),
            recorder,
            page_answered: Default::default(),
        })
    }

    fn catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    pub fn toolset(&self) -> Arc<Toolset> {
        self.catalog.borrow().toolset.clone()
    }

    /// Serves `toolset` from now on. The engine asks an open question again if its tool has changed.
    pub fn replace(&self, toolset: Toolset) {
        self.catalog.send_replace(Catalog::new(toolset, &self.models));
    }

    /// Changes each time that the toolset is replaced.
    pub fn changes(&self) -> watch::Receiver<Arc<Catalog>> {
        self.catalog.subscribe()
    }

    pub fn tool(&self, name: &str) -> Option<Arc<Tool>> {
        self.toolset().tools.get(name).cloned()
    }

    /// A call's open question, if its tool is still served.
    pub fn question(&self, held: &Held) -> Option<Question> {
        engine::question(&*self.tool(&held.call.tool)?, &held.call)
    }

    /// Starts a call of a tool that a caller has chosen.
    pub async fn call(
        self: &Arc<Self>,
        user: &User,
        tool: &Arc<Tool>,
        arguments: Arguments,
        text: Option<String>,
        (caller, client): (String, Client),
    ) -> Result<Turn, Refusal> {
        self.admit(user)?;
        let held = Held { caller: Some(caller), ..Held::new(Call::new(random::id(), tool), client) };
        let words = match text.filter(|_| tool.can_start_from_words()) {
            Some(text) => Some(Box::pin(self.read_for(tool, &arguments, text, &held)).await?),
            None => None,
        };
        self.answer(user, held, Input::Message { arguments, words }).await
    }

    /// Carries a call on with what its caller passed and what the user said.
    ///
    /// If the user has changed the subject, the call is cancelled, and the caller is told what they want now.
    pub async fn reply(
        self: &Arc<Self>,
        user: &User,
        held: Held,
        arguments: Arguments,
        text: Option<String>,
    ) -> Result<Turn, Refusal> {
        let words = match text {
            Some(text) => Some(self.read_reply(text, &held).await?),
            None => None,
        };
        let Some(request) = words.as_ref().filter(|words| self.changes_subject(words, &held)) else {
            return self.hear(user, held, arguments, words).await;
        };
        let mut turn = self.answer(user, held, Input::Cancel).await?;
        if let Turn::Ended(outcome) = &mut turn
            && let (Status::Cancelled, Some(wanted)) = (outcome.status, request.reading.tools.first())
        {
            let hint = format!(" The user asked for something else: call `{}` afresh with their words.", wanted.tool);
            outcome.message.push_str(&hint);
        }
        Ok(turn)
    }

    /// Gives a call a message. One that says nothing to a waiting page leaves that page as it is.
    pub async fn hear(
        self: &Arc<Self>,
        user: &User,
        held: Held,
        arguments: Arguments,
        words: Option<Words>,
    ) -> Result<Turn, Refusal> {
        let question = self.question(&held);
        let stays = |question: &Question| {
            words.as_ref().map_or(question.channel == Channel::Page, |words| words.leave_page_open(question))
        };
        match question.filter(|question| stays(question) && !held.has_expired()) {
            Some(question) => Ok(Turn::Asked(Box::new(held), Box::new(question))),
            None => self.answer(user, held, Input::Message { arguments, words }).await,
        }
    }

    /// Gives a call its next input.
    pub async fn answer(self: &Arc<Self>, user: &User, held: Held, input: Input) -> Result<Turn, Refusal> {
        let Some(tool) = self.tool(&held.call.tool) else { return Ok(gone(&held.call.tool)) };
        let from_round = held.call.round;
        steps::Moving::new(self, user, tool, held, from_round).give(input).await
    }

    /// The question of a call that came back with no answer, or what has become of the call since.
    pub async fn ask_again(self: &Arc<Self>, user: &User, held: Held) -> Result<Turn, Refusal> {
        if held.has_expired() {
            return self.answer(user, held, Input::Timeout).await;
        }
        Ok(self.look(user, &held.call.id).await?.unwrap_or_else(|| self.turn_of(Phase::Open(Box::new(held)))))
    }

    /// Where a stored call stands, once any action has ended and any question that is past its time has expired.
    pub async fn look(self: &Arc<Self>, user: &User, id: &str) -> Result<Option<Turn>, Refusal> {
        match self.settled(user, id).await.map(|saved| saved.phase) {
            Err(Refusal::NoSuchQuestion) => Ok(None),
            Ok(Phase::Open(held)) if held.has_expired() => {
                Turn::or_later(self.answer(user, *held, Input::Timeout).await).map(Some)
            }
            phase => Ok(Some(self.turn_of(phase?))),
        }
    }

    /// The stored call with this id, if it waits for an answer.
    pub async fn open_call(&self, user: &User, id: &str) -> Result<Option<Held>, Refusal> {
        Ok(match self.store.call(user, id).await? {
            Some(Saved { phase: Phase::Open(held), .. }) if self.tool(&held.call.tool).is_some() => Some(*held),
            _ => None,
        })
    }

    /// Finds the stored question with this id.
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
    async fn settled(&self, user: &User, id: &str) -> Result<Saved, Refusal> {
        loop {
            let saved = self.store.call(user, id).await?.ok_or(Refusal::NoSuchQuestion)?;
            match saved.phase {
                Phase::Running { deadline, .. } if Timestamp::now() < deadline => tokio::time::sleep(POLL).await,
                _ => return Ok(saved),
            }
        }
    }

    fn turn_of(&self, phase: Phase) -> Turn {
        match phase {
            Phase::Ended(outcome) => Turn::Ended(outcome),
            Phase::Running { tool, .. } => Turn::ended(Outcome::unknown(&tool, "askback stopped during the action.")),
            Phase::Open(held) => match self.question(&held) {
                Some(question) => Turn::Asked(held, Box::new(question)),
                None => gone(&held.call.tool),
            },
        }
    }

    /// Writes the insights, for as long as it is polled.
    pub async fn record(self: Arc<Self>) {
        self.recorder.keep_writing(&self.store).await;
    }

    /// Deletes expired state, now and then, for as long as it is polled.
    pub async fn sweep(self: Arc<Self>) {
        for pause in std::iter::once(FIRST_SWEEP).chain(std::iter::repeat(SWEEP)) {
            tokio::time::sleep(pause).await;
            self.pace.sweep();
            self.room.sweep();
            if let Err(error) = self.store.sweep(Timestamp::now()).await.and(self.recorder.sweep(&self.store).await) {
                log::warn!(error:% = error; "sweep_failed");
            }
        }
    }

    /// Ends once askback has been told to stop, and no request or action is under way.
    pub async fn stopped(&self) {
        self.stopping.cancelled().await;
        self.tasks.close();
        self.tasks.wait().await;
    }

    /// Waits for the actions that are running, then ends the servers that askback started.
    pub async fn finish(&self) {
        self.stopping.cancel();
        self.stopped().await;
        self.recorder.flush(&self.store).await.map_err(Refusal::from).ok();
        if let Some(upstreams) = self.upstreams.get() {
            upstreams.close().await;
        }
    }
}

impl Turn {
    pub fn ended(outcome: Outcome) -> Self {
        Self::Ended(Box::new(outcome))
    }

    /// Where the call stands, whether this input moved it or another got there first.
    pub fn or_later(taken: Result<Self, Refusal>) -> Result<Self, Refusal> {
        match taken {
            Err(Refusal::Stale(later)) => Ok(later),
            taken => taken,
        }
    }
}

fn gone(tool: &str) -> Turn {
    Turn::ended(Outcome::nothing_done(Status::Failed, tool, "The tool that asked this is no longer served."))
}
