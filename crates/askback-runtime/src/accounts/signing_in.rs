//! A user's visit to a backend's provider: an authorization code, with PKCE.
//!
//! All that the way back needs is sealed in `state`, for that user alone, so any replica can finish what another began.

use jiff::{SignedDuration, Timestamp};
use oauth2::{AuthUrl, ClientId, CsrfToken, PkceCodeChallenge, Scope, basic::BasicClient};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    Account, AccountError, Accounts, Backend, discovery,
    grants::{self, Client},
    log_failure,
};
use crate::{seal::digest_text, user::User};

/// How long a user has at the provider.
const ATTEMPT_LIFE: SignedDuration = SignedDuration::from_mins(15);

/// One visit to a provider.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    /// The question that asked for it.
    pub question_id: String,
    /// A digest of the account's name and host. The toolset may change while the user is away.
    backend: String,
    client: Client,
    issuer: Option<String>,
    verifier: String,
    until: Timestamp,
}

/// What a provider sends the browser back with.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Callback {
    state: String,
    code: String,
    error: Option<String>,
    iss: Option<String>,
}

fn binding(user: &User) -> [&[u8]; 2] {
    [b"backend sign-in", user.id().as_bytes()]
}

fn digest_of(backend: Backend<'_>) -> String {
    digest_text(&[backend.host.as_bytes(), backend.sign_in.account_name().as_bytes()])
}

impl Accounts {
    /// Where to send the user's browser. It will come back to `redirect_url`.
    pub(crate) async fn begin(
        &self,
        user: &User,
        backend: Backend<'_>,
        question_id: &str,
        redirect_url: &str,
    ) -> Result<Url, AccountError> {
        let log = |error: &AccountError| log_failure(backend, error);
        let provider = discovery::provider_of(self.http()?, backend).await.inspect_err(log)?;
        let client = discovery::client_at(self.http()?, &provider, backend, redirect_url).await.inspect_err(log)?;
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let attempt = Attempt {
            question_id: question_id.to_owned(),
            backend: digest_of(backend),
            client,
            issuer: provider.issuer,
            verifier: verifier.into_secret(),
            until: Timestamp::now() + ATTEMPT_LIFE,
        };
        let unusable = || AccountError::Refused("the request to the provider could not be made".into());
        let state = self.sealer.seal(&attempt, &binding(user)).map_err(|_| unusable())?;
        let endpoint = AuthUrl::new(provider.authorization_endpoint).map_err(|_| unusable())?;
        let scopes = if backend.sign_in.scopes.is_empty() { &provider.scopes } else { &backend.sign_in.scopes };
        let library = BasicClient::new(ClientId::new(attempt.client.id)).set_auth_uri(endpoint);
        let request = library
            .authorize_url(|| CsrfToken::new(state))
            .set_pkce_challenge(challenge)
            .add_scopes(scopes.iter().cloned().map(Scope::new))
            .add_extra_param("redirect_uri", redirect_url);
        let resource = attempt.client.resource.iter();
        Ok(resource.fold(request, |request, url| request.add_extra_param("resource", url)).url().0)
    }

    /// None unless this user began the visit that `callback` ends.
    pub(crate) fn attempt_of(&self, user: &User, callback: &Callback) -> Option<Attempt> {
        self.sealer.open(&callback.state, &binding(user))
    }

    /// Fetches the user's tokens, and keeps them.
    pub(crate) async fn finish(
        &self,
        user: &User,
        backend: Backend<'_>,
        attempt: Attempt,
        callback: &Callback,
        redirect_url: &str,
    ) -> Result<(), AccountError> {
        let is_from_another =
            callback.iss.as_ref().zip(attempt.issuer.as_ref()).is_some_and(|(named, own)| named != own);
        let tokens = match callback.error.as_deref() {
            Some("access_denied") => Err(AccountError::NotAllowed),
            Some("server_error" | "temporarily_unavailable") => Err(AccountError::ProviderDown),
            Some(code) => Err(grants::refused_with(code)),
            None if is_from_another => Err(AccountError::Refused("another provider answered".into())),
            None if attempt.until <= Timestamp::now() || attempt.backend != digest_of(backend) => {
                Err(AccountError::Refused("it took too long".into()))
            }
            None => {
                let grant = [callback.code.as_str(), &attempt.verifier, redirect_url];
                grants::redeem(self.http()?, &attempt.client, backend.sign_in, grant).await
            }
        };
        let tokens = tokens.inspect_err(|error| log_failure(backend, error))?;
        let sealed = self.seal(user, backend, &Account { client: attempt.client, tokens, refreshing_until: None })?;
        Ok(self.store.keep_secret(user, backend.host, &backend.sign_in.account_name(), &sealed).await?)
    }
}
