//! Turns the words that were pointed at into values. Words that a field's type can't take count for nothing.

mod lists;
mod options;
mod other_reading;
mod single;

use std::ops::Range;

use askback_core::toolset::Ask;
use askback_reader::{Cue, FieldMarks, Marks};
use serde_json::Value;

use crate::pairing::Pairing;
use crate::profile::Role;
use crate::tokens::overlap;
pub use options::options_of;
pub use other_reading::other_reading;
pub use single::{parse as parse_single, typed};

/// The least share of the chances with which a value is offered, and the least for one that is needed.
const LEAST_SHARE: f64 = 0.5;
const LEAST_SHARE_IF_NEEDED: f64 = 0.2;
/// From this chance, words are a change or a pointer.
const LIKELY_CUE: f64 = 0.5;
/// Below this chance, words are not a value even if nothing else could be.
const LEAST_CHANCE: f64 = 0.02;

/// A value for a field, and the words that state it.
#[derive(Clone, Debug)]
pub struct Pick {
    /// The field's position.
    pub field: usize,
    pub value: Value,
    pub bytes: Range<usize>,
    /// The sum over all the ways of pointing that give this value.
    pub chance: f64,
    /// The same, among the answers that the field's type and the other fields leave.
    pub share: f64,
    /// Its words can be read another way, as 03/04 can.
    pub is_ambiguous: bool,
    /// The words that were pointed at say more or less than the value does.
    pub is_inexact: bool,
}

impl Pick {
    pub fn new(field: usize, value: impl Into<Value>, bytes: Range<usize>) -> Self {
        Self { field, value: value.into(), bytes, chance: 0.0, share: 0.0, is_ambiguous: false, is_inexact: false }
    }
}

/// At most one value for each field, in the fields' order. No words go to two fields, unless they imply an option.
pub fn pick(pairing: &Pairing<'_>, marks: &Marks) -> Vec<Pick> {
    let mut rivals: Vec<_> =
        pairing.fields().map(|(position, _)| possible(pairing, position, &marks.fields[position])).collect();
    rivals.retain(|picks| !picks.is_empty());
    // The surest field takes its words first.
    rivals.sort_by(|one, other| other[0].chance.total_cmp(&one[0].chance));
    let shares_words =
        |pick: &Pick| matches!(pairing.profile.fields[pick.field].role, Role::Choice | Role::Boolean | Role::Currency);
    let mut picks: Vec<Pick> = Vec::new();
    for mut possible in rivals {
        let is_taken = |one: &Pick| picks.iter().any(|other| !shares_words(other) && overlap(&one.bytes, &other.bytes));
        possible.retain(|one| shares_words(one) || !is_taken(one));
        let stated: f64 = possible.iter().map(|one| one.chance).sum();
        let Some(best) = possible.into_iter().next() else { continue };
        let (field, total) = (&pairing.profile.fields[best.field], stated + marks.fields[best.field].not_stated);
        let least_share = if pairing.needs(field) { LEAST_SHARE_IF_NEEDED } else { LEAST_SHARE };
        if stated / total >= least_share && best.chance >= LEAST_CHANCE {
            picks.push(Pick { share: best.chance / total, ..best });
        }
    }
    picks.retain(|pick| {
        !is_no_value_itself(pick, marks) && !would_be_lost(pairing, pick) && !only_names_the_operation(pairing, pick)
    });
    picks.sort_by_key(|pick| pick.field);
    picks
}

/// The values that the field at `position` may have, likeliest first.
fn possible(pairing: &Pairing<'_>, position: usize, marks: &FieldMarks) -> Vec<Pick> {
    let field = &pairing.profile.fields[position];
    let mut picks: Vec<Pick> = Vec::new();
    if field.role.is_picked() {
        picks = options::possible(pairing, position, marks);
    }
    for span in &marks.spans {
        let parsed = match field.declared.list {
            true => lists::parse(pairing, position, &span.bytes, &marks.claims),
            false => single::parse(pairing, position, &span.bytes),
        };
        let Some(parsed) = parsed else { continue };
        match picks.iter_mut().find(|pick| pick.value == parsed.value) {
            Some(same) => same.chance += span.chance,
            None => picks.push(Pick { chance: span.chance, ..parsed }),
        }
    }
    picks.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    picks
}

/// The engine takes no secret, and no caller's value, from words. Such a field may use up only words that name it.
fn would_be_lost(pairing: &Pairing<'_>, pick: &Pick) -> bool {
    let (message, field) = (pairing.message, &pairing.profile.fields[pick.field]);
    let before = message.tokens.get(message.skip_back(message.span(&pick.bytes).start, ": = is"));
    let is_plainly_for_it = pairing.is_asked(field) || before.is_some_and(|token| field.is_named_by(token));
    (field.declared.sensitive || field.declared.ask == Ask::Never) && !is_plainly_for_it
}

/// In "list the issues", "issues" is no option of an imported operation's `type`.
fn only_names_the_operation(pairing: &Pairing<'_>, pick: &Pick) -> bool {
    let (message, profile) = (pairing.message, &pairing.profile);
    let is_optional_pick = profile.fields[pick.field].role.is_picked() && !profile.fields[pick.field].is_required();
    let words = &message.tokens[message.span(&pick.bytes)];
    let is_its_name = !words.is_empty() && words.iter().all(|token| profile.is_named_by(token) && !token.is_verb());
    profile.tool.purpose.is_some() && pairing.open.is_none() && is_optional_pick && is_its_name
}

/// Whether the words give a change ("by 2") or point at something ("them").
fn is_no_value_itself(pick: &Pick, marks: &Marks) -> bool {
    let mut cues = marks.cues.iter().filter(|(cue, _)| matches!(cue, Cue::Change | Cue::Pointer));
    cues.any(|(_, piece)| piece.chance >= LIKELY_CUE && overlap(&piece.bytes, &pick.bytes))
}
