//! Counts each user's sessions, since every one holds memory until it is ended or has long been idle.

use std::{collections::HashMap, sync::Arc};

use askback_runtime::user::User;
use rmcp::transport::streamable_http_server::{SessionId, session::local::LocalSessionManager};
use tokio::sync::Mutex;

pub(super) struct Sessions {
    all: Arc<LocalSessionManager>,
    /// Those that have ended are dropped from a list when it would have to grow, or is full.
    by_user: Mutex<HashMap<User, Vec<SessionId>>>,
    /// For each user. 0 is no limit.
    pub most: usize,
}

impl Sessions {
    pub fn new(all: Arc<LocalSessionManager>, most: usize) -> Self {
        Self { all, by_user: Mutex::default(), most }
    }

    /// Counts a session that has just opened. False if it is one too many.
    pub async fn admit(&self, user: &User, id: SessionId) -> bool {
        if self.most == 0 {
            return true;
        }
        let mut by_user = self.by_user.lock().await;
        let (is_table_full, is_new) = (by_user.len() == by_user.capacity(), !by_user.contains_key(user));
        let open = self.all.sessions.read().await;
        if is_table_full && is_new {
            by_user.retain(|_, ids| ids.iter().any(|id| open.contains_key(id)));
        }
        let ids = by_user.entry(user.clone()).or_default();
        if ids.len() >= self.most.min(ids.capacity()) {
            ids.retain(|id| open.contains_key(id));
            ids.reserve(ids.len());
        }
        let has_room = ids.len() < self.most;
        ids.extend(has_room.then_some(id));
        has_room
    }

    pub async fn close(&self, id: &SessionId) {
        use rmcp::transport::streamable_http_server::SessionManager;
        self.all.close_session(id).await.ok();
    }
}
