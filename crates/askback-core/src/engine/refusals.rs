//! What is asked again when an action refuses to run.

use indexmap::IndexMap;

use super::rows;
use crate::{
    call::{Call, ParameterState, Problem, Source},
    outcome::Ending,
    toolset::{Field, Tool},
};

/// The action could not use these fields' values. Each reason is a sentence.
pub(super) fn reopen_fields(tool: &Tool, call: &mut Call, reasons: &IndexMap<String, String>) {
    for (name, reason) in reasons {
        if rows::reopen_cell(tool, call, name, reason) {
            continue;
        }
        let problem = Problem::Worded(reason.clone());
        let state = call.state(name);
        let reopened = match state.known() {
            // The user mends a table, and doesn't enter it again.
            Some(known) if tool.field(name).is_some_and(Field::has_rows) => {
                ParameterState::Rejected { problem, source: known.source, earlier: Some(known.clone()) }
            }
            Some(_) if state.was_answered() => rejected(problem, Source::Form),
            Some(known) => rejected(problem, known.source),
            None if tool.field(name).is_some_and(|field| field.sensitive) => rejected(problem, Source::Page),
            None => ParameterState::Demanded(problem),
        };
        call.set_state(name, reopened);
    }
}

/// The backend refused the credentials, and didn't say which.
///
/// A secret that was just typed is the likelier fault, so a remembered one is blamed only if none was.
pub(super) fn reopen_secrets(call: &mut Call, reason: &str) -> Result<(), Ending> {
    let states = || call.parameters.values().map(|parameter| &parameter.state);
    if !states().any(ParameterState::has_secret) {
        return Err(Ending::ActionFailed(reason.to_owned()));
    }
    let was_any_typed = states().any(|state| *state == ParameterState::SecretSupplied);
    for parameter in call.parameters.values_mut().filter(|parameter| parameter.state.has_secret()) {
        match &mut parameter.state {
            ParameterState::SecretRemembered { refusals } if was_any_typed => *refusals = refusals.saturating_add(1),
            state => *state = rejected(Problem::SecretNotAccepted, Source::Page),
        }
    }
    Ok(())
}

/// The user must sign in again. A call whose tool has no account of its own can only end.
pub(super) fn reopen_account(tool: &Tool, call: &mut Call, reason: String) -> Result<(), Ending> {
    let Some(account) = tool.fields.iter().find(|field| field.is_account()) else {
        return Err(Ending::ActionFailed(reason));
    };
    call.set_state(&account.name, rejected(Problem::Worded(reason), Source::Page));
    Ok(())
}

fn rejected(problem: Problem, source: Source) -> ParameterState {
    ParameterState::Rejected { problem, source, earlier: None }
}
