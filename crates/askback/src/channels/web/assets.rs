//! The built page, from inside the binary.

use std::sync::OnceLock;

use askback_core::language::Language;
use askback_runtime::seal;
use axum::{
    Router,
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::json;
use tower_http::compression::CompressionLayer;

use super::messages::{self, WebMessages};
use crate::{
    channels::language,
    http::{Origin, Problem, Shared, Site},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; \
    base-uri 'none'; form-action 'none'";

struct File {
    name: &'static str,
    media_type: &'static str,
    text: &'static str,
    tag: OnceLock<String>,
}

macro_rules! built {
    ($name:literal, $media_type:literal) => {
        File {
            name: $name,
            media_type: concat!($media_type, "; charset=utf-8"),
            text: include_str!(concat!("../../../assets/web/", $name)),
            tag: OnceLock::new(),
        }
    };
}

static FILES: [File; 9] = [
    built!("app.html", "text/html"),
    built!("chat.css", "text/css"),
    built!("chat.js", "text/javascript"),
    built!("icon.svg", "image/svg+xml"),
    built!("index.html", "text/html"),
    built!("licenses.txt", "text/plain"),
    built!("page.css", "text/css"),
    built!("page.html", "text/html"),
    built!("page.js", "text/javascript"),
];

fn named(name: &str) -> Option<&'static File> {
    FILES.iter().find(|file| file.name == name)
}

/// The page holds nothing of any user's, so it needs none.
pub fn router() -> Router<Shared> {
    let file = async |State(shared): State<Shared>, name: Option<Path<String>>, headers: HeaderMap| {
        let language = language::of_page(&shared, &headers);
        built_file(name.as_ref().map_or("index.html", |Path(name)| name), language, &shared.guard.site, &headers)
    };
    Router::new().route("/", get(file)).route("/assets/{name}", get(file)).layer(CompressionLayer::new())
}

/// The HTML of a page, with its messages in `language`.
pub fn built_page(name: &str, language: Language) -> Option<String> {
    Some(messages::page_in(language, named(name)?.text))
}

/// A file of the bundle, or a language's messages, such as `de.json`. A page is put into `language`.
pub fn built_file(name: &str, language: Language, site: &Site, request: &HeaderMap) -> Result<Response, Problem> {
    let absent = || Problem::new(StatusCode::NOT_FOUND, "There is no such file.");
    if let Some(code) = name.strip_suffix(".json") {
        let json = json!(WebMessages::of(code.parse().map_err(|_| absent())?)).to_string();
        return Ok(respond("application/json", &tag_of(&json), json.into(), site, request));
    }
    if name.ends_with(".html") {
        let html = built_page(name, language).ok_or_else(absent)?;
        let origins: Vec<_> = site.allowed.iter().map(Origin::as_str).collect();
        let html = html.replacen("{{allowed-origins}}", &origins.join(" "), 1);
        let page = respond("text/html; charset=utf-8", &tag_of(&html), html.into(), site, request);
        return Ok(([(header::VARY, "accept-language")], page).into_response());
    }
    let file = named(name).ok_or_else(absent)?;
    Ok(respond(file.media_type, file.tag.get_or_init(|| tag_of(file.text)), file.text.into(), site, request))
}

fn tag_of(text: &str) -> String {
    format!("W/\"{}\"", seal::digest_text(&[text.as_bytes()]))
}

fn respond(media_type: &str, tag: &str, body: Body, site: &Site, request: &HeaderMap) -> Response {
    let policy = format!("{POLICY}; frame-ancestors {}", site.framers());
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, &policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, tag),
    ];
    match request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, body).into_response(),
    }
}

#[test]
fn every_file_of_the_bundle_is_in_the_binary() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web")).unwrap() {
        let name = entry.unwrap().file_name();
        assert!(named(name.to_str().unwrap()).is_some(), "add {name:?} to FILES");
    }
}
