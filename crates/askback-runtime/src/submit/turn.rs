//! What an input comes to: a turn, or a refusal to take it.

use askback_core::{outcome::Outcome, question::Question};

use super::CallToken;
use crate::store::{ActiveCall, StoreError};

/// Where a call stands after an input.
#[derive(Clone, Debug)]
pub struct Turn {
    /// What the user hears next.
    pub next: Next,
    /// The other calls of the same message that were done on the way to it, in order.
    pub earlier: Vec<Outcome>,
    /// The conversation that the call is part of, if any.
    pub conversation: Option<String>,
    /// The question is on a page that the user has been sent to already.
    pub is_still_on_page: bool,
}

/// What the user hears next.
#[derive(Clone, Debug)]
pub enum Next {
    /// A question. Its answer can name it by its id, unless it is a form outside a conversation, which needs the token.
    Question(Box<Question>, CallToken),
    /// How the call ended.
    Outcome(Box<Outcome>),
}

impl Turn {
    pub(super) fn asked(question: Box<Question>, active: Box<ActiveCall>) -> Self {
        let conversation = active.conversation.clone();
        Self {
            next: Next::Question(question, CallToken::new(active)),
            earlier: Vec::new(),
            conversation,
            is_still_on_page: false,
        }
    }

    /// A turn that tells of this outcome.
    pub fn ended(outcome: Outcome, conversation: Option<String>) -> Self {
        Self { next: Next::Outcome(Box::new(outcome)), earlier: Vec::new(), conversation, is_still_on_page: false }
    }

    /// Its question, unless the call has ended.
    pub fn question(&self) -> Option<&Question> {
        match &self.next {
            Next::Question(question, _) => Some(question),
            Next::Outcome(_) => None,
        }
    }

    /// The name of the tool that it is about.
    pub(super) fn tool(&self) -> Option<&str> {
        match &self.next {
            Next::Question(question, _) => Some(&question.tool),
            Next::Outcome(outcome) => outcome.tool.as_deref(),
        }
    }

    /// Its outcome, if the call has ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.next {
            Next::Question(..) => None,
            Next::Outcome(outcome) => Some(outcome),
        }
    }

    /// Where the call stands, whether this input moved it or another got there first.
    pub fn or_later(submitted: Result<Self, Refusal>) -> Result<Self, Refusal> {
        match submitted {
            Err(Refusal::Stale(later)) => Ok(*later),
            submitted => submitted,
        }
    }

    /// An answer that came too late gets the call's outcome. If a later question is open, it is refused.
    pub(super) fn for_late_answer(self) -> Result<Self, Refusal> {
        match self.next {
            Next::Question(..) => Err(Refusal::Stale(Box::new(self))),
            Next::Outcome(_) => Ok(self),
        }
    }
}

/// Why an input was not taken. Unless it says otherwise, nothing has changed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Refusal {
    #[error("There is no such question. It may have ended long ago, or be someone else's.")]
    NoSuchQuestion,
    #[error("There is no such conversation.")]
    NoSuchConversation,
    #[error("That is more than {0} calls a second. Wait a moment, and try again.")]
    TooFast(u32),
    #[error("You have {0} questions open, which is the most. Answer or cancel one first.")]
    TooManyOpen(u32),
    #[error("There is no such tool.")]
    NoSuchTool,
    #[error("That question is for a tool that is not served here at the moment.")]
    NotServedHere,
    #[error("The assistant is still at work. Wait for it, or stop it.")]
    Busy,
    /// With the question that is open now.
    #[error("That question has already been answered, and a later one is open. This answer was not used.")]
    Stale(Box<Turn>),
    #[error("The message is longer than {0} bytes.")]
    MessageTooLong(usize),
    #[error("askback is stopping. Try again shortly.")]
    Stopping,
    #[error("askback's database can't be used right now, so this request changed nothing. Send it again shortly.")]
    Store,
    #[error("askback's disk is full, so this request changed nothing. Send it again once there is room.")]
    DiskFull,
    #[error(
        "askback lost its database while it saved this request, which may have taken effect. \
         If it was an answer, send it again to learn what became of it."
    )]
    Unconfirmed,
    #[error("askback failed unexpectedly. Send the same answer again to learn what became of it.")]
    Crashed,
}

impl Refusal {
    /// Whether it is known that no action ran. The other refusals can also meet a call whose action has begun.
    pub fn is_sure_nothing_was_done(&self) -> bool {
        matches!(self, Self::TooFast(_) | Self::NoSuchTool)
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        log::error!(error:% = error; "store_failed");
        match error {
            StoreError::Full => Self::DiskFull,
            StoreError::Unconfirmed => Self::Unconfirmed,
            StoreError::Database(_) | StoreError::Unreadable => Self::Store,
        }
    }
}

impl From<tokio::task::JoinError> for Refusal {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Crashed
    }
}
