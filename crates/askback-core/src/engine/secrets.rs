//! Secrets, of which a call learns only that they are at hand, and the page that takes them.

use super::{CallStatus, FormKind, Merged, asking::as_asked, form, values};
use crate::{
    call::{Call, Notice, ParameterState, Source},
    outcome::Ending,
    secret::{PageContent, Secrets},
    toolset::Tool,
};

/// After this many refusals, a remembered secret is offered for replacing. The first is put down to what was typed.
const REFUSALS_BEFORE_DOUBT: u8 = 2;

/// Tells the call which of its tool's secrets have been kept from earlier calls. It is done before each input.
pub fn note_remembered_secrets(tool: &Tool, call: &mut Call, remembered: &Secrets) {
    for field in tool.fields.iter().filter(|field| field.remember) {
        let state = match (call.state(&field.name), remembered.get(&field.name)) {
            (ParameterState::Unset | ParameterState::Skipped, Some(_)) => {
                ParameterState::SecretRemembered { refusals: 0 }
            }
            (ParameterState::SecretRemembered { .. }, None) => ParameterState::Unset,
            _ => continue,
        };
        call.set_state(&field.name, state);
    }
}

/// Tells the call that a lookup has shown its credentials to work, and that they are remembered from now on.
pub fn note_accepted_secrets(tool: &Tool, call: &mut Call) {
    for field in tool.fields.iter().filter(|field| field.remember) {
        if *call.state(&field.name) == ParameterState::SecretSupplied {
            call.set_state(&field.name, ParameterState::SecretRemembered { refusals: 0 });
        }
    }
}

pub(super) fn note_signed_in(tool: &Tool, call: &mut Call) {
    for field in tool.fields.iter().filter(|field| field.is_account()) {
        call.set_state(&field.name, ParameterState::SecretRemembered { refusals: 0 });
    }
}

/// Tells a pending call which of the secrets that it was given are still at hand. The others are asked for again.
pub fn note_kept_secrets(call: &mut Call, kept: &Secrets) {
    for (name, parameter) in &mut call.parameters {
        if parameter.state == ParameterState::SecretSupplied && kept.get(name).is_none() {
            parameter.state = ParameterState::Unset;
        }
    }
}

/// The valid secrets in an answer to the call's open question.
pub fn secrets_in(tool: &Tool, call: &Call, content: &PageContent) -> Secrets {
    content.secrets(&as_asked(tool, call).0)
}

pub(super) fn may_be_wrong(state: &ParameterState) -> bool {
    matches!(state, ParameterState::SecretRemembered { refusals } if *refusals >= REFUSALS_BEFORE_DOUBT)
}

/// Forgets that secrets came with the latest input. True if any did.
pub(super) fn drop_supplied(call: &mut Call) -> bool {
    let mut was_any_supplied = false;
    for parameter in call.parameters.values_mut().filter(|parameter| parameter.state == ParameterState::SecretSupplied)
    {
        parameter.state = ParameterState::Skipped;
        was_any_supplied = true;
    }
    was_any_supplied
}

/// Merges what was sent from the page. `status` is what the page showed.
pub(super) fn merge_page(
    tool: &Tool,
    call: &mut Call,
    status: &CallStatus<'_>,
    content: &PageContent,
) -> Result<Merged, Ending> {
    let mut has_secret = false;
    for secret in &status.secrets {
        let name = &secret.field.name;
        match content.read(secret.field) {
            Some(Ok(_)) => {
                call.set_state(name, ParameterState::SecretSupplied);
                has_secret = true;
            }
            Some(Err(invalid)) => values::reject(call, name, invalid, Source::Page),
            None if call.state(name).has_secret() => {}
            None => call.set_state(name, ParameterState::Skipped),
        }
    }
    call.history.answered_form = true;
    let merged = form::merge(tool, call, status, &content.0, FormKind::Own, Source::Page)?;
    if has_secret && merged.reaction == Some(Notice::EmptyForm) {
        return Ok(Merged::ANSWER);
    }
    Ok(merged)
}
