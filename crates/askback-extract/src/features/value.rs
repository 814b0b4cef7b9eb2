//! The evidence that a candidate is a field's value.

use askback_core::toolset::Kind;

use super::Features;
use super::cues::Cues;
use super::fit::{self, Fit};
use crate::english::{self, Class, among};
use crate::profile::{FieldProfile, Role};
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::stance::Stance;
use crate::tokens::{Span, Token};

/// Features that no amount of other evidence outweighs: the user must be asked.
pub const DOUBTS: &[&str] =
    &["ambiguous", "hedged", "alternative", "contested", "foreign", "unit_disagrees", "unit_unknown", "only_a_bound"];

/// One candidate in its surroundings.
struct Subject<'a> {
    scene: &'a Scene<'a>,
    candidate: &'a Candidate,
    stance: &'a Stance,
    cues: Cues<'a>,
    words: &'a [Token],
}

/// The features of `candidate` for each field that could take it, by the field's position.
///
/// `gist` spans the tokens of the message that aren't padding.
pub fn describe(scene: &Scene<'_>, candidate: &Candidate, stance: &Stance, gist: &Span) -> Vec<(usize, Features)> {
    let fits: Vec<_> = scene.fields().filter_map(|(at, f)| Some((at, f, fit::of(at, f, candidate)?))).collect();
    let span = &candidate.span;
    let cues = Cues::around(scene.message, &(stance.replaces.unwrap_or(span.start)..span.end));
    let subject = Subject { scene, candidate, stance, cues, words: &scene.message.tokens[span.clone()] };
    let is_all = stance.replaces.unwrap_or(span.start) <= gist.start && span.end >= gist.end;
    let describe = |&(at, field, fit): &(usize, &FieldProfile, Fit)| {
        let mut features = Features::default();
        let name = match fit {
            Fit::Exact => "fit_exact",
            Fit::Good => "fit_good",
            Fit::Loose => "fit_loose",
            Fit::Poor => "fit_poor",
        };
        features.flag(name, true);
        features.flag("only_taker", fits.iter().all(|other| other.0 == at || other.2 < fit));
        features.flag("required", field.required);
        subject.labels(field, &mut features);
        subject.grammar(field, &mut features);
        subject.quantity(field, &mut features);
        subject.wording(field, &mut features);
        subject.attitude(&mut features);
        subject.dialogue(field, is_all, &mut features);
        (at, features)
    };
    fits.iter()
        .filter(|(_, field, _)| candidate.shape != Shape::Whole || scene.asked(field).is_some())
        .map(describe)
        .collect()
}

