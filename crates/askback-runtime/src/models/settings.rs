//! Which model to use and where it is: the settings, checked once at start.

use std::{env, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use genai::{
    ModelIden, ServiceTarget,
    adapter::AdapterKind,
    resolver::{AuthData, Endpoint},
};
use url::Url;

use super::{Model, connection::Connection};
use crate::{limits::Limits, outbound::web_address};

/// The library wants a key even for a server that checks none.
const NO_KEY: &str = "none";

/// The language model, if there is to be one.
#[derive(Clone, Debug)]
pub struct ModelSettings {
    /// `PROVIDER/NAME`. The provider's key is read from its usual environment variable.
    pub model: Option<String>,
    /// The base URL of the model's API, if it is not the provider's.
    pub url: Option<String>,
    /// The longest wait for the model, retries included.
    pub timeout: Duration,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { model: None, url: None, timeout: Duration::from_secs(15) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Provider {
    Openai,
    Anthropic,
    Gemini,
    Ollama,
}

const PROVIDERS: [(&str, Provider); 4] = [
    ("openai", Provider::Openai),
    ("anthropic", Provider::Anthropic),
    ("gemini", Provider::Gemini),
    ("ollama", Provider::Ollama),
];

impl ModelSettings {
    /// The environment variable that the chosen model's key is read from.
    pub fn key_variable(&self) -> Option<&'static str> {
        let (provider, _) = split(non_empty(self.model.as_deref())?).ok()?;
        let (_, _, variable) = provider.defaults();
        Some(variable)
    }

    /// The chosen model. Nothing is sent to it yet.
    pub fn model(&self, limits: Limits) -> Result<Option<Model>> {
        let (model, url) = (non_empty(self.model.as_deref()), non_empty(self.url.as_deref()));
        let Some(model) = model else {
            ensure!(url.is_none(), "--model-url (ASKBACK_MODEL_URL) needs --model (ASKBACK_MODEL) as well");
            return Ok(None);
        };
        let (provider, name) = split(model)?;
        let (adapter, usual_url, variable) = provider.defaults();
        let key = env::var(variable).ok();
        let key = match non_empty(key.as_deref()) {
            Some(key) => key,
            None if provider == Provider::Ollama || (provider == Provider::Openai && url.is_some()) => NO_KEY,
            None => bail!("the model `{model}` needs a key: set {variable}"),
        };
        ensure!(key.bytes().all(|byte| byte.is_ascii_graphic()), "{variable} has a character that no key has");
        let target = ServiceTarget {
            endpoint: Endpoint::from_owned(base_url(url.unwrap_or(usual_url), &Url::parse(usual_url)?)?),
            auth: AuthData::from_single(key),
            model: ModelIden::new(adapter, name),
        };
        Ok(Some(Model { connection: Connection::new(target, self.timeout, limits) }))
    }
}

impl Provider {
    /// Its wire format, its usual address and the variable that holds its key.
    fn defaults(self) -> (AdapterKind, &'static str, &'static str) {
        match self {
            Self::Openai => (AdapterKind::OpenAI, "https://api.openai.com/v1/", "OPENAI_API_KEY"),
            Self::Anthropic => (AdapterKind::Anthropic, "https://api.anthropic.com/v1/", "ANTHROPIC_API_KEY"),
            Self::Gemini => {
                (AdapterKind::Gemini, "https://generativelanguage.googleapis.com/v1beta/", "GEMINI_API_KEY")
            }
            // The library's own adapter for Ollama drops the schema. Ollama's OpenAI endpoint enforces it.
            Self::Ollama => (AdapterKind::OpenAI, "http://localhost:11434/v1/", "OLLAMA_API_KEY"),
        }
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

/// `text` with the closing slash that the library relies on. A bare host gets the provider's usual path.
fn base_url(text: &str, usual: &Url) -> Result<String> {
    let url = web_address(text);
    let mut url = url.context("--model-url (ASKBACK_MODEL_URL) must be a URL that starts with http:// or https://")?;
    let path = match url.path().trim_end_matches('/') {
        "" => usual.path().to_owned(),
        path => format!("{path}/"),
    };
    url.set_path(&path);
    Ok(url.into())
}
