//! What a backend says is wrong with a request, and which of a tool's fields that is about.

mod blame;
mod shapes;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::{
    text::upper_first,
    toolset::{Ask, Field, Tool},
    value::{self, Arguments},
};

/// The most errors that are put into words. The rest are counted.
const MOST_SAID: usize = 50;
/// The most characters of one error that are passed on.
const LONGEST_ERROR: usize = 300;
/// Words that open an error which leaves out its subject, as Rails's do: "has already been taken".
const VERBS: [&str; 13] =
    ["is", "isn't", "has", "was", "must", "can", "can't", "can\u{2019}t", "cannot", "does", "doesn't", "should", "may"];

/// The errors in a reply from one of the common frameworks, or from a service that follows RFC 9457 or JSON:API.
#[derive(Clone, Debug)]
pub struct FieldErrors {
    headline: Option<String>,
    complaints: Vec<Complaint>,
}

#[derive(Clone, Debug)]
struct Complaint {
    /// The backend's name for the value, step by step. Empty if it is about the whole request.
    path: Vec<String>,
    text: String,
}

impl FieldErrors {
    /// Reads the body of a refusal.
    pub fn read(body: &Value) -> Self {
        Self { headline: shapes::headline(body).map(sentence), complaints: shapes::complaints(body) }
    }

    /// The reasons by field name, if there are any and the user can put every one of them right.
    pub fn by_field(&self, tool: &Tool, arguments: &Arguments) -> Option<IndexMap<String, String>> {
        let is_askable = |field: &Field| field.ask != Ask::Never && field.applies_to(arguments);
        let blame = blame::Blame::new(tool);
        let mut reasons: IndexMap<String, IndexSet<String>> = IndexMap::new();
        for complaint in &self.complaints {
            let mut blamed = blame.fields(&complaint.path);
            blamed.retain(|(field, _)| is_askable(field));
            if blamed.is_empty() {
                return None;
            }
            for (field, within) in blamed {
                let (name, within) = cell_at(field, &within, arguments).unwrap_or((field.name.clone(), &within));
                reasons.entry(name).or_default().insert(part_named(within) + &sentence(&complaint.text));
            }
        }
        let reasons = reasons.into_iter().map(|(name, reasons)| (name, joined(reasons.into_iter())));
        (!self.complaints.is_empty()).then(|| reasons.collect())
    }

    /// All that the backend said, as sentences.
    pub fn in_words(&self) -> Option<String> {
        let said = self.complaints.iter().map(|Complaint { path, text }| match path.is_empty() {
            true => sentence(text),
            false => format!("`{}`: {}", shortened(&path.join(".")), sentence(text)),
        });
        // Laravel's headline repeats its first error.
        let is_repeat = |headline: &String| {
            self.complaints.first().is_some_and(|first| headline.starts_with(&sentence(&first.text)))
        };
        let all: Vec<_> =
            self.headline.clone().filter(|headline| !is_repeat(headline)).into_iter().chain(said).collect();
        (!all.is_empty()).then(|| joined(all.into_iter()))
    }
}

/// The name of the cell that the steps `within` a table lead to, and any steps beyond it. A whole row is its first cell.
fn cell_at<'a>(field: &Field, within: &'a [String], arguments: &Arguments) -> Option<(String, &'a [String])> {
    let (row, steps) = within.split_first().filter(|_| field.has_rows())?;
    let row = row
        .parse()
        .ok()
        .filter(|row: &usize| value::at(arguments, &field.path).and_then(|rows| rows.get(row)).is_some())?;
    let askable = || field.columns.iter().filter(|column| column.ask != Ask::Never);
    let is_named = |column: &&Field| {
        steps.len() >= column.path.len()
            && column.path.iter().zip(steps).all(|(ours, theirs)| blame::loosely(ours, theirs))
    };
    match askable().find(is_named) {
        Some(column) => Some((field.cell_name(row, column), &steps[column.path.len()..])),
        None => Some((field.cell_name(row, askable().next()?), steps)),
    }
}

fn joined(sentences: impl ExactSizeIterator<Item = String>) -> String {
    let more = sentences.len().checked_sub(MOST_SAID).filter(|more| *more > 0);
    sentences.take(MOST_SAID).chain(more.map(|more| format!("(And {more} more.)"))).collect::<Vec<_>>().join(" ")
}

/// Which part of a list or object is meant, counting as people do: "Item 2, quantity: ".
fn part_named(within: &[String]) -> String {
    let step = |step: &String| step.parse::<u32>().map_or(step.clone(), |at| format!("item {}", u64::from(at) + 1));
    let steps: Vec<_> = within.iter().map(step).collect();
    if steps.is_empty() { String::new() } else { upper_first(&shortened(&steps.join(", "))) + ": " }
}

fn sentence(text: &str) -> String {
    // Pydantic puts this before a validator's own words.
    let text = shortened(text.strip_prefix("Value error, ").unwrap_or(text));
    let first = text.split(' ').next().unwrap_or_default();
    let text = match first {
        _ if VERBS.contains(&first) => format!("It {text}"),
        // Anything else may be a name or an address, whose spelling matters.
        _ if first.chars().all(char::is_lowercase) => upper_first(&text),
        _ => text,
    };
    if text.ends_with(['.', '!', '?', '\u{3002}', '\u{2026}']) { text } else { text + "." }
}

/// One line, of limited length.
fn shortened(text: &str) -> String {
    let mut letters = text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST_ERROR).collect();
    if letters.next().is_some() { start + "\u{2026}" } else { start }
}

/// The steps of `lines.0.sku` or `lines[0][sku]`.
fn steps(name: &str) -> impl Iterator<Item = String> {
    name.split(['.', '[', ']']).filter(|step| !step.is_empty()).map(str::to_owned)
}
