//! Gives a call its inputs: a caller's arguments, the user's words, or an answer.

use std::sync::Arc;

use askback_core::{
    call::Call,
    engine::{Client, Input, Words},
    outcome::{Arguments, Status},
    question::{Channel, Question},
    toolset::Tool,
};

use super::{Refusal, Runtime, Turn, gone, steps::Moving};
use crate::{random, store::Held, user::User};

impl Runtime {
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
        let mut held = Held::new(Call::new(random::id(), tool), client);
        held.caller = Some(caller);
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
        held: Box<Held>,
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
    pub(super) async fn hear(
        self: &Arc<Self>,
        user: &User,
        held: Box<Held>,
        arguments: Arguments,
        words: Option<Words>,
    ) -> Result<Turn, Refusal> {
        let question = self.question(&held);
        let stays = |question: &Question| {
            words.as_ref().map_or(question.channel == Channel::Page, |words| words.leave_page_open(question))
        };
        match question.filter(|question| stays(question) && !held.has_expired()) {
            Some(question) => Ok(Turn::Asked(held, Box::new(question))),
            None => self.answer(user, held, Input::Message { arguments, words }).await,
        }
    }

    /// Gives a call its next input.
    pub async fn answer(self: &Arc<Self>, user: &User, held: Box<Held>, input: Input) -> Result<Turn, Refusal> {
        let Some(tool) = self.tool(&held.call.tool) else { return Ok(gone(&held.call.tool)) };
        let from_round = held.call.round;
        Moving::new(self, user, tool, held, from_round).give(input).await
    }
}
