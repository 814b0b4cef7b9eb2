//! The vectors of a message and of a tool's declaration, for features to compare.

use std::sync::Arc;

use crate::embedder::{Embedder, Encoding, Vector, Word};
use crate::profile::{FieldProfile, Profile, Role};
use crate::tokens::{Span, Token};

/// The most fields of a tool, examples of a tool, and options or samples of a field, that get a vector.
const MAX_FIELDS: usize = 32;
const MAX_EXAMPLES: usize = 8;
const MAX_OPTIONS: usize = 16;

/// Broad sorts of thing: the feature for each, what a field would call it, and some of its members.
const SORTS: [(&str, &str, &str); 6] = [
    ("like_person", "name of a person", "John Smith Maria Garcia David Chen Aisha Khan Peter Novak Emma"),
    ("like_place", "city, country or place", "Chicago Madrid Osaka Nairobi Ohio Brazil Norway Springfield"),
    ("like_firm", "name of a business or organisation", "Acme Corporation Summit Group Siemens Golden Lion Inn"),
    ("like_title", "title of a work", "The Silent Night Dreams of Love A Tale of Fire and Shadows"),
    ("like_thing", "type or category of thing", "wooden chair laptop bread cotton shirt bicycle medicine"),
    ("like_talk", "remark", "I would really like that, thanks, it sounds good and I think we need some help"),
];

/// A message as the model reads it.
pub struct Sense<'a> {
    pub model: &'a Embedder,
    pub encoding: Arc<Encoding>,
}

/// A tool's declaration as the model reads it.
pub struct Meanings {
    pub name: Vector,
    pub description: Vector,
    pub examples: Vec<Vector>,
    pub fields: Vec<FieldMeaning>,
    /// For each broad sort of thing, its feature and the vector of its members.
    pub sorts: Vec<(&'static str, Vector)>,
}

/// A field's declaration as the model reads it.
#[derive(Default)]
pub struct FieldMeaning {
    pub name: Vector,
    /// Its name with its description.
    pub whole: Vector,
    /// Its options in order, or else its sample values.
    pub values: Vec<Vector>,
    /// How much it is like each broad sort of thing.
    pub sorts: Vec<f64>,
}

impl<'a> Sense<'a> {
    pub fn new(model: &'a Embedder, tokens: &[Token]) -> Option<Self> {
        let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).collect();
        Some(Self { model, encoding: Arc::new(model.encode(&words)?) })
    }

    /// The token at a position.
    pub fn word(&self, at: usize) -> Option<&Word> {
        self.encoding.words.get(at)
    }

    /// The meaning of the tokens at some positions, in their context.
    pub fn over(&self, positions: impl Iterator<Item = usize>) -> Vector {
        Vector::mean(positions.filter_map(|at| Some(&self.word(at)?.vector)))
    }

    /// How much the likest token of `span` is like `other`.
    pub fn closest(&self, span: Span, other: &Vector) -> f64 {
        other.closest(span.filter_map(|at| Some(&self.word(at)?.vector)))
    }

    /// How much the token at a position is like the one before it.
    pub fn bond(&self, at: usize) -> f64 {
        self.word(at.wrapping_sub(1)).zip(self.word(at)).map_or(0.0, |(a, b)| a.vector.likeness(&b.vector))
    }
}

impl Meanings {
    pub fn new(model: &Embedder, profile: &Profile) -> Self {
        let field = |(at, field)| if at < MAX_FIELDS { FieldMeaning::new(model, field) } else { Default::default() };
        Self {
            name: model.meaning(&profile.name),
            description: model.meaning(&profile.purpose),
            examples: profile.requests.iter().take(MAX_EXAMPLES).map(|example| model.meaning(example)).collect(),
            fields: profile.fields.iter().enumerate().map(field).collect(),
            sorts: SORTS.iter().map(|(feature, _, members)| (*feature, model.meaning(members))).collect(),
        }
    }
}

impl FieldMeaning {
    fn new(model: &Embedder, field: &FieldProfile) -> Self {
        let whole = model.meaning(&format!("{} {}", field.name, field.description));
        let options = field.options.iter().map(|choice| &choice.label);
        let samples = field.samples.iter().filter(|_| field.role.is_worded());
        let is_numeric = field.role == Role::Choice && options.clone().all(|label| label.parse::<f64>().is_ok());
        let values = options.chain(samples).take(if is_numeric { 0 } else { MAX_OPTIONS });
        Self {
            name: model.meaning(&field.name),
            values: values.map(|text| model.meaning(text)).collect(),
            sorts: SORTS.iter().map(|(_, called, _)| model.meaning(called).likeness(&whole)).collect(),
            whole,
        }
    }
}
