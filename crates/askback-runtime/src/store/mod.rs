//! The store: calls, records and all else that outlives a process. SQLite and PostgreSQL take the same queries.

mod audit;
mod batches;
mod calls;
mod connect;
mod conversations;
mod database;
mod error;
mod examinations;
mod files;
pub(crate) mod format;
mod idempotency;
mod inbox;
mod insights;
mod installation;
mod journal;
mod lost_calls;
mod memories;
mod migrations;
mod outbox;
mod profiles;
mod records;
mod secrets;
mod sign_in;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;
mod tool_lists;
mod transitions;
mod usage;
mod waivers;

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};

pub use audit::{AuditEntry, AuditEvent, AuditFilter, AuditPlace};
pub(crate) use calls::{ActiveCall, CallRow, CallState};
pub use conversations::{Conversation, Lease, Writer};
pub use error::StoreError;
pub(crate) use examinations::Examination;
pub(crate) use idempotency::EarlierRequest;
pub(crate) use inbox::ApprovalChanges;
pub use insights::{SumKey, Sums};
pub(crate) use journal::{Happening, NewEntry};
pub(crate) use outbox::OutboxItem;
pub use profiles::PROVIDER;
pub(crate) use records::{Order, RecordFilter};
pub use records::{Record, RecordPlace};
pub use tokens::StoredToken;
pub(crate) use transitions::{Joining, Seen, Transition};

/// How long a call's outcome stays after its question has expired, for those who ask again.
const KEEP: SignedDuration = SignedDuration::from_hours(24);
/// How long a statement or a transaction may take, with its wait for a connection or a lock.
const PATIENCE: Duration = Duration::from_secs(8);

/// A handle on the database.
#[derive(Clone)]
pub struct Store {
    pool: database::Database,
    /// Set for SQLite.
    batches: Option<batches::Batches>,
    installation: installation::Installation,
    usage: Arc<usage::Usage>,
}

impl Store {
    /// Whether the database answers.
    pub async fn ping(&self) -> Result<(), StoreError> {
        sqlx::query("SELECT version FROM askback_format").execute(&self.pool).await?;
        Ok(())
    }
}

fn timestamp(stored: i64) -> Result<Timestamp, StoreError> {
    Timestamp::from_microsecond(stored).map_err(|_| StoreError::Unreadable)
}

/// The time, as stored, after which something that ends at `end` can be swept.
fn keep_until(end: Timestamp) -> i64 {
    end.checked_add(KEEP).unwrap_or(Timestamp::MAX).as_microsecond()
}

/// `$3, $4, $5`: the placeholders for `count` values, after `used` others.
fn placeholders(used: usize, count: usize) -> String {
    (used + 1..=used + count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

/// Text from outside that is stored or sought as it is. PostgreSQL's text can't hold a NUL; JSON escapes its own.
fn plain(text: &str) -> String {
    text.replace('\0', "\u{FFFD}")
}
