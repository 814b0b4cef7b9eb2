//! `askback check`.

use std::path::PathBuf;

use askback_runtime::{
    printable::printable,
    sources::{Loader, Recipe},
};

use super::options;
use crate::{failure::report, logging::Logging};

/// A file with more tools than this has only the first ones named.
const MOST_NAMED: usize = 20;

#[derive(clap::Args)]
#[command(mut_arg("log_level", |level| level.default_value("warn")))]
pub struct Check {
    /// Toolset files
    #[arg(default_value = super::init::DEFAULT_FILE, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    logging: Logging,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<()> {
        self.logging.start();
        let loader = Loader::new(Default::default(), &options::model_in_environment());
        let mut faults = Vec::new();
        let mut toolsets = Vec::new();
        for file in &self.files {
            match loader.load_file(file).await {
                Ok(toolset) => toolsets.push((file, toolset)),
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() {
            Recipe::combine(toolsets.clone())?;
        }
        for (file, toolset) in toolsets {
            let names: Vec<_> = toolset.tools.keys().take(MOST_NAMED).map(String::as_str).collect();
            let (count, names) = (toolset.tools.len(), printable(&names.join(", ")));
            let (tools, more) =
                (if count == 1 { "tool" } else { "tools" }, if count > MOST_NAMED { ", ..." } else { "" });
            println!("{}: ok, {count} {tools}: {names}{more}", printable(&file.display().to_string()));
        }
        let last = faults.pop();
        faults.iter().for_each(report);
        last.map_or(Ok(()), Err)
    }
}
