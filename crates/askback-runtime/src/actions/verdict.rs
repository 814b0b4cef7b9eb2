//! The effect of a reply whose status says success, and whose body does not.

use askback_core::{field_errors::FieldErrors, language::Language, success::Verdict};
use serde_json::Value;

use super::{Effect, Run};

/// Who sent a reply.
pub(super) enum Sender {
    Backend,
    McpServer,
}

/// None if the verdict is that it succeeded.
pub(super) fn unless_succeeded(verdict: Verdict, run: Run<'_>, sender: Sender, body: &Value) -> Option<Effect> {
    let (failure, undecided) = match sender {
        Sender::Backend => ("backend-reports-failure", "backend-undecided"),
        Sender::McpServer => ("server-reports-failure", "server-undecided"),
    };
    // What stands for a file is askback's own description of it.
    let body = if askback_core::file::FileInfo::of(body).is_some() { &Value::Null } else { body };
    let reason = |id| run.language.text(id) + &what_it_said(&FieldErrors::read(body), run.language);
    match verdict {
        Verdict::Succeeded => None,
        Verdict::Failed => Some(Effect::Failed(reason(failure))),
        Verdict::ReportsFailure => Some(Effect::in_doubt(run.tool, reason(failure))),
        Verdict::Undecided => Some(Effect::in_doubt(run.tool, reason(undecided))),
    }
}

/// The backend's own words, to follow a sentence. Empty if it gave none.
pub(super) fn what_it_said(errors: &FieldErrors, language: Language) -> String {
    let said = errors.in_words().map(|words| language.say("backend-said", [("words", &words)]));
    said.map(|said| format!(" {said}")).unwrap_or_default()
}
