//! The evidence in a candidate's own words: whether they read as a value, or as talk around one.

use super::Features;
use super::value::Subject;
use crate::english::{Class, among};
use crate::profile::{FieldProfile, Role};
use crate::recognise::Shape;
use crate::tokens::Token;

impl Subject<'_> {
    /// Adds the features of a value made of words.
    pub(super) fn wording(&self, field: &FieldProfile, features: &mut Features) {
        let (scene, shape, span) = (self.scene, self.candidate.shape, &self.candidate.span);
        let message = scene.message;
        let is_sample = field.has_sample(&self.candidate.value);
        features.flag("given_as_example", is_sample);
        features.flag("several_items", self.candidate.value.is_array());
        features.flag("full_address", shape == Shape::Address);
        let is_sentence = shape == Shape::Quoted
            && !self.cues.introduced
            && self.words.iter().filter(|token| !token.capital && token.class != Class::Mark).count() > 1;
        let takes_prose = scene.fields().any(|(_, other)| other.role == Role::Prose);
        features.flag(
            if field.role == Role::Prose { "quoted_for_prose" } else { "quoted_for_other" },
            is_sentence && takes_prose,
        );
        let is_for_words =
            matches!(field.role, Role::Person | Role::Prose | Role::Place) && !field.name.contains("user");
        features.flag("code_for_words", shape == Shape::Identifier && is_for_words);
        let is_wordy = span.len() > 1 && !self.words.iter().any(Token::is_numeric);
        features.flag("words_for_code", field.role == Role::Identifier && is_wordy && shape != Shape::Quoted);
        if !matches!(shape, Shape::Name | Shape::Title | Shape::Phrase | Shape::Clause | Shape::Whole) {
            return;
        }
        let is_prose = field.role == Role::Prose;
        features.flag(
            "tool_words",
            !is_sample
                && self.words.iter().all(|token| scene.knows(token) || scene.is_kindred(token) || token.is_padding()),
        );
        features.flag("opens_sentence", shape == Shape::Name && span.len() == 1 && self.words[0].opens_sentence);
        // One borrowed word, such as "café", doesn't make a sentence foreign.
        let foreign = self.words.iter().filter(|token| token.is_foreign()).count();
        features.flag("foreign", foreign > 0 && (!is_prose || foreign * 4 >= span.len()));
        let is_inflected = |token: &Token| {
            !token.capital && token.word.len() > 6 && (token.word.ends_with("ed") || token.word.ends_with("ly"))
        };
        features.flag("describes", !is_prose && !is_sample && self.words.last().is_some_and(is_inflected));
        let continues = |token: &Token| {
            token.class == Class::Content
                && token.verb.is_none()
                && !scene.knows(token)
                && !token.is_numeric()
                && !token.is_ordinary()
                && !token.word.contains('@')
        };
        let neighbours = [span.start.wrapping_sub(1), span.end].map(|at| message.tokens.get(at));
        // In "the cold store", a word of the description may still be the rest of the value.
        let is_head = |next: &Token| {
            next.class == Class::Content && !next.is_numeric() && next.verb.is_none() && !scene.names(next)
        };
        let lacks_head = shape == Shape::Phrase
            && !is_sample
            && message.tokens.get(span.end).is_some_and(|next| is_head(next) && scene.knows(next));
        let is_half_place =
            field.role == Role::Place && message.is(span.end, "city beach springs falls valley heights");
        features.flag("lacks_head", lacks_head);
        // In "0.5 Teslas", the name is the number's unit.
        let is_unit = shape == Shape::Name
            && span.len() == 1
            && self.words[0].word.ends_with('s')
            && message.back(span.start, 1).parse::<f64>().is_ok()
            && !field.name.contains("unit");
        features.flag("ambiguous", is_half_place || is_unit);
        let joins = message.is(span.end, "and of & +") && message.tokens.get(span.end + 1).is_some_and(continues);
        features.flag(
            "cut_short",
            neighbours.into_iter().flatten().any(continues) || (joins && !field.list && scene.asked_count() < 2),
        );
        let plain = self.words.iter().filter(|token| !token.capital && token.class != Class::Mark);
        let is_titled = shape == Shape::Whole && !is_prose && self.is_titled(field);
        features.flag("written_as_name", is_titled);
        features.count("long_phrase", if is_prose || is_titled { 0 } else { plain.clone().count().saturating_sub(2) });
        features.flag(
            "mixed_case",
            !is_prose && !self.words[0].capital && !self.words[0].is_numeric() && self.words.iter().any(|t| t.capital),
        );
        if matches!(shape, Shape::Whole | Shape::Clause) {
            let first = &self.words[0];
            let opens_as_sentence =
                (first.class != Class::Content || first.verb.is_some()) && !among(&first.word, "the new");
            let is_grammar = |token: &Token| token.class != Class::Content && !among(&token.word, "of the and 's");
            let is_sentence =
                opens_as_sentence || plain.clone().any(is_grammar) || self.words.iter().any(Token::is_break);
            let is_personal =
                field.name.contains("title") && self.words.iter().any(|token| among(&token.word, "i i'd i'm let"));
            let is_padded =
                shape == Shape::Whole && plain.clone().any(|token| token.is_ordinary() || scene.names(token));
            features.flag("reads_as_sentence", !is_prose && !is_titled && (is_sentence || is_padded));
            // Unquoted, a condition may belong to the request as well as to the text.
            let is_conditional = shape == Shape::Clause
                && self.words.iter().any(|token| among(&token.word, "if unless once when provided"));
            let is_empty = !field.elicited && self.words.iter().all(|token| token.class != Class::Content);
            features.flag("ambiguous", is_prose && (is_personal || is_conditional || is_empty));
            let names_other = |token: &Token| {
                scene.fields().any(|(_, other)| {
                    other.name != field.name
                        && self.naming(other, &[token]) >= 1.0
                        && self.naming(field, &[token]) == 0.0
                })
            };
            let is_typed = |token: &Token| token.word.contains('@');
            features.flag(
                "holds_other_value",
                !field.elicited && self.words.iter().any(|t| names_other(t) || (!is_prose && is_typed(t))),
            );
            features.flag("hedged", shape == Shape::Whole && scene.reserved[span.clone()].contains(&true));
        }
    }

    /// Whether a whole reply is capitalised as one name, though it may open with a verb as "Open Road Cycles" does.
    fn is_titled(&self, field: &FieldProfile) -> bool {
        let first = &self.words[0];
        let is_request = first.verb.is_some_and(|verb| {
            verb.is_harmless() || self.scene.knows(first) || among(&first.word, "add create register play")
        });
        let leads_in =
            (first.class != Class::Content && !among(&first.word, "the new")) || is_request || self.scene.names(first);
        let joins =
            |token: &Token| among(&token.word, "& - of the 's") || (token.word == "and" && field.role == Role::Name);
        let is_part = |token: &Token| token.capital || joins(token) || token.word.parse::<u8>().is_ok();
        let is_journey = field.role == Role::Place && (first.is_ordinary() || first.verb.is_some());
        !field.list
            && !is_journey
            && self.words.len() > 1
            && first.capital
            && !leads_in
            && self.words.iter().all(is_part)
    }
}
