//! One call of another server's tool, from its first request to its result, in any version of MCP.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use askback_core::{nesting::depth_of, secret::Scrubber};
use rmcp::{
    RoleClient, ServiceError,
    model::{CallToolRequest, CallToolRequestParams, ClientRequest, ErrorCode, ServerResult},
    service::{PeerRequestOptions, RequestHandle},
    transport::streamable_http_client::StreamableHttpError,
};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use super::progress;
use crate::{
    actions::Effect,
    sources::mcp::{Event, Upstream, WantsCredentials},
    user::User,
};

/// The wait before a request is sent again to a server that wants it again and has no question.
const RETRY_WAIT: Duration = Duration::from_millis(200);
/// How long telling a server that its call is cancelled may take.
const CANCEL_TIMEOUT: Duration = Duration::from_millis(200);

/// A call that the server has yet to finish. Dropping it cancels its request.
pub(super) struct ServerCall {
    server: Arc<Upstream>,
    user: User,
    params: CallToolRequestParams,
    scrubbers: Vec<Scrubber>,
    request: Option<(RequestHandle<RoleClient>, mpsc::Receiver<Event>)>,
    /// 2026-07-28: the questions to answer before the request is sent again, by key.
    questions: VecDeque<(String, Value)>,
    answer_route: Option<AnswerRoute>,
    has_begun: bool,
}

/// Where the answer to the open question goes.
enum AnswerRoute {
    /// The 2025 versions: the server waits for it while the request stays open.
    Waiting(oneshot::Sender<Value>),
    /// 2026-07-28: it is sent under this key, when the request is sent again.
    NextRequest(String),
}

/// What the server does next.
pub(super) enum ServerStep {
    /// The parameters of `elicitation/create`.
    Asks(Value),
    Ended(Effect),
}

/// What it comes to when a server can't be reached, or refuses the connection.
pub(super) fn not_reached(error: &anyhow::Error) -> Effect {
    let effect = if error.is::<WantsCredentials>() { Effect::Unauthorized } else { Effect::Failed };
    effect(format!("{error}."))
}

impl Drop for ServerCall {
    fn drop(&mut self) {
        if let Some((request, _)) = self.request.take() {
            tokio::spawn(request.cancel(Some("Nobody is waiting for the result.".into())));
        }
    }
}

impl ServerCall {
    pub fn new(server: Arc<Upstream>, user: &User, params: CallToolRequestParams) -> Self {
        let scrubbers = vec![server.scrubber.clone()];
        Self {
            server,
            user: user.clone(),
            params,
            scrubbers,
            request: None,
            questions: VecDeque::new(),
            answer_route: None,
            has_begun: false,
        }
    }

    /// Whether the server has asked a question, or has asked for the request again. It may have acted by then.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Takes these secrets out of all that the server says from now on.
    pub fn hide(&mut self, scrubber: Scrubber) {
        self.scrubbers.push(scrubber);
    }

    fn scrub(&self, value: Value) -> Value {
        self.scrubbers.iter().fold(value, |value, scrubber| scrubber.value(value))
    }

    fn scrub_text(&self, text: String) -> String {
        self.scrubbers.iter().fold(text, |text, scrubber| scrubber.text(text))
    }

    /// Gives the open question the result of `elicitation/create`.
    pub fn answer(&mut self, result: Value) {
        match self.answer_route.take() {
            Some(AnswerRoute::Waiting(server)) => drop(server.send(result)),
            Some(AnswerRoute::NextRequest(key)) => {
                drop(self.params.input_responses.get_or_insert_default().insert(key, result))
            }
            None => {}
        }
    }

    /// Goes on until the server asks or ends, or its time is up.
    pub async fn next_step(&mut self) -> ServerStep {
        let must_send = self.request.is_none() && self.questions.is_empty();
        if must_send && let Err(error) = self.server.peer().await {
            return ServerStep::Ended(not_reached(&error));
        }
        let most_depth = self.server.limits.max_depth;
        match tokio::time::timeout(self.server.timeout, self.exchange()).await {
            Ok(Ok(ServerStep::Asks(said) | ServerStep::Ended(Effect::Passed(said))))
                if depth_of(&said) > most_depth =>
            {
                let reason = self.about(&format!("sent a reply that nests deeper than {most_depth} levels"));
                ServerStep::Ended(Effect::Unknown(reason))
            }
            Ok(Ok(step)) => step,
            Ok(Err(error)) => ServerStep::Ended(self.effect_of(&error)),
            Err(_) => ServerStep::Ended(self.give_up().await),
        }
    }

    /// Ends a call whose time is up.
    async fn give_up(&mut self) -> Effect {
        if let Some((request, _)) = self.request.take() {
            tokio::time::timeout(CANCEL_TIMEOUT, request.cancel(Some("It took too long.".into()))).await.ok();
        }
        // The server may hang for good, so the next call gets a new one. Other calls keep it only while it answers.
        if self.server.listeners.is_idle() || !self.server.is_answering().await {
            self.server.close().await;
        }
        Effect::Unknown(self.about(&format!("did not answer within {} seconds", self.server.timeout.as_secs())))
    }

