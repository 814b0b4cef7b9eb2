//! One streamed turn of a model: text as it comes, and then the tools that it wants called.

use std::time::Duration;

use askback_core::nesting::depth_of;
use futures_util::StreamExt;
use genai::chat::{ChatOptions, ChatRequest, ChatStream, ChatStreamEvent, StopReason, ToolCall};

use super::{Fault, Model};

/// The longest silence in a stream. A local model may read a long prompt for this long before its first word.
const SILENCE: Duration = Duration::from_secs(120);
/// The most events in one turn, which ends a model that never does.
const MOST_EVENTS: usize = 100_000;
/// The most bytes of text in one turn.
const LONGEST_TEXT: usize = 1 << 20;

/// All that the model said in one turn.
pub struct Speech {
    /// Its words for the user.
    pub text: String,
    /// The tools that it wants called.
    pub calls: Vec<ToolCall>,
    /// False if the text ran into the limit of tokens.
    pub is_whole: bool,
}

impl Model {
    /// Streams a turn. One that breaks off is a fault, so half a tool call is never run.
    pub async fn speak(&self, request: ChatRequest, on_text: impl Fn(&str)) -> Result<Speech, Fault> {
        let options = &ChatOptions::default().with_capture_content(true).with_capture_tool_calls(true);
        let request = &request;
        // The request's own fault shows only in the stream's first events, and only those are worth a retry.
        let open = |client: genai::Client, target| async move {
            let mut stream = client.exec_chat_stream(target, request.clone(), Some(options)).await?.stream;
            loop {
                match next(&mut stream).await? {
                    ChatStreamEvent::Start | ChatStreamEvent::Heartbeat => {}
                    event => return Ok((event, stream)),
                }
            }
        };
        let (mut event, mut stream) = self.connection.exchange_even_if_resting(SILENCE, open).await?;
        let mut text = String::new();
        for _ in 0..MOST_EVENTS {
            match event {
                ChatStreamEvent::Chunk(chunk) if text.len() + chunk.content.len() > LONGEST_TEXT => break,
                ChatStreamEvent::Chunk(chunk) => {
                    on_text(&chunk.content);
                    text.push_str(&chunk.content);
                }
                ChatStreamEvent::End(end) => {
                    let reason = end.captured_stop_reason.clone();
                    let mut calls = end.captured_into_tool_calls().unwrap_or_default();
                    // Some servers send no text at all for a call with no arguments.
                    for call in calls.iter_mut().filter(|call| call.fn_arguments == "") {
                        call.fn_arguments = serde_json::Map::new().into();
                    }
                    let is_whole = !matches!(reason, Some(StopReason::MaxTokens(_)));
                    let is_too_deep = |call: &ToolCall| depth_of(&call.fn_arguments) > self.connection.limits.max_depth;
                    return match reason {
                        _ if calls.iter().any(is_too_deep) => Err(Fault::Malformed),
                        Some(StopReason::ContentFilter(_)) => Err(Fault::Refused),
                        // A proxy may close a broken stream tidily. Only the model gives a reason.
                        None => Err(Fault::CutOff),
                        _ if !is_whole && (!calls.is_empty() || text.trim().is_empty()) => Err(Fault::CutOff),
                        _ if calls.is_empty() && text.trim().is_empty() => Err(Fault::Malformed),
                        _ => Ok(Speech { text, calls, is_whole }),
                    };
                }
                _ => {}
            }
            event = next(&mut stream)
                .await
                .map_err(|fault| if fault == Fault::TimedOut { fault } else { Fault::CutOff })?;
        }
        Err(Fault::CutOff)
    }
}

async fn next(stream: &mut ChatStream) -> Result<ChatStreamEvent, Fault> {
    let event = tokio::time::timeout(SILENCE, stream.next()).await.map_err(|_| Fault::TimedOut)?;
    event.ok_or(Fault::CutOff)?.map_err(|error| match error {
        // The library boxes an HTTP error inside the stream's own.
        genai::Error::WebStream { error, .. } => {
            error.downcast::<genai::Error>().map_or(Fault::Unreachable, |error| (*error).into())
        }
        error => error.into(),
    })
}
