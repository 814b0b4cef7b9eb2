//! What the audit trail keeps beside a journal entry.

use askback_core::{call::Person, user::User, value::Arguments};
use serde::{Deserialize, Serialize};

use super::{StoredPerson, is_default};

/// It never holds a secret or a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AuditDetails {
    pub user: StoredPerson,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approver: Option<StoredPerson>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub comment: Option<String>,
    /// The keys of the parties that are asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked: Vec<String>,
    /// The ids of those who have approved so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approved_by: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub consent: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Option<Arguments>,
}

impl AuditDetails {
    /// Those of an entry that says only whose it is.
    pub fn of(user: &User) -> Self {
        Self {
            user: Person::from(user).into(),
            approver: None,
            comment: None,
            asked: Vec::new(),
            approved_by: Vec::new(),
            consent: None,
            host: None,
            values: None,
        }
    }
}
