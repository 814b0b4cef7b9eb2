//! A language model: it reads messages, speaks for the agent and writes summaries.

mod connection;
mod extraction;
mod fault;
mod proxy;
mod settings;
mod speech;
mod summary;

use std::sync::Arc;

use askback_core::{
    reading::{Act, Reading},
    toolset::Tool,
    value,
};
use askback_extract::{Claim, Open};
use jiff::ZonedDateTime;

use connection::Connection;
pub use fault::Fault;
pub use settings::ModelSettings;
pub use speech::Speech;
pub use summary::SummaryPrompt;

/// With more tools than this, the model sees only the likely ones.
pub const MOST_TOOLS_SHOWN: usize = 20;

/// The configured model.
pub struct Model {
    connection: Connection,
}

impl Model {
    /// Its name, without its provider.
    pub fn name(&self) -> &str {
        self.connection.name()
    }

    /// Which of `tools` the model reads in `text`, and with what values. Nothing if it failed, which is logged.
    pub async fn claim(
        &self,
        text: &str,
        now: &ZonedDateTime,
        tools: &[Arc<Tool>],
        open: Option<&Open<'_>>,
    ) -> Option<Claim> {
        extraction::claim(&self.connection, text, now, tools, open).await.ok()
    }
}

/// Whether a model could add nothing to this reading of a reply: it is a plain move, number or option.
pub fn is_plain_reply(text: &str, open: &Open<'_>, reading: &Reading) -> bool {
    let text = text.trim();
    let is_sure = reading.confidence >= open.tool.threshold;
    let is_move = match reading.act {
        Some(Act::Yes | Act::Cancel) => true,
        act => is_sure && reading.values.is_empty() && (act.is_some() || !reading.cleared.is_empty()),
    };
    is_move
        || !text.contains(char::is_alphabetic)
        || value::yes_or_no(&text.into()).is_some()
        || open.asked.first().is_some_and(|asked| value::pick(asked.options, text).is_some())
}
