//! A field: one parameter, or one leaf of a nested parameter, as it is asked for and checked.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::template::{Expression, Scope, Template};

/// One value that a tool takes.
#[derive(Clone, Debug)]
pub struct Field {
    /// The parameter's name, or for a nested one its path with dots: `address.city`.
    pub name: String,
    /// Where its value goes in the arguments.
    pub path: Vec<String>,
    /// Its name for people: as declared, or made from `name` ("Vendor name").
    pub title: String,
    /// What it holds. May be empty.
    pub description: String,
    /// The declared wording of its follow-up question.
    pub question: Option<String>,
    /// The type of its value, or of each item if it is a list.
    pub kind: Kind,
    /// Its value is a list of `kind`.
    pub list: bool,
    /// The JSON Schema `format` of its value, or of each item.
    pub format: Option<String>,
    /// The only values (or items) allowed. Empty if any is.
    pub options: Vec<Choice>,
    /// The value used when nobody gives one.
    pub default: Option<Value>,
    /// How much the tool needs it.
    pub need: Need,
    /// When the user is asked for it.
    pub ask: Ask,
    /// Its declaration gives `ask`, whatever the value.
    pub ask_declared: bool,
    /// It applies only if this holds.
    pub when: Option<Expression>,
    /// It is a secret: asked for on the page only, and seen by the request only.
    pub sensitive: bool,
    /// The secret is kept for this user and the request's origin.
    pub remember: bool,
    /// Set for the fields of `elicitation_config`, which only the user may fill.
    pub elicited: Option<Elicited>,
    /// Set by `choices`: the field takes a name, and this finds the value that the name stands for.
    pub lookup: Option<Arc<crate::lookup::Lookup>>,
    /// The JSON Schema of its whole value.
    pub schema: Value,
    /// `schema`, compiled on first use: most fields of a large toolset never get a value.
    pub(crate) validator: Arc<OnceLock<Result<jsonschema::Validator, String>>>,
}

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Untyped: advertised as a string, but any JSON is accepted.
    Any,
    /// A string.
    Text,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// Yes or no.
    Boolean,
    /// What can't be flattened: a free-form object, a list of objects, or one of several types.
    Json,
}

/// One allowed value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Choice {
    /// What the tool gets.
    pub value: Value,
    /// What the user sees.
    pub label: String,
    /// What choosing it means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

/// How much a tool needs a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The tool can't run without it.
    Required,
    /// Required inside an optional object: needed once any field that shares this many path steps has a value.
    RequiredWithin(usize),
    /// Asked for once, and can be skipped.
    Recommended,
    /// Never asked for on its own.
    Optional,
}

/// When the user is asked for a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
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

/// How a field of `elicitation_config` is shown.
#[derive(Clone, Debug)]
pub struct Elicited {
    /// Its control.
    pub control: Control,
    /// The text beside the control.
    pub label: Option<Template>,
    /// Gives the options as a list, or as text that holds a JSON list. Fixed options are in [`Field::options`].
    pub options: Option<Template>,
}

/// The control that takes a field's value in a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Control {
    /// One of a few options, all in view.
    RadioButton,
    /// A line of text.
    TextField,
    /// Several lines of text.
    TextArea,
    /// One option from a drop-down list.
    ComboBox,
    /// Yes or no.
    BooleanField,
    /// Any number of options.
    MultiSelect,
    /// A number.
    NumberField,
    /// A calendar date.
    DatePicker,
    /// A secret, hidden as it is typed.
    PasswordField,
}

impl Field {
    /// The fields of an object schema, in declared order, with nested objects flattened.
    pub fn flatten(schema: &Value) -> Vec<Self> {
        let mut fields = Vec::new();
        collect(schema, &[], 0, &mut fields);
        tell_apart(&mut fields);
        fields
    }

    /// The optional field that `schema` describes, at `path`.
    pub fn new(path: Vec<String>, schema: &Value) -> Self {
        let name = path.join(".");
        let list = type_of(schema) == Some("array") && kind_of(&schema["items"]) != Kind::Json;
        let item = if list { &schema["items"] } else { schema };
        let text = |key: &str| schema[key].as_str().map(|text| text.trim().to_owned());
        Self {
            title: text("title").unwrap_or_else(|| title_from(&name)),
            description: text("description").unwrap_or_default(),
            question: None,
            kind: kind_of(item),
            list,
            format: item["format"].as_str().map(str::to_owned),
            options: item["enum"].as_array().into_iter().flatten().filter_map(Choice::of_value).collect(),
            default: schema.get("default").filter(|value| !value.is_null()).cloned(),
            need: Need::Optional,
            ask: Ask::Missing,
            ask_declared: false,
            when: None,
            sensitive: super::secrets::by_default(&path, schema),
            remember: false,
            elicited: None,
            lookup: None,
            schema: schema.clone(),
            validator: Arc::default(),
            name,
            path,
        }
    }

