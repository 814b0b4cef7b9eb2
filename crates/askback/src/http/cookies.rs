//! The cookie by which a browser is known, and how cookies are read and written.

use askback_runtime::{seal::Sealer, submit::Refusal, user::User};
use axum::http::{HeaderMap, HeaderName, header};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Shared;

/// How long a browser stays signed in by a token.
const LIFE: SignedDuration = SignedDuration::from_hours(14 * 24);
/// askback is not told when a provider or a service drops a user, so what they vouch for lasts a working day.
const VOUCHED_LIFE: SignedDuration = SignedDuration::from_hours(12);
const PREFIX: &str = "askback-";
const BINDING: &[&[u8]] = &[b"cookie"];

pub(super) type SetCookie = (HeaderName, String);

/// What the cookie holds, sealed.
#[derive(Serialize, Deserialize)]
pub(super) struct Pass {
    pub user: User,
    pub name: Option<String>,
    pub ground: Ground,
    pub session: String,
    until: Timestamp,
}

/// What a pass was given for. When that goes, so does the pass.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Ground {
    /// The hash of the first token, or of one in `ASKBACK_TOKENS`.
    Listed(String),
    /// The hash of a user's token in the store.
    Stored(String),
    /// The hash of the token of a service that vouched for the user.
    Service(String),
    /// A hash of the provider's settings.
    Provider(String),
}

impl Pass {
    /// The request's passes that have not expired.
    pub fn all(headers: &HeaderMap, sealer: &Sealer) -> Vec<Self> {
        let ours = read(headers).filter(|(name, _)| name.starts_with(PREFIX));
        let passes = ours.filter_map(|(_, text)| sealer.open::<Self>(text, BINDING));
        passes.filter(|pass| Timestamp::now() < pass.until).collect()
    }

    /// Starts a session, in place of any that the browser had.
    pub async fn give(
        shared: &Shared,
        request: &HeaderMap,
        user: User,
        name: Option<String>,
        ground: Ground,
    ) -> Result<SetCookie, Refusal> {
        let runtime = &shared.agent.runtime;
        shared.guard.users.sign_out(request, runtime).await?;
        let life = if matches!(ground, Ground::Service(_) | Ground::Provider(_)) { VOUCHED_LIFE } else { LIFE };
        let until = Timestamp::now() + life;
        let pass = Self { user, name, ground, session: runtime.store.start_session(until).await?, until };
        Ok(Self::cookie(shared, request, &runtime.sealer.seal(&pass, BINDING).map_err(|_| Refusal::Crashed)?, life))
    }

    pub async fn take_back(shared: &Shared, request: &HeaderMap) -> Result<SetCookie, Refusal> {
        shared.guard.users.sign_out(request, &shared.agent.runtime).await?;
        Ok(Self::cookie(shared, request, "", SignedDuration::ZERO))
    }

    /// Cookies don't keep ports apart, so each installation, and each of its ports, has a name of its own.
    fn cookie(shared: &Shared, request: &HeaderMap, text: &str, life: SignedDuration) -> SetCookie {
        let port = shared.guard.site.port(request).map(|port| format!("-{port}")).unwrap_or_default();
        write(shared, request, &format!("{PREFIX}{}{port}", shared.agent.runtime.sealer.name()), text, "/", life)
    }
}

/// The names and values of a request's cookies.
pub(super) fn read(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    // Another application on this host may have a cookie that is not ASCII, and it comes on the same line.
    let cookies = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    cookies.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
}

pub(super) fn write(
    shared: &Shared,
    request: &HeaderMap,
    name: &str,
    text: &str,
    path: &str,
    life: SignedDuration,
) -> SetCookie {
    let site = &shared.guard.site;
    let has = |name, value: &str| request.get(name).is_some_and(|given| given == value);
    // Browsers say nothing of a frame on the requests of its scripts, so the chat says it itself.
    let is_embedded = has("sec-fetch-dest", "iframe")
        || has("askback-framed", "true")
        || (has("sec-fetch-site", "cross-site") && has("sec-fetch-mode", "cors"));
    let reach = match () {
        // Only such a cookie is sent inside another site's page, and it is sent inside no other.
        () if is_embedded && !site.allowed.is_empty() => "SameSite=None; Partitioned; Secure",
        () if site.is_https(request) => "SameSite=Lax; Secure",
        () => "SameSite=Lax",
    };
    (header::SET_COOKIE, format!("{name}={text}; Path={path}; Max-Age={}; HttpOnly; {reach}", life.as_secs()))
}
