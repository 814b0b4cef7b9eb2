//! A message, and a message as seen from one tool: what every later step reads.

use jiff::ZonedDateTime;

use crate::english::{self, Verb, among};
use crate::meaning::{Meanings, Sense};
use crate::profile::{FieldProfile, Profile};
use crate::recognise::{self, Candidate};
use crate::scorer::{self, Claim, Scorer};
use crate::tokens::{self, Span, Token};
use crate::{Embedder, Open};

/// The most tokens in a message that the model and the trees are used for.
const MAX_FAMILIAR_TOKENS: usize = 120;

/// A message with all that can be known of it without a tool.
pub struct Message<'a> {
    pub text: &'a str,
    pub now: &'a ZonedDateTime,
    pub tokens: Vec<Token>,
    /// The candidates that don't depend on a tool.
    pub typed: Vec<Candidate>,
    /// The position and family of the first verb.
    pub verb: Option<(usize, Verb)>,
    /// Its vectors, if there is a model.
    pub sense: Option<Sense<'a>>,
    pub scorer: &'a dyn Scorer,
}

/// A message held against one tool.
pub struct Scene<'a> {
    pub message: &'a Message<'a>,
    pub profile: &'a Profile,
    /// The question, if the message is read as a reply.
    pub open: Option<&'a Open<'a>>,
    /// For each token, that it belongs to a move such as "I don't know", and so to no value.
    pub reserved: Vec<bool>,
}

impl<'a> Message<'a> {
    pub fn new(text: &'a str, now: &'a ZonedDateTime) -> Self {
        let tokens = tokens::split(text);
        let verb = first_verb(&tokens);
        let mut message = Self { text, now, tokens, typed: Vec::new(), verb, sense: None, scorer: &*scorer::PLAIN };
        message.typed = recognise::typed(&message);
        message
    }

    /// The same message as `model` reads it, if there is one.
    pub fn with(self, model: Option<&'a Embedder>) -> Self {
        let model = model.filter(|_| self.tokens.len() <= MAX_FAMILIAR_TOKENS);
        match model.and_then(|model| Sense::new(model, &self.tokens)) {
            None => self,
            sense => Self { sense, scorer: &*scorer::EMBEDDED, ..self },
        }
    }

    /// The same message as an answer, in which only the commonest verbs count: "lock washers" names a thing.
    pub fn as_answer(&self) -> Self {
        let mut tokens = self.tokens.clone();
        for token in tokens.iter_mut().filter(|token| english::verb_of(&token.word).is_none()) {
            (token.verb, token.senses) = Default::default();
        }
        let sense = self.sense.as_ref().map(|sense| Sense { model: sense.model, encoding: sense.encoding.clone() });
        Self { verb: first_verb(&tokens), tokens, typed: self.typed.clone(), sense, ..*self }
    }

    /// The word at a position, or nothing past either end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    /// The word `steps` before a position.
    pub fn back(&self, at: usize, steps: usize) -> &str {
        self.word(at.wrapping_sub(steps))
    }

    /// Whether the word at a position is one of `list`.
    pub fn is(&self, at: usize, list: &str) -> bool {
        among(self.word(at), list)
    }

    /// The first position from `at` whose word isn't in `list`, looking no further than a phrase is long.
    pub fn skip(&self, at: usize, list: &str) -> usize {
        const MAX_SKIPPED: usize = 6;
        at + (at..at + MAX_SKIPPED).take_while(|&at| self.is(at, list)).count()
    }

    /// The end of the longest of `phrases`, separated by `|`, that starts at `at`.
    pub fn phrase(&self, at: usize, phrases: &str) -> Option<usize> {
        let end = |phrase: &str| phrase.split(' ').try_fold(at, |at, word| (self.word(at) == word).then(|| at + 1));
        phrases.split('|').filter_map(end).max()
    }

    pub fn bytes(&self, span: &Span) -> std::ops::Range<usize> {
        self.tokens[span.start].bytes.start..self.tokens[span.end - 1].bytes.end
    }