    async fn exchange(&mut self) -> Result<ServerStep, ServiceError> {
        loop {
            if let Some((key, request)) = self.questions.pop_front() {
                self.answer_route = Some(AnswerRoute::NextRequest(key));
                return Ok(ServerStep::Asks(self.scrub(request["params"].clone())));
            }
            let Some((request, events)) = &mut self.request else {
                self.send().await?;
                continue;
            };
            let response = tokio::select! {
                biased;
                Some(event) = events.recv() => match event {
                    Event::Progress(mut report) => {
                        report.message = report.message.take().map(|message| self.scrub_text(message));
                        progress::report(report);
                        continue;
                    }
                    Event::Asks(params, answer) => {
                        self.has_begun = true;
                        self.answer_route = Some(AnswerRoute::Waiting(answer));
                        return Ok(ServerStep::Asks(self.scrub(params)));
                    }
                },
                response = &mut request.rx => response,
            };
            self.request = None;
            match response.map_err(|_| ServiceError::TransportClosed)?? {
                ServerResult::CallToolResult(result) => {
                    return Ok(ServerStep::Ended(Effect::Passed(self.scrub(json!(result)))));
                }
                // A form that rmcp's types don't allow, such as one with a field that may be null, has no type of its own.
                other => self.take_questions(json!(other)).await?,
            }
        }
    }

    async fn take_questions(&mut self, result: Value) -> Result<(), ServiceError> {
        if result["resultType"] != "input_required" {
            return Err(ServiceError::UnexpectedResponse);
        }
        self.has_begun = true;
        self.params.request_state = result["requestState"].as_str().map(str::to_owned);
        self.params.input_responses = None;
        self.questions = result["inputRequests"].as_object().cloned().into_iter().flatten().collect();
        if self.questions.is_empty() {
            tokio::time::sleep(RETRY_WAIT).await;
        }
        Ok(())
    }

    async fn send(&mut self) -> Result<(), ServiceError> {
        let peer = self.server.peer().await.map_err(|_| ServiceError::TransportClosed)?;
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(self.params.clone()));
        let _sending = self.server.listeners.sending.lock().await;
        let request = peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await?;
        let events = self.server.listeners.add(&self.user, request.progress_token.clone());
        self.request = Some((request, events));
        Ok(())
    }

    fn about(&self, what: &str) -> String {
        self.scrub_text(format!("The MCP server `{}` {what}.", self.server.label))
    }

    fn effect_of(&self, error: &ServiceError) -> Effect {
        let about = |what: &str| self.about(what);
        match error {
            ServiceError::McpError(error) => {
                let said = error.message.trim_end_matches('.');
                match error.code {
                    // An SDK may agree to 2026-07-28 for a tool that asks in the older way. The tool has run that far.
                    ErrorCode::INVALID_REQUEST if said.contains("elicitation/create") => {
                        self.server.hold_back();
                        Effect::Unknown(about(
                            "could not ask its question in MCP 2026-07-28, and will get an older version next time",
                        ))
                    }
                    ErrorCode::INVALID_PARAMS | ErrorCode::INVALID_REQUEST | ErrorCode::METHOD_NOT_FOUND => {
                        Effect::Failed(about(&format!("refused the call: {said}")))
                    }
                    _ => Effect::Unknown(about(&format!("failed: {said}"))),
                }
            }
            ServiceError::TransportSend(error) => {
                match error.error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
                    Some(StreamableHttpError::Client(error)) if error.is_connect() => {
                        Effect::Failed(about("can't be reached"))
                    }
                    Some(StreamableHttpError::AuthRequired(_)) => {
                        Effect::Unauthorized(about("did not accept askback's credentials"))
                    }
                    Some(StreamableHttpError::InsufficientScope(_)) => {
                        Effect::Failed(about("did not accept askback's credentials"))
                    }
                    Some(StreamableHttpError::HttpStatus(refusal)) if refusal.status < 500 => {
                        let why =
                            if refusal.status == 429 { "is busy, so try again later" } else { "refused the call" };
                        Effect::Failed(about(&format!("{why} (HTTP {})", refusal.status)))
                    }
                    Some(StreamableHttpError::SessionExpired | StreamableHttpError::ReinitializationFailed(_)) => {
                        Effect::Failed(about("has restarted, and did not take the call"))
                    }
                    Some(StreamableHttpError::ResponseBodyTooLarge { max_size }) => {
                        Effect::Unknown(about(&format!("sent a reply that is longer than {max_size} bytes")))
                    }
                    _ => Effect::Unknown(about("broke off the call")),
                }
            }
            ServiceError::TransportClosed => Effect::Unknown(about("ended during the call")),
            _ => Effect::Unknown(about("gave an answer that can't be read")),
        }
    }
}
