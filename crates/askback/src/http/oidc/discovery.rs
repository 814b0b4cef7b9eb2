//! Reads what a provider publishes: its endpoints and its signing keys.

use anyhow::{Context, ensure};
use askback_runtime::outbound;
use jsonwebtoken::{
    Algorithm, AlgorithmFamily, DecodingKey, Header,
    jwk::{Jwk, KeyAlgorithm, PublicKeyUse},
};
use reqwest::{Client, RequestBuilder, StatusCode};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use url::Url;

use crate::http::site::is_loopback;

/// The most bytes in one of the provider's replies.
const LONGEST_REPLY: usize = 1 << 20;

pub(super) struct Published {
    pub configuration: Configuration,
    pub keys: Vec<Key>,
}

#[derive(Deserialize)]
pub(super) struct Configuration {
    issuer: String,
    jwks_uri: String,
    /// A provider that serves only programs has neither endpoint.
    #[serde(default)]
    pub authorization_endpoint: String,
    #[serde(default)]
    pub token_endpoint: String,
    pub scopes_supported: Option<Vec<String>>,
    pub token_endpoint_auth_methods_supported: Option<Vec<String>>,
}

/// A public key for signatures.
pub(super) struct Key {
    id: Option<String>,
    algorithm: Option<KeyAlgorithm>,
    pub material: DecodingKey,
}

#[derive(Deserialize)]
struct KeySet {
    keys: Vec<Value>,
}

impl Published {
    pub async fn fetch(http: &Client, issuer: &str) -> anyhow::Result<Self> {
        let address = format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'));
        let configuration: Configuration = document(http, &address).await?;
        ensure!(configuration.issuer == issuer, "it calls itself {}, so --oidc-issuer must too", configuration.issuer);
        let set: KeySet = document(http, &configuration.jwks_uri).await?;
        // One key of an unknown kind must not cost us the others.
        let keys: Vec<_> = set.keys.into_iter().filter_map(Key::read).collect();
        ensure!(!keys.is_empty(), "{} has no public key for signatures", configuration.jwks_uri);
        Ok(Self { configuration, keys })
    }
}

impl Key {
    fn read(key: Value) -> Option<Self> {
        let key: Jwk = serde_json::from_value(key).ok()?;
        let material = DecodingKey::from_jwk(&key).ok()?;
        let signs = key.common.public_key_use.is_none_or(|purpose| purpose == PublicKeyUse::Signature);
        let is_public = material.family() != AlgorithmFamily::Hmac;
        (signs && is_public).then_some(Self { id: key.common.key_id, algorithm: key.common.key_algorithm, material })
    }

    /// Whether the token with this header says that it was signed with this key.
    pub fn is_named_by(&self, header: &Header) -> bool {
        header.kid.is_none() || header.kid == self.id
    }

    pub fn signs_with(&self, algorithm: Algorithm) -> bool {
        self.material.family() == algorithm.family() && self.algorithm.is_none_or(|own| own == algorithm.into())
    }
}

pub(super) fn checked_issuer(text: &str) -> anyhow::Result<String> {
    let url = safe_url(text.trim())?;
    ensure!(!url.path().contains("/.well-known/"), "leave out the part from /.well-known on");
    Ok(text.trim().into())
}

/// Whoever could change the provider's replies on their way could sign in as anyone.
pub(super) fn safe_url(text: &str) -> anyhow::Result<Url> {
    let url = Url::parse(text).with_context(|| format!("{text:?} is not a URL"))?;
    let is_local = url.scheme() == "http" && url.host_str().is_some_and(is_loopback);
    ensure!(url.scheme() == "https" || is_local, "{url} must use https, unless it is on loopback");
    Ok(url)
}

async fn document<T: DeserializeOwned>(http: &Client, address: &str) -> anyhow::Result<T> {
    let (status, body) = send(http.get(safe_url(address)?)).await?;
    ensure!(status.is_success(), "{address} answered {status}");
    serde_json::from_slice(&body).with_context(|| format!("{address} is not what OpenID Connect describes"))
}

pub(super) async fn send(request: RequestBuilder) -> anyhow::Result<(StatusCode, Vec<u8>)> {
    let mut response = request.header("accept", "application/json").send().await?;
    let body = outbound::body_within(&mut response, LONGEST_REPLY).await?;
    let body = body.with_context(|| format!("the reply of {} is longer than {LONGEST_REPLY} bytes", response.url()))?;
    Ok((response.status(), body))
}
