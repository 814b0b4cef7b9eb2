//! The request of an imported operation. It is built from data alone, so no text of a document is ever a template.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use url::Url;

use super::address::{self, ONLY_DOTS};
use super::credentials::url_without_credentials;
use super::files::{self, Part};
use super::headers::{ONE_LINE, has_control};
use super::identity::{any_user, by_name};
use super::style::{Refusal, Slot, Style};
use super::{Body, Prepared, RequestError, SourceHeaders, body};
use crate::declaration::Method;
use crate::digest::digest_of_value;
use crate::file::{self, FileInfo};
use crate::template::text_of;
use crate::value::{Arguments, OTHER_ARGUMENTS};

type Pairs = Vec<(String, String)>;

pub(crate) struct Operation {
    pub method: Method,
    pub server: Url,
    pub shared_headers: SourceHeaders,
    pub layout: Arc<Layout>,
}

/// Where each argument goes.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// Each value in the path, with the fixed text before it.
    pub path: Vec<(String, Slot)>,
    pub path_end: String,
    pub query: Vec<Slot>,
    pub headers: Vec<Slot>,
    pub cookies: Vec<Slot>,
    pub authorization: Option<Authorization>,
    pub content: Option<Content>,
    /// Set if it does not answer in JSON.
    pub accept: Option<String>,
}

/// The arguments that make the `Authorization` header.
#[derive(Debug)]
pub(crate) enum Authorization {
    Bearer(String),
    Basic { user: String, password: String },
}

/// A request's body.
#[derive(Debug)]
pub(crate) struct Content {
    pub media_type: String,
    pub encoding: Encoding,
    /// Its fields. One with no name is the whole body.
    pub slots: Vec<Slot>,
    /// What is sent for a required field that has no value: null, or an object with nothing in it.
    pub blanks: Vec<(String, Value)>,
    /// The slots of a multipart body that take files.
    pub files: Vec<Slot>,
    /// It also holds the keys that a caller passes beside its fields.
    pub takes_other_keys: bool,
    /// It is sent even with no fields.
    pub is_required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Encoding {
    Json,
    Form,
    Multipart,
    Text,
    /// The body is one file.
    File,
}

impl Operation {
    /// Without the source's headers and query keys that are credentials by their names, or are among `others`.
    pub(super) fn without_credentials(&self, others: &[String]) -> Self {
        Self {
            method: self.method,
            server: url_without_credentials(&self.server, others),
            shared_headers: self.shared_headers.without_credentials(others),
            layout: self.layout.clone(),
        }
    }

    /// A digest of all in it that no argument decides.
    pub(super) fn destination(&self) -> String {
        let path: Vec<_> = self.layout.path.iter().map(|(before, _)| before).chain([&self.layout.path_end]).collect();
        let server = self.server[..url::Position::AfterPath].trim_end_matches('/');
        let headers = by_name(self.shared_headers.fill(&any_user()).unwrap_or_default());
        digest_of_value(&json!([self.method.name(), server, self.server.query(), path, headers]))
    }

    pub(super) fn prepare(&self, arguments: &Arguments, sender: super::Sender<'_>) -> Result<Prepared, RequestError> {
        let mut url = self.address(arguments)?;
        let fixed: Pairs = url.query_pairs().into_owned().collect();
        let query = pairs(&self.layout.query, arguments, &fixed)?;
        let query: Pairs = self.server.query_pairs().into_owned().chain(query).collect();
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        let mut headers = self.headers(arguments, sender)?;
        let content = self.layout.content.as_ref().map(|content| content.fill(arguments)).transpose()?.flatten();
        let body = content.map(|(media_type, body)| {
            headers.retain(|(name, _)| !name.eq_ignore_ascii_case("content-type"));
            headers.push(("Content-Type".to_owned(), media_type));
            body
        });
        Ok(Prepared { method: self.method.name(), url, headers, body })
    }

