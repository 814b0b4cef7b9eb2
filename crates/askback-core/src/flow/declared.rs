//! A flow file as it is written. Every key has a default, so that a file with faults can be searched for more.

use std::sync::LazyLock;

use indexmap::IndexMap;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Deserialize;
use serde_json::Value;

use crate::value::Arguments;

/// The JSON Schema of a flow file, with no references in it.
pub(super) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<File>().to_value()
});

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum File {
    List(Vec<Flow>),
    Mapping(FileWithSettings),
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct FileWithSettings {
    pub env: Option<IndexMap<String, String>>,
    pub today: Option<String>,
    pub flows: Option<Vec<Flow>>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["name", "steps"]))]
pub(super) struct Flow {
    pub name: Option<String>,
    pub today: Option<String>,
    pub forms: Option<bool>,
    pub user: Option<User>,
    pub lookups: Option<IndexMap<String, Value>>,
    pub steps: Option<Vec<Step>>,
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct User {
    pub id: Option<String>,
    pub groups: Option<Vec<String>>,
    pub claims: Option<Arguments>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Step {
    pub say: Option<String>,
    pub fill: Option<Arguments>,
    pub press: Option<Button>,
    pub expect: Option<Arguments>,
    pub respond: Option<Responses>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Button {
    Approve,
    Decline,
    Cancel,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Responses {
    Several(Vec<Response>),
    One(Response),
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Response {
    #[schemars(range(min = 200, max = 599))]
    pub status: Option<u16>,
    pub body: Option<Value>,
}
