//! Where this server is reached, and which other sites' pages may use it.

use std::{net::IpAddr, sync::Arc, time::Duration};

use askback_runtime::outbound::web_address;
use axum::{
    Router,
    http::{
        HeaderMap, HeaderName, StatusCode,
        header::{HOST, ORIGIN, RETRY_AFTER, WWW_AUTHENTICATE},
        uri::Authority,
    },
};
use tower_http::cors::{AllowHeaders, AllowMethods, CorsLayer};
use url::Url;

use super::{Problem, Shared};

/// How long a browser may rely on a preflight.
const PREFLIGHT_LIFE: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Site {
    /// The server listens on loopback, so any other host name means that a page has rebound its own name to us.
    pub loopback: bool,
    /// Where users reach the server, when that is through a proxy.
    pub public: Option<Origin>,
    /// The sites that may call this server from a page, and frame it.
    pub allowed: Vec<Origin>,
}

/// A scheme, a host and a port, as a browser writes them.
#[derive(Clone)]
pub struct Origin {
    url: Url,
    text: Arc<str>,
}

/// Where a request's client reaches this server, with no slash at the end.
#[derive(Clone)]
pub struct Base(pub Arc<str>);

/// Where the question with this id is answered, on the server at `base`.
pub fn page_url(base: &str, question_id: &str) -> String {
    format!("{base}/questions/{question_id}")
}

impl std::str::FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = web_address(text).ok_or("it must begin with https:// or http://")?;
        let text = url.origin().ascii_serialization();
        // It goes into a content security policy, where `*`, `;` and `,` have meanings.
        if !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:/[]".contains(&byte)) {
            return Err("it must name one host, with no wildcard");
        }
        if url.as_str().strip_suffix('/') != Some(&text) {
            return Err("it can have a host and a port, but no path, query or user");
        }
        Ok(Self { url, text: text.into() })
    }
}

impl Origin {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_loopback(&self) -> bool {
        self.url.host_str().is_some_and(is_loopback)
    }
}

impl Site {
    /// Refuses a request that is meant for another host, or comes from another site's page.
    pub(super) fn check(&self, headers: &HeaderMap) -> Result<Base, Problem> {
        let authority = authority(headers);
        let is_known = |name: &str| {
            let public = self.public.as_ref().and_then(|public| public.url.host_str());
            is_loopback(name) || public.is_some_and(|public| public.eq_ignore_ascii_case(name))
        };
        if self.loopback && !authority.as_ref().is_some_and(|authority| is_known(authority.host())) {
            return Err(Problem::new(
                StatusCode::FORBIDDEN,
                "This server answers only to localhost, and to its --public-url.",
            ));
        }
        let host = authority.as_ref().map_or("", Authority::as_str);
        let is_welcome = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, origin)| origin.eq_ignore_ascii_case(host))
                || self.public.iter().chain(&self.allowed).any(|known| known.as_str() == origin)
        };
        if headers.get_all(ORIGIN).iter().any(|origin| !origin.to_str().is_ok_and(is_welcome)) {
            return Err(Problem::new(
                StatusCode::FORBIDDEN,
                "Pages from another origin may not call this server, unless --allow-origin names it.",
            ));
        }
        Ok(Base(self.public.as_ref().map_or_else(|| format!("http://{host}").into(), |public| public.text.clone())))
    }

    /// The port in the browser's address bar. A proxy may put each replica's own in `Host`.
    pub(super) fn port(&self, headers: &HeaderMap) -> Option<u16> {
        self.public.as_ref().map_or_else(|| authority(headers)?.port_u16(), |public| public.url.port())
    }

    /// Whether the browser speaks HTTPS, to a proxy.
    pub(super) fn is_https(&self, headers: &HeaderMap) -> bool {
        let says = |name| headers.get(name).map(|value| value.as_bytes().starts_with(b"https"));
        let is_public_https = self.public.as_ref().is_some_and(|public| public.url.scheme() == "https");
        says("x-forwarded-proto") == Some(true) || says("origin").unwrap_or(is_public_https)
    }

    /// The sources of a `frame-ancestors` directive.
    pub fn framers(&self) -> String {
        match self.allowed.is_empty() {
            true => "'none'".into(),
            false => self.allowed.iter().map(Origin::as_str).collect::<Vec<_>>().join(" "),
        }
    }

    /// Lets the allowed sites' pages call these routes.
    pub(super) fn with_cors(&self, routes: Router<Shared>) -> Router<Shared> {
        if self.allowed.is_empty() {
            return routes;
        }
        let origins: Vec<_> = self.allowed.iter().filter_map(|origin| origin.as_str().parse().ok()).collect();
        let of_mcp = ["mcp-session-id", "mcp-protocol-version"].map(HeaderName::from_static);
        // MCP's `Mcp-Param-*` headers are named by each tool, so no list of request headers would be whole.
        let layer = CorsLayer::new()
            .allow_headers(AllowHeaders::mirror_request())
            .allow_methods(AllowMethods::mirror_request())
            .allow_credentials(true)
            .expose_headers([of_mcp, [WWW_AUTHENTICATE, RETRY_AFTER]].concat())
            .max_age(PREFLIGHT_LIFE);
        // A preflight's method is one that no route has, so that refusal must be inside the layer.
        routes.method_not_allowed_fallback(async || Problem::wrong_method()).layer(layer.allow_origin(origins))
    }
}

fn authority(headers: &HeaderMap) -> Option<Authority> {
    headers.get(HOST)?.to_str().ok()?.parse().ok()
}

pub(super) fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}
