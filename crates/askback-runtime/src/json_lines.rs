//! Reads JSON-RPC messages, one a line, and holds no more of a line than its limit.

use std::io::{self, Cursor};

use askback_core::nesting::Nesting;
use futures_util::stream;
use rmcp::{ErrorData, model::RequestId};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio_util::io::StreamReader;

/// Room for a message's id and method, without its parameters or result.
const LONGEST_ENVELOPE: usize = 1024;
const BUFFER_BYTES: usize = 64 << 10;

/// What a line may be.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The most bytes in a line.
    pub bytes: usize,
    /// How deeply its JSON may nest.
    pub depth: usize,
    /// A line that goes on past this many bytes ends the input.
    pub skipped: usize,
}

/// One line of input.
pub enum Line {
    /// It is within the limits.
    Whole(Vec<u8>),
    /// It is past a limit. The text completes "The message ...".
    Refused(String, Envelope),
}

/// What could be made out of a message that was refused.
#[derive(Default, Deserialize)]
pub struct Envelope {
    id: Option<RequestId>,
    method: Option<IgnoredAny>,
}

impl Envelope {
    /// Its id, if it is a request.
    pub fn request(&self) -> Option<RequestId> {
        self.id.clone().filter(|_| self.method.is_some())
    }

    /// If it is a response, a line to take its place, so that its request is not left waiting.
    pub fn failure(&self, message: String) -> Option<Vec<u8>> {
        let id = self.id.as_ref().filter(|_| self.method.is_none())?;
        let error = ErrorData::internal_error(message, None);
        Some(format!("{}\n", json!({"jsonrpc": "2.0", "id": id, "error": error})).into())
    }
}

/// `input`, with each line replaced by what `pass` gives for it.
pub fn screened(
    input: impl AsyncRead + Send + Unpin + 'static,
    bounds: Bounds,
    pass: impl Fn(Line) -> Option<Vec<u8>> + Send + 'static,
) -> impl AsyncRead + Send + Unpin + 'static {
    let start = (BufReader::with_capacity(BUFFER_BYTES, input), pass);
    let lines = stream::try_unfold(start, move |(mut input, pass)| async move {
        let line = next_line(&mut input, bounds).await?;
        io::Result::Ok(line.map(|line| (Cursor::new(pass(line).unwrap_or_default()), (input, pass))))
    });
    StreamReader::new(Box::pin(futures_util::StreamExt::fuse(lines)))
}

async fn next_line(input: &mut BufReader<impl AsyncRead + Unpin>, bounds: Bounds) -> io::Result<Option<Line>> {
    let (mut line, mut length, mut nesting) = (Vec::new(), 0, Nesting::default());
    // The top level alone, with each list and object in it left empty. An id often comes last.
    let mut envelope = Vec::new();
    while length <= bounds.skipped {
        let buffered = input.fill_buf().await?;
        let Some(piece) = buffered.split_inclusive(|byte| *byte == b'\n').next() else { return Ok(None) };
        for byte in piece {
            let before = nesting.depth;
            nesting.count(*byte);
            if (before <= 1 || nesting.depth <= 1) && envelope.len() < LONGEST_ENVELOPE {
                envelope.push(*byte);
            }
        }
        let (taken, has_ended) = (piece.len(), piece.ends_with(b"\n"));
        length += taken - usize::from(has_ended);
        if length <= bounds.bytes {
            line.extend_from_slice(piece);
        }
        input.consume(taken);
        let excess = match has_ended {
            false => continue,
            true if length > bounds.bytes => format!("is longer than {} bytes", bounds.bytes),
            true if nesting.deepest > bounds.depth => format!("nests deeper than {} levels", bounds.depth),
            true => return Ok(Some(Line::Whole(line))),
        };
        return Ok(Some(Line::Refused(excess, serde_json::from_slice(&envelope).unwrap_or_default())));
    }
    Err(io::Error::other("a line has no end"))
}
