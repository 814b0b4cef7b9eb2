//! A toolset's `notify`: where approvers and requesters are told.

use std::fmt;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64};

use super::source::{one_of, refuse_keys, web_address};
use crate::{
    declaration::{self, Pointer, Report},
    request::{Env, expand},
};

/// How Standard Webhooks marks a secret.
const SECRET_PREFIX: &str = "whsec_";

/// One way to tell people.
#[derive(Clone, PartialEq)]
pub enum Notify {
    /// A post for each notification.
    Webhook {
        /// It may hold a credential.
        url: String,
        /// What each post is signed with.
        key: Option<Vec<u8>>,
    },
    /// A mail to each person whom a notification is for.
    Email {
        /// The mail server's URL. It may hold a password.
        server: String,
        /// The sender's address.
        from: String,
    },
}

impl Notify {
    pub(super) fn compile(declared: &declaration::Notify, env: Env, at: &Pointer, report: &mut Report) -> Option<Self> {
        match (&declared.webhook, &declared.email) {
            (Some(url), None) => {
                refuse_keys(&[("from", declared.from.is_some())], "`email`", at, report);
                let key = declared.secret.as_ref().and_then(|secret| key(secret, env, &at.join("secret"), report));
                Some(Self::Webhook { url: web_address(url, env, &at.join("webhook"), report)?, key })
            }
            (None, Some(server)) => {
                refuse_keys(&[("secret", declared.secret.is_some())], "`webhook`", at, report);
                let server = mail_server(server, env, &at.join("email"), report);
                let Some(from) = &declared.from else {
                    report.fault(&at.join("email"), "`email` needs `from`, the sender's address").on_key();
                    return None;
                };
                let from = expand(from, env, &at.join("from"), report)?.trim().to_owned();
                if !from.contains('@') {
                    report.fault(&at.join("from"), "this is not an email address");
                }
                Some(Self::Email { server: server?, from })
            }
            _ => one_of("an entry of `notify`", ["webhook", "email"], at, report),
        }
    }
}

/// Receivers' libraries read a secret as Base64, with or without its prefix. Any other text is its own key.
fn key(secret: &str, env: Env, at: &Pointer, report: &mut Report) -> Option<Vec<u8>> {
    let secret = expand(secret, env, at, report)?.trim().to_owned();
    let decoded = BASE64.decode(secret.strip_prefix(SECRET_PREFIX).unwrap_or(&secret));
    if decoded.is_err() && secret.starts_with(SECRET_PREFIX) {
        report.fault(at, format!("what follows `{SECRET_PREFIX}` must be Base64"));
    }
    Some(decoded.unwrap_or_else(|_| secret.into_bytes())).filter(|key| !key.is_empty())
}

fn mail_server(source: &str, env: Env, at: &Pointer, report: &mut Report) -> Option<String> {
    let server = expand(source, env, at, report)?.trim().to_owned();
    if !url::Url::parse(&server).is_ok_and(|url| matches!(url.scheme(), "smtp" | "smtps") && url.has_host()) {
        let fault = report.fault(at, "this is not a URL that starts with smtp:// or smtps://");
        fault.help("it names the mail server, and a password in it must be percent-encoded");
    }
    Some(server)
}

impl fmt::Debug for Notify {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if matches!(self, Self::Webhook { .. }) { "Webhook" } else { "Email" })
    }
}
