//! What the HTTP requests that askback makes have in common.

use std::time::Duration;

use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use reqwest::{
    Client, ClientBuilder, Response,
    header::{HeaderMap, RETRY_AFTER},
    redirect::Policy,
};
use url::Url;

const MOST_REDIRECTS: usize = 5;

/// How far a request follows redirects. Its headers go along, and with them any credentials.
#[derive(Clone, Copy, PartialEq)]
pub enum Redirects {
    /// It follows none.
    Never,
    /// It follows those to the same scheme, host and port.
    WithinOrigin,
    /// It follows any.
    Anywhere,
}

/// A client that names askback, and hands back a redirect that it may not follow.
pub fn client(redirects: Redirects) -> ClientBuilder {
    let policy = match redirects {
        Redirects::Never => Policy::none(),
        Redirects::WithinOrigin | Redirects::Anywhere => Policy::custom(move |attempt| {
            let stays = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
            let is_allowed = stays || redirects == Redirects::Anywhere;
            if is_allowed && attempt.previous().len() <= MOST_REDIRECTS { attempt.follow() } else { attempt.stop() }
        }),
    };
    Client::builder().user_agent(concat!("askback/", env!("CARGO_PKG_VERSION"))).redirect(policy)
}

/// A reply's body. None if it has more than `most` bytes after decompression, and then no more is read.
pub async fn body_within(response: &mut Response, most: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > most {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}

/// The wait that `Retry-After` asks for, in seconds or until a date. A date that has passed asks for none.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    if let Ok(seconds) = text.parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    DateTimeParser::new().parse_timestamp(text).ok()?.duration_since(Timestamp::now()).try_into().ok()
}

/// `text` as a URL, if it is one of HTTP or HTTPS.
pub fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

/// Whether no connection was made because the server's certificate was not accepted.
pub fn is_about_certificate(error: &reqwest::Error) -> bool {
    // The TLS library's error is wrapped in ways that hide its type.
    let mut causes = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    error.is_connect() && causes.any(|cause| cause.to_string().contains("invalid peer certificate"))
}
