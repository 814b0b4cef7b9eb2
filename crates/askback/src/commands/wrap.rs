//! `askback wrap`.

use anyhow::Context;
use askback_core::toolset::McpServer;
use askback_runtime::sources::Recipe;
use clap::builder::ArgPredicate;

use super::serve::Serving;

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
    #[command(flatten)]
    serving: Serving,
}

impl Wrap {
    pub async fn run(mut self) -> anyhow::Result<()> {
        let server = self.server()?;
        self.serving.stdio |= !self.http;
        self.serving.run(Recipe::Wrap { server, is_trusted: self.trust }).await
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

/// The name and the value that one `--env` gives.
fn variable(flag: &str) -> anyhow::Result<(String, String)> {
    if let Some((name, value)) = flag.split_once('=') {
        return Ok((name.to_owned(), value.to_owned()));
    }
    let value = std::env::var(flag).ok().with_context(|| format!("--env {flag}: that variable is not set"))?;
    Ok((flag.to_owned(), value))
}
