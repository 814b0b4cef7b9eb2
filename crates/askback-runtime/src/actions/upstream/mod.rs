//! Calls another MCP server's tools, and keeps the calls that wait for a user's answer.

pub mod callers_meta;
pub mod progress;
mod server_call;

use std::{collections::HashMap, sync::Arc};

use askback_core::{call::ServerQuestion, success::Verdict, toolset::Upstream};
use parking_lot::Mutex;
use rmcp::model::CallToolRequestParams;
use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

use super::{Effect, Run, verdict};
use crate::{random, sources::mcp::Connections};
use server_call::{ServerCall, ServerStep};

/// The most calls that wait for an answer at once.
const MOST_WAITING: usize = 10_000;

/// Makes calls to MCP servers.
pub(super) struct ServerCalls {
    connections: Arc<Connections>,
    /// The calls whose server has asked a question, by ticket. Each is removed once, so an answer is sent once.
    waiting: Arc<Mutex<HashMap<String, WaitingCall>>>,
}

struct WaitingCall {
    call: ServerCall,
    /// The schema of the answer that it waits for.
    form: Value,
    /// Removes it when the question expires.
    _expiry: AbortOnDropHandle<()>,
}

impl ServerCalls {
    pub fn new(connections: Arc<Connections>) -> Self {
        Self { connections, waiting: Arc::default() }
    }

    /// Whether the call with this ticket waits in this process.
    pub fn is_waiting(&self, ticket: &str) -> bool {
        self.waiting.lock().contains_key(ticket)
    }

    pub async fn run(&self, upstream: &Upstream, run: Run<'_>) -> Effect {
        if upstream.name.is_empty() {
            return Box::pin(self.try_sign_in(upstream, run)).await;
        }
        let call = match run.server_answer {
            Some((ticket, answer)) => self.resume(ticket, answer.clone(), run),
            None => self.start(upstream, run),
        };
        let mut call = match call {
            Ok(call) => call,
            Err(effect) => return *effect,
        };
        call.hide(run.secrets.scrubber());
        let effect = match Box::pin(call.next_step()).await {
            ServerStep::Asks(params) => return self.keep_for_answer(call, &params, run),
            ServerStep::Ended(Effect::Passed(result)) => judge(result, run),
            ServerStep::Ended(effect) => effect,
        };
        match effect {
            Effect::Unknown(reason) => Effect::in_doubt(run.tool, reason),
            // A server may act before it asks, so no later failure shows that nothing was done.
            Effect::Failed(reason) | Effect::Unauthorized(reason) if call.has_begun() => {
                Effect::in_doubt(run.tool, reason)
            }
            Effect::Unauthorized(reason) if run.token.is_none() => Effect::Failed(reason),
            effect => effect,
        }
    }

    /// The action of the tool that only signs its user in. The provider's yes is not yet the server's.
    async fn try_sign_in(&self, upstream: &Upstream, run: Run<'_>) -> Effect {
        let Some((sign_in, token)) = run.tool.sign_in.as_ref().zip(run.token) else {
            return Effect::Unauthorized(run.language.text("account-not-accepted"));
        };
        match self.connections.list_for(&upstream.settings, sign_in, run.user, token).await {
            Ok(()) => {
                let text = run.language.say("account-signed-in", [("host", &upstream.server)]);
                Effect::Passed(json!({ "content": [{ "type": "text", "text": text }] }))
            }
            Err(error) => {
                log::warn!(host = upstream.server, reason = error.to_string(); "backend_sign_in_failed");
                server_call::not_reached(&error)
            }
        }
    }

