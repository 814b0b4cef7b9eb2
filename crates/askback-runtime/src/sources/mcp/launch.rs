//! Starts or dials an MCP server, and agrees on a version with it.

use std::{collections::HashMap, ffi::OsString, process::Stdio, sync::Arc, time::Duration};

use anyhow::Context;
use askback_core::{digest::digest_text, secret::Scrubber, toolset::McpServer};
use rmcp::{
    Peer, RoleClient,
    model::{ProtocolVersion, SubscriptionFilter},
    service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService},
    transport::{
        StreamableHttpClientTransport,
        async_rw::AsyncRwTransport,
        streamable_http_client::{StreamableHttpClientTransportConfig, StreamableHttpError},
    },
};
use tokio::process::{Child, Command};
use tokio_util::task::AbortOnDropHandle;

use super::{
    WantsCredentials,
    client::{Client, Listeners},
    http::{HttpClient, is_old_transport},
    output,
};
use crate::{limits::Limits, outbound};

/// How long a server has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
/// The wait before listening again to a server whose stream has ended, as it does when the server restarts.
const RESUBSCRIBE: Duration = Duration::from_secs(5);

/// An open connection. Dropping it ends the process, if there is one.
pub(super) struct Connection {
    service: RunningService<RoleClient, Client>,
    child: Option<Child>,
    /// 2026-07-28 was not offered.
    pub is_held_back: bool,
    _subscription: AbortOnDropHandle<()>,
}

impl Connection {
    /// None once the server has gone.
    pub fn peer(&mut self) -> Option<Peer<RoleClient>> {
        let has_ended = self.child.as_mut().is_some_and(|child| !matches!(child.try_wait(), Ok(None)));
        (!has_ended && !self.service.is_transport_closed()).then(|| self.service.peer().clone())
    }

    pub async fn close(mut self) {
        self.service.close_with_timeout(GRACE).await.ok();
        if let Some(mut child) = self.child
            && tokio::time::timeout(GRACE, child.wait()).await.is_err()
        {
            child.kill().await.ok();
        }
    }
}

pub(super) async fn connect(
    server: &McpServer,
    inherited: &[(OsString, OsString)],
    listeners: &Arc<Listeners>,
    limits: Limits,
    is_held_back: bool,
) -> anyhow::Result<(Connection, Peer<RoleClient>)> {
    let newest = ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::V_2026_07_28],
        legacy_version: Some(ProtocolVersion::V_2025_11_25),
    };
    let mode = if is_held_back { ClientLifecycleMode::Initialize } else { newest };
    let (service, child) = match open(server, inherited, listeners, mode, limits).await {
        Ok(opened) => opened,
        // Some older servers hang up on any first message but `initialize`.
        Err(_) => open(server, inherited, listeners, ClientLifecycleMode::Initialize, limits).await?,
    };
    let peer = service.peer().clone();
    let subscription = tokio::spawn(subscribe(peer.clone(), listeners.clone()));
    Ok((Connection { service, child, is_held_back, _subscription: AbortOnDropHandle::new(subscription) }, peer))
}

async fn open(
    server: &McpServer,
    inherited: &[(OsString, OsString)],
    listeners: &Arc<Listeners>,
    mode: ClientLifecycleMode,
    limits: Limits,
) -> anyhow::Result<(RunningService<RoleClient, Client>, Option<Child>)> {
    let client = Client(listeners.clone());
    match server {
        McpServer::Command { command, args, env } => {
            let mut process = Command::new(command);
            process
                .env_clear()
                .envs(inherited.iter().cloned())
                .args(args)
                .envs(env.iter().cloned())
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .kill_on_drop(true);
            let mut child = process.spawn().context("it can't be started")?;
            let (from, to) =
                child.stdout.take().zip(child.stdin.take()).context("it has no standard input and output")?;
            // A server may answer while it is being closed, and would then complain of a broken pipe.
            #[cfg(unix)]
            {
                let copy = std::os::fd::AsFd::as_fd(&from).try_clone_to_owned()?;
                child.stdout = Some(tokio::process::ChildStdout::from_std(copy.into())?);
            }
            let errors = child.stderr.take().context("it has no standard error")?;
            let errors = tokio::spawn(output::copy_standard_error(errors, scrubber(server)));
            let pipes =
                AsyncRwTransport::new_client(output::messages(from, limits), to).with_max_line_length(usize::MAX);
            let service = client.serve_with_lifecycle(pipes, mode).await.map_err(explain);
            if service.is_err() {
                // What it wrote to standard error usually says why.
                tokio::time::timeout(GRACE, errors).await.ok();
            }
            Ok((service.context("it ended, or does not speak MCP on standard input and output")?, Some(child)))
        }
        McpServer::Url { url, headers } => {
            let headers = headers.iter().map(|(name, value)| anyhow::Ok((name.parse()?, value.parse()?)));
            let headers: HashMap<_, _> = headers.collect::<Result<_, _>>().context("a header can't be sent")?;
            let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
                .max_json_response_size(limits.max_reply)
                .max_sse_event_size(limits.max_reply)
                .custom_headers(headers.clone());
            // A redirect would take the headers, and the user's values, to another host.
            let http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build()?;
            let own = HttpClient { inner: http.clone(), max_reply: limits.max_reply };
            let is_last_try = matches!(mode, ClientLifecycleMode::Initialize);
            match client.serve_with_lifecycle(StreamableHttpClientTransport::with_client(own, config), mode).await {
                Ok(service) => Ok((service, None)),
                Err(_)
                    if is_last_try
                        && tokio::time::timeout(GRACE, is_old_transport(&http, url, headers)).await == Ok(true) =>
                {
                    anyhow::bail!(
                        "it speaks the old HTTP+SSE transport; give its Streamable HTTP address, often `/mcp`"
                    )
                }
                Err(error) => Err(explain(error)),
            }
        }
    }
}