    /// A span as the user typed it.
    pub fn slice(&self, span: &Span) -> &str {
        &self.text[self.bytes(span)]
    }
}

fn first_verb(tokens: &[Token]) -> Option<(usize, Verb)> {
    tokens.iter().enumerate().find_map(|(at, token)| Some((at, token.verb?)))
}

impl<'a> Scene<'a> {
    /// A scene in which no token is reserved yet.
    pub fn new(message: &'a Message<'a>, profile: &'a Profile, open: Option<&'a Open<'a>>) -> Self {
        Self { message, profile, open, reserved: vec![false; message.tokens.len()] }
    }

    /// Whether the trees were fitted on its like. They know no long text, no review and no tool's own question.
    pub fn is_familiar(&self) -> bool {
        let is_elicited = |field: &FieldProfile| field.elicited && self.asked(field).is_some();
        self.message.tokens.len() <= MAX_FAMILIAR_TOKENS
            && self.open.is_none_or(|open| !open.asked.is_empty() && !self.profile.fields.iter().any(is_elicited))
    }

    /// The log odds of `claim`. Where the trees know nothing, the hand-set weights decide.
    pub fn judge(&self, claim: &Claim<'_>) -> f64 {
        if self.is_familiar() { self.message.scorer.logit(self, claim) } else { claim.prior }
    }

    /// The vectors of the message and of the tool, if there is a model. A tool's are made when first needed.
    pub fn meanings(&self) -> Option<(&Sense<'_>, &Meanings)> {
        let sense = self.message.sense.as_ref().filter(|_| self.is_familiar())?;
        Some((sense, self.profile.meanings.get_or_init(|| Meanings::new(sense.model, self.profile))))
    }

    /// The place of `field` among those asked for.
    pub fn asked(&self, field: &FieldProfile) -> Option<usize> {
        self.open?.asked.iter().position(|asked| asked.field == field.name)
    }

    /// How many fields were asked for.
    pub fn asked_count(&self) -> usize {
        self.open.map_or(0, |open| open.asked.len())
    }

    /// The fields that the message may fill, with their positions.
    pub fn fields(&self) -> impl Iterator<Item = (usize, &FieldProfile)> {
        self.profile.fields.iter().enumerate().filter(|(_, field)| self.open.is_some() || !field.elicited)
    }

    /// Whether the tool's declaration has this word.
    pub fn knows(&self, token: &Token) -> bool {
        !token.stems.is_empty() && token.stems.iter().all(|stem| self.profile.vocabulary.contains(stem))
    }

    /// Whether this is another word for one of the tool's nouns or fields.
    pub fn is_kindred(&self, token: &Token) -> bool {
        matches!(&token.stems[..], [stem] if self.profile.kindred.contains(stem)) && !token.is_name()
    }

    /// Whether one of the tool's examples has this word.
    pub fn exemplifies(&self, token: &Token) -> bool {
        self.profile
            .examples
            .iter()
            .any(|example| !token.stems.is_empty() && token.stems.iter().all(|stem| example.contains(stem)))
    }

    /// Whether the verb at `at` asks for just what the tool does, by its sense or by its object: "*issue* a refund".
    pub fn is_asked_at(&self, at: usize) -> bool {
        const LIGHT_VERBS: &str = "make do give get put place issue process perform run start request submit send take";
        const REACH: usize = 3;
        let (tokens, deed) = (&self.message.tokens, &self.profile.deed);
        let is_action = |next: usize| tokens.get(next).is_some_and(|token| deed.is_named_by(token));
        deed.is_asked_by(&tokens[at]) || (self.message.is(at, LIGHT_VERBS) && (at + 1..=at + REACH).any(is_action))
    }

    /// Whether this word names the tool or a field.
    pub fn names(&self, token: &Token) -> bool {
        let is_name = |stem| self.profile.subject.contains(stem) || self.profile.labels.contains(stem);
        !token.stems.is_empty() && token.stems.iter().all(is_name)
    }
}
