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
    sources::fetching::{Contents, are_alike},
    store::{Store, format::StoredListing},
    user::User,
};

/// How long a server that wanted a sign-in is believed, while nobody has signed in.
const REFUSAL_LASTS: Duration = Duration::from_secs(60);

/// What one server has told its users. It outlasts their accounts, so that a call can wait for a new sign-in.
#[derive(Default)]
pub(super) struct Listings {
    /// By the name of the account that users have there, and then by user. Two sources may sign in with different scopes.
    by_account: HashMap<String, HashMap<String, Listing>>,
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

impl Listings {
    fn is_known_to_want_sign_in(&self) -> bool {
        let has_any = self.by_account.values().any(|by_user| !by_user.is_empty());
        has_any || self.refused_at.is_some_and(|at| at.elapsed() < REFUSAL_LASTS)
    }
}

impl Connections {
    /// The tools of `server`. If it wants a sign-in for that, those of each user who has signed in.
    pub(in crate::sources) async fn list(
        &self,
        server: &Arc<Upstream>,
        sign_in: Option<&SignIn>,
    ) -> anyhow::Result<Contents> {
        let Some(sign_in) = sign_in else { return Ok(Contents::Tools(server.tools().await?.into())) };
        if !server.listings.lock().is_known_to_want_sign_in() {
            match server.tools().await {
                Err(error) if error.is::<WantsCredentials>() => {
                    server.listings.lock().refused_at = Some(Instant::now())
                }
                listed => return Ok(Contents::Tools(listed?.into())),
            }
        }
        // Until there is a store, it is not known who has signed in.
        let Some(accounts) = self.accounts.get() else { return Err(WantsCredentials.into()) };
        let by_user = server.read_listings(&accounts.store, sign_in).await?;
        // Each is a task of its own, so that a slow one holds up nobody else.
        for (user, own) in self.take_connections_with_news(&server.server, sign_in) {
            let (server, store, source) = (server.clone(), accounts.store.clone(), server.source_in_store(sign_in));
            tokio::spawn(async move {
                if let Err(error) = server.save_listing(&store, &source, &user, &own).await {
                    log::warn!(host = server.label, reason = error.to_string(); "backend_sign_in_failed");
                }
            });
        }
        let lists = by_user.iter().map(|(user, listing)| (user.clone(), listing.tools.clone())).collect();
        server.listings.lock().by_account.insert(sign_in.account_name(), by_user);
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
        let (server, own) = (self.for_call(settings)?, self.for_user(settings, sign_in, user, token)?);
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
    async fn read_listings(&self, store: &Store, sign_in: &SignIn) -> anyhow::Result<HashMap<String, Listing>> {
        let source = self.source_in_store(sign_in);
        let known = self.listings.lock().by_account.get(&sign_in.account_name()).cloned().unwrap_or_default();
        let mut by_digest: HashMap<_, _> =
            known.into_values().map(|listing| (listing.digest.clone(), listing)).collect();
        let mut by_user = HashMap::new();
        for (user_id, mut digest) in store.tool_list_digests(&source).await? {
            if !by_digest.contains_key(&digest) {
                let (latest, stored) = store.tool_list(&source, &user_id).await?;
                let mut listing = self.listing(&latest, stored);
                // Often only the instructions differ.
                if let Some(other) = by_digest.values().find(|other| are_alike(&other.tools, &listing.tools)) {
                    listing.tools = other.tools.clone();
                }
                digest = latest;
                by_digest.insert(digest.clone(), listing);
            }
            by_user.insert(user_id, by_digest[&digest].clone());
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
        match self.listings.lock().by_account.values().find_map(|by_user| by_user.get(user.id())) {
            Some(own) => own.instructions.as_deref().map(str::to_owned),
            None => self.info()?.instructions.clone(),
        }
    }
}
