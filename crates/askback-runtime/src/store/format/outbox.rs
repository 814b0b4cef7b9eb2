//! What waits in the outbox.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::StoredPerson;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outgoing {
    /// It is saved with its call's move. Whom it is for, and in what words, is worked out when it is due.
    News(StoredNews),
    /// One message to one place.
    Message(StoredMessage),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredNews {
    pub kind: NewsKind,
    pub call_id: String,
    pub round: u32,
    pub tool: String,
    pub requester: StoredPerson,
    /// Where mail reaches the requester.
    pub address: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NewsKind {
    Asked,
    Reminder,
    NeedsAnswer,
    Ended,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMessage {
    pub call_id: String,
    pub subject: String,
    pub by: Carrier,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Carrier {
    /// A webhook's URL may be a credential, so only its place among the toolset's webhooks is kept, and its host.
    Webhook { place: usize, host: String, payload: Value },
    /// `to` is empty if no address is known.
    Email { to: String, body: String },
}
