//! Checks all of a claim's values: that words state each one, and that no words serve twice.

use std::ops::Range;

use askback_core::toolset::{Ask, Kind};
use askback_core::value::{self, leaves};
use serde_json::{Map, Value};

use super::earlier::Earlier;
use super::statements::{Finder, Statement};
use super::{Claim, Objection, is_alike, surroundings};
use crate::english::{Class, among};
use crate::pairing::Pairing;
use crate::profile::{FieldProfile, Role};
use crate::tokens::{Token, overlap};
use crate::values::Pick;

/// The most values and items of one claim that are checked.
pub const MOST_CLAIMED: usize = 256;

/// What the check leaves of one field's claimed value.
pub struct Checked {
    /// The field's position.
    pub field: usize,
    /// None if it is not even worth showing.
    pub value: Option<Value>,
    /// One for each item that words of the message state.
    pub picks: Vec<Pick>,
    pub objection: Option<Objection>,
}

impl Checked {
    /// Whether any of these bytes state it.
    pub fn has_any_of(&self, bytes: &Range<usize>) -> bool {
        self.picks.iter().any(|pick| overlap(&pick.bytes, bytes))
    }

    /// A value that the built-in reader is sure of, and the claim lacks.
    pub fn missed(pick: &Pick) -> Self {
        let (field, value) = (pick.field, Some(pick.value.clone()));
        Self { field, value, picks: vec![pick.clone()], objection: Some(Objection::LeftOut) }
    }
}

/// One for each field that the claim gives a new value. To repeat a `known` value or a default says nothing.
pub fn check(finder: &Finder<'_>, claim: &Claim, known: &Map<String, Value>, earlier: &Earlier) -> Vec<Checked> {
    let fields =
        finder.pairing.fields().filter(|(_, field)| field.declared.ask != Ask::Never && !field.declared.sensitive);
    let mut fields: Vec<_> = fields.map(|(position, field)| (position, field, items_of(field, claim))).collect();
    fields.retain(|(_, _, items)| !items.is_empty());
    // A short value such as "2" may also stand inside a longer one, so the longer takes its words first.
    fields.sort_by_key(|(_, field, items)| {
        (field.role.is_picked(), std::cmp::Reverse(items[0].1.map_or_else(|| value::text(&items[0].0).len(), str::len)))
    });
    let mut taken = Vec::new();
    let mut all = Vec::new();
    for (position, field, items) in fields {
        let checked = check_field(finder, position, &items, earlier, &mut taken);
        let standing = known.get(&field.declared.name).or(field.declared.default.as_ref());
        let claimed = whole(field, items.into_iter().map(|(item, _)| item).collect());
        let is_repeat = standing.is_some_and(|standing| is_alike(field.declared, standing, &claimed));
        if !(is_repeat && checked.objection.is_some()) {
            all.push(checked);
        }
    }
    let picks: Vec<Pick> = all.iter().flat_map(|checked| checked.picks.clone()).collect();
    for checked in all.iter_mut().filter(|checked| checked.objection.is_none()) {
        let is_qualified = checked.picks.iter().any(|pick| surroundings::speak_against(finder.pairing, pick, &picks));
        checked.objection = is_qualified.then_some(Objection::Qualified);
    }
    all.sort_by_key(|checked| checked.field);
    all
}

/// The field's claimed value, or each item of it, with its quote.
fn items_of<'c>(field: &FieldProfile<'_>, claim: &'c Claim) -> Vec<(Value, Option<&'c str>)> {
    let own = claim.values.iter().filter(|one| one.field == field.declared.name && !value::is_blank(&one.value));
    let items = own.flat_map(|one| {
        let quote = one.quote.as_deref().filter(|quote| !quote.trim().is_empty());
        let is_read = field.role.is_picked()
            || field.role == Role::Json
            || one.value.as_str().is_some_and(|text| text.starts_with('['));
        let read = field.declared.read(field.options, &one.value).ok().filter(|_| is_read);
        let given = read.unwrap_or_else(|| one.value.clone());
        let items = if field.declared.list { value::items(&given).to_vec() } else { vec![given] };
        // One quote for several items need not hold each of them as it is written.
        let quote = quote.filter(|_| items.len() == 1 || field.role.is_picked());
        items.into_iter().map(move |item| (item, quote))
    });
    let mut items: Vec<_> = items.take(MOST_CLAIMED + 1).collect();
    items.dedup_by(|later, earlier| !field.declared.list && later.0 == earlier.0);
    items
}

