//! The runtime: does the I/O that the engine asks for. It knows no channel. Start at `entrance.rs`.

mod builder;
mod conversation;
mod entrance;
mod events;
mod files;
mod late_answers;
mod later;
mod lookups;
mod memory;
mod open_questions;
mod pace;
mod recalling;
mod records;
mod reports;
mod request_keys;
mod requests;
mod runner;
mod secrets;
mod stored_calls;
mod subscription;
mod summaries;
#[cfg(test)]
mod tests;
mod tokens;
mod toolset_state;
mod turn;
mod upkeep;
mod watching;
mod words;

use std::sync::Arc;

use askback_core::{
    engine,
    language::Language,
    question::Question,
    toolset::{Tool, Toolset},
};
use tokio::sync::{broadcast, watch};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use builder::Builder;
pub(crate) use conversation::Unprompted;
pub use entrance::{AnsweredIn, ClientInfo, Input, Target};
pub(crate) use later::next_after;
pub use open_questions::QuestionInMemory;
pub use records::{RecordPage, RecordSelection};
pub use reports::{Conversation, Record, RecordPlace};
pub use request_keys::KeyUse;
pub(crate) use requests::{Opening, WithSequel};
pub(crate) use runner::{CallRunner, Delivery};
pub use secrets::RememberedSecret;
pub(crate) use subscription::MovedElsewhere;
pub use subscription::Subscription;
pub use tokens::CallToken;
pub use toolset_state::{ToolsetFault, ToolsetState};
pub use turn::{Next, Refusal, Turn};
pub use watching::Glimpse;
pub(crate) use words::MessageAtQuestion;

use crate::{
    actions::Actions,
    insights::Recorder,
    limits::Limits,
    reader::{Models, Reader},
    seal::Sealer,
    sources::mcp::Connections,
    store::{ActiveCall, Store},
};

/// Runs calls. Every channel shares one, and comes in by [`Self::submit`].
pub struct Runtime {
    /// How much it takes from callers and backends.
    pub limits: Limits,
    /// The language for users whose client names none.
    pub language: Language,
    /// Cancelled when askback is told to stop. It then takes no call, and waits for no person.
    pub stopping: CancellationToken,
    /// Work that must finish even if its client leaves, or askback is told to stop.
    pub tasks: TaskTracker,
    /// The MCP servers that its tools come from.
    pub upstreams: Arc<Connections>,
    pub(crate) store: Store,
    pub(crate) moved_elsewhere: broadcast::Sender<MovedElsewhere>,
    sealer: Sealer,
    catalog: watch::Sender<Arc<Catalog>>,
    toolset_fault: parking_lot::Mutex<Option<ToolsetFault>>,
    models: Arc<Models>,
    actions: Actions,
    pace: pace::Pace,
    open_questions: open_questions::OpenQuestions,
    recorder: Recorder,
    reading_time: Option<jiff::Timestamp>,
}

/// A toolset and its reader, which are replaced together.
pub struct Catalog {
    toolset: Arc<Toolset>,
    reader: Reader,
    loaded_at: jiff::Timestamp,
}

impl Catalog {
    fn new(toolset: Toolset, models: &Arc<Models>) -> Arc<Self> {
        let reader = Reader::new(&toolset, models.clone());
        Arc::new(Self { reader, toolset: Arc::new(toolset), loaded_at: jiff::Timestamp::now() })
    }
}

impl Runtime {
    fn catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    /// The toolset that is served now.
    pub fn toolset(&self) -> Arc<Toolset> {
        self.catalog.borrow().toolset.clone()
    }

    /// Serves `toolset` from now on. The engine asks an open question again if its tool has changed.
    pub fn replace(&self, toolset: Toolset) {
        self.catalog.send_replace(Catalog::new(toolset, &self.models));
        if let Some(fault) = &mut *self.toolset_fault.lock() {
            fault.is_mended = true;
        }
    }

    /// Changes each time that the toolset is replaced.
    pub fn changes(&self) -> watch::Receiver<Arc<Catalog>> {
        self.catalog.subscribe()
    }

    /// The tool with this name, if it is served.
    pub fn tool(&self, name: &str) -> Option<Arc<Tool>> {
        self.catalog.borrow().toolset.tools.get(name).cloned()
    }

    /// The same tool as a user of `language` sees it.
    pub(crate) fn tool_in(&self, name: &str, language: Language) -> Option<Arc<Tool>> {
        Some(self.tool(name)?.in_language(language))
    }

    /// A call's open question, if its tool is still served.
    pub(crate) fn question(&self, active: &ActiveCall) -> Option<Question> {
        engine::question(&*self.tool_in(&active.call.tool, active.call.language)?, &active.call)
    }
}