impl Subject<'_> {
    /// How strongly `tokens` name `field`: a word that several fields share counts for less.
    fn naming(&self, field: &FieldProfile, tokens: &[&Token]) -> f64 {
        let sharers = |stem| self.scene.profile.fields.iter().filter(|other| other.label.contains(stem)).count();
        let said = field.label.iter().filter(|stem| tokens.iter().any(|token| token.stems.contains(stem)));
        let (count, strength) = said.fold((0, 0.0), |(count, sum), stem| (count + 1, sum + 1.0 / sharers(stem) as f64));
        if count > 0 && count == field.label.len() { 1.0 } else { strength.min(1.0) }
    }

    fn labels(&self, field: &FieldProfile, features: &mut Features) {
        let cues = &self.cues;
        let hints =
            |tokens: &[&Token]| tokens.iter().any(|token| token.stems.iter().any(|stem| field.hints.contains(stem)));
        let beside = |field| self.naming(field, &cues.before).max(self.naming(field, &cues.after));
        let (before, after) = (self.naming(field, &cues.before), self.naming(field, &cues.after));
        let is_hinted = hints(&cues.before) || hints(&cues.after);
        features.amount("label_before", before);
        features.amount("label_after", after * (1.0 - before));
        features.amount("assigned_by_sign", if cues.signed { before } else { 0.0 });
        features.amount("label_near", (self.naming(field, &cues.near) - beside(field)).max(0.0));
        features.flag("hint_beside", is_hinted);
        features.flag("hint_near", !is_hinted && hints(&cues.near));
        let rivals = self.scene.fields().filter(|(at, other)| {
            fit::of(*at, other, self.candidate).is_some()
                || self.candidate.shape == Shape::Number && other.role == Role::Choice
        });
        let strongest = rivals.map(|(_, other)| beside(other)).fold(0.0, f64::max);
        features.amount("other_label_beside", (strongest - beside(field)).max(0.0));
    }

    fn grammar(&self, field: &FieldProfile, features: &mut Features) {
        let (cues, profile) = (&self.cues, self.scene.profile);
        let preposition = cues.preposition;
        if let (Some(own), Some(said)) = (field.side, cues.side) {
            features.flag(if own == said { "side_agrees" } else { "side_disagrees" }, true);
        }
        if !field.role.is_worded() || self.candidate.shape == Shape::Whole {
            return;
        }
        let agrees = match field.role {
            Role::Place => among(preposition, "in at near around from to"),
            Role::Person => among(preposition, "to by for with"),
            Role::Prose => among(preposition, if field.name.contains("reason") { "because for" } else { "about" }),
            _ => false,
        };
        let is_declared = !preposition.is_empty()
            && (field.last_word == preposition
                || english::words_of(&field.name).iter().any(|word| word == preposition));
        let has_place = profile.fields.iter().any(|other| other.role == Role::Place);
        let disagrees = match field.role {
            Role::Place => among(preposition, "with by") || cues.introduced,
            _ => has_place && among(preposition, "in near around"),
        };
        features.flag("preposition_agrees", agrees || is_declared);
        features.flag("preposition_disagrees", disagrees && !is_declared);
        let is_name = matches!(field.role, Role::Name | Role::Person) || field.name.contains("title");
        features.flag("introduced_as_name", cues.introduced && (field.primary || is_name) && field.role != Role::Place);
        let leader = cues.before.first().filter(|_| preposition.is_empty() && !cues.introduced);
        let is_object = leader.is_some_and(|token| {
            token.verb.is_some_and(|verb| profile.verbs.contains(&verb))
                || token.stems.iter().any(|s| profile.subject.contains(s))
        });
        features.flag("primary", field.primary);
        features.flag(
            "preposition_unexplained",
            field.role == Role::Name && among(preposition, "for by from about") && !is_declared && !profile.harmless,
        );
        let may_be_verb =
            self.candidate.shape == Shape::Phrase && self.scene.message.back(self.candidate.span.start, 1) == "to";
        features.flag("may_be_verb", may_be_verb);
        // In "add a supplier overseas" the request is whole before the last word.
        let follows_indefinite =
            (2..=3).any(|steps| self.scene.message.is(self.candidate.span.start.wrapping_sub(steps), "a an"));
        features.flag(
            "afterthought",
            self.candidate.shape == Shape::Phrase && is_object && follows_indefinite && !cues.signed,
        );
        features.flag(
            "before_plural",
            !field.list
                && features.has("label_after")
                && cues.after.first().is_some_and(|next| next.word.ends_with('s') && !next.word.ends_with("ss")),
        );
        features
            .flag("object_of_request", field.primary && is_object && field.role != Role::Place && self.ends_cleanly());
    }

    /// Whether it stands as a noun of its own, and doesn't describe the next one as in "a *preferred* supplier".
    fn ends_cleanly(&self) -> bool {
        let message = self.scene.message;
        let span = &self.candidate.span;
        let is_indefinite = message.is(span.start.wrapping_sub(1), "a an some new");
        let is_phrase = self.candidate.shape == Shape::Phrase;

        let describes = message.tokens.get(span.end).is_some_and(|next| {
            is_phrase && next.class == Class::Content && !next.is_numeric() && !self.scene.names(next)
        });
        !is_indefinite && !describes
    }

    fn quantity(&self, field: &FieldProfile, features: &mut Features) {
        if !matches!(self.candidate.shape, Shape::Number | Shape::Money) {
            return;
        }
        match (field.unit, self.candidate.unit) {
            (Some(own), Some(said)) => features.flag(if own == said { "unit_agrees" } else { "unit_disagrees" }, true),
            // With no unit declared, "2 minutes" may be wanted as 120, and 5% as 0.05.
            (None, Some((_, unit))) => {
                features.flag("unit_unknown", !self.scene.profile.vocabulary.contains(&english::stem(unit)))
            }
            _ => {}
        }
        let is_explained = features.has("label_after") || features.has("label_before") || features.has("hint_beside");
        let counts = self.cues.after.first().is_some_and(|next| next.class == Class::Content);
        features.flag("counts_something_else", counts && !is_explained && self.candidate.span.len() == 1);
        let is_strange = |next: &&Token| {
            !self.scene.knows(next)
                && !next.is_ordinary()
                && !next.capital
                && next.verb.is_none()
                && english::side_of(&next.word).is_none()
        };
        let is_counted = field.name.contains("num") || field.role == Role::Choice || features.has("label_before");
        features.flag(
            "unit_unknown",
            counts
                && !is_counted
                && self.candidate.shape == Shape::Number
                && self.candidate.unit.is_none()
                && self.cues.after.first().is_some_and(is_strange),
        );
        let start = self.candidate.span.start;
        let message = self.scene.message;
        let is_bound = message.is(start.wrapping_sub(1), "than least most under over above below")
            || message.phrase(start.wrapping_sub(2), "up to").is_some();
        let takes_bound = field.side.is_some()
            || ["limit", "maximum", "minimum", "budget"]
                .iter()
                .map(|word| english::stem(word))
                .any(|stem| field.label.contains(&stem) || field.hints.contains(&stem));
        features.flag("only_a_bound", is_bound && !takes_bound);
        features
            .flag("may_be_pronoun", self.words[0].word == "one" && self.words.len() == 1 && !counts && !is_explained);
        if let Some(number) = self.candidate.value.as_f64() {
            let (least, most) = field.bounds;
            let is_outside = least.is_some_and(|least| number < least) || most.is_some_and(|most| number > most);
            features.flag("out_of_bounds", is_outside || (field.kind == Kind::Integer && number.fract() != 0.0));
        }
    }

    fn wording(&self, field: &FieldProfile, features: &mut Features) {
        let (scene, shape, span) = (self.scene, self.candidate.shape, &self.candidate.span);
        let message = scene.message;
        let is_sample = self
            .candidate
            .value
            .as_str()
            .is_some_and(|text| field.samples.iter().any(|s| s.eq_ignore_ascii_case(text)));
        features.flag("given_as_example", is_sample);
        features.flag("several_items", self.candidate.value.is_array());
        features.flag("full_address", shape == Shape::Address);
        if !matches!(shape, Shape::Name | Shape::Phrase | Shape::Clause | Shape::Whole) {
            return;
        }
        let is_prose = field.role == Role::Prose;
        features
            .flag("tool_words", !is_sample && self.words.iter().all(|token| scene.knows(token) || token.is_padding()));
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

    fn attitude(&self, features: &mut Features) {
        let (candidate, stance) = (self.candidate, self.stance);
        features.flag("ambiguous", candidate.ambiguous);
        features.flag("inexact", candidate.inexact);
        features.flag("fragment", stance.fragment && candidate.shape != Shape::Whole);
        features.flag("denied", stance.denied.is_some());
        features.flag("replaced", stance.replaced.is_some());
        features.flag("hedged", stance.hedged);
        features.flag("alternative", stance.alternative);
    }

    fn dialogue(&self, field: &FieldProfile, is_all: bool, features: &mut Features) {
        let Some(open) = self.scene.open else { return };
        match self.scene.asked(field) {
            Some(place) => {
                features.flag("asked", true);
                features.flag("all_of_reply", is_all);
                let earlier = self.scene.message.tokens[..self.candidate.span.start].iter();
                let is_short = self.candidate.span.start < MAX_ORDERED_TOKENS;
                let is_in_order = is_short && earlier.filter(|t| among(&t.word, ", ; / \n")).count() == place;
                features.flag("asked_in_order", open.asked.len() > 1 && is_in_order && self.cues.near.is_empty());
            }
            None if open.asked.is_empty() => features.flag("corrects_known", open.known.contains_key(&field.name)),
            None => {
                features.flag("not_asked", true);
                features.flag("phrase_not_asked", self.candidate.shape == Shape::Phrase);
            }
        }
    }
}

/// How far into a reply its parts are matched to the fields by order alone.
const MAX_ORDERED_TOKENS: usize = 40;
