//! Says what a backend's response, or the lack of one, means for the user.

use std::time::Duration;

use askback_core::{field_errors::FieldErrors, success::Verdict, toolset::Tool, value::Arguments};
use reqwest::StatusCode;
use serde_json::Value;

use super::{
    Effect,
    http::SendError,
    http_response::{BackendResponse, Content},
    verdict,
};

pub(super) fn effect(tool: &Tool, arguments: &Arguments, sent: Result<BackendResponse, SendError>) -> Effect {
    match sent {
        Ok(response) if response.status.is_success() => of_success(tool, arguments, response),
        Ok(response) => of_error(tool, arguments, response),
        Err(SendError::NotBuilt) => Effect::Failed("The tool's request could not be made.".into()),
        Err(SendError::NotConnected) => Effect::Failed("The backend could not be reached.".into()),
        Err(SendError::TimedOut) => Effect::in_doubt(tool, "The backend did not answer in time."),
        Err(SendError::Disconnected) => Effect::in_doubt(tool, "The connection to the backend broke."),
    }
}

/// The status is 2xx, which the body may yet contradict.
fn of_success(tool: &Tool, arguments: &Arguments, response: BackendResponse) -> Effect {
    let is_only_accepted = response.status == StatusCode::ACCEPTED;
    match response.content {
        Content::WebPage => {
            Effect::in_doubt(tool, "The backend sent a web page in place of data. It may want a sign-in.")
        }
        // A read is made for its result, and `success` can't be worked out without one.
        Content::Unreadable(reason) if tool.read_only || tool.success.is_some() => Effect::in_doubt(tool, reason),
        Content::Unreadable(_) if is_only_accepted => Effect::Accepted(Value::Null),
        Content::Unreadable(reason) => Effect::ResultLost(reason),
        Content::Data(result) => {
            match verdict::unless_succeeded(Verdict::of(tool, arguments, &result), tool, "The backend", &result) {
                Some(failure) => failure,
                None if is_only_accepted => Effect::Accepted(result),
                None => Effect::Done(result),
            }
        }
    }
}

fn of_error(tool: &Tool, arguments: &Arguments, response: BackendResponse) -> Effect {
    let code = response.status.as_u16();
    let errors = match &response.content {
        Content::Data(body) => FieldErrors::read(body),
        Content::WebPage | Content::Unreadable(_) => FieldErrors::read(&Value::Null),
    };
    if matches!(code, 400 | 409 | 422)
        && let Some(problems) = errors.by_field(tool, arguments)
    {
        return Effect::Refused(problems);
    }
    let mut reason = format!("{} (HTTP {code}).", meaning(code));
    // What a server says of its own fault is for its developers, and can hold a query or a stack trace.
    if response.status.is_client_error() {
        reason.push_str(&verdict::what_it_said(&errors));
    }
    if let Some(wait) = response.retry_after.filter(|wait| !wait.is_zero()) {
        reason.push_str(&wait_in_words(wait));
    }
    match code {
        401 => Effect::Unauthorized(reason),
        400..500 => Effect::Failed(reason),
        _ => Effect::in_doubt(tool, reason),
    }
}

fn wait_in_words(wait: Duration) -> String {
    match wait.as_secs() {
        0..=1 => " It asks for a second's wait.".to_owned(),
        seconds @ 2..120 => format!(" It asks for a wait of {seconds} seconds."),
        seconds => format!(" It asks for a wait of {} minutes.", seconds.div_ceil(60)),
    }
}

fn meaning(code: u16) -> &'static str {
    match code {
        300..400 => "The backend pointed to another address, perhaps a sign-in page",
        401 => "The backend did not accept the credentials",
        403 => "The backend does not allow this",
        404 | 410 => "The backend could not find that",
        409 => "That conflicts with what the backend already has",
        429 => "The backend is getting too many requests",
        400..500 => "The backend refused the request",
        502..=504 => "The backend is not available",
        _ => "The backend had an error",
    }
}
