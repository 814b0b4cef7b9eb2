//! `askback chat`.

use std::path::PathBuf;

use askback_runtime::sources::Recipe;

use super::{built_in, running::Running};
use crate::channels;

#[derive(clap::Args)]
#[command(mut_arg("log_level", |level| level.default_value("warn")))]
pub struct Chat {
    /// Toolset files; with none, the demo's tools
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    running: Running,
}

impl Chat {
    pub async fn run(self) -> anyhow::Result<()> {
        let started = self.running.start(Recipe::of(&self.files, built_in::demo)?).await?;
        let result = channels::terminal::chat(started.agent.clone(), started.local_pages()).await;
        started.agent.runtime.finish().await;
        result
    }
}
