//! What happens to pending calls with nobody looking: they run out, their tools change, and people are told.

use std::{sync::Arc, time::Duration};

use askback_core::call::Phase;
use jiff::Timestamp;

use super::Reach;
use crate::submit::{Refusal, Runtime};

/// How often the store is asked what is due, while some tool needs approval.
pub(super) const TICK: Duration = Duration::from_secs(1);

impl Runtime {
    /// Says that approvers can reach this process. From now on it ends the calls that run out, and sends notifications.
    pub fn open_to_approvers(self: &Arc<Self>, reach: Reach) {
        if self.reach.set(reach).is_ok() {
            tokio::spawn(self.stopping.clone().run_until_cancelled_owned(self.clone().keep_pending_calls_current()));
            tokio::spawn(self.stopping.clone().run_until_cancelled_owned(self.clone().keep_delivering()));
        }
    }

    /// Whether any tool that is served has an `approval`.
    pub fn has_approvals(&self) -> bool {
        self.whole_toolset().tools.values().any(|tool| !tool.approval.is_empty())
    }

    async fn keep_pending_calls_current(self: Arc<Self>) {
        let mut changes = self.changes();
        let mut has_changed = true;
        loop {
            // A failure is logged where it happens, and the next round tries again.
            has_changed = has_changed && self.renew_outdated_calls().await.is_err();
            if self.has_approvals() {
                self.end_overdue_calls().await.ok();
            }
            has_changed |= tokio::time::timeout(TICK, changes.changed()).await.is_ok();
        }
    }

    pub(in crate::submit) async fn end_overdue_calls(self: &Arc<Self>) -> Result<(), Refusal> {
        for active in self.store.overdue_calls(Timestamp::now()).await? {
            match active.call.phase {
                Phase::Pending(_) => drop(self.pending_turn(active).await?),
                _ => drop(self.get_or_end(&self.as_now(&active.call.requester).await?, &active.call.id).await?),
            }
        }
        Ok(())
    }

    async fn renew_outdated_calls(self: &Arc<Self>) -> Result<(), Refusal> {
        let mut last_id = String::new();
        loop {
            let page = self.store.pending_calls_after(&last_id).await?;
            let Some(last) = page.last() else { return Ok(()) };
            last_id.clone_from(&last.call.id);
            for active in page {
                self.renew_if_outdated(&active).await?;
                tokio::task::yield_now().await;
            }
        }
    }
}
