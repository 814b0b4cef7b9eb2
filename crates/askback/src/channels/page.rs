//! The page: a question in the browser, for what must not pass through a model or a client.
//!
//! Its address is no credential. Only the user who was asked, signed in, sees anything there.

use askback_core::{
    call::{Call, Medium},
    outcome::Outcome,
    question::Question,
};
use askback_runtime::{AnsweredIn, ClientInfo, Next, Refusal, Target, Turn};
use axum::{
    Json, Router,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{elicitation::Answer, language, web};
use crate::http::{Api, Body, Problem, Shared, Visitor};

/// A call as its page shows it: the open question, or how it ended.
#[derive(Serialize, JsonSchema)]
pub(super) struct PageView {
    /// What to call the user.
    user: String,
    #[schemars(with = "String")]
    now: Timestamp,
    question: Option<Question>,
    outcome: Option<Outcome>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PageAnswer {
    /// The question that was shown. Left out, it is the one in the address.
    question_id: Option<String>,
    #[serde(flatten)]
    answer: Answer,
}

/// These routes find the user themselves, since someone who is not signed in is shown how to be.
pub fn router() -> Router<Shared> {
    Router::new().route("/questions/{id}", get(show).post(submit))
}

pub fn describe(api: &mut Api) {
    const ABSENT: &str = "This user has no such question on a page.";
    let show = api
        .for_users("GET /questions/{id}", "getPage", "Show a question that is answered in the browser")
        .gives::<PageView>(200, "The question or the outcome: as JSON if `Accept` names it, and else as a page.")
        .refuses(404, ABSENT);
    [200, 401, 403, 404].into_iter().fold(show, |show, status| show.gives_as::<String>(status, "text/html", ""));
    api.for_users("POST /questions/{id}", "answerPage", "Answer that question, and carry its call on")
        .accepts::<PageAnswer>()
        .gives::<PageView>(200, "The next question, or the outcome.")
        .refuses(404, ABSENT)
        .refuses(409, "A later question is open.");
}

async fn show(State(shared): State<Shared>, Path(id): Path<String>, headers: HeaderMap) -> Response {
    let found = find(&shared, &headers, &id).await;
    let accept = headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    if accept.is_some_and(|accept| accept.contains("application/json")) {
        return found.map(|(visitor, turn)| view(&visitor, turn)).into_response();
    }
    let status = found.map_or_else(|problem| problem.status, |_| StatusCode::OK);
    let page =
        web::built_file("page.html", language::of_page(&shared, &headers), &shared.guard.site, &HeaderMap::new());
    (status, [(header::CACHE_CONTROL, "no-store")], page).into_response()
}

async fn submit(
    State(shared): State<Shared>,
    Path(id): Path<String>,
    headers: HeaderMap,
    given: Result<Body<PageAnswer>, Problem>,
) -> Result<Response, Problem> {
    let visitor = shared.visitor(&headers).await?;
    let found = match turn_on_page(&shared, &visitor, &id).await {
        // Only looking leaves such a question open. An answer, above all a no, must be final.
        Err(Refusal::NotServedHere) => None,
        found => Some(found?),
    };
    let Body(given) = given?;
    let question_id = given.question_id.unwrap_or(id);
    if let Some(turn) = found {
        match turn.question() {
            None => return Ok(view(&visitor, turn)),
            Some(open) if open.id != question_id => return Err(Refusal::Stale(Box::new(turn)).into()),
            Some(_) => {}
        }
    }
    let target = Target::Question(question_id, AnsweredIn::Page);
    let turn = shared
        .agent
        .runtime
        .submit(&visitor.user, target, given.answer.into_page_input(), ClientInfo::default())
        .await?;
    Ok(view(&visitor, turn))
}

async fn find(shared: &Shared, headers: &HeaderMap, id: &str) -> Result<(Visitor, Turn), Problem> {
    let visitor = shared.visitor(headers).await?;
    let turn = turn_on_page(shared, &visitor, id).await?;
    Ok((visitor, turn))
}

async fn turn_on_page(shared: &Shared, visitor: &Visitor, id: &str) -> Result<Turn, Refusal> {
    let (call, _) = Call::parse_question_id(id).ok_or(Refusal::NoSuchQuestion)?;
    let turn = shared.agent.runtime.get(&visitor.user, call).await?.ok_or(Refusal::NoSuchQuestion)?;
    if turn.question().is_some_and(|question| question.medium != Medium::Page) {
        return Err(Refusal::NoSuchQuestion);
    }
    Ok(turn)
}

fn view(visitor: &Visitor, turn: Turn) -> Response {
    let (question, outcome) = match turn.next {
        Next::Question(question, _) => (Some(*question), None),
        Next::Outcome(outcome) => (None, Some(*outcome)),
    };
    let view = PageView { user: visitor.name().into(), now: Timestamp::now(), question, outcome };
    ([(header::CACHE_CONTROL, "no-store")], Json(view)).into_response()
}
