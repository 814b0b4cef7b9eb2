//! The account of an action that has run.

use std::borrow::Cow;

use serde_json::Value;

use super::batch;
use crate::{
    call::{Call, Source},
    outcome::{Done, Provenance},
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
    }
}

/// Whether a caller's `arguments` ask for something other than what was done.
pub fn ran_with_other_values(tool: &Tool, done: &Done, arguments: &Arguments) -> bool {
    // A name that was looked up can't be told from the id that was sent for it.
    let mut comparable = tool.fields.iter().filter(|field| field.lookup.is_none() && !field.sensitive);
    comparable.any(|field| {
        let passed = value::at(arguments, &field.path).filter(|passed| !value::is_blank(passed));
        passed.is_some_and(|passed| {
            field.read(&field.options, passed).ok().as_ref() != value::at(&done.arguments, &field.path)
        })
    })
}
