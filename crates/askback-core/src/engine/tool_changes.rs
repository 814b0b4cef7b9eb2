//! An answer is for the tool as it was when the question was asked. If that has changed, the user is asked again.

use super::{Input, asking, batch};
use crate::{
    call::{Call, Consent, KnownValue, Notice, Parameter, ParameterState, Phase, Understanding},
    outcome::Ending,
    reading::Act,
    toolset::Tool,
    value::{self, Arguments},
};

/// Fits the call to `tool`, and gives what to tell the user, if the open question was made for another version of it.
pub(super) fn adopt(tool: &Tool, call: &mut Call) -> Option<Notice> {
    let Phase::Asking(open) = &call.phase else { return None };
    let asked_for = &open.tool_version;
    let notice = match &asked_for.destination {
        _ if asked_for.fingerprint != tool.fingerprint => Notice::ToolChanged,
        Some(destination) if *destination != tool.destination => {
            Notice::DestinationChanged { host: tool.host().map(str::to_owned) }
        }
        // Nothing else has changed, so the same approval is simply asked once more.
        None if open.is_approval && !tool.destination.is_empty() => return Some(Notice::DestinationNotRecorded),
        _ => return None,
    };
    // An approval shows every value itself, as long as the tool still needs one.
    if notice == Notice::ToolChanged || !open.is_approval {
        call.understanding = Understanding::NeedsReview;
    }
    if notice == Notice::ToolChanged {
        keep_what_fits(tool, call);
    }
    // The same name may stand for another row now.
    call.parameters.values_mut().for_each(|parameter| parameter.looked_up = Default::default());
    if matches!(call.consent, Consent::Given { .. }) {
        call.consent = Consent::NotGiven;
    }
    Some(notice)
}

/// How `input` ends the call, if it is a refusal. A no holds whatever has changed.
pub(super) fn refusal_in(tool: &Tool, call: &Call, input: &Input) -> Option<Ending> {
    let says_no =
        |content: &Arguments| content.get(&asking::consent_name(tool)).and_then(value::yes_or_no) == Some(false);
    match input {
        Input::Form { content, .. } => says_no(content).then_some(Ending::Declined),
        Input::Page(content) => says_no(&content.0).then_some(Ending::Declined),
        Input::Message { words: Some(words), .. } | Input::WordsBesideForm { words, .. } => match words.reading.act? {
            Act::Cancel => Some(Ending::Cancelled),
            Act::No if call.open_question()?.is_approval && !words.reading.says_values() => Some(Ending::Declined),
            _ => None,
        },
        _ => None,
    }
}

fn keep_what_fits(tool: &Tool, call: &mut Call) {
    let as_shaped = batch::shaped(tool, call).ok();
    let tool = as_shaped.as_deref().unwrap_or(tool);
    call.parameters.retain(|name, Parameter { state, .. }| {
        let Some(field) = tool.field(name) else { return false };
        if field.sensitive {
            return state.has_secret();
        }
        let Some(known) = state.known() else { return *state == ParameterState::Cleared };
        let Ok(value) = field.read(&field.options, &known.value) else { return false };
        *state = ParameterState::Proposed(KnownValue { value, rows: Default::default(), ..known.clone() });
        true
    });
}
