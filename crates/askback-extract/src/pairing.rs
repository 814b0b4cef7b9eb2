//! A message beside one tool: what every later step reads.

use serde_json::Value;

use crate::Open;
use crate::message::Message;
use crate::parse::{self, Candidate};
use crate::profile::{FieldProfile, Profile};
use crate::tokens::Token;

pub struct Pairing<'a> {
    pub message: &'a Message<'a>,
    pub profile: Profile<'a>,
    /// The question, if the message is read as a reply.
    pub open: Option<Open<'a>>,
    /// What the parsers find only with this tool in view, such as its options.
    own_candidates: Vec<Candidate>,
    /// What is known for the tool before it is read, in log odds.
    pub head_start: f64,
    /// For each field, that no words are looked for for it.
    is_left_aside: Vec<bool>,
    /// For each token, that something other than a value explains it: a move, or an argument that a caller gave.
    pub is_accounted: Vec<bool>,
}

impl<'a> Pairing<'a> {
    pub fn new(message: &'a Message<'a>, profile: Profile<'a>, open: Option<Open<'a>>) -> Self {
        let is_accounted = vec![false; message.tokens.len()];
        let mut pairing = Self {
            message,
            profile,
            open,
            own_candidates: Vec::new(),
            head_start: 0.0,
            is_left_aside: Vec::new(),
            is_accounted,
        };
        pairing.is_left_aside = pairing.profile.fields.iter().map(|field| pairing.leaves_aside(field)).collect();
        pairing.own_candidates = parse::for_tool(&pairing);
        pairing
    }

    /// All that the parsers found. Those for this tool come first.
    pub fn candidates(&self) -> impl Iterator<Item = &Candidate> + Clone {
        self.own_candidates.iter().chain(&self.message.typed)
    }

    /// What the parsers found for the field at `position` alone.
    pub fn mentions(&self, position: usize) -> impl Iterator<Item = &Candidate> + Clone {
        self.own_candidates.iter().filter(move |one| one.field == Some(position))
    }

    /// The fields that the message may fill, with their positions. Words can't be a file.
    pub fn fields(&self) -> impl Iterator<Item = (usize, &FieldProfile<'a>)> + Clone {
        let all = self.profile.fields.iter().enumerate();
        let all = all.filter(|(_, field)| field.declared.kind != askback_core::value::Kind::File);
        let all = all.filter(|(position, _)| !self.is_left_aside[*position]);
        all.filter(|(_, field)| self.open.is_some() || field.declared.elicited.is_none())
    }

    /// Whether `field` is one of an import's credentials, or is folded away, and neither asked for nor named.
    fn leaves_aside(&self, field: &FieldProfile<'_>) -> bool {
        let is_credential =
            field.declared.is_account() || (field.declared.remember && self.profile.tool.purpose.is_some());
        let is_named =
            || self.message.tokens.iter().any(|token| field.is_named_by(token) && !self.profile.is_named_by(token));
        is_credential || (field.declared.is_folded && !self.is_in_question(field) && !is_named())
    }

    pub fn is_asked(&self, field: &FieldProfile<'_>) -> bool {
        self.open.is_some_and(|open| open.asked.iter().any(|asked| asked.field == field.declared.name))
    }

    /// Whether the question asked for `field`, or showed its value as unsure.
    pub fn is_in_question(&self, field: &FieldProfile<'_>) -> bool {
        self.is_asked(field) || self.open.is_some_and(|open| open.flagged.contains(&field.declared.name))
    }

    /// Whether `field` will be asked for if the message lacks it.
    pub fn needs(&self, field: &FieldProfile<'_>) -> bool {
        if self.open.is_some() { self.is_asked(field) } else { field.is_required() }
    }

    /// How many fields were asked for.
    pub fn asked_count(&self) -> usize {
        self.open.map_or(0, |open| open.asked.len())
    }

    /// The value that `field` had when the question was asked.
    pub fn known(&self, field: &FieldProfile<'_>) -> Option<&'a Value> {
        self.open?.known.get(&field.declared.name)
    }

    /// Whether the tool's declaration has this word.
    pub fn knows(&self, token: &Token) -> bool {
        !token.stems.is_empty() && token.stems.iter().all(|stem| self.profile.vocabulary.contains(stem))
    }

    /// Whether this word names the tool or a field.
    pub fn names(&self, token: &Token) -> bool {
        let Profile { name, headline, labels, .. } = &self.profile;
        !token.stems.is_empty()
            && token.stems.iter().all(|stem| [name, headline, labels].iter().any(|own| own.contains(stem)))
    }
}
