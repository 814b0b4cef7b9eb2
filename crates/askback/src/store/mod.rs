//! The store: calls, records and all else that outlives a process.

mod calls;
mod conversations;
mod idempotency;
mod insights;
mod migrations;
mod records;
mod secrets;
mod sign_in;

use std::{path::Path, time::Duration};

use jiff::{SignedDuration, Timestamp};
use sqlx::{AnyPool, any::AnyPoolOptions};

pub use calls::{Held, Phase, Saved, Transition};
pub use conversations::{Conversation, Lease, Writer};
pub use idempotency::Earlier;
pub use records::Record;

/// How long a call's outcome stays after its question has expired, for those who ask again.
const KEEP: SignedDuration = SignedDuration::from_hours(24);
/// How long a query waits for a connection.
const PATIENCE: Duration = Duration::from_secs(10);

/// Why the store could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    // The parser's own message would quote the stored values.
    #[error("a stored row is not what this version of askback writes")]
    Unreadable,
}

impl From<serde_json::Error> for StoreError {
    fn from(_: serde_json::Error) -> Self {
        Self::Unreadable
    }
}

/// A handle on the database.
#[derive(Clone)]
pub struct Store {
    pool: AnyPool,
}

impl Store {
    /// Opens a SQLite file that other processes may have open too, and brings it up to date.
    pub async fn sqlite(path: &Path) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let url = url::Url::from_file_path(path).map_err(|()| anyhow::anyhow!("the path is not absolute"))?;
        // SQLite has one writer. Queueing for one connection is quicker than its sleep and retry between several.
        let options = AnyPoolOptions::new().max_connections(1).acquire_timeout(PATIENCE).test_before_acquire(false);
        let pool = options.idle_timeout(None).max_lifetime(None).connect(&format!("sqlite://{}", url.path())).await?;
        let store = Self { pool };
        store.use_write_ahead_log().await?;
        store.migrate("BEGIN IMMEDIATE").await?;
        Ok(store)
    }

    /// This change takes no turn behind other processes, as all others do, so it tries until it gets one.
    async fn use_write_ahead_log(&self) -> Result<(), sqlx::Error> {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            match sqlx::query("PRAGMA journal_mode = WAL").execute(&self.pool).await {
                Err(sqlx::Error::Database(busy))
                    if busy.code().is_some_and(|code| code == "5") && tokio::time::Instant::now() < deadline =>
                {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                result => return result.map(drop),
            }
        }
    }

    /// Whether the database answers.
    pub async fn ping(&self) -> Result<(), StoreError> {
        sqlx::query("SELECT version FROM migrations LIMIT 1").execute(&self.pool).await?;
        Ok(())
    }

    /// Deletes what nobody can still answer or ask about.
    pub async fn sweep(&self, now: Timestamp) -> Result<(), StoreError> {
        for statement in [
            "DELETE FROM calls WHERE keep_until < $1",
            "DELETE FROM idempotency_keys WHERE keep_until < $1",
            "DELETE FROM sign_in_codes WHERE keep_until < $1",
        ] {
            sqlx::query(statement).bind(now.as_microsecond()).execute(&self.pool).await?;
        }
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
