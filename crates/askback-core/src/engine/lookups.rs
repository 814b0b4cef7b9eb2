//! Fields with `choices`: when to look a name up, and what the rows mean for the call.
//!
//! Such a field's known value is a name, or a list of names. Only the arguments hold what the names stand for.

use std::sync::Arc;

use serde_json::Value;

use super::{Survey, decision::Shortfall, survey};
use crate::{
    call::{Call, Known, Source},
    lookup::{self, Finding, Lookup, NoRow, Rows},
    outcome::Arguments,
    question::{State, lower_first},
    toolset::{Ask, Choice, Field, Tool},
    value,
};

/// A lookup that the engine waits for. It goes back with the rows, in [`super::Input::Rows`].
#[derive(Clone, Debug)]
pub struct Search {
    /// The tool to run, and how to read its result.
    pub lookup: Arc<Lookup>,
    /// What to pass the tool.
    pub arguments: Arguments,
    field: String,
    /// The names that the rows are for. An empty one stands for no name yet.
    names: Vec<String>,
    /// What to pass for the whole list, since a backend's own search finds no typo and no id.
    wider: Option<Arguments>,
    /// What the backend's own search gave, while the whole list is read.
    narrow: Option<Rows>,
    /// What the input that led here left for the decision.
    pub(super) before: Option<Shortfall>,
    pub(super) note: Option<String>,
}

/// The names that a field holds.
pub(super) fn names(call: &Call, field: &Field) -> Vec<String> {
    call.values.get(&field.name).map(|known| &known.value).or(field.default.as_ref()).map(names_in).unwrap_or_default()
}

pub(super) fn names_in(held: &Value) -> Vec<String> {
    value::items(held).iter().map(value::text).collect()
}

pub(super) fn finding<'a>(call: &'a Call, field: &Field, name: &str) -> Option<&'a Finding> {
    call.sought.get(&field.name)?.findings.get(name)
}

/// What the action gets for `held`. Nothing, while any name in it stands for no row.
pub(super) fn argument(call: &Call, field: &Field, held: &Value) -> Option<Value> {
    if field.lookup.is_none() {
        return Some(held.clone());
    }
    let row = |name: &String| match finding(call, field, name)? {
        Finding::Row(row) => Some(row.value.clone()),
        Finding::Open { .. } => None,
    };
    let mut values = names_in(held).iter().map(row).collect::<Option<Vec<_>>>()?;
    if field.list { Some(values.into()) } else { values.pop() }
}

/// The lookup that must be made before the call can be decided. The error is a sentence.
pub(super) fn next(tool: &Tool, call: &mut Call) -> Result<Option<Search>, String> {
    if call.undecided.is_some() || tool.fields.iter().all(|field| field.lookup.is_none()) {
        return Ok(None);
    }
    let mut survey = Survey::of(tool, call)?;
    // What is forgotten for one field may be what another's lookup was passed.
    for _ in &tool.fields {
        if !forget_stale(tool, call, &survey.arguments) {
            break;
        }
        survey = Survey::of(tool, call)?;
    }
    for slot in &survey.slots {
        let (field, Some(lookup)) = (slot.field, &slot.field.lookup) else { continue };
        let is_lacking = |other: &survey::Slot<'_>| {
            other.is_in_the_way() && value::at(&survey.arguments, &other.field.path).is_none()
        };
        if survey.slots.iter().any(|other| field.looks_up_with(other.field) && is_lacking(other)) {
            continue;
        }
        let mut names = names(call, field);
        if names.is_empty() && slot.state != State::Fine && field.ask != Ask::Never && tool.may_ask {
            names.push(String::new());
        }
        names.retain(|name| finding(call, field, name).is_none());
        let Some(first) = names.first().cloned() else { continue };
        let made = |name| lookup.arguments_for(survey.arguments.clone(), name).map_err(|e| survey::faulty(tool, &e));
        let is_narrow = field.looks_up_by_name() && !first.is_empty();
        return Ok(Some(Search {
            lookup: lookup.clone(),
            arguments: made(is_narrow.then_some(&first))?,
            wider: made(None).ok().filter(|_| is_narrow),
            field: field.name.clone(),
            names: if is_narrow { vec![first.clone()] } else { names },
            narrow: None,
            before: None,
            note: None,
        }));
    }
    Ok(None)
}

