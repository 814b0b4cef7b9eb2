//! MCP on standard input and output.

use std::{io, sync::Arc};

use askback_core::value::json::quote_long_numbers;
use askback_runtime::{
    Runtime,
    json_lines::{self, Bounds, Line},
};
use rmcp::{
    ErrorData, RoleServer, ServiceExt,
    service::{RxJsonRpcMessage, ServerInitializeError, TxJsonRpcMessage},
    transport::{Transport, async_rw::AsyncRwTransport, io::stdio_pipes},
};
use serde::de::IgnoredAny;
use tokio::sync::mpsc;

use super::{AskWith, Server, link_id};
use crate::http::LocalPages;

/// The most errors that wait to be sent. A flood of bad lines gets no more.
const MOST_PENDING_ERRORS: usize = 16;

type Outgoing = TxJsonRpcMessage<RoleServer>;

/// Serves one client, until it leaves, or askback is told to stop and its calls have been answered.
pub async fn serve_stdio(runtime: Arc<Runtime>, ask_with: Option<AskWith>, pages: LocalPages) -> anyhow::Result<()> {
    let (input, output) = stdio_pipes();
    let (report, errors) = mpsc::channel(MOST_PENDING_ERRORS);
    let bounds = Bounds { bytes: runtime.limits.max_body, depth: runtime.limits.max_depth, skipped: usize::MAX };
    let input = json_lines::screened(input, bounds, move |line| check(line, &report));
    let inner = AsyncRwTransport::new_server(input, output).with_max_line_length(usize::MAX);
    match Server::new(runtime.clone(), ask_with, Some(pages)).serve(Stdio { inner, errors, runtime }).await {
        Ok(service) => drop(service.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

/// What rmcp gets of a line. It would drop one that is not JSON without a word, which leaves its sender waiting.
fn check(line: Line, report: &mpsc::Sender<Outgoing>) -> Option<Vec<u8>> {
    let (error, id, stand_in) = match line {
        Line::Whole(line) => {
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            match serde_json::from_slice::<IgnoredAny>(text) {
                Err(error) if !text.is_empty() => {
                    (ErrorData::parse_error(format!("Parse error: {error}"), None), None, None)
                }
                _ => return Some(quote_long_numbers(&line).into_owned()),
            }
        }
        Line::Refused(excess, envelope) => {
            let message = format!("The message {excess}.");
            (ErrorData::invalid_request(message.clone(), None), envelope.request(), envelope.failure(message))
        }
    };
    report.try_send(Outgoing::error(error, id)).ok();
    stand_in
}

/// rmcp's transport, with the errors of lines that never reached it.
struct Stdio<T> {
    inner: T,
    errors: mpsc::Receiver<Outgoing>,
    runtime: Arc<Runtime>,
}

impl<T: Transport<RoleServer, Error = io::Error>> Transport<RoleServer> for Stdio<T> {
    type Error = io::Error;

    fn send(&mut self, mut message: Outgoing) -> impl Future<Output = io::Result<()>> + Send + 'static {
        link_id::remove_from_message(&mut message);
        self.inner.send(message)
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        loop {
            let error = tokio::select! {
                biased;
                Some(error) = self.errors.recv() => error,
                // At the end of the input, the errors in its last lines are still owed.
                message = self.inner.receive() => match message {
                    Some(message) => return Some(message),
                    None => self.errors.try_recv().ok()?,
                },
                // rmcp then sends the responses that are left.
                () = self.runtime.stopped() => return None,
            };
            // On a task of its own, because the caller may drop this future at any wait.
            tokio::spawn(self.inner.send(error)).await.ok()?.ok()?;
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.inner.close().await
    }
}
