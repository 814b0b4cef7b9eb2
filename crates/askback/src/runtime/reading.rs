//! Has the extractor read what the user said.

use std::sync::{Arc, OnceLock};

use askback_core::{
    engine::{self, Words},
    reading::Reading,
    toolset::{Tool, Toolset},
};
use askback_extract::{Asked, Context, Extractor, Open};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

use super::{Refusal, Runtime};
use crate::store::Held;

/// The most bytes in one message.
pub const LONGEST_MESSAGE: usize = 32 << 10;

/// A toolset and its extractor, which is prepared when the first words arrive.
pub(super) struct Catalog {
    pub toolset: Toolset,
    extractor: OnceLock<Extractor>,
}

impl Catalog {
    pub fn new(toolset: Toolset) -> Self {
        Self { toolset, extractor: OnceLock::new() }
    }

    fn extractor(&self) -> &Extractor {
        let tools = self.toolset.tools.values().filter(|tool| tool.can_start_from_words());
        self.extractor.get_or_init(|| Extractor::new(tools.cloned().collect()))
    }
}

impl Runtime {
    /// Reads a request that may be for any tool.
    pub(super) async fn read_request(&self, text: String, zone: Option<&str>) -> Result<Words, Refusal> {
        self.read(text, zone, |catalog, text, now| catalog.extractor().read(text, &Context { now, open: None })).await
    }

    /// Reads a request for a tool that is already chosen.
    pub(super) async fn read_for(&self, tool: &Arc<Tool>, text: String, held: &Held) -> Result<Words, Refusal> {
        let tool = tool.clone();
        let read = |_: &Catalog, text: &str, now: &ZonedDateTime| {
            Extractor::new(vec![tool]).read(text, &Context { now, open: None })
        };
        self.read(text, held.zone.as_deref(), read).await
    }

    /// Reads a reply to a call's open question.
    pub(super) async fn read_reply(&self, text: String, held: &Held) -> Result<Words, Refusal> {
        let call = held.call.clone();
        let read = move |catalog: &Catalog, text: &str, now: &ZonedDateTime| {
            let tool = catalog.toolset.tools.get(&call.tool)?;
            let question = engine::question(tool, &call)?;
            let asked = question.asked().into_iter().map(|entry| Asked { field: &entry.name, options: &entry.options });
            let known = call.values.iter().map(|(name, known)| (name.clone(), known.value.clone())).collect();
            let open =
                Open { tool: &engine::tool_in_question(tool, &call), asked: &asked.collect::<Vec<_>>(), known: &known };
            Some(catalog.extractor().read(text, &Context { now, open: Some(open) }))
        };
        self.read(text, held.zone.as_deref(), move |catalog, text, now| read(catalog, text, now).unwrap_or_default())
            .await
    }

    /// Whether a reply is another request, in place of an answer.
    pub(super) fn changes_subject(&self, words: &Words, held: &Held) -> bool {
        let question = self.tool(&held.call.tool).and_then(|tool| engine::question(&tool, &held.call));
        question.is_some_and(|question| words.changes_subject(&question))
    }

    async fn read(
        &self,
        text: String,
        zone: Option<&str>,
        read: impl FnOnce(&Catalog, &str, &ZonedDateTime) -> Reading + Send + 'static,
    ) -> Result<Words, Refusal> {
        if text.len() > LONGEST_MESSAGE {
            return Err(Refusal::MessageTooLong);
        }
        let now = ZonedDateTime::new(
            Timestamp::now(),
            zone.and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system),
        );
        let catalog = self.catalog.clone();
        Ok(tokio::task::spawn_blocking(move || Words { reading: read(&catalog, &text, &now), text }).await?)
    }
}
