//! Finds a backend's provider, and registers askback there if the toolset names no client.

use askback_core::toolset::Provider;
use reqwest::{
    RequestBuilder,
    header::{ACCEPT, WWW_AUTHENTICATE},
};
use serde::Deserialize;
use serde_json::{Value, json};
use url::{Host, Url};

use super::{
    AccountError, Backend,
    grants::{self, Client},
};
use crate::outbound::web_address;

/// What a provider publishes of itself.
#[derive(Default, Deserialize)]
pub(super) struct Metadata {
    pub issuer: Option<String>,
    pub authorization_endpoint: String,
    token_endpoint: String,
    registration_endpoint: Option<String>,
    token_endpoint_auth_methods_supported: Option<Vec<String>>,
    /// What an MCP server wants asked for.
    #[serde(skip)]
    pub scopes: Vec<String>,
    /// What an MCP server calls itself.
    #[serde(skip)]
    resource: Option<String>,
}

pub(super) async fn provider_of(http: &reqwest::Client, backend: Backend<'_>) -> Result<Metadata, AccountError> {
    let mut metadata = match (&backend.sign_in.provider, backend.mcp_url) {
        (Provider::Endpoints { authorization, token }, _) => Metadata {
            authorization_endpoint: authorization.clone(),
            token_endpoint: token.clone(),
            ..Metadata::default()
        },
        (Provider::Issuer(issuer), _) => of_issuer(http, issuer).await?,
        (Provider::OfBackend, None) => of_issuer(http, backend.host).await?,
        (Provider::OfBackend, Some(url)) => of_mcp_server(http, url, backend.host).await?,
    };
    let endpoints = [&metadata.authorization_endpoint, &metadata.token_endpoint];
    endpoints
        .into_iter()
        .chain(&metadata.registration_endpoint)
        .try_for_each(|url| safe_url(url, backend.host).map(drop))?;
    // A query may hold a credential.
    metadata.resource =
        metadata.resource.or(backend.mcp_url.and_then(|url| url.split(['?', '#']).next()).map(str::to_owned));
    Ok(metadata)
}

/// Codes and tokens travel in the clear only on this machine, or to a backend that is itself reached that way.
fn safe_url(text: &str, backend: &str) -> Result<Url, AccountError> {
    let is_local = |url: &Url| match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    };
    let is_safe = |url: &Url| {
        url.scheme() == "https"
            || (backend.starts_with("http:") && is_local(url))
            || url.origin().ascii_serialization() == backend
    };
    web_address(text).filter(is_safe).ok_or_else(|| AccountError::Refused("the provider's address is not HTTPS".into()))
}

/// The addresses at which a document about `subject` may be published, as RFC 8414 and OpenID Connect place it.
fn well_known(subject: &Url, name: &str) -> [String; 2] {
    let (origin, path) = (subject.origin().ascii_serialization(), subject.path().trim_end_matches('/'));
    [format!("{origin}/.well-known/{name}{path}"), format!("{origin}{path}/.well-known/{name}")]
}

async fn of_issuer(http: &reqwest::Client, issuer: &str) -> Result<Metadata, AccountError> {
    let absent = || AccountError::Refused("the provider publishes no endpoints: give `issuer` or `token_url`".into());
    let url = web_address(issuer).ok_or_else(absent)?;
    let mut places = ["oauth-authorization-server", "openid-configuration"].map(|name| well_known(&url, name)).concat();
    places.dedup();
    if issuer.contains("/.well-known/") {
        places = vec![issuer.to_owned()];
    }
    for place in places {
        if let Ok(metadata) = Metadata::deserialize(json_of(http, http.get(place)).await?) {
            return Ok(metadata);
        }
    }
    Err(absent())
}

