//! MCP on standard input and output.

use std::{io, sync::Arc};

use rmcp::{
    ErrorData, RoleServer, ServiceExt,
    service::{RxJsonRpcMessage, ServerInitializeError, TxJsonRpcMessage},
    transport::{
        Transport,
        async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH},
        io::stdio_pipes,
    },
};
use serde::de::IgnoredAny;
use tokio::sync::mpsc;
use tokio_util::io::InspectReader;

use super::{AskWith, Server, link_id};
use crate::{agent::Agent, server::LocalPages};

/// The most parse errors that wait to be sent. A flood of bad lines gets no more.
const MOST_PENDING_ERRORS: usize = 16;

/// Serves one client, until it leaves.
pub async fn serve_stdio(agent: Arc<Agent>, ask_with: Option<AskWith>) -> anyhow::Result<()> {
    let (input, output) = stdio_pipes();
    let (report, errors) = mpsc::channel(MOST_PENDING_ERRORS);
    let inner = AsyncRwTransport::new_server(InspectReader::new(input, line_checker(report)), output);
    match Server::new(agent.runtime.clone(), ask_with, Some(LocalPages::new(agent)))
        .serve(WithParseErrors { inner, errors })
        .await
    {
        Ok(service) => drop(service.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

/// Takes the input piece by piece, and reports each line that is not JSON.
fn line_checker(report: mpsc::Sender<serde_json::Error>) -> impl FnMut(&[u8]) {
    let mut line = Vec::new();
    move |bytes| {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            if line.len() <= DEFAULT_MAX_LINE_LENGTH {
                line.extend_from_slice(piece);
            }
            if !piece.ends_with(b"\n") {
                continue;
            }
            let line = std::mem::take(&mut line);
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            // rmcp itself refuses a line that is too long.
            if !text.is_empty()
                && line.len() <= DEFAULT_MAX_LINE_LENGTH
                && let Err(error) = serde_json::from_slice::<IgnoredAny>(text)
            {
                report.try_send(error).ok();
            }
        }
    }
}

/// rmcp drops a line that is not JSON without a word, which leaves its sender waiting.
struct WithParseErrors<T> {
    inner: T,
    errors: mpsc::Receiver<serde_json::Error>,
}

impl<T: Transport<RoleServer, Error = io::Error>> Transport<RoleServer> for WithParseErrors<T> {
    type Error = io::Error;

    fn send(
        &mut self,
        mut message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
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
            };
            let error = ErrorData::parse_error(format!("Parse error: {error}"), None);
            // On a task of its own, because the caller may drop this future at any wait.
            tokio::spawn(self.inner.send(TxJsonRpcMessage::<RoleServer>::error(error, None))).await.ok()?.ok()?;
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.inner.close().await
    }
}
