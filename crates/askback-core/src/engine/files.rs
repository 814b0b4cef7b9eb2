//! Files in a call: which to look up, whether they keep their fields' rules, and how words can give one.
//!
//! A field holds only a file's id. What is known of the file comes from the store, so no caller can misstate it.

use indexmap::IndexSet;
use serde_json::Value;

use super::{CallStatus, Input, status::FieldStatus, values};
use crate::{
    call::{Call, Problem, Source},
    file::{self, FileInfo, FileRules, Refusal},
    question::EntryState,
    reading::Words,
    toolset::{Ask, Field, Tool},
    value::{self, Invalid, Kind},
};

/// The most files that one call can know of.
pub const MOST_FILES: usize = 200;

/// The ids that the call or `input` names. Before each input, the user's files among them go to [`note_files`].
pub fn file_ids(call: &Call, input: &Input) -> Vec<String> {
    let held = call.known_values().flat_map(|(_, known)| ids_in_value(&known.value));
    let earlier = call.files.iter().rev().map(|file| file.id.as_str());
    let ids: IndexSet<&str> = ids_in_input(input).into_iter().chain(held).chain(earlier).collect();
    ids.into_iter().take(MOST_FILES).map(str::to_owned).collect()
}

/// Tells the call which of the ids from [`file_ids`] are files of its user.
pub fn note_files(call: &mut Call, files: Vec<FileInfo>) {
    call.files = files;
}

pub(super) fn ids_in_input(input: &Input) -> Vec<&str> {
    let given = match input {
        Input::Message { arguments, .. } | Input::Proposal { arguments, .. } => Some(arguments),
        Input::Form { content, .. } | Input::WordsBesideForm { edits: content, .. } => Some(content),
        Input::Page(content) => Some(&content.0),
        _ => None,
    };
    let said = input.words().into_iter().flat_map(|words| file::ids_in(&words.text));
    given.into_iter().flat_map(|given| given.values()).flat_map(ids_in_value).chain(said).collect()
}

fn ids_in_value(value: &Value) -> impl Iterator<Item = &str> {
    value::leaves(value).into_iter().filter_map(Value::as_str).flat_map(file::ids_in)
}

fn find<'a>(call: &'a Call, id: &str) -> Option<&'a FileInfo> {
    call.files.iter().find(|file| file.id == id)
}

/// What the action gets for `held`: each file described, in place of its id.
pub(super) fn argument(call: &Call, field: &Field, held: Value) -> Value {
    if call.files.is_empty() {
        return held;
    }
    file::with_files(&field.schema, &held, &mut |_, id| find(call, id).map(Value::from))
}

/// The call's files whose ids stand in `value`.
pub(super) fn named_in(call: &Call, value: &Value) -> Vec<FileInfo> {
    if call.files.is_empty() {
        return Vec::new();
    }
    ids_in_value(value).filter_map(|id| find(call, id)).cloned().collect()
}

/// Marks the field as refused if one of its files is missing or breaks a rule. It keeps its value, so that a form can
/// show the other files of a list.
pub(super) fn check(call: &Call, status: &mut FieldStatus<'_>) {
    let Some(known) = call.state(&status.field.name).known().filter(|_| status.problem.is_none()) else { return };
    if let Some(invalid) = first_fault(call, status.field, &known.value) {
        status.state = EntryState::Rejected;
        status.problem = Some(Problem::Invalid(invalid));
        status.breaks_check = true;
    }
}

/// What is wrong with the first file in `held` that can't be used.
pub(super) fn first_fault(call: &Call, field: &Field, held: &Value) -> Option<Invalid> {
    let mut first = None;
    file::with_files(&field.schema, held, &mut |schema, id| {
        first = first.take().or_else(|| fault_of(find(call, id), schema));
        None
    });
    first
}

fn fault_of(file: Option<&FileInfo>, schema: &Value) -> Option<Invalid> {
    let Some(file) = file else { return Some(Invalid::NoSuchFile) };
    let rules = FileRules::of(schema)?;
    let name = file.name.clone();
    Some(match rules.check(file).err()? {
        Refusal::TooLarge { max_size } => Invalid::FileTooLarge { name, max_size },
        Refusal::WrongType => {
            Invalid::WrongFileType { name, media_type: file.media_type.clone(), accept: rules.accept }
        }
    })
}

/// Takes a reply that has ids and no other words, for the file that was asked for or else the tool's only one.
pub(super) fn merge_reply(
    tool: &Tool,
    call: &mut Call,
    status: &CallStatus<'_>,
    asked: Option<&str>,
    words: &Words,
) -> bool {
    let asked = asked.and_then(|name| status.field(name)).filter(|asked| asked.field.kind == Kind::File);
    match asked.or_else(|| status.field(&only_file_field(tool)?.name)) {
        Some(field) if file::is_only_ids(&words.text) => set_from(call, field, words, Source::FollowUp),
        _ => false,
    }
}

/// Takes the ids that stand among other words, if only one field could be meant.
pub(super) fn merge_mentioned(tool: &Tool, call: &mut Call, status: &CallStatus<'_>, words: &Words, source: Source) {
    let field = only_file_field(tool).and_then(|field| status.field(&field.name));
    // Words never replace a file unseen.
    if let Some(field) = field.filter(|field| call.state(&field.field.name).known().is_none()) {
        set_from(call, field, words, source);
    }
}

fn only_file_field(tool: &Tool) -> Option<&Field> {
    let mut fields = tool.fields.iter().filter(|field| field.kind == Kind::File && field.ask != Ask::Never);
    fields.next().filter(|_| fields.next().is_none())
}

/// False if the words hold no id.
fn set_from(call: &mut Call, field: &FieldStatus<'_>, words: &Words, source: Source) -> bool {
    let ids: Vec<_> = file::ids_in(&words.text).collect();
    if !ids.is_empty() {
        values::set(call, field, &ids.join(", ").into(), source, 1.0);
    }
    !ids.is_empty()
}
