//! The command line: one file for each command.

mod access;
mod audit;
mod backup;
mod built_in;
mod cases;
mod chat;
mod check;
mod completions;
mod demo;
mod download;
mod eval;
mod examine;
mod extract;
mod forget;
mod help;
mod init;
mod open;
mod options;
mod records;
mod routes;
mod running;
mod serve;
mod stats;
mod test;
mod token;
mod tune;
mod welcome;
mod wrap;

use std::io::ErrorKind;

/// Stands between a person and their tools: keeps the arguments it is sure of, asks for the rest, and acts once.
#[derive(clap::Parser)]
#[command(name = "askback", version, after_help = help::first_steps())]
pub enum Cli {
    /// Serve a built-in example: vendors, contracts, users and questions
    #[command(after_help = help::variables_and_examples("demo"))]
    Demo(demo::Demo),
    /// Serve your tools: in a web chat, over MCP and through an HTTP API
    #[command(after_help = help::variables_and_examples("serve"))]
    Serve(serve::Serve),
    /// Serve another MCP server, with askback's questions added
    #[command(after_help = help::variables_and_examples("wrap"))]
    Wrap(wrap::Wrap),
    /// Talk to your tools in the terminal
    #[command(after_help = help::examples("chat"))]
    Chat(chat::Chat),
    /// Show which tool and values are read from a message, and run nothing
    #[command(after_help = help::examples("extract"))]
    Extract(extract::Extract),
    /// Score how well messages are understood, on a file of cases
    #[command(after_help = help::examples("eval"))]
    Eval(eval::Eval),
    /// Test whether a language model reads well enough to lead, and remember the result
    #[command(after_help = help::examples("examine"))]
    Examine(examine::Examine),
    /// Write a starter toolset, or one for an OpenAPI document
    #[command(after_help = help::examples("init"))]
    Init(init::Init),
    /// Check toolsets, and report all their faults
    #[command(after_help = help::examples("check"))]
    Check(check::Check),
    /// Play dialogues against your tools, with no backend, and report where they differ
    #[command(after_help = help::examples("test"))]
    Test(test::Test),
    /// Print what a `record` tool has saved
    #[command(after_help = help::examples("records"))]
    Records(records::Records),
    /// Print who asked for what, who approved or refused it, and how it ended
    #[command(after_help = help::examples("audit"))]
    Audit(audit::Audit),
    /// Save a file that a backend replied with, or that a record holds
    #[command(after_help = help::examples("download"))]
    Download(download::Download),
    /// Show how often the tools had to ask, and how their calls ended
    #[command(after_help = help::examples("stats"))]
    Stats(stats::Stats),
    /// Recommend how sure each tool must be to act unasked, from what users changed
    #[command(after_help = help::examples("tune"))]
    Tune(tune::Tune),
    /// Add, list and revoke the tokens that users sign in with
    #[command(subcommand, after_help = help::examples("token"))]
    Token(token::Token),
    /// Print a link to each question that waits for you in the browser, if none opened
    #[command(after_help = help::examples("open"))]
    Open(open::Open),
    /// Delete the secrets, such as API keys, that tools remember for their users
    #[command(after_help = help::examples("forget"))]
    Forget(forget::Forget),
    /// Copy the SQLite database to a file, even while askback serves
    #[command(after_help = help::examples("backup"))]
    Backup(backup::Backup),
    /// End a restored database's open questions, so that no answer acts twice
    #[command(after_help = help::examples("after-restore"))]
    AfterRestore(backup::AfterRestore),
    /// Print a script that completes askback's commands and flags in your shell
    #[command(after_help = help::examples("completions"))]
    Completions(completions::Completions),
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
            Self::Examine(command) => block_on(command.run()),
            Self::Stats(command) => block_on(command.run()),
            Self::Tune(command) => block_on(command.run()),
            Self::Token(command) => block_on(command.run()),
            Self::Download(command) => block_on(command.run()),
            Self::Open(command) => block_on(command.run()),
            Self::Forget(command) => block_on(command.run()),
            Self::Backup(command) => block_on(command.run()),
            Self::AfterRestore(command) => block_on(command.run()),
            Self::Init(command) => block_on(command.run()),
            Self::Check(command) => block_on(command.run()),
            Self::Test(command) => block_on(command.run()),
            Self::Records(command) => block_on(command.run()),
            Self::Audit(command) => block_on(command.run()),
            Self::Completions(command) => command.run(),
        };
        // A reader such as `head` has had all that it wants.
        let is_cut_off = |error: &anyhow::Error| {
            error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe)
        };
        result.or_else(|error| if is_cut_off(&error) { Ok(()) } else { Err(error) })
    }
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    // An unoptimised build keeps each nested future on the stack, and a call of a wrapped tool nests many.
    const STACK_BYTES: usize = 8 << 20;
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
    let result = runtime.block_on(command);
    // A thread that waits on standard input would otherwise keep the process alive.
    runtime.shutdown_background();
    result
}
