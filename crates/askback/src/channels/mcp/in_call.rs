//! The 2025 versions: a question is a request to the client, made while its call waits.

use std::{sync::Arc, time::Duration};

use askback_core::{
    engine::Input,
    question::{Channel, Question},
};
use askback_runtime::{
    store::Held,
    submit::{Refusal, Runtime, Turn},
    user::User,
};
use jiff::Timestamp;
use rmcp::{
    ErrorData, RoleServer,
    model::{CustomNotification, CustomRequest, ServerNotification, ServerRequest},
    service::{PeerRequestOptions, RequestContext, RequestHandle},
};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::{
    calls::{Exchange, time_left},
    fallback::{Experience, Reply},
};
use crate::channels::elicitation::Answer;

/// A question that is on the client's screen. If its call is cancelled meanwhile, dropping this keeps what is known.
struct Outstanding {
    handle: Option<RequestHandle<RoleServer>>,
    left: Option<(Arc<Runtime>, Arc<Experience>, User, Held)>,
    /// A link is also withdrawn when its page is answered first, so only a cancelled call counts against the client.
    link: Option<(Arc<Experience>, CancellationToken)>,
}

impl Drop for Outstanding {
    fn drop(&mut self) {
        if let Some((experience, _)) = self.link.take().filter(|(_, call)| call.is_cancelled()) {
            experience.note_unseen(Channel::Page);
        }
        // This only takes the question off the screen, so it doesn't matter if the client has gone.
        if let Some(handle) = self.handle.take() {
            tokio::spawn(handle.cancel(Some("The question is no longer open.".into())));
        }
        if let Some((runtime, experience, user, mut held)) = self.left.take() {
            experience.note_unseen(Channel::Form);
            (held.client.forms, held.unattended) = (false, true);
            runtime.tasks.clone().spawn(async move { runtime.answer(&user, Box::new(held), Input::Unseen).await.ok() });
        }
    }
}

impl Exchange<'_> {
    pub(super) async fn elicit(
        &mut self,
        stream: &RequestContext<RoleServer>,
        held: Box<Held>,
        question: &Question,
    ) -> Result<Result<Turn, Refusal>, ErrorData> {
        let runtime = self.runtime().clone();
        let _seat = match runtime.seat(&self.requester.user) {
            Ok(seat) => seat,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let (sent, params) = (Timestamp::now(), self.elicitation(question).await?);
        let turn = tokio::select! {
            reply = self.put(stream, &held, question, params) => Err(reply),
            // Some clients open the page and don't answer until it is closed, if ever.
            turn = self.runtime().await_page(&self.requester.user, &held.call.id, Duration::MAX), if question.channel == Channel::Page => Ok(turn),
            // The form is withdrawn and what is known is kept, so the same call picks it up after a restart.
            () = self.runtime().stopping.cancelled(), if question.channel == Channel::Form => Ok(Err(Refusal::Stopping)),
        };
        let turn = match turn {
            Ok(turn) => turn,
            Err(reply) => self.take_reply(held, reply, Timestamp::now().duration_since(sent), Duration::MAX).await,
        };
        if question.channel == Channel::Page && matches!(turn, Ok(Turn::Ended(_))) {
            let complete = CustomNotification::new(
                "notifications/elicitation/complete",
                Some(json!({"elicitationId": question.id})),
            );
            stream.peer.send_notification(ServerNotification::CustomNotification(complete)).await.ok();
        }
        Ok(turn)
    }

    async fn put(&self, stream: &RequestContext<RoleServer>, held: &Held, question: &Question, params: Value) -> Reply {
        // rmcp's own type for a form would drop what it doesn't know, and add a `mode` that 2025-06-18 doesn't have.
        let request = ServerRequest::CustomRequest(CustomRequest::new("elicitation/create", Some(params)));
        let Ok(handle) = stream.peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await else {
            return Reply::Failed;
        };
        let left =
            || (self.runtime().clone(), self.server.experience.clone(), self.requester.user.clone(), held.clone());
        let link = (question.channel == Channel::Page).then(|| (self.server.experience.clone(), stream.ct.clone()));
        let mut outstanding = Outstanding { handle: None, link, left: (question.channel == Channel::Form).then(left) };
        let reply = tokio::time::timeout(time_left(question), &mut outstanding.handle.insert(handle).rx).await;
        // A cancellation counts even if an answer came right behind it.
        if stream.ct.is_cancelled() {
            return std::future::pending().await;
        }
        outstanding.left = None;
        let Ok(reply) = reply else { return Reply::Answered(Input::Timeout) };
        outstanding.handle = None;
        let result = reply.ok().and_then(Result::ok).and_then(|result| serde_json::to_value(result).ok());
        result.and_then(Answer::read).map_or(Reply::Failed, Reply::Answered)
    }
}
