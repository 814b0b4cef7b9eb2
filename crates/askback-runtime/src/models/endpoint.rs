//! Where a model is: its provider, its address and its key, and the wire format that follows from them.

use reqwest::header::HeaderValue;
use url::{Host, Url};

use super::Format;

const OPENAI_HOST: &str = "api.openai.com";
const AZURE_DOMAINS: [&str; 3] = [".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com"];

/// Whose API a server offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Provider {
    Openai,
    Anthropic,
    Gemini,
    Ollama,
}

impl Provider {
    /// The address of its API, if `--model-url` gives none.
    pub fn usual_url(self) -> &'static str {
        match self {
            Self::Openai => "https://api.openai.com",
            Self::Anthropic => "https://api.anthropic.com",
            Self::Gemini => "https://generativelanguage.googleapis.com",
            Self::Ollama => "http://localhost:11434",
        }
    }

    /// The environment variable that holds its key.
    pub fn key_variable(self) -> &'static str {
        match self {
            Self::Openai => "OPENAI_API_KEY",
            Self::Anthropic => "ANTHROPIC_API_KEY",
            Self::Gemini => "GEMINI_API_KEY",
            Self::Ollama => "OLLAMA_API_KEY",
        }
    }
}

/// One model at one address.
pub(super) struct Endpoint {
    pub provider: Provider,
    /// As the owner gave it. Nothing is concluded from it.
    pub name: String,
    /// The format that the first request is sent in.
    pub format: Format,
    /// The API's paths are added to this.
    base: Url,
    key: Option<String>,
}

impl Endpoint {
    /// `url` is a bare host, the API's base, or the whole address that requests go to.
    pub fn new(provider: Provider, name: &str, mut url: Url, key: Option<String>) -> Self {
        let given = url.path().trim_end_matches('/');
        let (format, usual_path, endings): (_, _, &[&str]) = match provider {
            Provider::Openai => {
                let usual_path = if is_azure(&url) { "/openai/v1" } else { "/v1" };
                (openai_format(&url, given), usual_path, &["/responses", "/chat/completions"])
            }
            Provider::Anthropic => (Format::Anthropic, "/v1", &["/messages"]),
            Provider::Gemini => (Format::Gemini, "/v1beta", &["/models"]),
            // `/v1` is Ollama's copy of OpenAI's API, which many guides name. Its own API lies beside that.
            Provider::Ollama => (Format::Ollama, "", &["/v1", "/api", "/api/chat"]),
        };
        let without_ending = endings.iter().find_map(|ending| given.strip_suffix(ending));
        let path = without_ending.unwrap_or(if given.is_empty() { usual_path } else { given }).to_owned();
        url.set_path(&path);
        Self { provider, name: name.to_owned(), format, base: url, key }
    }

    /// The base with these segments added. Its query, such as Azure's `api-version`, is kept.
    pub fn url<'a>(&self, segments: impl IntoIterator<Item = &'a str>) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        url
    }

    /// The header that carries the key, if there is a key.
    pub fn key_header(&self) -> Option<(&'static str, HeaderValue)> {
        let key = self.key.as_deref()?;
        let (name, value) = match self.provider {
            Provider::Anthropic => ("x-api-key", key.to_owned()),
            Provider::Gemini => ("x-goog-api-key", key.to_owned()),
            Provider::Openai if self.is_azure() => ("api-key", key.to_owned()),
            Provider::Openai | Provider::Ollama => ("authorization", format!("Bearer {key}")),
        };
        let mut value = HeaderValue::try_from(value).ok()?;
        value.set_sensitive(true);
        Some((name, value))
    }

    /// Whether `text` would give the key away.
    pub fn is_key_in(&self, text: &str) -> bool {
        self.key.as_deref().is_some_and(|key| text.contains(key))
    }

    /// The server and the model, in one text that holds no credentials.
    pub fn identity(&self) -> String {
        format!("{}{} {}", self.base.origin().ascii_serialization(), self.base.path(), self.name)
    }

    pub fn is_azure(&self) -> bool {
        is_azure(&self.base)
    }

    pub fn is_openai(&self) -> bool {
        is_openai(&self.base)
    }

    /// Whether the base ends as those do that have the Responses API beside Chat Completions.
    pub fn is_version_one(&self) -> bool {
        self.base.path().ends_with("/v1")
    }

    /// Whether the server runs on this machine, where a proxy could not reach it.
    pub fn is_local(&self) -> bool {
        match self.base.host() {
            Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
            Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
            Some(Host::Ipv6(address)) => address.to_canonical().is_loopback() || address.is_unspecified(),
            None => false,
        }
    }
}

