//! `tools/call`: starts or resumes a call, and puts its forms to the client in the way of the client's version.

use std::sync::Arc;

use askback_core::{
    engine::{Client, Input},
    outcome::Arguments,
    question::{Channel, Question},
    toolset::Tool,
    value,
};
use axum::http::request::Parts;
use jiff::Timestamp;
use rmcp::{
    ErrorData, RoleServer,
    model::{
        CallToolRequestParams, CallToolResponse, CustomRequest, ElicitRequest, InputRequest, InputRequiredResult,
        InputResponses, ProtocolVersion, ServerRequest,
    },
    service::{PeerRequestOptions, RequestContext},
};
use serde::Deserialize;
use serde_json::Value;

use super::{listing::Extras, results};
use crate::{
    channels::elicitation::{self, Answer, Dialect},
    runtime::{Refusal, Runtime, Standing, Turn},
    seal,
    store::Held,
    user::User,
};

/// The key of our form among a result's `inputRequests`.
const FORM: &str = "form";
/// Said before the open question, so that nobody takes a late answer to have counted.
const STALE: &str = "That answer was for an earlier question, and was not used.";

/// One `tools/call` request, and who made it.
struct Exchange<'a> {
    runtime: &'a Arc<Runtime>,
    context: RequestContext<RoleServer>,
    tool: Arc<Tool>,
    extras: Extras,
    user: User,
    client: Client,
    version: ProtocolVersion,
}

pub(super) async fn call(
    runtime: &Arc<Runtime>,
    params: CallToolRequestParams,
    context: RequestContext<RoleServer>,
) -> Result<CallToolResponse, ErrorData> {
    let tool = runtime.tool(&params.name).ok_or_else(|| {
        ErrorData::invalid_params(
            format!("Unknown tool: {}. `tools/list` gives the tools.", params.name.escape_debug()),
            None,
        )
    })?;
    // Over HTTP a guard has put the user there. Stdio serves whoever started the process.
    let user =
        context.extensions.get::<Parts>().map_or_else(|| Some(User::owner()), |parts| parts.extensions.get().cloned());
    let user = user.ok_or_else(|| ErrorData::internal_error("The request has no user.", None))?;
    let version = context.protocol_version().unwrap_or(ProtocolVersion::V_2025_03_26);
    let declared = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    let declared = declared
        .filter(|_| version >= ProtocolVersion::V_2025_06_18)
        .and_then(|modes| serde_json::to_value(modes).ok());
    let client = elicitation::client_with(declared.as_ref());
    Exchange { runtime, context, extras: Extras::of(&tool), tool, user, client, version }.run(params).await
}

