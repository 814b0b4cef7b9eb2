//! The flags of every command that runs tools, and the runtime that they start.

use std::sync::Arc;

use crate::{
    agent::{Agent, AgentOptions},
    data_folder::DataFolder,
    insights::Recorder,
    logging::Logging,
    reader::{Patience, ReaderOptions},
    runtime::{Pace, Runtime},
    sources::{Recipe, Watch},
};

#[derive(clap::Args)]
pub struct Running {
    /// Most calls that each user may start in a second; 0 lifts the limit
    #[arg(long, env = "ASKBACK_RATE_LIMIT", default_value_t = 10_000, value_name = "CALLS")]
    rate_limit: u32,
    /// For how many days the insights are kept; 0 records none
    #[arg(long, env = "ASKBACK_KEEP_INSIGHTS", default_value_t = 90, value_name = "DAYS")]
    keep_insights: u32,
    #[command(flatten)]
    pub(super) data: DataFolder,
    #[command(flatten)]
    reader: ReaderOptions,
    #[command(flatten)]
    agent: AgentOptions,
    #[command(flatten)]
    logging: Logging,
}

impl Running {
    pub async fn start(&self, recipe: Recipe) -> anyhow::Result<Arc<Agent>> {
        self.logging.start();
        let mut watch = Watch::new(recipe);
        let toolset = watch.load().await?;
        let models = self.reader.models(Patience::Brief)?;
        let runtime = Runtime::new(
            toolset,
            models,
            self.data.store().await?,
            self.data.sealer()?,
            Pace::per_second(self.rate_limit),
            Recorder::keeping(self.keep_insights),
        );
        tokio::spawn(runtime.clone().sweep());
        tokio::spawn(runtime.clone().record());
        runtime.upstreams.get_or_init(|| watch.loader.upstreams.clone());
        tokio::spawn(watch.keep_current(runtime.clone()));
        Ok(Agent::new(runtime, self.agent))
    }
}
