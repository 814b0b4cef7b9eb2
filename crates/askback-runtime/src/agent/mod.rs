//! The agent: carries a conversation on, with a model if there is one, for the web chat and the terminal.
//!
//! What a user does is saved first. A driver then does whatever the saved transcript still lacks, so it can stop at
//! any point, and any process can take over without repeating an action.

mod calls;
mod driver;
mod following;
mod prompt;
mod support;
mod transcript;

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use askback_core::{call::Call, engine::Input, outcome::Arguments};
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::watch;

pub use following::{Following, Update};
pub use transcript::{Content, Halt, Item, Setting, Transcript};
use transcript::{Line, Origin, ToolUse, latest_turn};

use crate::{
    random,
    store::{Conversation, Held, Phase, Writer},
    submit::{Refusal, Runtime, Standing, Turn},
    user::User,
};

/// The most characters in a conversation's title.
const LONGEST_TITLE: usize = 80;
/// How much of a transcript is read for each step, so that a long conversation costs no more than a short one.
const USUAL_LINES: usize = 12;
/// The same with a model, which is shown as many of these as its context holds.
const LINES_FOR_A_MODEL: usize = 1000;

/// The agent's limits.
#[derive(Clone, Copy, Debug)]
pub struct AgentSettings {
    /// The most times that the model is asked for one request, before the user must say to go on.
    pub max_steps: u32,
    /// The size of the model's context, in tokens.
    pub model_context: usize,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self { max_steps: 30, model_context: 32_000 }
    }
}

pub struct Agent {
    pub runtime: Arc<Runtime>,
    options: AgentSettings,
    live: Mutex<HashMap<String, Weak<watch::Sender<Live>>>>,
}

/// What this process knows of a conversation sooner than the store would tell.
#[derive(Default)]
struct Live {
    /// The model's text so far.
    draft: String,
    /// The last position in the transcript when the model began that text.
    draft_follows: i64,
    /// Counts the writes to the store.
    writes: u64,
}

/// One user's conversation.
#[derive(Clone)]
pub struct Thread {
    agent: Arc<Agent>,
    user: User,
    id: String,
    live: Arc<watch::Sender<Live>>,
}

impl Agent {
    pub fn new(runtime: Arc<Runtime>, options: AgentSettings) -> Arc<Self> {
        Arc::new(Self { runtime, options, live: Mutex::default() })
    }

    pub async fn start(self: &Arc<Self>, user: &User) -> Result<Thread, Refusal> {
        let id = random::id();
        self.runtime.store.add_conversation(user, &id).await?;
        self.open(user, &id).await
    }

    /// Has the agent look at a conversation whose call has moved elsewhere. `/chat`'s are not the agent's.
    pub async fn nudge(self: &Arc<Self>, user: &User, conversation: Option<&str>) {
        if let Some(id) = conversation
            && let Ok(thread) = self.open(user, id).await
        {
            thread.wake().await.ok();
        }
    }

    /// The only way to a conversation, and only for its user.
    pub async fn open(self: &Arc<Self>, user: &User, id: &str) -> Result<Thread, Refusal> {
        self.runtime.store.conversation(user, id).await?.ok_or(Refusal::NoSuchConversation)?;
        let mut all = self.live.lock();
        let live = all.get(id).and_then(Weak::upgrade).unwrap_or_else(|| {
            // Clearing out only when the map is full keeps the cost of an insertion constant.
            if all.len() == all.capacity() {
                all.retain(|_, live| live.strong_count() > 0);
            }
            let live = Arc::new(watch::Sender::default());
            all.insert(id.to_owned(), Arc::downgrade(&live));
            live
        });
        Ok(Thread { agent: self.clone(), user: user.clone(), id: id.to_owned(), live })
    }
}

impl Thread {
    fn runtime(&self) -> &Arc<Runtime> {
        &self.agent.runtime
    }

    pub async fn conversation(&self) -> Result<Conversation, Refusal> {
        self.runtime().store.conversation(&self.user, &self.id).await?.ok_or(Refusal::NoSuchConversation)
    }

