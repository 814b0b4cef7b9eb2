//! The flags of every command that runs tools, and the runtime that they start.

use std::sync::Arc;

use crate::{
    agent::{Agent, AgentOptions},
    data_folder::DataFolder,
    insights::Recorder,
    limits::Limits,
    logging::Logging,
    reader::{Patience, ReaderOptions},
    runtime::Runtime,
    sources::{Recipe, Watch},
};

#[derive(clap::Args)]
pub struct Running {
    /// How long to keep the figures behind `askback stats`; 0 records none
    #[arg(long, env = "ASKBACK_KEEP_INSIGHTS", default_value_t = 90, value_name = "DAYS")]
    keep_insights: u32,
    #[command(flatten)]
    pub(super) data: DataFolder,
    #[command(flatten, next_help_heading = "Models")]
    reader: ReaderOptions,
    #[command(flatten)]
    agent: AgentOptions,
    #[command(flatten, next_help_heading = "Logging")]
    logging: Logging,
    #[command(flatten)]
    limits: Limits,
}

impl Running {
    pub async fn start(&self, recipe: Recipe) -> anyhow::Result<Arc<Agent>> {
        self.logging.start();
        askback_core::template::limit_work(self.limits.max_template_work);
        let mut watch = Watch::new(recipe, self.limits);
        let toolset = watch.load().await?;
        let models = self.reader.models(Patience::Brief, self.limits)?;
        let (store, sealer) = self.data.store_and_sealer().await?;
        let (upstreams, recorder) = (watch.loader.upstreams.clone(), Recorder::keeping(self.keep_insights));
        let runtime = Runtime::new(toolset, upstreams, models, store, sealer, self.limits, recorder);
        runtime.reseal_secrets().await?;
        runtime.start_upkeep();
        tokio::spawn(watch.keep_current(runtime.clone()));
        Ok(Agent::new(runtime, self.agent))
    }
}
