//! What tells one request from another: where it goes, and what it would send. No credential is part of either.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use super::credentials::{address_without_credentials, is_fixed_credential, variable_without_credentials};
use super::{Body, Env, Plan, Prepared, Request, expand};
use crate::declaration::{self, Method, Pointer, Report};
use crate::digest::{digest_of_value, normalized_members};
use crate::user::User;

/// Stands for a piece of Jinja in a destination.
const ANY_VALUE: &str = "{}";

static JINJA: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?s)\{\{.*?\}\}|\{%.*?%\}").ok());

/// Stands for the user, so that a digest is the same for every user.
pub(super) fn any_user() -> User {
    User::new("user")
}

impl Request {
    /// A digest of its method, and of all in its URL, headers and body that no argument decides.
    pub(crate) fn destination(&self) -> &str {
        &self.destination
    }

    /// A digest of what would be sent for these arguments. None if they alone don't make a request.
    pub(crate) fn digest(&self, arguments: &Map<String, Value>) -> Option<String> {
        // A branch on a group or a claim could leave an argument out for a user with none, and make two requests look alike.
        if matches!(&*self.plan, Plan::Declared(parts) if parts.reads_people) {
            return None;
        }
        let prepared =
            self.plan_without_credentials.prepare(&normalized_members(arguments), (&any_user()).into()).ok()?;
        let Prepared { method, url, headers, body } = prepared;
        let url = self.onward_from(url);
        let mut query: Vec<_> = url.query_pairs().collect();
        // The sort is stable, so a list keeps its order.
        query.sort_by(|(one, _), (other, _)| one.cmp(other));
        let body = match body {
            Some(Body::Json(value)) => json!({ "json": value }),
            Some(Body::Text(text)) => json!({ "text": text }),
            Some(Body::Files(body)) => json!({ "files": body.outline }),
            None => Value::Null,
        };
        let address = [self.origin(), url.username(), url.path()];
        Some(digest_of_value(&json!([method, address, query, by_name(headers), body])))
    }
}

/// Headers in a form in which neither their order nor the case of their names matters.
pub(crate) fn by_name(headers: impl IntoIterator<Item = (String, String)>) -> Vec<(String, String)> {
    let mut headers: Vec<_> = headers.into_iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
    headers.sort();
    headers
}

/// `env`, with a placeholder for each credential.
pub(super) fn env_without_credentials(env: Env) -> impl Fn(&str) -> Option<String> {
    move |name| env(name).map(|value| variable_without_credentials(name, &value))
}

/// The declaration without the headers and query keys that are credentials.
pub(super) fn without_credentials(declared: &declaration::Request) -> declaration::Request {
    let mut bare = declared.clone();
    bare.url = bare.url.as_deref().map(address_without_credentials);
    if let Some(headers) = &mut bare.headers {
        headers.retain(|name, source| !is_fixed_credential(name, source));
    }
    if let Some(query) = &mut bare.query {
        query.retain(|key, value| !is_fixed_credential(key, &crate::value::text(value)));
    }
    bare
}

/// The destination of a declared request. `declared` must be [`without_credentials`].
pub(super) fn destination(declared: &declaration::Request, origin: &str, env: Env) -> String {
    // A variable in the path may be a token, or `SHOP_KEY`. To take it for a place costs a question at worst.
    let path = declared.url.as_deref().and_then(|url| url.split('?').next());
    let path = constants(&json!(path), &|name| env(name).map(|value| address_without_credentials(&value)));
    let headers = by_name(declared.headers.iter().flatten().map(|(name, source)| (name.clone(), source.clone())));
    let parts = json!({
        "method": declared.method.map(Method::name),
        "url": declared.url,
        "query": declared.query.clone().unwrap_or_default(),
        "headers": Value::from_iter(headers),
        "body": declared.body,
    });
    digest_of_value(&json!([origin, path, constants(&parts, &env_without_credentials(env))]))
}

/// What is left of declared data without its Jinja, and with each `${NAME}` replaced. None if nothing is.
fn constants(declared: &Value, env: Env) -> Option<Value> {
    match declared {
        Value::Null => None,
        Value::String(source) => {
            let text = JINJA.as_ref()?.replace_all(source.trim(), ANY_VALUE);
            // Its faults have been reported already.
            let expanded = expand(&text.replace("${}", "$${}"), env, &Pointer::default(), &mut Report::default());
            expanded.filter(|_| text != ANY_VALUE).map(Value::from)
        }
        Value::Array(items) => Some(items.iter().filter_map(|item| constants(item, env)).collect()),
        Value::Object(entries) => {
            let left = entries.iter().filter_map(|(key, value)| Some((key.clone(), constants(value, env)?)));
            Some(Map::from_iter(left)).filter(|left| !left.is_empty()).map(Value::Object)
        }
        _ => Some(declared.clone()),
    }
}
