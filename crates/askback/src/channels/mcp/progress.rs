//! Tells a client that asked for progress that its call is alive. Many reset their timeout on it.

use std::time::Duration;

use askback_runtime::progress;
use futures_util::future::BoxFuture;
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

/// A call that is under way, and what its actions report.
pub(super) struct Watched<'a, T> {
    work: BoxFuture<'a, T>,
    reports: Receiver<ProgressNotificationParam>,
    /// A report that is yet to be sent.
    due: Option<ProgressNotificationParam>,
}

impl<'a, T> Watched<'a, T> {
    pub fn new(work: impl Future<Output = T> + Send + 'a) -> Self {
        let (work, reports) = progress::watch(work);
        Self { work: Box::pin(work), reports, due: None }
    }

    /// What the work comes to, or None if there is something to report first.
    pub async fn until_a_report(&mut self, token: &ProgressToken) -> Option<T> {
        tokio::select! {
            biased;
            done = &mut self.work => return Some(done),
            report = next_report(&mut self.reports, None, token) => self.due = Some(report),
        }
        None
    }

    /// Finishes the work, passes on what its actions report, and fills each silence.
    pub async fn reporting(self, peer: &Peer<RoleServer>, token: ProgressToken) -> T {
        let (Self { work, mut reports, mut due }, mut told) = (self, None);
        let telling = async {
            loop {
                // Progress must grow with each report.
                if let Some(mut report) = due.filter(|report| told.is_none_or(|told| report.progress > told)) {
                    told = Some(report.progress);
                    (report.progress_token, report.meta) = (token.clone(), None);
                    peer.notify_progress(report).await.ok();
                }
                due = Some(next_report(&mut reports, told, &token).await);
            }
        };
        tokio::select! {
            biased;
            done = work => done,
            never = telling => never,
        }
    }
}

async fn next_report(
    reports: &mut Receiver<ProgressNotificationParam>,
    told: Option<f64>,
    token: &ProgressToken,
) -> ProgressNotificationParam {
    tokio::select! {
        Some(report) = reports.recv() => report,
        () = tokio::time::sleep(PAUSE) => {
            ProgressNotificationParam::new(token.clone(), told.unwrap_or(0.0) + BEAT).with_message("Still waiting")
        }
    }
}
