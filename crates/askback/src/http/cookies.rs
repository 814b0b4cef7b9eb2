//! The cookie by which a browser is known, and how cookies are read and written.

use askback_runtime::{Refusal, seal::Sealer, user::User};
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

/// A browser's session, as its sealed cookie holds it. Cookies outlive an upgrade, so the names in it never change.
#[derive(Serialize, Deserialize)]
pub(super) struct Session {
    #[serde(rename = "session")]
    pub id: String,
    #[serde(rename = "user")]
    user_id: String,
    /// What the provider calls the user.
    pub name: Option<String>,
    #[serde(rename = "ground")]
    pub signed_in_with: SignedInWith,
    until: Timestamp,
}

/// The credential that started a session. The session ends when that is revoked or changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum SignedInWith {
    /// The hash of the first token, or of one in `ASKBACK_TOKENS`.
    #[serde(rename = "Listed")]
    ListedToken(String),
    /// The hash of a user's token in the store.
    #[serde(rename = "Stored")]
    StoredToken(String),
    /// The hash of the token of a service that vouched for the user.
    #[serde(rename = "Service")]
    ServiceToken(String),
    /// A hash of the provider's settings.
    Provider(String),
}

impl Session {
    /// The sessions in the request's cookies that have not expired.
    pub fn all(headers: &HeaderMap, sealer: &Sealer) -> Vec<Self> {
        let ours = read(headers).filter(|(name, _)| name.starts_with(PREFIX));
        let sessions = ours.filter_map(|(_, text)| sealer.open::<Self>(text, BINDING));
        sessions.filter(|session| Timestamp::now() < session.until).collect()
    }

    /// Its user, with no profile.
    pub fn user(&self) -> User {
        User::new(&self.user_id)
    }

    /// Starts a session, in place of any that the browser had.
    pub async fn start(
        shared: &Shared,
        request: &HeaderMap,
        user: User,
        name: Option<String>,
        signed_in_with: SignedInWith,
    ) -> Result<SetCookie, Refusal> {
        let users = &shared.guard.users;
        users.sign_out(request).await?;
        let life = match signed_in_with {
            SignedInWith::ServiceToken(_) | SignedInWith::Provider(_) => VOUCHED_LIFE,
            SignedInWith::ListedToken(_) | SignedInWith::StoredToken(_) => LIFE,
        };
        let until = Timestamp::now() + life;
        let id = users.store.start_session(until).await?;
        let session = Self { id, user_id: user.id().into(), name, signed_in_with, until };
        let sealed = users.sealer.seal(&session, BINDING).map_err(|_| Refusal::Crashed)?;
        Ok(Self::cookie(shared, request, &sealed, life))
    }

    /// Ends the browser's sessions, and clears its cookie.
    pub async fn end(shared: &Shared, request: &HeaderMap) -> Result<SetCookie, Refusal> {
        shared.guard.users.sign_out(request).await?;
        Ok(Self::cookie(shared, request, "", SignedDuration::ZERO))
    }

    /// Cookies don't keep ports apart, so each installation, and each of its ports, has a name of its own.
    fn cookie(shared: &Shared, request: &HeaderMap, text: &str, life: SignedDuration) -> SetCookie {
        let port = shared.guard.site.port(request).map(|port| format!("-{port}")).unwrap_or_default();
        write(shared, request, &format!("{PREFIX}{}{port}", shared.guard.users.sealer.name()), text, "/", life)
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
    let reach = if is_embedded && !site.allowed.is_empty() {
        // Inside another site's page, browsers send only a partitioned cookie. They send it under no other site.
        "SameSite=None; Partitioned; Secure"
    } else if site.is_https(request) {
        "SameSite=Lax; Secure"
    } else {
        "SameSite=Lax"
    };
    (header::SET_COOKIE, format!("{name}={text}; Path={path}; Max-Age={}; HttpOnly; {reach}", life.as_secs()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cookie_of_the_first_release_still_opens() {
        let sealer = Sealer::new("a key that is long enough to seal with").unwrap();
        for credential in ["Listed", "Stored", "Service", "Provider"] {
            let content = json!({
                "user": "ann", "name": null, "ground": {credential: "hash"}, "session": "id", "until": Timestamp::MAX,
            });
            let cookie = format!("askback-key={}", sealer.seal(&content, &[b"cookie"]).unwrap());
            let sessions = Session::all(&HeaderMap::from_iter([(header::COOKIE, cookie.parse().unwrap())]), &sealer);
            assert_eq!(sessions[0].user(), User::new("ann"));
            assert_eq!(json!(sessions[0]), content);
        }
    }
}
