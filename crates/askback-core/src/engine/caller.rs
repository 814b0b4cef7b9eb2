//! Merges the arguments of a calling program or model.

use indexmap::IndexMap;
use serde_json::Value;

use super::values::{self, CONTRADICTS, agree};
use crate::{
    call::{Call, KnownValue, ParameterState, Phase, Source},
    outcome::Ending,
    toolset::{Ask, Field, Need, Tool},
    value::{self, Arguments, Kind},
};

/// How alike two names must be for one to be offered in place of the other.
const NEAR: f64 = 0.8;

/// The valid arguments of one input that the caller had not passed before, by field name.
pub(super) type NewArguments = IndexMap<String, KnownValue>;

/// The call ends if the caller passed something that would otherwise be dropped without a word.
pub(super) fn merge(tool: &Tool, call: &mut Call, arguments: &Arguments) -> Result<NewArguments, Ending> {
    let mut new_arguments = NewArguments::new();
    merge_under(tool, call, &[], arguments, &mut new_arguments)?;
    Ok(new_arguments)
}

/// Whether `arguments` would change anything.
pub(super) fn has_news(tool: &Tool, call: &Call, arguments: &Arguments) -> bool {
    let mut merged = call.clone();
    merge(tool, &mut merged, arguments).is_err()
        || merged.parameters.keys().any(|name| merged.state(name) != call.state(name))
}

fn merge_under(
    tool: &Tool,
    call: &mut Call,
    parent: &[String],
    arguments: &Arguments,
    new_arguments: &mut NewArguments,
) -> Result<(), Ending> {
    for (key, raw) in arguments {
        let path = [parent, std::slice::from_ref(key)].concat();
        let name = path.join(".");
        if let Some(field) = tool.fields.iter().find(|field| field.path == path).or_else(|| tool.field(&name)) {
            merge_one(tool, call, field, raw, new_arguments);
        } else if !tool.fields.iter().any(|field| field.path.starts_with(&path)) {
            return Err(unknown_argument(tool, name));
        } else if !value::is_blank(raw) {
            let object = match raw {
                Value::String(text) => value::json::parse(text.as_bytes()).ok(),
                other => other.as_object().cloned(),
            };
            merge_under(tool, call, &path, &object.ok_or(Ending::NotAnObject(Some(name)))?, new_arguments)?;
        }
    }
    Ok(())
}

fn merge_one(tool: &Tool, call: &mut Call, field: &Field, raw: &Value, new_arguments: &mut NewArguments) {
    if field.elicited.is_some() || field.sensitive || (value::is_blank(raw) && !is_blank_meant(tool, field, raw)) {
        return;
    }
    // An answer is to the question that the user saw, whatever a caller repeats or rewords beside it.
    let shapes_question = tool.question.is_some() && field.ask == Ask::Never && field.need == Need::Required;
    if shapes_question && matches!(call.phase, Phase::Asking(_)) {
        return;
    }
    // Nobody else can change a field that only a caller gives, so there a repeat is harmless.
    let is_repeat = (field.ask != Ask::Never || field.lookup.is_some())
        && call.parameter_mut(&field.name).last_argument.replace(raw.clone()).as_ref() == Some(raw);
    if is_repeat && is_repeat_ignored(call, field) {
        return;
    }
    match field.read(&field.options, raw) {
        Ok(value) => {
            let argument = KnownValue::certain(value, Source::Caller);
            if !is_repeat && field.ask != Ask::Never {
                new_arguments.insert(field.name.clone(), argument.clone());
            }
            let state = with_argument(call.state(&field.name), argument);
            call.set_state(&field.name, state);
        }
        Err(_) if is_repeat => {}
        Err(invalid) => values::reject(call, &field.name, invalid, Source::Caller),
    }
}

