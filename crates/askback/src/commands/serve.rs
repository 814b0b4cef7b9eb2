//! `askback serve`, and the flags of every command that serves.

use std::{
    io::Write,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
};

use anyhow::Context;
use askback_runtime::{Reach, sources::Recipe};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::{
    access::Access,
    built_in, routes,
    running::{Running, Started},
    welcome::welcome,
};
use crate::{
    channels,
    http::{self, Shared},
};

#[derive(clap::Args)]
pub struct Serve {
    /// Toolset files; with none, built-in tools by which an MCP client's model asks its user
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    serving: Serving,
}

#[derive(clap::Args)]
pub struct Serving {
    /// Serve MCP on standard input and output, in place of HTTP
    #[arg(long)]
    pub(super) stdio: bool,
    /// Address to listen on
    #[arg(long, env = "ASKBACK_HOST", default_value = "127.0.0.1")]
    host: String,
    /// Port to listen on; 0 picks a free one
    #[arg(long, env = "ASKBACK_PORT", default_value_t = 8001)]
    port: u16,
    /// Ask the users of MCP clients this way [default: the best that each client has]
    #[arg(long, env = "ASKBACK_ASK_WITH", value_enum, value_name = "WAY")]
    ask_with: Option<channels::mcp::AskWith>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    access: Access,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        self.serving.run(Recipe::of(&self.files, built_in::asking)?).await
    }
}

impl Serving {
    pub async fn run(self, recipe: Recipe) -> anyhow::Result<()> {
        let is_wrapping = matches!(recipe, Recipe::Wrap { .. });
        let started = self.running.start(recipe).await?;
        let runtime = &started.agent.runtime;
        stop_on_signal(runtime.stopping.clone())?;
        if self.stdio {
            let pages = started.local_pages();
            if let Some(tool) = started.sign_in_tools.first().filter(|_| is_wrapping) {
                super::wrap::sign_owner_in(runtime, &pages, tool).await?;
            }
            channels::mcp::serve_stdio(runtime.clone(), self.ask_with, pages).await?;
        } else {
            self.serve_http(&started).await?;
        }
        runtime.finish().await;
        Ok(())
    }

    async fn serve_http(&self, started: &Started) -> anyhow::Result<()> {
        let runtime = &started.agent.runtime;
        let Self { host, port, .. } = self;
        let failed = || format!("can't listen on {host}:{port} (--host and --port choose another)");
        let addresses: Vec<_> = tokio::net::lookup_host((host.as_str(), *port)).await.with_context(failed)?.collect();
        let loopback = addresses.iter().all(|address| address.ip().is_loopback());
        let site = self.access.site(host, loopback)?;
        let listener = TcpListener::bind(addresses.as_slice()).await.with_context(failed)?;
        let mut address = listener.local_addr()?;
        if address.ip().is_unspecified() {
            address = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), address.port());
        }
        let (guard, entry) =
            self.access.guard(site, &self.running.data, started.store.clone(), started.sealer.clone()).await?;
        let url = format!("http://{address}");
        log::info!(url, tools = runtime.whole_toolset().tools.len(); "listening");
        let base_url = guard.site.public.as_ref().map_or(url.clone(), |public| public.as_str().to_owned());
        runtime.open_to_approvers(Reach { base_url, has_provider: guard.users.has_provider() });
        // Nobody need be reading.
        std::io::stdout().write_all(welcome(&runtime.whole_toolset(), &url, &guard.site, &entry).as_bytes()).ok();
        let shared = Shared { agent: started.agent.clone(), guard: Arc::new(guard) };
        Ok(http::serve(listener, shared, routes::all(runtime.clone(), self.ask_with)).await?)
    }
}

fn stop_on_signal(stopping: CancellationToken) -> std::io::Result<()> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    tokio::spawn(async move {
        tokio::select! { _ = tokio::signal::ctrl_c() => {}, _ = terminate.recv() => {} }
        stopping.cancel();
        // Whoever asks twice doesn't want to wait.
        tokio::select! { _ = tokio::signal::ctrl_c() => {}, _ = terminate.recv() => {} }
        std::process::exit(1);
    });
    Ok(())
}
