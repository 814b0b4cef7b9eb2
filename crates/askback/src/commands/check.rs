//! `askback check`.

use std::path::PathBuf;

use super::{report, toolsets};

#[derive(clap::Args)]
pub struct Check {
    /// Toolset files
    #[arg(default_value = super::init::DEFAULT_FILE, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let mut faults = Vec::new();
        for file in &self.files {
            match toolsets::read(file) {
                Ok(toolset) => {
                    let names: Vec<_> = toolset.tools.keys().map(String::as_str).collect();
                    let tools = if names.len() == 1 { "tool" } else { "tools" };
                    println!("{}: ok, {} {tools}: {}", file.display(), names.len(), names.join(", "));
                }
                Err(fault) => faults.push(fault),
            }
        }
        let last = faults.pop();
        faults.iter().for_each(report);
        match last {
            Some(fault) => Err(fault),
            None if self.files.len() > 1 => toolsets::load(&self.files).map(drop),
            None => Ok(()),
        }
    }
}
