//! The option that a message picks, weighed by the parsers' view of which options it mentions.

use std::collections::HashSet;

use askback_core::value;
use askback_reader::FieldMarks;
use serde_json::Value;

use super::Pick;
use crate::pairing::Pairing;
use crate::parse::{Candidate, Shape};
use crate::pointing::MOST_OPTIONS;
use crate::profile::{FieldProfile, Role};

/// What is left of an option's chance when the message spells out another one and not this.
const UNMENTIONED: f64 = 0.1;
/// A currency's sign or name leaves no doubt that a currency is stated.
const CURRENCY_STATED: f64 = 0.99;

/// The values that a field picks from, in the order of its marks.
pub fn options_of(field: &FieldProfile<'_>) -> Vec<Value> {
    match field.role {
        Role::Boolean => vec![true.into(), false.into()],
        _ => field.options.iter().map(|option| option.value.clone()).collect(),
    }
}

/// A pick for each option that has a chance. For a list there is one, with all the options that are mentioned.
pub fn possible(pairing: &Pairing<'_>, position: usize, marks: &FieldMarks) -> Vec<Pick> {
    let field = &pairing.profile.fields[position];
    let mentions: Vec<&Candidate> = pairing.mentions(position).collect();
    if field.declared.list
        && let Some(all) = all_mentioned(pairing, position, &mentions)
    {
        return vec![Pick { chance: marks.options.iter().sum(), ..all }];
    }
    // Words that only imply an option are those that the reader gives to the field.
    let claimed = marks.claims.iter().max_by(|one, other| one.chance.total_cmp(&other.chance));
    let implied = claimed.map_or(0..pairing.message.text.len(), |piece| piece.bytes.clone());
    let is_any_spelled_out = field.role == Role::Choice && mentions.iter().any(|one| !one.inexact && !one.ambiguous);
    let has_unseen_options = field.role == Role::Choice && field.options.len() > MOST_OPTIONS;
    let is_only_currency = |one: &Candidate| {
        let mut for_fields =
            pairing.candidates().filter(|other| other.shape == Shape::Currency && other.field.is_some());
        one.shape == Shape::Currency && for_fields.all(|other| other.field == one.field && other.value == one.value)
    };
    let pick = |(option, chance): (Value, &f64)| {
        let value = if field.declared.list { vec![option.clone()].into() } else { option.clone() };
        match mentions.iter().find(|one| one.value == option) {
            Some(one) => Pick {
                chance: if is_only_currency(one) { CURRENCY_STATED } else { *chance },
                is_ambiguous: one.ambiguous && one.shape != Shape::Choice,
                is_inexact: one.inexact || one.ambiguous,
                ..Pick::new(position, value, pairing.message.bytes(&one.span))
            },
            None => Pick {
                chance: if is_any_spelled_out { chance * UNMENTIONED } else { *chance },
                is_ambiguous: has_unseen_options || option.as_str().is_some_and(|own| ends_a_word(pairing, own)),
                is_inexact: true,
                ..Pick::new(position, value, implied.clone())
            },
        }
    };
    options_of(field).into_iter().zip(&marks.options).filter(|(_, chance)| **chance > 0.0).map(pick).collect()
}

/// "Biweekly" is like "weekly", and is something else.
fn ends_a_word(pairing: &Pairing<'_>, option: &str) -> bool {
    const SHORTEST_TELLING_OPTION: usize = 4;
    let option = option.to_lowercase();
    option.len() >= SHORTEST_TELLING_OPTION && pairing.message.tokens.iter().any(|token| token.word.ends_with(&option))
}

/// The options that are mentioned outside longer quotations. They are sure only if nothing but "and" and the like parts them.
fn all_mentioned(pairing: &Pairing<'_>, position: usize, mentions: &[&Candidate]) -> Option<Pick> {
    let message = pairing.message;
    let is_in_other_text = |one: &Candidate| {
        message.quotation_at(one.span.start).is_some_and(|quoted| quoted.span.len() > one.span.len() + 2)
    };
    let mut mentions: Vec<_> = mentions.iter().filter(|one| !is_in_other_text(one)).collect();
    mentions.sort_by_key(|one| one.span.start);
    let span = mentions.first()?.span.start..mentions.last()?.span.end;
    let are_joined = mentions
        .windows(2)
        .all(|pair| message.skip(pair[0].span.end, ", ; and & + / plus the a an also ' \"") >= pair[1].span.start);
    let mut seen = HashSet::new();
    let items = mentions.iter().flat_map(|one| value::items(&one.value)).filter(|item| seen.insert(*item));
    Some(Pick {
        is_ambiguous: !are_joined,
        is_inexact: mentions.iter().any(|one| one.inexact),
        ..Pick::new(position, items.cloned().collect::<Vec<_>>(), message.bytes(&span))
    })
}
