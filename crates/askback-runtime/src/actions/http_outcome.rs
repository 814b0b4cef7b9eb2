//! Says what a backend's reply, or its silence, means for the user.

use askback_core::{field_errors::FieldErrors, outcome::Arguments, toolset::Tool};
use serde_json::Value;

use super::{
    Effect,
    http::Silence,
    http_reply::{Content, Reply},
};

pub(super) fn effect(tool: &Tool, arguments: &Arguments, sent: Result<Reply, Silence>) -> Effect {
    let in_doubt = |reason: String| if tool.read_only { Effect::Failed(reason) } else { Effect::Unknown(reason) };
    let Reply { status, retry_after, content } = match sent {
        Ok(reply) => reply,
        Err(Silence::Unmade) => return Effect::Failed("The tool's request could not be made.".into()),
        Err(Silence::Unreached) => return Effect::Failed("The backend could not be reached.".into()),
        Err(Silence::Late) => return in_doubt("The backend did not answer in time.".into()),
        Err(Silence::Broken) => return in_doubt("The connection to the backend broke.".into()),
    };
    let code = status.as_u16();
    let body = match (status.is_success(), content) {
        (true, Content::Data(result)) => return Effect::Done(result),
        (true, Content::WebPage) => {
            return in_doubt("The backend sent a web page in place of data. It may want a sign-in.".into());
        }
        (true, Content::Unreadable(reason)) if tool.read_only => return Effect::Failed(reason),
        // The status already says that it was done.
        (true, Content::Unreadable(_)) => return Effect::Done(Value::Null),
        (false, Content::Data(body)) => body,
        (false, _) => Value::Null,
    };
    let errors = FieldErrors::read(&body);
    if matches!(code, 400 | 409 | 422)
        && let Some(problems) = errors.by_field(tool, arguments)
    {
        return Effect::Refused(problems);
    }
    // What a server says of its own fault is for its developers, and can hold a query or a stack trace.
    let said = errors.in_words().filter(|_| status.is_client_error()).map(|words| format!(" It said: {words}"));
    let wait = retry_after.filter(|wait| !wait.is_zero()).map(|wait| match wait.as_secs() {
        0..=1 => " It asks for a second's wait.".to_owned(),
        seconds @ 2..120 => format!(" It asks for a wait of {seconds} seconds."),
        seconds => format!(" It asks for a wait of {} minutes.", seconds.div_ceil(60)),
    });
    let reason = format!("{} (HTTP {code}).{}{}", meaning(code), said.unwrap_or_default(), wait.unwrap_or_default());
    match code {
        401 => Effect::Unauthorized(reason),
        400..500 => Effect::Failed(reason),
        _ => in_doubt(reason),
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
