//! Fields with `choices`: asking about a name that stands for no one row, and taking the answer.

use serde_json::Value;

use super::{
    Merged,
    lookups::{self, finding, names, names_in},
    survey::Slot,
    words::says_more,
};
use crate::{
    call::{Call, Known, Source},
    lookup::{Finding, fold, near},
    outcome::Arguments,
    question::{Entry, State, lower_first},
    reading::{Act, Reading},
    toolset::{Choice, Control, Field, Tool},
    value,
};

/// What a field with `choices` waits for.
#[derive(Default)]
pub(super) struct Offer {
    /// The first of its names that the user must replace. An answer is about this one alone.
    pub name: Option<String>,
    /// The rows that they can pick from.
    pub rows: Vec<Choice>,
}

impl Slot<'_> {
    /// Puts the field in the way until each of its names stands for a row.
    pub fn await_rows(&mut self, call: &Call) {
        let names = names(call, self.field);
        let open = |name: &str| match finding(call, self.field, name)? {
            Finding::Open { offers, reason } => {
                Some((name.to_owned(), offers.clone(), lookups::in_words(self.field, name, reason)))
            }
            Finding::Row(_) => None,
        };
        if let Some((name, rows, problem)) = names.iter().find_map(|name| open(name)) {
            self.offer = Offer { name: Some(name), rows };
            self.state = State::Rejected;
            self.problem.get_or_insert(problem);
        } else if names.is_empty() && self.state != State::Fine {
            self.offer.rows = open("").map(|(_, rows, _)| rows).unwrap_or_default();
        } else if self.state == State::Fine && names.iter().any(|name| finding(call, self.field, name).is_none()) {
            self.state = State::Unsure;
        } else if let Some(problem) = self.broken_rule(call) {
            self.state = State::Rejected;
            self.problem.get_or_insert(problem);
        }
    }

    /// A list has rules of its own, such as `minItems`, which no one row can keep.
    fn broken_rule(&self, call: &Call) -> Option<String> {
        let values = lookups::argument(call, self.field, &call.values.get(&self.field.name)?.value)?;
        self.field.lookup.as_ref()?.declared.read(&[], &values).err().map(|invalid| invalid.to_string())
    }

    /// The offered rows as options that are answered by label, so that no id is shown or needed.
    fn offered(&self) -> Vec<Choice> {
        self.offer.rows.iter().map(|row| Choice::new(row.label.clone(), row.label.clone())).collect()
    }

    /// Shows the offer in the field's entry, and gives the entry that takes another name, if it needs one.
    pub fn show_offer(&self, tool: &Tool, entry: &mut Entry) -> Option<Entry> {
        if self.offer.name.is_some() {
            (entry.value, entry.source, entry.list) = (None, None, false);
        }
        if self.offer.rows.is_empty() {
            return None;
        }
        let other = Entry {
            name: other_name(tool, self.field),
            title: format!("{}: another name", entry.title),
            description: "If it is none of these".into(),
            question: None,
            required: false,
            own_answer: true,
            state: State::Fine,
            problem: None,
            ..entry.clone()
        };
        entry.control = if entry.list { Control::MultiSelect } else { Control::RadioButton };
        (entry.options, entry.required) = (self.offered(), false);
        Some(other)
    }
}

fn other_name(tool: &Tool, field: &Field) -> String {
    tool.free_name(format!("{}_other", field.name))
}

/// What a form says of a field whose rows were offered. A typed name wins over a pick, and joins several.
pub(super) fn answer_in(tool: &Tool, slot: &Slot<'_>, content: &Arguments) -> Option<Value> {
    let given = |name: &str| content.get(name).filter(|raw| !value::is_blank(raw) && !slot.offer.rows.is_empty());
    let typed = given(&other_name(tool, slot.field))?;
    let Some(picked) = given(&slot.field.name).filter(|_| slot.field.list && slot.offer.name.is_none()) else {
        return Some(typed.clone());
    };
    let read = |raw: &Value| slot.field.read(&[], raw).unwrap_or_else(|_| raw.clone());
    Some([picked, typed].into_iter().flat_map(|raw| names_in(&read(raw))).collect())
}

