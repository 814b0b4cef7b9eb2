//! Fetches what a source has in the background, and again while it is down, so that no load need wait for it.

use std::{sync::Arc, time::Duration};

use askback_core::{
    openapi::Document,
    toolset::{PersonalLists, Tool},
};
use futures_util::future::BoxFuture;
use tokio::{
    sync::{Notify, watch},
    time::Instant,
};
use tokio_util::task::AbortOnDropHandle;

use super::mcp::WantsCredentials;

/// The waits between tries double from the first to the longest.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(15);
/// How often it looks for the lists that another process has stored.
pub(crate) const LOOK_FOR_LISTS: Duration = Duration::from_secs(3);

/// What a source has.
#[derive(Clone)]
pub(super) enum Contents {
    Document(Arc<Document>),
    Tools(Arc<[Tool]>),
    PersonalTools(Arc<PersonalLists>),
}

pub(super) type Fetch = Box<dyn Fn() -> BoxFuture<'static, anyhow::Result<Contents>> + Send>;

/// What is known of a source.
#[derive(Clone, Default)]
pub(super) struct Known {
    /// What it had when it last answered.
    pub contents: Option<Contents>,
    /// Why its latest try failed, if it did.
    pub failure: Option<String>,
    /// It failed for want of credentials.
    pub wants_credentials: bool,
    is_trying: bool,
    /// A load waits for the try, and so needs no telling.
    is_awaited: bool,
}

/// One source's fetching, which ends when this is dropped.
pub(super) struct Fetcher {
    known: watch::Sender<Known>,
    wanted: Arc<Notify>,
    _task: AbortOnDropHandle<()>,
}

impl Contents {
    fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Document(one), Self::Document(other)) => one.is_same_as(other),
            (Self::Tools(one), Self::Tools(other)) => are_alike(one, other),
            (Self::PersonalTools(one), Self::PersonalTools(other)) => {
                one.keys().eq(other.keys())
                    && one.values().zip(other.values()).all(|(one, other)| Arc::ptr_eq(one, other))
            }
            _ => false,
        }
    }
}

pub(super) fn are_alike(one: &[Tool], other: &[Tool]) -> bool {
    one.iter().map(|tool| &tool.fingerprint).eq(other.iter().map(|tool| &tool.fingerprint))
}

impl Fetcher {
    /// `changed` is notified of news that no load has waited for.
    pub fn new(fetch: Fetch, changed: Arc<Notify>) -> Self {
        let (known, wanted) = (watch::Sender::new(Known::default()), Arc::new(Notify::new()));
        let task = tokio::spawn(keep_fetching(fetch, known.clone(), wanted.clone(), changed));
        Self { known, wanted, _task: AbortOnDropHandle::new(task) }
    }

    /// Starts a try. One that is under way is followed by another.
    pub fn start(&self) {
        self.known.send_modify(|known| {
            // A source that is down or slow would hold up every save.
            known.is_awaited = !known.is_trying && (known.failure.is_none() || known.wants_credentials);
            known.is_trying = true;
        });
        self.wanted.notify_one();
    }

    /// Whether it has ever answered.
    pub fn has_contents(&self) -> bool {
        self.known.borrow().contents.is_some()
    }

    /// What is known when the try ends, or at `deadline` if that comes first.
    pub async fn known_by(&self, deadline: Instant) -> Known {
        let mut updates = self.known.subscribe();
        let waiting = async { updates.wait_for(|known| !known.is_trying || !known.is_awaited).await.is_ok() };
        tokio::time::timeout_at(deadline, waiting).await.ok();
        let mut latest = Known::default();
        self.known.send_modify(|known| {
            known.is_awaited = false;
            latest = known.clone();
        });
        latest
    }
}

async fn keep_fetching(fetch: Fetch, known: watch::Sender<Known>, wanted: Arc<Notify>, changed: Arc<Notify>) {
    let mut retry = None;
    loop {
        match retry {
            Some(wait) => drop(tokio::time::timeout(wait, wanted.notified()).await),
            None => wanted.notified().await,
        }
        let fetched = fetch().await;
        retry = match &fetched {
            Ok(Contents::PersonalTools(_)) => Some(LOOK_FOR_LISTS),
            Ok(_) => None,
            Err(_) => Some(retry.map_or(FIRST_RETRY, |wait: Duration| LONGEST_RETRY.min(2 * wait))),
        };
        known.send_modify(|known| {
            let wants_credentials = fetched.as_ref().is_err_and(|error| error.is::<WantsCredentials>());
            let is_news = match &fetched {
                Ok(contents) => !known.contents.as_ref().is_some_and(|old| old.is_same_as(contents)),
                Err(_) => wants_credentials != known.wants_credentials,
            };
            if !known.is_awaited && (is_news || known.failure.is_some() != fetched.is_err()) {
                changed.notify_one();
            }
            known.failure = match fetched {
                Ok(contents) => {
                    known.contents = Some(contents);
                    None
                }
                Err(error) if wants_credentials => Some(error.to_string()),
                Err(error) => Some(format!("{error:#}")),
            };
            known.wants_credentials = wants_credentials;
            known.is_trying = false;
        });
    }
}
