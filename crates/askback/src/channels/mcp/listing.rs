//! How a tool is described to a calling model.

use std::sync::Arc;

use askback_core::toolset::{Action, Tool, Toolset};
use rmcp::model::ToolAnnotations;
use serde_json::{Value, json};

/// The arguments that askback adds to every tool, under names that the tool itself doesn't use.
pub(super) struct Extras {
    pub user_message: String,
    pub continuation: String,
}

impl Default for Extras {
    fn default() -> Self {
        Self { user_message: "user_message".into(), continuation: "continuation".into() }
    }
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
        let usual = Self::default();
        Self { user_message: free(&usual.user_message), continuation: free(&usual.continuation) }
    }
}

pub(super) fn describe(toolset: &Toolset, tool: &Tool) -> rmcp::model::Tool {
    let mut schema = tool.schema_for_callers();
    let Extras { user_message, continuation } = Extras::of(tool);
    let text = |description: &str| json!({"type": "string", "description": description});
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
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
    let name = toolset.advertised_name(&tool.name);
    let mut listed = rmcp::model::Tool::new_with_raw(name, description.map(Into::into), Arc::new(schema))
        .with_title(tool.title.clone());
    listed.annotations = Some(ToolAnnotations::new().read_only(tool.read_only));
    if let Action::Upstream(upstream) = &tool.action {
        listed.annotations = serde_json::from_value(upstream.annotations.clone()).ok();
        if (upstream.annotations["readOnlyHint"] == true) != tool.read_only {
            listed.annotations = Some(listed.annotations.unwrap_or_default().read_only(tool.read_only));
        }
        listed.meta = serde_json::from_value(upstream.meta.clone()).ok();
        listed.icons = serde_json::from_value(upstream.icons.clone()).ok();
    }
    listed
}
