//! A tool's arguments as a calling model is told of them.

use serde_json::{Map, Value};

use super::{Ask, Kind, Need, Tool, Toolset};
use crate::value;

impl Tool {
    /// The JSON Schema of what a caller may pass.
    pub fn schema_for_callers(&self) -> Map<String, Value> {
        let mut schema = self.schema.as_object().cloned().unwrap_or_default();
        schema.insert("type".into(), "object".into());
        schema.entry("properties").or_insert_with(|| Map::new().into());
        loosen(self, &mut schema, &[]);
        super::files::explain_to_callers(&mut schema);
        schema
    }
}

impl Toolset {
    /// What MCP clients are told that a tool is called. Some refuse a whole list if one name has a dot.
    pub fn advertised_name(&self, name: &str) -> String {
        let plain = name.replace('.', "_");
        if plain == name {
            return plain;
        }
        // Tools that would share a name are numbered, and one that has it already keeps it.
        let mut sharing: Vec<_> = self.tools.keys().filter(|other| other.replace('.', "_") == plain).collect();
        sharing.sort_by_key(|other| (other.contains('.'), *other));
        match sharing.iter().position(|other| *other == name) {
            None | Some(0) => plain,
            Some(place) => format!("{plain}_{}", place + 1),
        }
    }

    /// The declared name of the tool that a client calls `name`.
    pub fn declared_name<'a>(&'a self, name: &'a str) -> &'a str {
        if self.tools.contains_key(name) {
            return name;
        }
        let mut dotted = self.tools.keys().filter(|declared| declared.contains('.'));
        dotted.find(|declared| self.advertised_name(declared) == name).map_or(name, String::as_str)
    }
}

/// A model invents whatever is marked as required, so only what the user can't be asked for keeps the mark.
fn loosen(tool: &Tool, object: &mut Map<String, Value>, parent: &[String]) {
    let declared = object.shift_remove("required").unwrap_or_default();
    let Some(Value::Object(properties)) = object.get_mut("properties") else { return };
    let mut required = Vec::new();
    properties.retain(|name, schema| {
        let path = [parent, std::slice::from_ref(name)].concat();
        let is_declared = declared.as_array().is_some_and(|names| names.iter().any(|other| other == name));
        let Some(schema) = schema.as_object_mut() else { return true };
        let Some(field) = tool.fields.iter().find(|field| field.path == path) else {
            loosen(tool, schema, &path);
            required
                .extend((is_declared && (schema.contains_key("required") || tool.is_upstream())).then(|| name.clone()));
            return schema.get("properties").is_none_or(|left| *left != Value::Object(Map::new()));
        };
        if field.kind == Kind::Any && !tool.is_upstream() && field.options.iter().all(|option| option.value.is_string())
        {
            schema.entry("type").or_insert_with(|| "string".into());
        }
        if field.nullable {
            value::allow_null(schema);
        } else {
            value::forbid_null(schema);
        }
        let is_needed = matches!(field.need, Need::Required | Need::RequiredWithin(_)) && field.default.is_none();
        if field.sensitive {
            return false;
        } else if tool.is_upstream() && !field.ask_declared {
            // Another server's parameters are mostly the model's to fill, so its word on them stands.
            required.extend((is_declared && field.when.is_none()).then(|| name.clone()));
        } else if field.ask == Ask::Never || !tool.may_ask {
            required.extend((is_needed && field.when.is_none()).then(|| name.clone()));
        } else {
            let advice = if is_needed {
                "Leave it out if the user has not said it: they will be asked."
            } else {
                "Leave it out if the user has not said it."
            };
            let by_name =
                if field.lookup.is_some() { "Give it by name, as the user did: it is looked up. " } else { "" };
            let advice = format!("{by_name}{advice}");
            let description = match field.description.trim_end_matches('.') {
                "" => advice,
                description => format!("{description}. {advice}"),
            };
            schema.insert("description".into(), description.into());
            if let Some(Value::Object(row)) = schema.get_mut("items").filter(|_| field.has_rows()) {
                row.shift_remove("required");
            }
        }
        field.elicited.is_none()
    });
    if !required.is_empty() {
        object.insert("required".into(), required.into());
    }
}
