//! One part of a message, read as a request of its own.

use askback_core::reading::{Found, Reading};
use askback_core::toolset::{DEFAULT_THRESHOLD, Tool, is_secret_name};

use super::joints::Joint;
use crate::english::{self, Class, among};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::parse::Shape;
use crate::profile::{Profile, Role};
use crate::tokens::{self, Token};
use crate::values::Pick;
use crate::verifying::has_reservation;
use crate::{Context, Extractor, request};

/// From this confidence in its tool, some words may be a request.
const LIKELY: f64 = 0.4;

/// Words that were read as one request.
pub struct Part<'a> {
    /// With the verb, if it is borrowed from the part before.
    pub text: String,
    pub tool: &'a Tool,
    pub reading: Reading,
    /// Its own words name what the tool is about, or what it does.
    has_noun: bool,
    pub has_verb: bool,
    /// It denies something, takes it back, or sets a condition.
    pub has_reservation: bool,
    /// It ends in free text with no quotation marks, so the next part may be more of that text.
    pub has_open_end: bool,
    /// It has several numbers or dates.
    has_figures: bool,
    /// It has a date, or an optional field for one that is empty.
    pub has_date: bool,
    pub has_room_for_date: bool,
}

impl<'a> Part<'a> {
    pub fn read(extractor: &'a Extractor, text: String, context: &Context<'_>) -> Option<Self> {
        let message = Message::new(&text, context.now);
        let reading = request::read(extractor, &message).reading;
        let tool = extractor.tool(&reading.tools.first()?.tool)?;
        let pairing = Pairing::new(&message, Profile::new(tool, &[]), None);
        let stated = pairing.fields().filter_map(|(position, field)| {
            let found = reading.values.iter().find(|found| found.field == field.declared.name)?;
            Some(Pick::new(position, found.value.clone(), found.evidence.clone()?))
        });
        let picks: Vec<Pick> = stated.collect();
        let is_outside_values = |token: &&Token| picks.iter().all(|pick| !pick.bytes.contains(&token.bytes.start));
        let own_words = || message.tokens.iter().filter(is_outside_values);
        let is_its_verb = |token: &Token| token.stems.contains(&pairing.profile.verb);
        let opening = own_words().find(|token| token.is_verb() || !token.is_padding());
        let last = message.tokens.iter().rposition(|token| token.class != Class::Mark).unwrap_or_default();
        let is_open = |pick: &Pick| {
            pairing.profile.fields[pick.field].role == Role::Prose
                && message.span(&pick.bytes).end == last + 1
                && message.quotation_at(last).is_none()
        };
        let has_no_value = |position: usize| picks.iter().all(|pick| pick.field != position);
        let part = Self {
            text: String::new(),
            tool,
            has_noun: own_words().any(|token| pairing.profile.is_named_by(token) && !is_its_verb(token)),
            has_verb: opening.is_some_and(|token| {
                is_its_verb(token)
                    || (pairing.knows(token) && !pairing.fields().any(|(_, field)| field.is_named_by(token)))
            }),
            has_reservation: has_reservation(&pairing, &picks),
            has_open_end: picks.iter().any(is_open),
            has_figures: message.typed.iter().filter(|one| one.field.is_none()).count() > 1,
            has_date: message.typed.iter().any(|one| matches!(one.shape, Shape::Date | Shape::DateTime)),
            has_room_for_date: pairing.fields().any(|(position, field)| {
                matches!(field.role, Role::Date | Role::DateTime) && !field.is_required() && has_no_value(position)
            }),
            reading,
        };
        Some(Self { text, ..part })
    }

    fn confidence_in_tool(&self) -> f64 {
        self.reading.tools.first().map_or(0.0, |guess| guess.confidence)
    }

    fn is_a_request(&self) -> bool {
        let suits_tool = self.has_noun || self.has_verb || self.reading.values.len() > 1;
        (suits_tool && self.confidence_in_tool() >= LIKELY) || self.reading.confidence >= DEFAULT_THRESHOLD
    }

    /// Whether words that open a message are a request, and not the background of the one that follows.
    pub fn is_more_than_background(&self) -> bool {
        self.is_a_request() || (self.has_figures && self.confidence_in_tool() >= LIKELY)
    }

    /// With a borrowed verb, only its noun tells that it is a request: "and a contract", but not "and the email is".
    pub fn stands_alone(&self, joint: &Joint) -> bool {
        self.is_a_request() && (self.has_noun || joint.borrowed_verb.is_none())
    }

    /// Whether it only says more of the request `before` it: "and set the priority to high". `whole` reads them as one.
    pub fn goes_on_with(&self, before: &Self, joint: &Joint, whole: &Reading) -> bool {
        let is_own_request = self.has_noun && self.has_verb;
        if is_own_request && joint.adds_another {
            return false;
        }
        if self.tool.name == before.tool.name {
            let differs = |own: &Found| {
                before.reading.values.iter().any(|other| other.field == own.field && other.value != own.value)
            };
            return !self.reading.values.iter().any(differs);
        }
        let is_in_whole = |own: &Found| {
            whole.values.iter().any(|other| {
                other.value == own.value
                    && other.confidence >= DEFAULT_THRESHOLD
                    && before.reading.values.iter().all(|earlier| earlier.field != other.field)
            })
        };
        let is_read_as_one = whole.tools.first().is_some_and(|guess| guess.tool == before.tool.name);
        is_read_as_one
            && !is_own_request
            && !self.reading.values.is_empty()
            && self.reading.values.iter().all(is_in_whole)
    }

    /// Its words up to a secret that was typed into them, since a later request is stored and repeated.
    pub fn text_without_secret(&self) -> String {
        let secrets: Vec<_> = self.tool.fields.iter().filter(|field| field.sensitive).collect();
        let names_a_secret = |token: &Token| {
            let is_in_name = |name: &str| among(&token.word, &english::words_of(name).join(" "));
            secrets.iter().any(|field| is_secret_name(&token.word) || is_in_name(&field.name))
        };
        let after_its_name = tokens::split(&self.text).into_iter().find(names_a_secret).map(|token| token.bytes.end);
        let values = self.reading.values.iter().filter(|found| secrets.iter().any(|field| field.name == found.field));
        let before_its_value = values.filter_map(|found| Some(found.evidence.as_ref()?.start));
        let end = before_its_value.chain(after_its_name).min().unwrap_or(self.text.len());
        self.text[..end].trim_end_matches(['.', ',', ' ', '\n']).to_owned()
    }
}