impl Exchange<'_> {
    async fn run(self, params: CallToolRequestParams) -> Result<CallToolResponse, ErrorData> {
        let arguments = params.arguments.unwrap_or_default();
        let binding = (self.version >= ProtocolVersion::V_2026_07_28).then(|| self.binding(&arguments));
        let mut turn = match (params.request_state, binding) {
            (Some(state), Some(binding)) => self.resume(self.unseal(&state, &binding)?, params.input_responses).await,
            _ => self.start(arguments).await,
        };
        loop {
            if let Err(Refusal::Stale(Turn::Asked(_, question))) = &mut turn {
                question.note = Some(STALE.into());
            }
            let (held, question) = match turn {
                Ok(Turn::Asked(held, question)) | Err(Refusal::Stale(Turn::Asked(held, question)))
                    if question.channel == Channel::Form =>
                {
                    (Held { client: self.client, ..*held }, question)
                }
                Ok(turn) | Err(Refusal::Stale(turn)) => return Ok(results::result(&turn, &self.extras).into()),
                Err(refusal @ Refusal::Crashed) => return Ok(results::refused(&refusal.to_string()).into()),
                Err(refusal) => return Ok(results::refused(&format!("{refusal} Nothing was done.")).into()),
            };
            turn = match binding {
                _ if !self.client.forms => self.in_words(held).await,
                Some(binding) => return self.input_required(&held, &question, &binding),
                None => match self.elicit(&question).await {
                    Some(input) => self.submit(held, input).await,
                    None => self.in_words(held).await,
                },
            };
        }
    }

    async fn start(&self, mut arguments: Arguments) -> Result<Turn, Refusal> {
        let mut take =
            |name: &str| arguments.shift_remove(name).filter(|raw| !value::is_blank(raw)).map(|raw| value::text(&raw));
        let (text, continuation) = (take(&self.extras.user_message), take(&self.extras.continuation));
        let Some(id) = continuation else {
            return self.runtime.call(&self.user, &self.tool, arguments, text, self.client).await;
        };
        match self.runtime.standing(&self.user, &id).await?.0 {
            Standing::Open(held) if held.call.tool == self.tool.name => {
                self.runtime.reply(&self.user, Held { client: self.client, ..*held }, arguments, text).await
            }
            Standing::Over(outcome) if outcome.tool.as_ref() == Some(&self.tool.name) => Ok(Turn::Ended(outcome)),
            _ => Err(Refusal::NoSuchQuestion),
        }
    }

    /// A person may send the first form back empty. After that it means that nobody sees them, so we go on in words.
    async fn submit(&self, held: Held, input: Input) -> Result<Turn, Refusal> {
        let is_empty = matches!(&input, Input::Form { content, .. } if content.values().all(value::is_blank));
        let client = if is_empty && held.call.round > 1 { Client::default() } else { self.client };
        self.runtime.answer(&self.user, Held { client, ..held }, input).await
    }

    /// The form did not reach the user, so the same question goes in words.
    async fn in_words(&self, held: Held) -> Result<Turn, Refusal> {
        self.runtime.answer(&self.user, Held { client: Client::default(), ..held }, Input::Unseen).await
    }

    /// 2025 versions: asks within the call. None if the client can't show the form.
    async fn elicit(&self, question: &Question) -> Option<Input> {
        let dialect = if self.version >= ProtocolVersion::V_2025_11_25 { Dialect::Current } else { Dialect::First };
        // rmcp's own type for a form would drop what it doesn't know, and add a `mode` that 2025-06-18 doesn't have.
        let request = CustomRequest::new("elicitation/create", Some(elicitation::form(question, dialect)));
        let request = ServerRequest::CustomRequest(request);
        let mut handle =
            self.context.peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await.ok()?;
        let left = question.expires_at.duration_since(Timestamp::now()).try_into().unwrap_or_default();
        let (input, reason) = tokio::select! {
            // A cancellation counts even if an answer came right behind it.
            biased;
            () = self.context.ct.cancelled() => (Input::Cancel, "The call was cancelled."),
            reply = &mut handle.rx => return answer_in(serde_json::to_value(reply.ok()?.ok()?).ok()?),
            () = tokio::time::sleep(left) => (Input::Timeout, "The question expired."),
        };
        // This only takes the form off the screen, so it doesn't matter if the client has gone.
        handle.cancel(Some(reason.into())).await.ok();
        Some(input)
    }

    /// 2026-07-28: the client takes the call away with the form, and brings both back.
    fn input_required(&self, held: &Held, question: &Question, binding: &[u8]) -> Result<CallToolResponse, ErrorData> {
        let failed = |what: &str| ErrorData::internal_error(format!("The {what} could not be made."), None);
        let params =
            serde_json::from_value(elicitation::form(question, Dialect::Current)).map_err(|_| failed("form"))?;
        let requests = [(FORM.to_owned(), InputRequest::Elicitation(ElicitRequest::new(params)))].into();
        let state = self.runtime.sealer.seal(held, &[binding]).map_err(|_| failed("request state"))?;
        Ok(InputRequiredResult::new(Some(requests), Some(state)).into())
    }

    async fn resume(&self, held: Held, responses: Option<InputResponses>) -> Result<Turn, Refusal> {
        match responses.and_then(|mut responses| responses.remove(FORM)).and_then(answer_in) {
            Some(input) => self.submit(held, input).await,
            None => self.runtime.ask_again(&self.user, held).await,
        }
    }

    fn unseal(&self, state: &str, binding: &[u8]) -> Result<Held, ErrorData> {
        self.runtime.sealer.open(state, &[binding]).ok_or_else(|| {
            let message = "This requestState was not made for this user, client, tool and arguments. \
                Nothing was done. Call the tool again without it.";
            ErrorData::invalid_params(message, None)
        })
    }

    fn binding(&self, arguments: &Arguments) -> [u8; 32] {
        let client = self.context.client_info().map(|client| client.name).unwrap_or_default();
        let arguments = seal::canonical(arguments.clone().into());
        seal::digest(&[
            b"requestState",
            self.user.id().as_bytes(),
            client.as_bytes(),
            self.tool.name.as_bytes(),
            &arguments,
        ])
    }
}

fn answer_in(result: Value) -> Option<Input> {
    Answer::deserialize(result).ok().map(Input::from)
}
