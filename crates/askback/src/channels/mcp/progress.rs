//! Tells a client that asked for progress that its call is alive. Many reset their timeout on it.

use std::time::Duration;

use askback_runtime::progress;
use rmcp::{
    RoleServer,
    model::{ProgressNotificationParam, ProgressToken},
    service::Peer,
};
use tokio::sync::mpsc::Receiver;

/// The longest silence.
const PAUSE: Duration = Duration::from_secs(3);
/// What each report of our own adds. It is small, so as not to overtake those of an upstream's tool.
const BEAT: f64 = 0.0001;

/// Does `work`, passes on what its actions report, and fills each silence.
pub(super) async fn reporting<T>(work: impl Future<Output = T>, peer: &Peer<RoleServer>, token: ProgressToken) -> T {
    let (work, reports) = progress::watch(work);
    tokio::select! {
        biased;
        done = work => done,
        never = report(reports, peer, token) => match never {},
    }
}

async fn report(
    mut reports: Receiver<ProgressNotificationParam>,
    peer: &Peer<RoleServer>,
    token: ProgressToken,
) -> std::convert::Infallible {
    let mut last = None;
    loop {
        let mut progress = tokio::select! {
            Some(report) = reports.recv() => report,
            () = tokio::time::sleep(PAUSE) => {
                ProgressNotificationParam::new(token.clone(), last.unwrap_or(0.0) + BEAT).with_message("Still waiting")
            }
        };
        // Progress must grow with each report.
        if last.is_none_or(|last| progress.progress > last) {
            last = Some(progress.progress);
            progress.progress_token = token.clone();
            progress.meta = None;
            peer.notify_progress(progress).await.ok();
        }
    }
}
