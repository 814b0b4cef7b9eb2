//! What the insights keep with a call, so that no process need remember it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{StoredApproach, call::StoredMedium, is_default};

/// What the insights know of a call's earlier steps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trail {
    /// The day on which it began, from 1970.
    pub day: i64,
    pub approach: Option<StoredApproach>,
    pub questions: u32,
    /// The fields that the open question waits for.
    pub waiting: Vec<String>,
    /// Those of them that it asks about. None if that is all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked_about: Option<Vec<String>>,
    /// When the open question was put. Formats 1 and 2 did not note it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked_at: Option<Timestamp>,
    /// The open question asks which tool is meant, so the call is counted under no tool yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_no_tool: bool,
    /// The extracted values that the user has already been shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checked: Vec<String>,
    /// The channels that the user has chosen in this call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chosen: Vec<StoredMedium>,
}

/// A call that ends where the engine doesn't see it: its process was killed, its tool has gone, or its database was
/// restored. This is enough to count that ending later.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LostCall {
    pub id: String,
    pub tool: String,
    /// None if nothing of the call has been counted yet.
    pub trail: Option<Trail>,
    pub question: Option<LastQuestion>,
    /// When its action was claimed, which is also when that question was answered.
    pub claimed_at: Option<Timestamp>,
}

/// The question that a call's trail ends with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LastQuestion {
    /// The call's tool at that time.
    pub tool: String,
    pub medium: StoredMedium,
    pub expires_at: Timestamp,
}
