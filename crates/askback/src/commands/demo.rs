//! `askback demo`.

use super::serve::Serving;
use crate::sources::{Recipe, files};

#[derive(clap::Args)]
pub struct Demo {
    #[command(flatten)]
    serving: Serving,
}

impl Demo {
    pub async fn run(self) -> anyhow::Result<()> {
        self.serving.run(Recipe::Fixed(files::demo()?)).await
    }
}
