//! Which parts of a request come from its arguments, and which are the same in every call.

use super::body::Tree;
use super::{Plan, Request};
use crate::declaration::Method;

impl Request {
    pub(crate) fn method(&self) -> Method {
        match &*self.plan {
            Plan::Declared(parts) => parts.method,
            Plan::Imported(operation) => operation.method,
        }
    }

    /// The fields whose values go in its path.
    pub(crate) fn names_in_path(&self) -> Vec<&str> {
        match &*self.plan {
            Plan::Declared(parts) => parts.address.names_in_path(),
            Plan::Imported(operation) => operation.layout.path.iter().map(|(_, slot)| slot.argument.as_str()).collect(),
        }
    }

    /// Whether its address goes on with fixed words after its last value, or has a fixed query. Credentials aside.
    pub(crate) fn has_constants_after_its_values(&self) -> bool {
        let has_words = |end: &str| end.trim_end_matches(".json").contains(char::is_alphanumeric);
        match &*self.plan_without_credentials {
            Plan::Declared(parts) => {
                parts.address.after_last_value().is_some_and(has_words) || !constant_keys(&parts.query, "").is_empty()
            }
            Plan::Imported(operation) => !operation.layout.path.is_empty() && has_words(&operation.layout.path_end),
        }
    }

    /// The keys of its body that have a value even when no argument does.
    pub(crate) fn constant_body_keys(&self) -> Vec<&str> {
        match &*self.plan {
            Plan::Declared(parts) => parts.payload.declared.iter().flat_map(|body| constant_keys(body, "")).collect(),
            // A field that is required and may be null is sent as null, which clears it.
            Plan::Imported(operation) => {
                let blanks = operation.layout.content.iter().flat_map(|content| &content.blanks);
                blanks.filter(|(_, blank)| blank.is_null()).map(|(key, _)| key.as_str()).collect()
            }
        }
    }
}

/// `key` is the one that `tree` stands under.
fn constant_keys<'a>(tree: &'a Tree, key: &'a str) -> Vec<&'a str> {
    match tree {
        Tree::Mapping(entries) => entries.iter().flat_map(|(key, tree)| constant_keys(tree, key)).collect(),
        Tree::List(items) => items.iter().flat_map(|item| constant_keys(item, key)).collect(),
        Tree::Fixed(_) => vec![key],
        Tree::Text(text) if text.is_fixed() => vec![key],
        // `{{ user.id }}` or `{{ state | default('closed') }}`, but not a remark such as "Changed by {{ user.id }}".
        Tree::Text(text) if text.template.is_lone() && text.has_value_without_arguments() => vec![key],
        Tree::Text(_) | Tree::Omitted => Vec::new(),
    }
}
