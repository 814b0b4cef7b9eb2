//! The requester's side: where their calls stand, and taking one back.

use std::sync::Arc;

use askback_core::{
    call::Phase,
    engine::{
        self,
        approvals::{self, Remark},
    },
    user::User,
};

use crate::{
    store::{ActiveCall, CallState},
    submit::{ClientInfo, Delivery, Input, MovedElsewhere, Next, Refusal, Runtime, Turn},
};

impl Runtime {
    /// Where this user's latest calls stand that wait for an approver, or for the user after one. By their ids.
    pub async fn own_requests(self: &Arc<Self>, user: &User) -> Result<Vec<(String, Turn)>, Refusal> {
        let mut turns = Vec::new();
        for mut active in self.store.own_waiting_calls(user).await? {
            let id = active.call.id.clone();
            if matches!(active.call.phase, Phase::Pending(_)) {
                turns.push((id, self.pending_turn(active).await?));
            } else {
                active.call.requester = user.clone();
                turns.extend(self.question(&active).map(|question| (id, Turn::asked(Box::new(question), active))));
            }
        }
        Ok(turns)
    }

    /// As [`Self::get`], for the requester themselves. An outcome then counts as heard, so no fresh call joins it.
    pub async fn collect(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Turn, Refusal> {
        let turn = self.get(user, call_id).await?.ok_or(Refusal::NoSuchQuestion)?;
        if turn.outcome().is_some() {
            self.note_reported(user, call_id).await;
        }
        Ok(turn)
    }

    /// Takes back one of this user's calls, unless it has begun to act. Gives where it stands then.
    pub async fn withdraw(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Turn, Refusal> {
        /// A call has fewer stages than this, and each lost race is a stage that was passed.
        const MOST_TRIES: usize = 10;
        for _ in 0..MOST_TRIES {
            let withdrawn = match self.store.call(user, call_id).await?.map(|row| row.state) {
                Some(CallState::Pending(active)) => {
                    self.give_pending(active, engine::Input::Cancel, Delivery::WITH_OWN_ID).await
                }
                Some(CallState::Open(active)) => {
                    self.give(user, active, engine::Input::Cancel, Delivery::WITH_OWN_ID).await
                }
                _ => break,
            };
            if Turn::or_later(withdrawn)?.outcome().is_some() {
                break;
            }
        }
        let turn = self.get_or_end(user, call_id).await?.ok_or(Refusal::NoSuchQuestion)?;
        let (user, call_id, conversation) = (user.clone(), call_id.to_owned(), turn.conversation.clone());
        self.moved_elsewhere.send(MovedElsewhere { user, call_id, conversation }).ok();
        Ok(turn)
    }

    /// Takes an input that names a pending call.
    pub(in crate::submit) async fn hear_at_pending(
        self: &Arc<Self>,
        user: &User,
        mut active: Box<ActiveCall>,
        input: Input,
        client: &ClientInfo,
    ) -> Result<Turn, Refusal> {
        let (arguments, text) = match input {
            Input::Message { arguments, text } => (arguments, text),
            Input::Decline | Input::Cancel => return Box::pin(self.withdraw(user, &active.call.id)).await,
            Input::Form { .. } | Input::Page(_) | Input::Timeout | Input::Unseen => {
                return self.pending_turn(active).await;
            }
        };
        let Some(tool) = self.tool(user, &active.call.tool) else { return self.pending_turn(active).await };
        let found = match &text {
            Some(text) if self.check_message(user, text).is_ok() => self.values_in(user, text, &tool, None).await,
            _ => Vec::new(),
        };
        let remark = approvals::remark(&tool, &active.call, &arguments, text.as_deref(), &found);
        let mut turn = match remark {
            Remark::Withdraw => return Box::pin(self.withdraw(user, &active.call.id)).await,
            Remark::Change => {
                client.apply_to(&mut active);
                active.client_name.clone_from(&client.name);
                let input = engine::Input::Message { arguments, words: None };
                return Box::pin(self.give_pending(active, input, client.delivery())).await;
            }
            Remark::Look | Remark::UnusedValues => self.pending_turn(active).await?,
        };
        if let (Next::Pending(pending), Remark::UnusedValues) = (&mut turn.next, remark) {
            pending.say_values_were_not_used();
        }
        Ok(turn)
    }
}
