//! Why a model gave no usable answer. The library's errors quote messages and keys, so only their kind leaves here.

use std::time::Duration;

use genai::{
    Error,
    chat::{ChatResponse, StopReason},
    webc,
};

use crate::outbound::retry_after;

/// What went wrong, in words that are safe to log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It was not asked, because it has failed several times in a row.
    #[error("left alone after earlier faults")]
    Resting,
    /// It took too long.
    #[error("no answer within the time limit")]
    TimedOut,
    /// The request did not get through.
    #[error("the server could not be reached")]
    Unreachable,
    /// The server may answer a later request.
    #[error("the server is busy or failing (HTTP {status})")]
    Busy {
        /// The HTTP status.
        status: u16,
        /// The wait that the server asked for.
        retry_after: Option<Duration>,
    },
    /// The server refused the key, with this status.
    #[error("the key was not accepted (HTTP {0})")]
    Key(u16),
    /// The server refused the request, with this status.
    #[error("the request was rejected (HTTP {0}): check the model's name and URL")]
    Rejected(u16),
    /// The model, or its content filter, would not answer.
    #[error("the model refused")]
    Refused,
    /// The answer broke off, or ran into a limit.
    #[error("the answer was cut off")]
    CutOff,
    /// The answer is not of the shape that was asked for.
    #[error("the answer was malformed")]
    Malformed,
}

impl Fault {
    /// The fault of a response that arrived, but isn't a whole answer.
    pub fn in_response(response: &ChatResponse) -> Option<Self> {
        // OpenAI refuses with an ordinary stop and a field that the library drops.
        let refusal = response.captured_raw_body.as_ref().and_then(|body| body.pointer("/choices/0/message/refusal"));
        match response.stop_reason {
            Some(StopReason::MaxTokens(_)) => Some(Self::CutOff),
            Some(StopReason::ContentFilter(_)) => Some(Self::Refused),
            _ => refusal.and_then(|reason| reason.as_str()).filter(|reason| !reason.is_empty()).map(|_| Self::Refused),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match (error.status().map(|status| status.as_u16()), &error) {
            (Some(status @ (408 | 429 | 500..)), _) => {
                Self::Busy { status, retry_after: error.headers().and_then(retry_after) }
            }
            (Some(status @ (401 | 403)), _) => Self::Key(status),
            (Some(status), _) => Self::Rejected(status),
            (None, Error::WebModelCall { webc_error: webc::Error::Reqwest(error), .. }) => {
                if error.is_request() {
                    Self::Unreachable
                } else {
                    Self::CutOff
                }
            }
            // Gemini answers a blocked prompt with no candidates.
            (None, Error::ChatResponseGeneration { response_body, .. })
                if response_body.pointer("/promptFeedback/blockReason").is_some() =>
            {
                Self::Refused
            }
            (None, _) => Self::Malformed,
        }
    }
}
