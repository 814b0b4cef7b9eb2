//! Sends a tool's HTTP request, and sends it again where that is safe.

use std::{sync::OnceLock, time::Duration};

use askback_core::request::{Body, Prepared};
use reqwest::{
    Client, Method, RequestBuilder,
    header::{ACCEPT, CONTENT_LENGTH, HeaderMap, HeaderName, HeaderValue},
};
use tokio::time::{Instant, sleep};

use super::{Run, http_files, http_response::BackendResponse};
use crate::{
    files::Intake,
    limits::Limits,
    outbound::{self, Redirects},
    store::Store,
};

/// The waits before the second attempt and the third, unless the backend names its own.
const RETRY_WAITS: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(600)];
/// A longer `Retry-After` is passed on to the user, who can do something else meanwhile.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(5);
/// Short of a request's timeout, so that "never sent" can be told from "may have run".
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Why there is no reply. The library's own messages name the URL, which may hold a key.
pub(super) enum SendError {
    /// The request could not be built.
    NotBuilt,
    /// A file that it would carry could not be found, so nothing was sent.
    FileMissing,
    /// No connection was made, so nothing was sent.
    NotConnected,
    /// The backend's certificate was not accepted, so nothing was sent.
    NotTrusted,
    /// The time ran out.
    TimedOut,
    /// The connection broke.
    Disconnected,
}

/// The clients are made on first use, because loading the system's certificates takes longer than all of start-up.
pub(super) struct Http {
    limits: Limits,
    store: Store,
    reads: OnceLock<Option<Client>>,
    writes: OnceLock<Option<Client>>,
}

impl Http {
    pub fn new(limits: Limits, store: Store) -> Self {
        Self { limits, store, reads: OnceLock::new(), writes: OnceLock::new() }
    }

    pub async fn send(
        &self,
        prepared: Prepared,
        timeout: Duration,
        run: Run<'_>,
    ) -> Result<BackendResponse, SendError> {
        let mut scrubber = run.secrets.scrubber();
        // A backend may echo the toolset's credentials, which the user must not see.
        scrubber.hide_credentials(&prepared.headers);
        run.token.into_iter().for_each(|token| scrubber.hide(token));
        if let Some(Body::Files(body)) = &prepared.body
            && !http_files::are_all_stored(&self.store, run.user, body).await.unwrap_or(false)
        {
            return Err(SendError::FileMissing);
        }
        let intake = Intake { store: &self.store, limits: &self.limits, user: run.user };
        let started = Instant::now();
        let time_left = || timeout.saturating_sub(started.elapsed());
        let mut waits = RETRY_WAITS.into_iter();
        loop {
            let request = self.request(prepared.clone(), run).ok_or(SendError::NotBuilt)?;
            let sent = match request.timeout(time_left()).send().await {
                Ok(response) => Ok(BackendResponse::read_or_save(response, &scrubber, intake, run).await),
                Err(error) if outbound::is_about_certificate(&error) => Err(SendError::NotTrusted),
                Err(error) if error.is_connect() => Err(SendError::NotConnected),
                Err(error) if error.is_builder() => Err(SendError::NotBuilt),
                Err(error) if error.is_timeout() => Err(SendError::TimedOut),
                Err(_) => Err(SendError::Disconnected),
            };
            match waits.next().and_then(|usual| wait_before_retry(&sent, run.tool.read_only, usual)) {
                // An attempt with no time to finish would turn a clear answer into a timeout.
                Some(wait) if wait + RETRY_WAITS[0] < time_left() => sleep(wait).await,
                _ => return sent,
            }
        }
    }

    fn request(&self, prepared: Prepared, run: Run<'_>) -> Option<RequestBuilder> {
        let client = match run.tool.read_only {
            true => self.reads.get_or_init(|| client(Redirects::WithinOrigin)),
            false => self.writes.get_or_init(|| client(Redirects::Never)),
        };
        let request = client.as_ref()?.request(Method::from_bytes(prepared.method.as_bytes()).ok()?, prepared.url);
        let request = request
            .header(ACCEPT, "application/json")
            .header("Idempotency-Key", run.attempt_id)
            .header("X-Request-Id", run.call_id);
        let request = match prepared.body {
            Some(Body::Json(value)) => request.json(&value),
            Some(Body::Text(text)) => request.body(text),
            Some(Body::Files(body)) => {
                request.header(CONTENT_LENGTH, body.length()).body(http_files::streamed(&self.store, body))
            }
            // Some servers refuse these methods without a length.
            None if ["POST", "PUT", "PATCH"].contains(&prepared.method.as_str()) => request.header(CONTENT_LENGTH, 0),
            None => request,
        };
        let headers = prepared.headers.iter().map(|(name, value)| {
            Some((HeaderName::try_from(name).ok()?, HeaderValue::from_bytes(value.as_bytes()).ok()?))
        });
        Some(request.headers(headers.collect::<Option<HeaderMap>>()?))
    }
}

/// None if another attempt could act twice, or would fare no better.
fn wait_before_retry(sent: &Result<BackendResponse, SendError>, read_only: bool, usual: Duration) -> Option<Duration> {
    match sent {
        Err(SendError::NotConnected) => Some(usual),
        Err(SendError::Disconnected) if read_only => Some(usual),
        Ok(reply) if read_only && matches!(reply.status.as_u16(), 429 | 502..=504) => {
            Some(reply.retry_after.unwrap_or(usual)).filter(|wait| *wait <= LONGEST_RETRY_AFTER)
        }
        _ => None,
    }
}

fn client(redirects: Redirects) -> Option<Client> {
    outbound::client(redirects).retry(reqwest::retry::never()).connect_timeout(CONNECT_TIMEOUT).build().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_sent_again_only_if_it_never_left() {
        let is_retried = |error| wait_before_retry(&Err(error), false, RETRY_WAITS[0]).is_some();
        assert_eq!(
            [SendError::NotConnected, SendError::TimedOut, SendError::Disconnected].map(is_retried),
            [true, false, false]
        );
    }
}
