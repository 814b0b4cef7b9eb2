//! Deletes what nobody can still answer or ask about.

use jiff::Timestamp;

use super::{KEEP, Store, StoreError};

/// The most rows in one statement, so that calls get their turn at the database in between.
const BATCH: i64 = 500;

impl Store {
    pub async fn sweep(&self, now: Timestamp) -> Result<(), StoreError> {
        // Where a row can change, its condition stands twice: PostgreSQL checks only the outer one again after a change.
        for (statement, before) in [
            (
                "DELETE FROM calls WHERE keep_until < $1 AND id IN (SELECT id FROM calls WHERE keep_until < $1 LIMIT $2)",
                now,
            ),
            (
                "DELETE FROM idempotency_keys WHERE keep_until < $1
                 AND (user_id, name) IN (SELECT user_id, name FROM idempotency_keys WHERE keep_until < $1 LIMIT $2)",
                now,
            ),
            (
                "DELETE FROM sign_in_codes WHERE digest IN (SELECT digest FROM sign_in_codes WHERE keep_until < $1 LIMIT $2)",
                now,
            ),
            ("DELETE FROM sessions WHERE id IN (SELECT id FROM sessions WHERE keep_until < $1 LIMIT $2)", now),
            (
                "DELETE FROM conversations WHERE revision = 0
                 AND id IN (SELECT id FROM conversations WHERE revision = 0 AND updated_at < $1 LIMIT $2)",
                now - KEEP,
            ),
        ] {
            let batch = || sqlx::query(statement).bind(before.as_microsecond()).bind(BATCH).execute(&self.pool);
            while batch().await?.rows_affected() == BATCH as u64 {}
        }
        Ok(())
    }
}
