//! What a language model is told of a conversation so far.

use askback_core::{outcome::Outcome, user::User};
use serde_json::Value;

use super::{Next, Refusal, Runtime, Turn};
use crate::store::format::memory::RememberedTurn;

const MOST_TURNS: usize = 4;
const MOST_CALLS: usize = 5;
/// The most bytes of what was said in one turn, and of one call's arguments or result.
const LONGEST_TEXT: usize = 1 << 10;
const LONGEST_RESULT: usize = 2 << 10;

impl Runtime {
    /// The latest calls and turns of a conversation, a line each. With no model, nobody would read them.
    pub(super) async fn earlier_in(&self, user: &User, conversation: Option<&str>) -> Result<Vec<String>, Refusal> {
        let Some(conversation) = conversation.filter(|_| self.model().is_some()) else { return Ok(Vec::new()) };
        let outcomes = self.store.recent_outcomes(user, conversation).await?;
        let turns = self.store.memory(user, conversation).await?.turns;
        let said = turns.iter().flat_map(|turn| [format!("User: {}", turn.said), format!("Assistant: {}", turn.reply)]);
        Ok(outcomes[outcomes.len().saturating_sub(MOST_CALLS)..].iter().filter_map(what_was_done).chain(said).collect())
    }

    /// Remembers what the user said, and the reply. A turn that isn't saved only leaves the model less to go on.
    pub(super) async fn remember_turn(&self, user: &User, conversation: &str, said: &str, turn: &Turn) {
        let reply = match &turn.next {
            Next::Question(question, _) => question.in_words(),
            Next::Pending(pending) => pending.message.clone(),
            Next::Outcome(outcome) => outcome.message.clone(),
        };
        let saving = async {
            let mut memory = self.store.memory(user, conversation).await?;
            memory.turns.push(RememberedTurn { said: cut(said, LONGEST_TEXT), reply: cut(&reply, LONGEST_TEXT) });
            memory.turns.drain(..memory.turns.len().saturating_sub(MOST_TURNS));
            self.store.save_memory(user, conversation, &memory).await
        };
        if let Err(error) = saving.await {
            log::warn!(error:% = error; "memory_not_saved");
        }
    }
}

fn what_was_done(outcome: &Outcome) -> Option<String> {
    let (tool, done) = (outcome.tool.as_ref()?, outcome.done.as_ref()?);
    let arguments = cut(&Value::from(done.arguments.clone()).to_string(), LONGEST_TEXT);
    Some(format!("Done: {tool} with {arguments}, which gave {}", cut(&done.result.to_string(), LONGEST_RESULT)))
}

/// On one line, so that no text can pass for another turn.
fn cut(text: &str, most_bytes: usize) -> String {
    text[..text.floor_char_boundary(most_bytes)].replace(['\n', '\r'], " ")
}
