//! Which value of a remembered thing suits a field, by their names, their types and the field's description.

use serde_json::Value;

use super::{
    names::{Meaning, Part, makes_something, singular_words, speaks_of_an_id},
    things::{Fact, Thing},
};
use crate::{
    toolset::{Field, Kind, Tool},
    value,
};

/// A field that a remembered value may go to.
pub(super) struct Slot<'a> {
    pub field: &'a Field,
    pub meaning: Meaning,
    /// The part of a thing that it takes.
    pub part: Part,
    /// It holds the name or the id of what its tool makes.
    pub is_of_new_thing: bool,
}

/// How well a value suits a field, from the weakest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// Both are names, and no more can be said.
    Loose,
    /// The field's description speaks of such a thing, or both are people or email addresses.
    Described,
    /// Their names speak of the same kind of thing.
    Named,
    /// They also call its id or its name by the same word, or the toolset says so with `refers_to`.
    Exact,
}

impl<'a> Slot<'a> {
    /// `nouns` are what `tool` is about.
    pub fn new(tool: &Tool, nouns: &[String], field: &'a Field) -> Self {
        let meaning = Meaning::of(&field.name, nouns);
        let part = match (meaning.part, field.kind) {
            _ if field.lookup.is_some() => Part::Name,
            (Part::Unsaid, Kind::Integer) => Part::Id,
            (Part::Unsaid, _) if field.format.as_deref() == Some("uuid") || speaks_of_an_id(&field.description) => {
                Part::Id
            }
            (Part::Unsaid, _) => Part::Name,
            (part, _) => part,
        };
        let is_of_new_thing = makes_something(tool) && meaning.belongs_to_any(nouns);
        Self { field, meaning, part, is_of_new_thing }
    }

    /// The value that stands for `thing` in this field, if any does.
    pub fn identity_of<'t>(&self, thing: &'t Thing) -> Option<(Fit, Value, &'t Fact)> {
        let fitting = thing.facts.iter().filter_map(|fact| Some((self.fit(thing, fact)?, self.take(fact)?, fact)));
        // Of equals, the first wins.
        fitting.rev().max_by_key(|(fit, _, fact)| (*fit, self.is_right_part(fact)))
    }

    /// The value that `thing` has under this field's name, or else under a name with the word `noun` in it.
    pub fn namesake_in(&self, thing: &Thing, noun: Option<&String>) -> Option<Value> {
        let is_same =
            |fact: &&Fact| fact.meaning.words == self.meaning.words && fact.meaning.owners == self.meaning.owners;
        let has_noun = |fact: &&Fact| noun.is_some_and(|noun| fact.meaning.words.last() == Some(noun));
        thing.facts.iter().filter(is_same).chain(thing.facts.iter().filter(has_noun)).find_map(|fact| self.take(fact))
    }

    /// Whether it takes short text that tells one thing from another, as the name of a repository does.
    pub fn takes_a_name(&self) -> bool {
        self.field.takes_any_text() && self.field.options.is_empty() && !self.meaning.is_prose()
    }

    fn fit(&self, thing: &Thing, fact: &Fact) -> Option<Fit> {
        if let Some(sources) = &self.field.refers_to {
            return sources.contains(&format!("{}.{}", thing.tool, fact.path)).then_some(Fit::Exact);
        }
        if self.field.format.as_deref() == Some("email") {
            return (!self.is_of_new_thing && fact.meaning.words.iter().any(|word| word == "email"))
                .then_some(Fit::Described);
        }
        let is_own = fact.meaning.belongs_to_any(&thing.nouns);
        let is_a_name = fact.value.is_string() && !fact.meaning.is_prose() && self.takes_a_name();
        // The amount of a contract doesn't stand for anything.
        let identifies = fact.meaning.part != Part::Unsaid || fact.label.is_some() || is_own || is_a_name;
        let can_take_it = self.is_right_part(fact)
            || (fact.meaning.part == Part::Id && self.meaning.part == Part::Unsaid)
            || (fact.meaning.part == Part::Id && self.field.lookup.is_some());
        if !identifies || !can_take_it || !self.field.options.is_empty() || self.meaning.is_prose() {
            return None;
        }
        if fact.meaning.belongs_to_any(&self.meaning.owners) {
            let is_same_word =
                self.meaning.part != Part::Unsaid && fact.meaning.words.last() == self.meaning.words.last();
            return (!self.is_of_new_thing).then_some(if is_same_word { Fit::Exact } else { Fit::Named });
        }
        // A count is an integer too, and its description may well speak of what it counts.
        let may_be_described = self.takes_a_name() || self.meaning.part == Part::Id;
        let is_described = (is_own && fact.meaning.belongs_to_any(&singular_words(&self.field.description)))
            || (is_own && fact.path.starts_with("result.") && self.meaning.belongs_to_any(&thing.described_as))
            || (self.meaning.is_of_a_person() && fact.meaning.is_of_a_person());
        if is_described && may_be_described && !self.is_of_new_thing {
            return Some(Fit::Described);
        }
        (is_own && fact.meaning.part == Part::Name && self.takes_a_name()).then_some(Fit::Loose)
    }

    fn is_right_part(&self, fact: &Fact) -> bool {
        fact.meaning.part == self.part || fact.meaning.part == Part::Unsaid || fact.label.is_some()
    }

    /// `fact` as this field takes it. One with `choices` takes a name, or an id with its sign.
    fn take(&self, fact: &Fact) -> Option<Value> {
        let raw = match (&fact.label, &self.field.lookup) {
            (Some(label), _) if self.part == Part::Name => label.as_str().into(),
            (None, Some(_)) if fact.meaning.part == Part::Id || fact.value.is_number() => {
                format!("#{}", value::text(&fact.value)).into()
            }
            _ => fact.value.clone(),
        };
        let raw = if self.field.list && !raw.is_array() { Value::Array(vec![raw]) } else { raw };
        self.field.read(&self.field.options, &raw).ok()
    }
}