    /// Whether its `when`, if it has one, holds of these arguments. One that can't be worked out doesn't.
    pub(crate) fn applies_to(&self, arguments: &Scope) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(arguments).unwrap_or(false))
    }

    /// Whether it takes text of no particular format.
    pub(crate) fn takes_any_text(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Any) && self.format.as_deref().is_none_or(|format| format == "multiline")
    }
}

impl Choice {
    /// An option with no description.
    pub fn new(value: impl Into<Value>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into(), description: None }
    }

    /// The option that an entry of a list stands for: a value, or `{label, description?, value?}`. Null is none.
    pub fn from_json(entry: &Value) -> Option<Self> {
        let Some(named) = Self::of_value(&entry["label"]).or_else(|| Self::of_value(&entry["value"])) else {
            return Self::of_value(entry);
        };
        let value = Some(&entry["value"]).filter(|value| !value.is_null()).cloned().unwrap_or(named.value);
        let description = entry["description"].as_str().map(str::trim).filter(|text| !text.is_empty());
        Some(Self { value, label: named.label, description: description.map(str::to_owned) })
    }

    /// Its label, and its description if it has one.
    pub fn described(&self) -> String {
        self.description.as_ref().map_or_else(|| self.label.clone(), |more| format!("{}: {more}", self.label))
    }

    fn of_value(value: &Value) -> Option<Self> {
        let label = match value {
            Value::Null => return None,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        Some(Self::new(value.clone(), label))
    }
}

/// `optional_depth` is the path length of the nearest optional object above, or 0 if all are required.
fn collect(object: &Value, parent: &[String], optional_depth: usize, fields: &mut Vec<Field>) {
    let listed: HashSet<_> = object["required"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    for (name, schema) in object["properties"].as_object().into_iter().flatten() {
        let path = [parent, std::slice::from_ref(name)].concat();
        let required = listed.contains(name.as_str());
        if is_flattened(schema) {
            collect(schema, &path, if required { optional_depth } else { path.len() }, fields);
        } else {
            let need = match (required, optional_depth) {
                (false, _) => Need::Optional,
                (true, 0) => Need::Required,
                (true, depth) => Need::RequiredWithin(depth),
            };
            fields.push(Field { need, ..Field::new(path, schema) });
        }
    }
}

/// A key `a.b` and a key `b` inside `a` would share a name, and so a value. The deeper one gets a number.
fn tell_apart(fields: &mut [Field]) {
    if !fields.iter().flat_map(|field| &field.path).any(|step| step.contains('.')) {
        return;
    }
    let keys = fields.iter().flat_map(|field| field.path.first().into_iter().chain([&field.name]));
    let reserved: HashSet<_> = keys.cloned().collect();
    let mut by_depth: Vec<_> = fields.iter_mut().collect();
    by_depth.sort_by_key(|field| field.path.len());
    let mut uses = HashMap::new();
    for field in by_depth {
        let count = uses.entry(field.name.clone()).and_modify(|count| *count += 1).or_insert(1_usize);
        if *count > 1 {
            while reserved.contains(&format!("{}_{count}", field.name)) {
                *count += 1;
            }
            field.name = format!("{}_{count}", field.name);
        }
    }
}

/// An object that also takes keys of the caller's choosing stays whole, so that none is dropped.
fn is_flattened(schema: &Value) -> bool {
    schema["properties"].as_object().is_some_and(|properties| !properties.is_empty())
        && matches!(schema["additionalProperties"], Value::Null | Value::Bool(false))
}

/// The schema's one type, null aside.
pub(super) fn type_of(schema: &Value) -> Option<&str> {
    match &schema["type"] {
        Value::Array(names) => {
            let mut names = names.iter().filter_map(Value::as_str).filter(|name| *name != "null");
            names.next().map(|first| if names.next().is_none() { first } else { "several" })
        }
        name => name.as_str(),
    }
}

fn kind_of(schema: &Value) -> Kind {
    match type_of(schema) {
        Some("string") => Kind::Text,
        Some("integer") => Kind::Integer,
        Some("number") => Kind::Number,
        Some("boolean") => Kind::Boolean,
        None if schema.get("properties").is_none() => Kind::Any,
        _ => Kind::Json,
    }
}

/// "Vendor name" from `vendor_name`, `vendorName` or `vendor.name`.
pub(crate) fn title_from(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::with_capacity(name.len() + 2);
    for (at, &letter) in letters.iter().enumerate() {
        let starts_word = letter.is_uppercase() && at > 0 && letters[at - 1].is_lowercase();
        if starts_word {
            spaced.push(' ');
        }
        match letter {
            '_' | '-' | '.' => spaced.push(' '),
            _ if spaced.is_empty() => spaced.extend(letter.to_uppercase()),
            _ if starts_word && letters.get(at + 1).is_some_and(|next| next.is_lowercase()) => {
                spaced.extend(letter.to_lowercase());
            }
            _ => spaced.push(letter),
        }
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}
