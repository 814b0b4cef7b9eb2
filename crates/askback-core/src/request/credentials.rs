//! Tells a credential from a setting that says where a request goes, by its name.
//!
//! Credentials are left out of digests, so that a new key does not make a new destination.

use heck::ToSnakeCase;
use url::Url;

/// What stands in a digest for a credential's value.
const PLACEHOLDER: &str = "credential";
/// Words that make a name a credential's.
const WORDS: [&str; 11] =
    ["auth", "authorization", "bearer", "cookie", "credential", "jwt", "key", "pass", "pat", "sig", "signature"];
/// Words that do so even at the end of a longer one: `PGPASSWORD`.
const ENDINGS: [&str; 7] = ["apikey", "accesskey", "passphrase", "passwd", "password", "secret", "token"];
/// A name that ends in one of these says where something is: `AUTH_URL`, `KEY_VAULT_NAME`.
const PLACES: [&str; 22] = [
    "account",
    "bucket",
    "dir",
    "domain",
    "endpoint",
    "env",
    "file",
    "folder",
    "host",
    "name",
    "namespace",
    "path",
    "port",
    "prefix",
    "project",
    "realm",
    "region",
    "server",
    "tenant",
    "uri",
    "url",
    "user",
];
/// A key of one of these only names it: `PROJECT_KEY`.
const NAMED_BY_KEYS: [&str; 14] = [
    "board",
    "cache",
    "idempotency",
    "issue",
    "object",
    "org",
    "partition",
    "project",
    "queue",
    "repo",
    "routing",
    "space",
    "tenant",
    "workspace",
];

/// Whether a header, a query key or an environment variable of this name holds a credential.
pub(crate) fn is_credential(name: &str) -> bool {
    let name = name.to_snake_case();
    let words: Vec<_> = name.split('_').collect();
    if words.last().is_some_and(|last| PLACES.contains(last)) {
        return false;
    }
    words.iter().enumerate().any(|(at, word)| {
        let word = if WORDS.contains(word) { word } else { word.trim_end_matches('s') };
        let only_names = word == "key" && at > 0 && NAMED_BY_KEYS.contains(&words[at - 1]);
        (WORDS.contains(&word) && !only_names) || ENDINGS.iter().any(|ending| word.ends_with(ending))
    })
}

/// The value of an environment variable, with no credential in it. An address counts as one, whatever its name.
pub(crate) fn variable_without_credentials(name: &str, value: &str) -> String {
    if value.contains("://") {
        address_without_credentials(value)
    } else if is_credential(name) {
        PLACEHOLDER.to_owned()
    } else {
        value.to_owned()
    }
}

/// An address without its password, and without the credentials in its query. It may be a template, whose values stay.
pub(crate) fn address_without_credentials(address: &str) -> String {
    let (start, query) = address.split_once('?').unwrap_or((address, ""));
    let is_kept = |pair: &&str| match pair.split_once('=') {
        Some((key, value)) => !is_fixed_credential(key, value),
        None => !pair.is_empty(),
    };
    let query: Vec<_> = query.split('&').filter(is_kept).collect();
    let mut address = without_password(start);
    if !query.is_empty() {
        address.push('?');
        address.push_str(&query.join("&"));
    }
    address
}

/// `url` without its password, and without the query keys that are credentials or among `others`.
pub(super) fn url_without_credentials(url: &Url, others: &[String]) -> Url {
    let mut bare = url.clone();
    bare.set_password(None).ok();
    bare.set_query(None);
    for (key, value) in url.query_pairs() {
        if !is_credential(&key) && !others.iter().any(|other| *other == key) {
            bare.query_pairs_mut().append_pair(&key, &value);
        }
    }
    bare
}

/// Whether a declared header or query key is a credential. With an argument in it, as in `key={{ key }}`, it is not.
pub(super) fn is_fixed_credential(name: &str, source: &str) -> bool {
    is_credential(name) && !source.contains("{{") && !source.contains("{%")
}

fn without_password(address: &str) -> String {
    let stripped = || {
        let (scheme, rest) = address.split_once("://")?;
        let (sign_in, _) = rest.split('/').next()?.rsplit_once('@')?;
        let (user, _) = sign_in.split_once(':')?;
        Some(format!("{scheme}://{user}{}", &rest[sign_in.len()..]))
    };
    stripped().unwrap_or_else(|| address.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_credential_is_known_by_its_name() {
        for name in ["Authorization", "X-Api-Key-V2", "apiKey", "GITHUB_TOKEN", "PGPASSWORD", "AWS_ACCESS_KEY_ID"] {
            assert!(is_credential(name), "{name}");
        }
    }

    #[test]
    fn a_name_that_says_where_a_request_goes_is_no_credential() {
        for name in ["X-Tenant", "AUTH_URL", "KEYCLOAK_REALM", "JIRA_PROJECT_KEY", "KEY_VAULT_NAME", "X-Author"] {
            assert!(!is_credential(name), "{name}");
        }
    }

    #[test]
    fn an_address_keeps_all_but_its_credentials() {
        let address = "postgres://app:s3cret@db.test:5432/shop?sslmode=require&password=s3cret";
        assert_eq!(address_without_credentials(address), "postgres://app@db.test:5432/shop?sslmode=require");
    }
}
