//! Puts a finished call's result into words. The outcome is saved by then, so a summary can only change its message.

use askback_core::{
    engine::joining::{self, Reached},
    outcome::Outcome,
    user::User,
};
use jiff::Timestamp;

use super::Runtime;
use crate::models::SummaryPrompt;

impl Runtime {
    /// What to ask a model, if this outcome's tool wants a summary and none has been tried.
    pub fn summary_prompt(&self, outcome: &Outcome) -> Option<SummaryPrompt> {
        let done = outcome.done.as_ref().filter(|done| done.summary_due.is_some())?;
        Some(SummaryPrompt::new(self.any_tool(outcome.tool.as_ref()?)?.summarize.as_ref()?, done))
    }

    /// Makes `summary` the outcome's message, if it comes.
    pub(super) async fn reword(
        &self,
        user: &User,
        outcome: &mut Outcome,
        summary: impl Future<Output = Option<String>>,
    ) {
        let Some(id) = outcome.done.as_mut().and_then(|done| done.summary_due.take()) else { return };
        if let Some(summary) = summary.await {
            outcome.say_as_summarised(summary);
        }
        if let Err(error) = self.store.reword(user, &id, outcome).await {
            log::warn!(call = id, error:% = error; "summary_not_saved");
        }
    }

    /// Makes `summary` the message of an outcome that is on its way to its caller. If they stop waiting, the same call
    /// made again gets the outcome as it is, and doesn't act a second time.
    pub async fn summarize(&self, user: &User, outcome: &mut Outcome, summary: impl Future<Output = Option<String>>) {
        let Some(id) = outcome.done.as_ref().and_then(|done| done.summary_due.clone()) else { return };
        // First note in the store that a summary has been tried.
        self.reword(user, &mut outcome.clone(), async { None }).await;
        let joinable_until = joining::joinable_until(Reached::Ending(outcome.status), false, Timestamp::now());
        if self.store.mark_unreported(user, &id, joinable_until).await.is_ok() {
            self.reword(user, outcome, summary).await;
            self.note_reported(user, &id).await;
        }
    }
}
