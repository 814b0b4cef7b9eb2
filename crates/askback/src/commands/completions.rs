//! `askback completions`.

use std::io::Write;

use clap::CommandFactory;

use super::Cli;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        // Given standard output itself, the generator would panic if its reader left.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "askback", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
