//! The yeses that a call needs from people other than its requester, and those that it has.

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use crate::{party::Party, user::User};

/// The stages of one final request.
#[derive(Clone, Debug, PartialEq)]
pub struct Approvals {
    /// The key of that request.
    pub request: String,
    /// Those that apply to it, in order.
    pub stages: Vec<Stage>,
    /// One for each stage that has been passed.
    pub given: Vec<Given>,
}

/// One yes that is needed.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// Who may give it.
    pub by: Vec<Party>,
    /// How long they have.
    pub timeout: SignedDuration,
    /// When they are reminded.
    pub remind_after: SignedDuration,
}

/// A yes that was given.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[schemars(rename = "GivenApproval")]
pub struct Given {
    /// Who gave it.
    pub approver: Person,
    /// What they wrote with it.
    pub comment: Option<String>,
    /// When.
    #[schemars(with = "String")]
    pub at: Timestamp,
}

/// A user as others are shown them.
#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Person {
    /// Their id.
    pub id: String,
    /// Their name, which they may have chosen themselves.
    pub name: Option<String>,
    /// Their address, if it is known to be theirs.
    pub email: Option<String>,
}

/// The time in which the current stage is to be decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wait {
    /// When its approvers were asked.
    pub asked_at: Timestamp,
    /// From this moment a decision is too late.
    pub expires_at: Timestamp,
}

impl Approvals {
    /// The stage that is to be decided next. None once all have been passed.
    pub fn current(&self) -> Option<&Stage> {
        self.stages.get(self.given.len())
    }
}

impl From<&User> for Person {
    fn from(user: &User) -> Self {
        let (name, email) = (user.name().map(str::to_owned), user.verified_email().map(str::to_owned));
        Self { id: user.id().to_owned(), name, email }
    }
}

impl Person {
    pub(crate) fn parties(&self) -> Vec<Party> {
        Party::for_person(&self.id, self.email.as_deref())
    }

    /// Their name with their address or id, since anyone could take the name alone.
    pub fn label(&self) -> String {
        let identity = self.email.as_ref().unwrap_or(&self.id);
        match self.name.as_ref().filter(|name| *name != identity) {
            Some(name) => format!("{name} ({identity})"),
            None => identity.clone(),
        }
    }
}
