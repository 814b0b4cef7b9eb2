//! `tools/call`: starts or resumes a call, and takes it round until there is something to tell the model.

use std::{sync::Arc, time::Duration};

use askback_core::{
    engine::{Client, Input},
    outcome::Arguments,
    question::{Channel, Question},
    toolset::Tool,
    value,
};
use askback_runtime::{
    store::Held,
    submit::{PAGE_PATIENCE, Refusal, Runtime, Standing, Turn},
};
use jiff::{SignedDuration, Timestamp};
use rmcp::{
    ErrorData, RoleServer,
    model::{CallToolRequestParams, InputResponses, ProtocolVersion},
    service::RequestContext,
};

use super::{
    Server, app,
    fallback::{Attempts, Reply},
    listing::Extras,
    requester::Requester,
    response::Response,
    results,
};
use crate::channels::elicitation::{self, Dialect};

/// Said before the open question, so that nobody takes a late answer to have counted.
const STALE: &str = "That answer was for an earlier question, and was not used.";

/// One `tools/call` request, and who made it.
pub(super) struct Exchange<'a> {
    pub server: &'a Server,
    pub requester: &'a Requester,
    pub tool: Arc<Tool>,
    pub client: Client,
    pub attempts: Attempts,
}

/// How a request reaches the client before its call has ended.
#[derive(Clone, Copy)]
pub(super) enum Way<'a> {
    /// In the 2025 versions, on the call's own stream.
    InCall(&'a RequestContext<RoleServer>),
    /// In 2026-07-28, in a result, beside state that is sealed with this binding.
    RoundTrip([u8; 32]),
}

impl Server {
    /// `stream` is needed by a client that makes no round trips.
    pub(super) async fn call(
        &self,
        params: CallToolRequestParams,
        requester: &Requester,
        stream: Option<&RequestContext<RoleServer>>,
    ) -> Result<Response, ErrorData> {
        let arguments = params.arguments.unwrap_or_default();
        if params.name == app::ANSWER_TOOL && app::is_wanted(self, requester) {
            return Box::pin(app::answer(self, arguments, requester)).await.map(Into::into);
        }
        let tool = self.runtime.tool(&params.name).ok_or_else(|| {
            let message = format!("Unknown tool: {}. `tools/list` gives the tools.", params.name.escape_debug());
            ErrorData::invalid_params(message, None)
        })?;
        let client = self.client(requester);
        let exchange = Exchange { server: self, requester, tool, client, attempts: Attempts::default() };
        let way = match stream.filter(|_| !requester.makes_round_trips()) {
            Some(stream) => Way::InCall(stream),
            None => Way::RoundTrip(exchange.binding(&arguments)),
        };
        // Unoptimised, each wrapper around a future this large keeps copies of it on the stack.
        Box::pin(exchange.run(way, arguments, params.request_state, params.input_responses)).await
    }
}

