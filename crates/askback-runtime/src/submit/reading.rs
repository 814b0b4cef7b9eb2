//! Tells the reader what a message is about.

use std::{borrow::Cow, sync::Arc};

use askback_core::{
    engine::{self, Words},
    outcome::Arguments,
    reading::Found,
    toolset::Tool,
    value,
};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

use super::{Refusal, Runtime};
use crate::{
    models::Model,
    reader::{Awaited, Occasion},
    store::Held,
};

/// The time in the zone with this IANA name, or else in the server's own.
pub fn now_in(zone: Option<&str>) -> ZonedDateTime {
    Timestamp::now().to_zoned_datetime(zone.and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system))
}

impl Runtime {
    pub fn model(&self) -> Option<&Model> {
        self.models.language()
    }

    /// The names of the few tools that `text` most likely asks for.
    pub async fn likely_tools(&self, text: &str) -> Vec<String> {
        self.catalog().reader.likely_tools(text).await
    }

    /// The values of `tool` that the built-in extractor finds in `text`.
    pub async fn values_in(&self, text: &str, tool: &Arc<Tool>, zone: Option<&str>) -> Vec<Found> {
        let occasion = Occasion::Chosen { tool: tool.clone(), given: Arguments::new() };
        self.catalog().reader.read_unaided(text, now_in(zone), occasion).await.values
    }

    /// Reads a request that may be for any tool.
    pub(super) async fn read_request(&self, text: String, zone: Option<&str>) -> Result<Words, Refusal> {
        self.read(text, zone, Occasion::Request).await
    }

    /// Reads a request for a tool that is already chosen, and has been passed `arguments`.
    pub(super) async fn read_for(
        &self,
        tool: &Arc<Tool>,
        arguments: &Arguments,
        text: String,
        held: &Held,
    ) -> Result<Words, Refusal> {
        let given = tool
            .fields
            .iter()
            .filter_map(|field| Some((field.name.clone(), value::at(arguments, &field.path)?.clone())));
        self.read(text, held.zone.as_deref(), Occasion::Chosen { tool: tool.clone(), given: given.collect() }).await
    }

    /// Reads a reply to a call's open question.
    pub async fn read_reply(&self, text: String, held: &Held) -> Result<Words, Refusal> {
        let call = &held.call;
        let awaited = self.tool(&call.tool).and_then(|tool| {
            let question = engine::question(&tool, call)?;
            let as_asked = engine::stand_in(call).or_else(|| match engine::shaped(&tool, call) {
                Ok(Cow::Owned(shaped)) => Some(shaped),
                _ => None,
            });
            Some(Awaited {
                tool: as_asked.map_or(tool, Arc::new),
                asked: question.asked().into_iter().map(|entry| (entry.name.clone(), entry.options.clone())).collect(),
                known: call.values.iter().map(|(name, known)| (name.clone(), known.value.clone())).collect(),
                // What is typed while a secret is asked for may be that secret, so no model may see it.
                scripted: question.scripted || question.wants_secret(),
            })
        });
        match awaited {
            Some(awaited) => self.read(text, held.zone.as_deref(), Occasion::Reply(awaited)).await,
            None => Ok(Words { text, reading: Default::default() }),
        }
    }

    /// Whether a reply is another request, in place of an answer.
    pub fn changes_subject(&self, words: &Words, held: &Held) -> bool {
        self.question(held).is_some_and(|question| words.changes_subject(&question))
    }

    /// Refuses a message that is too long.
    pub fn check_message(&self, text: &str) -> Result<(), Refusal> {
        let most = self.limits.max_message;
        if text.len() > most { Err(Refusal::MessageTooLong(most)) } else { Ok(()) }
    }

    async fn read(&self, text: String, zone: Option<&str>, occasion: Occasion) -> Result<Words, Refusal> {
        self.check_message(&text)?;
        Ok(Words { reading: Box::pin(self.catalog().reader.read(&text, now_in(zone), occasion)).await, text })
    }
}
