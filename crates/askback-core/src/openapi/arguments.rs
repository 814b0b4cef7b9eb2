//! The arguments of one operation's tool, gathered from its credentials, its parameters and its body.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::names;
use super::shape::Shape;
use crate::toolset::{Field, Need, Tool};

/// How much an operation needs an argument, least first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Want {
    Optional,
    /// It must be sent, but may be null.
    Nullable,
    Required,
    Credential,
}

impl Want {
    pub fn required_if(is_required: bool) -> Self {
        if is_required { Self::Required } else { Self::Optional }
    }
}

struct Argument {
    shape: Shape,
    want: Want,
}

#[derive(Default)]
pub(super) struct Arguments {
    by_name: IndexMap<String, Argument>,
    /// Their names, by what the backend calls them. One that askback has named shares its value with no other.
    sent_as: HashMap<String, Vec<String>>,
    numbers: names::Numbers,
    /// The names of those that say how the request is made, and not what it is for.
    folded: HashSet<String>,
}

impl Arguments {
    /// The name of the argument for what the backend calls `name`. A name used in two places is one argument.
    pub fn add(&mut self, name: &str, mut shape: Shape, want: Want) -> String {
        let can_share = |other: &Shape| other.is_scalar() && shape.is_scalar() || other.types == shape.types;
        let same = self.sent_as.get(name).into_iter().flatten().find(|other| can_share(&self.by_name[*other].shape));
        let Some(argument) = same.cloned() else {
            let argument = self.add_own(name, shape, want);
            self.sent_as.entry(name.to_owned()).or_default().push(argument.clone());
            return argument;
        };
        let earlier = &mut self.by_name[&argument];
        // The body comes last, and it alone cares about the type.
        std::mem::swap(&mut earlier.shape, &mut shape);
        if shape.types == earlier.shape.types || earlier.shape.types.is_empty() {
            earlier.shape.and(shape);
        }
        if want > earlier.want {
            earlier.want = want;
        }
        argument
    }

    /// Keeps an argument out of forms and readings unless it is needed or named.
    pub fn fold(&mut self, argument: &str) {
        self.folded.insert(argument.to_owned());
    }

    /// Adds one that goes to one place only, called `name` if that is free.
    pub fn add_own(&mut self, name: &str, shape: Shape, want: Want) -> String {
        let name = self
            .numbers
            .unique(&names::valid(name, "_-").unwrap_or("value".into()), |name| self.by_name.contains_key(name));
        self.by_name.insert(name.clone(), Argument { shape, want });
        name
    }

    pub fn into_tool(mut self, name: &str, description: &str) -> Tool {
        // Credentials are named first, so that each has one name in all tools, and listed last.
        self.by_name.sort_by_key(|_, argument| argument.want == Want::Credential);
        let wants: IndexMap<_, _> = self.by_name.iter().map(|(name, argument)| (name.clone(), argument.want)).collect();
        let required: Vec<_> =
            wants.iter().filter(|(_, want)| **want >= Want::Required).map(|(name, _)| name).collect();
        // A written schema does not always show that null is allowed, as when it has no type. Its shape does.
        let mut nullable = HashSet::new();
        for (name, argument) in &self.by_name {
            add_nullable_paths(&argument.shape, vec![name.clone()], &mut nullable);
        }
        let mut schema = json!({ "type": "object" });
        let written = |(name, Argument { shape, want }): (String, Argument)| {
            (name, if want == Want::Required { shape.into_required_schema() } else { shape.into_schema() })
        };
        schema["properties"] = self.by_name.into_iter().map(written).collect::<Value>();
        if !required.is_empty() {
            schema["required"] = json!(required);
        }
        let mut tool = Tool::from_imported_schema(name, description, schema);
        for field in &mut tool.fields {
            field.nullable |= nullable.contains(&field.path);
            field.is_folded = self.folded.contains(&field.path[0]);
            apply_want(field, field.path.first().and_then(|name| wants.get(name)).copied().unwrap_or(Want::Optional));
        }
        tool
    }
}

fn add_nullable_paths(shape: &Shape, path: Vec<String>, paths: &mut HashSet<Vec<String>>) {
    for (name, property) in &shape.properties {
        if property.nullable || property.lists_null || !property.properties.is_empty() {
            add_nullable_paths(property, [&path[..], std::slice::from_ref(name)].concat(), paths);
        }
    }
    if shape.nullable || shape.lists_null {
        paths.insert(path);
    }
}

fn apply_want(field: &mut Field, want: Want) {
    field.remember = want == Want::Credential;
    field.sensitive = field.remember || field.sensitive && field.options.is_empty();
    // Null may clear what is there, so it is not sent unasked.
    if want == Want::Nullable && (field.path.len() == 1 || field.need == Need::RequiredWithin(1)) {
        field.need = if field.path.len() == 1 { Need::Recommended } else { Need::Required };
    }
    field.default.take_if(|_| field.sensitive);
}
