//! `tools/call`: starts or resumes a call, and takes it round until there is something to tell the model.

use std::{sync::Arc, time::Duration};

use askback_core::{
    engine::{Client, Input},
    outcome::Arguments,
    question::{Channel, Question},
    toolset::{Action, Tool},
    value,
};
use jiff::{SignedDuration, Timestamp};
use rmcp::{
    ErrorData, RoleServer,
    model::{CallToolRequestParams, CallToolResponse, ProgressNotificationParam, ProtocolVersion},
    service::RequestContext,
};
use tokio::sync::mpsc::Receiver;

use super::{
    Server, app,
    fallback::{Attempts, Reply},
    listing::Extras,
    results,
};
use crate::{
    actions::progress,
    channels::elicitation::{self, Dialect},
    runtime::{PAGE_PATIENCE, Refusal, Runtime, Standing, Turn},
    store::Held,
    user::User,
};

/// Said before the open question, so that nobody takes a late answer to have counted.
const STALE: &str = "That answer was for an earlier question, and was not used.";
/// How often a client that asked for progress hears that its call is alive. Many reset their timeout on it.
const PROGRESS: Duration = Duration::from_secs(3);
/// What each of those reports adds in a call of an upstream's tool, so that they don't overtake its own.
const SMALL_BEAT: f64 = 0.0001;

/// One `tools/call` request, and who made it.
pub(super) struct Exchange<'a> {
    pub server: &'a Server,
    pub context: &'a RequestContext<RoleServer>,
    pub tool: Arc<Tool>,
    pub user: User,
    pub client: Client,
    pub attempts: Attempts,
    pub version: ProtocolVersion,
}

