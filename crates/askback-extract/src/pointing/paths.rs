//! Points at those of an operation's values that need no reader: `acme/website`, `#12` or "ticket 12", and the words
//! that a search is "about".

use std::collections::HashMap;

use askback_core::toolset::Kind;
use askback_reader::{Chance, FieldMarks, Marks};
use serde_json::Value;

use super::searches::{self, Search};
use crate::english::{Class, stems_of};
use crate::operations::is_pair;
use crate::pairing::Pairing;
use crate::tokens::{Token, overlap};

/// The chance of a value that is plainly there, and of one among several that could be it.
const PLAIN: f64 = 0.99;
const ONE_OF_SEVERAL: f64 = 0.4;

/// A field's position, the bytes of its value, and the chance of that.
type Pointed = (usize, std::ops::Range<usize>, f64);

/// Puts those values in `marks`, and takes their words from every other field.
pub fn point(pairing: &Pairing<'_>, marks: &mut Marks) {
    let search = searches::find(pairing);
    // In "mentioning printers", the first word does not ask for a filter called `mentioned`.
    if let Some(search) = &search {
        for (position, _) in
            pairing.fields().filter(|(_, field)| field.is_named_by(&pairing.message.tokens[search.cue]))
        {
            marks.fields[position] = FieldMarks { not_stated: 1.0, ..FieldMarks::default() };
        }
    }
    for (position, bytes, chance) in all(pairing, search) {
        for other in &mut marks.fields {
            let taken: f64 =
                other.spans.extract_if(.., |span| overlap(&span.bytes, &bytes)).map(|span| span.chance).sum();
            other.not_stated = (other.not_stated + taken).min(1.0);
            other.claims.retain(|claim| !overlap(&claim.bytes, &bytes));
        }
        let found = vec![Chance { bytes, chance }];
        marks.fields[position] =
            FieldMarks { spans: found.clone(), claims: found, not_stated: 0.0, ..FieldMarks::default() };
    }
}

/// The position of each field that is found this way, and whether its words are plainly about it.
pub fn found(pairing: &Pairing<'_>) -> HashMap<usize, bool> {
    all(pairing, searches::find(pairing)).map(|(position, _, chance)| (position, chance == PLAIN)).collect()
}

/// An operation takes a bare number as an id. In `the label called 404` it is a name, so there it gets quotation marks.
pub fn marked_if_a_name(
    pairing: &Pairing<'_>,
    position: usize,
    bytes: &std::ops::Range<usize>,
    value: &Value,
) -> Value {
    let (message, field) = (pairing.message, pairing.profile.fields[position].declared);
    let start = message.span(bytes).start;
    let is_name = message.quotation_at(start).is_some() || message.is(start.wrapping_sub(1), "called named titled");
    let takes_ids = pairing.profile.tool.purpose.is_some() && field.lookup.is_some();
    match value.as_str().filter(|text| takes_ids && is_name && text.parse::<u64>().is_ok()) {
        Some(number) => format!("\"{number}\"").into(),
        None => value.clone(),
    }
}

fn all(pairing: &Pairing<'_>, search: Option<Search>) -> impl Iterator<Item = Pointed> {
    let searched = search.map(|search| (search.field, pairing.message.bytes(&search.words), PLAIN));
    pair(pairing).into_iter().flatten().chain(number(pairing)).chain(searched)
}

pub(super) fn pair(pairing: &Pairing<'_>) -> Option<[Pointed; 2]> {
    let (message, tool) = (pairing.message, pairing.profile.tool);
    let (first, second) = tool.purpose.as_ref()?.pair.as_ref()?;
    let position = |name: &String| tool.fields.iter().position(|field| field.name == *name);
    let (first, second) = (position(first)?, position(second)?);
    let is_wanted = |position: usize| pairing.is_in_question(&pairing.profile.fields[position]);
    // The answer to another question is that field's, even if it has a slash.
    if pairing.asked_count() > 0 && !is_wanted(first) && !is_wanted(second) {
        return None;
    }
    let follows_another_name = |at: usize| {
        let before = message.tokens.get(message.skip_back(at, ": = is"));
        let mut others = pairing.fields().filter(|(position, _)| ![first, second].contains(position));
        message.is(at.wrapping_sub(1), "called named titled")
            || before.is_some_and(|word| {
                others.any(|(_, field)| field.declared.kind != Kind::Integer && field.is_named_by(word))
            })
    };
    let places =
        (0..message.tokens.len()).filter(|at| is_pair(&message.tokens[*at]) && message.quotation_at(*at).is_none());
    let places: Vec<_> = places.filter(|at| !follows_another_name(*at)).collect();
    let at = places.iter().find(|at| message.is(at.wrapping_sub(1), "in on of")).or(places.first())?;
    let bytes = message.tokens[*at].bytes.clone();
    let slash = bytes.start + message.text[bytes.clone()].find('/')?;
    // "W/o comment" and "about CI/CD" name no place.
    let is_own_word = |token: &Token| pairing.knows(token) || token.is_padding();
    let before = message.skip_back(*at, "a an the");
    let is_led_to = message.is(before, "in on of to from for at into under")
        || message
            .tokens
            .get(before)
            .is_none_or(|token| token.opens_sentence || token.class != Class::Function && pairing.knows(token))
        || pairing.asked_count() > 0;
    let stands_alone = message.tokens.get(at + 1).is_none_or(|next| {
        is_own_word(next)
            || next.class != Class::Content
            || !next.word.chars().all(char::is_alphabetic)
            || message.is(before, "in")
    });
    let has_two_names = slash > bytes.start + 1 && bytes.end > slash + 2;
    let chance = if places.len() == 1 && has_two_names && (tool.read_only || (is_led_to && stands_alone)) {
        PLAIN
    } else {
        ONE_OF_SEVERAL
    };
    Some([(first, bytes.start..slash, chance), (second, slash + 1..bytes.end, chance)])
}

/// The only number that is marked as an id, for the only id in the path.
fn number(pairing: &Pairing<'_>) -> Option<Pointed> {
    let (message, purpose) = (pairing.message, pairing.profile.tool.purpose.as_ref()?);
    let is_id = |name: &String, kind: Kind, is_looked_up: bool| {
        purpose.in_path.contains(name) && (kind == Kind::Integer || is_looked_up)
    };
    let mut ids = pairing
        .fields()
        .filter(|(_, field)| is_id(&field.declared.name, field.declared.kind, field.declared.lookup.is_some()));
    let (position, field) = ids.next().filter(|_| ids.next().is_none() && pairing.open.is_none())?;
    let nouns = stems_of(&format!("{} {}", field.declared.title, field.declared.name));
    let is_marked = |at: &usize| {
        let word = &message.tokens[*at].word;
        let before = message.tokens.get(message.skip_back(*at, "# number no id"));
        let follows_noun = before.is_some_and(|before| before.stems.iter().any(|stem| nouns.contains(stem)));
        // "Comment #4" is not ticket 4.
        let follows_other_noun =
            before.is_some_and(|before| !before.is_padding() && !is_pair(before) && !before.opens_sentence);
        let is_digits = word.trim_start_matches('#').parse::<u64>().is_ok();
        is_digits
            && message.quotation_at(*at).is_none()
            && (follows_noun || (word.starts_with('#') && !follows_other_noun))
    };
    let mut places = (0..message.tokens.len()).filter(is_marked);
    let at = places.next().filter(|_| places.next().is_none())?;
    Some((position, message.tokens[at].bytes.clone(), PLAIN))
}
