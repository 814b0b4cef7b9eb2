//! A language model: it reads messages, speaks for the agent and writes summaries.
//!
//! A [`Request`] is the same for every provider. `prepared` makes it portable, `wire` writes it in one provider's
//! format, `transport` sends it, and `exchange` sees to retries and the log.

mod aliases;
mod check;
mod endpoint;
mod exchange;
mod extraction;
mod fault;
mod health;
mod prepared;
mod request;
mod server_error;
mod settings;
mod summary;
mod tool_schema;
mod transport;
mod wire;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use askback_core::{
    reading::{Act, Reading},
    toolset::Tool,
    value,
};
use askback_extract::{Claim, Open};
use jiff::ZonedDateTime;
use parking_lot::Mutex;

use endpoint::Endpoint;
pub use fault::Fault;
use health::Health;
pub use request::{AnsweredCall, Format, Message, ModelTurn, Reply, Request, Thinking, ToolCall, ToolSpec};
pub use settings::ModelSettings;
pub use summary::SummaryPrompt;
use transport::Transport;
use wire::Dialect;

use crate::limits::Limits;

/// With more tools than this, the model sees only the likely ones.
pub const MOST_TOOLS_SHOWN: usize = 20;

/// The configured model.
pub struct Model {
    endpoint: Endpoint,
    transport: Transport,
    /// The longest wait for an answer that is not streamed, retries included.
    timeout: Duration,
    /// The size of the context that the owner set, in tokens.
    context_setting: usize,
    /// The same, or less if the server says that the model has less.
    context: AtomicUsize,
    /// How requests are written, as far as the server has taught it.
    dialect: Mutex<Dialect>,
    health: Mutex<Health>,
}

impl Model {
    fn new(endpoint: Endpoint, settings: &ModelSettings, limits: Limits) -> Self {
        Self {
            transport: Transport::new(&endpoint, limits),
            timeout: settings.timeout,
            context_setting: settings.context,
            context: AtomicUsize::new(settings.context),
            dialect: Mutex::new(Dialect::expected_of(&endpoint)),
            health: Mutex::default(),
            endpoint,
        }
    }

    /// Its name, without its provider.
    pub fn name(&self) -> &str {
        &self.endpoint.name
    }

    /// The server's address and the model's name, which together tell it from any other. It holds no credentials.
    pub fn identity(&self) -> String {
        self.endpoint.identity()
    }

    /// The size of its context, in tokens: the setting, or less if [`Self::check`] found that the model has less.
    pub fn context(&self) -> usize {
        self.context.load(Ordering::Relaxed)
    }

    /// Which of `tools` the model reads in `text`, and with what values. Nothing if it failed, which is logged.
    pub async fn claim(
        &self,
        text: &str,
        now: &ZonedDateTime,
        tools: &[Arc<Tool>],
        open: Option<&Open<'_>>,
    ) -> Option<Claim> {
        extraction::claim(self, text, now, tools, open).await.ok()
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
