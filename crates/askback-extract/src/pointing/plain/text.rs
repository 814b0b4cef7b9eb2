//! Gives text fields what is quoted, labelled, capitalised or introduced by "called".

use super::{GUESSED, JOINTS, LIKELY, MARKED, Marker};
use crate::english::{Class, among, words_of};
use crate::parse::Shape;
use crate::profile::Role;
use crate::tokens::{Span, Token};

const NAMING: &str = "called named titled";
const MOST_NAME_TOKENS: usize = 12;

impl Marker<'_> {
    /// "Summary: the lift is stuck", up to the next such label. After any other colon, it is the free text that is needed.
    pub(super) fn point_at_labelled_text(&mut self) {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let is_label = |at: &usize| {
            (message.is(at + 1, ": =") && pairing.names(&message.tokens[*at])) || message.is(at + 1, "saying")
        };
        let labels: Vec<_> = (0..message.tokens.len()).filter(is_label).collect();
        for (number, at) in labels.iter().enumerate().take(self.fields.len()) {
            let span = self.trimmed(at + 2..labels.get(number + 1).copied().unwrap_or(message.tokens.len()));
            if !self.is_free(&span) || message.quotation_at(span.start).is_some() {
                continue;
            }
            let fields = self.open_fields(|_, field| field.role == Role::Prose && !field.declared.list);
            let needed = fields.first().filter(|(_, field)| field.is_required()).map(|(position, _)| *position);
            let goes_on = |token: &Token| token.is_reservation() || among(&token.word, "but and then");
            let chance = if message.tokens[span.clone()].iter().any(goes_on) { GUESSED } else { MARKED };
            if let Some(position) = self.labelled(&span, &fields).or(needed) {
                self.mark(position, span, chance);
            }
        }
    }

    pub(super) fn point_at_quotations(&mut self) {
        for quoted in &self.pairing.message.quotations {
            self.point_at_text(quoted.span.clone(), MARKED);
        }
    }

    /// Identifiers, capitalised words, and the words that follow "called" or a field's name.
    pub(super) fn point_at_names(&mut self) {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let mut at = 0;
        while at < message.tokens.len() {
            let Some(span) = self.name_at(at) else {
                at += 1;
                continue;
            };
            let chance = self.chance_of_name(&span);
            let before = message.tokens.get(at.wrapping_sub(1));
            let is_worth_offering = match pairing.open {
                Some(_) => chance > GUESSED && !message.is_question(),
                None => {
                    chance > GUESSED || before.is_some_and(|token| pairing.names(token) || among(&token.word, NAMING))
                }
            };
            at = span.end;
            if is_worth_offering {
                self.point_at_text(span, chance);
            }
        }
    }

    /// The run of capitalised words, or of other words that aren't the tool's own, that starts at `at`.
    fn name_at(&self, at: usize) -> Option<Span> {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let token = &message.tokens[at];
        let follows_naming = message.is(at.wrapping_sub(1), NAMING);
        let precedes_name = message.tokens.get(at + 1).is_some_and(Token::is_name);
        // The capital that opens a sentence counts only beside another sign of a name.
        let is_listed = pairing.asked_count() > 1 && message.is(at + 1, ",");
        let opens_name = precedes_name && !token.is_verb() && !token.is_padding() && !pairing.knows(token);
        let is_capitalised = token.is_name() || (token.capital && (follows_naming || is_listed || opens_name));
        let is_part = |next: &Token| match is_capitalised {
            true => (next.capital || next.is_numeric()) && !next.opens_sentence && next.class != Class::Negation,
            false => next.class == Class::Content && !next.capital && (follows_naming || !pairing.knows(next)),
        };
        let is_tools_word = pairing.names(token) && !follows_naming && !precedes_name;
        if self.is_used[at] || is_tools_word || token.class == Class::Negation || !(is_capitalised || is_part(token)) {
            return None;
        }
        let mut end = at + 1;
        loop {
            let next = message.skip(end, JOINTS);
            // The rest of a word such as "3M" belongs to it, whatever its case.
            let is_joined = |one: &Token| one.capital && one.bytes.start == message.tokens[end - 1].bytes.end;
            let goes_on = message.tokens.get(next).is_some_and(|one| is_part(one) || is_joined(one));
            if !goes_on || self.is_used[next] || next - at >= MOST_NAME_TOKENS {
                return Some(at..end);
            }
            end = next + 1;
        }
    }

    fn chance_of_name(&self, span: &Span) -> f64 {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let words = &message.tokens[span.clone()];
        let before = message.tokens.get(span.start.wrapping_sub(1));
        let is_field_name = |token: &Token| {
            !pairing.profile.is_named_by(token) && pairing.fields().any(|(_, field)| field.is_named_by(token))
        };
        let is_introduced =
            before.is_some_and(|token| among(&token.word, NAMING) || among(&token.word, ": =") || is_field_name(token));
        let has_capital = words.iter().any(|token| token.capital);
        let has_and = words.iter().any(|token| token.word == "and");

        // "Vendors Oak and Ash" are two.
        let noun = message.tokens.get(message.skip_back(span.start, NAMING));
        let is_several = has_and && noun.is_some_and(|token| token.word.ends_with('s') && pairing.names(token));
        // "Tilbury urgently", "tilbury requiring approval" and "tilbury tomorrow" are a name and a remark.
        let ends_in =
            |words: &[Token], ending: &str| words.iter().any(|token| !token.capital && token.word.ends_with(ending));
        let has_remark = ends_in(words, "ly") || ends_in(words, "ed") || ends_in(&words[..words.len() - 1], "ing");
        let has_date = message.typed_in(span).iter().any(|one| one.shape == Shape::Date);
        let is_placed = pairing.open.is_none() && (message.is(span.end, "as") || message.back(span.start, 1) == "in");
        if is_several || has_remark || has_date {
            GUESSED
        } else if !has_and && (has_capital || (words.len() == 1 && (is_introduced || words[0].is_numeric()))) {
            MARKED
        } else if is_introduced || has_capital || is_placed {
            LIKELY
        } else {
            GUESSED
        }
    }

    /// Gives text to the field that is named beside it, or else to the first that is open.
    fn point_at_text(&mut self, span: Span, chance: f64) {
        let (pairing, message) = (self.pairing, self.pairing.message);
        let fields = self.open_fields(|_, field| field.role.is_worded());
        let Some(&(first, field)) = fields.first().filter(|_| self.is_free(&span)) else { return };
        let lead = message.back(span.start, 1);
        let place = fields.iter().find(|(_, field)| field.role == Role::Place && lead == "in");
        if let Some(position) = place.map(|(position, _)| *position).or(self.labelled(&span, &fields)) {
            return self.mark(position, span, chance);
        }
        let is_only_field = fields.len() == 1 && chance > GUESSED;
        let is_expected =
            pairing.is_in_question(field) || (pairing.open.is_none() && (field.is_required() || is_only_field));
        if field.role == Role::Place && lead == "," {
            return self.mark(first, span, chance.min(if field.is_required() { GUESSED } else { LIKELY }));
        }
        // "With Acme" is for a field that is described as "the vendor that the contract is with".
        let described = words_of(&format!("{} {}", field.declared.description, pairing.profile.tool.description));
        let is_fitting = |token: &Token| token.is_verb() || pairing.knows(token) || described.contains(&token.word);
        let is_led =
            among(lead, NAMING) || message.tokens.get(message.skip_back(span.start, ": ,")).is_none_or(is_fitting);
        let is_quoted = message.tokens[span.start].class == Class::Mark;
        // Nothing says which of several texts that are needed it is.
        let has_rival =
            fields.get(1).is_some_and(|(_, other)| other.is_required() && (other.role == field.role || is_quoted));
        // After what the tool acts on has been named, a second "called" is about something else.
        let is_second_name = among(lead, NAMING)
            && !field.is_required()
            && !pairing.is_in_question(field)
            && pairing.profile.primary().is_some();
        if is_expected {
            self.mark(
                first,
                span,
                if (is_led || is_quoted) && !has_rival && !is_second_name { chance } else { GUESSED },
            );
        }
    }
}
