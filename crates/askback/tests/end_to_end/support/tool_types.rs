//! One tool, served as any type of tool, so that a test can hold all of them to one rule.

use serde_json::{Map, Value, json};

use super::{Backend, Install, WrappedServer, assert_has};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToolType {
    Template,
    Record,
    Http,
    OpenApi,
    Wrapped,
}

impl ToolType {
    pub const ALL: [Self; 5] = [Self::Template, Self::Record, Self::Http, Self::OpenApi, Self::Wrapped];
    /// The types that act in another program, so that a call can end `unknown`.
    pub const REMOTE: [Self; 3] = [Self::Http, Self::OpenApi, Self::Wrapped];
}

/// An installation with one tool, and whatever that tool acts on.
pub struct ServedTool {
    pub install: Install,
    pub backend: Backend,
    pub wrapped: WrappedServer,
    tool_type: ToolType,
    name: String,
}

impl ServedTool {
    /// `declared` is a tool as in a toolset, in YAML, with no `type`.
    pub fn new(tool_type: ToolType, declared: &str) -> Self {
        let declared: Value = serde_saphyr::from_str(declared).unwrap();
        let name = declared["name"].as_str().unwrap().to_owned();
        let backend = Backend::start();
        let install = Install::with_toolset("");
        let schema = schema_of(&declared["parameters"]);
        let hints = json!({"destructiveHint": false});
        let listed = json!([{"name": name, "description": declared["description"], "inputSchema": schema, "annotations": hints}]);
        let wrapped = WrappedServer::new(&install, "wrapped", listed);

        // An import is given the whole declaration as an override, since it leaves defaults to its backend.
        let mut overrides = json!({&name: declared});
        overrides[&name].as_object_mut().unwrap().shift_remove("name");
        let own_tool = |keys: Value| {
            let mut tool = declared.as_object().unwrap().clone();
            tool.extend(keys.as_object().unwrap().clone());
            json!({"tools": [tool]})
        };
        let toolset = match tool_type {
            ToolType::Template => own_tool(json!({"type": "template", "template": "Carried out."})),
            ToolType::Record => own_tool(json!({"type": "record"})),
            ToolType::Http => {
                let request = json!({"method": "POST", "url": format!("{}/actions", backend.url)});
                own_tool(json!({"type": "http", "request": request}))
            }
            ToolType::OpenApi => {
                let body = json!({"content": {"application/json": {"schema": schema}}, "required": true});
                let paths = json!({"/actions": {"post": {"operationId": name, "requestBody": body}}});
                install.write("api.json", json!({"openapi": "3.1.0", "paths": paths}).to_string());
                json!({"sources": [{"openapi": "api.json", "base_url": backend.url, "overrides": overrides}]})
            }
            ToolType::Wrapped => json!({"sources": [{"mcp": wrapped.source(), "overrides": overrides}]}),
        };
        install.write("tools.yaml", toolset.to_string());
        Self { install, backend, wrapped, tool_type, name }
    }

    /// The next action will arrive, and leave askback unsure of how it went.
    pub fn leave_next_outcome_unknown(&self) {
        match self.tool_type {
            ToolType::Wrapped => self.wrapped.end_during_next_call(),
            _ => self.backend.reply_once(500, json!({})),
        }
    }

    /// The values of each action so far. A template leaves no trace.
    pub fn received(&self) -> Vec<Value> {
        match self.tool_type {
            ToolType::Template => Vec::new(),
            ToolType::Record => self.install.records(&self.name).iter().map(saved_values).collect(),
            ToolType::Http | ToolType::OpenApi => self.backend.bodies(),
            ToolType::Wrapped => self.wrapped.calls(),
        }
    }

    /// `reply` says that the tool ran with exactly these values, and that is all that the tool has done.
    #[track_caller]
    pub fn assert_ran_once_with(&self, reply: &Value, values: Value) {
        assert_has(reply, json!({"status": "done"}));
        if self.tool_type != ToolType::Wrapped || reply.get("tool").is_some() {
            assert_eq!(reply["arguments"], values);
        }
        if self.tool_type != ToolType::Template {
            assert_eq!(self.received(), [values]);
        }
    }
}

fn schema_of(parameters: &Value) -> Value {
    let mut schema = json!({"type": "object", "properties": {}, "required": []});
    for parameter in parameters.as_array().unwrap() {
        let name = parameter["name"].as_str().unwrap();
        schema["properties"][name] = json!({"type": parameter["type"]});
        if parameter["required"] == true {
            schema["required"].as_array_mut().unwrap().push(name.into());
        }
    }
    schema
}

/// A record, less the members that askback adds.
fn saved_values(record: &Value) -> Value {
    let members = record.as_object().unwrap().clone().into_iter();
    members.filter(|(name, _)| !name.starts_with('_')).collect::<Map<_, _>>().into()
}
