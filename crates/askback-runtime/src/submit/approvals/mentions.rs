//! A message in a conversation that is about one of its calls that wait for an approver.

use std::sync::Arc;

use askback_core::{
    engine::approvals::{self, Mention, Mentionable},
    outcome::Outcome,
    reading::Words,
    user::User,
};

use crate::{
    store::{CallRow, CallState},
    submit::{ClientInfo, Next, Refusal, Runtime, Turn, conversation::Unprompted},
};

impl Runtime {
    /// None if `words` are about no such call. `latest` is the conversation's latest call of any kind.
    pub(in crate::submit) async fn hear_mention(
        self: &Arc<Self>,
        user: &User,
        latest: &CallRow,
        words: &Words,
        client: &ClientInfo,
    ) -> Result<Option<Unprompted>, Refusal> {
        let Some(conversation) = latest.conversation.as_deref() else { return Ok(None) };
        let rows = self.store.pending_or_unreported_calls(user, conversation).await?;
        let (ids, calls): (Vec<_>, Vec<_>) =
            rows.iter().filter_map(|row| Some((&row.id, self.mentionable(user, row)?))).unzip();
        let language = client.language.unwrap_or(match &latest.state {
            CallState::Pending(active) => active.call.language,
            _ => self.language,
        });
        let has_latest = ids.first() == Some(&&latest.id);
        let (at, turn) = match approvals::mention(&self.toolset(user), &calls, has_latest, words, language) {
            None => return Ok(None),
            Some(Mention::Withdrawal(at)) => (at, self.withdraw(user, ids[at]).await?),
            Some(Mention::Enquiry(at)) => (at, self.collect(user, ids[at]).await?),
            Some(Mention::Correction(at)) => {
                let mut turn = self.collect(user, ids[at]).await?;
                if let Next::Pending(pending) = &mut turn.next {
                    pending.say_values_were_not_used();
                }
                (at, turn)
            }
            Some(Mention::Unclear(places)) => {
                let mut waiting = Vec::new();
                for at in places.into_iter().rev() {
                    if let Some(Next::Pending(pending)) = self.get(user, ids[at]).await?.map(|turn| turn.next) {
                        waiting.push(*pending);
                    }
                }
                let turn = Turn::ended(Outcome::which_of(&waiting, language), Some(conversation.to_owned()));
                return Ok(Some(Unprompted::AboutCall(latest.id.clone(), turn)));
            }
        };
        Ok(Some(Unprompted::AboutCall(ids[at].clone(), turn)))
    }

    fn mentionable(&self, user: &User, row: &CallRow) -> Option<Mentionable> {
        match &row.state {
            CallState::Pending(active) => Some(Mentionable::pending(&*self.tool_of(&active.call)?, &active.call)),
            CallState::Ended(outcome) => {
                let tool = self.own_tool(user, outcome.tool.as_ref()?).filter(|tool| !tool.approval.is_empty())?;
                Some(Mentionable::ended(&tool, outcome))
            }
            CallState::Open(_) | CallState::Running { .. } => None,
        }
    }
}
