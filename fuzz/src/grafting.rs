//! Changes a YAML or JSON input as a tree. Most changes to its bytes get no further than the parser.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Map, Value};

/// Schema keywords with values at the edges, which no sample that loads could hold together.
const KEYWORDS: &str = include_str!("../samples/keywords.yaml");
/// How much a text may grow in one change.
const MOST_ADDED_BYTES: usize = 32;

/// The mappings from which entries are grafted into an input.
pub struct Stock(Vec<Map<String, Value>>);

impl Stock {
    /// Every mapping in these files, and the schema keywords.
    pub fn of(files: &[&str]) -> Self {
        let mut mappings = Vec::new();
        for file in files.iter().chain([&KEYWORDS]) {
            let tree = tree_of(file.as_bytes()).expect("the sample is YAML");
            mappings.extend(pointers(&tree).iter().filter_map(|at| tree.pointer(at)?.as_object().cloned()));
        }
        mappings.retain(|mapping| !mapping.is_empty());
        Self(mappings)
    }

    /// Changes `data[..size]` and gives its new size. One change in four is libFuzzer's own.
    pub fn mutate(&self, data: &mut [u8], size: usize, most: usize, dice: u32) -> usize {
        let rng = &mut Rng::with_seed(dice.into());
        let tree = (rng.u8(..4) > 0).then(|| tree_of(&data[..size])).flatten();
        let changed = tree.and_then(|mut tree| {
            let at = rng.choice(pointers(&tree))?;
            self.change(tree.pointer_mut(&at)?, at.rsplit('/').next()?, rng)?;
            Some(tree.to_string()).filter(|text| text.len() <= most)
        });
        let Some(text) = changed else { return fuzzer_mutate(data, size, most) };
        data[..text.len()].copy_from_slice(text.as_bytes());
        text.len()
    }

    fn change(&self, node: &mut Value, key: &str, rng: &mut Rng) -> Option<()> {
        match (&mut *node, rng.u8(..8)) {
            (Value::String(text), 0..4) => *text = reworded(text),
            (Value::Object(entries), 0..5) => {
                // A mapping that shares a key with this one is likely to be of its kind.
                let alike = self.0.iter().filter(|other| other.keys().any(|key| entries.contains_key(key)));
                let donor = rng.choice(alike.collect::<Vec<_>>()).or_else(|| rng.choice(&self.0))?;
                let (key, value) = rng.choice(donor)?;
                entries.insert(key.clone(), value.clone());
            }
            (Value::Object(entries), roll @ 5..7) => {
                let key = rng.choice(entries.keys())?.clone();
                let value = entries.shift_remove(&key)?;
                entries.extend((roll == 5).then(|| (reworded(&key), value)));
            }
            (Value::Array(items), 0..2) => items.push(rng.choice(items.iter())?.clone()),
            (Value::Array(items), 2..4) => drop(items.remove(rng.choice(0..items.len())?)),
            (_, roll) => {
                let namesakes = self.0.iter().filter_map(|other| other.get(key)).filter(|_| roll < 7);
                let any = |rng: &mut Rng| rng.choice(&self.0).and_then(|donor| rng.choice(donor.values()));
                *node = rng.choice(namesakes.collect::<Vec<_>>()).or_else(|| any(rng))?.clone();
            }
        }
        Some(())
    }
}

fn tree_of(bytes: &[u8]) -> Option<Value> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let yaml = || serde_saphyr::from_str_with_options(str::from_utf8(bytes).ok()?, options).ok();
    serde_json::from_slice(bytes).ok().or_else(yaml)
}

/// The JSON Pointer of every node.
fn pointers(tree: &Value) -> Vec<String> {
    let mut found = vec![(String::new(), tree)];
    let mut next = 0;
    while let Some((at, node)) = found.get(next).cloned() {
        let items = node.as_array().into_iter().flatten().enumerate().map(|(place, item)| (place.to_string(), item));
        let entries = node.as_object().into_iter().flatten();
        let entries = entries.map(|(key, value)| (key.replace('~', "~0").replace('/', "~1"), value));
        found.extend(items.chain(entries).map(|(step, inner)| (format!("{at}/{step}"), inner)));
        next += 1;
    }
    found.into_iter().map(|(at, _)| at).collect()
}

fn reworded(text: &str) -> String {
    let mut bytes = [text.as_bytes(), &[0; MOST_ADDED_BYTES]].concat();
    let size = fuzzer_mutate(&mut bytes, text.len(), text.len() + MOST_ADDED_BYTES);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
