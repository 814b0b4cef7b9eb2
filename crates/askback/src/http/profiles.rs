//! What is known of users besides their ids: read from a service's headers, and remembered between requests.

use std::time::Instant;

use askback_runtime::{
    Refusal,
    store::{Store, StoredToken},
    user::{Profile, User},
};
use axum::http::HeaderMap;
use serde_json::Value;

use super::{Problem, cache::ExpiringCache, users::RECHECK};

const NAME: &str = "Askback-Name";
const EMAIL: &str = "Askback-Email";
const GROUPS: &str = "Askback-Groups";
const CLAIMS: &str = "Askback-Claims";
/// The most groups that a user can be in. Providers stop at a few hundred.
pub(super) const MOST_GROUPS: usize = 1000;

/// The store's profiles, each trusted for as long as a token is.
pub(super) struct Profiles {
    store: Store,
    known: ExpiringCache<User>,
}

fn key(user: &User, source: &str) -> String {
    format!("{source} {}", user.id())
}

impl Profiles {
    pub fn new(store: Store) -> Self {
        Self { store, known: ExpiringCache::default() }
    }

    /// `user`, with what `source` last said of them.
    pub async fn last_seen(&self, user: User, source: &str) -> Result<User, Refusal> {
        let key = key(&user, source);
        if let Some(known) = self.known.get(&key) {
            return Ok(known);
        }
        let until = Instant::now() + RECHECK;
        let user = match self.store.profile(&user, source).await? {
            Some((profile, _)) => user.with_profile(profile),
            None => user,
        };
        self.known.keep(&key, user.clone(), until);
        Ok(user)
    }

    /// Saves the profile that `user` has, with its source's `notes`.
    pub async fn keep(&self, user: &User, notes: Value, may_approve: bool) -> Result<(), Refusal> {
        self.store.keep_profile(user, notes, may_approve).await?;
        if let Some(profile) = user.profile() {
            self.known.keep(&key(user, &profile.source), user.clone(), Instant::now() + RECHECK);
        }
        Ok(())
    }

    /// `user`, as a service's headers describe them. A request with none of those says nothing new of them.
    pub async fn described_by(&self, service: &StoredToken, user: User, headers: &HeaderMap) -> Result<User, Problem> {
        let Some(profile) = in_headers(headers, &service.id)? else { return Ok(user) };
        let user = user.with_profile(profile);
        if self.last_seen(User::new(user.id()), &service.id).await?.profile() != user.profile() {
            self.keep(&user, Value::Null, service.may_approve).await?;
        }
        Ok(user)
    }
}

fn in_headers(headers: &HeaderMap, source: &str) -> Result<Option<Profile>, Problem> {
    if ![NAME, EMAIL, GROUPS, CLAIMS].iter().any(|name| headers.contains_key(*name)) {
        return Ok(None);
    }
    let texts = |name: &str| {
        let all: Result<Vec<_>, _> = headers.get_all(name).iter().map(|it| str::from_utf8(it.as_bytes())).collect();
        all.map_err(|_| Problem::bad_request(format!("{name} must be in UTF-8.")))
    };
    let one = |name: &str| match texts(name)?[..] {
        [] | [""] => Ok(None),
        [text] => Ok(Some(text.trim().to_owned())),
        _ => Err(Problem::bad_request(format!("There can be only one {name} header."))),
    };
    let groups = texts(GROUPS)?.into_iter().flat_map(|list| list.split(',')).map(str::trim);
    let groups: Vec<_> = groups.filter(|group| !group.is_empty()).map(str::to_owned).collect();
    if groups.len() > MOST_GROUPS {
        return Err(Problem::bad_request(format!("{GROUPS} can name at most {MOST_GROUPS} groups.")));
    }
    let claims = one(CLAIMS)?.map(|claims| serde_json::from_str(&claims)).transpose();
    let claims =
        claims.map_err(|_| Problem::bad_request(format!("{CLAIMS} must be a JSON object.")))?.unwrap_or_default();
    let (name, email) = (one(NAME)?, one(EMAIL)?);
    Ok(Some(Profile { source: source.to_owned(), name, email, is_email_verified: true, groups, claims }))
}
