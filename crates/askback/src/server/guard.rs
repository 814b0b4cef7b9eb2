//! Admits a request: it is meant for this server, comes from no other site's page, and has a user.

use std::{net::IpAddr, sync::Arc};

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

use super::{Problem, Tokens};
use crate::user::User;

/// Who may come in.
pub struct Guard {
    /// None with `--no-auth`, when everyone is the owner.
    pub tokens: Option<Tokens>,
    /// The server listens on loopback, so any other host name means that a page has rebound its own name to us.
    pub loopback: bool,
}

pub(super) async fn admit(
    State(guard): State<Arc<Guard>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    guard.check_site(request.headers())?;
    let user = guard.user(request.headers())?;
    request.extensions_mut().insert(user);
    Ok(next.run(request).await)
}

impl Guard {
    fn check_site(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if self.loopback && !host.parse::<Authority>().is_ok_and(|authority| is_loopback(authority.host())) {
            return Err(Problem::new(StatusCode::FORBIDDEN, "This server answers only to localhost."));
        }
        let is_ours =
            |origin: &str| origin.split_once("://").is_some_and(|(_, origin)| origin.eq_ignore_ascii_case(host));
        if headers.get_all(ORIGIN).iter().any(|origin| !origin.to_str().is_ok_and(is_ours)) {
            return Err(Problem::new(StatusCode::FORBIDDEN, "Pages from another origin may not call this server."));
        }
        Ok(())
    }

    fn user(&self, headers: &HeaderMap) -> Result<User, Problem> {
        let Some(tokens) = &self.tokens else { return Ok(User::owner()) };
        let unauthorized = |detail| Problem::new(StatusCode::UNAUTHORIZED, detail);
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let (_, token) = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or_else(|| unauthorized("Send a token, as `Authorization: Bearer TOKEN`."))?;
        tokens.user(token.trim()).cloned().ok_or_else(|| unauthorized("This token is not one of this server's."))
    }
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}