    fn start(&self, upstream: &Upstream, run: Run<'_>) -> Result<ServerCall, Box<Effect>> {
        let server = match run.tool.sign_in.as_ref().zip(run.token) {
            Some((sign_in, token)) => self.connections.for_user(&upstream.settings, sign_in, run.user, token),
            None => self.connections.for_call(&upstream.settings),
        };
        let server = server.map_err(|error| Box::new(Effect::Failed(format!("{error}."))))?;
        let arguments = run.tool.without_computed(run.secrets.added_to(run.tool, run.arguments, run.user));
        let mut params =
            CallToolRequestParams::new(upstream.name.clone()).with_arguments(run.tool.with_others_in_place(arguments));
        params.meta = callers_meta::current().filter(|_| !run.is_lookup).map(Into::into);
        if upstream.sends_user {
            let meta = params.meta.get_or_insert_default();
            meta.insert("askback/user".into(), run.user.as_json());
            meta.insert("askback/approvers".into(), run.approvers.into());
        }
        Ok(ServerCall::new(server, run.user, params))
    }

    fn resume(&self, ticket: &str, mut answer: Value, run: Run<'_>) -> Result<ServerCall, Box<Effect>> {
        let Some(WaitingCall { mut call, form, .. }) = self.waiting.lock().remove(ticket) else {
            let reason = "The server that asked is no longer waiting for this answer.";
            return Err(Box::new(Effect::in_doubt(run.tool, reason)));
        };
        if let Some(Value::Object(content)) = answer.get_mut("content") {
            let asked = run.secrets.expose().filter(|(name, _)| form["properties"].get(name).is_some());
            content.extend(asked.map(|(name, secret)| (name.clone(), secret.clone())));
        }
        call.answer(answer);
        Ok(call)
    }

    /// Keeps `call` until its question is answered or expires. `params` are those of `elicitation/create`.
    fn keep_for_answer(&self, call: ServerCall, params: &Value, run: Run<'_>) -> Effect {
        let (Some(message), Some(form)) = (params["message"].as_str(), params.get("requestedSchema")) else {
            let reason = "The server asked for something other than a form, which askback can't pass on.";
            return Effect::in_doubt(run.tool, reason);
        };
        let mut waiting = self.waiting.lock();
        if waiting.len() >= MOST_WAITING {
            let reason = format!("The server asked a question, and {MOST_WAITING} are open already.");
            return Effect::in_doubt(run.tool, reason);
        }
        let ticket = random::id();
        let expiry = self.remove_on_expiry(ticket.clone(), run);
        waiting.insert(ticket.clone(), WaitingCall { call, form: form.clone(), _expiry: expiry });
        Effect::Asks(Box::new(ServerQuestion {
            ticket,
            message: message.into(),
            form: form.clone(),
            arguments: run.arguments.clone(),
        }))
    }

    fn remove_on_expiry(&self, ticket: String, run: Run<'_>) -> AbortOnDropHandle<()> {
        let waiting = self.waiting.clone();
        let timeout = run.tool.timeout.unsigned_abs();
        AbortOnDropHandle::new(tokio::spawn(async move {
            tokio::time::sleep(timeout).await;
            waiting.lock().remove(&ticket);
        }))
    }
}

/// Applies the tool's `success`. MCP has `isError` to report a failure, so without a condition a result is passed on
/// whatever it looks like.
pub(super) fn judge(result: Value, run: Run<'_>) -> Effect {
    let Some(condition) = run.tool.success.as_ref().filter(|_| result["isError"] != true) else {
        return Effect::Passed(result);
    };
    let data = data_in(&result);
    let verdict = Verdict::of_condition(condition, run.arguments, &data);
    verdict::unless_succeeded(verdict, run, verdict::Sender::McpServer, &data).unwrap_or(Effect::Passed(result))
}

/// A result's structured content, or else its text. Many servers give JSON as text, and that is parsed.
fn data_in(result: &Value) -> Value {
    if let Some(structured) = result.get("structuredContent") {
        return structured.clone();
    }
    let blocks = result["content"].as_array().into_iter().flatten();
    let text = blocks.filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n\n");
    match serde_json::from_str(&text) {
        Ok(data @ (Value::Object(_) | Value::Array(_))) => data,
        _ => text.into(),
    }
}
