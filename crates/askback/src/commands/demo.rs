//! `askback demo`.

use super::{serve::Serving, toolsets};

#[derive(clap::Args)]
pub struct Demo {
    #[command(flatten)]
    serving: Serving,
}

impl Demo {
    pub async fn run(self) -> anyhow::Result<()> {
        self.serving.run(toolsets::demo()?).await
    }
}
