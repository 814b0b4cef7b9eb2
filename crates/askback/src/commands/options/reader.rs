//! The flags that choose the models by which messages are read.

use std::time::Duration;

use askback_runtime::{
    models::{ModelRole, ModelSettings},
    reader::{EmbeddingsLocation, OnBytesReceived, ReaderSettings},
};
use indicatif::{ProgressBar, ProgressStyle};

const LONGEST_TIMEOUT_SECONDS: u64 = 600;

/// How messages are read.
#[derive(clap::Args, Clone, Debug)]
pub struct ReaderOptions {
    /// The embedding model that the reader is built on: `auto` downloads it when first needed, `off` does without, or a folder that holds it
    #[arg(long, env = "ASKBACK_EMBEDDINGS", default_value_t, value_name = "auto|off|DIR")]
    embeddings: EmbeddingsLocation,
    #[command(flatten)]
    model: ModelOptions,
}

/// The language model, if there is to be one.
#[derive(clap::Args, Clone, Debug)]
#[group(id = "language_model")]
struct ModelOptions {
    /// Language model that reads messages and drives the agent. Providers: openai (and compatible servers), anthropic, gemini, ollama
    #[arg(long, env = "ASKBACK_MODEL", value_name = "PROVIDER/NAME")]
    model: Option<String>,
    /// How far the model is relied on: it may `lead`, only `assist`, or with `auto` lead once it has passed an examination
    #[arg(long, env = "ASKBACK_MODEL_ROLE", value_enum, default_value_t = Role::Auto, value_name = "ROLE")]
    model_role: Role,
    /// Base URL of the model's API, such as http://localhost:8080/v1 [default: the provider's]
    #[arg(long, env = "ASKBACK_MODEL_URL", value_name = "URL", hide_env_values = true)]
    model_url: Option<String>,
    /// Longest wait for the model, retries included
    #[arg(
        long, env = "ASKBACK_MODEL_TIMEOUT", value_name = "SECONDS",
        default_value_t = ModelSettings::default().timeout.as_secs(),
        value_parser = clap::value_parser!(u64).range(1..=LONGEST_TIMEOUT_SECONDS),
    )]
    model_timeout: u64,
    /// Size of the model's context; older parts of a conversation are left out to stay within it
    #[arg(
        long, env = "ASKBACK_MODEL_CONTEXT", value_name = "TOKENS",
        default_value_t = ModelSettings::default().context,
    )]
    model_context: usize,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Role {
    // An empty variable counts as unset, as compose files make it.
    #[value(alias = "")]
    Auto,
    Lead,
    Assist,
}

impl ReaderOptions {
    pub fn settings(&self) -> ReaderSettings {
        let model = ModelSettings {
            model: self.model.model.clone(),
            url: self.model.model_url.clone(),
            timeout: Duration::from_secs(self.model.model_timeout),
            context: self.model.model_context,
            role: match self.model.model_role {
                Role::Auto => None,
                Role::Lead => Some(ModelRole::Lead),
                Role::Assist => Some(ModelRole::Assist),
            },
        };
        ReaderSettings { embeddings: self.embeddings.clone(), show_download: Some(progress_bar), model }
    }
}

/// The model of the commands that use one, for a command that has no `--model` but may start an MCP server.
pub fn model_in_environment() -> ModelSettings {
    ModelSettings { model: std::env::var("ASKBACK_MODEL").ok(), ..ModelSettings::default() }
}

/// The bar shows only in a terminal, and is cleared when it is dropped.
fn progress_bar(total_bytes: u64) -> OnBytesReceived {
    let style = ProgressStyle::with_template("Downloading a language aid, once {wide_bar} {bytes}/{total_bytes}");
    let bar = ProgressBar::new(total_bytes).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    Box::new(move |bytes| bar.inc(bytes))
}
