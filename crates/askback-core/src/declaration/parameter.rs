//! The shape of a parameter.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::Choices;

/// The formats of JSON Schema, with `phone`, `multiline` and `password`.
pub(crate) const FORMATS: &[&str] = &[
    "email",
    "date",
    "date-time",
    "time",
    "duration",
    "uri",
    "uuid",
    "phone",
    "multiline",
    "password",
    "hostname",
    "ipv4",
    "ipv6",
    "idn-email",
    "idn-hostname",
    "iri",
    "iri-reference",
    "uri-reference",
    "uri-template",
    "json-pointer",
    "relative-json-pointer",
    "regex",
];

/// A value that a tool takes: JSON Schema, and how to ask for it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Parameter {
    /// Its name. Under `properties`, the key is the name.
    pub name: Option<String>,
    /// `true` if the tool can't run without it. On an object, it may list the required properties.
    pub required: Option<Required>,
    /// It is asked for once, and can be skipped.
    pub recommended: Option<bool>,
    /// The wording of its follow-up question.
    pub question: Option<String>,
    /// When the user is asked for it.
    pub ask: Option<Ask>,
    /// A Jinja expression: it applies only if this holds.
    pub when: Option<String>,
    /// It is a secret: asked for on askback's own page, and seen by `request` alone. True by default for
    /// `format: password` and for names like `password` and `api_key`.
    pub sensitive: Option<bool>,
    /// The secret is kept, encrypted, for this user and the request's host.
    pub remember: Option<bool>,
    /// Its type. Left out, it follows from the other keys, or any value is accepted.
    pub r#type: Option<Types>,
    /// A caller may pass null, which is then sent. `"null"` among its types, or null in its `enum`, says the same.
    pub nullable: Option<bool>,
    /// The only values allowed: each a value, or `{value, label, description}`.
    pub r#enum: Option<Vec<Entry>>,
    /// Its options come from a read-only tool, and it is given by name.
    pub choices: Option<Choices>,
    /// What "it" or "them" stands for here, if the names don't tell: `TOOL.PARAMETER` or `TOOL.result.KEY`. With an
    /// empty list, it never takes a value from earlier in the conversation.
    pub refers_to: Option<Vec<String>>,
    /// The value used when nobody gives one.
    pub default: Option<Value>,
    /// The files allowed: media types, families such as `image/*`, and extensions such as `.csv`.
    pub accept: Option<Vec<String>>,
    /// The largest file allowed, such as `10MB`.
    #[serde(rename = "maxSize")]
    pub max_size: Option<String>,
    /// What each item of a list is.
    pub items: Option<Box<Parameter>>,
    /// The parts of an object, by name.
    pub properties: Option<IndexMap<String, Parameter>>,
    #[serde(flatten)]
    pub keywords: Keywords,
}

/// When the user is asked for a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    /// When it is needed and not known.
    #[default]
    Missing,
    /// Even when a caller supplied it.
    Always,
    /// Never: only the caller can know it.
    Never,
}

/// The keywords that go into a parameter's JSON Schema as they are.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Keywords {
    /// Its name for people.
    pub title: Option<String>,
    /// What it holds. The follow-up question is made from this.
    pub description: Option<String>,
    /// Values that it might have.
    pub examples: Option<Vec<Value>>,
    /// The kind of text.
    #[schemars(extend("examples" = FORMATS))]
    pub format: Option<String>,
    /// A regular expression that the text must match.
    pub pattern: Option<String>,
    /// The fewest characters.
    pub min_length: Option<u64>,
    /// The most characters.
    pub max_length: Option<u64>,
    /// The lowest number allowed.
    pub minimum: Option<Number>,
    /// The highest number allowed.
    pub maximum: Option<Number>,
    /// The number must be above this.
    pub exclusive_minimum: Option<Number>,
    /// The number must be below this.
    pub exclusive_maximum: Option<Number>,
    /// The number must be a multiple of this.
    pub multiple_of: Option<Number>,
    /// The fewest items.
    pub min_items: Option<u64>,
    /// The most items.
    pub max_items: Option<u64>,
    /// No item may be repeated.
    pub unique_items: Option<bool>,
    /// The object takes other keys too. It is then asked for whole.
    pub additional_properties: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Required {
    Itself(bool),
    Properties(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Types {
    One(Type),
    Several(Vec<Type>),
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Type {
    String,
    Integer,
    Number,
    Boolean,
    Array,
    Object,
    File,
    Null,
}

/// An allowed value.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Entry {
    Bare(#[schemars(extend("type" = ["string", "number", "boolean", "null"]))] Bare),
    Labelled(Labelled),
}

/// A value that is not a mapping.
#[derive(JsonSchema)]
#[schemars(inline)]
pub(crate) struct Bare(pub Value);

impl<'de> Deserialize<'de> for Bare {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Some(Value::deserialize(deserializer)?).filter(|value| !value.is_object());
        value.map(Self).ok_or_else(|| serde::de::Error::custom("a mapping has `value` and `label`"))
    }
}

/// An allowed value, and what the user sees for it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Labelled {
    /// What the tool gets. The label by default.
    pub value: Option<Value>,
    /// What the user sees.
    pub label: Option<String>,
    /// What choosing it means.
    pub description: Option<String>,
}
