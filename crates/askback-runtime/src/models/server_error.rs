//! An error that a model's server reports, and which fault it is.
//!
//! Statuses alone don't tell: having no credit is 400, 402 or 429, and a bad key is 400 or 401, by provider. So the
//! error's codes and its message are read too. A message may quote a key or a user's words, and is never logged.

use std::time::Duration;

use serde_json::Value;

use super::fault::{Failure, Fault};

/// Only the start of a message is read. What follows is often a copy of the request.
const MESSAGE_CHARACTERS: usize = 400;
const LONGEST_CODE: usize = 64;

/// The codes, and the phrases in lower case, by which providers report one thing.
struct Signs {
    codes: &'static [&'static str],
    phrases: &'static [&'static str],
}

const BAD_KEY: Signs = Signs { codes: &["API_KEY_INVALID", "invalid_api_key", "authentication_error"], phrases: &[] };
const NO_CREDIT: Signs = Signs {
    codes: &["insufficient_quota", "billing_error", "enforced_spend_limit_reached"],
    phrases: &["credit balance is too low", "api usage limits", "credits are depleted", "enable billing"],
};
const NO_SUCH_MODEL: Signs = Signs {
    codes: &["model_not_found", "DeploymentNotFound"],
    phrases: &["model not exist", "not a valid model", "invalid model"],
};
const TOO_LONG: Signs = Signs {
    codes: &["context_length_exceeded", "exceed_context_size_error", "request_too_large"],
    phrases: &["prompt is too long", "context length", "context window", "exceeds the maximum number of tokens"],
};
const NO_TOOLS: Signs = Signs {
    codes: &[],
    phrases: &["does not support tools", "support tool use", "--enable-auto-tool-choice", "requires --jinja"],
};
const BAD_SCHEMA: Signs = Signs {
    codes: &["invalid_function_parameters", "invalid_json_schema"],
    phrases: &[
        "invalid schema",
        "schema is invalid",
        "schema is too complex",
        "schema conversion failed",
        "schema produces a constraint",
        ".input_schema",
        "output_config.format",
        "function_declarations[",
        "response_json_schema",
    ],
};
const FILTERED: Signs =
    Signs { codes: &["content_filter", "content_policy_violation", "invalid_prompt", "bio_policy"], phrases: &[] };

/// What a server said in place of an answer.
#[derive(Debug)]
pub(super) struct ServerError {
    /// None if the error came inside a reply or a stream that had begun well.
    http_status: Option<u16>,
    /// The HTTP status, or the one that the error would have had.
    pub status: u16,
    /// The most precise comes first.
    codes: Vec<String>,
    /// The member of the request that is at fault, and the message's start, in lower case.
    message: String,
    retry_after: Option<Duration>,
}

impl ServerError {
    /// The error in a reply whose status is no success. `body` is null if it was no JSON.
    pub fn of_reply(status: u16, retry_after: Option<Duration>, body: &Value) -> Self {
        // Gemini wraps some errors in a list, and some servers give the error no wrapper at all.
        let body = body.get(0).unwrap_or(body);
        let error = Self::read(body.get("error").unwrap_or(body));
        Self { http_status: Some(status), status, retry_after: retry_after.or(error.retry_after), ..error }
    }

    /// The error that a successful reply or an event of a stream holds, if it is one.
    pub fn within(body: &Value) -> Option<Self> {
        let is_error = |error: &&Value| error.is_object() || error.as_str().is_some_and(|text| !text.is_empty());
        let wrapped = [&body["error"], &body["response"]["error"]].into_iter().find(is_error);
        wrapped.or((body["type"] == "error").then_some(body)).map(Self::read)
    }

    fn read(error: &Value) -> Self {
        let details = || error["details"].as_array().into_iter().flatten();
        let codes = details().map(|detail| &detail["reason"]);
        let codes = codes.chain([&error["details"]["error_code"], &error["code"], &error["status"], &error["type"]]);
        let codes: Vec<_> = codes.filter_map(Value::as_str).filter(|code| is_code(code)).map(str::to_owned).collect();
        let message = error.as_str().or(error["message"].as_str()).unwrap_or_default();
        let mut message = message.chars().take(MESSAGE_CHARACTERS).collect::<String>().to_lowercase();
        if let Some(member) = error["param"].as_str() {
            message.push_str(&format!(" (param: {member})"));
        }
        let usual_status = if codes.iter().any(|code| code == "invalid_request_error") { 400 } else { 500 };
        let status = error["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(usual_status);
        let seconds = details().find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s')?.parse().ok());
        let retry_after = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self { http_status: None, status, codes, message, retry_after }
    }

    /// Whether the message holds any of these phrases, which are in lower case.
    pub fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.message.contains(phrase))
    }

    fn shows(&self, signs: &Signs) -> bool {
        self.codes.iter().any(|code| signs.codes.contains(&code.as_str())) || self.says(signs.phrases)
    }

    /// Whether the message starts as "The model `x` does not exist" and "models/x is not found" do.
    fn is_about_the_model(&self) -> bool {
        ["model", "the model", "this model"].iter().any(|start| self.message.starts_with(start))
    }

    pub fn fault(&self) -> Fault {
        match self.status {
            _ if self.shows(&NO_CREDIT) => Fault::NoCredit,
            402 => Fault::NoCredit,
            _ if self.shows(&NO_SUCH_MODEL) => Fault::NoSuchModel,
            _ if self.shows(&BAD_KEY) => Fault::Key(self.status),
            401 | 403 => Fault::Key(self.status),
            408 | 429 => Fault::Busy { retry_after: self.retry_after },
            _ if self.shows(&NO_TOOLS) => Fault::NoTools,
            _ if self.shows(&BAD_SCHEMA) => Fault::Schema,
            _ if self.shows(&TOO_LONG) => Fault::TooLong,
            413 => Fault::TooLong,
            _ if self.shows(&FILTERED) => Fault::Refused,
            404 if self.is_about_the_model() => Fault::NoSuchModel,
            300..=399 | 404 | 405 => Fault::WrongUrl(self.status),
            500.. => Fault::Busy { retry_after: self.retry_after },
            status => Fault::Rejected(status),
        }
    }

    /// The position, among the request's tools, of the one that the message points at.
    pub fn tool_position(&self) -> Option<usize> {
        // Gemini has all declarations inside `tools[0]`, so its own word is looked for first.
        ["function_declarations[", "tools[", "tools."].iter().find_map(|start| {
            let (_, rest) = self.message.split_once(start)?;
            rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
        })
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Self {
        Self { fault: error.fault(), status: error.http_status, code: error.codes.into_iter().next(), tool: None }
    }
}

/// Some servers put a whole sentence where the code belongs.
fn is_code(text: &str) -> bool {
    (1..=LONGEST_CODE).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
