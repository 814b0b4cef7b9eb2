//! The things that an earlier call was about: what it made or touched, or each row that it listed.

use serde_json::{Map, Value};

use super::names::{Meaning, Part, nouns_of, singular_words};
use crate::{
    outcome::Done,
    toolset::{Ask, Field, Tool, is_secret_name},
    value,
};

/// The most rows of one result, and the most values of one thing.
const MOST_ROWS: usize = 50;
const MOST_FACTS: usize = 64;
/// Longer text in a result is no name and no id.
const LONGEST_TEXT: usize = 200;
/// Keys under which a result has what it is about.
const WRAPPERS: [&str; 6] = ["data", "items", "results", "result", "records", "rows"];

/// Something that the user may point back to.
pub(super) struct Thing {
    /// How many remembered calls have come since its own.
    pub age: usize,
    /// The name of that call's tool.
    pub tool: String,
    pub nouns: Vec<String>,
    /// The words of that tool's description, which may have another name for what it makes.
    pub described_as: Vec<String>,
    pub facts: Vec<Fact>,
    /// Its result had more rows than are remembered.
    pub has_unseen_siblings: bool,
}

/// One value of a thing.
pub(super) struct Fact {
    /// As `refers_to` spells it: `vendor_name`, or `result.id`.
    pub path: String,
    pub meaning: Meaning,
    pub value: Value,
    /// What the user calls it, if it was looked up.
    pub label: Option<String>,
}

impl Thing {
    pub fn all_of(tool: &Tool, done: &Done, age: usize) -> Vec<Self> {
        let nouns = nouns_of(tool);
        let given = |field: &Field| {
            let value = value::at(&done.arguments, &field.path).filter(|value| !value::is_blank(value))?.clone();
            let label = done.labels.get(&field.name).cloned();
            Some(Fact { path: field.name.clone(), meaning: Meaning::of(&field.name, &nouns), value, label })
        };
        // Another server's tool may give its JSON as text.
        let parsed = done.result.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
        let rows = rows_of(parsed.as_ref().unwrap_or(&done.result), &nouns);
        let thing = |row: Option<&Map<String, Value>>| {
            let mut facts: Vec<_> =
                tool.fields.iter().filter(|field| may_be_remembered(field)).filter_map(given).collect();
            row.into_iter().for_each(|row| add_facts(row, "", &nouns, &mut facts));
            facts.truncate(MOST_FACTS);
            Self {
                age,
                tool: tool.name.clone(),
                nouns: nouns.clone(),
                described_as: singular_words(&tool.description),
                facts,
                has_unseen_siblings: rows.len() > MOST_ROWS,
            }
        };
        match rows.is_empty() {
            true => vec![thing(None)],
            false => rows.iter().take(MOST_ROWS).map(|row| thing(Some(row))).collect(),
        }
    }

    /// What a person would call it.
    pub fn name(&self) -> Option<String> {
        let own = self.facts.iter().filter(|fact| fact.meaning.belongs_to_any(&self.nouns));
        let mut names = own.filter_map(|fact| match fact.meaning.part {
            Part::Name => fact.value.as_str(),
            _ => fact.label.as_deref(),
        });
        names.next().map(str::to_owned)
    }
}

pub(super) fn may_be_remembered(field: &Field) -> bool {
    !field.sensitive && !field.takes_files() && field.elicited.is_none() && field.ask != Ask::Never
}

/// The objects that a result is about: itself, the items of its list, or what it wraps.
fn rows_of<'a>(result: &'a Value, nouns: &[String]) -> Vec<&'a Map<String, Value>> {
    match result {
        Value::Array(items) => items.iter().filter_map(Value::as_object).take(MOST_ROWS + 1).collect(),
        Value::Object(members) => {
            let wraps = |(key, inner): &(&String, &Value)| {
                let is_wrapper = WRAPPERS.contains(&key.as_str()) || Meaning::of(key, &[]).belongs_to_any(nouns);
                is_wrapper && (inner.is_array() || inner.is_object())
            };
            let wrapped = members.iter().find(wraps).filter(|_| !members.contains_key("id"));
            wrapped.map_or_else(|| vec![members], |(_, inner)| rows_of(inner, nouns))
        }
        _ => Vec::new(),
    }
}

/// Adds the short values of `row`, and of the objects directly inside it. A backend may give back secrets of its own.
fn add_facts(row: &Map<String, Value>, parent: &str, nouns: &[String], facts: &mut Vec<Fact>) {
    for (key, inner) in row.iter().take(MOST_FACTS).filter(|(key, _)| !is_secret_name(key)) {
        let name = format!("{parent}{key}");
        match inner {
            Value::Object(members) if parent.is_empty() => add_facts(members, &format!("{key}."), nouns, facts),
            Value::String(text) if text.is_empty() || text.len() > LONGEST_TEXT => {}
            Value::String(_) | Value::Number(_) => facts.push(Fact {
                path: format!("result.{name}"),
                meaning: Meaning::of(&name, nouns),
                value: inner.clone(),
                label: None,
            }),
            _ => {}
        }
    }
}
