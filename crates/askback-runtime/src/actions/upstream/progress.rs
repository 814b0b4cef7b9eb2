//! Carries a server's progress to the channel that waits for the action.
//!
//! The runtime between them knows no channel, so the sender travels with the task.

use rmcp::model::ProgressNotificationParam;
use tokio::sync::mpsc::{self, Receiver, Sender};

/// The most reports that wait to be sent. Past that, they are dropped.
const MOST_WAITING: usize = 64;

tokio::task_local! {
    static WATCHER: Option<Sender<ProgressNotificationParam>>;
}

/// `work`, and the progress of the actions that it runs.
pub fn watch<F: Future>(work: F) -> (impl Future<Output = F::Output>, Receiver<ProgressNotificationParam>) {
    let (sender, reports) = mpsc::channel(MOST_WAITING);
    (WATCHER.scope(Some(sender), work), reports)
}

/// `work` for another task, with the same watcher as this one.
pub fn inherit<F: Future>(work: F) -> impl Future<Output = F::Output> {
    WATCHER.scope(WATCHER.try_get().ok().flatten(), work)
}

pub(super) fn report(progress: ProgressNotificationParam) {
    if let Ok(Some(watcher)) = WATCHER.try_get() {
        watcher.try_send(progress).ok();
    }
}