pub(super) async fn call(
    server: &Server,
    params: CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Result<CallToolResponse, ErrorData> {
    let tool = server.runtime().tool(&params.name).ok_or_else(|| {
        let message = format!("Unknown tool: {}. `tools/list` gives the tools.", params.name.escape_debug());
        ErrorData::invalid_params(message, None)
    })?;
    let version = context.protocol_version().unwrap_or(ProtocolVersion::V_2025_03_26);
    let (user, client) = (super::user_of(context)?, server.client(context));
    let beat = if matches!(tool.action, Action::Upstream(_)) { SMALL_BEAT } else { 1.0 };
    let exchange = Exchange { server, context, tool, user, client, attempts: Attempts::default(), version };
    // Unoptimised, each wrapper around a future this large keeps copies of it on the stack.
    let (run, reports) = progress::watch(Box::pin(exchange.run(params)));
    tokio::select! {
        biased;
        response = run => response,
        // Dropping the exchange is what leaves a running action's outcome for a repeated call to collect.
        () = report_progress(context, reports, beat) => Err(ErrorData::internal_error("The call was cancelled.", None)),
    }
}

/// Passes on an upstream's `reports`, and fills each silence with one of our own. Ends when the call is cancelled.
async fn report_progress(
    context: &RequestContext<RoleServer>,
    mut reports: Receiver<ProgressNotificationParam>,
    beat: f64,
) {
    let report = async {
        let Some(token) = context.meta.get_progress_token() else { return std::future::pending().await };
        let mut last = None;
        loop {
            let mut progress = tokio::select! {
                Some(report) = reports.recv() => report,
                () = tokio::time::sleep(PROGRESS) => {
                    ProgressNotificationParam::new(token.clone(), last.unwrap_or(0.0) + beat).with_message("Still waiting")
                }
            };
            // Progress must grow with each report.
            if last.is_none_or(|last| progress.progress > last) {
                (last, progress.progress_token, progress.meta) = (Some(progress.progress), token.clone(), None);
                context.peer.notify_progress(progress).await.ok();
            }
        }
    };
    context.ct.run_until_cancelled(report).await;
}

impl Exchange<'_> {
    pub fn runtime(&self) -> &Arc<Runtime> {
        self.server.runtime()
    }

    async fn run(mut self, params: CallToolRequestParams) -> Result<CallToolResponse, ErrorData> {
        let arguments = params.arguments.unwrap_or_default();
        let binding = (self.version >= ProtocolVersion::V_2026_07_28).then(|| self.binding(&arguments));
        // A page that the user has been sent to already is not put to them again as an elicitation.
        let mut is_linked = arguments.get(&Extras::of(&self.tool).continuation).is_some_and(|id| !value::is_blank(id));
        let mut turn = match (params.request_state, binding) {
            (Some(state), Some(binding)) => {
                if let Some(outcome) = self.sampled(&state, &binding, params.input_responses.as_ref())? {
                    return self.respond(Turn::ended(outcome)).await;
                }
                let parcel = self.unseal(&state, &binding)?;
                is_linked = parcel.is_on_page() && params.input_responses.is_some();
                self.resume(parcel, params.input_responses).await
            }
            _ => self.start(arguments, &mut is_linked).await,
        };
        loop {
            if let Err(Refusal::Stale(Turn::Asked(_, question))) = &mut turn {
                question.note = (question.channel != Channel::Page).then(|| STALE.into());
            }
            let (held, question) = match Turn::or_later(turn) {
                Ok(Turn::Asked(held, question)) if self.elicits(&question, is_linked) => (*held, question),
                Ok(Turn::Ended(mut outcome)) => {
                    return match self.summarize(&mut outcome, binding.as_ref().map(|binding| &binding[..])).await {
                        Some(response) => Ok(response),
                        None => self.respond(Turn::Ended(outcome)).await,
                    };
                }
                Ok(turn) => return self.respond(turn).await,
                Err(refusal) => return Ok(results::refused(&refusal).into()),
            };
            turn = match binding {
                _ if question.channel == Channel::Form && !self.client.forms => self.give(held, Input::Unseen).await,
                Some(binding) => return self.input_required(held, &question, &binding).await,
                None => {
                    is_linked = question.channel == Channel::Page;
                    self.elicit(held, &question).await?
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
        let caller = self.context.client_info().map(|client| client.name).unwrap_or_default();
        let Some(id) = continuation else {
            return self.runtime().call(&self.user, &self.tool, arguments, text, (caller, self.client)).await;
        };
        let held = match self.runtime().standing(&self.user, &id).await {
            Ok((Standing::Open(held), _)) => held,
            // The page moves on by itself when an answer there is refused.
            Err(Refusal::Stale(Turn::Asked(held, _))) if held.client.on_page => held,
            Ok((Standing::Over(outcome), _)) if outcome.tool.as_ref().is_none_or(|tool| *tool == self.tool.name) => {
                return Ok(Turn::Ended(outcome));
            }
            Ok(_) => return Err(Refusal::NoSuchQuestion),
            Err(refusal) => return Err(refusal),
        };
        if held.call.tool != self.tool.name || held.caller != Some(caller) {
            return Err(Refusal::NoSuchQuestion);
        }
        let round = held.call.round;
        match self.runtime().reply(&self.user, Held { client: self.client, ..*held }, arguments, text).await? {
            Turn::Asked(held, _) if held.call.round == round => {
                self.runtime().await_page(&self.user, &held.call.id, PAGE_PATIENCE).await
            }
            moved => {
                *is_linked = false;
                Ok(moved)
            }
        }
    }

    pub async fn give(&self, held: Held, input: Input) -> Result<Turn, Refusal> {
        self.runtime().answer(&self.user, Held { client: self.client, ..held }, input).await
    }

    /// Takes what came back from a form or a link, `waited` after it went out. A page is waited for up to `patience`.
    pub async fn take_reply(
        &mut self,
        held: Held,
        question: &Question,
        reply: Reply,
        waited: SignedDuration,
        patience: Duration,
    ) -> Result<Turn, Refusal> {
        let state = (&mut self.client, &mut self.attempts);
        match self.server.experience.judge(question, reply, waited, self.server.ask_with, state) {
            Input::Unseen if question.channel == Channel::Page => {
                self.runtime().await_page(&self.user, &held.call.id, Duration::ZERO).await
            }
            // Accepting a link means only that it was opened.
            Input::Form { .. } if question.channel == Channel::Page => {
                if let Ok(url) = self.server.page_url(self.context, question).await {
                    self.server.open_page(&url).await;
                }
                self.runtime().await_page(&self.user, &held.call.id, patience).await
            }
            input => self.give(held, input).await,
        }
    }

    /// The parameters of `elicitation/create`.
    pub async fn elicitation(&self, question: &Question) -> Result<serde_json::Value, ErrorData> {
        if question.channel == Channel::Page {
            return Ok(elicitation::link(question, &self.server.page_url(self.context, question).await?));
        }
        let is_first = self.version < ProtocolVersion::V_2025_11_25;
        Ok(elicitation::form(question, Dialect { is_first, is_plain: self.attempts.plain }))
    }

    async fn respond(&self, turn: Turn) -> Result<CallToolResponse, ErrorData> {
        let has_app = app::is_wanted(self.server, self.context);
        let link = match &turn {
            Turn::Asked(_, question) if question.channel == Channel::Page => {
                let url = self.server.page_url(self.context, question).await?;
                if !has_app || question.wants_secret() {
                    self.server.open_page(&url).await;
                }
                Some(url)
            }
            _ => None,
        };
        let mut result = results::result(&turn, &Extras::of(&self.tool), link.as_deref(), self.server.is_local());
        if has_app {
            app::attach(self.runtime(), &self.user, &turn, link.as_deref(), &mut result)?;
        }
        Ok(result.into())
    }
}

/// How long there is left to answer.
pub(super) fn time_left(question: &Question) -> Duration {
    question.expires_at.duration_since(Timestamp::now()).try_into().unwrap_or_default()
}
