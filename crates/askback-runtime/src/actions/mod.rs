//! Actions: what tools do once their values are settled.

mod http;
mod http_outcome;
mod http_reply;
mod upstream;

use std::{sync::Arc, time::Duration};

use askback_core::{
    call::Call,
    outcome::{Arguments, render_template},
    secret::Secrets,
    toolset::{Action, Tool},
};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value;

pub use upstream::progress;

use crate::{limits::Limits, random, sources::mcp::Connections, store::Record, user::User};

/// What came of an action. Each reason is a sentence for the user.
#[derive(Debug)]
pub enum Effect {
    /// It succeeded, with this result.
    Done(Value),
    /// Another MCP server gave this result, which may be an error.
    Passed(Value),
    /// It has begun, and waits for the user's answer to this.
    Asks(Box<askback_core::call::Relay>),
    /// It succeeds when this is saved, together with the call's outcome.
    Save(Record),
    /// It did nothing, because of these fields' values.
    Refused(IndexMap<String, String>),
    /// It did nothing, because its credentials were not accepted.
    Unauthorized(String),
    /// It did nothing.
    Failed(String),
    /// It may have run.
    Unknown(String),
}

/// Runs actions.
pub struct Actions {
    http: http::Http,
    flights: upstream::Flights,
    connections: Arc<Connections>,
}

impl Actions {
    pub fn new(limits: Limits, connections: Arc<Connections>) -> Self {
        Self { http: http::Http::new(limits), flights: Default::default(), connections }
    }
    /// How long the action may take, if it has effects outside the store and so must be claimed before it runs.
    pub fn claim_time(tool: &Tool) -> Option<Duration> {
        match &tool.action {
            Action::Http(request) if !tool.read_only => Some(request.timeout),
            Action::Upstream(upstream) if !tool.read_only => Some(upstream.timeout),
            Action::Function { timeout } if !tool.read_only => Some(*timeout),
            Action::Http(_) | Action::Upstream(_) | Action::Function { .. } => None,
            Action::Template(_) | Action::Record => None,
        }
    }

    pub async fn run(&self, tool: &Tool, call: &Call, arguments: &Arguments, secrets: &Secrets, user: &User) -> Effect {
        match &tool.action {
            Action::Template(template) => match render_template(tool, template, arguments) {
                Ok(text) => Effect::Done(text.into()),
                Err(error) => Effect::Failed(format!("The template of `{}` failed: {error}.", tool.name)),
            },
            Action::Upstream(upstream) => {
                Box::pin(self.flights.run(&self.connections, (tool, upstream), call, arguments, secrets, user)).await
            }
            Action::Function { .. } => Effect::Failed(format!("No function was given for `{}`.", tool.name)),
            Action::Record => Effect::Save(Record {
                id: random::id(),
                tool: tool.name.clone(),
                user: user.clone(),
                fields: arguments.clone(),
                created_at: Timestamp::now(),
            }),
            Action::Http(request) => match request.prepare(&secrets.added_to(tool, arguments), user) {
                Ok(prepared) => {
                    let sent = self.http.send(prepared, request.timeout, tool.read_only, call, secrets.scrubber());
                    http_outcome::effect(tool, arguments, Box::pin(sent).await)
                }
                Err(error) => match error.field.filter(|field| tool.field(field).is_some()) {
                    Some(field) => Effect::Refused([(field, error.message)].into()),
                    None => Effect::Failed(error.message),
                },
            },
        }
    }
}
