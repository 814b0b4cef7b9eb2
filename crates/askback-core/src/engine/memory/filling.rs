//! Gives the fields of one reading the remembered values that its words point at.

use std::ops::Range;

use serde_json::Value;

use super::{
    matching::{Fit, Slot},
    names::{Part, nouns_of, singular_words},
    pointers::{self, Pointer, Which},
    things::{Fact, Thing, may_be_remembered},
};
use crate::{
    reading::{Candidates, Found, Words},
    text::is_one_of,
    toolset::{Need, Tool},
    value::{self, Arguments},
};

/// The most things that a question names.
const MOST_NAMED: usize = 8;
/// Words that say nothing of which thing is meant.
const SMALL_WORDS: &str = "the a an one that this for to with of on in about called named please i mean meant it is";

/// A reading on its way to having its pointers replaced.
pub(super) struct Filling<'a> {
    things: &'a [Thing],
    tool: &'a Tool,
    slots: Vec<Slot<'a>>,
    /// The values that the call has already, and the fields that were just asked for.
    known: &'a Arguments,
    asked: &'a [String],
    words: &'a mut Words,
}

/// A thing, with the value that stands for it in one field.
struct Candidate<'a> {
    thing: &'a Thing,
    fact: &'a Fact,
    fit: Fit,
    value: Value,
}

impl<'a> Filling<'a> {
    pub fn new(
        things: &'a [Thing],
        tool: &'a Tool,
        known: &'a Arguments,
        asked: &'a [String],
        words: &'a mut Words,
    ) -> Self {
        let nouns = nouns_of(tool);
        let fields = tool.fields.iter().filter(|field| may_be_remembered(field) && field.refers_to != Some(Vec::new()));
        Self { things, tool, slots: fields.map(|field| Slot::new(tool, &nouns, field)).collect(), known, asked, words }
    }

    pub fn fill(mut self) {
        let mut pointers = pointers::all(&self.words.text, |word| self.is_noun(word));
        // "It" in "a note saying it broke" is part of the note.
        pointers.retain(|pointer| !self.is_inside_a_value(&pointer.bytes));
        // The more that a pointer says, the earlier it chooses.
        pointers.sort_by_key(|pointer| (pointer.noun.is_none(), pointer.is_faint));
        for pointer in &pointers {
            self.drop_values_within(&pointer.bytes);
        }
        (0..self.slots.len()).for_each(|slot| self.fill_by_name(slot));
        for pointer in &pointers {
            if self.fill_with_the_same(pointer) || self.fill_with_a_thing(pointer) {
                self.note_used(&pointer.bytes);
            }
        }
        let reading = &mut self.words.reading;
        // The reader could make nothing of those words. If they were all that it doubted, only the tool is left to doubt.
        if !reading.remembered.is_empty() && reading.unused.is_empty() {
            reading.confidence = reading.tools.first().map_or(0.0, |guess| guess.confidence).max(reading.confidence);
        }
    }

    fn is_noun(&self, word: &str) -> bool {
        let of_facts = self.things.iter().flat_map(|thing| &thing.facts).flat_map(|fact| &fact.meaning.owners);
        let of_slots = self.slots.iter().flat_map(|slot| slot.meaning.words.iter().chain(&slot.meaning.owners));
        of_slots.chain(self.things.iter().flat_map(|thing| &thing.nouns)).chain(of_facts).any(|noun| noun == word)
    }

    fn is_inside_a_value(&self, bytes: &Range<usize>) -> bool {
        let mut stated = self.words.reading.values.iter().filter(|found| !found.value.is_boolean());
        let is_within = |own: &Range<usize>| own.start >= bytes.start && own.end <= bytes.end;
        stated.any(|found| found.evidence.as_ref().is_some_and(|own| overlap(own, bytes) && !is_within(own)))
    }

