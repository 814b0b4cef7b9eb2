//! Has the agent's calls verified, so that the user sees what the model made up before it has an effect.

use std::sync::Arc;

use askback_core::{toolset::Tool, user::User, value, value::Arguments};
use askback_extract::{Earlier, Unsupported};
use serde_json::Value;

use super::lines::{CallLine, Line, LineContent, Lines, StoredSetting, latest_turn};
use crate::submit::Runtime;

/// A request may be spread over this many of the user's messages, if the model has asked about it in between.
const MOST_MESSAGES: usize = 3;

/// What the user must see of a call that the model has asked for.
pub(super) async fn unsupported(
    runtime: &Runtime,
    user: &User,
    tool: &Arc<Tool>,
    arguments: &Arguments,
    lines: &Lines,
    setting: &StoredSetting,
) -> Unsupported {
    // The first has no effects, and the second is itself a question.
    if (tool.read_only && tool.approval.is_empty()) || tool.question.is_some() {
        return Unsupported::default();
    }
    let turn = latest_turn(lines);
    let earlier = Earlier { texts: Vec::new(), results: calls_in(turn).filter_map(result_without_echoes).collect() };
    // What came before an earlier call was about that call. A value from there is shown first.
    let before = lines[..lines.len() - turn.len()].iter().rev();
    let mut leading_up = before
        .take_while(|(_, line)| !matches!(line.content, LineContent::Call(_)))
        .filter_map(|(_, line)| typed(line));
    let answers = calls_in(turn).flat_map(|call| &call.selected).map(|selected| selected.value.as_str());
    let mut text = turn.iter().filter_map(|(_, line)| typed(line)).chain(answers).collect::<Vec<_>>().join("\n");

    let zone = setting.zone.as_deref();
    // "Acme" may answer the model's "Which vendor?". A condition in the request before that still holds.
    let last_said = lines[..lines.len() - turn.len()].last().map(|(_, line)| &line.content);
    if matches!(last_said, Some(LineContent::Model { text, .. }) if text.trim_end().ends_with('?'))
        && let Some(message) = leading_up.next()
    {
        text = format!("{message}\n{text}");
    }
    let mut unsupported = runtime.verify_call(user, &text, tool, arguments, earlier.clone(), zone).await;
    for _ in 1..MOST_MESSAGES {
        let Some(message) = leading_up.next().filter(|_| !unsupported.fields.is_empty()) else { break };
        text = format!("{message}\n{text}");
        unsupported = runtime.verify_call(user, &text, tool, arguments, earlier.clone(), zone).await;
    }
    unsupported
}

/// What the user asked for in `line`. A side question, such as "is Acme a vendor?", asks for nothing.
fn typed(line: &Line) -> Option<&str> {
    match &line.content {
        LineContent::User { text } if !line.is_aside() => Some(text),
        _ => None,
    }
}

fn calls_in(lines: &Lines) -> impl Iterator<Item = &CallLine> {
    lines.iter().filter_map(|(_, line)| if let LineContent::Call(call) = &line.content { Some(&**call) } else { None })
}

/// The values that a call gave back. One that it had been passed shows nothing, since the model may have made it up.
fn result_without_echoes(call: &CallLine) -> Option<Value> {
    let done = call.ended()?.done?;
    let passed = Value::from(done.arguments);
    let passed: Vec<_> = value::leaves(&passed).into_iter().map(|leaf| value::text(leaf).to_lowercase()).collect();
    // Another server's tool may give its JSON as text.
    let result = done.result.as_str().and_then(|text| value::json::parse(text.as_bytes()).ok()).unwrap_or(done.result);
    let own = value::leaves(&result).into_iter().filter(|leaf| !passed.contains(&value::text(leaf).to_lowercase()));
    Some(own.cloned().collect())
}
