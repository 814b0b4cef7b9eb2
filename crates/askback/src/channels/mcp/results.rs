//! A turn as the result of `tools/call`.

use askback_core::outcome::Status;
use rmcp::model::{CallToolResult, ContentBlock};

use super::listing::Extras;
use crate::{channels::reply::reply, runtime::Turn};

/// MCP has no conversations, and each call stands alone.
const CONVERSATION: &str = "mcp";

/// Some clients show the model only the text and some only the structure, so each says everything.
pub(super) fn result(turn: &Turn, extras: &Extras) -> CallToolResult {
    let mut structured = reply(turn, CONVERSATION);
    let mut result = match turn {
        Turn::Ended(outcome) if outcome.status == Status::Done => {
            CallToolResult::success(vec![ContentBlock::text(&outcome.message)])
        }
        Turn::Ended(outcome) => CallToolResult::error(vec![ContentBlock::text(&outcome.message)]),
        Turn::Asked(_, question) => {
            let next = format!(
                "Then call `{}` again with `{}` set to \"{}\" and `{}` set to the user's exact reply. \
                 Do not answer for them.",
                question.tool, extras.continuation, question.id, extras.user_message
            );
            let text = format!("Not done yet. Ask the user this:\n\n{}\n\n{next}", question.in_words());
            structured.insert("continuation".into(), question.id.as_str().into());
            structured.insert(
                "instructions".into(),
                format!("Not done yet. Ask the user what `message` says. {next}").into(),
            );
            CallToolResult::success(vec![ContentBlock::text(text)])
        }
    };
    result.structured_content = Some(structured.into());
    result
}

/// A call that was not taken, for a reason that the model can act on.
pub(super) fn refused(reason: &str) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(reason)])
}