fn check_field(
    finder: &Finder<'_>,
    position: usize,
    items: &[(Value, Option<&str>)],
    earlier: &Earlier,
    taken: &mut Vec<Range<usize>>,
) -> Checked {
    let field = &finder.pairing.profile.fields[position];
    let is_too_many = items.len() > if field.declared.list { MOST_CLAIMED } else { 1 };
    let mut objections = Vec::from_iter(is_too_many.then_some(Objection::SeveralValues));
    let (mut picks, mut values) = (Vec::new(), Vec::new());
    for (claimed, quote) in items {
        let statement = match field.declared.kind {
            Kind::Json if has_all_leaves(finder, claimed, earlier) => {
                picks.extend(leaves(claimed).into_iter().filter_map(|leaf| {
                    Some(Pick::new(position, leaf.clone(), finder.text.places_of_words(&value::text(leaf)).pop()?))
                }));
                values.push(claimed.clone());
                continue;
            }
            _ => finder.find(position, claimed, *quote, taken),
        };
        let (pick, objection) = match statement {
            Statement::States(pick) => {
                let objection = objection_to(finder, &pick, taken);
                (Some(pick), objection)
            }
            Statement::Implies(pick) if quote.is_some() => {
                let objection = objection_to(finder, &pick, taken);
                (Some(pick), objection)
            }
            Statement::Differs(pick) => (Some(pick), Some(Objection::OtherValue)),
            Statement::Implies(_) => (None, Some(Objection::Unquoted)),
            Statement::Unreadable => (None, Some(Objection::Unreadable)),
            Statement::Absent => (None, earlier.objection_to(claimed, *quote)),
        };
        objections.extend(objection);
        values.push(pick.as_ref().map_or(claimed, |pick| &pick.value).clone());
        if let Some(pick) = pick {
            if !field.role.is_picked() && field.role != Role::Currency {
                taken.push(pick.bytes.clone());
            }
            picks.push(pick);
        }
    }
    let value = whole(field, values);
    let is_valid = field.declared.read(field.options, &value).is_ok();
    // The engine says what is wrong with a value that the user did state.
    let is_stated = objections.is_empty() && !field.role.is_picked();
    objections.extend((!is_valid && !is_stated).then_some(Objection::Unreadable));
    let objection = objections.iter().find(|one| **one == Objection::NotSaid).or(objections.first()).copied();
    Checked { field: position, value: (is_valid || is_stated).then_some(value), picks, objection }
}

fn objection_to(finder: &Finder<'_>, pick: &Pick, taken: &[Range<usize>]) -> Option<Objection> {
    let role = finder.pairing.profile.fields[pick.field].role;
    let may_share_words = role.is_picked() || role == Role::Currency;
    if pick.is_ambiguous {
        Some(Objection::Ambiguous)
    } else if !may_share_words && taken.iter().any(|other| overlap(other, &pick.bytes)) {
        Some(Objection::WordsUsedTwice)
    } else if role.is_worded() {
        names_only_the_tool(finder.pairing, pick).then_some(Objection::NoValue)
    } else {
        (pick.is_inexact && implies_nothing(finder.pairing, pick, taken)).then_some(Objection::NoValue)
    }
}

/// "A vendor" is in "add a vendor", but it is the tool that it names, and no value. Nor is "me".
fn names_only_the_tool(pairing: &Pairing<'_>, pick: &Pick) -> bool {
    let (message, span) = (pairing.message, pairing.message.span(&pick.bytes));
    let is_no_value = |token: &Token| match token.class {
        Class::Content => token.stems.len() == 1 && pairing.profile.is_named_by(token),
        // "Planning" may be a department, and "How We Work" a title.
        _ => token.is_padding() && !token.is_name() && !token.word.ends_with("ing"),
    };
    let is_marked = message.quotation_at(span.start).is_some() || pairing.is_asked(&pairing.profile.fields[pick.field]);
    !is_marked && message.language.is_none() && message.tokens[span].iter().all(is_no_value)
}

/// Whether the words that are said to mean an option are only grammar, or those of other values.
fn implies_nothing(pairing: &Pairing<'_>, pick: &Pick, taken: &[Range<usize>]) -> bool {
    let message = pairing.message;
    let is_switch = pairing.profile.fields[pick.field].role == Role::Boolean;
    let may_imply = |token: &Token| match token.class {
        _ if taken.iter().any(|other| overlap(other, &token.bytes)) => false,
        Class::Mark => false,
        // A gloss may have taken a word for the grammar that is spelled alike.
        Class::Function => {
            among(&token.word, "up out in on me my myself over both")
                || !message.text[token.bytes.clone()].eq_ignore_ascii_case(&token.word)
        }
        _ => !(is_switch && token.is_numeric()),
    };
    !message.tokens[message.span(&pick.bytes)].iter().any(may_imply)
}

/// Whether each text and number inside structured data was said.
fn has_all_leaves(finder: &Finder<'_>, claimed: &Value, earlier: &Earlier) -> bool {
    let is_said = |leaf: &&Value| {
        let is_parsed = finder.pairing.message.typed.iter().any(|one| one.value == **leaf && !one.ambiguous);
        is_parsed
            || !finder.text.places_of_words(&value::text(leaf)).is_empty()
            || earlier.objection_to(leaf, None).is_none()
    };
    let leaves = leaves(claimed);
    leaves.len() <= MOST_CLAIMED && leaves.iter().all(is_said) && !has_an_empty_part(claimed)
}

/// No words state a null or an empty list, and a backend may take either for "clear it".
fn has_an_empty_part(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty() || items.iter().any(has_an_empty_part),
        Value::Object(members) => members.is_empty() || members.values().any(has_an_empty_part),
        other => other.is_null(),
    }
}

fn whole(field: &FieldProfile<'_>, mut items: Vec<Value>) -> Value {
    if field.declared.list { items.into() } else { items.pop().unwrap_or_default() }
}
