//! Reads a short reply in the language that its question was asked in: a yes, a no, a number or a date.
//!
//! The reply is put into English and read by the English rules, so that it has the same effect in every language.

use std::ops::Range;

use askback_core::language::Language;
use askback_core::reading::{Act, Reading};
use askback_core::vocabulary::StockPhrase;
use jiff::ZonedDateTime;

use crate::english::{self, among};
use crate::languages;
use crate::message::Message;
use crate::profile::{FieldProfile, Profile, Role};
use crate::tokens::{Token, overlap};
use crate::{Context, Extractor, Open, reply};

/// A number or a date takes no more bytes than this.
const LONGEST: usize = 120;
/// The confidence of a reply with words that were not understood. It is low enough for the user to see the values first.
const PARTLY_UNDERSTOOD: f64 = 0.4;
/// The English of the words that may stand around any value.
const HARMLESS: &str = ", . ! the it is 's please thanks";

impl Extractor {
    /// What `text` says to the `open` question, which was asked in `language`. None if it is to be read as English.
    pub fn read_short_reply(
        &self,
        text: &str,
        language: Language,
        now: &ZonedDateTime,
        open: Open<'_>,
    ) -> Option<Reading> {
        let is_option = open.asked.iter().any(|asked| askback_core::value::pick(asked.options, text).is_some());
        let phrase = StockPhrase::of(text, language);
        if is_option || (phrase.is_none() && (language.is_english() || text.len() > LONGEST)) {
            return None;
        }
        let reply =
            ShortReply { extractor: self, text, language, now, open, profile: Profile::new(open.tool, open.asked) };
        match phrase {
            Some(phrase) => reply.read_phrase(phrase),
            None => reply.read_value(),
        }
    }
}

struct ShortReply<'a> {
    extractor: &'a Extractor,
    text: &'a str,
    language: Language,
    now: &'a ZonedDateTime,
    open: Open<'a>,
    profile: Profile<'a>,
}

impl ShortReply<'_> {
    fn read_phrase(&self, phrase: StockPhrase) -> Option<Reading> {
        let asks_for_text = self.asked().is_some_and(|field| field.role.is_worded());
        let english = match phrase {
            // To someone who speaks English, "Sim" may be a name.
            StockPhrase::Yes if self.language.is_english() && asks_for_text => return None,
            StockPhrase::Yes => "yes",
            StockPhrase::No => "no",
            StockPhrase::Cancel => "cancel",
            StockPhrase::Skip => "skip",
            StockPhrase::DontKnow => "I don't know",
            StockPhrase::Why | StockPhrase::Help => "why",
            // None of these is a move or a value. The engine answers the small talk among them.
            StockPhrase::Greeting
            | StockPhrase::Thanks
            | StockPhrase::Undo
            | StockPhrase::GoBack
            | StockPhrase::Mixed => {
                return Some(Reading::default());
            }
        };
        self.read_english(&Message::new(english, self.now)).map(|reading| self.as_typed(reading))
    }

    fn read_value(&self) -> Option<Reading> {
        let flagged = if let [only] = self.open.flagged { self.field(only) } else { None };
        let field = self.asked().or(flagged)?;
        let language = languages::Language::spoken_as(self.language)?;
        let glossed = language.gloss(self.text, true);
        let english = match field.role {
            Role::Number => languages::in_words(&glossed).replace(" point ", "."),
            Role::Date | Role::Time | Role::DateTime => {
                languages::in_plain_english(self.text.trim(), Some(language), field.role)
            }
            _ => return None,
        };
        let as_typed = Message::new(self.text, self.now);
        let has_own_words = languages::in_words(&glossed) != languages::in_words(&as_typed.tokens);
        self.read_translated(&english, field, &glossed).or_else(|| {
            // The English rules would find the 500 in "500 weniger", and pass over a word that they don't know.
            let reading = has_own_words.then(|| reply::read(self.extractor, &as_typed, self.open).reading)?;
            let is_answer = reading.act.is_none() && !self.goes_on_to_a_request();
            is_answer.then(|| Reading { confidence: reading.confidence.min(PARTLY_UNDERSTOOD), ..reading })
        })
    }

    /// The reading of `english`, which was made from the `glossed` tokens. None if it has no value for `field`.
    fn read_translated(&self, english: &str, field: &FieldProfile<'_>, glossed: &[Token]) -> Option<Reading> {
        let english = Message::new(english, self.now);
        let mut reading = self.read_english(&english)?;
        let answers = reading.values.iter().any(|found| found.field == field.declared.name);
        if !answers || !matches!(reading.act, None | Some(Act::No)) {
            return None;
        }
        let other_words = words_beside_values(&english, &reading, field.role);
        if !other_words.is_empty() {
            if self.goes_on_to_a_request() {
                return None;
            }
            reading.confidence = reading.confidence.min(PARTLY_UNDERSTOOD);
        }
        reading.unused = places_of(&other_words, glossed);
        Some(self.as_typed(reading))
    }

    /// The reading of the reply's `english`. None if that gives any text, which must be kept as the user typed it.
    fn read_english(&self, english: &Message<'_>) -> Option<Reading> {
        let reading = reply::read(self.extractor, english, self.open).reading;
        let is_parsed = |role: Role| {
            role.is_picked() || matches!(role, Role::Number | Role::Currency | Role::Date | Role::Time | Role::DateTime)
        };
        let has_no_text =
            reading.values.iter().all(|found| self.field(&found.field).is_some_and(|it| is_parsed(it.role)));
        has_no_text.then_some(reading)
    }

    /// A reading's evidence is bytes of the English. In the reply as it was typed, all of it is the evidence.
    fn as_typed(&self, mut reading: Reading) -> Reading {
        reading.values.iter_mut().for_each(|found| found.evidence = Some(0..self.text.len()));
        reading
    }

    /// Whether the reply is English after all, and has a request after its answer.
    fn goes_on_to_a_request(&self) -> bool {
        let context = Context { now: self.now, open: Some(self.open) };
        !self.extractor.read_first(self.text, &context).reading.later.is_empty()
    }

    fn asked(&self) -> Option<&FieldProfile<'_>> {
        self.field(self.open.asked.first()?.field)
    }

    fn field(&self, name: &str) -> Option<&FieldProfile<'_>> {
        self.profile.fields.iter().find(|field| field.declared.name == name)
    }
}

/// The words that are in no value, and may change what one means, as "up to" does.
///
/// The English rules let many such words pass, but a word-by-word translation is too rough for that.
fn words_beside_values<'a>(english: &'a Message<'_>, reading: &Reading, role: Role) -> Vec<&'a str> {
    let stated: Vec<_> = reading.values.iter().filter_map(|found| found.evidence.as_ref()).collect();
    let is_harmless = |token: &Token| {
        among(&token.word, HARMLESS)
            || english::currency_of(&token.word).is_some()
            || (role != Role::Number && among(&token.word, "on at from"))
    };
    let beside = english.tokens.iter().filter(|token| !stated.iter().any(|bytes| overlap(bytes, &token.bytes)));
    beside.filter(|token| !is_harmless(token)).map(|token| token.word.as_str()).collect()
}

/// The bytes of each run of `tokens` that are among `words`.
fn places_of(words: &[&str], tokens: &[Token]) -> Vec<Range<usize>> {
    let runs = tokens.split(|token| !words.contains(&token.word.as_str()));
    runs.filter_map(|run| Some(run.first()?.bytes.start..run.last()?.bytes.end)).collect()
}
