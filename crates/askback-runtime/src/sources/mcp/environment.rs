//! What a command inherits from askback's environment: all but askback's own settings and credentials.

use std::{env, ffi::OsString};

/// askback's own variables that hold a credential.
const CREDENTIALS: [&str; 4] =
    ["ASKBACK_OIDC_CLIENT_SECRET", "ASKBACK_SECRET_KEY", "ASKBACK_TOKENS", "ASKBACK_UPSTREAM_HEADER"];
/// A shorter key is a stand-in such as `1` or `none`, which other variables may hold by chance.
const SHORTEST_CREDENTIAL: usize = 8;

/// The variables that a command inherits. `model_key` names the one that holds the key of askback's own model.
///
/// A provider's key that askback does not use is inherited, since a wrapped server may need it.
pub(super) fn inherited(model_key: Option<&str>) -> Vec<(OsString, OsString)> {
    let values = CREDENTIALS.into_iter().chain(model_key).filter_map(|name| env::var(name).ok());
    let credentials: Vec<_> = values.map(|value| value.trim().to_owned()).collect();
    let is_own = |(name, value): &(OsString, OsString)| {
        let name = name.to_string_lossy().to_uppercase();
        let value = value.to_string_lossy();
        let value = value.trim().trim_start_matches("Bearer ");
        let is_copy = value.len() >= SHORTEST_CREDENTIAL && credentials.iter().any(|credential| credential == value);
        name.starts_with("ASKBACK_") || model_key == Some(&name) || is_copy
    };
    env::vars_os().filter(|variable| !is_own(variable)).collect()
}
