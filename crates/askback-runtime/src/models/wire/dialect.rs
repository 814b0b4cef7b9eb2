//! The ways in which servers that offer OpenAI's API differ. They are told by the host, or learned from an error.

use crate::models::{Format, endpoint::Endpoint, server_error::ServerError};

const MAX_TOKENS: &str = "max_tokens";
const MAX_COMPLETION_TOKENS: &str = "max_completion_tokens";
/// By these a server says that it doesn't know a member of the request.
const UNKNOWN: [&str; 5] = ["unsupported", "not supported", "not support", "unrecognized", "unavailable"];

/// How requests are written for one server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::models) struct Dialect {
    pub format: Format,
    /// The member that limits an answer in Chat Completions. None if the server found the limit too high.
    pub token_limit_member: Option<&'static str>,
    /// False if the server can promise JSON, but not a schema.
    pub takes_answer_schema: bool,
    /// Whether every earlier turn must have `reasoning_content`, even one that had no thinking.
    pub needs_reasoning_content: bool,
    /// False if the model has no reasoning to encrypt, and the server rejects a request for it.
    pub encrypts_reasoning: bool,
}

impl Dialect {
    pub fn expected_of(endpoint: &Endpoint) -> Self {
        // Other servers may ignore the newer name without a word, and then nothing would limit the answer.
        let has_newer_name = endpoint.is_openai() || endpoint.is_azure();
        Self {
            format: endpoint.format,
            token_limit_member: Some(if has_newer_name { MAX_COMPLETION_TOKENS } else { MAX_TOKENS }),
            takes_answer_schema: true,
            needs_reasoning_content: false,
            encrypts_reasoning: true,
        }
    }

    /// The dialect that avoids `error`, if there is one.
    pub fn suited_to(self, error: &ServerError, endpoint: &Endpoint) -> Option<Self> {
        let is_unknown = |member| error.says(&[member]) && error.says(&UNKNOWN);
        let is_limit_too_high = error.says(&[MAX_TOKENS, MAX_COMPLETION_TOKENS])
            && error.says(&["too large", "less than or equal", "valid range"]);
        let mut suited = self;
        match self.format {
            Format::Responses if is_unknown("encrypted content") => suited.encrypts_reasoning = false,
            Format::ChatCompletions if error.says(&["/v1/responses"]) && endpoint.is_version_one() => {
                suited.format = Format::Responses;
            }
            Format::ChatCompletions if is_limit_too_high => suited.token_limit_member = None,
            Format::ChatCompletions if is_unknown(MAX_COMPLETION_TOKENS) => {
                let other = |sent| if sent == MAX_TOKENS { MAX_COMPLETION_TOKENS } else { MAX_TOKENS };
                suited.token_limit_member = self.token_limit_member.map(other);
            }
            Format::ChatCompletions if is_unknown("response_format") => suited.takes_answer_schema = false,
            Format::ChatCompletions if error.says(&["must be passed back", "reasoning_content is missing"]) => {
                suited.needs_reasoning_content = true;
            }
            _ => {}
        }
        (suited != self).then_some(suited)
    }
}