/// As MCP specifies: the server's refusal or its well-known document names the provider. An older server is its own.
async fn of_mcp_server(http: &reqwest::Client, url: &str, host: &str) -> Result<Metadata, AccountError> {
    let ping = json!({ "jsonrpc": "2.0", "id": 0, "method": "ping" });
    let refusal = http.post(url).header(ACCEPT, "application/json, text/event-stream").json(&ping).send().await;
    let refusal = refusal.map_err(|_| AccountError::ProviderDown)?;
    let challenge = refusal.headers().get(WWW_AUTHENTICATE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let parameter = |name: &str| Some(challenge.split_once(&format!("{name}=\""))?.1.split_once('"')?.0.to_owned());
    let [own, _] = well_known(&safe_url(url, host)?, "oauth-protected-resource");
    let mut described = Value::Null;
    for place in
        parameter("resource_metadata").into_iter().chain([own, format!("{host}/.well-known/oauth-protected-resource")])
    {
        described = json_of(http, http.get(safe_url(&place, host)?)).await?;
        if described["authorization_servers"][0].is_string() {
            break;
        }
    }
    let resource = described["resource"].as_str();
    // A server that gave another's name would be sent tokens that are good at that one.
    if resource
        .is_some_and(|resource| web_address(resource).is_none_or(|url| url.origin().ascii_serialization() != host))
    {
        return Err(AccountError::Refused("the server's metadata is about another server".into()));
    }
    let issuer = described["authorization_servers"][0].as_str();
    let metadata = of_issuer(http, safe_url(issuer.unwrap_or(host), host)?.as_str()).await?;
    let is_same = |(named, own): (&str, &String)| named.trim_end_matches('/') == own.trim_end_matches('/');
    if !issuer.zip(metadata.issuer.as_ref()).is_none_or(is_same) {
        return Err(AccountError::Refused("the provider's metadata is about another provider".into()));
    }
    let wanted = parameter("scope").map(|scopes| scopes.split_whitespace().map(str::to_owned).collect());
    let scopes = wanted.or_else(|| Vec::deserialize(&described["scopes_supported"]).ok()).unwrap_or_default();
    Ok(Metadata { scopes, resource: resource.map(str::to_owned), ..metadata })
}

/// The declared client, or else a new one that may send users back to `redirect_url`.
pub(super) async fn client_at(
    http: &reqwest::Client,
    provider: &Metadata,
    backend: Backend<'_>,
    redirect_url: &str,
) -> Result<Client, AccountError> {
    let methods = provider.token_endpoint_auth_methods_supported.as_ref();
    let posts_secret = methods.is_some_and(|methods| !methods.iter().any(|method| method == "client_secret_basic"));
    let (token_url, resource) = (provider.token_endpoint.clone(), provider.resource.clone());
    if let Some(id) = backend.sign_in.client_id.clone() {
        return Ok(Client { id, secret: None, token_url, posts_secret, resource });
    }
    let unknown = || AccountError::Refused("the provider does not register clients: give a `client_id`".into());
    let is_local = redirect_url.starts_with("http://");
    let wish = json!({
        "client_name": "askback",
        "application_type": if is_local { "native" } else { "web" },
        "redirect_uris": [redirect_url],
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
        "token_endpoint_auth_method": "none",
    });
    let registered =
        json_of(http, http.post(provider.registration_endpoint.as_ref().ok_or_else(unknown)?).json(&wish)).await?;
    let text = |key: &str| registered[key].as_str().map(str::to_owned);
    let posts_secret = registered["token_endpoint_auth_method"] != "client_secret_basic";
    Ok(Client {
        id: text("client_id").ok_or_else(unknown)?,
        secret: text("client_secret"),
        token_url,
        posts_secret,
        resource,
    })
}

/// Null unless the reply is a success, and JSON.
async fn json_of(http: &reqwest::Client, request: RequestBuilder) -> Result<Value, AccountError> {
    let request = request.header(ACCEPT, "application/json").build().map_err(|_| AccountError::ProviderDown)?;
    let (status, body) = grants::send(http, request).await?;
    Ok(serde_json::from_slice(&body).ok().filter(|_| status.is_success()).unwrap_or_default())
}
