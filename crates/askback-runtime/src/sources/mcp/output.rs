//! What a server that askback started writes: its messages, within limits, and its standard error, made safe to show.

use std::borrow::Cow;

use askback_core::{secret::Scrubber, value::json::quote_large_numbers};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader},
    process::{ChildStderr, ChildStdout},
};

use crate::{
    json_lines::{self, Bounds, Line},
    limits::Limits,
    printable::printable,
};

/// A reply up to this many times the limit fails its own call alone. A longer one may never end, so it ends the
/// connection.
const SKIPPED_REPLIES: usize = 4;
/// A longer line of standard error is broken in pieces.
const LONGEST_LINE: u64 = 64 << 10;

pub(super) fn messages(output: ChildStdout, limits: Limits) -> impl AsyncRead + Send + Unpin {
    let skipped = limits.max_reply.saturating_mul(SKIPPED_REPLIES);
    let bounds = Bounds { bytes: limits.max_reply, depth: limits.max_depth, skipped };
    json_lines::screened(output, bounds, |line| match line {
        Line::Whole(line) => Some(match super::tasks::without_tools_that_need_them(&line) {
            Some(listing) => (listing + "\n").into_bytes(),
            None => keep_digits_of_result(line),
        }),
        Line::Refused(excess, envelope) => envelope.failure(format!("its reply {excess}")),
    })
}

/// Only a tool's result is changed. In a list of tools, a large number is a bound in a schema, and must stay a number.
fn keep_digits_of_result(line: Vec<u8>) -> Vec<u8> {
    let is_result = || {
        serde_json::from_slice::<serde_json::Value>(&line)
            .is_ok_and(|message| !message["result"]["structuredContent"].is_null())
    };
    match quote_large_numbers(&line) {
        Cow::Owned(quoted) if is_result() => quoted,
        _ => line,
    }
}

/// Copies its standard error to askback's. A server may quote what a user sent it.
pub(super) async fn copy_standard_error(errors: ChildStderr, scrubber: Scrubber) {
    let mut errors = BufReader::new(errors);
    let mut line = Vec::new();
    while (&mut errors).take(LONGEST_LINE).read_until(b'\n', &mut line).await.is_ok_and(|length| length > 0) {
        let text = scrubber.text(String::from_utf8_lossy(line.trim_ascii_end()).into_owned());
        crate::standard_error::write(format!("{}\n", printable(&text)).as_bytes());
        line.clear();
    }
}