/// Takes names from the user, in place of the one that was asked about, or else of all.
pub(super) fn take(call: &mut Call, slot: &Slot<'_>, raw: &Value, source: Source, confidence: f64) {
    let field = slot.field;
    let offered = |name: &str| slot.offer.rows.iter().find(|row| fold(&row.label) == fold(name));
    let raw = if field.list && raw.as_str().and_then(offered).is_some() { &[raw.clone()].into() } else { raw };
    let mut given = match field.read(&[], raw) {
        Ok(given) => names_in(&given),
        Err(problem) => return drop(call.reopened.insert(field.name.clone(), Some(problem.to_string()))),
    };
    given.retain(|name| !name.trim().is_empty());
    let mut kept = names(call, field);
    kept.retain(|name| slot.offer.name.as_ref().is_some_and(|asked| asked != name));
    let earlier = call.values.get(&field.name);
    let confidence = earlier.filter(|_| !kept.is_empty()).map_or(confidence, |known| known.confidence.min(confidence));
    let mut known =
        Known { value: lookups::value_of(field, kept.into_iter().chain(given.clone())), source, confidence };
    if let Some(same) = earlier.filter(|earlier| earlier.value == known.value && slot.offer.name.is_none()) {
        known = Known { confidence: same.confidence.max(confidence), ..same.clone() };
    }
    call.reopened.shift_remove(&field.name);
    call.values.insert(field.name.clone(), known);
    // A name that is given again is looked up again: the backend may be back, or have the row by now.
    let findings = &mut call.sought.entry(field.name.clone()).or_default().findings;
    findings.retain(|name, finding| matches!(finding, Finding::Row(_)) || !given.contains(name));
    for (name, row) in given.iter().filter_map(|name| Some((name, offered(name)?))) {
        lookups::settle(call, field, name, row.clone());
    }
}

/// Leaves out the name that was asked about. The user sees the rest of a list before it is used.
pub(super) fn leave_out(call: &mut Call, slot: &Slot<'_>) {
    let mut kept = names(call, slot.field);
    kept.retain(|name| slot.offer.name.as_ref() != Some(name));
    call.settled.insert(slot.field.name.clone());
    call.reopened.shift_remove(&slot.field.name);
    match call.values.get_mut(&slot.field.name).filter(|_| !kept.is_empty()) {
        Some(known) => (known.value, known.confidence) = (kept.into(), 0.0),
        None => drop(call.values.shift_remove(&slot.field.name)),
    }
}

/// Takes a reply that is about this field alone. None if it is to be read like any other.
pub(super) fn merge_reply(
    tool: &Tool,
    call: &mut Call,
    slot: &Slot<'_>,
    text: &str,
    reading: &Reading,
) -> Option<Merged> {
    let (field, offered) = (slot.field, slot.offered());
    let is_silent = reading.values.is_empty() && reading.cleared.is_empty();
    let is_sure = reading.confidence >= tool.threshold;
    let is_offered = |read: &Value| names_in(read).iter().any(|name| offered.iter().any(|row| row.label == *name));
    // Another name may be like an offered one, or share its words, and an extractor then reads it as that one.
    let in_part = match &reading.values[..] {
        [found] if found.field == field.name && is_offered(&found.value) => {
            (says_more(text, found) || !near(text, &offered).is_empty()).then_some(&found.value)
        }
        _ => None,
    };
    let is_misread = in_part.is_some_and(|read| names_in(read).iter().any(|name| !fold(text).contains(&fold(name))));
    let picked = match slot.offer.name {
        Some(_) => value::pick(&offered, text).map(|row| row.value.clone()),
        None => field.picked(&offered, text),
    };
    let answer = match (picked, reading.act, &offered[..]) {
        (Some(picked), ..) => picked,
        (_, Some(Act::Yes), [only]) if is_silent && is_sure => only.value.clone(),
        (_, Some(Act::No), [_, ..]) if is_silent && slot.offer.name.is_some() => {
            return Some(Merged::Note("Then give me another name.".into()));
        }
        (_, Some(Act::Skip | Act::DontKnow | Act::No), _) if is_silent => {
            if slot.required && names(call, field).len() <= 1 && (slot.offer.name.is_some() || !offered.is_empty()) {
                return Some(Merged::needs(&format!("the {}", lower_first(&field.title))));
            }
            return slot.offer.name.is_some().then(|| leave_out(call, slot)).map(|()| Merged::Taken);
        }
        // The lookup shows whether it is a name, so nothing need vouch for it.
        (_, None, _) if (is_silent || is_misread) && !text.trim().is_empty() => text.trim().into(),
        _ => {
            take(call, slot, in_part?, Source::FollowUp, 0.0);
            return Some(Merged::Taken);
        }
    };
    take(call, slot, &answer, Source::FollowUp, 1.0);
    call.settled.insert(field.name.clone());
    Some(Merged::Taken)
}
