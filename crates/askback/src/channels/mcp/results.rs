//! A turn as the result of `tools/call`.

use askback_core::outcome::Status;
use rmcp::model::{CallToolResult, ContentBlock};

use super::listing::Extras;
use crate::{
    channels::reply::{page_in_words, reply},
    runtime::{Refusal, Turn},
};

/// MCP has no conversations, and each call stands alone.
const CONVERSATION: &str = "mcp";
const WITHOUT_BROWSER: &str = "If no browser has opened, the user can run `askback open` in a terminal for a link.";

/// Some clients show the model only the text and some only the structure, so each says everything.
///
/// `link` is the question's page, if it has one, and `is_local` that askback serves it for this user alone.
pub(super) fn result(turn: &Turn, extras: &Extras, link: Option<&str>, is_local: bool) -> CallToolResult {
    let mut structured = reply(turn, CONVERSATION, link);
    let mut result = match turn {
        Turn::Ended(outcome) if outcome.status == Status::Done => {
            CallToolResult::success(vec![ContentBlock::text(&outcome.message)])
        }
        Turn::Ended(outcome) => CallToolResult::error(vec![ContentBlock::text(&outcome.message)]),
        Turn::Asked(_, question) => {
            let again =
                format!("call `{}` again with `{}` set to \"{}\"", question.tool, extras.continuation, question.id);
            let (verb, words, next) = match link {
                None => {
                    let next = format!(
                        "Then {again} and `{}` set to the user's exact reply. Do not answer for them.",
                        extras.user_message
                    );
                    ("Ask", question.in_words(), next)
                }
                Some(url) => {
                    let help = if is_local { format!("{WITHOUT_BROWSER} ") } else { String::new() };
                    let next = format!(
                        "{help}Only they can answer there: don't open it, and don't ask for its values. Then {again}."
                    );
                    ("Tell", page_in_words(question, url), next)
                }
            };
            structured.insert("continuation".into(), question.id.as_str().into());
            structured.insert(
                "instructions".into(),
                format!("Not done yet. {verb} the user what `message` says. {next}").into(),
            );
            CallToolResult::success(vec![ContentBlock::text(format!(
                "Not done yet. {verb} the user this:\n\n{words}\n\n{next}"
            ))])
        }
    };
    if let Turn::Ended(outcome) = turn
        && let Some(Ok(blocks)) = outcome.content.clone().map(serde_json::from_value)
    {
        result.content = blocks;
    }
    result.structured_content = Some(structured.into());
    result
}

/// A call that was not taken, for a reason that the model can act on.
pub(super) fn refused(refusal: &Refusal) -> CallToolResult {
    // These say for themselves what may have been done.
    let is_fault = matches!(refusal, Refusal::Crashed | Refusal::Unconfirmed | Refusal::Store | Refusal::DiskFull);
    let assurance = if is_fault { "" } else { " Nothing was done." };
    CallToolResult::error(vec![ContentBlock::text(format!("{refusal}{assurance}"))])
}
