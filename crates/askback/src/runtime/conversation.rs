//! A conversation in words: each message answers the open question, or starts a request.

use std::sync::Arc;

use askback_core::{
    call::Call,
    engine::{self, Client, Input, Words},
    outcome::Arguments,
    reading::Guess,
    toolset::Tool,
};
use jiff::Timestamp;

use super::{Refusal, Runtime, Turn};
use crate::{
    random,
    store::{Held, Phase},
    user::User,
};

/// Who is talking, and what they say of their client. What they leave out stays as it was for the open call.
#[derive(Clone, Debug)]
pub struct Speaker {
    pub user: User,
    pub conversation: String,
    /// Whether their client shows forms.
    pub has_forms: Option<bool>,
    pub prefers_words: Option<bool>,
    pub zone: Option<String>,
}

impl Speaker {
    fn client(&self, earlier: Client) -> Client {
        Client {
            forms: self.has_forms.unwrap_or(earlier.forms),
            prefers_words: self.prefers_words.unwrap_or(earlier.prefers_words),
        }
    }

    fn hold(&self, call: Call) -> Held {
        let (conversation, zone) = (Some(self.conversation.clone()), self.zone.clone());
        Held { call, client: self.client(Client::default()), conversation, zone, stored: false }
    }

    /// The call, with what the speaker has just said of their client.
    pub fn resume(&self, held: Held) -> Held {
        Held { client: self.client(held.client), zone: self.zone.clone().or(held.zone), ..held }
    }
}

impl Runtime {
    /// Takes a message that names no question.
    pub async fn say(self: &Arc<Self>, speaker: &Speaker, text: String) -> Result<Turn, Refusal> {
        let latest = self.store.latest_call(&speaker.user, &speaker.conversation).await?;
        let Some(Phase::Open(held)) = latest.map(|saved| saved.phase) else {
            return self.begin(speaker, random::id(), text).await;
        };
        if self.tool(&held.call.tool).is_none() {
            return self.begin(speaker, random::id(), text).await;
        }
        // A question that was left to expire must not swallow the next request, even one for the same tool.
        if held.has_expired() {
            let words = self.read_request(text.clone(), speaker.zone.as_deref()).await?;
            let is_sure = |guess: &Guess| self.tool(&guess.tool).is_some_and(|tool| guess.confidence >= tool.threshold);
            if words.reading.tools.first().is_some_and(is_sure) {
                return self.begin_with(speaker, random::id(), words).await;
            }
        }
        let held = speaker.resume(*held);
        let words = self.read_reply(text, &held).await?;
        if !self.changes_subject(&words, &held) {
            return self
                .answer(&speaker.user, held, Input::Message { arguments: Arguments::new(), words: Some(words) })
                .await;
        }
        match self.answer(&speaker.user, held, Input::Cancel).await {
            Ok(_) | Err(Refusal::Stale(_)) => self.begin_with(speaker, random::id(), words).await,
            Err(refusal) => Err(refusal),
        }
    }

    /// Takes a message that answers this call's question or nothing.
    pub async fn say_to(self: &Arc<Self>, user: &User, held: Held, text: String) -> Result<Turn, Refusal> {
        let words = Some(self.read_reply(text, &held).await?);
        self.answer(user, held, Input::Message { arguments: Arguments::new(), words }).await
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
        let client = speaker.client(Client::default());
        let step = match engine::begin(self.toolset(), id, words, client, Timestamp::now()) {
            Ok(step) => step,
            Err(no_match) => return Ok(Turn::Ended(no_match)),
        };
        let call = step.call().clone();
        let Some(tool) = self.tool(&call.tool) else { return Ok(super::gone(&call.tool)) };
        self.take_step(&speaker.user, tool, speaker.hold(call), 0, step).await
    }
}
