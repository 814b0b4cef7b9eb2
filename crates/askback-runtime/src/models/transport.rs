//! HTTP to a model's server: the client, and replies and streams that are read only as far as the limits allow.

use std::{io, time::Duration};

use askback_core::{nesting::Nesting, value::json};
use futures_util::{
    Stream, StreamExt, TryStreamExt, future,
    stream::{self, BoxStream},
};
use reqwest::{
    Client, Response,
    header::{CONTENT_TYPE, HeaderMap},
};
use serde_json::Value;
use sse_stream::SseStream;
use tokio::{io::AsyncBufReadExt, sync::OnceCell, time::timeout};
use tokio_util::{bytes::Bytes, io::StreamReader};
use url::Url;

use super::{Fault, endpoint::Endpoint, server_error::ServerError};
use crate::{
    limits::Limits,
    outbound::{self, Redirects},
};

/// The longest silence in a stream. A local model may read a long prompt for this long before its first word.
pub(super) const SILENCE: Duration = Duration::from_secs(120);
/// A stream wraps each word in an event, so it may be this many times as long as a reply.
const STREAM_ALLOWANCE: usize = 4;
/// The levels of JSON that a provider's format puts around what the model wrote.
const WRAPPING_DEPTH: usize = 8;
/// The most bytes of an error's body that are read.
const LONGEST_ERROR: usize = 256 << 10;

/// Why a request brought no answer.
#[derive(Debug)]
pub(super) enum NoAnswer {
    /// The server said why.
    Server(ServerError),
    /// askback found it out.
    Fault(Fault),
}

impl From<Fault> for NoAnswer {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// The connections to one server.
pub(super) struct Transport {
    /// Built on first use, because loading the system's certificates would slow every start.
    client: OnceCell<Client>,
    is_local: bool,
    headers: HeaderMap,
    pub limits: Limits,
}

impl Transport {
    pub fn new(endpoint: &Endpoint, limits: Limits) -> Self {
        let mut headers = endpoint.format.wire().headers();
        if let Some((name, value)) = endpoint.key_header() {
            headers.insert(name, value);
        }
        Self { client: OnceCell::new(), is_local: endpoint.is_local(), headers, limits }
    }

    /// Posts `body`, or gets `url` if there is none. Only a success is handed back.
    pub async fn send(&self, url: Url, body: Option<&Value>) -> Result<Response, NoAnswer> {
        let client = self.client().await?;
        let request = match body {
            Some(body) => client.post(url).json(body),
            None => client.get(url),
        };
        let mut response = request.headers(self.headers.clone()).send().await.map_err(|_| Fault::Unreachable)?;
        if response.status().is_success() {
            return Ok(response);
        }
        let most = self.limits.max_reply.min(LONGEST_ERROR);
        let body = outbound::body_within(&mut response, most).await.ok().flatten().unwrap_or_default();
        let body = self.parse(&body).unwrap_or_default();
        let retry_after = outbound::retry_after(response.headers());
        Err(NoAnswer::Server(ServerError::of_reply(response.status().as_u16(), retry_after, &body)))
    }

    async fn client(&self) -> Result<&Client, Fault> {
        let is_local = self.is_local;
        let build = move || {
            // A redirect would carry the model's key and the user's words to another address.
            let builder = outbound::client(Redirects::Never);
            if is_local { builder.no_proxy() } else { builder }.build().ok()
        };
        let built = async || tokio::task::spawn_blocking(build).await.ok().flatten().ok_or(Fault::Unreachable);
        self.client.get_or_try_init(built).await
    }

    /// The JSON of a reply that comes in one piece.
    pub async fn whole(&self, mut response: Response) -> Result<Value, NoAnswer> {
        let most = self.limits.max_reply;
        let body = outbound::body_within(&mut response, most).await.map_err(|_| Fault::CutOff)?;
        self.answer_in(&body.ok_or_else(|| too_long(most))?)
    }

    /// The JSON of each event of a stream.
    pub fn events(&self, response: Response, framing: Framing) -> impl Stream<Item = Result<Value, NoAnswer>> + Unpin {
        let bytes = bytes_within(response, self.limits.max_reply.saturating_mul(STREAM_ALLOWANCE));
        let texts = match framing {
            Framing::ServerSentEvents => data_of_events(bytes),
            Framing::Lines => lines(bytes),
        };
        texts.try_filter(|text| future::ready(!text.trim().is_empty())).map(|text| match text? {
            text if text.len() > self.limits.max_reply => Err(too_long(self.limits.max_reply).into()),
            text => self.answer_in(text.as_bytes()),
        })
    }

    /// Servers report errors under a successful status too, once they have begun to answer.
    fn answer_in(&self, text: &[u8]) -> Result<Value, NoAnswer> {
        let body = self.parse(text)?;
        ServerError::within(&body).map_or(Ok(body), |error| Err(NoAnswer::Server(error)))
    }

    fn parse(&self, text: &[u8]) -> Result<Value, Fault> {
        if Nesting::of(text).deepest > self.limits.max_depth + WRAPPING_DEPTH {
            return Err(Fault::Malformed);
        }
        json::parse(text).map_err(|_| Fault::Malformed)
    }
}

/// How a stream parts its events.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    ServerSentEvents,
    /// One JSON object a line.
    Lines,
}

/// Whether a server that was asked for a stream has answered in one piece.
pub(super) fn is_one_piece(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"))
}

/// What `work` gives, unless the server is silent for too long.
pub(super) async fn unless_silent<T>(work: impl Future<Output = T>) -> Result<T, Fault> {
    timeout(SILENCE, work).await.map_err(|_| Fault::TimedOut)
}

fn too_long(bytes: usize) -> Fault {
    log::warn!(bytes; "model_reply_too_long");
    Fault::CutOff
}

fn bytes_within(response: Response, most: usize) -> BoxStream<'static, io::Result<Bytes>> {
    let mut length = 0;
    let counted = response.bytes_stream().map(move |piece| {
        let piece = piece.map_err(io::Error::other)?;
        length += piece.len();
        if length > most { Err(io::Error::other(too_long(most))) } else { Ok(piece) }
    });
    counted.boxed()
}

fn data_of_events(bytes: BoxStream<'static, io::Result<Bytes>>) -> BoxStream<'static, Result<String, Fault>> {
    let data = SseStream::from_bytes_stream(bytes).map(|event| match event {
        Ok(event) => Ok(event.data.unwrap_or_default()),
        Err(sse_stream::Error::Body(_)) => Err(Fault::CutOff),
        Err(_) => Err(Fault::Malformed),
    });
    // Chat Completions ends with this, which is no JSON.
    data.try_take_while(|data| future::ready(Ok(data.trim() != "[DONE]"))).boxed()
}

fn lines(bytes: BoxStream<'static, io::Result<Bytes>>) -> BoxStream<'static, Result<String, Fault>> {
    let lines = stream::try_unfold(StreamReader::new(bytes).lines(), async |mut lines| {
        let line = lines.next_line().await.map_err(|_| Fault::CutOff)?;
        Ok(line.map(|line| (line, lines)))
    });
    lines.boxed()
}
