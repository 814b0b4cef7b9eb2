//! The servers that are connected. A reload keeps those whose settings it leaves as they were.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use askback_core::toolset::McpServer;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::Upstream;
use crate::limits::Limits;

/// The MCP servers of a toolset, by their settings.
#[derive(Default)]
pub struct Connections {
    all: Mutex<HashMap<McpServer, Entry>>,
    /// The server that `askback wrap` stands in for.
    pub wrapped: OnceLock<Arc<Upstream>>,
    limits: Limits,
    model_key: Option<&'static str>,
}

struct Entry {
    upstream: Arc<Upstream>,
    /// A load has named it since the last [`Connections::prune`].
    is_named: bool,
}

impl Connections {
    /// No servers yet. Their replies will be held to `limits`. `model_key` names the variable with the key of askback's
    /// own model, which no command inherits.
    pub fn new(limits: Limits, model_key: Option<&'static str>) -> Self {
        Self { limits, model_key, ..Self::default() }
    }

    /// The server with these settings, for a toolset that is being loaded. `changed` hears when its tools change.
    pub fn get(&self, server: &McpServer, changed: &Arc<Notify>) -> anyhow::Result<Arc<Upstream>> {
        let mut all = self.all.lock();
        let upstream = match all.remove(server) {
            Some(entry) => entry.upstream,
            None => Upstream::new(server.clone(), changed.clone(), self.limits, self.model_key)?,
        };
        all.insert(server.clone(), Entry { upstream: upstream.clone(), is_named: true });
        Ok(upstream)
    }

    /// The server with these settings, for one call. If a reload has just dropped it, the call gets a connection of
    /// its own, so that it still goes where its tool said.
    pub fn for_call(&self, server: &McpServer) -> anyhow::Result<Arc<Upstream>> {
        match self.all.lock().get(server) {
            Some(entry) => Ok(entry.upstream.clone()),
            None => Upstream::new(server.clone(), Arc::default(), self.limits, self.model_key),
        }
    }

    /// Lets go of the servers that the last load did not name. Each ends with its last call.
    pub fn prune(&self) {
        self.all.lock().retain(|_, entry| std::mem::take(&mut entry.is_named));
    }

    /// Ends every connection, and the processes that askback started.
    pub async fn close(&self) {
        let all: Vec<_> = self.all.lock().drain().map(|(_, entry)| entry.upstream).collect();
        futures_util::future::join_all(all.iter().map(|upstream| upstream.close())).await;
    }
}
