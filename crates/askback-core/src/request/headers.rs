//! A request's headers, to which no value can add another.

use std::sync::Arc;

use super::credentials::is_credential;
use super::identity::env_without_credentials;
use super::text::{Compiler, Text};
use super::{Env, RequestError};
use crate::declaration::{Pointer, Report};
use crate::template::{Scope, text_of};

pub(super) const ONE_LINE: &str = "must be one line, with no control characters";
/// Headers that decide where a request goes, or how its body is read.
const FIXED: [&str; 4] = ["host", "content-type", "content-length", "transfer-encoding"];

#[derive(Default)]
pub(super) struct Headers(Vec<(String, Text)>);

/// The headers that a source sends with every operation.
#[derive(Clone, Default)]
pub struct SourceHeaders {
    sent: Arc<Headers>,
    /// What digests are made from.
    without_credentials: Arc<Headers>,
}

impl SourceHeaders {
    pub(crate) fn compile<'a>(
        declared: impl Iterator<Item = (&'a String, &'a String)> + Clone,
        env: Env,
        at: &Pointer,
        report: &mut Report,
    ) -> Self {
        let sent = Headers::compile(declared.clone(), at, &mut Compiler::for_source(env, report));
        let others = declared.filter(|(name, _)| !is_credential(name));
        let bare_env = env_without_credentials(env);
        let bare = Headers::compile(others, at, &mut Compiler::for_source(&bare_env, &mut Report::default()));
        Self { sent: Arc::new(sent), without_credentials: Arc::new(bare) }
    }

    /// Without those that are credentials by their names, or are among `others`.
    pub(super) fn without_credentials(&self, others: &[String]) -> Self {
        let is_kept = |name: &str| !others.iter().any(|other| other.eq_ignore_ascii_case(name));
        let kept = self.without_credentials.0.iter().filter(|(name, _)| is_kept(name));
        let kept = Arc::new(Headers(kept.cloned().collect()));
        Self { sent: kept.clone(), without_credentials: kept }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.sent.0.is_empty()
    }

    /// Whether one of them has this name.
    pub fn has(&self, name: &str) -> bool {
        self.sent.0.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// Their names and values for this sender.
    pub fn fill<'a>(&self, sender: impl Into<super::Sender<'a>>) -> Result<Vec<(String, String)>, RequestError> {
        self.sent.fill(&sender.into().in_templates())
    }
}

pub(crate) fn is_header_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(letter))
}

pub(super) fn has_control(text: &str) -> bool {
    text.contains(char::is_control)
}

impl Headers {
    pub fn compile<'a>(
        declared: impl Iterator<Item = (&'a String, &'a String)>,
        at: &Pointer,
        compiler: &mut Compiler,
    ) -> Self {
        let mut headers: Vec<(String, Text)> = Vec::new();
        for (name, source) in declared {
            let at = at.join(name);
            if !is_header_name(name) {
                compiler.report.fault(&at, format!("`{name}` can't be a header's name")).on_key();
            } else if headers.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
                compiler.report.fault(&at, format!("`{name}` is given twice")).on_key();
            }
            let Some(text) = compiler.text(source.trim(), &at) else { continue };
            if !text.is_fixed() && FIXED.contains(&name.to_lowercase().as_str()) {
                compiler.report.fault(&at, format!("`{name}` can't depend on a value"));
            } else if text.environment.values().any(|value| has_control(text_of(value).trim()))
                || (text.is_fixed() && has_control(source.trim()))
            {
                compiler.report.fault(&at, format!("a header, with its environment variables, {ONE_LINE}"));
            }
            headers.push((name.clone(), text));
        }
        Self(headers)
    }

    /// The declared media type, in lower case and without its parameters.
    pub fn content_type(&self) -> Option<String> {
        let (_, text) = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case("content-type"))?;
        Some(text_of(&text.fill(&Scope::new()).ok()??).split(';').next()?.trim().to_lowercase())
    }

    pub fn fill(&self, scope: &Scope) -> Result<Vec<(String, String)>, RequestError> {
        let mut headers = Vec::new();
        for (name, text) in &self.0 {
            // A header has no way to say null.
            let Some(value) = text.fill(scope)?.filter(|value| !value.is_null()) else { continue };
            let whole = text_of(&value);
            let value = whole.trim().to_owned();
            // HTTP drops the space around a header's value, so the backend would get other text than was given.
            let is_cut = |given: &str| {
                (given != given.trim_start() && whole.starts_with(given))
                    || (given != given.trim_end() && whole.ends_with(given))
            };
            if text.values(scope).any(|(_, given)| is_cut(&given)) {
                return Err(text.refuse(scope, is_cut, "can't start or end with a space or a line break"));
            }
            if has_control(&value) {
                return Err(text.refuse(scope, has_control, ONE_LINE));
            }
            if name.eq_ignore_ascii_case("cookie") {
                let adds_a_cookie = |value: &str| value.contains(';');
                let mut read = text.template.reads().iter().filter_map(|name| scope.get(name));
                if read.any(|value| adds_a_cookie(&text_of(value))) {
                    return Err(text.refuse(scope, adds_a_cookie, "can't contain a semicolon"));
                }
            }
            headers.push((name.clone(), value));
        }
        Ok(headers)
    }
}
