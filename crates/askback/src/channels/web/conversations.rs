//! The agent's conversations over HTTP.

use std::{convert::Infallible, sync::Arc};

use askback_core::{
    engine::{Capabilities, FormKind},
    language::Language,
    user::User,
    value::Arguments,
};
use askback_runtime::{
    ClientInfo, Conversation, Refusal, Runtime,
    agent::{Agent, Thread, Transcript, Update},
};
use axum::{
    Extension, Json, RequestPartsExt,
    body::Bytes,
    extract::{
        FromRequestParts, Path, Query, State,
        rejection::{BytesRejection, QueryRejection},
    },
    http::{HeaderMap, StatusCode, request::Parts},
    response::{
        IntoResponse, NoContent, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    channels::{
        chat::{Preference, checked_zone},
        elicitation::Answer,
        idempotency, language,
    },
    http::{Body, Problem, Shared},
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewMessage {
    text: String,
    /// What was entered in the open question's form, and not yet submitted.
    #[serde(default)]
    content: Arguments,
    prefer: Option<Preference>,
    /// An IANA name.
    timezone: Option<String>,
    /// The language of askback's own sentences, such as `de`. Left out, it is taken from `Accept-Language`.
    language: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewCall {
    tool: String,
    #[serde(default)]
    arguments: Arguments,
    prefer: Option<Preference>,
    timezone: Option<String>,
    /// The language of askback's own sentences, such as `de`. Left out, it is taken from `Accept-Language`.
    language: Option<String>,
}

/// A field that is sent empty is cleared.
#[derive(Deserialize, JsonSchema)]
pub(super) struct NewAnswer {
    question_id: String,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Deserialize)]
pub(super) struct After {
    #[serde(default)]
    after: i64,
}

type Revision = Result<Query<After>, QueryRejection>;

impl FromRequestParts<Shared> for Thread {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, shared: &Shared) -> Result<Self, Problem> {
        let Path(id): Path<String> = parts.extract().await.map_err(|_| Refusal::NoSuchConversation)?;
        let user = parts.extensions.get().filter(|_| !id.contains('\0')).ok_or(Refusal::NoSuchConversation)?;
        Ok(shared.agent.open(user, &id).await?)
    }
}

fn client(prefer: Option<Preference>, zone: Option<String>, language: Option<Language>) -> Result<ClientInfo, Problem> {
    Ok(ClientInfo {
        prefers_words: Some(prefer == Some(Preference::Chat)),
        zone: checked_zone(zone)?,
        language,
        ..Capabilities { forms: true, own_form: true, ..Capabilities::default() }.into()
    })
}

fn after(revision: Revision) -> Result<i64, Problem> {
    revision
        .map(|query| query.after)
        .map_err(|_| Problem::bad_request("`after` must be a revision, which is a whole number."))
}

pub(super) async fn list(
    State(agent): State<Arc<Agent>>,
    Extension(user): Extension<User>,
) -> Result<Json<Vec<Conversation>>, Problem> {
    Ok(Json(agent.runtime.conversations(&user).await?))
}

pub(super) async fn create(
    State(agent): State<Arc<Agent>>,
    Extension(user): Extension<User>,
) -> Result<impl IntoResponse, Problem> {
    Ok((StatusCode::CREATED, Json(agent.start(&user).await?.conversation().await?)))
}

pub(super) async fn show(thread: Thread, revision: Revision) -> Result<Json<Transcript>, Problem> {
    Ok(Json(thread.transcript(after(revision)?).await?))
}

pub(super) async fn delete(thread: Thread) -> Result<NoContent, Problem> {
    Ok(thread.delete().await.map(|()| NoContent)?)
}

/// The stream ends when the server stops or fails, and the client then connects again from its last revision.
pub(super) async fn events(
    State(shared): State<Shared>,
    thread: Thread,
    revision: Revision,
) -> Result<impl IntoResponse, Problem> {
    let updates = stream::unfold(thread.follow(after(revision)?).await?, async |mut following| {
        let update = following.next().await.ok()?;
        let name = if matches!(update, Update::Draft { .. }) { "draft" } else { "transcript" };
        Some((Ok::<_, Infallible>(Event::default().event(name).json_data(update).ok()?), following))
    });
    let events = Sse::new(updates.take_until(shared.agent.runtime.stopping.clone().cancelled_owned()))
        .keep_alive(KeepAlive::default());
    // nginx would otherwise hold the events back.
    Ok(([("x-accel-buffering", "no")], events))
}

pub(super) async fn say(
    State(runtime): State<Arc<Runtime>>,
    Extension(user): Extension<User>,
    thread: Thread,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<NoContent, Problem> {
    let body = body?;
    let message: NewMessage = Problem::parse(&body)?;
    if message.text.trim().is_empty() {
        return Err(Problem::bad_request("`text` is blank."));
    }
    let language = language::asked_for(message.language.as_deref(), &headers)?;
    let client = client(message.prefer, message.timezone, language)?;
    let request = [thread.id().as_bytes(), &body].concat();
    let saying = async move {
        let taken = thread.say(message.text, message.content, client).await;
        empty_reply(taken, language.unwrap_or(thread.language()))
    };
    idempotency::once(runtime, user, &headers, request.into(), saying).await.map(|_| NoContent)
}

pub(super) async fn call(
    State(runtime): State<Arc<Runtime>>,
    Extension(user): Extension<User>,
    thread: Thread,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<NoContent, Problem> {
    let body = body?;
    let call: NewCall = Problem::parse(&body)?;
    let language = language::asked_for(call.language.as_deref(), &headers)?;
    let client = client(call.prefer, call.timezone, language)?;
    let request = [thread.id().as_bytes(), &body].concat();
    let calling = async move {
        let taken = thread.call(&call.tool, call.arguments, client).await;
        empty_reply(taken, language.unwrap_or(thread.language()))
    };
    idempotency::once(runtime, user, &headers, request.into(), calling).await.map(|_| NoContent)
}

fn empty_reply(taken: Result<(), Refusal>, language: Language) -> Result<String, Problem> {
    taken.map(|()| String::new()).map_err(|refusal| Problem::of_refusal(&refusal, language))
}

pub(super) async fn answer(thread: Thread, Body(given): Body<NewAnswer>) -> Result<NoContent, Problem> {
    Ok(thread.answer(&given.question_id, given.answer.into_input(FormKind::Own)).await.map(|()| NoContent)?)
}

pub(super) async fn stop(thread: Thread) -> Result<NoContent, Problem> {
    Ok(thread.stop().await.map(|()| NoContent)?)
}

pub(super) async fn retry(thread: Thread) -> Result<NoContent, Problem> {
    Ok(thread.retry().await.map(|()| NoContent)?)
}
