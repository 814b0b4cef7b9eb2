//! Sends a tool's HTTP request, and says whether it took effect.

use std::{sync::OnceLock, time::Duration};

use askback_core::{
    request::{Body, Prepared},
    secret::Scrubber,
};
use reqwest::{
    Client, Method, RequestBuilder, Response,
    header::{ACCEPT, HeaderMap, HeaderName, HeaderValue},
    redirect::Policy,
};
use serde_json::Value;

use super::Effect;

/// The most of a backend's reply that is read.
const LONGEST_REPLY: usize = 4 << 20;
/// A shorter header value is more likely an ordinary word, and hiding it would spoil results.
const SHORTEST_CREDENTIAL: usize = 8;
/// The most redirects that a read follows.
const MOST_REDIRECTS: usize = 5;
/// The most of a backend's own error message that is passed on.
const LONGEST_EXCUSE: usize = 300;
/// Short of a request's timeout, so that "never sent" can be told from "may have run".
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The clients are made on first use, because loading the system's certificates takes longer than all of start-up.
#[derive(Default)]
pub(super) struct Http {
    reads: OnceLock<Option<Client>>,
    writes: OnceLock<Option<Client>>,
}

impl Http {
    pub async fn send(
        &self,
        prepared: Prepared,
        timeout: Duration,
        read_only: bool,
        key: &str,
        mut scrubber: Scrubber,
    ) -> Effect {
        // The toolset's own credentials are no more for the user to see than theirs are for a model.
        for (_, value) in prepared.headers.iter().filter(|(name, _)| is_credential(name)) {
            value
                .rsplit(' ')
                .next()
                .filter(|word| word.len() >= SHORTEST_CREDENTIAL)
                .into_iter()
                .for_each(|word| scrubber.hide(word));
        }
        let Some(request) = self.request(prepared, read_only, key) else {
            return Effect::Failed("The tool's request could not be made.".into());
        };
        let in_doubt = |reason: String| if read_only { Effect::Failed(reason) } else { Effect::Unknown(reason) };
        // The library's own messages name the URL, which may hold a key.
        let response = match request.timeout(timeout).send().await {
            Ok(response) => response,
            Err(error) if error.is_connect() => return Effect::Failed("The backend could not be reached.".into()),
            Err(error) if error.is_timeout() => return in_doubt("The backend did not answer in time.".into()),
            Err(_) => return in_doubt("The connection to the backend broke.".into()),
        };
        let status = response.status();
        match (status.as_u16(), read(response).await.map(|body| scrubber.value(body))) {
            (200..300, Ok(result)) => Effect::Done(result),
            (200..300, Err(reason)) if read_only => Effect::Failed(reason.into()),
            // The status already says that it was done.
            (200..300, Err(_)) => Effect::Done(Value::Null),
            (401, body) => {
                Effect::Unauthorized(format!("The backend did not accept the credentials.{}", excuse(body.ok())))
            }
            (400..500, body) => {
                Effect::Failed(format!("The backend refused the request ({status}).{}", excuse(body.ok())))
            }
            _ => in_doubt(format!("The backend answered {status}.")),
        }
    }

    fn request(&self, prepared: Prepared, read_only: bool, key: &str) -> Option<RequestBuilder> {
        let client = match read_only {
            true => self.reads.get_or_init(|| client(Policy::custom(within_origin))),
            false => self.writes.get_or_init(|| client(Policy::none())),
        };
        let request = client.as_ref()?.request(Method::from_bytes(prepared.method.as_bytes()).ok()?, prepared.url);
        let request = request.header(ACCEPT, "application/json").header("Idempotency-Key", key);
        let request = match prepared.body {
            Some(Body::Json(value)) => request.json(&value),
            Some(Body::Text(text)) => request.body(text),
            None => request,
        };
        let headers = prepared.headers.iter().map(|(name, value)| {
            Some((HeaderName::try_from(name).ok()?, HeaderValue::from_bytes(value.as_bytes()).ok()?))
        });
        Some(request.headers(headers.collect::<Option<HeaderMap>>()?))
    }
}

fn is_credential(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    ["authorization", "token", "key", "secret", "cookie", "password"].iter().any(|word| header.ends_with(word))
}

fn client(redirects: Policy) -> Option<Client> {
    let builder = Client::builder().user_agent(concat!("askback/", env!("CARGO_PKG_VERSION")));
    builder.redirect(redirects).retry(reqwest::retry::never()).connect_timeout(CONNECT_TIMEOUT).build().ok()
}

/// A redirect elsewhere would take the tool's headers, and so its credentials, along.
fn within_origin(attempt: reqwest::redirect::Attempt<'_>) -> reqwest::redirect::Action {
    let stays = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
    if stays && attempt.previous().len() <= MOST_REDIRECTS { attempt.follow() } else { attempt.stop() }
}

/// The reply as JSON if it is JSON, else as text. An empty one is null.
async fn read(mut response: Response) -> Result<Value, &'static str> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|_| "The backend's reply broke off.")? {
        if bytes.len() + chunk.len() > LONGEST_REPLY {
            return Err("The backend's reply is too long.");
        }
        bytes.extend_from_slice(&chunk);
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(if text.trim().is_empty() { Value::Null } else { serde_json::from_str(&text).unwrap_or_else(|_| text.into()) })
}

fn excuse(body: Option<Value>) -> String {
    let body = body.unwrap_or_default();
    let said = ["message", "detail", "error", "title"].iter().find_map(|key| body[key].as_str());
    let said = said.map(|said| said.chars().take(LONGEST_EXCUSE).collect::<String>());
    said.map(|said| format!(" It said: {}.", said.trim_end_matches('.'))).unwrap_or_default()
}
