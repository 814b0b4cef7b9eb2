//! Another MCP server as a source of tools: one connection to it, made again when it is lost.

mod client;
mod connections;
mod environment;
mod http;
mod launch;
mod numbers;
mod output;
mod personal;
mod tasks;

use std::{
    ffi::OsString,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Context;
use askback_core::{
    digest::{canonical, digest_text},
    secret::Scrubber,
    toolset::{self, McpServer, Tool},
};
use rmcp::{
    Peer, RoleClient, ServiceError,
    model::{PingRequest, ServerPeerInfo},
    transport::streamable_http_client::StreamableHttpError,
};
use tokio::sync::{Mutex, broadcast};

pub use client::{Event, Listeners};
pub use connections::Connections;
pub(super) use connections::Wrapped;

use crate::limits::Limits;

/// The longest that a server may take to start. `npx` may have to download it first.
const LONGEST_START: Duration = Duration::from_secs(60);
/// How long a server may take over a request, unless `ASKBACK_UPSTREAM_TIMEOUT` says otherwise.
const USUAL_TIMEOUT: Duration = Duration::from_secs(120);
/// The most pages in a list of tools.
const MOST_PAGES: usize = 1000;

/// How long a server has to show that it is alive.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// The server refused the credentials that it was sent, or their lack.
#[derive(Debug, thiserror::Error)]
#[error("it wants credentials, and accepted none")]
pub struct WantsCredentials;

/// A server that askback is a client of.
pub struct Upstream {
    server: Arc<McpServer>,
    /// What it gets of askback's environment, if it is a command.
    inherited: Vec<(OsString, OsString)>,
    /// The destination of its tools.
    destination: String,
    /// Its program or origin. Arguments and paths may hold secrets.
    pub label: String,
    /// How long it has to answer a request.
    pub timeout: Duration,
    /// What its replies are held to.
    pub limits: Limits,
    /// Hides the credentials in its settings.
    pub scrubber: Scrubber,
    /// The calls that wait to hear from it.
    pub listeners: Arc<Listeners>,
    /// What it has told each user, if it lists its tools only after a sign-in.
    listings: parking_lot::Mutex<personal::Listings>,
    connection: Mutex<Option<launch::Connection>>,
    info: std::sync::OnceLock<Arc<ServerPeerInfo>>,
    /// Its tools ask in the way of the 2025 versions, so it is not offered a later one.
    is_held_back: AtomicBool,
}

impl Upstream {
    /// Connects on first use. `listeners` hear whenever its lists may have changed.
    fn new(
        server: McpServer,
        listeners: Listeners,
        limits: Limits,
        model_key: Option<&str>,
    ) -> anyhow::Result<Arc<Self>> {
        let seconds = std::env::var("ASKBACK_UPSTREAM_TIMEOUT").ok().map(|text| text.parse::<std::num::NonZeroU16>());
        let seconds = seconds.transpose().context("ASKBACK_UPSTREAM_TIMEOUT must be seconds, from 1 to 65535")?;
        let inherited = environment::inherited(model_key);
        Ok(Arc::new(Self {
            label: launch::label(&server),
            timeout: seconds.map_or(USUAL_TIMEOUT, |seconds| Duration::from_secs(seconds.get().into())),
            scrubber: launch::scrubber(&server),
            listeners: Arc::new(listeners),
            listings: Default::default(),
            connection: Mutex::default(),
            info: Default::default(),
            is_held_back: AtomicBool::default(),
            limits,
            destination: launch::destination(&server, &inherited),
            inherited,
            server: Arc::new(server),
        }))
    }

    /// What it said of itself when it first answered.
    pub fn info(&self) -> Option<&ServerPeerInfo> {
        self.info.get().map(Arc::as_ref)
    }

    /// Its notices that its resources or prompts have changed.
    pub fn notices(&self) -> broadcast::Receiver<rmcp::model::ServerNotification> {
        self.listeners.notices.subscribe()
    }

    fn start_time(&self) -> Duration {
        LONGEST_START.min(self.timeout)
    }

    /// The open connection, or a new one. The error is a sentence without its full stop.
    pub async fn peer(&self) -> anyhow::Result<Peer<RoleClient>> {
        let connect = async {
            let mut connection = self.connection.lock().await;
            let is_held_back = self.is_held_back.load(Ordering::Relaxed);
            let may_stay =
                |open: &&mut launch::Connection| open.is_held_back == is_held_back || !self.listeners.is_idle();
            if let Some(peer) = connection.as_mut().filter(may_stay).and_then(launch::Connection::peer) {
                return Ok(peer);
            }
            *connection = None;
            let (new, peer) =
                launch::connect(&self.server, &self.inherited, &self.listeners, self.limits, is_held_back).await?;
            *connection = Some(new);
            let was_connected_before = peer.peer_info().is_some_and(|info| self.info.set(info).is_err());
            if was_connected_before {
                self.listeners.note_tools_changed();
            }
            anyhow::Ok(peer)
        };
        let late = |_| Err(anyhow::anyhow!("it did not answer within {} seconds", self.start_time().as_secs()));
        tokio::time::timeout(self.start_time(), Box::pin(connect)).await.unwrap_or_else(late).map_err(|error| {
            let reason = self.scrubber.text(format!("{error:#}"));
            let said = format!("askback can't reach the MCP server `{}`: {reason}", self.label);
            if error.is::<WantsCredentials>() { error.context(said) } else { anyhow::anyhow!(said) }
        })
    }

    /// Has it spoken to in 2025-11-25, once no call is running.
    pub fn hold_back(&self) {
        self.is_held_back.store(true, Ordering::Relaxed);
    }

    /// Whether it answers at all. 2026-07-28 has no `ping`, but its refusal of one is an answer too.
    pub async fn is_answering(&self) -> bool {
        let ping = async { anyhow::Ok(self.peer().await?.send_request(PingRequest::default().into()).await) };
        matches!(tokio::time::timeout(PING_TIMEOUT, ping).await, Ok(Ok(Ok(_) | Err(ServiceError::McpError(_)))))
    }

    /// Ends the connection, and the process if there is one.
    pub async fn close(&self) {
        let connection = self.connection.lock().await.take();
        if let Some(connection) = connection {
            connection.close().await;
        }
    }

    async fn tools(&self) -> anyhow::Result<Vec<Tool>> {
        Ok(self.list_tools().await?.iter().map(|listed| self.tool(listed)).collect())
    }

    /// The entries on every page of its list of tools.
    async fn list_tools(&self) -> anyhow::Result<Vec<serde_json::Value>> {
        let peer = self.peer().await?;
        if peer.peer_info().is_some_and(|info| info.capabilities.tools.is_none()) {
            return Ok(Vec::new());
        }
        let listed = tokio::time::timeout(self.start_time(), peer.list_all_tools_with_max_pages(MOST_PAGES)).await;
        let listed = match listed {
            Ok(Err(ServiceError::TransportSend(error)))
                if matches!(
                    error.error.downcast_ref(),
                    Some(StreamableHttpError::<reqwest::Error>::AuthRequired(_))
                ) =>
            {
                return Err(anyhow::Error::new(WantsCredentials)
                    .context(format!("the MCP server `{}` listed no tools", self.label)));
            }
            Ok(listed) => listed.map_err(|error| self.scrubber.text(error.to_string())),
            Err(_) => Err(format!("it did not answer within {} seconds", self.start_time().as_secs())),
        };
        let listed = listed.map_err(|why| anyhow::anyhow!("the MCP server `{}` listed no tools: {why}", self.label))?;
        Ok(listed.items.iter().map(serde_json::to_value).collect::<Result<_, _>>()?)
    }

    /// What a tool knows of it, given that tool's entry in its list.
    pub(super) fn describe(&self, listed: &serde_json::Value) -> toolset::Upstream {
        toolset::Upstream {
            sends_user: false,
            name: listed["name"].as_str().unwrap_or_default().to_owned(),
            server: launch::identity(&self.server),
            annotations: listed["annotations"].clone(),
            meta: listed["_meta"].clone(),
            icons: listed["icons"].clone(),
            timeout: self.start_time() + self.timeout,
            settings: self.server.clone(),
        }
    }

    fn tool(&self, listed: &serde_json::Value) -> Tool {
        let upstream = self.describe(listed);
        let members = listed.as_object().into_iter().flatten();
        let fingerprint = digest_text(&[upstream.server.as_bytes(), &canonical(members)]);
        Tool { fingerprint, destination: self.destination.clone(), ..Tool::from_upstream(listed, upstream) }
    }
}
