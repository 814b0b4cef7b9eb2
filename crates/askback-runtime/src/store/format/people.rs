//! Users' profiles, and a call's approvals, as they are stored.

use askback_core::{
    call::{Approvals, Given, Person, Stage},
    party::Party,
    user::Profile,
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredProfile {
    source: String,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    email: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    is_email_verified: bool,
    #[serde(skip_serializing_if = "is_default")]
    groups: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    claims: Map<String, Value>,
    /// What its source keeps beside it.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPerson {
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    email: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredApprovals {
    request: String,
    stages: Vec<StoredStage>,
    given: Vec<StoredGiven>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredStage {
    /// Each party's key.
    by: Vec<String>,
    timeout: SignedDuration,
    remind_after: SignedDuration,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredGiven {
    approver: StoredPerson,
    comment: Option<String>,
    at: Timestamp,
}

impl From<Profile> for StoredProfile {
    fn from(Profile { source, name, email, is_email_verified, groups, claims }: Profile) -> Self {
        Self { source, name, email, is_email_verified, groups, claims, notes: Value::Null }
    }
}

impl From<StoredProfile> for Profile {
    fn from(StoredProfile { source, name, email, is_email_verified, groups, claims, .. }: StoredProfile) -> Self {
        Self { source, name, email, is_email_verified, groups, claims }
    }
}

impl From<Person> for StoredPerson {
    fn from(Person { id, name, email }: Person) -> Self {
        Self { id, name, email }
    }
}

impl From<StoredPerson> for Person {
    fn from(StoredPerson { id, name, email }: StoredPerson) -> Self {
        Self { id, name, email }
    }
}

impl From<Approvals> for StoredApprovals {
    fn from(Approvals { request, stages, given }: Approvals) -> Self {
        let stage = |Stage { by, timeout, remind_after }| StoredStage {
            by: by.iter().map(Party::key).collect(),
            timeout,
            remind_after,
        };
        let yes = |Given { approver, comment, at }| StoredGiven { approver: approver.into(), comment, at };
        Self { request, stages: stages.into_iter().map(stage).collect(), given: given.into_iter().map(yes).collect() }
    }
}

impl From<StoredApprovals> for Approvals {
    fn from(StoredApprovals { request, stages, given }: StoredApprovals) -> Self {
        let stage = |StoredStage { by, timeout, remind_after }| Stage {
            by: by.iter().map(|key| Party::from_key(key)).collect(),
            timeout,
            remind_after,
        };
        let yes = |StoredGiven { approver, comment, at }| Given { approver: approver.into(), comment, at };
        Self { request, stages: stages.into_iter().map(stage).collect(), given: given.into_iter().map(yes).collect() }
    }
}
