//! The runtime: does the I/O that the engine asks for. It knows no channel.

mod calls;
mod conversation;
mod events;
mod lookups;
mod pace;
mod pages;
#[cfg(test)]
mod properties;
mod reading;
mod reports;
mod room;
mod secrets;
mod standing;
mod steps;
mod summaries;
mod turn;
mod upkeep;

use std::sync::Arc;

use askback_core::{
    engine,
    question::Question,
    toolset::{Tool, Toolset},
};
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use conversation::Speaker;
use pace::Pace;
pub use pages::PAGE_PATIENCE;
pub use reading::now_in;
pub use reports::{Conversation, Record};
pub use standing::Standing;
use turn::gone;
pub use turn::{Refusal, Turn};

use crate::{
    actions::Actions,
    insights::Recorder,
    limits::Limits,
    reader::{Models, Reader},
    seal::Sealer,
    sources::mcp::Connections,
    store::{Held, Store},
};

/// Everything that the channels share.
pub struct Runtime {
    pub store: Store,
    pub sealer: Sealer,
    pub limits: Limits,
    /// Cancelled when askback is told to stop. It then takes no call, and waits for no person.
    pub stopping: CancellationToken,
    /// Work that must finish even if its client leaves, or askback is told to stop.
    pub tasks: TaskTracker,
    /// The MCP servers that its tools come from.
    pub upstreams: Arc<Connections>,
    catalog: watch::Sender<Arc<Catalog>>,
    models: Arc<Models>,
    actions: Actions,
    pace: Pace,
    room: room::Room,
    pub recorder: Recorder,
    page_answered: tokio::sync::Notify,
}

/// A toolset and its reader, which are replaced together.
pub struct Catalog {
    toolset: Arc<Toolset>,
    reader: Reader,
}

impl Catalog {
    fn new(toolset: Toolset, models: &Arc<Models>) -> Arc<Self> {
        Arc::new(Self { reader: Reader::new(&toolset, models.clone()), toolset: Arc::new(toolset) })
    }
}

impl Runtime {
    pub fn new(
        toolset: Toolset,
        upstreams: Arc<Connections>,
        models: Arc<Models>,
        store: Store,
        sealer: Sealer,
        limits: Limits,
        recorder: Recorder,
    ) -> Arc<Self> {
        Arc::new(Self {
            store,
            sealer,
            limits,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            upstreams: upstreams.clone(),
            catalog: watch::Sender::new(Catalog::new(toolset, &models)),
            models,
            actions: Actions::new(limits, upstreams),
            pace: Pace::per_second(limits.rate_limit),
            room: Default::default(),
            recorder,
            page_answered: Default::default(),
        })
    }

    fn catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    pub fn toolset(&self) -> Arc<Toolset> {
        self.catalog.borrow().toolset.clone()
    }

    /// Serves `toolset` from now on. The engine asks an open question again if its tool has changed.
    pub fn replace(&self, toolset: Toolset) {
        self.catalog.send_replace(Catalog::new(toolset, &self.models));
    }

    /// Changes each time that the toolset is replaced.
    pub fn changes(&self) -> watch::Receiver<Arc<Catalog>> {
        self.catalog.subscribe()
    }

    pub fn tool(&self, name: &str) -> Option<Arc<Tool>> {
        self.toolset().tools.get(name).cloned()
    }

    /// A call's open question, if its tool is still served.
    pub fn question(&self, held: &Held) -> Option<Question> {
        engine::question(&*self.tool(&held.call.tool)?, &held.call)
    }
}