/// Whether a blank argument is a value. Models also pass blanks for what the user didn't say.
fn is_blank_meant(tool: &Tool, field: &Field, raw: &Value) -> bool {
    let is_plain_text = matches!(field.kind, Kind::Text | Kind::Any)
        && !field.list
        && field.options.is_empty()
        && field.lookup.is_none();
    match raw {
        Value::Array(_) => true,
        Value::Null => field.nullable,
        // Another server's tool may be asked to write an empty file.
        _ if tool.is_upstream() && !field.ask_declared && field.schema["type"] == "string" => true,
        _ if !is_plain_text || field.need != Need::Optional || tool.question.is_some() => false,
        // In an update a blank can only mean "empty this", so one that the field can't take is asked about.
        _ => field.read(&[], raw).is_ok() || tool.changes().iter().any(|other| other.name == field.name),
    }
}

/// Whether an argument that was passed before says nothing now. Otherwise it may be a correction back to it.
fn is_repeat_ignored(call: &Call, field: &Field) -> bool {
    let was_refused = matches!(call.state(&field.name), ParameterState::Rejected { .. });
    // A name has since given way to a row's label. And a model that waits for the page can't know what was changed there.
    was_refused || field.lookup.is_some() || call.is_on_page()
}

/// What a caller's argument does to a parameter. It replaces the caller's own word, and never the user's.
fn with_argument(state: &ParameterState, argument: KnownValue) -> ParameterState {
    let is_users = |known: &KnownValue| {
        !matches!(known.source, Source::Caller | Source::Default) && known.confidence >= CONTRADICTS
    };
    let disputed = |known: &KnownValue, argument| ParameterState::Disputed { known: known.clone(), other: argument };
    match state {
        ParameterState::Disputed { known, other } => with_argument_in_dispute(known, other, argument),
        ParameterState::Corrected { earlier, .. } if earlier.value == argument.value => state.clone(),
        ParameterState::Corrected { known, earlier } => with_argument_in_dispute(known, earlier, argument),
        ParameterState::Rejected { earlier: Some(earlier), .. }
            if is_users(earlier) && earlier.value != argument.value =>
        {
            disputed(earlier, argument)
        }
        ParameterState::Rejected { source, .. } if source.is_answer() => ParameterState::ToReview(argument),
        ParameterState::Rejected { .. } | ParameterState::Demanded(_) | ParameterState::Unset => {
            ParameterState::Proposed(argument)
        }
        // Repeating a value that is in doubt doesn't confirm it: only the user can.
        _ if state.known().is_some_and(|known| known.value == argument.value) => state.clone(),
        ParameterState::Confirmed(known) => disputed(known, argument),
        ParameterState::Answered(known) if known.confidence >= CONTRADICTS => disputed(known, argument),
        ParameterState::Proposed(known) | ParameterState::ToReview(known) if is_users(known) => {
            disputed(known, argument)
        }
        ParameterState::Proposed(_) | ParameterState::Answered(_) => ParameterState::Proposed(argument),
        // An argument must not bring back, unseen, what the user took out or passed over.
        _ => ParameterState::ToReview(argument),
    }
}

/// A caller that comes round to what the user said ends the dispute. Any other argument becomes its side of it.
fn with_argument_in_dispute(known: &KnownValue, other: &KnownValue, argument: KnownValue) -> ParameterState {
    let is_caller_first = known.source == Source::Caller;
    let users = if is_caller_first { other } else { known };
    if agree(&users.value, &argument.value) {
        return ParameterState::Answered(KnownValue { source: users.source, ..argument });
    }
    if is_caller_first {
        ParameterState::Disputed { known: argument, other: users.clone() }
    } else {
        ParameterState::Disputed { known: users.clone(), other: argument }
    }
}

fn unknown_argument(tool: &Tool, name: String) -> Ending {
    let passable = tool.fields.iter().filter(|field| field.elicited.is_none() && !field.sensitive);
    let scored = passable.map(|field| (strsim::jaro_winkler(&name, &field.name), &field.name));
    let nearest = scored.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|(likeness, _)| *likeness >= NEAR);
    Ending::UnknownArgument { nearest: nearest.map(|(_, nearest)| nearest.clone()), name }
}
