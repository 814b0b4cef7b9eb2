//! Actions: what tools do once they have all their values.

mod function;
mod http;
mod http_files;
mod http_outcome;
mod http_response;
mod record_list;
mod stand_in;
mod upstream;
mod verdict;

use std::{sync::Arc, time::Duration};

use askback_core::{
    call::ServerQuestion,
    language::Language,
    request::{Request, Sender},
    secret::Secrets,
    toolset::{Action, Tool, render_template},
    value::Arguments,
};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value;

pub(crate) use function::Functions;
pub use function::{FunctionCall, FunctionError, FunctionResult};
pub(crate) use stand_in::StandIn;
pub use upstream::{callers_meta, progress};

use crate::{
    limits::Limits,
    random,
    sources::mcp::Connections,
    store::{Record, Store},
    user::User,
};

/// One run of a tool's action.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The tool whose action it is.
    pub tool: &'a Tool,
    /// Its values, with their defaults and without secrets.
    pub arguments: &'a Arguments,
    /// The values of its sensitive fields.
    pub secrets: &'a Secrets,
    /// Whom it runs for.
    pub user: &'a User,
    /// The ids of those who have approved it.
    pub approvers: &'a [String],
    /// The language in which to say why it failed.
    pub language: Language,
    /// Sent as `X-Request-Id`. The call's log events carry it too.
    pub call_id: &'a str,
    /// Sent as `Idempotency-Key`. Each attempt needs a new one, since a backend would replay its refusal for the old.
    pub attempt_id: &'a str,
    /// The user's access token, if they sign in to its backend.
    pub token: Option<&'a str>,
    /// It is run to list a field's `choices`.
    pub is_lookup: bool,
    /// Set to go on with an action that has asked a question: the question's ticket, and the answer as MCP spells it.
    pub server_answer: Option<(&'a str, &'a Value)>,
}

/// What came of an action. Each reason is a sentence for the user.
#[derive(Debug)]
pub enum Effect {
    /// It succeeded, with this result.
    Done(Value),
    /// It succeeded, with this result and this `Link` header.
    Page(Value, String),
    /// The backend has accepted it, with this result, and will carry it out later.
    Accepted(Value),
    /// It succeeded, but its result could not be read, for this reason.
    ResultLost(String),
    /// Another MCP server gave this result, which may be an error.
    Passed(Value),
    /// It has begun, and waits for the user's answer to this.
    Asks(Box<ServerQuestion>),
    /// It succeeds when this is saved, together with the call's outcome.
    Save(Record),
    /// It did nothing, because of these fields' values.
    Refused(IndexMap<String, String>),
    /// It did nothing, because its credentials were not accepted.
    Unauthorized(String),
    /// It did nothing, because the user must sign in again.
    AccountUnusable(String),
    /// It did nothing.
    Failed(String),
    /// It may have run.
    Unknown(String),
}

impl Effect {
    /// The effect of an action that may have run. A read changes nothing, so it has simply failed.
    fn in_doubt(tool: &Tool, reason: impl Into<String>) -> Self {
        if tool.read_only { Self::Failed(reason.into()) } else { Self::Unknown(reason.into()) }
    }
}

/// Runs actions.
pub struct Actions {
    http: http::Http,
    server_calls: upstream::ServerCalls,
    functions: Functions,
    store: Store,
    stand_in: Option<StandIn>,
}

impl Actions {
    /// Replies will be held to `limits`. `connections` has the MCP servers whose tools are served.
    pub fn new(
        limits: Limits,
        connections: Arc<Connections>,
        functions: Functions,
        store: Store,
        stand_in: Option<StandIn>,
    ) -> Self {
        Self {
            http: http::Http::new(limits, store.clone()),
            server_calls: upstream::ServerCalls::new(connections),
            functions,
            store,
            stand_in,
        }
    }

    /// Whether something stands in for every backend.
    pub fn sends_nothing(&self) -> bool {
        self.stand_in.is_some()
    }

    /// Whether this process can pass on the answer to the server's question that has this ticket.
    pub fn can_answer_server(&self, ticket: &str) -> bool {
        self.server_calls.is_waiting(ticket)
    }

    /// How long the action may take, if it has effects outside the store and so must be claimed before it runs.
    pub fn claim_time(tool: &Tool) -> Option<Duration> {
        let timeout = match &tool.action {
            Action::Http(request) => request.timeout,
            Action::Upstream(upstream) => upstream.timeout,
            Action::Function { timeout } => *timeout,
            Action::Template(_) | Action::Record | Action::ListRecords(_) => return None,
        };
        (!tool.read_only).then_some(timeout)
    }

    /// Runs the action until it ends, or until it asks the user a question.
    pub async fn run(&self, run: Run<'_>) -> Effect {
        let Run { tool, arguments, user, .. } = run;
        match &tool.action {
            Action::Template(template) => match render_template(tool, template, arguments) {
                Ok(text) => Effect::Done(text.into()),
                Err(error) => Effect::Failed(format!("The template of `{}` failed: {error}.", tool.name)),
            },
            Action::Record => Effect::Save(Record {
                id: random::id(),
                tool: tool.name.clone(),
                user: user.clone(),
                fields: arguments.clone(),
                labels: Default::default(),
                created_at: Timestamp::now(),
            }),
            Action::ListRecords(list) => Box::pin(record_list::run(&self.store, list, run)).await,
            Action::Http(request) => Box::pin(self.send(request, run)).await,
            Action::Upstream(server_tool) => match &self.stand_in {
                Some(stand_in) => upstream::judge(stand_in.tool_result(run), run),
                None => Box::pin(self.server_calls.run(server_tool, run)).await,
            },
            Action::Function { timeout } => Box::pin(self.functions.run(run, *timeout)).await,
        }
    }

    async fn send(&self, request: &Request, run: Run<'_>) -> Effect {
        let Run { tool, arguments, secrets, user, approvers, .. } = run;
        match request.prepare(&secrets.added_to(tool, arguments, user), Sender { user, approvers }) {
            Ok(mut prepared) => {
                if let Some(token) = run.token {
                    prepared.headers.retain(|(name, _)| !name.eq_ignore_ascii_case("authorization"));
                    prepared.headers.push(("Authorization".into(), format!("Bearer {token}")));
                }
                let response = match &self.stand_in {
                    Some(stand_in) => Ok(Box::pin(stand_in.http_response(prepared, run)).await),
                    None => self.http.send(prepared, request.timeout, run).await,
                };
                http_outcome::effect(run, response)
            }
            Err(error) => match error.field.filter(|field| tool.field(field).is_some()) {
                Some(field) => Effect::Refused([(field, error.message)].into()),
                None => Effect::Failed(error.message),
            },
        }
    }
}
