//! The built page, from inside the binary.

use axum::{
    Router,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tower_http::compression::CompressionLayer;

use crate::{
    seal,
    server::{Problem, Shared, Site},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; \
    base-uri 'none'; form-action 'none'";

#[derive(rust_embed::Embed)]
#[folder = "assets/web"]
struct Built;

/// The page holds nothing of any user's, so it needs none.
pub fn router() -> Router<Shared> {
    let file = async |State(shared): State<Shared>, name: Option<Path<String>>, headers: HeaderMap| {
        built_file(name.as_ref().map_or("index.html", |Path(name)| name), &shared.guard.site, &headers)
    };
    Router::new().route("/", get(file)).route("/assets/{name}", get(file)).layer(CompressionLayer::new())
}

pub fn built_text(name: &str) -> Option<String> {
    String::from_utf8(Built::get(name)?.data.into_owned()).ok()
}

pub fn built_file(name: &str, site: &Site, request: &HeaderMap) -> Result<Response, Problem> {
    let file = Built::get(name).ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "There is no such file."))?;
    let tag = format!("W/\"{}\"", seal::digest_text(&[&file.metadata.sha256_hash()]));
    let policy = format!("{POLICY}; frame-ancestors {}", site.framers());
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CONTENT_SECURITY_POLICY, &policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
    ];
    Ok(match request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, file.data.clone()).into_response(),
    })
}
