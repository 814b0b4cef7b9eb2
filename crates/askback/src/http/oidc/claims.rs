//! What a verified token says: which kind of token it is, and whose.

use std::time::Duration;

use askback_runtime::user::User;
use jiff::Timestamp;
use jsonwebtoken::Header;
use serde_json::{Map, Value};

use super::Fault;

/// The most characters of a name that are shown. It travels in the cookie.
const LONGEST_NAME: usize = 80;
/// OpenID Connect promises neither that these are unique, nor that a user can't choose them.
const CHOSEN_BY_USERS: [&str; 6] =
    ["name", "given_name", "family_name", "middle_name", "nickname", "preferred_username"];
/// Each of these counts only beside a `CLAIM_verified` that is true.
const NEED_VERIFYING: [&str; 2] = ["email", "phone_number"];

pub(super) struct Claims {
    /// Its header has the type of RFC 9068.
    is_typed_as_access: bool,
    values: Map<String, Value>,
}

pub(super) fn checked_user_claim(claim: &str) -> Result<String, &'static str> {
    match CHOSEN_BY_USERS.contains(&claim) {
        true => Err("users may choose that claim themselves, and so become each other; use sub, oid or email"),
        false => Ok(claim.into()),
    }
}

impl Claims {
    pub fn new(header: &Header, values: Map<String, Value>) -> Self {
        let is_typed_as_access = header.typ.as_ref().is_some_and(|kind| kind.to_lowercase().ends_with("at+jwt"));
        Self { is_typed_as_access, values }
    }

    fn text(&self, claim: &str) -> Option<&str> {
        self.values.get(claim)?.as_str().filter(|text| !text.is_empty())
    }

    /// Providers send a list of one as the item alone.
    fn list(&self, claim: &str) -> &[Value] {
        match self.values.get(claim) {
            Some(Value::Array(several)) => several,
            one => one.map_or(&[], std::slice::from_ref),
        }
    }

    /// An ID token tells one client who signed in, and grants nothing, whatever other audiences it lists.
    /// Few providers type their access tokens, so the rest are told apart by their claims.
    pub fn is_id_token(&self) -> bool {
        let has_any = |claims: &[&str]| claims.iter().any(|claim| self.values.contains_key(*claim));
        let says_so = self.text("typ") == Some("ID") || self.text("token_use") == Some("id");
        let grants = self.is_typed_as_access || has_any(&["scope", "scp"]);
        // Each of Entra's access tokens names the client that asked for it.
        let says_so = says_so || (self.is_from_entra() && !grants && !has_any(&["azp", "appid"]));
        let is_for_its_client = self.values.get("azp").is_some_and(|client| self.list("aud").contains(client));
        says_so || (!grants && (is_for_its_client || has_any(&["nonce", "at_hash", "c_hash", "events"])))
    }

    /// Whether this is the ID token that `client` asked for with `nonce`.
    pub fn answers(&self, client: &str, nonce: &str) -> bool {
        let is_ours = self.text("azp").map_or(self.list("aud").len() == 1, |party| party == client);
        is_ours && self.list("aud").iter().any(|audience| audience == client) && self.text("nonce") == Some(nonce)
    }

    /// Refuses an access token that is for none of `audiences`. `client` is askback's own id at the provider.
    pub fn check_audience(&self, audiences: &[String], client: Option<&str>) -> Result<(), Fault> {
        let mut accepted: Vec<_> = audiences.iter().map(String::as_str).collect();
        // Whichever of an application's URIs was asked for, Entra names it by its client id.
        if self.is_from_entra() && !audiences.is_empty() {
            accepted.extend(client.into_iter().chain(audiences.iter().filter_map(|uri| uri.strip_prefix("api://"))));
        }
        if self.list("aud").iter().filter_map(Value::as_str).any(|found| accepted.contains(&found)) {
            return Ok(());
        }
        let found: Vec<_> = self.list("aud").iter().map(Value::to_string).collect();
        let wanted = if audiences.is_empty() { "not set".to_owned() } else { audiences.join(", ") };
        Err(Fault::refused(format!(
            "it is meant for another audience: its `aud` is {}, and --oidc-audience is {wanted}",
            found.join(", ")
        )))
    }

    fn is_from_entra(&self) -> bool {
        self.text("tid").is_some() && matches!(self.text("ver"), Some("1.0" | "2.0"))
    }

    /// The claim that holds the user's subject. Okta's access tokens have the login in `sub`, and the subject in `uid`.
    fn subject_claim(&self) -> &'static str {
        if self.text("uid").is_some() && self.text("cid").is_some() { "uid" } else { "sub" }
    }

    /// The user whom `claim` identifies, or with none, the subject.
    pub fn user(&self, claim: Option<&str>) -> Result<User, Fault> {
        // Okta's ID tokens have no `uid`.
        let claim = claim.filter(|claim| *claim != "uid" || self.text("idp").is_none()).unwrap_or(self.subject_claim());
        let value = self.text(claim).ok_or_else(|| Fault::refused(format!("it has no `{claim}`")))?;
        let verified = self.values.get(&format!("{claim}_verified"));
        if NEED_VERIFYING.contains(&claim) && !verified.is_some_and(|flag| flag == true || flag == "true") {
            return Err(Fault::refused(format!("its `{claim}` is not verified")));
        }
        User::of_provider(value).map_err(|fault| Fault::refused(format!("its `{claim}` can't be used: {fault}")))
    }

    pub fn values(&self) -> &Map<String, Value> {
        &self.values
    }

    /// In seconds since 1970. A token that doesn't say counts as new.
    pub fn issued_at(&self) -> i64 {
        self.values.get("iat").and_then(Value::as_f64).map_or_else(|| Timestamp::now().as_second(), |at| at as i64)
    }

    /// What to call the user on their own screen.
    pub fn name(&self) -> Option<String> {
        let name = ["email", "preferred_username", "name"].into_iter().find_map(|claim| self.text(claim))?;
        Some(name.chars().take(LONGEST_NAME).collect())
    }

    pub fn time_left(&self) -> Duration {
        let expiry = self.values.get("exp").and_then(Value::as_f64).unwrap_or_default();
        Duration::try_from_secs_f64(expiry - Timestamp::now().as_second() as f64).unwrap_or_default()
    }
}
