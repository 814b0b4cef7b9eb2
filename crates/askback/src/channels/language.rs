//! The language that an HTTP request asks for.

use askback_core::language::Language;
use axum::http::{HeaderMap, header::ACCEPT_LANGUAGE};

use crate::http::{Problem, Shared};

/// The language that a request's body has `named`, or else its browser's.
pub(super) fn asked_for(named: Option<&str>, headers: &HeaderMap) -> Result<Option<Language>, Problem> {
    match named {
        Some(code) => code.parse().map(Some).map_err(|unknown| Problem::bad_request(format!("`language`: {unknown}."))),
        None => Ok(of_browser(headers)),
    }
}

/// The language of a web page: the browser's, or else the server's.
pub(super) fn of_page(shared: &Shared, headers: &HeaderMap) -> Language {
    of_browser(headers).unwrap_or(shared.agent.runtime.language)
}

/// None if the browser wants no language that askback speaks.
pub(super) fn of_browser(headers: &HeaderMap) -> Option<Language> {
    Language::accepted_in(headers.get(ACCEPT_LANGUAGE)?.to_str().ok()?)
}
