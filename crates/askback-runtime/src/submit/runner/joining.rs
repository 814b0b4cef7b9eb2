//! Finds the earlier call that a fresh one is the same as.

use std::time::Duration;

use askback_core::{
    call::{Notice, Phase},
    engine::joining::{self, JoinKey},
};
use jiff::Timestamp;

use super::CallRunner;
use crate::{
    store::ActiveCall,
    submit::{Next, Refusal, Turn, next_after},
};

impl CallRunner {
    /// Where the earlier call stands that this fresh one is the same as, if there is one.
    pub(super) async fn join(&mut self, key: JoinKey) -> Result<Option<Turn>, Refusal> {
        let candidates = self.runtime.store.join_candidates(&self.user, &key).await?;
        if let JoinKey::Opening(opening) = key {
            self.active.opening = Some(opening);
        }
        let ActiveCall { conversation, client_name, .. } = &*self.active;
        let chosen = joining::choose(&candidates, conversation.as_deref(), client_name.as_deref(), Timestamp::now());
        let Some(earlier) = chosen else { return Ok(None) };
        let mut turn = self.runtime.subscribe(&self.user, &earlier.id).until_off_page(Duration::ZERO).await?;
        // This client has yet to be sent there.
        turn.is_still_on_page = false;
        // The later requests of this message don't wait for that call, unless they came with it too.
        let later = self.active.call.agenda.later_texts();
        match &mut turn.next {
            Next::Outcome(outcome) if !joining::stands_for_a_repeat(outcome.status) => return Ok(None),
            Next::Outcome(outcome) => {
                outcome.say_it_is_the_earlier_one();
                if next_after(outcome).is_none_or(|next| next.agenda.later_texts() != later) {
                    outcome.say_what_was_not_started(&later);
                }
            }
            Next::Pending(pending) => {
                pending.say_it_is_the_earlier_one();
                pending.say_what_was_not_started(&later);
            }
            Next::Question(question, token) => match &token.call().phase {
                // Only the process that is connected to the server can carry that call on.
                Phase::AskingForServer { asked, .. } if !self.runtime.actions.can_answer_server(&asked.ticket) => {
                    return Ok(None);
                }
                _ => {
                    joining::say_what_was_kept(question);
                    if !later.is_empty() && token.call().agenda.later_texts() != later {
                        question.notices.push(Notice::NotStarted { requests: later });
                    }
                }
            },
        }
        Ok(Some(turn))
    }
}
