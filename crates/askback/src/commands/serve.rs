//! `askback serve`, and the flags of every command that serves.

use std::{
    io::Write,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
};

use anyhow::Context;
use askback_core::toolset::Toolset;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::running::Running;
use crate::{
    agent::Agent,
    channels,
    server::{self, Guard, Shared, Tokens},
    sources::{Recipe, files},
    user::User,
};

const TOKEN_FILE: &str = "token";

#[derive(clap::Args)]
pub struct Serve {
    /// Toolset files; with none, the tools that ask the user a question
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
    /// Ask for no token; only on a loopback address
    #[arg(long)]
    no_auth: bool,
    /// Users who may see the insights and metrics [default: the first user]
    #[arg(long = "owner", env = "ASKBACK_OWNERS", value_name = "USER", value_delimiter = ',')]
    owners: Vec<String>,
    /// Where users reach this server, if that is through a proxy
    #[arg(long, env = "ASKBACK_PUBLIC_URL", value_name = "URL")]
    public_url: Option<url::Url>,
    /// Ask MCP clients this way, whatever they declare
    #[arg(long, env = "ASKBACK_ASK_WITH", value_enum)]
    ask_with: Option<channels::mcp::AskWith>,
    #[command(flatten)]
    running: Running,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        self.serving.run(Recipe::of(&self.files, files::asking)?).await
    }
}

impl Serving {
    pub async fn run(self, recipe: Recipe) -> anyhow::Result<()> {
        let agent = self.running.start(recipe).await?;
        let runtime = &agent.runtime;
        let stopping = stop_on_signal()?;
        if self.stdio {
            stopping.run_until_cancelled(channels::mcp::serve_stdio(agent.clone(), self.ask_with)).await.transpose()?;
        } else {
            self.serve_http(&agent, stopping).await?;
        }
        runtime.finish().await;
        Ok(())
    }

    async fn serve_http(&self, agent: &Arc<Agent>, stopping: CancellationToken) -> anyhow::Result<()> {
        let runtime = &agent.runtime;
        let Self { host, port, .. } = self;
        let failed = || format!("can't listen on {host}:{port} (--host and --port choose another)");
        let addresses: Vec<_> = tokio::net::lookup_host((host.as_str(), *port)).await.with_context(failed)?.collect();
        let loopback = addresses.iter().all(|address| address.ip().is_loopback());
        anyhow::ensure!(loopback || !self.no_auth, "--no-auth is only for a loopback address, and {host} is not one");
        let listener = TcpListener::bind(addresses.as_slice()).await.with_context(failed)?;
        let mut address = listener.local_addr()?;
        if address.ip().is_unspecified() {
            address = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), address.port());
        }
        let (tokens, in_shell) = self.tokens()?.unzip();
        let url = format!("http://{address}");
        log::info!(url, tools = runtime.toolset().tools.len(); "listening");
        // With a list of users, each signs in with their own token.
        let link = match tokens.is_some() && std::env::var_os("ASKBACK_TOKENS").is_none() {
            true => {
                server::sign_in_link(&url, &runtime.store.new_sign_in_code(&User::owner()).await?, "") + " (works once)"
            }
            false => format!("{url}/"),
        };
        // Nobody need be reading.
        std::io::stdout().write_all(welcome(&runtime.toolset(), &url, &link, in_shell).as_bytes()).ok();
        let shared = Shared {
            agent: agent.clone(),
            guard: Arc::new(Guard {
                owners: self.owners(tokens.as_ref()),
                tokens,
                loopback,
                public_url: self.public_url.clone(),
            }),
            stopping,
        };
        Ok(server::serve(listener, shared, self.ask_with).await?)
    }

    fn owners(&self, tokens: Option<&Tokens>) -> Vec<User> {
        match self.owners.is_empty() {
            true => vec![tokens.and_then(Tokens::first_user).cloned().unwrap_or_else(User::owner)],
            false => self.owners.iter().map(|name| User::new(name.trim())).collect(),
        }
    }

    /// The tokens, and shell text that gives one. Output often ends up in a log, so no token itself is printed.
    fn tokens(&self) -> anyhow::Result<Option<(Tokens, String)>> {
        if self.no_auth {
            return Ok(None);
        }
        if let Ok(list) = std::env::var("ASKBACK_TOKENS") {
            let first = "$(echo $ASKBACK_TOKENS | cut -d, -f1 | cut -d: -f2-)";
            return Ok(Some((Tokens::parse(&list).context("ASKBACK_TOKENS can't be used")?, first.into())));
        }
        let mut tokens = Tokens::default();
        tokens.add(User::owner(), &self.running.data.secret(TOKEN_FILE)?);
        let path = self.running.data.file(TOKEN_FILE)?.display().to_string();
        Ok(Some((tokens, format!("$(cat {})", quoted(&path)))))
    }
}

fn welcome(toolset: &Toolset, url: &str, link: &str, token: Option<String>) -> String {
    let mut text =
        format!("askback is listening on {url}\n\n  Chat  {link}\n  MCP   {url}/mcp\n  API   POST {url}/chat\n");
    if let Some(example) = toolset.examples().next() {
        let header = token.map(|token| format!(" -H \"Authorization: Bearer {token}\"")).unwrap_or_default();
        let body = quoted(&serde_json::json!({"message": example}).to_string());
        text.push_str(&format!("\nTry it:\n\n  curl {url}/chat{header} -d {body}\n"));
    } else if let Some(token) = token {
        text.push_str(&format!("  Token {token}\n"));
    }
    text + "\n"
}

/// `text` as one word of a shell command.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn stop_on_signal() -> std::io::Result<CancellationToken> {
    let stopping = CancellationToken::new();
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    let guard = stopping.clone().drop_guard();
    tokio::spawn(async move {
        tokio::select! { _ = tokio::signal::ctrl_c() => {}, _ = terminate.recv() => {} }
        drop(guard);
        // Whoever asks twice doesn't want to wait.
        tokio::select! { _ = tokio::signal::ctrl_c() => {}, _ = terminate.recv() => {} }
        std::process::exit(1);
    });
    Ok(stopping)
}
