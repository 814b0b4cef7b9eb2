//! The effect of a reply whose status says success, and whose body does not.

use askback_core::{field_errors::FieldErrors, success::Verdict, toolset::Tool};
use serde_json::Value;

use super::Effect;

/// None if the verdict is that it succeeded. `sender` starts a sentence: "The backend".
pub(super) fn unless_succeeded(verdict: Verdict, tool: &Tool, sender: &str, body: &Value) -> Option<Effect> {
    let reason = |what: &str| format!("{sender} {what}.{}", what_it_said(&FieldErrors::read(body)));
    match verdict {
        Verdict::Succeeded => None,
        Verdict::Failed => Some(Effect::Failed(reason("reported a failure"))),
        Verdict::ReportsFailure => Some(Effect::in_doubt(tool, reason("reported a failure"))),
        Verdict::Undecided => Some(Effect::in_doubt(tool, reason("did not say whether it succeeded"))),
    }
}

/// The backend's own words, to follow a sentence. Empty if it gave none.
pub(super) fn what_it_said(errors: &FieldErrors) -> String {
    errors.in_words().map(|words| format!(" It said: {words}")).unwrap_or_default()
}
