//! A conversation in words: each message answers the open question, or starts a request.

use std::sync::Arc;

use askback_core::{
    call::Call,
    engine::{self, Client, Input, Words},
    outcome::Arguments,
    reading::Guess,
    toolset::Tool,
};

use super::{Refusal, Runtime, Turn, steps::Moving};
use crate::{
    random,
    store::{Held, Phase, Saved},
    user::User,
};

/// Who is talking, and what they say of their client. What they leave out stays as it was for the open call.
#[derive(Clone, Debug)]
pub struct Speaker {
    pub user: User,
    pub conversation: String,
    /// What their client can do.
    pub client: Option<Client>,
    /// A request that repeats an unfinished or uncollected call carries that one on.
    pub joins: bool,
    pub prefers_words: Option<bool>,
    pub zone: Option<String>,
}

impl Speaker {
    fn client(&self, earlier: Client) -> Client {
        Client { prefers_words: self.prefers_words.unwrap_or(earlier.prefers_words), ..self.client.unwrap_or(earlier) }
    }

    fn hold(&self, call: Call) -> Box<Held> {
        let mut held = self.resume(Held::new(call, Client::default()));
        (held.conversation, held.joins) = (Some(self.conversation.clone()), self.joins);
        held
    }

    /// The call, with what the speaker has just said of their client.
    pub fn resume(&self, mut held: Box<Held>) -> Box<Held> {
        (held.client, held.zone) = (self.client(held.client), self.zone.clone().or(held.zone));
        held
    }
}

impl Runtime {
    /// Takes a message that names no question.
    pub async fn say(self: &Arc<Self>, speaker: &Speaker, text: String) -> Result<Turn, Refusal> {
        let latest = self.store.latest_call(&speaker.user, &speaker.conversation).await?;
        let held = match latest {
            Some(Saved { phase: Phase::Open(held), .. }) => held,
            // Someone who is back from the page says "done", and wants to hear how it went.
            Some(Saved { id, is_uncollected: true, .. }) => {
                let words = self.read_request(text, speaker.zone.as_deref()).await?;
                return match self.is_sure_request(&words) {
                    true => self.begin_with(speaker, random::id(), words).await,
                    false => self.await_page(&speaker.user, &id, std::time::Duration::ZERO).await,
                };
            }
            _ => return self.begin(speaker, random::id(), text).await,
        };
        if self.tool(&held.call.tool).is_none() {
            return self.begin(speaker, random::id(), text).await;
        }
        // A question that was left to expire must not swallow the next request, even one for the same tool.
        if held.has_expired() {
            let words = self.read_request(text.clone(), speaker.zone.as_deref()).await?;
            if self.is_sure_request(&words) {
                return self.begin_with(speaker, random::id(), words).await;
            }
        }
        let held = speaker.resume(held);
        let words = self.read_reply(text, &held).await?;
        if !self.changes_subject(&words, &held) {
            return self.hear(&speaker.user, held, Arguments::new(), Some(words)).await;
        }
        match self.answer(&speaker.user, held, Input::Cancel).await {
            Ok(_) | Err(Refusal::Stale(_)) => self.begin_with(speaker, random::id(), words).await,
            Err(refusal) => Err(refusal),
        }
    }

    /// Takes a message that answers this call's question or nothing.
    pub async fn say_to(self: &Arc<Self>, user: &User, held: Box<Held>, text: String) -> Result<Turn, Refusal> {
        let words = Some(self.read_reply(text, &held).await?);
        self.hear(user, held, Arguments::new(), words).await
    }

    fn is_sure_request(&self, words: &Words) -> bool {
        let is_sure = |guess: &Guess| self.tool(&guess.tool).is_some_and(|tool| guess.confidence >= tool.threshold);
        words.reading.tools.first().is_some_and(is_sure)
    }

    /// Starts a call of this tool. Whoever else starts one with the same `id`, there is only one.
    pub async fn start(
        self: &Arc<Self>,
        speaker: &Speaker,
        id: String,
        tool: &Tool,
        input: Input,
    ) -> Result<Turn, Refusal> {
        self.answer(&speaker.user, speaker.hold(Call::new(id, tool)), input).await
    }

    /// Starts a call of whichever tool `text` asks for, under this `id`.
    pub async fn begin(self: &Arc<Self>, speaker: &Speaker, id: String, text: String) -> Result<Turn, Refusal> {
        let words = self.read_request(text, speaker.zone.as_deref()).await?;
        self.begin_with(speaker, id, words).await
    }

    async fn begin_with(self: &Arc<Self>, speaker: &Speaker, id: String, words: Words) -> Result<Turn, Refusal> {
        // The agent's calls are bounded by its steps, and one that was refused here would be left hanging.
        if speaker.joins {
            self.admit(&speaker.user)?;
        }
        match engine::choose(&self.toolset(), id, words) {
            Ok((tool, call, input)) => Moving::new(self, &speaker.user, tool, speaker.hold(call), 0).give(input).await,
            Err(no_match) => Ok(Turn::Ended(no_match)),
        }
    }
}