/// rmcp's own words for a transport's failure name its Rust types.
fn explain(error: ClientInitializeError) -> anyhow::Error {
    match error {
        _ if error.is_authorization_required() => WantsCredentials.into(),
        ClientInitializeError::LegacyFallbackFailed { fallback, .. } => explain(*fallback),
        ClientInitializeError::TransportError { error, .. } => {
            match error.error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
                Some(StreamableHttpError::Client(error)) if outbound::is_about_certificate(error) => {
                    anyhow::anyhow!("its certificate is not trusted; name a private authority in SSL_CERT_FILE")
                }
                _ => anyhow::Error::from_boxed(error.error),
            }
        }
        other => other.into(),
    }
}

/// In 2026-07-28 a server tells of changes only those who ask.
async fn subscribe(peer: Peer<RoleClient>, listeners: Arc<Listeners>) {
    let Some(info) = peer.peer_info().filter(|info| info.protocol_version >= ProtocolVersion::V_2026_07_28) else {
        return;
    };
    let mut lists = SubscriptionFilter::default();
    lists.tools_list_changed = Some(true);
    lists.prompts_list_changed = Some(true);
    lists.resources_list_changed = Some(true);
    let lists = lists.supported_by(&info.capabilities);
    let mut has_missed = false;
    while lists != SubscriptionFilter::default() && !peer.is_transport_closed() {
        match peer.listen(lists.clone()).await {
            Ok(mut subscription) => {
                if has_missed {
                    listeners.note_tools_changed();
                }
                while let Ok(Some(notice)) = subscription.next().await {
                    listeners.dispatch(notice);
                }
            }
            Err(rmcp::ServiceError::McpError(_)) => return,
            Err(_) => {}
        }
        has_missed = true;
        tokio::time::sleep(RESUBSCRIBE).await;
    }
}

pub(super) fn label(server: &McpServer) -> String {
    match server {
        McpServer::Command { command, .. } => command.clone(),
        McpServer::Url { url, .. } => {
            url::Url::parse(url.as_str()).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
        }
    }
}

/// The name that a server's remembered secrets are kept under. It covers the arguments, since one program such as
/// `npx` starts many servers.
pub(super) fn identity(server: &McpServer) -> String {
    let McpServer::Command { command, args, .. } = server else { return label(server) };
    let words: Vec<_> = args.iter().map(String::as_bytes).collect();
    format!("{command} ({:.12})", digest_text(&words))
}

/// A command starts in askback's working folder.
pub(super) fn destination(server: &McpServer, inherited: &[(OsString, OsString)]) -> String {
    let text = |text: &OsString| text.to_string_lossy().into_owned();
    let folder = std::env::current_dir().unwrap_or_default();
    server.destination(&folder.to_string_lossy(), inherited.iter().map(|(name, value)| (text(name), text(value))))
}

pub(super) fn scrubber(server: &McpServer) -> Scrubber {
    let mut scrubber = Scrubber::default();
    let settings = match server {
        McpServer::Command { env, .. } => env,
        McpServer::Url { url, headers } => {
            if url.as_str().contains(['?', '@']) {
                scrubber.hide(url.as_str());
            }
            headers
        }
    };
    scrubber.hide_credentials(settings);
    scrubber
}
