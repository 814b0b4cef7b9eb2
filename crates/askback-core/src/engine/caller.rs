//! Merges the arguments of a calling program or model.

use indexmap::IndexMap;
use serde_json::Value;

use super::values::{self, CONTRADICTS, agree};
use crate::{
    call::Problem,
    call::{Call, KnownValue, ParameterState, Phase, Source},
    outcome::{Ending, Lack, LackReason, LackingValue},
    toolset::{Ask, Field, Need, Tool},
    value::{self, Arguments, Kind, OTHER_ARGUMENTS},
};

/// How alike two names must be for one to be offered in place of the other.
const NEAR: f64 = 0.8;

/// The arguments of one input that the caller had not passed before, by field name.
#[derive(Default)]
pub(super) struct NewArguments {
    pub valid: IndexMap<String, KnownValue>,
    pub invalid: IndexMap<String, Value>,
    /// Those that the tool takes without having fields for them.
    others: Arguments,
}

/// The call ends if the caller passed something that would otherwise be dropped without a word.
pub(super) fn merge(tool: &Tool, call: &mut Call, arguments: &Arguments) -> Result<NewArguments, Ending> {
    let mut new_arguments = NewArguments::default();
    merge_under(tool, call, &[], arguments, &mut new_arguments)?;
    if !new_arguments.others.is_empty() {
        let earlier = call.state(OTHER_ARGUMENTS).known().and_then(|known| known.value.as_object().cloned());
        let all = earlier.unwrap_or_default().into_iter().chain(std::mem::take(&mut new_arguments.others)).collect();
        call.set_state(OTHER_ARGUMENTS, ParameterState::Proposed(KnownValue::certain(all, Source::Caller)));
    }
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
        if name == OTHER_ARGUMENTS {
            return Err(Ending::UnknownArgument { nearest: None, name });
        } else if let Some(field) = tool.fields.iter().find(|field| field.path == path).or_else(|| tool.field(&name)) {
            refuse_misshapen_rows(field, raw)?;
            merge_one(tool, call, field, raw, new_arguments);
        } else if !tool.fields.iter().any(|field| field.path.starts_with(&path)) {
            let nearest = nearest_field(tool, &name);
            // Fields of one object are all alike in how their names begin.
            let is_alike = |field: &Field| field.path.last().is_some_and(|own| strsim::jaro_winkler(key, own) >= NEAR);
            if !tool
                .takes_other_argument(&path, nearest.as_ref().and_then(|name| tool.field(name)).is_some_and(is_alike))
            {
                return Err(Ending::UnknownArgument { nearest, name });
            }
            value::put(&mut new_arguments.others, &path, raw.clone());
        } else if !value::is_blank(raw) || (raw.is_null() && !tool.changes().is_empty()) {
            // In an update, a null for a whole object may mean "remove it", which its fields can't express.
            let object = match raw {
                Value::String(text) => value::json::parse(text.as_bytes()).ok(),
                other => other.as_object().cloned(),
            };
            merge_under(tool, call, &path, &object.ok_or(Ending::NotAnObject(Some(name)))?, new_arguments)?;
        }
    }
    Ok(())
}

/// Like an unknown argument, that is the caller's to mend. To ask the user would make them enter every row again.
fn refuse_misshapen_rows(field: &Field, raw: &Value) -> Result<(), Ending> {
    match (field.has_rows() && raw.is_array()).then(|| field.read(&[], raw)) {
        Some(Err(invalid @ (value::Invalid::UnknownColumn { .. } | value::Invalid::NotRows))) => {
            let reason = LackReason::Refused(Problem::Invalid(invalid));
            Err(Ending::Lacking(Lack::Values(vec![LackingValue {
                name: field.name.clone(),
                reason,
                candidates: Vec::new(),
            }])))
        }
        _ => Ok(()),
    }
}

