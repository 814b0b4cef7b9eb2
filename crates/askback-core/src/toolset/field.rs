//! A field: one parameter, or one leaf of a nested parameter, as it is asked for and checked.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::{Ask, Control, Lookup};
use crate::{
    template::{Expression, Scope, Template},
    text::title_from,
    value::{self, Choice, Invalid, Kind, LazyValidator, Rules, type_of},
};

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
    /// Its declaration says that it may be null.
    pub nullable: bool,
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
    /// It is for paging or the like, so it is shown only if it has a value or needs one, and read only if it is named.
    pub is_folded: bool,
    /// It applies only if this holds.
    pub when: Option<Expression>,
    /// It is a secret: asked for on the page only, and seen by the request only.
    pub sensitive: bool,
    /// The secret is kept for this user and the request's origin.
    pub remember: bool,
    /// Set for the fields of `elicitation_config`, which only the user may fill.
    pub elicited: Option<Elicited>,
    /// Set by `choices`: the field takes a name, and this finds the value that the name stands for.
    pub lookup: Option<Arc<Lookup>>,
    /// The only earlier values that "it" or "them" may stand for here, such as `create_vendor.result.id`.
    pub refers_to: Option<Vec<String>>,
    /// If it is a list of objects, their properties. See [`Self::has_rows`].
    pub columns: Vec<Field>,
    /// The JSON Schema of its whole value.
    pub schema: Value,
    /// `schema`, compiled on first use.
    pub(crate) validator: LazyValidator,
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

impl Field {
    /// Its name, less the `_id` if it has `choices`, since people then give a name and not an id.
    pub fn spoken_name(&self) -> &str {
        if let Some(noun) = self.lookup.as_ref().and_then(|lookup| lookup.imported_noun.as_ref()) {
            return noun;
        }
        let without_id = ["_id", "_ids", "Id", "Ids"].iter().find_map(|ending| self.name.strip_suffix(ending));
        without_id.filter(|name| self.lookup.is_some() && !name.is_empty()).unwrap_or(&self.name)
    }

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
        let list = type_of(schema) == Some("array") && Kind::of(&schema["items"]) != Kind::Json;
        let item = if list { &schema["items"] } else { schema };
        let text = |key: &str| schema[key].as_str().map(|text| text.trim().to_owned());
        Self {
            title: text("title").unwrap_or_else(|| title_from(&name)),
            description: text("description").unwrap_or_default(),
            question: None,
            kind: Kind::of(item),
            list,
            nullable: value::allows_null(schema),
            format: item["format"].as_str().map(str::to_owned),
            options: item["enum"].as_array().into_iter().flatten().filter_map(Choice::of_value).collect(),
            default: schema.get("default").filter(|value| !value.is_null()).cloned(),
            need: Need::Optional,
            ask: Ask::Missing,
            ask_declared: false,
            is_folded: false,
            when: None,
            sensitive: super::secrets::by_default(&path, schema),
            remember: false,
            elicited: None,
            lookup: None,
            refers_to: None,
            columns: super::rows::columns_of(schema),
            schema: schema.clone(),
            validator: Arc::default(),
            name,
            path,
        }
    }

    /// The valid value that `raw` stands for, or the reason why there is none.
    ///
    /// If there are `options`, it must be one of them. Null is a value only if the field is `nullable`. Of rows,
    /// only the shape is checked here, since each cell is asked about by itself.
    pub fn read(&self, options: &[Choice], raw: &Value) -> Result<Value, Invalid> {
        if self.has_rows() && !raw.is_null() {
            return self.read_rows(raw, Self::passed_cell);
        }
        value::read(&self.rules(), options, raw)
    }

    /// Checks finished rows against the rules for the whole list, such as `minItems`.
    pub(crate) fn check_rows(&self, rows: &Value) -> Result<(), Invalid> {
        value::check(&self.rules(), rows)
    }

    /// The option, or for a list the options, that the whole of `reply` names or gives the number of.
    pub fn picked(&self, options: &[Choice], reply: &str) -> Option<Value> {
        value::picked(&self.rules(), options, reply)
    }

    /// What a reply picks before it goes on, and the rest of it: "2, but not on Fridays".
    pub fn picked_with_note<'a>(&self, options: &[Choice], reply: &'a str) -> Option<(Value, &'a str)> {
        value::picked_with_note(&self.rules(), options, reply)
    }

    fn rules(&self) -> Rules<'_> {
        Rules {
            name: &self.name,
            depth: self.path.len(),
            kind: self.kind,
            list: self.list,
            nullable: self.nullable,
            format: self.format.as_deref(),
            schema: &self.schema,
            validator: &self.validator,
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
pub(super) fn is_flattened(schema: &Value) -> bool {
    schema["properties"].as_object().is_some_and(|properties| !properties.is_empty())
        && matches!(schema["additionalProperties"], Value::Null | Value::Bool(false))
}
