//! Tells a screen where a call stands, without making it wait for an action to end.

use std::{sync::Arc, time::Duration};

use askback_core::user::User;
use jiff::Timestamp;

use super::{Refusal, Runtime, Turn, subscription::MovedElsewhere};
use crate::store::{CallRow, CallState};

/// How often an answer's call is looked at. An action that ends sooner is never shown as running.
const POLL: Duration = Duration::from_millis(500);

/// Where a call stands at this moment.
#[derive(Debug)]
pub enum Glimpse {
    /// The action of the tool with this name is under way.
    Running(String),
    /// It waits for an answer, or has ended.
    AtRest(Box<Turn>),
}

impl Runtime {
    /// As [`Self::get`], but it doesn't wait for an action.
    pub async fn glimpse(self: &Arc<Self>, user: &User, call_id: &str) -> Result<Option<Glimpse>, Refusal> {
        if let Some((tool, _)) = self.running(user, call_id).await? {
            return Ok(Some(Glimpse::Running(tool)));
        }
        Ok(self.get(user, call_id).await?.map(|turn| Glimpse::AtRest(Box::new(turn))))
    }

    /// Waits for `answering`, which gives this call an answer, or until the call's action is seen to be running.
    ///
    /// `answering` goes on to its end either way.
    pub async fn until_running(
        self: &Arc<Self>,
        user: &User,
        call_id: &str,
        answering: impl Future<Output = Result<Turn, Refusal>> + Send + 'static,
    ) -> Result<Glimpse, Refusal> {
        let mut answering = self.tasks.spawn(answering);
        loop {
            if let Ok(answered) = tokio::time::timeout(POLL, &mut answering).await {
                return Ok(Glimpse::AtRest(Box::new(answered??)));
            }
            // A failure to look says nothing about the answer, which is still being taken.
            if let Ok(Some((tool, conversation))) = self.running(user, call_id).await {
                let moved = MovedElsewhere { user: user.clone(), call_id: call_id.to_owned(), conversation };
                self.moved_elsewhere.send(moved).ok();
                return Ok(Glimpse::Running(tool));
            }
        }
    }

    /// The call's tool and conversation, if its action is under way.
    pub(crate) async fn running(&self, user: &User, id: &str) -> Result<Option<(String, Option<String>)>, Refusal> {
        Ok(match self.store.call(user, id).await? {
            Some(CallRow { state: CallState::Running { tool, deadline, .. }, conversation, .. }) => {
                (Timestamp::now() < deadline).then_some((tool, conversation))
            }
            _ => None,
        })
    }
}