    fn address(&self, arguments: &Arguments) -> Result<Url, RequestError> {
        let mut url = self.server[..url::Position::AfterPath].trim_end_matches('/').to_owned();
        let mut starts = Vec::new();
        for (before, slot) in &self.layout.path {
            let value = arguments.get(&slot.argument).unwrap_or(&Value::Null);
            if let Some((_, reason)) = address::step_fault(&text_of(value)) {
                return Err(refuse(&slot.argument, reason));
            }
            url.push_str(before);
            starts.push((url.len(), slot));
            url.push_str(&slot.text(value, address::escape).map_err(|reason| refuse(&slot.argument, &reason))?);
        }
        url.push_str(&self.layout.path_end);
        match starts.into_iter().find(|(start, _)| address::is_dots_at(&url, *start)) {
            Some((_, slot)) => Err(refuse(&slot.argument, ONLY_DOTS)),
            None => address::parse(&url),
        }
    }

    fn headers(&self, arguments: &Arguments, sender: super::Sender<'_>) -> Result<Pairs, RequestError> {
        let mut headers = self.shared_headers.fill(sender)?;
        for (slot, value) in given_and_not_null(&self.layout.headers, arguments) {
            let text = slot.text(value, str::to_owned).and_then(header_text);
            headers.push((slot.name.clone(), text.map_err(|reason| refuse(&slot.argument, &reason))?));
        }
        let accept = self.layout.accept.clone().filter(|_| !self.shared_headers.has("accept"));
        headers.extend(accept.map(|types| ("Accept".to_owned(), types)));
        if let Some(authorization) = &self.layout.authorization {
            headers.extend(authorization.fill(arguments)?.map(|value| ("Authorization".to_owned(), value)));
        }
        let shared = headers.iter().position(|(name, _)| name.eq_ignore_ascii_case("cookie"));
        let mut cookies: Vec<_> = shared.map(|index| headers.remove(index).1).into_iter().collect();
        for (slot, value) in given_and_not_null(&self.layout.cookies, arguments) {
            let own = slot.pairs(value).and_then(|own| own.iter().map(|pair| cookie(pair, &cookies)).collect());
            cookies.extend::<Vec<_>>(own.map_err(|reason| refuse(&slot.argument, &reason))?);
        }
        headers.extend((!cookies.is_empty()).then(|| ("Cookie".to_owned(), cookies.join("; "))));
        Ok(headers)
    }
}

impl Authorization {
    fn fill(&self, arguments: &Arguments) -> Result<Option<String>, RequestError> {
        let text = |name: &String| arguments.get(name).map(text_of);
        match self {
            Self::Bearer(token) => {
                let checked = text(token).map(header_text).transpose().map_err(|reason| refuse(token, &reason))?;
                Ok(checked.map(|token| format!("Bearer {token}")))
            }
            Self::Basic { user, password } => match text(user) {
                Some(name) if name.contains(':') => Err(refuse(user, "can't contain a colon")),
                name => Ok(name.map(|name| {
                    format!("Basic {}", STANDARD.encode(format!("{name}:{}", text(password).unwrap_or_default())))
                })),
            },
        }
    }
}

impl Content {
    /// Its `Content-Type` and itself, if there is anything to send.
    fn fill(&self, arguments: &Arguments) -> Result<Option<(String, Body)>, RequestError> {
        let mut present = given(&self.slots, arguments).peekable();
        let is_whole = self.slots.iter().any(|slot| slot.name.is_empty());
        let first = present.peek().map(|(_, value)| (*value).clone());
        let others = arguments.get(OTHER_ARGUMENTS).filter(|_| self.takes_other_keys).and_then(Value::as_object);
        let is_empty = first.is_none() && others.is_none() && given(&self.files, arguments).next().is_none();
        if is_empty && (is_whole || !self.is_required) {
            return Ok(None);
        }
        let body = match self.encoding {
            Encoding::Text => Body::Text(text_of(&first.unwrap_or_default())),
            Encoding::Json if is_whole => Body::Json(first.unwrap_or_default()),
            Encoding::Json => {
                let blanks = self.blanks.iter().cloned();
                let others = others.into_iter().flatten().map(|(key, value)| (key.clone(), value.clone()));
                let others: Vec<_> = others.collect();
                if others.iter().any(|(key, _)| self.slots.iter().any(|slot| slot.name == *key)) {
                    let message = "An argument has the backend's name for one of the parameters.".to_owned();
                    return Err(RequestError { field: None, message });
                }
                let own = present.map(|(slot, value)| (slot.name.clone(), value.clone()));
                Body::Json(blanks.chain(own).chain(others).collect())
            }
            Encoding::Form => body::form(pairs(&self.slots, arguments, &[])?),
            Encoding::Multipart => {
                let texts =
                    pairs(&self.slots, arguments, &[])?.into_iter().map(|(name, text)| (name, Part::Text(text)));
                let uploads = given_and_not_null(&self.files, arguments);
                let uploads = uploads.flat_map(|(slot, value)| files::parts_of(&slot.name, value));
                return Ok(Some(files::multipart(texts.chain(uploads).collect())));
            }
            Encoding::File => {
                let Some((own_type, body)) = first.as_ref().and_then(FileInfo::of).map(files::raw) else {
                    return Ok(None);
                };
                // A backend that asks for plain bytes may refuse any other label.
                let media_type = if self.media_type == file::ANY_BYTES { self.media_type.clone() } else { own_type };
                return Ok(Some((media_type, body)));
            }
        };
        Ok(Some((self.media_type.clone(), body)))
    }
}

fn given<'a>(slots: &'a [Slot], arguments: &'a Arguments) -> impl Iterator<Item = (&'a Slot, &'a Value)> {
    slots.iter().filter_map(|slot| Some((slot, arguments.get(&slot.argument)?)))
}

