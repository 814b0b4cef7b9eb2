//! Reads a sentence into a tool and its values, each with a confidence.
//!
//! A message passes through these steps, one module each:
//!
//! 1. `tokens` splits it, and `english` says what kind of word each token is.
//!    `verbs` finds its verbs in the `thesaurus`, and `deed` holds them against what a tool does.
//! 2. `recognise` proposes every span that might be a value, and `stance` notes those denied, doubted or corrected.
//!    `guess` adds any short run of words, and `vagueness` tells a description from a value.
//! 3. `features` describes each (field, candidate) pair, each tool and the whole call, by name.
//!    With the model, `embedder` and `meaning` give it vectors to compare.
//! 4. `scorer` turns features into confidences. Its weights are data.
//! 5. `pick` scores the pairs, `assign` gives each field at most one candidate,
//!    and `account` finds the words that nothing explains.
//! 6. `verdict` judges the whole call, and `request`, `reply` and `chosen` put the reading together.

mod account;
mod acts;
mod asides;
mod assign;
pub mod cases;
mod chosen;
mod deed;
mod embedder;
mod english;
mod features;
#[cfg(feature = "fitting")]
pub mod fitting;
mod guess;
mod index;
mod languages;
mod meaning;
mod nouns;
mod pick;
mod profile;
mod recognise;
mod reply;
mod request;
mod scene;
mod scorer;
mod stance;
pub mod support;
mod thesaurus;
mod tokens;
mod vagueness;
mod verbs;
mod verdict;

use std::sync::Arc;

use askback_core::reading::{Guess, Reading};
use askback_core::toolset::{Choice, Tool};
use serde_json::{Map, Value};

pub use embedder::{Embedder, LoadError, ModelFile};
use index::Index;
use scene::Message;

/// The longest message that is read, in bytes. A longer one gives an empty reading.
pub const MAX_MESSAGE_BYTES: usize = 256 * 1024;

/// Reads messages against a set of tools.
pub struct Extractor {
    index: Index,
    model: Option<Arc<Embedder>>,
}

/// What surrounds a message.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// The time, in the user's zone.
    pub now: &'a jiff::ZonedDateTime,
    /// The open question, if there is one.
    pub open: Option<Open<'a>>,
}

/// The question that the message may answer.
#[derive(Clone, Copy, Debug)]
pub struct Open<'a> {
    /// The tool in question. It need not be among the extractor's own.
    pub tool: &'a Tool,
    /// The fields in the order asked. Empty when the user was asked whether the values are right.
    pub asked: &'a [Asked<'a>],
    /// The values so far, by field name.
    pub known: &'a Map<String, Value>,
}

/// A field that was just asked for.
#[derive(Clone, Copy, Debug)]
pub struct Asked<'a> {
    /// The field's name.
    pub field: &'a str,
    /// Its options as shown, numbered from 1. When there are any, they replace the field's own.
    pub options: &'a [Choice],
}

impl Extractor {
    /// Indexes `tools`, to be read without the embedding model. It asks more.
    pub fn new(tools: Vec<Arc<Tool>>) -> Self {
        Self { index: Index::new(tools), model: None }
    }

    /// Indexes `tools`, to be read with the embedding model.
    pub fn with_model(tools: Vec<Arc<Tool>>, model: Arc<Embedder>) -> Self {
        Self { index: Index::new(tools), model: Some(model) }
    }

    /// Reads a request for a tool that is already chosen. It need not be among the extractor's own.
    ///
    /// `given` are the caller's arguments by field name: words that state them are accounted for. The reading always
    /// has `tool` first. Its confidence is low if the words say not to, ask for something else, or hold more than was
    /// captured.
    pub fn read_for(
        &self,
        message: &str,
        now: &jiff::ZonedDateTime,
        tool: &Tool,
        given: &Map<String, Value>,
    ) -> Reading {
        if message.len() > MAX_MESSAGE_BYTES {
            return Reading { tools: vec![Guess { tool: tool.name.clone(), confidence: 0.0 }], ..Reading::default() };
        }
        chosen::read(&self.index, &Message::new(message, now).with(self.model.as_deref()), tool, given)
    }

    /// What `message` says.
    pub fn read(&self, message: &str, context: &Context<'_>) -> Reading {
        if message.len() > MAX_MESSAGE_BYTES {
            return Reading::default();
        }
        let message = Message::new(message, context.now).with(self.model.as_deref());
        match &context.open {
            Some(open) => reply::read(&self.index, &message, open),
            None => request::read(&self.index, &message).reading,
        }
    }
}
