//! The flags of every command that runs tools, and the runtime that they start.

use std::{io::IsTerminal, sync::Arc};

use askback_core::language::{Language, UnknownLanguage};
use askback_runtime::{
    Runtime,
    agent::Agent,
    reader::Patience,
    seal::Sealer,
    sources::{Loaded, Loader, Recipe, Watch},
    store::Store,
};

use super::{
    options::{AgentOptions, LimitOptions, ReaderOptions},
    routes,
};
use crate::{data_folder::DataFolder, failure, http::LocalPages, logging::Logging};

#[derive(clap::Args)]
pub struct Running {
    /// Language of askback's own sentences, for users whose client names none
    #[arg(long, env = "ASKBACK_LANGUAGE", default_value_t, value_name = "CODE", value_parser = language_or_english)]
    language: Language,
    /// How long to keep the figures behind `askback stats`; 0 records none
    #[arg(long, env = "ASKBACK_KEEP_INSIGHTS", default_value_t = 90, value_name = "DAYS")]
    keep_insights: u32,
    /// How long to keep the audit trail; the database remembers it [default: 365]
    #[arg(long, env = "ASKBACK_KEEP_AUDIT", value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..=36_500))]
    keep_audit: Option<u32>,
    /// How long to keep a conversation after its last change [default: until its user deletes it]
    #[arg(long, env = "ASKBACK_KEEP_CONVERSATIONS", value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..=36_500))]
    keep_conversations: Option<u32>,
    #[command(flatten)]
    pub(super) data: DataFolder,
    #[command(flatten, next_help_heading = "Models")]
    reader: ReaderOptions,
    #[command(flatten)]
    agent: AgentOptions,
    #[command(flatten, next_help_heading = "Logging")]
    logging: Logging,
    #[command(flatten)]
    limits: LimitOptions,
}

/// A runtime that is ready for calls, under its agent. Signing in shares its store and its sealer.
pub struct Started {
    pub agent: Arc<Agent>,
    pub store: Store,
    pub sealer: Sealer,
    /// The tools that stand for MCP servers which list nothing to a user who has not signed in.
    pub sign_in_tools: Vec<String>,
}

impl Started {
    /// The pages of a command that serves no HTTP of its own.
    pub fn local_pages(&self) -> LocalPages {
        LocalPages::new(self.agent.clone(), self.store.clone(), self.sealer.clone(), routes::for_browsers())
    }
}

impl Running {
    pub async fn start(&self, recipe: Recipe) -> anyhow::Result<Started> {
        self.logging.start();
        let limits = self.limits.limits();
        let mut watch = Watch::new(recipe, Loader::new(limits, &self.reader.settings().model));
        let Loaded { toolset, down, sign_in_tools, .. } = watch.load().await?;
        let models = self.reader.settings().models(Patience::Brief, limits)?;
        let (store, sealer) = self.data.store_and_sealer().await?;
        if let Some(days) = self.keep_audit {
            store.set_keep_audit_days(days).await?;
        }
        let runtime = Runtime::builder(toolset, store.clone())
            .sealer(sealer.clone())
            .models(models)
            .upstreams(watch.loader.upstreams.clone())
            .limits(limits)
            .language(self.language)
            .keep_insights(self.keep_insights)
            .keep_conversations(self.keep_conversations)
            .start()
            .await?;
        note_sources_down(&runtime, &down);
        // Only now is there a store, which may hold what such a server has listed to its users.
        if !sign_in_tools.is_empty() {
            reload(&mut watch, &runtime).await;
        }
        tokio::spawn(keep_toolset_current(watch, runtime.clone()));
        tokio::spawn(check_model(runtime.clone()));
        Ok(Started { agent: Agent::new(runtime, self.agent.settings()), store, sealer, sign_in_tools })
    }
}

/// An empty variable counts as unset, as compose files make it.
fn language_or_english(code: &str) -> Result<Language, UnknownLanguage> {
    if code.is_empty() { Ok(Language::ENGLISH) } else { code.parse() }
}

/// Tells the owner of a wrong key or name. Nothing waits for this.
async fn check_model(runtime: Arc<Runtime>) {
    if let Some(model) = runtime.model() {
        model.check().await;
    }
}

fn note_sources_down(runtime: &Runtime, reasons: &[String]) {
    reasons.iter().for_each(|reason| log::warn!(reason = reason.as_str(), effect = "it is tried again"; "source_down"));
    if !reasons.is_empty() {
        runtime.note_toolset_fault(reasons.join("\n"));
    }
}

/// Keeps `runtime` serving the last toolset that loaded.
async fn keep_toolset_current(mut watch: Watch, runtime: Arc<Runtime>) {
    loop {
        watch.changed().await;
        reload(&mut watch, &runtime).await;
    }
}

async fn reload(watch: &mut Watch, runtime: &Runtime) {
    let loaded = watch.load().await;
    if let Err(error) = &loaded {
        runtime.note_toolset_fault(format!("{error:#}"));
    }
    match loaded {
        Ok(Loaded { toolset, down, .. }) => {
            let tools = toolset.tools.len();
            runtime.replace(toolset);
            note_sources_down(runtime, &down);
            log::info!(tools; "toolset_reloaded");
        }
        Err(error) if std::io::stderr().is_terminal() => {
            failure::report(&error);
            log::error!(effect = "the last good toolset is still served"; "toolset_not_reloaded");
        }
        Err(error) => log::error!(error = format!("{error:#}"); "toolset_not_reloaded"),
    }
}
