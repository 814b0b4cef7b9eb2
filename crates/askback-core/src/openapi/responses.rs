//! What an operation answers with: which media types, and whether a list of things that have names.

use serde_json::Value;

use super::{Document, entries, list};

/// Where a row has its name, best first.
const LABELS: [&str; 8] = ["name", "title", "label", "display_name", "displayName", "display", "username", "login"];
/// How many schemas deep `allOf` and its like are followed.
const MOST_DEPTH: usize = 4;
/// The most alternatives or properties that are looked at in one place.
const MOST_PARTS: usize = 16;

/// The list in a reply.
#[derive(Clone)]
pub(super) struct Listing<'a> {
    /// Its key, unless it is the whole reply.
    pub key: Option<&'a str>,
    row: &'a Value,
}

impl Document {
    fn successes<'a>(&'a self, operation: &'a Value) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let responses = entries(&operation["responses"]).filter(|(status, _)| status.starts_with('2'));
        responses.filter_map(|(_, response)| self.follow(response).ok()).flat_map(|own| entries(&own["content"]))
    }

    /// Its `Accept`, if JSON is not among its replies. Its errors may still be JSON.
    pub(super) fn accept(&self, operation: &Value) -> Option<String> {
        let is_plain = |name: &&str| name.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
        let names = self.successes(operation).map(|(name, _)| name.as_str()).filter(is_plain);
        let names: Vec<_> = names.take(MOST_PARTS).collect();
        let takes_json = |name: &&str| name.starts_with("application/json") || *name == "*/*";
        (!names.is_empty() && !names.iter().any(takes_json))
            .then(|| format!("{}, application/json;q=0.5", names.join(", ")))
    }

    pub(super) fn listing<'a>(&'a self, operation: &'a Value) -> Option<Listing<'a>> {
        let (_, media) = self.successes(operation).find(|(name, _)| name.contains("json") || *name == "*/*")?;
        let items = |schema: &'a Value| self.parts(schema, MOST_DEPTH).into_iter().find_map(|part| part.get("items"));
        if let Some(row) = items(&media["schema"]) {
            return Some(Listing { key: None, row });
        }
        // A thing that has an id of its own is no list, whatever lists it holds.
        let is_a_thing = self.property(&media["schema"], "id").is_some();
        let properties =
            self.parts(&media["schema"], MOST_DEPTH).into_iter().flat_map(|part| entries(&part["properties"]));
        let mut lists =
            properties.take(MOST_PARTS).filter_map(|(key, own)| Some(Listing { key: Some(key), row: items(own)? }));
        lists.next().filter(|_| !is_a_thing && lists.next().is_none())
    }

    /// Where a row of `listing` has its name.
    pub(super) fn label_in(&self, listing: &Listing<'_>) -> Option<String> {
        let within = |row: &Value| LABELS.into_iter().find(|key| self.property(row, key).is_some());
        let nested = || Some(format!("attributes.{}", within(self.property(listing.row, "attributes")?)?));
        within(listing.row).map(str::to_owned).or_else(nested)
    }

    pub(super) fn row_has(&self, listing: &Listing<'_>, key: &str) -> bool {
        self.property(listing.row, key).is_some()
    }

    fn property<'a>(&'a self, schema: &'a Value, key: &str) -> Option<&'a Value> {
        self.parts(schema, MOST_DEPTH).into_iter().find_map(|part| part["properties"].get(key))
    }

    /// `schema`, and those that it is made of.
    fn parts<'a>(&'a self, schema: &'a Value, depth: usize) -> Vec<&'a Value> {
        let Ok(schema) = self.follow(schema) else { return Vec::new() };
        let inner = list(&schema["allOf"]).iter().take(if depth == 0 { 0 } else { MOST_DEPTH });
        [schema].into_iter().chain(inner.flat_map(|part| self.parts(part, depth - 1))).collect()
    }
}
