//! Carries the model library's requests, so that replies can be cut off at a limit.
//!
//! The library reads a reply to its end, and takes no transport but a plain HTTP client. So that client is pointed at
//! this proxy, on a loopback port that answers only to a key held in memory.

use std::{error::Error, io, net::Ipv4Addr, sync::Arc, time::Duration};

use futures_util::StreamExt;
use genai::{ServiceTarget, resolver::Endpoint};
use http_body_util::BodyExt;
use hyper::{
    HeaderMap, Request, Response,
    body::Incoming,
    header::{CONTENT_TYPE, HOST, HeaderName, RETRY_AFTER},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use reqwest::{Body, Client, redirect::Policy};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use url::{Position, Url};

use crate::{random, seal};

const KEY: HeaderName = HeaderName::from_static("askback-proxy-key");
/// A stream wraps each word in an event, so it may be this many times as long as a reply.
const STREAM_ALLOWANCE: usize = 4;
/// The library reads an unfinished event again with each piece of it, so a longer one would take seconds.
const LONGEST_EVENT: usize = 512 << 10;
/// Accepting fails while the process is out of file descriptors, and trying again at once would spin.
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

/// A client of the library, and the model's address for it.
pub(super) struct LimitingProxy {
    pub client: genai::Client,
    pub target: ServiceTarget,
    _serving: AbortOnDropHandle<()>,
}

struct Forwarder {
    http: Client,
    origin: String,
    key_digest: Vec<u8>,
    longest_reply: usize,
}

impl LimitingProxy {
    pub async fn to(target: &ServiceTarget, longest_reply: usize) -> anyhow::Result<Self> {
        let (url, key) = (Url::parse(target.endpoint.base_url())?, random::secret());
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let credentials = &url[Position::BeforeUsername..Position::BeforeHost];
        let local = format!("http://{credentials}{}{}", listener.local_addr()?, &url[Position::BeforePath..]);
        let forwarder = Forwarder {
            // A redirect would carry the model's key and the user's words to another address.
            http: Client::builder().redirect(Policy::none()).build()?,
            origin: url.origin().ascii_serialization(),
            key_digest: seal::digest(&[key.as_bytes()]).to_vec(),
            longest_reply,
        };
        let http = Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0);
        let http = http.default_headers(HeaderMap::from_iter([(KEY, key.parse()?)])).build()?;
        Ok(Self {
            client: genai::Client::builder().with_reqwest(http).build()?,
            target: ServiceTarget { endpoint: Endpoint::from_owned(local), ..target.clone() },
            _serving: AbortOnDropHandle::new(tokio::spawn(Arc::new(forwarder).serve(listener))),
        })
    }
}

impl Forwarder {
    async fn serve(self: Arc<Self>, listener: TcpListener) {
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let forwarder = self.clone();
            let service = service_fn(move |request| forwarder.clone().forward(request));
            tokio::spawn(
                http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
            );
        }
    }

    /// An error breaks the connection, so the library sees a failed connection to the model as a failed connection of its own.
    async fn forward(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<Response<Body>, Box<dyn Error + Send + Sync>> {
        let (mut head, body) = request.into_parts();
        let key = head.headers.remove(KEY).ok_or("no key")?;
        if seal::digest(&[key.as_bytes()])[..] != self.key_digest[..] {
            return Err("another key".into());
        }
        head.headers.remove(HOST);
        let request = self.http.request(head.method, format!("{}{}", self.origin, head.uri)).headers(head.headers);
        let reply = request.body(body.collect().await?.to_bytes()).send().await?;
        let mut response = Response::builder().status(reply.status());
        for (name, value) in reply.headers().iter().filter(|(name, _)| [CONTENT_TYPE, RETRY_AFTER].contains(name)) {
            response = response.header(name, value);
        }
        let is_stream =
            reply.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"));
        let most = self.longest_reply.saturating_mul(if is_stream { STREAM_ALLOWANCE } else { 1 });
        let longest_event = if is_stream { most.min(LONGEST_EVENT) } else { most };
        let (mut length, mut event_length) = (0, 0);
        let pieces = reply.bytes_stream().map(move |piece| {
            let piece = piece.map_err(io::Error::other)?;
            length += piece.len();
            let ends_event = piece.windows(2).any(|pair| matches!(pair, b"\n\n" | b"\n\r"));
            event_length = if ends_event { 0 } else { event_length + piece.len() };
            if length > most || event_length > longest_event {
                log::warn!(bytes = if length > most { most } else { longest_event }; "model_reply_too_long");
                return Err(io::Error::other("too long"));
            }
            Ok(piece)
        });
        // hyper drops what it has yet to send when a body fails, unless it gets a turn to send it first.
        let pieces = pieces.then(async |piece| {
            if piece.is_err() {
                tokio::task::yield_now().await;
            }
            piece
        });
        Ok(response.body(Body::wrap_stream(pieces))?)
    }
}
