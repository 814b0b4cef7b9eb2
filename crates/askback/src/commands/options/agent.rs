//! The flags of the agent.

use askback_runtime::agent::AgentSettings;

/// The agent's limits.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct AgentOptions {
    /// Most times the model is asked for one request, before the user must say to go on
    #[arg(
        long, env = "ASKBACK_MAX_STEPS", value_name = "N", default_value_t = AgentSettings::default().max_steps,
        value_parser = clap::value_parser!(u32).range(1..),
    )]
    max_steps: u32,
}

impl AgentOptions {
    pub fn settings(&self) -> AgentSettings {
        AgentSettings { max_steps: self.max_steps }
    }
}
