//! One operation of the description: what it takes, and each way in which it replies.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

const JSON: &str = "application/json";
const PROBLEM: &str = "application/problem+json";

/// Each method writes straight into the description.
pub struct Operation<'a> {
    pub(super) value: &'a mut Value,
    pub(super) problem: Schema,
    pub(super) replies: &'a mut SchemaGenerator,
    pub(super) requests: &'a mut SchemaGenerator,
}

impl Operation<'_> {
    /// Adds what every operation at `path` has: the path's parameters, and the server's own refusals.
    pub(super) fn at(self, path: &str) -> Self {
        let names = path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
        let parameter = |name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}});
        let problem = self.problem.clone();
        let other = "Any other refusal. 503 and 507 changed nothing; after 500, an action may have run.";
        names.map(parameter).fold(self, Self::parameter).response("default", other, PROBLEM, problem)
    }

    pub(super) fn with(self, name: &str, value: Value) -> Self {
        self.value[name] = value;
        self
    }

    pub fn header(self, name: &str, about: &str) -> Self {
        self.parameter(json!({"name": name, "in": "header", "description": about, "schema": {"type": "string"}}))
    }

    pub fn query<T: JsonSchema>(self, name: &str, about: &str) -> Self {
        let schema = self.requests.subschema_for::<T>();
        self.parameter(json!({"name": name, "in": "query", "description": about, "schema": schema}))
    }

    /// Its body is a `T`.
    pub fn accepts<T: JsonSchema>(self) -> Self {
        let schema = self.requests.subschema_for::<T>();
        self.with("requestBody", json!({"required": true, "content": {JSON: {"schema": schema}}}))
            .refuses(400, "The body is not JSON, or a field is wrong.")
            .refuses(413, "The body, or the message in it, is too long.")
    }

    /// Its body is a file's bytes, of any media type.
    pub fn accepts_bytes(self) -> Self {
        let schema = json!({"type": "string", "format": "binary"});
        self.with("requestBody", json!({"required": true, "content": {"*/*": {"schema": schema}}}))
    }

    /// With this status, it replies with a `T` as JSON.
    pub fn gives<T: JsonSchema>(self, status: u16, about: &str) -> Self {
        self.gives_as::<T>(status, JSON, about)
    }

    /// A status can have several media types. Its first description stays.
    pub fn gives_as<T: JsonSchema>(self, status: u16, media_type: &str, about: &str) -> Self {
        let schema = self.replies.subschema_for::<T>();
        self.response(&status.to_string(), about, media_type, schema)
    }

    pub fn gives_nothing(self, status: u16, about: &str) -> Self {
        self.value["responses"][status.to_string()] = json!({"description": about});
        self.value["responses"].sort_all_objects();
        self
    }

    /// With this status, it replies with a problem document.
    pub fn refuses(self, status: u16, about: &str) -> Self {
        let problem = self.problem.clone();
        self.response(&status.to_string(), about, PROBLEM, problem)
    }

    fn parameter(self, parameter: Value) -> Self {
        match &mut self.value["parameters"] {
            Value::Array(parameters) => parameters.push(parameter),
            none => *none = json!([parameter]),
        }
        self
    }

    fn response(self, status: &str, about: &str, media_type: &str, schema: Schema) -> Self {
        let response = &mut self.value["responses"][status];
        if response.is_null() {
            response["description"] = about.into();
        }
        response["content"][media_type] = json!({"schema": schema});
        self.value["responses"].sort_all_objects();
        self
    }
}