    /// The reader may have taken "the same one" for a name, or its "one" for a number. An option may be called "first".
    fn drop_values_within(&mut self, bytes: &Range<usize>) {
        let (tool, asked, slots, things) = (self.tool, self.asked, &self.slots, self.things);
        let is_misread = |found: &Found| {
            let is_free =
                tool.field(&found.field).is_some_and(|field| field.options.is_empty() && field.format.is_none());
            let is_row =
                asked.contains(&found.field) && tool.field(&found.field).is_some_and(|field| field.lookup.is_some());
            let has_other_meaning = slots.iter().any(|slot| {
                slot.field.name == found.field && things.iter().any(|thing| slot.identity_of(thing).is_some())
            });
            is_free && !is_row && has_other_meaning && found.evidence.as_ref().is_some_and(|own| overlap(own, bytes))
        };
        self.words.reading.values.retain(|found| !is_misread(found));
    }

    fn found(&self, slot: &Slot<'_>) -> Option<&Found> {
        self.words.reading.values.iter().find(|found| found.field == slot.field.name)
    }

    fn is_empty(&self, slot: &Slot<'_>) -> bool {
        self.found(slot).is_none()
            && (!self.known.contains_key(&slot.field.name) || self.asked.contains(&slot.field.name))
    }

    fn is_needed(&self, slot: &Slot<'_>) -> bool {
        match self.asked {
            [] => slot.field.need == Need::Required && slot.field.default.is_none(),
            asked => asked.contains(&slot.field.name),
        }
    }

