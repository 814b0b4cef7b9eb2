//! Admits a request: it is meant for this server, comes from no other site's page, and has a user.

use std::net::IpAddr;

use axum::{
    extract::{Request, State},
    http::{
        HeaderMap, StatusCode,
        header::{AUTHORIZATION, HOST, ORIGIN},
        uri::Authority,
    },
    middleware::Next,
    response::Response,
};

use super::{Problem, Shared, Tokens, sign_in::Pass};
use crate::{runtime::Runtime, user::User};

/// Who may come in.
pub struct Guard {
    /// None with `--no-auth`, when everyone is the owner.
    pub tokens: Option<Tokens>,
    /// The server listens on loopback, so any other host name means that a page has rebound its own name to us.
    pub loopback: bool,
    /// Who may see the insights.
    pub owners: Vec<User>,
    /// Where users reach the server, when that is through a proxy.
    pub public_url: Option<url::Url>,
}

/// Where a request's client reaches this server, with no slash at the end.
#[derive(Clone)]
pub struct Base(pub std::sync::Arc<str>);

/// For the routes that sign a user in.
pub(super) async fn admit_anyone(
    State(shared): State<Shared>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    shared.guard.check_site(request.headers())?;
    Ok(next.run(request).await)
}

pub(super) async fn admit(State(shared): State<Shared>, mut request: Request, next: Next) -> Result<Response, Problem> {
    shared.guard.check_site(request.headers())?;
    let user = shared.guard.user(request.headers(), &shared.agent.runtime)?;
    let base = match &shared.guard.public_url {
        Some(url) => url.as_str().trim_end_matches('/').into(),
        None => {
            format!("http://{}", request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default())
                .into()
        }
    };
    request.extensions_mut().insert(Base(base));
    request.extensions_mut().insert(user);
    Ok(next.run(request).await)
}

impl Guard {
    fn check_site(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_known =
            |name: &str| is_loopback(name) || self.public_url.as_ref().and_then(url::Url::host_str) == Some(name);
        if self.loopback && !host.parse::<Authority>().is_ok_and(|authority| is_known(authority.host())) {
            return Err(Problem::new(
                StatusCode::FORBIDDEN,
                "This server answers only to localhost, and to its --public-url.",
            ));
        }
        let is_ours = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, origin)| origin.eq_ignore_ascii_case(host))
                || self.public_url.as_ref().is_some_and(|url| url.origin().ascii_serialization() == origin)
        };
        if headers.get_all(ORIGIN).iter().any(|origin| !origin.to_str().is_ok_and(is_ours)) {
            return Err(Problem::new(StatusCode::FORBIDDEN, "Pages from another origin may not call this server."));
        }
        Ok(())
    }

    pub fn user(&self, headers: &HeaderMap, runtime: &Runtime) -> Result<User, Problem> {
        let Some(tokens) = &self.tokens else { return Ok(User::owner()) };
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        if let Some((_, token)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            return self.bearer(token).map(|(user, _)| user);
        }
        let pass = Pass::of(headers, &runtime.sealer, |pass| tokens.user(&pass.token) == Some(&pass.user));
        pass.map(|pass| pass.user)
            .ok_or_else(|| Problem::new(StatusCode::UNAUTHORIZED, "Send a token, as `Authorization: Bearer TOKEN`."))
    }

    /// The token's user, and its hash.
    pub(super) fn bearer(&self, token: &str) -> Result<(User, String), Problem> {
        let hash = Tokens::hash(token);
        let user = self.tokens.as_ref().and_then(|tokens| tokens.user(&hash)).cloned();
        Ok((
            user.ok_or_else(|| Problem::new(StatusCode::UNAUTHORIZED, "This token is not one of this server's."))?,
            hash,
        ))
    }

    /// The hash of one of this user's tokens.
    pub(super) fn token_of(&self, user: &User) -> Option<String> {
        self.tokens.as_ref()?.hash_for(user).cloned()
    }
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}
