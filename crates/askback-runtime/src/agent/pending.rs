//! Keeps a transcript's calls that wait for an approver up to date. They hold up no turn, and may end days later.

use askback_core::{approval::Pending, question::Question};

use super::{
    Thread,
    driver::Driver,
    lines::{CallLine, Line, LineContent, Origin, PendingMark},
};
use crate::{
    store::CallState,
    submit::{Next, Refusal, Turn},
};

impl From<&Pending> for PendingMark {
    fn from(pending: &Pending) -> Self {
        let Pending { id, message, expires_at, .. } = pending.clone();
        Self { id, message, expires_at, needs_answer: false }
    }
}

impl From<&Question> for PendingMark {
    fn from(question: &Question) -> Self {
        let (id, message) = (question.id.clone(), question.reason_for_page());
        Self { id, message, expires_at: question.expires_at, needs_answer: true }
    }
}

impl Thread {
    /// Whether the call has moved on from where its line has it.
    pub(super) async fn is_behind(&self, call: &CallLine, mark: &PendingMark) -> Result<bool, Refusal> {
        Ok(match self.runtime().store.call(&self.user, &call.id).await?.map(|row| row.state) {
            Some(CallState::Pending(active) | CallState::Open(active)) => {
                active.call.question_id() != mark.id || active.has_expired()
            }
            _ => true,
        })
    }
}

impl Driver {
    /// The reply to a message about an earlier call, which stands at `turn`.
    ///
    /// It is empty if that call's line still has it as pending, since its ending is told when the line catches up.
    pub(super) async fn words_about_call(&self, turn: &Turn, call_id: &str) -> Result<String, Refusal> {
        let pending = self.thread.runtime().store.pending_items(&self.thread.id).await?;
        let is_listed = pending.iter().filter_map(|(_, line)| line.pending()).any(|(call, _)| call.id == call_id);
        Ok(match &turn.next {
            Next::Pending(pending) => pending.message.clone(),
            Next::Outcome(outcome) if outcome.tool.is_none() || !is_listed => outcome.message.clone(),
            Next::Outcome(_) | Next::Question(..) => String::new(),
        })
    }

    /// Writes down where each call stands that has moved, and says how those ended that have.
    pub(super) async fn follow_pending_calls(&self) -> Result<(), Refusal> {
        let (runtime, user) = (self.thread.runtime(), &self.thread.user);
        for (position, line) in runtime.store.pending_items(&self.thread.id).await? {
            let Some((call, mark)) = line.pending() else { continue };
            if !self.thread.is_behind(call, mark).await? {
                continue;
            }
            let (mut call, mut words) = (call.clone(), None);
            let lost = || super::calls::ended(&call, &askback_core::outcome::Ending::NoTrace, runtime.language);
            match runtime.get_or_end(user, &call.id).await?.map_or_else(lost, |turn| turn.next) {
                Next::Pending(pending) => call.pending = Some((&*pending).into()),
                Next::Question(question, _) => call.pending = Some((&*question).into()),
                Next::Outcome(outcome) => {
                    runtime.note_reported(user, &call.id).await;
                    words = Some((None, Line::said(outcome.told_later(&call.title), Origin::Approval)));
                    let tool = runtime.tool_in(user, &call.tool, outcome.language);
                    call.end(*outcome, tool.as_deref());
                }
            }
            let changed = (Some(position), Line { content: LineContent::Call(Box::new(call)), ..line.clone() });
            self.write([changed].into_iter().chain(words).collect()).await?;
        }
        Ok(())
    }
}
