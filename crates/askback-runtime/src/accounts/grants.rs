//! What is asked of a provider's token endpoint: tokens for a code, and fresh ones for old.

use askback_core::toolset::SignIn;
use jiff::{SignedDuration, Timestamp};
use oauth2::{
    AuthType, AuthorizationCode, ClientId, ClientSecret, EndpointNotSet, EndpointSet, HttpRequest, HttpResponse,
    PkceCodeVerifier, RefreshToken, RequestTokenError, TokenResponse, TokenUrl,
    basic::{BasicClient, BasicErrorResponseType, BasicRequestTokenError, BasicTokenResponse},
};
use serde::{Deserialize, Serialize};

use super::AccountError;
use crate::outbound;

/// A token is refreshed this long before it runs out, or halfway through a shorter life.
const MARGIN: SignedDuration = SignedDuration::from_secs(30);
/// The most bytes in a provider's reply.
pub(super) const LONGEST_REPLY: usize = 1 << 20;
const LONGEST_ERROR_CODE: usize = 60;

/// askback as one provider knows it. An account keeps this, so its refresh token goes only where it came from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Client {
    pub id: String,
    /// Set if the provider gave one when askback registered. A declared one is read from the toolset each time.
    pub secret: Option<String>,
    pub token_url: String,
    /// The provider takes the secret in the form, and not in a header.
    pub posts_secret: bool,
    /// The MCP server that the tokens are for.
    pub resource: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tokens {
    pub access: String,
    refresh: Option<String>,
    refresh_at: Option<Timestamp>,
}

impl Tokens {
    fn from_reply(reply: &BasicTokenResponse, earlier_refresh: Option<String>) -> Self {
        let life = reply.expires_in().and_then(|life| SignedDuration::try_from(life).ok());
        Self {
            access: reply.access_token().secret().clone(),
            refresh: reply.refresh_token().map(|token| token.secret().clone()).or(earlier_refresh),
            refresh_at: life.and_then(|life| Timestamp::now().checked_add(life - MARGIN.min(life / 2)).ok()),
        }
    }

    /// One that can't be refreshed is used until the backend refuses it.
    pub fn is_running_out(&self) -> bool {
        self.refresh.is_some() && self.refresh_at.is_some_and(|at| at <= Timestamp::now())
    }
}

impl Client {
    fn in_library(
        &self,
        sign_in: &SignIn,
    ) -> Result<BasicClient<EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>, AccountError>
    {
        let url = TokenUrl::new(self.token_url.clone()).map_err(|_| AccountError::Refused("bad token URL".into()))?;
        let client = BasicClient::new(ClientId::new(self.id.clone())).set_token_uri(url);
        let client = client.set_auth_type(if self.posts_secret { AuthType::RequestBody } else { AuthType::BasicAuth });
        Ok(match self.secret.as_ref().or(sign_in.client_secret.as_ref()) {
            Some(secret) => client.set_client_secret(ClientSecret::new(secret.clone())),
            None => client,
        })
    }
}

pub(super) async fn redeem(
    http: &reqwest::Client,
    client: &Client,
    sign_in: &SignIn,
    [code, verifier, redirect_url]: [&str; 3],
) -> Result<Tokens, AccountError> {
    let library = client.in_library(sign_in)?;
    let request = library
        .exchange_code(AuthorizationCode::new(code.to_owned()))
        .set_pkce_verifier(PkceCodeVerifier::new(verifier.to_owned()))
        .add_extra_param("redirect_uri", redirect_url);
    let request = client.resource.iter().fold(request, |request, url| request.add_extra_param("resource", url));
    let reply = request.request_async(&Sender(http.clone())).await.map_err(explain)?;
    Ok(Tokens::from_reply(&reply, None))
}

pub(super) async fn refresh(
    http: &reqwest::Client,
    client: &Client,
    sign_in: &SignIn,
    old: &Tokens,
) -> Result<Tokens, AccountError> {
    let token = RefreshToken::new(old.refresh.clone().ok_or(AccountError::NotAccepted)?);
    let library = client.in_library(sign_in)?;
    let request = library.exchange_refresh_token(&token);
    let request = client.resource.iter().fold(request, |request, url| request.add_extra_param("resource", url));
    match request.request_async(&Sender(http.clone())).await {
        Ok(reply) => Ok(Tokens::from_reply(&reply, old.refresh.clone())),
        Err(RequestTokenError::ServerResponse(refusal))
            if ["temporarily_unavailable", "server_error", "slow_down"].contains(&refusal.error().as_ref()) =>
        {
            Err(AccountError::ProviderDown)
        }
        // Providers differ on the code for a revoked token. A wrong secret is the owner's to mend, and costs no account.
        Err(RequestTokenError::ServerResponse(refusal))
            if *refusal.error() != BasicErrorResponseType::InvalidClient =>
        {
            Err(AccountError::NotAccepted)
        }
        Err(error) => Err(explain(error)),
    }
}

/// A reply that can't be read may hold a token, so nothing of it is kept.
fn explain(error: BasicRequestTokenError<AccountError>) -> AccountError {
    match error {
        RequestTokenError::ServerResponse(refusal) => refused_with(refusal.error().as_ref()),
        RequestTokenError::Request(error) => error,
        RequestTokenError::Parse(..) | RequestTokenError::Other(_) => {
            AccountError::Refused("the provider's reply holds no token".into())
        }
    }
}

/// An OAuth error code may come by way of the browser, so little of it is passed on.
pub(super) fn refused_with(code: &str) -> AccountError {
    let letters = code.chars().filter(|letter| letter.is_ascii_alphabetic() || *letter == '_');
    AccountError::Refused(letters.take(LONGEST_ERROR_CODE).collect())
}

/// Sends the library's requests with askback's own client.
struct Sender(reqwest::Client);

impl<'c> oauth2::AsyncHttpClient<'c> for Sender {
    type Error = AccountError;
    type Future = futures_util::future::BoxFuture<'c, Result<HttpResponse, AccountError>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            let request = request.try_into().map_err(|_| AccountError::ProviderDown)?;
            let (status, body) = send(&self.0, request).await?;
            let mut response = HttpResponse::new(in_standard_form(&body).unwrap_or(body));
            *response.status_mut() = status;
            Ok(response)
        })
    }
}

/// Some providers quote `expires_in` or leave `token_type` out, which the library refuses.
fn in_standard_form(body: &[u8]) -> Option<Vec<u8>> {
    let mut reply: serde_json::Map<String, serde_json::Value> = serde_json::from_slice(body).ok()?;
    if let Some(seconds) = reply.get("expires_in").and_then(|given| given.as_str()?.parse::<u64>().ok()) {
        reply.insert("expires_in".into(), seconds.into());
    }
    reply.entry("token_type").or_insert("bearer".into());
    serde_json::to_vec(&reply).ok()
}

/// The status and the body of a reply that is not an outage.
pub(super) async fn send(
    http: &reqwest::Client,
    request: reqwest::Request,
) -> Result<(http::StatusCode, Vec<u8>), AccountError> {
    let mut response = http.execute(request).await.map_err(|error| match outbound::is_about_certificate(&error) {
        true => AccountError::Refused("the provider's certificate is not trusted".into()),
        false => AccountError::ProviderDown,
    })?;
    let status = response.status();
    let body = outbound::body_within(&mut response, LONGEST_REPLY).await.ok().flatten();
    let body = body.filter(|_| !status.is_server_error() && status != http::StatusCode::TOO_MANY_REQUESTS);
    Ok((status, body.ok_or(AccountError::ProviderDown)?))
}
