//! What the user says to the model while a question is open, such as "what is a vendor?". The question stays open.

use askback_core::{
    engine::routing::{self, AgentRoute},
    question::Question,
    reading::Words,
};

use super::{
    driver::Driver,
    lines::{Line, LineContent, Lines, Origin, latest_turn},
};
use crate::{models::Fault, submit::Refusal};

/// Whom `words` are for, in a conversation whose model asked for the call that has `question`.
pub(super) fn route(question: &Question, words: &Words, lines: &Lines) -> AgentRoute {
    let turn = latest_turn(lines);
    // If the model has no part in the turn, or has already heard these very words, they can only be the answer.
    let is_repeat =
        |line: &Line| matches!(&line.content, LineContent::User { text } if line.is_aside() && *text == words.text);
    let can_hear = turn.iter().any(|(_, line)| line.is_spoken())
        && !turn.iter().any(|(_, line)| is_repeat(line) || line.halt().is_some());
    if can_hear { routing::route_beside_agent(question, words) } else { AgentRoute::Answer }
}

impl Driver {
    /// Has the model reply to an aside, if one waits for that. False if none does.
    pub(super) async fn answer_aside(&self, lines: &Lines) -> Result<bool, Refusal> {
        let turn = latest_turn(lines);
        let latest = turn.iter().rev().find(|(_, line)| line.is_aside() || line.is_spoken());
        let waits = latest.is_some_and(|(_, line)| matches!(line.content, LineContent::User { .. }));
        let Some(model) = self.thread.runtime().model().filter(|_| waits) else { return Ok(false) };
        let last = lines.last().map_or(0, |(position, _)| *position);
        self.thread.live.send_modify(|live| live.draft_follows = last);
        // A fault must not halt the turn, since the open question can still be answered.
        let reply = match self.speak(model, &self.thread.history(lines, model).await?).await {
            Ok(reply) if !reply.calls.is_empty() => self.lines_for(reply, turn),
            Ok(reply) if reply.text.trim().is_empty() => Err(Fault::Empty),
            Ok(reply) => Ok(vec![Line { origin: Origin::Aside, ..Line::spoken(reply.text, reply.thinking) }]),
            Err(fault) => Err(fault),
        };
        let no_answer = |fault: Fault| {
            vec![Line::said(self.language(turn).say("agent-no-answer", [("fault", &fault)]), Origin::Aside)]
        };
        self.write(reply.unwrap_or_else(no_answer).into_iter().map(|line| (None, line)).collect()).await?;
        Ok(true)
    }
}
