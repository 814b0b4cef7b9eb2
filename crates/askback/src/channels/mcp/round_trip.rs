//! 2026-07-28: the client takes the call away with its question, sealed, and brings both back.

use askback_core::{engine::Client, outcome::Arguments, question::Question};
use askback_runtime::{
    seal,
    store::Held,
    submit::{PAGE_PATIENCE, Refusal, Turn},
};
use jiff::Timestamp;
use rmcp::{ErrorData, model::InputResponses};
use serde::{Deserialize, Serialize};

use super::{
    calls::Exchange,
    fallback::{Attempts, Reply},
    response::{InputRequest, Response},
};
use crate::channels::elicitation::Answer;

/// What `requestState` holds.
#[derive(Serialize, Deserialize)]
pub(super) struct Parcel {
    held: Box<Held>,
    attempts: Attempts,
    sent: Timestamp,
    /// The question's key among the `inputRequests`: the first field that it lacks, or else `form`.
    key: String,
}

impl Parcel {
    pub fn is_on_page(&self) -> bool {
        self.held.is_on_page()
    }
}

impl Exchange<'_> {
    pub(super) async fn input_required(
        &self,
        held: Box<Held>,
        question: &Question,
        binding: &[u8],
    ) -> Result<Response, ErrorData> {
        let mut params = self.elicitation(question).await?;
        params.as_object_mut().and_then(|params| params.shift_remove("elicitationId"));
        let key = question.missing_fields().first().map_or("form", |name| name).to_owned();
        let parcel = Parcel { held: held.on(self.client), attempts: self.attempts, sent: Timestamp::now(), key };
        let state = self.runtime().sealer.seal(&parcel, &[binding]);
        let state = state.map_err(|_| ErrorData::internal_error("The request state could not be made.", None))?;
        Ok(Response::InputRequired {
            key: parcel.key,
            request: InputRequest { method: "elicitation/create", params },
            state,
        })
    }

    pub(super) async fn resume(&mut self, parcel: Parcel, responses: Option<InputResponses>) -> Result<Turn, Refusal> {
        let Parcel { held, attempts, sent, key } = parcel;
        // What failed earlier in this call stays failed.
        let (forms, links) = (self.client.forms && held.client.forms, self.client.links && held.client.links);
        (self.client, self.attempts) = (Client { forms, links, ..self.client }, attempts);
        let Some(response) = responses.and_then(|mut responses| responses.remove(&key)) else {
            return self.runtime().ask_again(&self.requester.user, held).await;
        };
        let reply = Answer::read(response).map_or(Reply::Failed, Reply::Answered);
        self.take_reply(held, reply, Timestamp::now().duration_since(sent), PAGE_PATIENCE).await
    }

    pub(super) fn unseal(&self, state: &str, binding: &[u8]) -> Result<Parcel, ErrorData> {
        self.runtime().sealer.open(state, &[binding]).ok_or_else(|| {
            let message = "This requestState was not made for this user, client, tool and arguments. \
                Nothing was done. Call the tool again without it.";
            ErrorData::invalid_params(message, None)
        })
    }

    pub(super) fn binding(&self, arguments: &Arguments) -> [u8; 32] {
        seal::digest(&[
            b"requestState",
            &self.runtime().store.restored_at().as_microsecond().to_le_bytes(),
            self.requester.user.id().as_bytes(),
            self.requester.name.as_bytes(),
            self.tool.name.as_bytes(),
            &seal::canonical(arguments),
        ])
    }
}
