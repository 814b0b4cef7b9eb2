//! Where a request's declared body and query put each argument.

use super::body::Tree;
use super::{Plan, Request};

/// One value of a declared body or query.
pub(crate) struct Place {
    /// The keys that lead to it.
    pub keys: Vec<String>,
    /// The names that it is made from, with their attributes: `address.city`.
    pub reads: Vec<String>,
}

impl Request {
    pub(crate) fn places(&self) -> Vec<Place> {
        let parts = match &*self.plan {
            Plan::Declared(parts) => parts,
            Plan::Imported(operation) => {
                let body = operation.layout.content.iter().flat_map(|content| &content.slots);
                let slots = body.chain(&operation.layout.query).filter(|slot| !slot.name.is_empty());
                return slots
                    .map(|slot| Place { keys: vec![slot.name.clone()], reads: vec![slot.argument.clone()] })
                    .collect();
            }
        };
        let mut places = Vec::new();
        for tree in parts.payload.declared.iter().chain([&parts.query]) {
            collect(tree, Vec::new(), &mut places);
        }
        places
    }
}

fn collect(tree: &Tree, keys: Vec<String>, places: &mut Vec<Place>) {
    let under = |key: String| [keys.as_slice(), &[key]].concat();
    match tree {
        Tree::Mapping(entries) => entries.iter().for_each(|(key, tree)| collect(tree, under(key.clone()), places)),
        Tree::List(items) => {
            items.iter().enumerate().for_each(|(at, tree)| collect(tree, under(at.to_string()), places));
        }
        Tree::Text(text) => places.push(Place { keys, reads: text.template.paths().iter().cloned().collect() }),
        Tree::Fixed(_) | Tree::Omitted => places.push(Place { keys, reads: Vec::new() }),
    }
}
