//! How a tool is described to a calling model.

use std::sync::Arc;

use askback_core::toolset::{Ask, Kind, Need, Tool};
use rmcp::model::ToolAnnotations;
use serde_json::{Map, Value, json};

/// The arguments that askback adds to every tool, under names that the tool itself doesn't use.
pub(super) struct Extras {
    pub user_message: String,
    pub continuation: String,
}

impl Extras {
    pub fn of(tool: &Tool) -> Self {
        let free = |name: &str| {
            let mut name = name.to_owned();
            while tool.fields.iter().any(|field| field.path[0] == name) {
                name.insert_str(0, "askback_");
            }
            name
        };
        Self { user_message: free("user_message"), continuation: free("continuation") }
    }
}

pub(super) fn describe(tool: &Tool) -> rmcp::model::Tool {
    let mut schema = tool.schema.as_object().cloned().unwrap_or_default();
    schema.insert("type".into(), "object".into());
    loosen(tool, &mut schema, &[]);
    let Extras { user_message, continuation } = Extras::of(tool);
    let text = |description: &str| json!({"type": "string", "description": description});
    if let Value::Object(properties) = schema.entry("properties").or_insert_with(|| json!({})) {
        properties.insert(
            user_message,
            text("The user's own words, unchanged: their request, or their answer to this tool's question."),
        );
        properties.insert(
            continuation,
            text("Only to pass on an answer: the continuation from this tool's \"Not done yet\" result."),
        );
    }
    let description = Some(tool.description.clone()).filter(|description| !description.is_empty());
    rmcp::model::Tool::new_with_raw(tool.name.clone(), description.map(Into::into), Arc::new(schema))
        .with_title(tool.title.clone())
        .with_annotations(ToolAnnotations::new().read_only(tool.read_only))
}

/// A model invents whatever is marked as required, so only what the user can't be asked for keeps the mark.
fn loosen(tool: &Tool, object: &mut Map<String, Value>, parent: &[String]) {
    let declared = object.shift_remove("required").unwrap_or_default();
    let Some(Value::Object(properties)) = object.get_mut("properties") else { return };
    let mut required = Vec::new();
    properties.retain(|name, schema| {
        let path = [parent, std::slice::from_ref(name)].concat();
        let Some(schema) = schema.as_object_mut() else { return true };
        let Some(field) = tool.fields.iter().find(|field| field.path == path) else {
            loosen(tool, schema, &path);
            let is_declared = declared.as_array().is_some_and(|names| names.iter().any(|other| other == name));
            required.extend((is_declared && schema.contains_key("required")).then(|| name.clone()));
            return true;
        };
        if field.kind == Kind::Any && field.options.iter().all(|option| option.value.is_string()) {
            schema.entry("type").or_insert_with(|| "string".into());
        }
        let is_needed = matches!(field.need, Need::Required | Need::RequiredWithin(_)) && field.default.is_none();
        if field.ask == Ask::Never || !tool.may_ask {
            required.extend((is_needed && field.when.is_none()).then(|| name.clone()));
        } else {
            let advice = if is_needed {
                "Leave it out if the user has not said it: they will be asked."
            } else {
                "Leave it out if the user has not said it."
            };
            let description = match field.description.trim_end_matches('.') {
                "" => advice.to_owned(),
                description => format!("{description}. {advice}"),
            };
            schema.insert("description".into(), description.into());
        }
        field.elicited.is_none()
    });
    if !required.is_empty() {
        object.insert("required".into(), required.into());
    }
}
