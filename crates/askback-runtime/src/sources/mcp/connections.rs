//! The servers that are connected. A reload keeps those whose settings it leaves as they were.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use anyhow::Context;
use askback_core::toolset::{McpServer, SignIn};
use indexmap::IndexMap;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{Listeners, Upstream};
use crate::{
    accounts::{Accounts, Backend},
    limits::Limits,
    user::User,
};

/// The most users' own connections that are kept open.
const MOST_OWN: usize = 1000;

/// The MCP servers of a toolset, by their settings.
#[derive(Default)]
pub struct Connections {
    all: Mutex<HashMap<McpServer, Entry>>,
    /// The connections of the users who sign in, the one that was used last at the end.
    own: Mutex<IndexMap<Owner, OwnConnection>>,
    /// The server that `askback wrap` stands in for.
    pub(in crate::sources) wrapped: Mutex<Option<Wrapped>>,
    /// Set once there is a store.
    pub(crate) accounts: OnceLock<Arc<Accounts>>,
    limits: Limits,
    model_key: Option<&'static str>,
}

/// Whose connection it is, and to what.
#[derive(PartialEq, Eq, Hash)]
struct Owner {
    server: McpServer,
    sign_in: SignIn,
    user_id: String,
}

struct OwnConnection {
    token: String,
    upstream: Arc<Upstream>,
}

/// The server that `askback wrap` stands in for.
#[derive(Clone)]
pub(in crate::sources) struct Wrapped {
    pub server: Arc<Upstream>,
    /// Set if each user signs in to it.
    pub sign_in: Option<Arc<SignIn>>,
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
            None => Upstream::new(server.clone(), Listeners::new(changed.clone()), self.limits, self.model_key)?,
        };
        all.insert(server.clone(), Entry { upstream: upstream.clone(), is_named: true });
        Ok(upstream)
    }

    /// The server with these settings, for one call. If a reload has just dropped it, the call gets a connection of
    /// its own, so that it still goes where its tool said.
    pub fn for_call(&self, server: &McpServer) -> anyhow::Result<Arc<Upstream>> {
        match self.all.lock().get(server) {
            Some(entry) => Ok(entry.upstream.clone()),
            None => Upstream::new(server.clone(), Listeners::new(Arc::default()), self.limits, self.model_key),
        }
    }

    /// The user's own connection to the server with these settings. A new token takes a new one.
    pub fn for_user(
        &self,
        server: &McpServer,
        sign_in: &SignIn,
        user: &User,
        token: &str,
    ) -> anyhow::Result<Arc<Upstream>> {
        let McpServer::Url { url, headers } = server else { anyhow::bail!("only a server at a URL takes a token") };
        let shared = self.for_call(server)?;
        let key = Owner { server: server.clone(), sign_in: sign_in.clone(), user_id: user.id().to_owned() };
        let mut own = self.own.lock();
        let upstream = match own.shift_remove(&key).filter(|open| open.token == token) {
            Some(open) => open.upstream,
            None => {
                let others = headers.iter().filter(|(name, _)| !name.eq_ignore_ascii_case("authorization")).cloned();
                let headers = others.chain([("Authorization".to_owned(), format!("Bearer {token}"))]).collect();
                Upstream::new(
                    McpServer::Url { url: url.clone(), headers },
                    shared.listeners.for_own_connection(),
                    self.limits,
                    self.model_key,
                )?
            }
        };
        if own.len() >= MOST_OWN {
            own.shift_remove_index(0);
        }
        own.insert(key, OwnConnection { token: token.to_owned(), upstream: upstream.clone() });
        Ok(upstream)
    }

    /// Closes the user's own connections to a host.
    pub fn disconnect(&self, user: &User, host: &str) {
        self.own.lock().retain(|owner, open| owner.user_id != user.id() || open.upstream.label != host);
    }

    /// The users' own connections to this server on which its tools may have changed, since this was last asked.
    pub(super) fn take_connections_with_news(
        &self,
        server: &McpServer,
        sign_in: &SignIn,
    ) -> Vec<(User, Arc<Upstream>)> {
        let own = self.own.lock();
        let with_news = own.iter().filter(|(owner, open)| {
            owner.server == *server && owner.sign_in == *sign_in && open.upstream.listeners.take_news()
        });
        with_news.map(|(owner, open)| (User::new(&owner.user_id), open.upstream.clone())).collect()
    }

    /// The server that `askback wrap` stands in for, good only for what it says of itself.
    pub fn wrapped(&self) -> Option<Arc<Upstream>> {
        self.wrapped.lock().as_ref().map(|wrapped| wrapped.server.clone())
    }

    /// The connection to that server on which to ask for something as `user`. The error is a sentence without its full stop.
    pub async fn wrapped_for(&self, user: &User) -> anyhow::Result<Arc<Upstream>> {
        let Wrapped { server, sign_in } = self.wrapped.lock().clone().context("No server is wrapped")?;
        let Some((sign_in, accounts)) = sign_in.as_deref().zip(self.accounts.get()) else { return Ok(server) };
        let token = accounts.token(user, Backend { sign_in, host: &server.label, mcp_url: None }, None).await;
        self.for_user(
            &server.server,
            sign_in,
            user,
            &token.ok().context("Call one of the server's tools first, to sign in")?,
        )
    }

    /// Lets go of the servers that the last load did not name. Each ends with its last call.
    pub fn prune(&self) {
        let mut all = self.all.lock();
        all.retain(|_, entry| std::mem::take(&mut entry.is_named));
        self.own.lock().retain(|owner, _| all.contains_key(&owner.server));
    }

    /// Ends every connection, and the processes that askback started.
    pub async fn close(&self) {
        let mut all: Vec<_> = self.all.lock().drain().map(|(_, entry)| entry.upstream).collect();
        all.extend(self.own.lock().drain(..).map(|(_, open)| open.upstream));
        futures_util::future::join_all(all.iter().map(|upstream| upstream.close())).await;
    }
}
