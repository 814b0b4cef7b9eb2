//! Finds a request's user: by a token, a service's word, the company's provider or a cookie.

use std::time::{Duration, Instant};

use askback_runtime::{
    store::{Store, StoredToken},
    submit::{Refusal, Runtime},
    user::User,
};
use axum::http::{HeaderMap, StatusCode, header::AUTHORIZATION};

use super::{
    Oidc, Problem, Tokens,
    cookies::{Ground, Pass},
    recent::Recent,
    tokens::STORED_PREFIX,
};

/// How long a stored token or a session is trusted before the store is asked again.
pub const RECHECK: Duration = Duration::from_secs(2);
const USER_HEADER: &str = "askback-user";

/// The ways in which someone can be a user here.
pub struct Users {
    /// None with `--no-auth`, when everyone is the owner.
    listed: Option<Tokens>,
    /// False for a process that serves only its owner's pages.
    takes_stored: bool,
    pub(super) oidc: Option<Oidc>,
    owners: Vec<User>,
    stored: Recent<StoredToken>,
    sessions: Recent<bool>,
}

/// Whom a request is made for.
#[derive(Clone)]
pub struct Visitor {
    pub user: User,
    /// What the provider calls them. It is only ever shown, to themselves.
    name: Option<String>,
    /// They may see the insights.
    pub is_owner: bool,
    /// The hash of the token of the service that sent this request in their name.
    pub(super) service: Option<String>,
}

/// Whose a bearer token is.
pub(super) enum Holder {
    /// A user, and the token as the ground of a cookie.
    User(User, Ground),
    /// A service, and the token's hash.
    Service(String),
}

impl Visitor {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.user.id())
    }
}

impl Users {
    pub fn new(listed: Option<Tokens>, oidc: Option<Oidc>, owners: Vec<User>) -> Self {
        Self { listed, takes_stored: true, oidc, owners, stored: Recent::default(), sessions: Recent::default() }
    }

    /// The users of these tokens, and no others.
    pub(super) fn only(listed: Tokens) -> Self {
        Self { takes_stored: false, ..Self::new(Some(listed), None, Vec::new()) }
    }

    pub(super) async fn visitor(&self, headers: &HeaderMap, runtime: &Runtime) -> Result<Visitor, Problem> {
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
        let visitor = match token {
            _ if self.listed.is_none() => self.in_person(User::owner()),
            None => self.by_cookie(headers, runtime).await?,
            Some(token) => match (self.holder(token, &runtime.store).await?, &self.oidc) {
                (Some(Holder::User(user, _)), _) => self.in_person(user),
                (Some(Holder::Service(hash)), _) => {
                    return Ok(Visitor {
                        user: named_user(headers)?,
                        name: None,
                        is_owner: false,
                        service: Some(hash),
                    });
                }
                (None, Some(oidc)) if token.contains('.') => self.in_person(oidc.bearer(token.trim()).await?),
                (None, _) => return Err(unknown_token()),
            },
        };
        match headers.contains_key(USER_HEADER) {
            true => Err(Problem::new(
                StatusCode::FORBIDDEN,
                "Only a service token may send Askback-User. `askback token add NAME --service` makes one.",
            )),
            false => Ok(visitor),
        }
    }

    fn in_person(&self, user: User) -> Visitor {
        Visitor { is_owner: self.owners.contains(&user), user, name: None, service: None }
    }

    /// None unless askback itself gave out or was given this token.
    pub(super) async fn holder(&self, token: &str, store: &Store) -> Result<Option<Holder>, Refusal> {
        let hash = Tokens::hash(token);
        if let Some(user) = self.listed.as_ref().and_then(|listed| listed.user(&hash)) {
            return Ok(Some(Holder::User(user.clone(), Ground::Listed(hash))));
        }
        if !token.trim().starts_with(STORED_PREFIX) {
            return Ok(None);
        }
        Ok(self.stored_token(&hash, store).await?.map(|token| match token.is_service {
            true => Holder::Service(hash),
            false => Holder::User(User::new(&token.name), Ground::Stored(hash)),
        }))
    }

    /// One of this user's listed tokens.
    pub(super) fn ground_of(&self, user: &User) -> Option<Ground> {
        self.listed.as_ref()?.hash_for(user).cloned().map(Ground::Listed)
    }

    /// A miss is not remembered, so a new token works at once and guesses fill no memory.
    async fn stored_token(&self, hash: &str, store: &Store) -> Result<Option<StoredToken>, Refusal> {
        let known = self.stored.get(hash);
        if known.is_some() || !self.takes_stored {
            return Ok(known);
        }
        let until = Instant::now() + RECHECK;
        Ok(store.token(hash).await?.inspect(|token| self.stored.keep(hash, token.clone(), until)))
    }

    async fn by_cookie(&self, headers: &HeaderMap, runtime: &Runtime) -> Result<Visitor, Problem> {
        for pass in Pass::all(headers, &runtime.sealer) {
            if self.honours(&pass, &runtime.store).await? {
                let visitor = Visitor { name: pass.name, ..self.in_person(pass.user) };
                return Ok(Visitor {
                    is_owner: visitor.is_owner && !matches!(pass.ground, Ground::Service(_)),
                    ..visitor
                });
            }
        }
        Err(Problem::new(StatusCode::UNAUTHORIZED, "Send a token, as `Authorization: Bearer TOKEN`."))
    }

    async fn honours(&self, pass: &Pass, store: &Store) -> Result<bool, Refusal> {
        let stands = match &pass.ground {
            Ground::Listed(hash) => self.listed.as_ref().and_then(|listed| listed.user(hash)) == Some(&pass.user),
            Ground::Stored(hash) | Ground::Service(hash) => self.stored_token(hash, store).await?.is_some(),
            Ground::Provider(_) => self.oidc.as_ref().and_then(Oidc::ground) == Some(&pass.ground),
        };
        if !stands {
            return Ok(false);
        }
        if let Some(is_live) = self.sessions.get(&pass.session) {
            return Ok(is_live);
        }
        let until = Instant::now() + RECHECK;
        let is_live = store.has_session(&pass.session).await?;
        self.sessions.keep(&pass.session, is_live, until);
        Ok(is_live)
    }

    /// Ends the sessions whose cookies this browser holds, and so any copies of them.
    pub(super) async fn sign_out(&self, headers: &HeaderMap, runtime: &Runtime) -> Result<(), Refusal> {
        for pass in Pass::all(headers, &runtime.sealer) {
            if self.honours(&pass, &runtime.store).await? {
                runtime.store.end_session(&pass.session).await?;
                self.sessions.keep(&pass.session, false, Instant::now() + RECHECK);
            }
        }
        Ok(())
    }
}

pub(super) fn unknown_token() -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, "This token is not one of this server's.")
}

fn named_user(headers: &HeaderMap) -> Result<User, Problem> {
    let mut names = headers.get_all(USER_HEADER).iter().map(|name| str::from_utf8(name.as_bytes()));
    let (Some(Ok(name)), None) = (names.next(), names.next()) else {
        return Err(Problem::bad_request("A service token must name its user, in one Askback-User header in UTF-8."));
    };
    match User::checked(name) {
        // A service's user may happen to have this name, and must not get the operator's records and secrets.
        Ok(user) if user == User::owner() => Err(Problem::new(
            StatusCode::FORBIDDEN,
            "Askback-User can't be `owner`, which is the name of whoever runs askback.",
        )),
        named => named.map_err(|fault| Problem::bad_request(format!("Askback-User can't be used: {fault}."))),
    }
}
