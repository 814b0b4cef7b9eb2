//! The tools of a server that lists them only after a sign-in. It may show each user different ones.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Context;
use askback_core::{
    digest::digest_text,
    toolset::{McpServer, SignIn, Tool},
};
use rmcp::model::ServerPeerInfo;
use tokio::time::Instant;

use super::{Connections, Upstream, WantsCredentials};
use crate::{
    sources::fetching::Contents,
    store::{Store, format::StoredListing},
    user::User,
};

/// How long a server that wanted a sign-in is believed, while nobody has signed in.
const REFUSAL_LASTS: Duration = Duration::from_secs(60);

/// What one server has told its users. It outlasts their accounts, so that a call can wait for a new sign-in.
#[derive(Default)]
pub(super) struct Listings {
    by_user: HashMap<String, Listing>,
    /// When the server last refused to list its tools without a sign-in.
    refused_at: Option<Instant>,
}

/// What it has told one user.
#[derive(Clone)]
struct Listing {
    digest: String,
    tools: Arc<[Tool]>,
    instructions: Option<Arc<str>>,
}

impl Connections {
    /// The tools of `server`. If it wants a sign-in for that, those of each user who has signed in.
    pub(in crate::sources) async fn list(
        &self,
        server: &Arc<Upstream>,
        sign_in: Option<&SignIn>,
    ) -> anyhow::Result<Contents> {
        // Until there is a store, it is not known who has signed in.
        let Some((sign_in, accounts)) = sign_in.zip(self.accounts.get()) else {
            return Ok(Contents::Tools(server.tools().await?.into()));
        };
        let source = server.source_in_store(sign_in);
        let by_user = server.read_listings(&accounts.store, &source).await?;
        let was_just_refused = server.listings.lock().refused_at.is_some_and(|at| at.elapsed() < REFUSAL_LASTS);
        if by_user.is_empty() && !was_just_refused {
            match server.tools().await {
                Err(error) if error.is::<WantsCredentials>() => {
                    server.listings.lock().refused_at = Some(Instant::now())
                }
                listed => return Ok(Contents::Tools(listed?.into())),
            }
        }
        // Each is a task of its own, so that a slow one holds up nobody else.
        for (user, own) in self.take_connections_with_news(&server.server) {
            let (server, store, source) = (server.clone(), accounts.store.clone(), source.clone());
            tokio::spawn(async move {
                if let Err(error) = server.save_listing(&store, &source, &user, &own).await {
                    log::warn!(host = server.label, reason = error.to_string(); "backend_sign_in_failed");
                }
            });
        }
        let lists = by_user.iter().map(|(user, listing)| (user.clone(), listing.tools.clone())).collect();
        server.listings.lock().by_user = by_user;
        Ok(Contents::PersonalTools(Arc::new(lists)))
    }

    /// Lists the tools that the server with these settings has for `user`, and has them served.
    pub async fn list_for(
        &self,
        settings: &McpServer,
        sign_in: &SignIn,
        user: &User,
        token: &str,
    ) -> anyhow::Result<()> {
        let store = &self.accounts.get().context("there is no store for its tools")?.store;
        let (server, own) = (self.for_call(settings)?, self.for_user(settings, user, token)?);
        own.listeners.take_news();
        server.save_listing(store, &server.source_in_store(sign_in), user, &own).await
    }
}

impl Upstream {
    fn source_in_store(&self, sign_in: &SignIn) -> String {
        digest_text(&[self.destination.as_bytes(), sign_in.account_name().as_bytes()])
    }

    /// Stores what it says on the user's `own` connection.
    async fn save_listing(&self, store: &Store, source: &str, user: &User, own: &Self) -> anyhow::Result<()> {
        let tools = own.list_tools().await?.into_iter().map(|tool| own.scrubber.value(tool)).collect();
        let listing = StoredListing { server: own.scrubber.value(serde_json::to_value(own.info())?), tools };
        if store.keep_tool_list(source, user, &listing).await? {
            self.listeners.tools_changed.notify_one();
        }
        Ok(())
    }

    /// Each user's stored listing. Those that are alike are read once, and shared.
    async fn read_listings(&self, store: &Store, source: &str) -> anyhow::Result<HashMap<String, Listing>> {
        let mut by_digest: HashMap<_, _> =
            self.listings.lock().by_user.values().map(|listing| (listing.digest.clone(), listing.clone())).collect();
        let mut by_user = HashMap::new();
        for (user_id, digest) in store.tool_list_digests(source).await? {
            let listing = match by_digest.get(&digest) {
                Some(listing) => listing.clone(),
                None => {
                    let (digest, stored) = store.tool_list(source, &user_id).await?;
                    by_digest.entry(digest).or_insert_with_key(|digest| self.listing(digest, stored)).clone()
                }
            };
            by_user.insert(user_id, listing);
        }
        Ok(by_user)
    }

    /// The first listing that is read also tells the server's name and capabilities.
    fn listing(&self, digest: &str, stored: StoredListing) -> Listing {
        let mut instructions = None;
        if let Ok(mut info) = serde_json::from_value::<ServerPeerInfo>(stored.server) {
            instructions = info.instructions.take().map(Into::into);
            self.info.get_or_init(|| Arc::new(info));
        }
        Listing {
            digest: digest.to_owned(),
            tools: stored.tools.iter().map(|tool| self.tool(tool)).collect(),
            instructions,
        }
    }

    /// Its instructions for `user`.
    pub fn instructions(&self, user: &User) -> Option<String> {
        match self.listings.lock().by_user.get(user.id()) {
            Some(own) => own.instructions.as_deref().map(str::to_owned),
            None => self.info()?.instructions.clone(),
        }
    }
}
