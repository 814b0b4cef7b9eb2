//! What `tools/call` comes to, as it is sent and in rmcp's types.

use askback_runtime::Turn;
use rmcp::{
    ErrorData,
    model::{CallToolResponse, CallToolResult, InputRequiredResult},
};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::value::{RawValue, to_raw_value};

use super::link_id;
use crate::{
    channels::reply::{ChatReply, NO_CONVERSATION},
    http::Base,
};

pub(super) enum Response {
    Complete(CallToolResult),
    Ended(Box<Ended>),
    /// 2026-07-28: the client is to carry out `request`, and call again with its result under `key`, and with `state`.
    InputRequired {
        key: String,
        request: InputRequest,
        state: String,
    },
}

/// A result whose structured content is the reply to `turn`. That may be large, so it is written without being copied.
pub(super) struct Ended {
    pub result: CallToolResult,
    pub turn: Turn,
    pub base: Option<Base>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WithStructure<'a> {
    #[serde(flatten)]
    result: &'a CallToolResult,
    structured_content: ChatReply<'a>,
}

#[derive(Serialize)]
pub(super) struct InputRequest {
    method: &'static str,
    params: Box<RawValue>,
}

fn not_made(_: serde_json::Error) -> ErrorData {
    ErrorData::internal_error("The question could not be made.", None)
}

impl Ended {
    fn reply(&self) -> ChatReply<'_> {
        ChatReply::new(&self.turn, NO_CONVERSATION, None, self.base.as_ref().map(|Base(base)| &**base))
    }

    fn into_result(self) -> CallToolResult {
        let structured = serde_json::json!(self.reply());
        let mut result = self.result;
        result.structured_content = Some(structured);
        result
    }
}

impl InputRequest {
    pub fn new(method: &'static str, params: &impl Serialize) -> Result<Self, ErrorData> {
        Ok(Self { method, params: to_raw_value(params).map_err(not_made)? })
    }
}

impl From<CallToolResult> for Response {
    fn from(result: CallToolResult) -> Self {
        Self::Complete(result)
    }
}

impl Serialize for Response {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Complete(result) => result.serialize(serializer),
            Self::Ended(ended) => {
                WithStructure { result: &ended.result, structured_content: ended.reply() }.serialize(serializer)
            }
            Self::InputRequired { key, request, state } => {
                let mut result = serializer.serialize_map(Some(3))?;
                result.serialize_entry("resultType", "input_required")?;
                result.serialize_entry("inputRequests", &std::collections::BTreeMap::from([(key, request)]))?;
                result.serialize_entry("requestState", state)?;
                result.end()
            }
        }
    }
}

impl TryFrom<Response> for CallToolResponse {
    type Error = ErrorData;

    fn try_from(response: Response) -> Result<Self, ErrorData> {
        match response {
            Response::Complete(result) => Ok(result.into()),
            Response::Ended(ended) => Ok(ended.into_result().into()),
            Response::InputRequired { key, request, state } => {
                let mut request = serde_json::to_value(request).map_err(not_made)?;
                link_id::stand_in(&mut request["params"]);
                let request = serde_json::from_value(request).map_err(not_made)?;
                Ok(InputRequiredResult::new(Some([(key, request)].into()), Some(state)).into())
            }
        }
    }
}
