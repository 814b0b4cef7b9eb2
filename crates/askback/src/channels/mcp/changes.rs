//! Tells clients that a list has changed.

use std::{sync::Arc, time::Duration};

use askback_runtime::Catalog;
use rmcp::{
    Peer, RoleServer,
    model::{
        PromptListChangedNotification, ResourceListChangedNotification, ServerNotification, ToolListChangedNotification,
    },
    service::SubscriptionContext,
};
use tokio::sync::{broadcast, watch};

use super::Server;

/// How often a quiet session is checked for having ended.
const SESSION_CHECK: Duration = Duration::from_secs(60);

/// The changes from now on.
pub(super) struct Changes {
    tools: watch::Receiver<Arc<Catalog>>,
    wrapped: Option<broadcast::Receiver<ServerNotification>>,
}

impl Changes {
    pub fn of(server: &Server) -> Self {
        let mut tools = server.runtime.changes();
        tools.mark_unchanged();
        Self { tools, wrapped: server.wrapped().map(|wrapped| wrapped.notices()) }
    }

    /// Each notice is made anew, since the wrapped server's names its own subscription.
    async fn next(&mut self) -> Option<ServerNotification> {
        let wrapped = async {
            let notices = self.wrapped.as_mut()?;
            loop {
                match notices.recv().await {
                    Err(broadcast::error::RecvError::Lagged(_)) => {}
                    notice => return notice.ok(),
                }
            }
        };
        tokio::select! {
            changed = self.tools.changed() => changed.ok().map(|()| ToolListChangedNotification::default().into()),
            Some(notice) = wrapped => Some(match notice {
                ServerNotification::PromptListChangedNotification(_) => PromptListChangedNotification::default().into(),
                _ => ResourceListChangedNotification::default().into(),
            }),
        }
    }

    /// The 2025 versions: for as long as the session lasts.
    pub async fn tell_session(mut self, peer: Peer<RoleServer>) {
        while !peer.is_transport_closed() {
            match tokio::time::timeout(SESSION_CHECK, self.next()).await {
                Ok(Some(notice)) => drop(peer.send_notification(notice).await),
                Ok(None) => return,
                Err(_) => {}
            }
        }
    }

    /// 2026-07-28: for as long as the client listens. The sink refuses what it did not ask for.
    pub async fn tell_subscriber(mut self, subscription: &SubscriptionContext) {
        let tell = async {
            while let Some(notice) = self.next().await {
                subscription.sink().send(notice).await.ok();
            }
        };
        subscription.request_context().ct.run_until_cancelled(tell).await;
    }
}
