//! What `tools/call` comes to, as it is sent and in rmcp's types.

use rmcp::{
    ErrorData,
    model::{CallToolResponse, CallToolResult, InputRequiredResult},
};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::Value;

use super::link_id;

pub(super) enum Response {
    Complete(CallToolResult),
    /// 2026-07-28: the client is to carry out `request`, and call again with its result under `key`, and with `state`.
    InputRequired {
        key: String,
        request: InputRequest,
        state: String,
    },
}

#[derive(Serialize)]
pub(super) struct InputRequest {
    pub method: &'static str,
    pub params: Value,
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
            Response::InputRequired { key, mut request, state } => {
                link_id::stand_in(&mut request.params);
                let request = serde_json::to_value(request).and_then(serde_json::from_value);
                let request =
                    request.map_err(|_| ErrorData::internal_error("The question could not be made.", None))?;
                Ok(InputRequiredResult::new(Some([(key, request)].into()), Some(state)).into())
            }
        }
    }
}