impl Exchange<'_> {
    pub fn runtime(&self) -> &Arc<Runtime> {
        &self.server.runtime
    }

    async fn run(
        mut self,
        way: Way<'_>,
        arguments: Arguments,
        state: Option<String>,
        responses: Option<InputResponses>,
    ) -> Result<Response, ErrorData> {
        // A page that the user has been sent to already is not put to them again as an elicitation.
        let mut is_linked = arguments.get(&Extras::of(&self.tool).continuation).is_some_and(|id| !value::is_blank(id));
        let mut turn = match (state, way) {
            (Some(state), Way::RoundTrip(binding)) => match self.unseal(&state, &binding) {
                Ok(parcel) => {
                    is_linked = parcel.is_on_page() && responses.is_some();
                    self.resume(parcel, responses).await
                }
                Err(error) => {
                    let outcome = self.sampled(&state, &binding, responses.as_ref())?.ok_or(error)?;
                    return self.respond(Turn::ended(outcome)).await;
                }
            },
            _ => self.start(arguments, &mut is_linked).await,
        };
        loop {
            if let Err(Refusal::Stale(Turn::Asked(_, question))) = &mut turn {
                question.note = (question.channel != Channel::Page).then(|| STALE.into());
            }
            let (held, question) = match Turn::or_later(turn) {
                Ok(Turn::Asked(held, question)) if self.elicits(&question, is_linked) => (held, question),
                Ok(Turn::Ended(mut outcome)) => {
                    return match self.summarize(&mut outcome, way).await {
                        Some(response) => Ok(response),
                        None => self.respond(Turn::Ended(outcome)).await,
                    };
                }
                Ok(turn) => return self.respond(turn).await,
                Err(refusal) => return Ok(results::refused(&refusal).into()),
            };
            turn = match way {
                _ if question.channel == Channel::Form && !self.client.forms => self.give(held, Input::Unseen).await,
                Way::RoundTrip(binding) => return self.input_required(held, &question, &binding).await,
                Way::InCall(stream) => {
                    is_linked = question.channel == Channel::Page;
                    Box::pin(self.elicit(stream, held, &question)).await?
                }
            };
        }
    }

    fn elicits(&self, question: &Question, is_linked: bool) -> bool {
        match question.channel {
            Channel::Form => true,
            Channel::Page => self.client.links && !is_linked,
            Channel::Words => false,
        }
    }

    async fn start(&self, mut arguments: Arguments, is_linked: &mut bool) -> Result<Turn, Refusal> {
        let extras = Extras::of(&self.tool);
        let mut take =
            |name: &str| arguments.shift_remove(name).filter(|raw| !value::is_blank(raw)).map(|raw| value::text(&raw));
        let (text, continuation) = (take(&extras.user_message), take(&extras.continuation));
        let caller = self.requester.name.clone();
        let Some(id) = continuation else {
            return self.runtime().call(&self.requester.user, &self.tool, arguments, text, (caller, self.client)).await;
        };
        let held = match self.runtime().standing_beside_page(&self.requester.user, &id).await?.0 {
            Standing::Open(held) => held,
            Standing::Over(outcome) if outcome.tool.as_ref().is_none_or(|tool| *tool == self.tool.name) => {
                return Ok(Turn::Ended(outcome));
            }
            Standing::Over(_) => return Err(Refusal::NoSuchQuestion),
        };
        if held.call.tool != self.tool.name || held.caller != Some(caller) {
            return Err(Refusal::NoSuchQuestion);
        }
        let round = held.call.round;
        match self.runtime().reply(&self.requester.user, held.on(self.client), arguments, text).await? {
            Turn::Asked(held, _) if held.call.round == round => {
                self.runtime().await_page(&self.requester.user, &held.call.id, PAGE_PATIENCE).await
            }
            moved => {
                *is_linked = false;
                Ok(moved)
            }
        }
    }

    pub async fn give(&self, held: Box<Held>, input: Input) -> Result<Turn, Refusal> {
        self.runtime().answer(&self.requester.user, held.on(self.client), input).await
    }

    /// Takes what came back from a form or a link, `waited` after it went out. A page is waited for up to `patience`.
    pub async fn take_reply(
        &mut self,
        held: Box<Held>,
        reply: Reply,
        waited: SignedDuration,
        patience: Duration,
    ) -> Result<Turn, Refusal> {
        let server = self.server;
        let question = || server.runtime.question(&held);
        let state = (&mut self.client, &mut self.attempts);
        let input = server.experience.judge((&held, question), reply, waited, server.ask_with, state);
        if !held.is_on_page() {
            return self.give(held, input).await;
        }
        if matches!(input, Input::Form { .. })
            && let Some(question) = question()
            && let Ok(url) = server.page_url(self.requester, &question).await
        {
            server.open_page(&url).await;
        }
        server.runtime.answer_link(&self.requester.user, held.on(self.client), input, patience).await
    }

    /// The parameters of `elicitation/create`.
    pub async fn elicitation(&self, question: &Question) -> Result<serde_json::Value, ErrorData> {
        if question.channel == Channel::Page {
            return Ok(elicitation::link(question, &self.server.page_url(self.requester, question).await?));
        }
        let is_first = self.requester.version < ProtocolVersion::V_2025_11_25;
        Ok(elicitation::form(question, Dialect { is_first, is_plain: self.attempts.plain }))
    }

    async fn respond(&self, turn: Turn) -> Result<Response, ErrorData> {
        self.server.result(self.requester, &turn).await.map(Into::into)
    }
}

/// How long there is left to answer.
pub(super) fn time_left(question: &Question) -> Duration {
    question.expires_at.duration_since(Timestamp::now()).try_into().unwrap_or_default()
}
