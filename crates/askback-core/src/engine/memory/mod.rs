//! What a conversation remembers, and what "them", "it" and "same again" stand for.
//!
//! `things` are what the recent calls were about, and `pointers` the words that point back. `matching` says which of a
//! thing's values suits a field, and `filling` puts those together. A remembered value is shown before a write.

mod filling;
mod matching;
pub(super) mod names;
mod pointers;
mod repeats;
mod things;

use std::sync::Arc;

use filling::Filling;
use matching::{Fit, Slot};
use names::{Part, nouns_of, singular_words};
use things::Thing;

use crate::{
    outcome::{Done, Outcome, Status},
    reading::{Act, Reading, Words},
    toolset::{Need, Tool, Toolset},
    value::Arguments,
};

/// The recent calls of one conversation.
pub struct Memory {
    /// Those that were done, the latest first.
    calls: Vec<(Arc<Tool>, Done)>,
    things: Vec<Thing>,
    /// A call has failed since the latest of those, so "again" may mean either.
    has_later_failure: bool,
    /// What the user was told of the latest call, however it ended.
    pub(super) latest_message: Option<String>,
}

/// A request for the latest call over again.
pub struct Repeat {
    /// That call's tool.
    pub tool: Arc<Tool>,
    /// The request as it would be put with nothing before it. It is to be read for `tool`.
    pub text: String,
    changes: String,
}

/// Whether the recent calls could bear on `words`, so that they are worth fetching. `tool` is the one that they are for.
pub fn could_help(tool: Option<&Tool>, words: &Words) -> bool {
    let Some(tool) = tool else { return true };
    let (reading, nouns) = (&words.reading, nouns_of(tool));
    let may_want_one = |field| {
        let slot = Slot::new(tool, &nouns, field);
        let found = reading.values.iter().find(|found| found.field == slot.field.name);
        let is_id = slot.part == Part::Id || slot.field.refers_to.is_some();
        is_id
            && found.map_or(slot.field.need == Need::Required || !reading.unused.is_empty(), |found| {
                found.value.is_string()
            })
    };
    reading.confidence < tool.threshold
        || pointers::may_have_any(&words.text)
        || repeats::changes_in(&words.text, false).is_some()
        || tool.fields.iter().any(may_want_one)
}

/// The same for a reply. A plain yes, number or date needs no memory.
pub fn could_help_reply(tool: &Tool, words: &Words) -> bool {
    matches!(words.reading.act, None | Some(Act::No))
        && words.text.contains(char::is_alphabetic)
        && could_help(Some(tool), words)
}

impl Memory {
    /// `outcomes` are those of the conversation's latest calls, oldest first. What a tool only guessed is left out.
    pub fn of(toolset: &Toolset, outcomes: Vec<Outcome>) -> Self {
        let mut since_latest = outcomes.iter().rev().take_while(|outcome| outcome.status != Status::Done);
        let has_later_failure = since_latest.any(|outcome| matches!(outcome.status, Status::Failed | Status::Unknown));
        let latest_message = outcomes.last().map(|outcome| outcome.message.clone());
        let done_call = |outcome: Outcome| {
            let (tool, done) = (toolset.tools.get(&outcome.tool?)?, outcome.done?);
            let was_a_guess = tool.read_only && done.caveat.is_some();
            (!was_a_guess && tool.question.is_none()).then(|| (tool.clone(), done))
        };
        let calls: Vec<_> = outcomes.into_iter().rev().filter_map(done_call).collect();
        let things = calls.iter().enumerate().flat_map(|(age, (tool, done))| Thing::all_of(tool, done, age)).collect();
        Self { calls, things, has_later_failure, latest_message }
    }

    /// Gives a request for `tool` the values that it points back to.
    pub fn fill_request(&self, tool: &Tool, words: &mut Words) {
        let earlier = self.calls.iter().find(|(other, _)| other.name == tool.name);
        match earlier.filter(|_| repeats::wants_a_copy(&words.text)) {
            Some((_, done)) => repeats::copy(tool, done, words),
            None => Filling::new(&self.things, tool, &Arguments::new(), &[], words).fill(),
        }
    }

