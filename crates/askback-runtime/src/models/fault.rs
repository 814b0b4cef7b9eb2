//! Why a model gave no usable answer, and what its owner can do about it.

use std::time::Duration;

/// What went wrong, in words that are safe to log and to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It was not asked, because it has failed several times in a row.
    #[error("left alone after earlier faults")]
    Resting,
    /// It was not asked, because the user has had their share.
    #[error("you have used it as often as you may in an hour")]
    OverLimit,
    /// It took too long.
    #[error("no answer within the time limit")]
    TimedOut,
    /// The request did not get through.
    #[error("the server could not be reached")]
    Unreachable,
    /// The server may answer a later request.
    #[error("the server is busy or failing")]
    Busy {
        /// The wait that the server asked for.
        retry_after: Option<Duration>,
    },
    /// The server refused the key, with this status.
    #[error("the key was not accepted (HTTP {0})")]
    Key(u16),
    /// The account has run out of money, or has reached a limit on spending.
    #[error("the account has no credit left")]
    NoCredit,
    /// The server doesn't know the model, or this key may not use it.
    #[error("the server has no model of that name")]
    NoSuchModel,
    /// The address is not that of the API. The server answered with this status.
    #[error("there is no such API at that URL (HTTP {0})")]
    WrongUrl(u16),
    /// The server refused the schema of a tool or of the answer.
    #[error("the server rejected a schema")]
    Schema,
    /// The model, or the way that its server was started, allows no tools.
    #[error("the model can't call tools")]
    NoTools,
    /// The request is longer than the model's context.
    #[error("the request does not fit the model's context")]
    TooLong,
    /// The server refused the request for some other reason, with this status.
    #[error("the request was rejected (HTTP {0})")]
    Rejected(u16),
    /// The model, or its content filter, would not answer.
    #[error("the model refused")]
    Refused,
    /// The answer broke off, or is longer than a reply may be.
    #[error("the answer was cut off")]
    CutOff,
    /// The model used up its tokens before it had answered.
    #[error("the answer was cut off at the limit of tokens")]
    OutOfTokens,
    /// The provider could not make a tool call of what the model wrote.
    #[error("the model wrote a tool call that could not be read")]
    UnreadableCall,
    /// The model ended its turn with neither words nor calls.
    #[error("the model said nothing")]
    Empty,
    /// The answer is not of the shape that was asked for.
    #[error("the answer was malformed")]
    Malformed,
}

impl Fault {
    /// Whether asking again won't help until the owner has changed something.
    pub fn is_lasting(self) -> bool {
        matches!(
            self,
            Self::Key(_) | Self::NoCredit | Self::NoSuchModel | Self::WrongUrl(_) | Self::Schema | Self::NoTools
        )
    }

    /// Whether the model is up, and may well answer a request that says something else.
    pub(super) fn is_about_one_request(self) -> bool {
        matches!(
            self,
            Self::Refused
                | Self::OutOfTokens
                | Self::TooLong
                | Self::UnreadableCall
                | Self::Empty
                | Self::Schema
                | Self::NoTools
        )
    }

    /// What the owner can do. The model's key is read from `key_variable`.
    pub(super) fn advice(self, key_variable: &str) -> Option<String> {
        let advice = match self {
            Self::Key(_) => return Some(format!("Set {key_variable} to a key that may use this model, and restart.")),
            Self::NoCredit => "Add credit to the provider's account, or raise its limit on spending.",
            Self::NoSuchModel => {
                "Check the name in --model against the provider's list. With Ollama, pull the model first."
            }
            Self::WrongUrl(_) => "Check --model-url, and that the provider in --model is the one at that address.",
            Self::Unreachable => "Check that the server is running, and that --model-url is its address.",
            Self::Schema => {
                "If a tool is named here, simplify its parameters or leave it out. If not, choose a model with \
                 structured output."
            }
            Self::NoTools => "Choose a model that can call tools, or start its server with tool calls turned on.",
            Self::TooLong => "Set --model-context to the size of the model's context.",
            Self::TimedOut => "If the model is slow to load or thinks for long, raise --model-timeout.",
            _ => return None,
        };
        Some(advice.to_owned())
    }
}

/// A fault, with what the log may say of the server's answer.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub fault: Fault,
    /// The HTTP status of an error.
    pub status: Option<u16>,
    /// The provider's own name for the error.
    pub code: Option<String>,
    /// The tool whose schema was rejected.
    pub tool: Option<String>,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, status: None, code: None, tool: None }
    }
}
