//! Calls another MCP server's tools, and keeps the calls that wait for a user's answer.

mod flight;
pub mod progress;

use std::{collections::HashMap, sync::Arc, time::Duration};

use askback_core::{
    call::{Call, Relay},
    outcome::Arguments,
    secret::Secrets,
    toolset::{self, Tool},
};
use parking_lot::Mutex;
use rmcp::model::CallToolRequestParams;
use serde_json::Value;
use tokio_util::task::AbortOnDropHandle;

use super::Effect;
use crate::{random, sources::mcp::Connections, user::User};
use flight::{Flight, Stop};

/// The most calls that wait for an answer at once.
const MOST_WAITING: usize = 10_000;

struct Waiting {
    flight: Flight,
    form: Value,
    _expiry: AbortOnDropHandle<()>,
}

/// The calls whose server has asked a question, by ticket. Each is taken out once, so an answer is sent once.
#[derive(Clone, Default)]
pub(super) struct Flights(Arc<Mutex<HashMap<String, Waiting>>>);

impl Flights {
    pub async fn run(
        &self,
        connections: &Connections,
        (tool, upstream): (&Tool, &toolset::Upstream),
        call: &Call,
        arguments: &Arguments,
        secrets: &Secrets,
        user: &User,
    ) -> Effect {
        let flight = match &call.answer {
            Some((ticket, answer)) => self.resume(ticket, answer.clone(), secrets),
            None => connections.for_call(&upstream.settings).ok().map(|server| {
                let params = CallToolRequestParams::new(upstream.name.clone());
                Flight::new(server, user, params.with_arguments(secrets.added_to(tool, arguments)))
            }),
        };
        let effect = match flight {
            None => Effect::Unknown("The server that asked is no longer waiting for this answer.".into()),
            Some(mut flight) => {
                flight.hide(secrets.scrubber());
                match Box::pin(flight.fly()).await {
                    Stop::Ended(effect) => effect,
                    Stop::Asks(params) => self.park(flight, &params, arguments, tool.timeout.unsigned_abs()),
                }
            }
        };
        match effect {
            Effect::Unknown(reason) if tool.read_only => Effect::Failed(reason),
            effect => effect,
        }
    }

    fn resume(&self, ticket: &str, mut answer: Value, secrets: &Secrets) -> Option<Flight> {
        let Waiting { mut flight, form, .. } = self.0.lock().remove(ticket)?;
        if let Some(Value::Object(content)) = answer.get_mut("content") {
            let asked = secrets.expose().filter(|(name, _)| form["properties"].get(name).is_some());
            content.extend(asked.map(|(name, secret)| (name.clone(), secret.clone())));
        }
        flight.answer(answer);
        Some(flight)
    }

    fn park(&self, flight: Flight, params: &Value, arguments: &Arguments, timeout: Duration) -> Effect {
        let (Some(message), Some(form)) = (params["message"].as_str(), params.get("requestedSchema")) else {
            return Effect::Unknown(
                "The server asked for something other than a form, which askback can't relay.".into(),
            );
        };
        let mut waiting = self.0.lock();
        if waiting.len() >= MOST_WAITING {
            return Effect::Unknown(format!("The server asked a question, and {MOST_WAITING} are open already."));
        }
        let ticket = random::id();
        let (all, expired) = (self.clone(), ticket.clone());
        let expiry = tokio::spawn(async move {
            tokio::time::sleep(timeout).await;
            all.0.lock().remove(&expired);
        });
        waiting.insert(ticket.clone(), Waiting { flight, form: form.clone(), _expiry: AbortOnDropHandle::new(expiry) });
        Effect::Asks(Box::new(Relay {
            ticket,
            message: message.into(),
            form: form.clone(),
            arguments: arguments.clone(),
        }))
    }
}
