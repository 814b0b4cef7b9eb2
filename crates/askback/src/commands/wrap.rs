//! `askback wrap`.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use askback_core::{
    call::Call,
    toolset::{McpServer, SignIn},
    user::User,
};
use askback_runtime::{ClientInfo, Input, Runtime, Target, sources::Recipe};
use clap::builder::ArgPredicate;

use super::serve::Serving;
use crate::http::LocalPages;

/// Clients give up on a server that has not answered them in 30 seconds or so.
const SIGN_IN_PATIENCE: Duration = Duration::from_secs(25);
/// How long the tools then have to arrive. If they are those that it had, nothing is reloaded.
const RELOAD_PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
// A port in the environment must not take a client's server off stdio.
#[command(mut_arg("port", |port| port.env(None)))]
#[command(mut_arg("stdio", |stdio| stdio.help("Serve MCP on standard input and output, which is the default here")))]
pub struct Wrap {
    /// The command that starts the server, after `--`; or its URL
    #[arg(required = true, value_name = "COMMAND")]
    server: Vec<String>,
    /// Serve HTTP, in place of standard input and output; --port implies it
    #[arg(long, conflicts_with = "stdio", default_value_if("port", ArgPredicate::IsPresent, "true"))]
    http: bool,
    /// A header for a server at a URL, as "Name: value"
    #[arg(long, env = "ASKBACK_UPSTREAM_HEADER", hide_env_values = true)]
    header: Vec<String>,
    /// A variable for the command, as NAME=VALUE; or as NAME, to pass one that it would not inherit
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
    /// Ask for approval only where the server marks a tool as destructive, and not where it says nothing
    #[arg(long)]
    trust: bool,
    /// What the provider of a server at a URL calls askback, if it does not let clients register themselves
    #[arg(long, env = "ASKBACK_UPSTREAM_CLIENT_ID", value_name = "ID")]
    client_id: Option<String>,
    /// That client's secret, if it has one
    #[arg(
        long,
        env = "ASKBACK_UPSTREAM_CLIENT_SECRET",
        hide_env_values = true,
        value_name = "SECRET",
        requires = "client_id"
    )]
    client_secret: Option<String>,
    #[command(flatten)]
    serving: Serving,
}

impl Wrap {
    pub async fn run(mut self) -> anyhow::Result<()> {
        let server = self.server()?;
        self.serving.stdio |= !self.http;
        let has_credential = |name: &String| name.eq_ignore_ascii_case("authorization");
        let sign_in = match &server {
            McpServer::Url { url, headers } if !headers.iter().any(|(name, _)| has_credential(name)) => {
                let (client_id, client_secret) = (self.client_id, self.client_secret);
                Some(Arc::new(SignIn { client_id, client_secret, source: url.clone(), ..SignIn::default() }))
            }
            _ => None,
        };
        self.serving.run(Recipe::Wrap { server, is_trusted: self.trust, sign_in }).await
    }

    fn server(&self) -> anyhow::Result<McpServer> {
        let is_url = |word: &str| word.starts_with("http://") || word.starts_with("https://");
        let header = |line: &String| match line.split_once(':') {
            Some((name, value)) => Ok((name.trim().to_owned(), value.trim().to_owned())),
            None => Err(anyhow::anyhow!("--header must be written as \"Name: value\"")),
        };
        match self.server.as_slice() {
            [url] if is_url(url) => {
                anyhow::ensure!(self.env.is_empty(), "--env is for a command");
                let headers = self.header.iter().map(header).collect::<Result<_, _>>()?;
                Ok(McpServer::Url { url: url.clone(), headers })
            }
            [command, args @ ..] if !is_url(command) => {
                anyhow::ensure!(self.header.is_empty(), "--header is for a server at a URL");
                let env = self.env.iter().map(|flag| variable(flag)).collect::<Result<_, _>>()?;
                Ok(McpServer::Command { command: command.clone(), args: args.to_vec(), env })
            }
            _ => anyhow::bail!("give one URL, or a command after `--`"),
        }
    }
}

/// Has the wrapped server list its tools afresh. If the owner must sign in for that, it opens their browser and waits a while.
///
/// If they take longer, the client is served the `tool` that signs in, and hears of the others when they come.
pub(super) async fn sign_owner_in(runtime: &Arc<Runtime>, pages: &LocalPages, tool: &str) -> anyhow::Result<()> {
    let mut changes = runtime.changes();
    let input = Input::Message { arguments: Default::default(), text: None };
    let turn = runtime.submit(&User::owner(), Target::Tool(tool.to_owned()), input, ClientInfo::default()).await?;
    let Some(question) = turn.question() else { return Ok(()) };
    if pages.open_sign_in(&pages.url(question).await?).await {
        let (call_id, _) = Call::parse_question_id(&question.id).context("the question has no call")?;
        let signing_in = runtime.subscribe(&User::owner(), call_id).until_off_page(SIGN_IN_PATIENCE);
        runtime.stopping.run_until_cancelled(signing_in).await.transpose()?;
        tokio::time::timeout(RELOAD_PATIENCE, changes.changed()).await.ok();
    } else {
        eprintln!("{} Run `askback open` for a link.", question.reason_for_page());
    }
    Ok(())
}

/// The name and the value that one `--env` gives.
fn variable(flag: &str) -> anyhow::Result<(String, String)> {
    if let Some((name, value)) = flag.split_once('=') {
        return Ok((name.to_owned(), value.to_owned()));
    }
    let value = std::env::var(flag).ok().with_context(|| format!("--env {flag}: that variable is not set"))?;
    Ok((flag.to_owned(), value))
}
