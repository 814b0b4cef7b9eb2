//! Deletes what nobody can still answer or ask about.
//!
//! A clock can jump ahead and back. So what stops a replay holds no values, and stays long after it has expired.

use jiff::{SignedDuration, Timestamp};

use super::{KEEP, Store, StoreError};

/// The most rows in one statement, so that calls get their turn at the database in between.
const BATCH: i64 = 500;
/// How long the journal's entries stay at least. They lose their values when they leave the audit trail.
const KEEP_JOURNAL: SignedDuration = SignedDuration::from_hours(365 * 24);
/// How long a notification that was never delivered stays, for owners to see.
const KEEP_UNDELIVERED: SignedDuration = SignedDuration::from_hours(30 * 24);
/// How long an idempotency key stays after its reply is gone.
const KEEP_USED_KEYS: SignedDuration = SignedDuration::from_hours(30 * 24);

impl Store {
    pub(crate) async fn sweep(&self, now: Timestamp) -> Result<(), StoreError> {
        self.note_interrupted_actions(now).await?;
        let keep_audit = SignedDuration::from_hours(24 * i64::from(self.keep_audit_days().await?));
        let before = |time: SignedDuration| now.checked_sub(time).unwrap_or(Timestamp::MIN);
        // Where a row can change, its condition stands twice: PostgreSQL checks only the outer one again after a change.
        for (statement, before) in [
            (
                "DELETE FROM calls WHERE keep_until < $1 AND id IN
                 (SELECT id FROM calls WHERE keep_until < $1 AND id NOT IN (SELECT call_id FROM inbox) LIMIT $2)",
                now,
            ),
            (
                "UPDATE journal SET audit = '', actor = '' WHERE (call_id, round, event) IN
                 (SELECT call_id, round, event FROM journal WHERE at < $1 AND audit <> '' LIMIT $2)",
                before(keep_audit),
            ),
            (
                "DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE due_at < $1 AND created_at < $1 LIMIT $2)",
                now - KEEP_UNDELIVERED,
            ),
            (
                "DELETE FROM journal
                 WHERE (call_id, round, event) IN (SELECT call_id, round, event FROM journal WHERE at < $1 LIMIT $2)",
                before(KEEP_JOURNAL.max(keep_audit)),
            ),
            (
                "UPDATE idempotency_keys SET reply = NULL WHERE keep_until < $1 AND (user_id, name) IN
                 (SELECT user_id, name FROM idempotency_keys WHERE keep_until < $1 AND reply IS NOT NULL LIMIT $2)",
                now,
            ),
            (
                "DELETE FROM idempotency_keys WHERE keep_until < $1
                 AND (user_id, name) IN (SELECT user_id, name FROM idempotency_keys WHERE keep_until < $1 LIMIT $2)",
                now - KEEP_USED_KEYS,
            ),
            (
                "DELETE FROM sign_in_codes WHERE digest IN (SELECT digest FROM sign_in_codes WHERE keep_until < $1 LIMIT $2)",
                now,
            ),
            (
                "DELETE FROM memories WHERE keep_until < $1
                 AND (user_id, conversation) IN (SELECT user_id, conversation FROM memories WHERE keep_until < $1 LIMIT $2)",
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
        self.sweep_files(now).await
    }
}
