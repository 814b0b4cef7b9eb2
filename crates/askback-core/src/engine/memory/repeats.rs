//! "Same again for Globex": a request that is the latest one over again, with changes.

use super::{
    matching::Slot,
    names::{Part, nouns_of},
    things::may_be_remembered,
};
use crate::{
    call::Source,
    outcome::Done,
    reading::{Found, Words},
    text::{is_one_of, words_with_places},
    toolset::{Field, Tool},
    value,
};

/// Words that may come before the phrases below.
const OPENINGS: &str = "ok okay great thanks now and then also please can could you do the i need want add make create";
/// Phrases that can only ask for a repeat, the longest first.
const REPEATING: [&str; 12] = [
    "same thing again",
    "same as before",
    "same as that",
    "same again",
    "same thing",
    "that again",
    "it again",
    "repeat that",
    "another one",
    "one more",
    "same",
    "again",
];
/// What may follow one of those. After anything else, as in "same vendor", it asks for no repeat.
const LINKS: &str = "for but with to in on at from except only just please this";
/// Phrases that ask for a repeat if the message names no tool: "what about Paris?", "Globex too".
const OPENING_HINTS: [&str; 6] = ["what about", "how about", "and", "also", "now for", "another"];
const CLOSING_HINTS: [&str; 2] = [" too", " as well"];
/// More words than this beside such a hint are a request of their own.
const MOST_HINTED_WORDS: usize = 6;
/// With one of these, a request for some tool wants the values of that tool's latest call.
const COPYING: [&str; 7] = [
    "same as before",
    "same as last time",
    "same as the last",
    "like the last",
    "like before",
    "same details",
    "same terms",
];
/// These belong to one person or company, and are not copied to another.
const CONTACT_WORDS: &str = "email phone mobile url website";

/// What `text` wants changed, if it asks for the latest call again.
pub(super) fn changes_in(text: &str, names_a_tool: bool) -> Option<&str> {
    let words = words_with_places(text);
    let end_of = |phrase: &str, at: usize| {
        phrase.split(' ').try_fold(at, |at, own| words.get(at).filter(|(word, _)| word == own).map(|_| at + 1))
    };
    let opening = words.iter().take_while(|(word, _)| is_one_of(word, OPENINGS)).count();
    let from = |at: usize| words.get(at).map_or("", |(_, bytes)| &text[bytes.start..]);
    if let Some(end) = REPEATING.iter().find_map(|phrase| end_of(phrase, opening)) {
        let is_set_off = text[words[end - 1].1.end..].trim_start().starts_with([',', ':', '-']);
        let is_linked = words.get(end).is_none_or(|(word, _)| is_one_of(word, LINKS));
        let but = words[end..].iter().take_while(|(word, _)| is_one_of(word, "but except only just please")).count();
        return (is_set_off || is_linked || end > opening + 1).then(|| from(end + but));
    }
    let after_hint = (0..=opening).rev().find_map(|at| OPENING_HINTS.iter().find_map(|hint| end_of(hint, at)));
    let rest = after_hint.map_or(text, from).trim_end_matches(['?', '.', '!', ' ']);
    let before_hint = CLOSING_HINTS.iter().find_map(|hint| rest.strip_suffix(hint));
    before_hint
        .or(after_hint.map(|_| rest))
        .filter(|rest| !names_a_tool && (1..=MOST_HINTED_WORDS).contains(&rest.split_whitespace().count()))
}

pub(super) fn wants_a_copy(text: &str) -> bool {
    let text = text.to_lowercase();
    COPYING.iter().any(|phrase| text.contains(phrase))
}

/// Gives `words` each value of the `earlier` call of `tool` that they don't replace.
pub(super) fn copy(tool: &Tool, earlier: &Done, words: &mut Words) {
    let nouns = nouns_of(tool);
    let is_said = |field: &Field| words.reading.values.iter().any(|found| found.field == field.name);
    let slots: Vec<_> = tool.fields.iter().map(|field| Slot::new(tool, &nouns, field)).collect();
    let is_for_another = slots.iter().any(|slot| {
        slot.part == Part::Name && (slot.is_of_new_thing || slot.meaning.is_of_a_person()) && is_said(slot.field)
    });
    let copied = |slot: &Slot<'_>| {
        let field = slot.field;
        let was_given = earlier.provenance.get(&field.name)?.source != Source::Default;
        let is_contact = slot.meaning.words.iter().any(|word| is_one_of(word, CONTACT_WORDS));
        let is_wanted = was_given && !is_said(field) && !(is_for_another && is_contact);
        let label = earlier.labels.get(&field.name).map(|label| label.as_str().into());
        let value = label.or_else(|| value::at(&earlier.arguments, &field.path).cloned())?;
        (is_wanted && may_be_remembered(field) && field.refers_to != Some(Vec::new()))
            .then(|| (field.name.clone(), value))
    };
    let values: Vec<_> = slots.iter().filter_map(copied).collect();
    values.into_iter().for_each(|(field, value)| words.reading.remember(field, value));
}

/// Takes all of `changes` for the tool's first name, unless the reader has found a likelier place for them.
pub(super) fn guess_name(tool: &Tool, changes: &str, words: &mut Words) {
    let said = words_with_places(changes);
    let Some(first) = said.iter().position(|(word, _)| !is_one_of(word, LINKS)) else { return };
    let name = changes[said[first].1.start..].trim_end_matches(['.', '!', '?']);
    let nouns = nouns_of(tool);
    let fields = tool.fields.iter().filter(|field| may_be_remembered(field));
    let Some(slot) = fields.map(|field| Slot::new(tool, &nouns, field)).find(Slot::takes_a_name) else { return };
    // "Same again for Globex" asks for a vendor of that name. It is "same again in Leeds" that gives a place.
    let is_for_a_new_thing = slot.is_of_new_thing && said[..first].iter().all(|(word, _)| word == "for");
    let takes_any_text = |found: &Found| tool.field(&found.field).is_some_and(Field::takes_any_text);
    let is_misplaced = |found: &Found| {
        is_for_a_new_thing && found.field != slot.field.name && found.value == name && takes_any_text(found)
    };
    let is_only_guessed = |found: &Found| {
        let has_options = tool.field(&found.field).is_some_and(|field| !field.options.is_empty());
        is_for_a_new_thing && has_options && found.confidence < tool.threshold
    };
    if words.reading.values.iter().all(|found| is_misplaced(found) || is_only_guessed(found)) {
        let field = slot.field.name.clone();
        words.reading.values = vec![Found { field, value: name.into(), confidence: 0.0, evidence: None }];
        words.reading.unused.clear();
    }
}
