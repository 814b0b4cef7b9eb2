//! A schema with nothing left to look up or combine, which is what fields are made from.
//!
//! Where one can't say all that the document does, it allows more: the backend has the last word.

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use crate::{template::text_of, value};

#[derive(Clone, Default)]
pub(super) struct Shape {
    /// Null aside. Empty if any is allowed.
    pub types: Vec<&'static str>,
    pub nullable: bool,
    /// Null is among its options. A caller may then pass null, but it is never sent in place of a required value.
    pub lists_null: bool,
    pub read_only: bool,
    pub is_file: bool,
    /// Empty if any value is allowed.
    pub options: Vec<Value>,
    /// It is sent only for a required value. For any other, the backend applies its own.
    pub default: Option<Value>,
    /// Those that are copied as they are.
    pub keywords: Map<String, Value>,
    pub properties: IndexMap<String, Shape>,
    pub required: IndexSet<String>,
    /// It says that it takes keys beyond its properties.
    pub is_open: bool,
    pub items: Option<Box<Shape>>,
}

impl Shape {
    pub fn of(kind: &'static str) -> Self {
        Self { types: vec![kind], ..Self::default() }
    }

    pub fn may_be(&self, kind: &str) -> bool {
        self.types.contains(&kind)
    }

    pub fn is_scalar(&self) -> bool {
        !self.may_be("object") && !self.may_be("array")
    }

    pub fn holds_files(&self) -> bool {
        self.is_file || self.items.as_ref().is_some_and(|items| items.is_file)
    }

    /// Adds the rules of a schema that holds too. Where both have a keyword, its own stays.
    pub fn and(&mut self, other: Self) {
        if self.types.is_empty() || other.types.iter().any(|kind| self.may_be(kind)) && self.types.len() > 1 {
            self.types = other.types;
        }
        if self.options.is_empty() {
            self.options = other.options;
        } else if !other.options.is_empty() {
            let others: IndexSet<_> = other.options.iter().collect();
            if self.options.iter().any(|option| others.contains(option)) {
                self.options.retain(|option| others.contains(option));
            }
        }
        self.nullable |= other.nullable;
        self.lists_null |= other.lists_null;
        self.read_only |= other.read_only;
        self.is_file |= other.is_file;
        self.is_open |= other.is_open;
        self.required.extend(other.required);
        self.default = self.default.take().or(other.default);
        for (key, value) in other.keywords {
            self.keywords.entry(key).or_insert(value);
        }
        for (name, property) in other.properties {
            self.properties.entry(name).or_default().and(property);
        }
        if let Some(items) = other.items {
            self.items.get_or_insert_default().and(*items);
        }
    }

    /// Allows what either does.
    pub fn or(mut self, other: Self) -> Self {
        self.required = match (self.may_be("object"), other.may_be("object")) {
            (true, false) if !other.types.is_empty() => self.required,
            (false, true) if !self.types.is_empty() => other.required,
            _ => self.required.into_iter().filter(|name| other.required.contains(name)).collect(),
        };
        self.types = either(self.types, other.types);
        self.options = either(self.options, other.options);
        self.nullable |= other.nullable;
        self.lists_null |= other.lists_null;
        self.read_only &= other.read_only;
        self.is_file &= other.is_file;
        self.default = self.default.filter(|own| Some(own) == other.default.as_ref());
        self.is_open |= other.is_open;
        self.keywords.retain(|key, value| key == "description" || other.keywords.get(key) == Some(value));
        for (name, property) in other.properties {
            match self.properties.get_mut(&name) {
                Some(own) => *own = std::mem::take(own).or(property),
                None => drop(self.properties.insert(name, property)),
            }
        }
        self.items = match (self.items, other.items) {
            (Some(own), Some(other)) => Some(Box::new(own.or(*other))),
            (own, other) => own.or(other),
        };
        self
    }

