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

#[derive(Default)]
pub struct Connections {
    /// Each server, and whether it has been asked for since the last [`Self::prune`].
    all: Mutex<HashMap<McpServer, (Arc<Upstream>, bool)>>,
    /// The server that `askback wrap` stands in for.
    pub wrapped: OnceLock<Arc<Upstream>>,
    limits: Limits,
}

impl Connections {
    pub fn within(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
    pub fn get(&self, server: &McpServer, changed: &Arc<Notify>) -> anyhow::Result<Arc<Upstream>> {
        let mut all = self.all.lock();
        let upstream = match all.remove(server) {
            Some((upstream, _)) => upstream,
            None => Upstream::new(server.clone(), changed.clone(), self.limits)?,
        };
        all.insert(server.clone(), (upstream.clone(), true));
        Ok(upstream)
    }

    /// Lets go of the servers that the last load did not name. Each ends with its last call.
    pub fn prune(&self) {
        self.all.lock().retain(|_, (_, is_used)| std::mem::take(is_used));
    }

    pub async fn close(&self) {
        let all: Vec<_> = self.all.lock().drain().map(|(_, (upstream, _))| upstream).collect();
        futures_util::future::join_all(all.iter().map(|upstream| upstream.close())).await;
    }
}
