//! Parameters of `type: file`: their schemas, and what a tool may not do with them.

use serde_json::{Map, Value, json};

use super::{Action, Field, Tool};
use crate::declaration::{Parameter, Pointer, Report, Type, Types};
use crate::file::{self, FileRules};

/// What a calling model is told, since it would otherwise make up a path or an address.
const FOR_CALLERS: &str =
    "A file. Pass only an id that starts with `file_`, and that the user or an earlier result gave. Never make one up";

impl Field {
    /// Whether its value is a file, or has files in it.
    pub fn takes_files(&self) -> bool {
        file::holds_files(&self.schema)
    }
}

impl Tool {
    /// Whether any of its parameters takes a file.
    pub fn takes_files(&self) -> bool {
        self.fields.iter().any(Field::takes_files)
    }
}

/// Makes `schema` that of a file's id, if `parameter` declares a file. `accept` and `maxSize` imply the type.
pub(super) fn add_to_schema(schema: &mut Value, parameter: &Parameter, at: &Pointer, report: &mut Report) {
    let own_keys = [("accept", parameter.accept.is_some()), ("maxSize", parameter.max_size.is_some())];
    let own_key = own_keys.into_iter().find(|(_, is_given)| *is_given).map(|(key, _)| key);
    match (&parameter.r#type, own_key) {
        (Some(Types::One(Type::File)), _) | (None, Some(_)) => {}
        (Some(Types::Several(types)), _) if types.contains(&Type::File) => {
            report.fault(&at.join("type"), "a file can't be one of several types").help("write `type: file`");
        }
        (_, Some(key)) => {
            let fault = report.fault(&at.join(key), format!("`{key}` is only for `type: file`")).on_key();
            fault.help("for a list of files, put it under `items`");
            return;
        }
        (_, None) => return,
    }
    let keywords = &parameter.keywords;
    let unfit = [
        ("default", parameter.default.is_some()),
        ("enum", parameter.r#enum.is_some()),
        ("choices", parameter.choices.is_some()),
        ("sensitive", parameter.sensitive == Some(true)),
        ("format", keywords.format.is_some()),
        ("pattern", keywords.pattern.is_some()),
        ("minLength", keywords.min_length.is_some()),
        ("maxLength", keywords.max_length.is_some()),
    ];
    for (key, _) in unfit.into_iter().filter(|(_, is_given)| *is_given) {
        report.fault(&at.join(key), format!("a file can't have `{key}`")).on_key().help("remove it");
    }
    schema["type"] = "string".into();
    schema[file::KEYWORD] = json!(rules(parameter, at, report));
}

fn rules(parameter: &Parameter, at: &Pointer, report: &mut Report) -> FileRules {
    let accept: Vec<_> = parameter.accept.iter().flatten().map(|entry| entry.trim().to_lowercase()).collect();
    for (index, entry) in accept.iter().enumerate().filter(|(_, entry)| !FileRules::is_entry(entry)) {
        let fault = report.fault(&at.join("accept").join(index), format!("`{entry}` is no type of file"));
        fault.help("write it like `application/pdf`, `image/*` or `.csv`");
    }
    let max_size = parameter.max_size.as_deref().and_then(file::parse_size);
    if let (Some(written), None) = (&parameter.max_size, max_size) {
        report.fault(&at.join("maxSize"), format!("`{written}` is no size")).help("write it like `500kB` or `10MB`");
    }
    FileRules { accept, max_size }
}

/// Reports a file that another server's tool would be handed, since MCP has no way to upload one.
pub(super) fn refuse_for_mcp_server(tool: &Tool, at: &Pointer, report: &mut Report) {
    if matches!(tool.action, Action::Upstream(_)) && tool.takes_files() {
        report.fault(at, "an MCP server's tool can't take a file").help("remove `type: file`");
    }
}

/// Swaps askback's own keyword for advice, in every file of a schema that callers are shown.
pub(super) fn explain_to_callers(schema: &mut Map<String, Value>) {
    if schema.shift_remove(file::KEYWORD).is_some() {
        let own = schema.get("description").and_then(Value::as_str).unwrap_or_default();
        schema.insert("description".into(), format!("{FOR_CALLERS}. {own}").trim_end().into());
    }
    if let Some(Value::Object(items)) = schema.get_mut("items") {
        explain_to_callers(items);
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().filter_map(Value::as_object_mut).for_each(explain_to_callers);
    }
}