    /// The things that could stand in a field, the latest first, each value once.
    fn candidates(&self, slot: &Slot<'_>, is_meant: impl Fn(&Candidate<'_>) -> bool) -> Vec<Candidate<'a>> {
        let mut all: Vec<Candidate<'a>> = Vec::new();
        for thing in self.things {
            let candidate = slot.identity_of(thing).map(|(fit, value, fact)| Candidate { thing, fact, fit, value });
            all.extend(candidate.filter(|one| is_meant(one) && all.iter().all(|other| other.value != one.value)));
        }
        all
    }

    /// "Close the printer ticket": a field that takes an id gets that of the thing with such a name.
    fn fill_by_name(&mut self, at: usize) {
        let (slot, text) = (&self.slots[at], &self.words.text);
        let phrases = match self.found(slot) {
            _ if slot.part != Part::Id && slot.field.refers_to.is_none() => return,
            Some(found) if value::text(&found.value).contains(char::is_numeric) => return,
            Some(found) => Vec::from_iter(found.evidence.clone()),
            None if self.is_empty(slot) => self.words.reading.unused.clone(),
            None => return,
        };
        let tools_words = singular_words(&format!("{} {}", self.tool.name, slot.field.name));
        for bytes in phrases {
            let mut said = singular_words(text.get(bytes.clone()).unwrap_or_default());
            said.retain(|word| !is_one_of(word, SMALL_WORDS) && !tools_words.contains(word));
            let is_called_so = |one: &Candidate<'_>| {
                let name = singular_words(&self.name_of(one).or_else(|| one.thing.name()).unwrap_or_default());
                one.fit >= Fit::Described && !said.is_empty() && said.iter().all(|word| name.contains(word))
            };
            let named = self.candidates(slot, is_called_so);
            if named.is_empty() {
                continue;
            }
            self.words.reading.values.retain(|found| found.field != slot.field.name);
            match &named[..] {
                [only] => self.take(at, only),
                several => self.ask_which(at, several),
            }
            return self.note_used(&bytes);
        }
    }

    /// "The same email", "their address", or "same as before" in answer to a question.
    fn fill_with_the_same(&mut self, pointer: &Pointer) -> bool {
        let is_meant = |slot: &&Slot<'_>| match &pointer.noun {
            Some(noun) => slot.meaning.words.contains(noun) && !slot.is_of_new_thing && self.found(slot).is_none(),
            None => self.asked.contains(&slot.field.name) && self.is_empty(slot),
        };
        let earlier_value = |slot: &Slot<'_>| {
            let value = self.things.iter().find_map(|thing| slot.namesake_in(thing, pointer.noun.as_ref()))?;
            // A name or an id stands for a thing, and there may be several of those.
            let stands_for_a_thing = !self.candidates(slot, |one| one.fit >= Fit::Named).is_empty();
            (pointer.says_same && !stands_for_a_thing).then(|| (slot.field.name.clone(), value))
        };
        let values: Vec<_> = self.slots.iter().filter(is_meant).filter_map(earlier_value).collect();
        let is_any = !values.is_empty();
        values.into_iter().for_each(|(field, value)| self.words.reading.remember(field, value));
        is_any
    }

    fn fill_with_a_thing(&mut self, pointer: &Pointer) -> bool {
        let candidates_for = |(at, slot): (usize, &Slot<'_>)| {
            let is_needed = self.is_needed(slot);
            let is_named = |noun: &String| slot.meaning.owners.contains(noun);
            let is_wanted = is_needed || pointer.noun.as_ref().map_or(!pointer.is_faint, is_named);
            let least_fit =
                if is_needed && !pointer.is_faint && pointer.noun.is_none() { Fit::Loose } else { Fit::Described };
            // A pet or a ship is "her" too, where nothing else would do.
            let may_be_a_person = |one: &Candidate<'_>| {
                is_needed
                    || one.fact.meaning.is_of_a_person()
                    || slot.meaning.is_of_a_person()
                    || one.fit == Fit::Described
            };
            let is_meant = |one: &Candidate<'_>| {
                let is_its_kind =
                    |noun| one.fact.meaning.owners.contains(noun) || (is_named(noun) && one.fit > Fit::Loose);
                one.fit >= least_fit
                    && pointer.noun.as_ref().is_none_or(is_its_kind)
                    && (!pointer.is_a_person || may_be_a_person(one))
            };
            // In a reply, "the other one" may also put right a value that the call has.
            let may_correct = pointer.which != Which::Unsaid && self.asked.is_empty() && self.found(slot).is_none();
            let mut all = if is_wanted && (self.is_empty(slot) || may_correct) {
                self.candidates(slot, is_meant)
            } else {
                Vec::new()
            };
            let best_fit = all.iter().map(|one| one.fit.min(Fit::Named)).max()?;
            all.retain(|one| one.fit >= best_fit);
            let suits_the_word =
                !pointer.is_a_person || all[0].fact.meaning.is_of_a_person() || slot.meaning.is_of_a_person();
            Some(((suits_the_word, best_fit, is_needed, std::cmp::Reverse((all[0].thing.age, at))), at, all))
        };
        let best = self.slots.iter().enumerate().filter_map(candidates_for).max_by_key(|(rank, ..)| *rank);
        let Some((_, at, all)) = best else { return false };
        self.choose(at, pointer, &all);
        true
    }

    /// The rows of one result are as recent as each other. Otherwise the latest is taken, and the one before it named.
    fn choose(&mut self, at: usize, pointer: &Pointer, all: &[Candidate<'_>]) {
        let (rows, older) = all.split_at(all.iter().take_while(|one| one.thing.age == all[0].thing.age).count());
        let field = self.slots[at].field;
        let is_whole_list = !rows[0].thing.has_unseen_siblings;
        let listed = self.latest_list(&self.slots[at], all[0].fit.min(Fit::Named));
        let chosen = match (pointer.which, rows) {
            (Which::Place(place), _) if !listed.is_empty() => listed.get(place),
            (Which::Place(place), _) => all.iter().rev().nth(place),
            (Which::Other, [_]) => {
                all.iter().find(|one| self.known.get(&field.name).unwrap_or(&all[0].value) != &one.value)
            }
            (Which::Unsaid, [_, _, ..]) if field.list && is_whole_list && !pointer.is_faint => {
                let items = rows.iter().flat_map(|row| value::items(&row.value).to_vec());
                return self.words.reading.remember(field.name.clone(), items.collect());
            }
            (_, [only]) => Some(only),
            (Which::Latest, _) => rows.last().filter(|_| is_whole_list),
            _ => None,
        };
        let Some(chosen) = chosen else { return self.ask_which(at, if rows.len() > 1 { rows } else { all }) };
        self.take(at, chosen);
        let is_its_twin =
            |one: &&Candidate<'_>| one.thing.age == chosen.thing.age + 1 && one.thing.tool == chosen.thing.tool;
        if let (Which::Unsaid, Some(before)) = (pointer.which, older.first().filter(is_its_twin)) {
            self.words.reading.other_readings.push((field.name.clone(), before.value.clone()));
        }
    }

    /// The rows of the latest list whose things suit a field. "The second one" counts in those.
    fn latest_list(&self, slot: &Slot<'_>, least_fit: Fit) -> Vec<Candidate<'a>> {
        let candidate = |thing| slot.identity_of(thing).map(|(fit, value, fact)| Candidate { thing, fact, fit, value });
        let results = self.things.chunk_by(|one, other| one.age == other.age);
        let mut lists =
            results.map(|rows| rows.iter().filter_map(candidate).filter(|one| one.fit >= least_fit).collect());
        lists.find(|rows: &Vec<_>| rows.len() > 1).unwrap_or_default()
    }

    /// An id may be unique only within something, such as a repository. That comes from the same thing.
    fn take(&mut self, at: usize, chosen: &Candidate<'_>) {
        let field = &self.slots[at].field.name;
        self.words.reading.remember(field.clone(), chosen.value.clone());
        if let Some(name) = self.name_of(chosen).filter(|_| self.slots[at].part == Part::Id) {
            self.words.reading.stands_for.push((field.clone(), name));
        }
        let is_scope = |slot: &&Slot<'_>| {
            let identifies =
                slot.meaning.part == Part::Id || (slot.takes_a_name() && slot.meaning.part == Part::Unsaid);
            slot.field.need == Need::Required && self.is_empty(slot) && identifies
        };
        let scopes = self.slots.iter().filter(|_| self.slots[at].part == Part::Id).filter(is_scope);
        let values: Vec<_> =
            scopes.filter_map(|slot| Some((slot.field.name.clone(), slot.namesake_in(chosen.thing, None)?))).collect();
        values.into_iter().for_each(|(field, value)| self.words.reading.remember(field, value));
    }

    /// What a person calls a candidate. A call that had only its id doesn't say, but an earlier one may.
    fn name_of(&self, candidate: &Candidate<'_>) -> Option<String> {
        let is_same_id = |fact: &Fact| {
            fact.value == candidate.fact.value && fact.meaning.belongs_to_any(&candidate.fact.meaning.owners)
        };
        let is_it =
            |thing: &&Thing| candidate.fact.meaning.belongs_to_any(&thing.nouns) && thing.facts.iter().any(is_same_id);
        let name = candidate.fact.label.clone().or_else(|| self.things.iter().filter(is_it).find_map(Thing::name));
        name.filter(|name| *name != value::text(&candidate.value))
    }

    fn ask_which(&mut self, at: usize, several: &[Candidate<'_>]) {
        let label = |one: &Candidate<'_>| match self.name_of(one) {
            Some(name) => format!("{name} ({})", value::text(&one.value)),
            None => value::text(&one.value),
        };
        let labels = several.iter().take(MOST_NAMED).map(label).collect();
        let field = self.slots[at].field.name.clone();
        self.words.reading.could_mean = Some(Candidates { field, labels, has_more: several.len() > MOST_NAMED });
    }

    /// Of an unused phrase that has these bytes in it, only what says more than small words stays unused.
    fn note_used(&mut self, used: &Range<usize>) {
        let Words { text, reading } = &mut *self.words;
        let says_more = |bytes: Range<usize>| {
            singular_words(text.get(bytes).unwrap_or_default()).iter().any(|word| !is_one_of(word, SMALL_WORDS))
        };
        reading
            .unused
            .retain(|own| !overlap(own, used) || says_more(own.start..used.start) || says_more(used.end..own.end));
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}