    /// What changed after revision `after`. Looking at an abandoned conversation takes it up again.
    pub async fn transcript(&self, after: i64) -> Result<Transcript, Refusal> {
        let mut conversation = self.conversation().await?;
        let mut lines: Vec<(i64, Line)> = Vec::new();
        if conversation.revision > after {
            // The items may be newer than the row, and must not be sent a second time.
            (conversation.revision, lines) = self.runtime().store.items(&self.id, after).await?;
        }
        let mut questions = lines.iter().filter_map(|(_, line)| line.unfinished()?.question.as_ref());
        if conversation.abandoned || questions.any(|question| question.expires_at <= Timestamp::now()) {
            self.drive();
        }
        let items = lines.into_iter().map(|(position, Line { at, content, .. })| Item { position, at, content });
        Ok(Transcript { conversation, now: Timestamp::now(), items: items.collect() })
    }

    /// Takes what the user typed: the answer to the first open question, or a request.
    pub async fn say(&self, text: String, entered: Arguments, setting: Setting) -> Result<(), Refusal> {
        self.runtime().check_message(&text)?;
        let seen = self.conversation().await?;
        if let Some(mut held) = self.awaiting_words().await? {
            (held.client, held.zone) = (setting.client, setting.zone.clone());
            let words = self.runtime().read_reply(text.clone(), &held).await?;
            if !self.runtime().changes_subject(&words, &held) {
                if let Some(question) =
                    self.runtime().question(&held).filter(|question| words.leave_page_open(question))
                {
                    // It may be the very secret, so it is not saved.
                    let reminder = format!("{} That can be given only on its page.", question.reason_for_page());
                    return self.write(vec![(None, Line::said(reminder))]).await;
                }
                self.write(vec![(None, Line::new(Content::User { text }, Origin::Other))]).await?;
                return self.advance(held, Input::Beside { edits: entered, words }).await;
            }
        } else if seen.working {
            return Err(Refusal::Busy);
        }
        self.request(&seen, &text.clone(), Content::User { text }, random::id(), setting).await
    }

    /// Calls a tool that the user picked.
    pub async fn call(&self, name: &str, arguments: Arguments, setting: Setting) -> Result<(), Refusal> {
        let tool = self.runtime().tool(name).ok_or(Refusal::NoSuchTool)?;
        let seen = self.conversation().await?;
        if seen.working {
            return Err(Refusal::Busy);
        }
        let call = ToolUse::new(random::id(), name, Some(&tool), arguments);
        self.request(&seen, &tool.title, Content::Call(Box::new(call.clone())), call.id, setting).await
    }

    /// Answers a question of this conversation with no words to read.
    pub async fn answer(&self, question_id: &str, input: Input) -> Result<(), Refusal> {
        match self.runtime().standing(&self.user, question_id).await? {
            (_, conversation) if conversation.as_ref() != Some(&self.id) => Err(Refusal::NoSuchQuestion),
            (Standing::Open(held), _) => self.advance(held, input).await,
            (Standing::Over(_), _) => self.wake().await,
        }
    }

    /// Stops the model and drops the open questions. An action that has started still finishes.
    pub async fn stop(&self) -> Result<(), Refusal> {
        let lines = self.lines().await?;
        let is_under_way =
            self.conversation().await?.working || lines.iter().any(|(_, line)| line.unfinished().is_some());
        if !is_under_way || latest_turn(&lines).iter().any(|(_, line)| line.halt().is_some()) {
            return Ok(());
        }
        self.write(vec![(None, Line::notice(Halt::Stopped, "Stopped.".into()))]).await?;
        // The driver may be waiting for an action, and no answer must be taken meanwhile.
        self.drop_questions(&lines).await
    }

    /// Its open questions are dropped with it. What its tools did stays done.
    pub async fn delete(&self) -> Result<(), Refusal> {
        self.drop_questions(&self.lines().await?).await?;
        Ok(self.runtime().store.delete_conversation(&self.user, &self.id).await?)
    }

    /// Goes on from where the agent halted.
    pub async fn retry(&self) -> Result<(), Refusal> {
        let lines = self.lines().await?;
        let dismissed = latest_turn(&lines).iter().filter_map(|(position, line)| {
            let Content::Notice { reason, text, dismissed: false } = line.content.clone() else { return None };
            Some((Some(*position), Line { content: Content::Notice { reason, text, dismissed: true }, ..line.clone() }))
        });
        self.write(dismissed.collect()).await
    }

