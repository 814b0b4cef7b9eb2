//! Which model to use and where it is: the settings, checked once at start.

use std::{env, time::Duration};

use anyhow::{Context, Result, ensure};

use super::{
    Model, ModelRole,
    endpoint::{Endpoint, Provider},
};
use crate::{limits::Limits, outbound::web_address};

const PROVIDERS: [(&str, Provider); 4] = [
    ("openai", Provider::Openai),
    ("anthropic", Provider::Anthropic),
    ("gemini", Provider::Gemini),
    ("ollama", Provider::Ollama),
];

/// The language model, if there is to be one.
#[derive(Clone, Debug)]
pub struct ModelSettings {
    /// `PROVIDER/NAME`. The provider's key is read from its usual environment variable.
    pub model: Option<String>,
    /// The base URL of the model's API, if it is not the provider's.
    pub url: Option<String>,
    /// The longest wait for the model, retries included.
    pub timeout: Duration,
    /// The size of the model's context, in tokens. Ollama is told to load the model with this size.
    pub context: usize,
    /// How far it is relied on. With none, it assists until it has passed the examination.
    pub role: Option<ModelRole>,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { model: None, url: None, timeout: Duration::from_secs(15), context: 32_000, role: None }
    }
}

impl ModelSettings {
    /// The environment variable that the chosen model's key is read from.
    pub fn key_variable(&self) -> Option<&'static str> {
        let (provider, _) = split(non_empty(self.model.as_deref())?).ok()?;
        Some(provider.key_variable())
    }

    /// The chosen model. Nothing is sent to it yet.
    pub fn model(&self, limits: Limits) -> Result<Option<Model>> {
        let (model, url) = (non_empty(self.model.as_deref()), non_empty(self.url.as_deref()));
        let Some(model) = model else {
            ensure!(url.is_none(), "--model-url (ASKBACK_MODEL_URL) needs --model (ASKBACK_MODEL) as well");
            return Ok(None);
        };
        let (provider, name) = split(model)?;

        let variable = provider.key_variable();
        let key = non_empty(env::var(variable).ok().as_deref()).map(str::to_owned);
        let may_be_keyless = provider == Provider::Ollama || (provider == Provider::Openai && url.is_some());
        ensure!(key.is_some() || may_be_keyless, "the model `{model}` needs a key: set {variable}");
        let is_printable = key.iter().flat_map(|key| key.bytes()).all(|byte| byte.is_ascii_graphic());
        ensure!(is_printable, "{variable} has a character that no key has");

        let url = web_address(url.unwrap_or(provider.usual_url()))
            .context("--model-url (ASKBACK_MODEL_URL) must be a URL that starts with http:// or https://")?;
        Ok(Some(Model::new(Endpoint::new(provider, name, url, key), self, limits)))
    }
}

/// An empty variable counts as unset, as compose files make it.
fn non_empty(setting: Option<&str>) -> Option<&str> {
    setting.map(str::trim).filter(|text| !text.is_empty())
}

fn split(model: &str) -> Result<(Provider, &str)> {
    let parts = model.split_once('/').filter(|(_, name)| !name.is_empty());
    let provider_named = |given: &str| PROVIDERS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(given));
    parts.and_then(|(provider, name)| Some((provider_named(provider)?.1, name))).with_context(|| {
        let known = PROVIDERS.map(|(name, _)| name);
        format!("the model `{model}` is not PROVIDER/NAME, where the provider is one of {}", known.join(", "))
    })
}