fn merge_one(tool: &Tool, call: &mut Call, field: &Field, raw: &Value, new_arguments: &mut NewArguments) {
    if field.elicited.is_some() || field.sensitive {
        return;
    }
    if value::is_blank(raw) && !is_blank_meant(tool, field, raw) {
        // The caller may be taking back its own argument, or only filling in a blank.
        if let ParameterState::Proposed(known @ KnownValue { source: Source::Caller, .. }) = call.state(&field.name)
            && raw.is_string()
            && field.need == Need::Optional
            && field.ask != Ask::Never
        {
            call.set_state(&field.name, ParameterState::CameBackEmpty(known.clone()));
        }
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
                new_arguments.valid.insert(field.name.clone(), argument.clone());
            }
            let state = with_argument(call, field, argument);
            call.set_state(&field.name, state);
        }
        Err(_) if is_repeat => {}
        Err(invalid) => {
            new_arguments.invalid.insert(field.name.clone(), raw.clone());
            values::reject(call, &field.name, invalid, Source::Caller);
        }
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
    let was_turned_down = matches!(call.state(&field.name), ParameterState::Rejected { .. } | ParameterState::Cleared);
    // A name has since given way to a row's label. And a model that waits for the page can't know what was changed there.
    was_turned_down || field.lookup.is_some() || call.is_on_page()
}

/// What a caller's argument does to a parameter. It replaces the caller's own word, and never the user's.
fn with_argument(call: &Call, field: &Field, argument: KnownValue) -> ParameterState {
    let state = call.state(&field.name);
    let is_approval_open = call.open_question().is_some_and(|question| question.is_approval);
    let against = |users: &KnownValue, argument| match is_approval_open {
        // The user has seen their own value, so the next approval is for the new one.
        true => ParameterState::Corrected { known: argument, earlier: users.clone() },
        false => ParameterState::Disputed { known: users.clone(), other: argument },
    };
    let users = state.known().filter(|known| known.users_word.is_some() && known.confidence >= CONTRADICTS);
    match (state, users) {
        (ParameterState::Corrected { earlier, .. }, Some(_)) if earlier.value == argument.value => state.clone(),
        (ParameterState::Disputed { .. } | ParameterState::Corrected { .. }, _) => {
            with_argument_in_dispute(field, state, argument)
        }
        (ParameterState::Rejected { .. }, Some(users)) if users.value != argument.value => against(users, argument),
        (ParameterState::Rejected { source, .. }, _) if source.is_answer() => ParameterState::ToReview(argument),
        (ParameterState::Rejected { .. } | ParameterState::Demanded(_) | ParameterState::Unset, _) => {
            ParameterState::Proposed(argument)
        }
        // Repeating a value that is in doubt doesn't confirm it: only the user can.
        _ if state.known().is_some_and(|known| known.value == argument.value) => state.clone(),
        (_, Some(users)) if agree(field, &users.value, &argument.value) => state.clone(),
        (_, Some(users)) => against(users, argument),
        (ParameterState::Proposed(_) | ParameterState::Answered(_), None) => ParameterState::Proposed(argument),
        // An argument must not bring back, unseen, what the user took out or passed over.
        _ => ParameterState::ToReview(argument),
    }
}

/// A caller that comes round to what the user said ends the dispute. Any other argument becomes its side of it.
fn with_argument_in_dispute(field: &Field, state: &ParameterState, argument: KnownValue) -> ParameterState {
    let users_side = state.both_sides().into_iter().flatten().find_map(|side| Some((side, side.users_word?)));
    let Some((users, said_in)) = users_side else { return ParameterState::ToReview(argument) };
    if agree(field, &users.value, &argument.value) {
        return ParameterState::given(argument.vouched_for(said_in), said_in);
    }
    let users = users.clone();
    match state {
        _ if state.known().is_some_and(|known| known.users_word.is_some()) => {
            ParameterState::Disputed { known: users, other: argument }
        }
        ParameterState::Corrected { .. } => ParameterState::Corrected { known: argument, earlier: users },
        _ => ParameterState::Disputed { known: argument, other: users },
    }
}

fn nearest_field(tool: &Tool, name: &str) -> Option<String> {
    let passable = tool
        .fields
        .iter()
        .filter(|field| field.elicited.is_none() && !field.sensitive && field.name != OTHER_ARGUMENTS);
    let scored = passable.map(|field| (strsim::jaro_winkler(name, &field.name), &field.name));
    let nearest = scored.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|(likeness, _)| *likeness >= NEAR);
    nearest.map(|(_, nearest)| nearest.clone())
}
