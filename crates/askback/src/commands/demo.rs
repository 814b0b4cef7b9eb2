//! `askback demo`.

use askback_runtime::sources::Recipe;

use super::{built_in, serve::Serving};

#[derive(clap::Args)]
pub struct Demo {
    #[command(flatten)]
    serving: Serving,
}

impl Demo {
    pub async fn run(self) -> anyhow::Result<()> {
        self.serving.run(Recipe::Fixed(Box::new(built_in::demo()?))).await
    }
}