    /// Refused if the conversation has changed since it was `seen`, because a later request would bury an earlier one.
    async fn request(
        &self,
        seen: &Conversation,
        title: &str,
        content: Content,
        call: String,
        setting: Setting,
    ) -> Result<(), Refusal> {
        self.runtime().admit(&self.user)?;
        self.runtime().make_room(&self.user).await?;
        let title: String =
            title.trim().chars().take_while(|letter| !letter.is_control()).take(LONGEST_TITLE).collect();
        let line = Line::new(content, Origin::Request { call, setting });
        self.write_at(Some(seen.revision), &title, vec![(None, line)]).await
    }

    /// The transcript learns of the answer even if the client hangs up while the action runs.
    async fn advance(&self, held: Box<Held>, input: Input) -> Result<(), Refusal> {
        let thread = self.clone();
        let advance = async move {
            let turn = thread.runtime().answer(&thread.user, held, input).await;
            // The answer has taken effect even if this fails, and sending it again only brings the transcript up to date.
            let noted = thread.wake().await;
            turn.and(noted.map_err(|_| Refusal::Unconfirmed))
        };
        self.runtime().tasks.spawn(advance).await?
    }

    /// The call with the first open question. Busy if a call is ahead of what the user has been shown of it.
    async fn awaiting_words(&self) -> Result<Option<Box<Held>>, Refusal> {
        let lines = self.lines().await?;
        let shown = latest_turn(&lines).iter().filter_map(|(_, line)| line.unfinished()?.question.as_ref());
        for (id, round) in shown.filter_map(|question| Call::parse_question_id(&question.id)) {
            match self.runtime().store.call(&self.user, id).await?.map(|saved| saved.phase) {
                Some(Phase::Open(held)) if held.has_expired() => continue,
                Some(Phase::Open(held)) if held.call.round == round => return Ok(Some(held)),
                Some(Phase::Open(_) | Phase::Running { .. }) => self.wake().await?,
                _ => continue,
            }
            return Err(Refusal::Busy);
        }
        Ok(None)
    }

    async fn drop_questions(&self, lines: &[(i64, Line)]) -> Result<(), Refusal> {
        for call in lines.iter().filter_map(|(_, line)| line.unfinished()) {
            if let Some(held) = self.runtime().open_call(&self.user, &call.id).await? {
                Turn::or_later(self.runtime().answer(&self.user, held, Input::Cancel).await)?;
            }
        }
        Ok(())
    }

    /// The end of the transcript, with at least two whole turns. A turn's calls are settled before the next but one.
    async fn lines(&self) -> Result<Vec<(i64, Line)>, Refusal> {
        self.last_lines(USUAL_LINES).await
    }

    /// As [`Self::lines`], and with all that a model is to be shown.
    async fn history(&self) -> Result<Vec<(i64, Line)>, Refusal> {
        self.last_lines(if self.runtime().model().is_some() { LINES_FOR_A_MODEL } else { USUAL_LINES }).await
    }

    async fn last_lines(&self, mut count: usize) -> Result<Vec<(i64, Line)>, Refusal> {
        loop {
            let mut lines: Vec<(i64, Line)> = self.runtime().store.last_items(&self.id, count).await?;
            let mut requests = lines.iter().enumerate().filter(|(_, (_, line))| line.is_request());
            match (requests.next(), requests.next()) {
                _ if lines.len() < count => return Ok(lines),
                (Some((first, _)), Some(_)) => return Ok(lines.split_off(first)),
                _ => count *= 4,
            }
        }
    }

    /// Has the agent look at the conversation, and do whatever its transcript lacks.
    async fn wake(&self) -> Result<(), Refusal> {
        self.write(Vec::new()).await
    }

    /// Saves what the user did, and wakes the agent.
    async fn write(&self, lines: Vec<(Option<i64>, Line)>) -> Result<(), Refusal> {
        self.write_at(None, "", lines).await
    }

    async fn write_at(&self, at: Option<i64>, title: &str, lines: Vec<(Option<i64>, Line)>) -> Result<(), Refusal> {
        if self.runtime().store.write_items(&self.id, Writer::User { at }, title, &lines).await?.is_none() {
            return self.conversation().await.and(Err(Refusal::Busy));
        }
        self.live.send_modify(|live| live.writes += 1);
        self.drive();
        Ok(())
    }
}