    /// As [`Self::into_schema`], with its default or else its only option, if that is a value it allows.
    pub fn into_required_schema(mut self) -> Value {
        let only_option = || self.options.first().filter(|_| self.options.len() == 1 && !self.nullable).cloned();
        let default = self.default.clone().or_else(only_option);
        // A lone `true` is how a document asks for consent, which nobody may give for the user.
        let default = default.filter(|default| self.default.take().is_some() || *default != true);
        let default =
            default.and_then(|default| if self.is_scalar() { as_option(&default, &self.types) } else { Some(default) });
        let mut schema = self.into_schema();
        let is_allowed = |default: &Value| value::compile(&schema).is_ok_and(|rules| rules.is_valid(default));
        if let Some(default) = default.filter(|default| !value::is_blank(default)).filter(is_allowed) {
            schema["default"] = default;
        }
        schema
    }

    /// As JSON Schema, without the properties that only the backend sets.
    pub fn into_schema(mut self) -> Value {
        if self.may_be("number") {
            self.types.retain(|kind| *kind != "integer");
        }
        // "A number or text" is read best as a value with no type.
        if self.types.len() > 1 && self.is_scalar() && self.may_be("string") {
            self.types.clear();
        }
        // The type may have come from one part of a combination, and the options from another.
        self.options = self.options.iter().filter_map(|option| as_option(option, &self.types)).collect();
        let mut schema = Map::new();
        let is_mixed = self.types.len() > 1;
        self.types.extend((self.nullable && !self.types.is_empty()).then_some("null"));
        match self.types[..] {
            [] => {}
            [kind] => drop(schema.insert("type".into(), kind.into())),
            _ => drop(schema.insert("type".into(), json!(self.types))),
        }
        schema.extend(self.keywords);
        if !self.options.is_empty() {
            // A listed value is allowed even where the document's own format, pattern or bounds rule it out.
            schema.retain(|key, _| key == "type" || key == "description");
            self.options.extend(self.nullable.then_some(Value::Null));
            schema.insert("enum".into(), self.options.into());
        }
        if self.types.contains(&"array") {
            schema.insert("items".into(), self.items.unwrap_or_default().into_schema());
        }
        self.properties.retain(|_, property| !property.read_only);
        if !self.properties.is_empty() {
            let required: Vec<_> =
                self.properties.keys().filter(|name| self.required.contains(*name)).cloned().collect();
            let properties = self.properties.into_iter().map(|(name, property)| {
                let schema =
                    if required.contains(&name) { property.into_required_schema() } else { property.into_schema() };
                (name, schema)
            });
            schema.insert("properties".into(), properties.collect());
            schema.extend((!required.is_empty()).then(|| ("required".into(), required.into())));
            // This keeps it one field, which a value that need not be an object has to be.
            schema.extend((self.is_open || is_mixed).then(|| ("additionalProperties".into(), true.into())));
        }
        schema.into()
    }
}

/// The option as one of `types`. Documents often write `1` among texts and `"1"` among numbers.
pub(super) fn as_option(option: &Value, types: &[&str]) -> Option<Value> {
    let option = match (option, types) {
        (Value::Null, _) | (_, ["array" | "object"]) => return None,
        (_, ["string"]) => text_of(option).into(),
        (Value::String(text), ["integer" | "number" | "boolean"]) => serde_json::from_str(text).ok()?,
        _ => option.clone(),
    };
    let is_of = |kind: &&str| match *kind {
        "string" => option.is_string(),
        "integer" => option.as_f64().is_some_and(|number| number.fract() == 0.0),
        "number" => option.is_number(),
        "boolean" => option.is_boolean(),
        "array" => option.is_array(),
        _ => option.is_object(),
    };
    (types.is_empty() || types.iter().any(is_of)).then_some(option)
}

/// The union of two lists, of which an empty one stands for everything.
fn either<T: Eq + Hash>(one: Vec<T>, other: Vec<T>) -> Vec<T> {
    if one.is_empty() || other.is_empty() {
        return Vec::new();
    }
    one.into_iter().chain(other).collect::<IndexSet<_>>().into_iter().collect()
}