/// For headers and cookies, which have no way to say null.
fn given_and_not_null<'a>(slots: &'a [Slot], arguments: &'a Arguments) -> impl Iterator<Item = (&'a Slot, &'a Value)> {
    given(slots, arguments).filter(|(_, value)| !value.is_null())
}

/// An exploded object chooses its own keys, and none may pass for another parameter or for one of `fixed`.
fn pairs(slots: &[Slot], arguments: &Arguments, fixed: &[(String, String)]) -> Result<Pairs, RequestError> {
    let mut all = Pairs::new();
    for (slot, value) in given(slots, arguments) {
        let own = slot.pairs(value).map_err(|reason| refuse(&slot.argument, &reason))?;
        let is_taken = |key: &String| {
            slots.iter().map(|other| &other.name).chain(fixed.iter().map(|(key, _)| key)).any(|other| other == key)
        };
        if slot.style != Style::Deep && own.iter().any(|(key, _)| *key != slot.name && is_taken(key)) {
            return Err(refuse(&slot.argument, "has a key with the name of another parameter"));
        }
        all.extend(own);
    }
    Ok(all)
}

fn header_text(text: String) -> Result<String, Refusal> {
    match text {
        _ if has_control(&text) => Err(ONE_LINE.to_owned()),
        _ if text.trim() != text => Err("can't start or end with a space".to_owned()),
        _ => Ok(text),
    }
}

/// Servers differ on how a cookie is escaped, so one that would need it is refused.
fn cookie((name, text): &(String, String), earlier: &[String]) -> Result<String, Refusal> {
    let is_plain = |text: &str| text.chars().all(|letter| letter.is_ascii_graphic() && !"\";\\".contains(letter));
    let start = format!("{name}=");
    if !is_plain(name) || !is_plain(text) || name.contains('=') {
        Err("can only have ASCII characters, with no spaces, quotes, semicolons or backslashes".to_owned())
    } else if earlier.iter().flat_map(|cookies| cookies.split(';')).any(|other| other.trim().starts_with(&start)) {
        Err("would replace a cookie that is already set".to_owned())
    } else {
        Ok(start + text)
    }
}

fn refuse(argument: &str, reason: &str) -> RequestError {
    RequestError { field: Some(argument.to_owned()), message: format!("This value {reason}.") }
}
