//! The account of an action that has run.

use std::borrow::Cow;

use serde_json::Value;

use super::batch;
use crate::{
    call::{Call, Source},
    outcome::{Done, Outcome, Provenance, Status},
    reading::Found,
    toolset::{Field, Tool},
    value::{self, Arguments},
};

/// What the call's action was given, where each value came from, and the `result` that it gave back.
pub fn done(tool: &Tool, call: &Call, arguments: Arguments, result: Value) -> Done {
    let tool = batch::shaped(tool, call).unwrap_or(Cow::Borrowed(tool));
    let provenance = |field: &Field| match call.state(&field.name).known() {
        Some(known) => Provenance { source: known.source, confidence: (known.confidence * 1000.0).round() / 1000.0 },
        None => Provenance { source: Source::Default, confidence: 1.0 },
    };
    let sent = tool.fields.iter().filter(|field| value::at(&arguments, &field.path).is_some());
    let label = |field: &Field| Some((field.name.clone(), value::text(&call.state(&field.name).known()?.value)));
    Done {
        provenance: sent.map(|field| (field.name.clone(), provenance(field))).collect(),
        labels: tool.fields.iter().filter(|field| field.lookup.is_some()).filter_map(label).collect(),
        arguments,
        result,
        answered_form: call.history.answered_form,
        summary_due: tool.summarize.as_ref().map(|_| call.id.clone()),
        caveat: None,
        table: None,
    }
}

/// Whether a caller's `arguments`, or the values `found` in the user's words, may not be what `outcome` is about.
pub fn may_be_for_other_values(tool: &Tool, outcome: &Outcome, arguments: &Arguments, found: &[Found]) -> bool {
    tool.fields.iter().filter(|field| !field.sensitive).any(|field| {
        let passed = value::at(arguments, &field.path).filter(|passed| !value::is_blank(passed));
        match &outcome.done {
            Some(done) => {
                let said = found.iter().filter(|found| found.field == field.name).map(|found| &found.value);
                !passed.into_iter().chain(said).all(|given| was_sent(field, done, given))
            }
            // Only an action that ran has its values kept. After a no, they must not seem to have been refused too.
            None => passed.is_some() && outcome.status == Status::Declined,
        }
    })
}

fn was_sent(field: &Field, done: &Done, given: &Value) -> bool {
    let sent = value::at(&done.arguments, &field.path);
    match done.labels.get(&field.name) {
        Some(label) => {
            let name = value::text(given);
            label.to_lowercase().contains(&name.to_lowercase()) || sent.map(value::text) == Some(name)
        }
        None if field.takes_files() => field.read(&[], given).ok() == sent.and_then(|sent| field.read(&[], sent).ok()),
        None => field.read(&field.options, given).ok().as_ref() == sent,
    }
}
