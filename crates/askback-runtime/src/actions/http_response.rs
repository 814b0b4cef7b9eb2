//! Reads a backend's reply, within a limit and with no secret left in it.

use std::time::Duration;

use askback_core::{language::Language, nesting::Nesting, secret::Scrubber};
use reqwest::{Response, StatusCode, header::CONTENT_TYPE};
use serde_json::Value;

use crate::{limits::Limits, outbound};

/// A parsed value takes some 70 bytes however short it is, so each counts for at least this many.
const BYTES_PER_VALUE: usize = 4;
/// How the media types of files begin.
const FILES: [&str; 5] = ["image/", "audio/", "video/", "application/pdf", "application/zip"];

/// What a backend answered.
pub(super) struct BackendResponse {
    pub status: StatusCode,
    pub retry_after: Option<Duration>,
    pub content: Content,
}

pub(super) enum Content {
    /// JSON, or else text. An empty reply is null.
    Data(Value),
    /// HTML, which is never shown.
    WebPage,
    /// The reason is a sentence.
    Unreadable(String),
}

impl BackendResponse {
    pub async fn read(response: Response, scrubber: &Scrubber, limits: &Limits, language: Language) -> Self {
        let (status, retry_after) = (response.status(), outbound::retry_after(response.headers()));
        let media = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let media = media.unwrap_or_default().to_ascii_lowercase();
        let content = match text(response, limits.max_reply, language)
            .await
            .and_then(|text| within_limits(limits, text, language))
        {
            Ok(text) if text.trim().is_empty() => Content::Data(Value::Null),
            // PHP labels JSON and plain words as HTML unless it is told not to, so the label alone can't decide.
            Ok(text) => match askback_core::value::json::parse_result(text.as_bytes()) {
                Ok(data) => Content::Data(scrubber.value(data)),
                Err(_) if is_web_page(&media, &text) => Content::WebPage,
                Err(_) if text.contains('\0') || FILES.iter().any(|file| media.starts_with(file)) => {
                    Content::Unreadable(language.text("backend-reply-is-file"))
                }
                Err(_) => Content::Data(scrubber.text(text).into()),
            },
            Err(_) if media.contains("html") => Content::WebPage,
            Err(reason) => Content::Unreadable(reason),
        };
        Self { status, retry_after, content }
    }
}

fn within_limits(limits: &Limits, text: String, language: Language) -> Result<String, String> {
    let most_depth = limits.max_depth;
    let most_values = limits.max_reply / BYTES_PER_VALUE;
    match text.trim_start().starts_with(['[', '{']).then(|| Nesting::of(text.as_bytes())) {
        Some(json) if json.deepest > most_depth => {
            Err(language.say("backend-reply-too-deep", [("limit", &most_depth)]))
        }
        Some(json) if json.nodes > most_values => {
            Err(language.say("backend-reply-too-many", [("limit", &most_values)]))
        }
        _ => Ok(text),
    }
}

/// The body, decoded from the character set that its headers name.
async fn text(mut response: Response, most: usize, language: Language) -> Result<String, String> {
    let broke_off = || language.text("backend-reply-broke-off");
    let body = outbound::body_within(&mut response, most).await.map_err(|_| broke_off())?;
    let body = body.ok_or_else(|| language.say("backend-reply-too-long", [("limit", &most)]))?;
    let mut whole = http::Response::new(body);
    *whole.headers_mut() = std::mem::take(response.headers_mut());
    Response::from(whole).text().await.map_err(|_| broke_off())
}

fn is_web_page(media: &str, text: &str) -> bool {
    let start = text.trim_start();
    let opens_with = |tag: &str| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    (media.contains("html") && text.contains('<')) || opens_with("<!doctype html") || opens_with("<html")
}