/// Drops what was found with other arguments, or for names that are gone. True if any arguments had changed.
fn forget_stale(tool: &Tool, call: &mut Call, arguments: &Arguments) -> bool {
    let mut has_changed = false;
    for field in tool.fields.iter().filter(|field| field.lookup.is_some()) {
        let read = tool.fields.iter().filter(|other| field.looks_up_with(other));
        let given: Vec<_> = read.map(|other| value::at(arguments, &other.path).cloned().unwrap_or_default()).collect();
        let names = names(call, field);
        let sought = call.sought.entry(field.name.clone()).or_default();
        let is_stale = sought.given != given;
        sought.findings.retain(|name, _| !is_stale && (names.contains(name) || (name.is_empty() && names.is_empty())));
        sought.given = given;
        has_changed |= is_stale;
    }
    has_changed
}

/// Takes what a search found. True if it must be made once more, as it now stands.
pub(super) fn merge(tool: &Tool, call: &mut Call, search: &mut Search, found: Result<Rows, String>) -> bool {
    let Some(field) = tool.field(&search.field) else { return false };
    let found = match (search.narrow.take(), found) {
        (Some(narrow), Ok(whole)) => Ok(joined(narrow, whole)),
        (Some(narrow), Err(_)) => Ok(narrow),
        (None, found) => found,
    };
    let source = call.values.get(&field.name).map_or(Source::Default, |known| known.source);
    let may_be_value = matches!(source, Source::Caller | Source::Default);
    for name in &search.names {
        let finding = match &found {
            Ok(rows) => lookup::find(name, rows, may_be_value),
            Err(reason) => {
                let reason = NoRow::LookupFailed(reason.clone());
                // A search may well refuse to run with no name, and that is no news.
                if name.is_empty() && !field.looks_up_by_name() {
                    search.note.get_or_insert_with(|| in_words(field, name, &reason));
                }
                Finding::Open { offers: Vec::new(), reason }
            }
        };
        if let (Finding::Open { offers, .. }, Ok(rows)) = (&finding, &found)
            && (offers.is_empty() || (may_be_value && name.contains(|letter: char| letter.is_ascii_digit())))
            && let Some(wider) = search.wider.take()
        {
            (search.arguments, search.narrow) = (wider, Some(rows.clone()));
            return true;
        }
        match finding {
            Finding::Row(row) => settle(call, field, name, row),
            open => drop(call.sought.entry(field.name.clone()).or_default().findings.insert(name.clone(), open)),
        }
    }
    false
}

pub(super) fn in_words(field: &Field, name: &str, reason: &NoRow) -> String {
    let name = format!("\u{201c}{}\u{201d}", name.trim());
    let extent = |is_complete: bool| if is_complete { "" } else { " in the part of the list that I could read" };
    match reason {
        NoRow::NoName => String::new(),
        NoRow::ListIncomplete => format!("I could not read the whole list, so there may be another {name}."),
        NoRow::OnlyAnId => format!("{name} is no name, but one has it as its id."),
        NoRow::NotFound { is_list_complete } => {
            format!("I found nothing called {name}{}. Try another name.", extent(*is_list_complete))
        }
        NoRow::OnlyNear { is_list_complete } => {
            format!("I found no exact match for {name}{}.", extent(*is_list_complete))
        }
        NoRow::Several(count) => format!("There are {count} that match {name}."),
        NoRow::LookupFailed(why) => format!("I could not look up the {}. {why}", lower_first(&field.title)),
    }
}

fn joined(mut narrow: Rows, whole: Rows) -> Rows {
    let seen: std::collections::HashSet<_> = narrow.rows.iter().map(|row| row.value.clone()).collect();
    narrow.rows.extend(whole.rows.into_iter().filter(|row| !seen.contains(&row.value)));
    Rows { rows: narrow.rows, is_complete: whole.is_complete }
}

/// Records that `name` stands for `row`, and puts the row's label in its place.
pub(super) fn settle(call: &mut Call, field: &Field, name: &str, mut row: Choice) {
    let held = names(call, field);
    let is_anothers = |other: &Finding| !matches!(other, Finding::Row(same) if same.value == row.value);
    if name != row.label && held.contains(&row.label) && finding(call, field, &row.label).is_none_or(is_anothers) {
        row = row.with_value_shown();
    }
    let held = held.into_iter().map(|other| if other == name { row.label.clone() } else { other });
    let value = value_of(field, held);
    let default = Known { value: Value::Null, source: Source::Default, confidence: 1.0 };
    call.values.entry(field.name.clone()).or_insert(default).value = value;
    call.sought.entry(field.name.clone()).or_default().findings.insert(row.label.clone(), Finding::Row(row));
}

/// Names as the field holds them, each once.
pub(super) fn value_of(field: &Field, names: impl IntoIterator<Item = String>) -> Value {
    let mut names: indexmap::IndexSet<String> = names.into_iter().collect();
    if field.list { names.into_iter().collect() } else { names.pop().into() }
}
