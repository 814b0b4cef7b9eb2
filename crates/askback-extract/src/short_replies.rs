//! Reads a short reply in the language that its question was asked in: a yes, a no, a number or a date.
//!
//! The reply is put into English and read by the English rules, so that it has the same effect in every language.

use askback_core::language::Language;
use askback_core::reading::{Act, Reading};
use askback_core::vocabulary::StockPhrase;
use jiff::ZonedDateTime;

use crate::languages;
use crate::message::Message;
use crate::profile::{FieldProfile, Profile, Role};
use crate::{Extractor, Open, reply};

/// A number or a date takes no more bytes than this.
const LONGEST: usize = 120;
/// The confidence of a reply with words that were not understood. It is low enough for the user to see the values first.
const PARTLY_UNDERSTOOD: f64 = 0.4;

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
        self.read_english(english)
    }

    fn read_value(&self) -> Option<Reading> {
        let flagged = if let [only] = self.open.flagged { self.field(only) } else { None };
        let field = self.asked().or(flagged)?;
        let language = languages::Language::spoken_as(self.language)?;
        let typed = self.text.trim();
        let english = match field.role {
            Role::Number => languages::in_words(&language.gloss(typed, true)),
            Role::Date | Role::Time | Role::DateTime => languages::in_plain_english(typed, Some(language), field.role),
            _ => return None,
        };
        let as_typed = Message::new(self.text, self.now);
        if english == languages::in_words(&as_typed.tokens) {
            return None;
        }
        let mut reading = self.read_english(&english)?;
        let answers = reading.values.iter().any(|found| found.field == field.declared.name);
        if !answers || !matches!(reading.act, None | Some(Act::No)) {
            return None;
        }
        for unused in &mut reading.unused {
            let span = as_typed.find(&english[unused.clone()]);
            *unused = span.map_or(0..self.text.len(), |span| as_typed.bytes(&span));
            reading.confidence = reading.confidence.min(PARTLY_UNDERSTOOD);
        }
        Some(reading)
    }

    /// The reading of the reply's `english`. None if that gives any text, which must be kept as the user typed it.
    fn read_english(&self, english: &str) -> Option<Reading> {
        let mut reading = reply::read(self.extractor, &Message::new(english, self.now), self.open).reading;
        for found in &mut reading.values {
            let role = self.field(&found.field)?.role;
            if !(role.is_picked()
                || matches!(role, Role::Number | Role::Date | Role::Time | Role::DateTime | Role::Currency))
            {
                return None;
            }
            found.evidence = Some(0..self.text.len());
        }
        Some(reading)
    }

    fn asked(&self) -> Option<&FieldProfile<'_>> {
        self.field(self.open.asked.first()?.field)
    }

    fn field(&self, name: &str) -> Option<&FieldProfile<'_>> {
        self.profile.fields.iter().find(|field| field.declared.name == name)
    }
}
