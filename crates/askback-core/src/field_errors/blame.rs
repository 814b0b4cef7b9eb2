//! Traces a backend's name for a value back to the fields that it was made from.

use heck::ToSnakeCase;

use super::steps;
use crate::toolset::{Action, Field, Need, Tool};

/// A field, and the steps to the faulty part of its value.
type Blamed<'a> = (&'a Field, Vec<String>);

pub(super) struct Blame<'a> {
    tool: &'a Tool,
    /// The declared body's and query's values: the steps to each, and the names that it reads.
    places: Vec<(Vec<String>, Vec<String>)>,
}

impl<'a> Blame<'a> {
    pub fn new(tool: &'a Tool) -> Self {
        let places = if let Action::Http(request) = &tool.action { request.places() } else { Vec::new() };
        let places =
            places.into_iter().map(|place| (place.keys.iter().flat_map(|key| steps(key)).collect(), place.reads));
        Self { tool, places: places.collect() }
    }

    pub fn fields(&self, path: &[String]) -> Vec<Blamed<'a>> {
        if path.is_empty() {
            return Vec::new();
        }
        let found = [exactly as Likeness, loosely].into_iter().find_map(|same| {
            let by_name = |skipped| Some(self.named(path, skipped, same)).filter(|fields| !fields.is_empty());
            // Rails takes `{vendor: {name}}`, and then speaks of `name` alone.
            self.placed(path, 0, same)
                .or_else(|| self.placed(path, 1, same))
                .or_else(|| by_name(0))
                .or_else(|| by_name(1))
        });
        match (found, path) {
            (Some(found), _) if !found.is_empty() => found,
            // JSON:API points into its envelope, which a tool's own names leave out.
            (_, [data, part, rest @ ..]) if data == "data" && (part == "attributes" || part == "relationships") => {
                self.fields(rest)
            }
            _ => Vec::new(),
        }
    }

    /// None if nothing is declared at `path`. Empty if what is declared there comes from no field.
    fn placed(&self, path: &[String], skipped: usize, same: Likeness) -> Option<Vec<Blamed<'a>>> {
        let mut found = None;
        for (keys, reads) in &self.places {
            let Some(keys) = keys.get(skipped..).filter(|keys| overlap(keys, path, same)) else { continue };
            let within = path.get(keys.len()..).unwrap_or_default();
            let named = |read: &String| self.named(&steps(read).chain(within.to_vec()).collect::<Vec<_>>(), 0, same);
            let fields: Vec<_> = reads.iter().flat_map(named).collect();
            // With no key left to compare, only a field of that very name shows that this place is meant.
            if !keys.is_empty() || (!fields.is_empty() && fields.iter().all(|(_, rest)| rest.len() < within.len())) {
                found.get_or_insert_with(Vec::new).extend(fields);
            }
        }
        found
    }

    /// The field at or around `path`. Of a whole object's fields, the required ones, if it has any.
    fn named(&self, path: &[String], skipped: usize, same: Likeness) -> Vec<Blamed<'a>> {
        let blamed = self.tool.fields.iter().filter_map(|field| {
            let own: Vec<_> = steps(&field.name).skip(skipped).collect();
            let is_meant = !own.is_empty() && overlap(&own, path, same);
            is_meant.then(|| (field, path.get(own.len()..).unwrap_or_default().to_vec()))
        });
        let (required, others): (Vec<_>, _) =
            blamed.partition(|(field, _)| matches!(field.need, Need::Required | Need::RequiredWithin(_)));
        if required.is_empty() { others } else { required }
    }
}

type Likeness = fn(&str, &str) -> bool;

/// One path is the other, or leads into it.
fn overlap(ours: &[String], theirs: &[String], same: Likeness) -> bool {
    ours.iter().zip(theirs).all(|(ours, theirs)| same(ours, theirs))
}

fn exactly(ours: &str, theirs: &str) -> bool {
    ours == theirs
}

/// Rails says `address` for `address_attributes`, and `owner` for `owner_id`. Others change a name's case.
pub(super) fn loosely(ours: &str, theirs: &str) -> bool {
    let (ours, theirs) = (ours.to_snake_case(), theirs.to_snake_case());
    matches!(ours.strip_prefix(&theirs), Some("" | "_attributes" | "_id"))
}