/// OpenAI's newer models take tools only in the Responses API, which most other servers lack.
fn openai_format(url: &Url, path: &str) -> Format {
    let is_chosen = path.ends_with("/responses");
    let is_usual = is_openai(url) && !path.ends_with("/chat/completions");
    if is_chosen || is_usual { Format::Responses } else { Format::ChatCompletions }
}

/// OpenAI's regional hosts, such as `eu.api.openai.com`, count too.
fn is_openai(url: &Url) -> bool {
    let region = url.host_str().and_then(|host| host.strip_suffix(OPENAI_HOST));
    region.is_some_and(|region| region.is_empty() || region.ends_with('.'))
}

fn is_azure(url: &Url) -> bool {
    url.host_str().is_some_and(|host| AZURE_DOMAINS.iter().any(|domain| host.ends_with(domain)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::wire::Dialect;

    fn endpoint(provider: Provider, url: &str) -> Endpoint {
        Endpoint::new(provider, "small", url.parse().unwrap(), Some("key".into()))
    }

    fn address(provider: Provider, url: &str) -> String {
        let endpoint = endpoint(provider, url);
        endpoint.format.wire().url(&endpoint, false).into()
    }

    #[test]
    fn openai_is_asked_in_the_responses_api_and_other_servers_in_chat_completions() {
        for (given, expected) in [
            (Provider::Openai.usual_url(), "https://api.openai.com/v1/responses"),
            ("https://eu.api.openai.com/v1/", "https://eu.api.openai.com/v1/responses"),
            ("https://api.openai.com/v1/chat/completions", "https://api.openai.com/v1/chat/completions"),
            ("https://myapi.openai.com.example", "https://myapi.openai.com.example/v1/chat/completions"),
            ("https://models.example/llm/responses", "https://models.example/llm/responses"),
        ] {
            assert_eq!(address(Provider::Openai, given), expected);
        }
    }

    #[test]
    fn azure_gets_its_own_path_header_and_name_for_the_limit_of_tokens() {
        let bare = "https://desk.openai.azure.com";
        assert_eq!(address(Provider::Openai, bare), format!("{bare}/openai/v1/chat/completions"));
        let deployment = format!("{bare}/openai/deployments/small/chat/completions?api-version=2024-10-21");
        assert_eq!(address(Provider::Openai, &deployment), deployment);
        let azure = endpoint(Provider::Openai, bare);
        assert_eq!(azure.key_header().unwrap().0, "api-key");
        assert_eq!(Dialect::expected_of(&azure).token_limit_member, Some("max_completion_tokens"));
    }

    #[test]
    fn ollama_is_asked_in_its_own_api_however_its_address_is_written() {
        for path in ["", "/", "/v1", "/api", "/api/chat"] {
            assert_eq!(address(Provider::Ollama, &format!("http://box.example{path}")), "http://box.example/api/chat");
        }
    }

    #[test]
    fn only_this_machine_is_local() {
        for host in ["localhost", "127.0.0.2", "[::1]", "0.0.0.0"] {
            assert!(endpoint(Provider::Ollama, &format!("http://{host}")).is_local(), "{host}");
        }
        assert!(!endpoint(Provider::Ollama, "http://localhost.example").is_local());
    }
}
