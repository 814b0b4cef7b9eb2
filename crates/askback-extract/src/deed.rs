//! What a tool does, by the verbs of its name and description, and how a speaker's verb stands to that.

use askback_core::toolset::{Field, Kind, Need, Tool};

use crate::english::{self, Verb, among, words_of};
use crate::thesaurus::{self, Senses};
use crate::tokens::{self, Token};
use crate::verbs;

/// The most bytes of a description that are searched for its verb and that verb's particle.
const MAX_OPENING_BYTES: usize = 80;

/// A tool's action.
#[derive(Default)]
pub struct Deed {
    /// The families of its verbs, that of its name first.
    pub families: Vec<Verb>,
    pub senses: Senses,
    /// The stems of its verbs.
    pub stems: Vec<String>,
    /// The common verb in its name, which says nothing of its subject.
    pub common: Option<String>,
}

impl Deed {
    pub fn new(tool: &Tool, name: &[String], headline: &str) -> Self {
        let opening = tokens::split(&headline[..headline.floor_char_boundary(MAX_OPENING_BYTES)]);
        let leads = opening.first().map(|first| verbs::plain_forms(&first.word, "s")).unwrap_or_default();
        let is_verb = |word: &&String| english::verb_of(word).is_some() || !thesaurus::entries(word).is_empty();
        let described = leads.iter().find(is_verb);
        let common = name.iter().find(|word| english::verb_of(word).is_some());
        let is_result = opening.first().is_some_and(|first| first.word == "returns");
        let is_led = |word: &&String| leads.contains(word);
        // A rarer verb that opens a name may be its noun, as in `ticket_status`, so the description has the say.
        let reads = described.and_then(|verb| english::verb_of(verb)).is_some_and(Verb::is_harmless);
        let first = name.first().filter(|word| !reads && !Senses::of(word).is_empty());
        let named = name.iter().find(is_led).filter(is_verb).or(common).or(first.filter(|_| !is_result));

        let mut deed = Self { common: common.filter(|word| named == Some(word)).cloned(), ..Self::default() };
        if let Some(verb) = named {
            let words = tokens::split(&name.join(" "));
            deed.add(verb, &words, words.iter().position(|token| token.word == *verb).unwrap_or(0));
        }
        if let Some(verb) = described {
            deed.add(verb, &opening, 0);
        }
        // "Returns the ..." describes a result, unless returning is what the tool is named for.
        if is_result && deed.families.is_empty() && !name.iter().any(|word| among(word, "return returns")) {
            deed.add("get", &[], 0);
        }
        // A word of the name that opens the description is a verb, listed or not.
        deed.stems.extend(name.iter().find(is_led).filter(|_| opening.len() > 1).map(|word| english::stem(word)));
        // A tool whose name has a verb of action is never taken to be harmless.
        if let Some(verb) = common.filter(|word| named != Some(word) && english::verb_of(word) != Some(Verb::Look)) {
            deed.families.extend(english::verb_of(verb).filter(|_| deed.families.iter().all(|own| own.is_harmless())));
        }
        deed.widen(tool);
        deed
    }

    fn add(&mut self, verb: &str, words: &[Token], at: usize) {
        let entry = verbs::entry_at(words, at, verb);
        let is_phrasal = entry.as_ref().is_some_and(|(_, particles)| !particles.is_empty());
        let senses = entry.map(|(entry, _)| entry.meaning()).unwrap_or_default();
        let common = english::verb_of(verb);
        // Only the commonest verbs vouch that a tool just reads: "track" may record, and "check out" lend.
        let listed = senses.families().find(|family| common.is_some_and(Verb::is_harmless) || !family.is_harmless());
        self.families.extend(if is_phrasal { listed.or(common) } else { common.or(listed) });
        self.senses = self.senses.with(senses);
        self.stems.push(english::stem(verb));
    }

    /// Adds the senses that the tool's fields imply.
    fn widen(&mut self, tool: &Tool) {
        let is_timed = |field: &Field| {
            field.need == Need::Required && matches!(field.format.as_deref(), Some("date-time" | "time"))
        };
        if self.families.contains(&Verb::Create) && tool.fields.iter().any(is_timed) {
            self.senses = self.senses.with(Senses::of("book"));
        }
        if tool.fields.iter().any(|field| field.kind == Kind::Boolean && is_power_switch(&field.name)) {
            self.senses = self.senses.with(Senses::of("enable")).with(Senses::of("disable"));
        }
    }

    /// Whether it takes something away, stops it or refuses it.
    pub fn undoes(&self) -> bool {
        self.families.first().is_some_and(|family| family.undoes())
    }

    /// Whether `token` is the tool's own verb, in any form.
    pub fn is_named_by(&self, token: &Token) -> bool {
        matches!(&token.stems[..], [stem] if self.stems.contains(stem))
    }

    /// Whether `token` is a verb that may ask for it.
    pub fn is_asked_by(&self, token: &Token) -> bool {
        token.senses.meets(self.senses)
    }

    /// Whether someone who says the verb `token` can't want it, whichever sense they mean.
    pub fn is_opposed_by(&self, token: &Token) -> bool {
        let Some(own) = self.families.first() else { return false };
        !self.is_asked_by(token) && token.verb.into_iter().chain(token.senses.families()).all(|said| said.opposes(*own))
    }

    /// Whether `token` is the tool's verb with a prefix that reverses it, as "unblock" is.
    pub fn is_reversed_by(&self, token: &Token) -> bool {
        let mut rests = ["un", "de", "dis"].iter().filter_map(|prefix| token.word.strip_prefix(prefix));
        !self.is_named_by(token) && rests.any(|rest| self.stems.contains(&english::stem(rest)))
    }
}

/// Whether a boolean with this name says only that the tool's subject is on or off.
pub fn is_power_switch(name: &str) -> bool {
    words_of(name).iter().all(|word| among(word, "is enabled enable active on"))
}
