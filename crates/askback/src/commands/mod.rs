//! The command line: one file for each command.

mod access;
mod backup;
mod cases;
mod chat;
mod check;
mod demo;
mod eval;
mod extract;
mod forget;
mod init;
mod open;
mod records;
mod running;
mod serve;
mod stats;
mod token;
mod tune;
mod welcome;
mod wrap;

use std::io::{ErrorKind, IsTerminal};

use askback_core::toolset::Faults;

use crate::printable::printable;

/// Stands between a person and their tools: keeps the arguments it is sure of, asks for the rest, and acts once.
#[derive(clap::Parser)]
#[command(name = "askback", version)]
pub enum Cli {
    /// Serve a built-in example: vendors, contracts, users and questions
    Demo(demo::Demo),
    /// Serve toolsets over HTTP, or over stdio
    Serve(serve::Serve),
    /// Serve another MCP server, with askback's questions added
    Wrap(wrap::Wrap),
    /// Talk to your tools in the terminal
    Chat(chat::Chat),
    /// Show the tool and the values that a message yields
    Extract(extract::Extract),
    /// Score how well messages are understood, on a file of cases
    Eval(eval::Eval),
    /// Write a starter toolset, or one for an OpenAPI document
    Init(init::Init),
    /// Check toolsets, and report all their faults
    Check(check::Check),
    /// Print what a `record` tool has saved
    Records(records::Records),
    /// Show how well the tools ask
    Stats(stats::Stats),
    /// Recommend each tool's threshold, from what users kept and changed
    Tune(tune::Tune),
    /// Add, list and revoke tokens
    #[command(subcommand)]
    Token(token::Token),
    /// Print a single-use link to each page that waits for you, where no browser opened
    Open(open::Open),
    /// Delete remembered secrets
    Forget(forget::Forget),
    /// Copy the SQLite database to a file, even while askback serves
    Backup(backup::Backup),
    /// Make a restored database safe to serve: end the questions that may have been answered since
    AfterRestore(backup::AfterRestore),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        let result = match self {
            Self::Demo(command) => block_on(command.run()),
            Self::Serve(command) => block_on(command.run()),
            Self::Wrap(command) => block_on(command.run()),
            Self::Chat(command) => block_on(command.run()),
            Self::Extract(command) => block_on(command.run()),
            Self::Eval(command) => block_on(command.run()),
            Self::Stats(command) => block_on(command.run()),
            Self::Tune(command) => block_on(command.run()),
            Self::Token(command) => block_on(command.run()),
            Self::Open(command) => block_on(command.run()),
            Self::Forget(command) => block_on(command.run()),
            Self::Backup(command) => block_on(command.run()),
            Self::AfterRestore(command) => block_on(command.run()),
            Self::Init(command) => block_on(command.run()),
            Self::Check(command) => block_on(command.run()),
            Self::Records(command) => block_on(command.run()),
        };
        // A reader such as `head` has had all that it wants.
        let is_cut_off = |error: &anyhow::Error| {
            error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe)
        };
        result.or_else(|error| if is_cut_off(&error) { Ok(()) } else { Err(error) })
    }
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    // An unoptimised build keeps each nested future on the stack, and a relayed call nests many.
    const STACK_BYTES: usize = 8 << 20;
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
    let result = runtime.block_on(command);
    // A thread that waits on standard input would otherwise keep the process alive.
    runtime.shutdown_background();
    result
}

/// Prints why a command failed.
pub fn report(error: &anyhow::Error) {
    match error.downcast_ref::<Faults>() {
        Some(faults) if std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() => {
            let plain = faults.to_string();
            // A file's own controls can't be told from the colours.
            let safe = printable(&plain);
            eprintln!("{}", if safe == plain { faults.coloured() } else { safe })
        }
        Some(faults) => eprintln!("{}", printable(&faults.to_string())),
        None => eprintln!("error: {}", printable(&format!("{error:#}"))),
    }
}
