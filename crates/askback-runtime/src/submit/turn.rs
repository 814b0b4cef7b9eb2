//! What an input comes to: a turn, or a refusal to take it.

use askback_core::{
    outcome::{Outcome, Status},
    question::Question,
};

use crate::store::{Held, StoreError};

/// What the user hears next.
#[derive(Clone, Debug)]
pub enum Turn {
    /// A question. If the call is not stored, its channel must keep it.
    Asked(Box<Held>, Box<Question>),
    Ended(Box<Outcome>),
}

impl Turn {
    pub fn ended(outcome: Outcome) -> Self {
        Self::Ended(Box::new(outcome))
    }

    /// Where the call stands, whether this input moved it or another got there first.
    pub fn or_later(taken: Result<Self, Refusal>) -> Result<Self, Refusal> {
        match taken {
            Err(Refusal::Stale(later)) => Ok(later),
            taken => taken,
        }
    }
}

/// The end of a call whose tool has left the toolset.
pub(super) fn gone(tool: &str) -> Turn {
    Turn::ended(Outcome::nothing_done(Status::Failed, tool, "The tool that asked this is no longer served."))
}

/// Why an input was not taken. Unless it says otherwise, nothing has changed.
#[derive(Debug, thiserror::Error)]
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
    #[error("The assistant is still at work. Wait for it, or stop it.")]
    Busy,
    /// With the question that is open now.
    #[error("That question has already been answered, and a later one is open. This answer was not used.")]
    Stale(Turn),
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