    /// The same for a reply. The call has the `known` values, and its question `asked` for these fields.
    pub fn fill_reply(&self, tool: &Tool, known: &Arguments, asked: &[String], words: &mut Words) {
        // The "it" of "what is it?" or "skip it" is the question.
        if matches!(words.reading.act, None | Some(Act::No)) {
            Filling::new(&self.things, tool, known, asked, words).fill();
        }
    }

    /// What `words` ask to have done again, if they do.
    pub fn repeat(&self, toolset: &Toolset, words: &Words) -> Option<Repeat> {
        // A language model may have filled the request in already.
        let (tool, _) =
            self.calls.first().filter(|_| !self.has_later_failure && words.reading.remembered.is_empty())?;
        let said = singular_words(&words.text);
        let is_named = |tool: &Tool| singular_words(&tool.name).iter().any(|word| said.contains(word));
        let guessed = words.reading.tools.first().and_then(|guess| toolset.tools.get(&guess.tool));
        let changes = repeats::changes_in(&words.text, guessed.is_some_and(|tool| is_named(tool)))?.to_owned();
        Some(Repeat { tool: tool.clone(), text: format!("{} {changes}", tool.title), changes })
    }

    /// The whole request, given the `reading` of the repeat's text. Nobody has named its tool, so a write is shown first.
    pub fn fill_repeat(&self, repeat: Repeat, reading: Reading) -> Words {
        let (tool, mut words) = (&repeat.tool, Words { text: repeat.text, reading });
        Filling::new(&self.things, tool, &Arguments::new(), &[], &mut words).fill();
        repeats::guess_name(tool, &repeat.changes, &mut words);
        if let Some((_, done)) = self.calls.first() {
            repeats::copy(tool, done, &mut words);
        }
        words.reading.needs_review |= !tool.read_only && words.reading.remembered.is_empty();
        words
    }

    /// "Close it" as "close the ticket", if the reader has not surely found a tool for the latest thing without that.
    pub fn with_noun(&self, toolset: &Toolset, words: &Words) -> Option<String> {
        let guess = words.reading.tools.first().and_then(|guess| Some((guess, toolset.tools.get(&guess.tool)?)));
        if guess.is_some_and(|(guess, tool)| guess.confidence >= tool.threshold && self.takes_latest_thing(tool)) {
            return None;
        }
        let said = singular_words(&words.text);
        let names_own_noun = guess.is_some_and(|(guess, tool)| {
            guess.confidence >= tool.threshold && nouns_of(tool).iter().any(|noun| said.contains(noun))
        });
        let pointer = pointers::all(&words.text, |_| false).into_iter().next().filter(|_| !names_own_noun)?;
        let noun = self.things.first()?.nouns.join(" ");
        let (before, inside) = words.text[..pointer.bytes.end].split_at(pointer.bytes.start);
        let named = if inside.contains(" one") {
            inside.replacen(" one", &format!(" {noun}"), 1)
        } else {
            format!("the {noun}")
        };
        Some(format!("{before}{named}{}", &words.text[pointer.bytes.end..]))
    }

    /// Whether `tool` has a field for the thing that the latest call was about.
    pub fn takes_latest_thing(&self, tool: &Tool) -> bool {
        let nouns = nouns_of(tool);
        let mut slots = tool.fields.iter().map(|field| Slot::new(tool, &nouns, field));
        let takes = |slot: &Slot<'_>, thing| slot.identity_of(thing).is_some_and(|(fit, ..)| fit >= Fit::Named);
        self.things.first().is_some_and(|thing| slots.any(|slot| takes(&slot, thing)))
    }

    /// The tool of the latest call that changed something.
    pub(super) fn latest_write(&self) -> Option<&Tool> {
        self.calls.iter().map(|(tool, _)| &**tool).find(|tool| !tool.read_only)
    }
}
