//! Plain facts about a candidate's edges, its field and its message. Only the trees read them.

use super::Features;
use super::value::Subject;
use crate::english::Class;
use crate::profile::FieldProfile;
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::tokens::{Token, overlap};

/// Adds what is true of a candidate whichever field takes it. `others` are those that recognisers proposed.
pub fn of_span(scene: &Scene<'_>, candidate: &Candidate, others: &[Candidate], features: &mut Features) {
    let (tokens, span) = (&scene.message.tokens, &candidate.span);
    let words = &tokens[span.clone()];
    let share = |holds: &dyn Fn(&Token) -> bool| words.iter().filter(|t| holds(t)).count() as f64 / words.len() as f64;
    features.category("shape_kind", candidate.shape);
    features.amount("length", span.len() as f64);
    features.amount("capital_share", share(&Token::is_name));
    features.amount("padding_share", share(&Token::is_padding));
    features.amount("known_share", share(&|token| scene.knows(token)));
    features.amount("named_share", share(&|token| scene.names(token)));
    features.amount("ordinary_share", share(&Token::is_ordinary));
    features.amount("numeric_share", share(&Token::is_numeric));
    features.amount("verb_share", share(&|token| token.verb.is_some()));
    features.flag("holds_comma", words.iter().any(Token::is_break));
    features.flag("holds_plain_joint", words.iter().any(|token| !token.capital && token.class == Class::Function));
    let edges = [
        ("second_before_kind", span.start.wrapping_sub(2)),
        ("before_kind", span.start.wrapping_sub(1)),
        ("first_kind", span.start),
        ("last_kind", span.end - 1),
        ("after_kind", span.end),
        ("second_after_kind", span.end + 1),
    ];
    for (name, at) in edges {
        features.category(name, tokens.get(at).map(|token| sketch(scene, token)));
    }
    for (name, at) in [("open_before", span.start.wrapping_sub(1)), ("open_after", span.end)] {
        let open = tokens.get(at).filter(|token| token.class == Class::Content && !scene.names(token));
        features.amount(name, open.map_or(0.0, |token| 1.0 + f64::from(token.is_name())));
    }
    let overlapping = || others.iter().filter(|one| overlap(&one.span, span));
    let cuts = |one: &Candidate| one.span.start < span.start || one.span.end > span.end;
    let is_typed = |one: &&Candidate| one.shape.is_distinct() && one.shape != candidate.shape;
    features.flag("cuts_name", overlapping().any(|one| one.shape == Shape::Name && cuts(one)));
    features.flag("cuts_phrase", overlapping().any(|one| one.shape == Shape::Phrase && cuts(one)));
    features.flag("in_address", overlapping().any(|one| one.shape == Shape::Address && cuts(one)));
    features.flag("overlaps_option", overlapping().any(|one| one.field.is_some() && one.field != candidate.field));
    features.category("overlaps_kind", overlapping().find(is_typed).map(|one| one.shape));
    features.count("names_held", overlapping().filter(|one| one.shape == Shape::Name && !cuts(one)).count());
    let alike = || others.iter().filter(|one| one.shape == candidate.shape && one.field == candidate.field);
    features.count("alike_before", alike().filter(|one| one.span.end <= span.start).count());
    features.count("alike_after", alike().filter(|one| one.span.start >= span.end).count());
    features.amount("tokens_before", span.start as f64);
    features.amount("tokens_after", (tokens.len() - span.end) as f64);
    features.flag("message_has_capitals", tokens.iter().any(Token::is_name));
    features.count("fields_asked", scene.asked_count());
}

/// A word of grammar as itself, and any other only by its sort, so that the trees learn no subject's words.
fn sketch<'a>(scene: &Scene<'_>, token: &'a Token) -> &'a str {
    match token.class {
        _ if token.is_name() => "Capital",
        Class::Function | Class::Mark => &token.word,
        Class::Content if token.verb.is_some() => "Verb",
        Class::Content if token.is_numeric() => "Number",
        Class::Content if scene.names(token) => "Label",
        Class::Content if scene.knows(token) => "Known",
        Class::Content if token.is_ordinary() => "Ordinary",
        Class::Content if token.word.ends_with("ing") || token.word.ends_with("ed") => "Participle",
        Class::Content => "Content",
        _ => "Aside",
    }
}

impl Subject<'_> {
    /// Adds the field's place among the tool's fields, and the candidate's place among those of its shape.
    pub(super) fn outline(&self, position: usize, field: &FieldProfile, features: &mut Features) {
        let peers = || self.scene.fields().filter(|(at, other)| *at != position && other.role == field.role);
        let said = |stem: &String| self.scene.message.tokens.iter().any(|token| token.stems.contains(stem));
        let holds = |stem: &String| self.words.iter().any(|token| token.stems.contains(stem));
        let place = peers().filter(|(at, _)| *at < position).count();
        features.category("role_kind", field.role);
        features.category("preposition_kind", self.cues.preposition);
        features.flag("takes_list", field.list);
        features.count("peers", peers().count());
        features.count("peers_asked", peers().filter(|(_, other)| self.scene.asked(other).is_some()).count());
        features.amount("out_of_order", (features.get("alike_before") - place as f64).abs());
        features.flag("label_said", field.label.iter().any(said));
        features.flag("holds_label", field.label.iter().any(holds));
        features.flag("holds_hint", field.hints.iter().any(holds));
        features.flag("has_side", field.side.is_some());
    }
}
