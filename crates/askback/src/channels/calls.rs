//! A user's own calls by id, for those that go on while the user is away: where one stands, and taking it back.

use askback_runtime::Turn;
use axum::{
    Extension, Json, Router,
    extract::{Path, State},
    http::HeaderMap,
    routing::get,
};
use schemars::JsonSchema;
use serde_json::{Map, Value};

use super::reply::{ChatReply, NO_CONVERSATION, reply};
use crate::http::{Api, Base, Problem, Shared, page_url};

type Reply = Map<String, Value>;

/// These are served wherever the page is, which can withdraw its call.
pub fn router() -> Router<Shared> {
    Router::new().route("/api/calls", get(list)).route("/api/calls/{id}", get(show).delete(withdraw))
}

pub fn describe(api: &mut Api) {
    const ABSENT: &str = "This user has no such call.";
    api.for_users("GET /api/calls", "listWaitingCalls", "List the user's calls that need approval and have not ended")
        .gives::<Vec<CallReply>>(200, "The latest 100. Each is `pending`, or has a question on the page.");
    api.for_users("GET /api/calls/{id}", "getCall", "Learn where a call stands")
        .gives::<CallReply>(200, "As `/chat` would reply. An action that is running is waited for.")
        .refuses(404, ABSENT);
    api.for_users("DELETE /api/calls/{id}", "withdrawCall", "Take a call back")
        .gives::<CallReply>(200, "`cancelled`, or how it ended if that came first.")
        .refuses(404, ABSENT);
}

/// What `/chat` would reply, and which call that is about.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes the reply")]
struct CallReply<'a> {
    call_id: &'a str,
    #[serde(flatten)]
    reply: ChatReply<'a>,
}

fn reply_for(call_id: &str, turn: &Turn, base: &str) -> Reply {
    let link = turn.question().map(|question| page_url(base, &question.id));
    let mut reply = reply(turn, turn.conversation.as_deref().unwrap_or(NO_CONVERSATION), link.as_deref(), Some(base));
    reply.insert("call_id".into(), call_id.into());
    reply
}

async fn list(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Extension(Base(base)): Extension<Base>,
) -> Result<Json<Vec<Reply>>, Problem> {
    let (runtime, user) = (&shared.agent.runtime, shared.visitor(&headers).await?.user);
    Ok(Json(Box::pin(runtime.own_requests(&user)).await?.iter().map(|(id, turn)| reply_for(id, turn, &base)).collect()))
}

async fn show(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Extension(Base(base)): Extension<Base>,
    Path(id): Path<String>,
) -> Result<Json<Reply>, Problem> {
    let (runtime, user) = (&shared.agent.runtime, shared.visitor(&headers).await?.user);
    Ok(Json(reply_for(&id, &Box::pin(runtime.collect(&user, &id)).await?, &base)))
}

async fn withdraw(
    State(shared): State<Shared>,
    headers: HeaderMap,
    Extension(Base(base)): Extension<Base>,
    Path(id): Path<String>,
) -> Result<Json<Reply>, Problem> {
    let (runtime, user) = (&shared.agent.runtime, shared.visitor(&headers).await?.user);
    Ok(Json(reply_for(&id, &Box::pin(runtime.withdraw(&user, &id)).await?, &base)))
}
