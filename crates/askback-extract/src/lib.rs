//! Reads a sentence into a tool and its values, each with a confidence.
//!
//! A message passes through these layers:
//!
//! 1. `tokens` splits it, and `parse` finds its numbers, dates, addresses and options. `moves` finds yes, no and cancel.
//! 2. `index` shortlists the tools, with `operations` for those of an imported API.
//! 3. `pointing` scores each of those, and points at the words of each value. The learned [`Reader`] does that, or
//!    else a few plain rules.
//! 4. `values` turns those words into values of the fields' types.
//! 5. `judging` gives the confidences.
//!
//! `request`, `reply` and `chosen` put a reading together for each occasion, and `several` parts a message
//! that makes more than one request. `short_replies` reads a yes or a date in the user's own language.
//! `verifying` checks what a language model claims, in English or in one of the other `languages`.

pub mod cases;
mod chosen;
mod english;
pub mod examination;
mod index;
mod judging;
mod languages;
mod message;
mod moves;
mod operations;
mod pairing;
mod parse;
mod pointing;
mod profile;
mod reply;
mod request;
mod several;
mod short_replies;
mod tokens;
mod unused;
mod values;
mod verifying;

use std::sync::Arc;

use askback_core::reading::{Guess, Reading, Words};
use askback_core::toolset::{Choice, Tool};
pub use askback_reader::{ModelFile, Reader};
use jiff::ZonedDateTime;
use serde_json::{Map, Value};

use index::Index;
pub use judging::Evidence;
use judging::Judged;
use message::Message;
pub use verifying::{Claim, ClaimedValue, Earlier, ModelRole, Said, Unsupported};

/// The longest message that is read, in bytes. A longer one gives an empty reading.
pub const MAX_MESSAGE_BYTES: usize = 256 * 1024;

/// Reads messages against a set of tools.
pub struct Extractor {
    index: Index,
    reader: Option<Arc<Reader>>,
}

/// What surrounds a message.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// The time, in the user's zone.
    pub now: &'a ZonedDateTime,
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
    /// The fields whose values were shown as unsure.
    pub flagged: &'a [String],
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
    /// Indexes `tools`. Without a `reader` it understands only plain wordings, and asks more.
    pub fn new(tools: Vec<Arc<Tool>>, reader: Option<Arc<Reader>>) -> Self {
        Self { index: Index::new(tools, reader.as_deref()), reader }
    }

    /// What `message` says.
    pub fn read(&self, message: &str, context: &Context<'_>) -> Reading {
        self.judge(message, context).reading
    }

    /// The same in a conversation, where a message may make several requests. These are the words of the first.
    pub fn read_first(&self, message: &str, context: &Context<'_>) -> Words {
        several::read(self, message, context)
    }

    /// Reads a request for a tool that is already chosen. It need not be among the extractor's own.
    ///
    /// `given` are the caller's arguments by field name: words that state them are accounted for. The reading always
    /// has `tool` first. Its confidence is low if the words say not to, ask for something else, or hold more than was
    /// captured.
    pub fn read_for(&self, message: &str, now: &ZonedDateTime, tool: &Tool, given: &Map<String, Value>) -> Reading {
        if message.len() > MAX_MESSAGE_BYTES {
            return Reading { tools: vec![Guess { tool: tool.name.clone(), confidence: 0.0 }], ..Reading::default() };
        }
        chosen::read(self, &Message::new(message, now), tool, given)
    }

    /// The names of the few tools that `text` most likely asks for.
    pub fn likely_tools(&self, text: &str, now: &ZonedDateTime) -> Vec<String> {
        let ranked = self.index.rank(&Message::new(text, now), self.reader.as_deref());
        ranked.into_iter().map(|one| one.tool.name.clone()).collect()
    }

    fn tool(&self, name: &str) -> Option<&Tool> {
        self.index.tools.iter().map(Arc::as_ref).find(|tool| tool.name == name)
    }

    fn judge(&self, message: &str, context: &Context<'_>) -> Judged {
        if message.len() > MAX_MESSAGE_BYTES {
            return Judged::default();
        }
        let message = Message::new(message, context.now);
        match context.open {
            Some(open) => reply::read(self, &message, open),
            None => request::read(self, &message),
        }
    }
}
