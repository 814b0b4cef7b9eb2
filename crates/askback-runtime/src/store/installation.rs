//! What holds for the database as a whole: whose key it goes with, and whether it has been restored.

use askback_core::{
    call::Call,
    engine::claiming::Event,
    outcome::{Ending, Outcome},
    user::User,
};
use jiff::Timestamp;
use sqlx::{AnyConnection, AnyPool};

use super::{
    CallState, Happening, NewEntry, Store, StoreError, calls::open_calls_after, format::AuditDetails,
    journal::any_request_of, migrations::FORMAT, timestamp,
};
use crate::seal::Sealer;

const KEY_CHECK: &[&[u8]] = &[b"key check"];

/// What is read once, when the database is opened.
#[derive(Clone, Copy)]
pub(super) struct Installation {
    restored_at: Timestamp,
    /// Until then, an attempt that format 1 left in doubt may still matter.
    pub format_1_doubts_until: Timestamp,
}

/// A copy that askback made of itself knows that it is one, so opening it is noticed as a restore.
pub(super) async fn load(connection: &mut AnyConnection) -> Result<Installation, StoreError> {
    let is_backup: i64 = sqlx::query_scalar("SELECT is_backup FROM installation").fetch_one(&mut *connection).await?;
    if is_backup == 1 {
        let questions = end_what_was_open(connection).await?;
        log::warn!(questions; "backup_restored");
    }
    let query = sqlx::query_as("SELECT restored_at, format_1_doubts_until FROM installation");
    let (restored_at, doubts_until) = query.fetch_one(connection).await?;
    Ok(Installation { restored_at: timestamp(restored_at)?, format_1_doubts_until: timestamp(doubts_until)? })
}

/// The same without a write. None if the database has another format, or is such a copy.
pub(super) async fn if_ready(pool: &AnyPool) -> Result<Option<Installation>, StoreError> {
    let mut connection = pool.acquire().await?;
    let query = sqlx::query_scalar(
        "SELECT COUNT(*) FROM installation WHERE is_backup = 0 AND (SELECT MAX(version) FROM askback_format) = $1",
    );
    let ready: i64 = query.bind(FORMAT).fetch_one(&mut *connection).await?;
    Ok(if ready == 1 { Some(load(&mut connection).await?) } else { None })
}

pub(super) async fn mark_as_backup(connection: &mut AnyConnection) -> Result<(), StoreError> {
    sqlx::query("UPDATE installation SET is_backup = 1").execute(connection).await?;
    Ok(())
}

/// Ends the questions that were open in a backup, since they may have been answered after it. Gives their number.
async fn end_what_was_open(connection: &mut AnyConnection) -> Result<u64, StoreError> {
    let mut count = 0;
    let mut last_id = String::new();
    while let page @ [_, ..] = &open_calls_after(&last_id, connection).await?[..] {
        for (id, user_id, state) in page {
            if let CallState::Open(active) | CallState::Pending(active) = CallState::from_json(state)? {
                end_as_unknown(&User::new(user_id), &active.call, connection).await?;
                if active.trail.is_some() {
                    super::lost_calls::note(&active.as_lost(), connection).await?;
                }
                count += 1;
            }
            last_id.clone_from(id);
        }
    }
    // So may a browser have been signed out, a link been spent, a waiver taken back or a notification sent.
    for table in ["sessions", "sign_in_codes", "waivers", "inbox", "outbox"] {
        sqlx::raw_sql(sqlx::AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *connection).await?;
    }
    let query = sqlx::query("UPDATE installation SET restored_at = $1, key_check = '', is_backup = 0");
    query.bind(Timestamp::now().as_microsecond()).execute(connection).await?;
    Ok(count)
}

/// Its values may have changed after the backup too, so any request of its tool could be a repeat.
async fn end_as_unknown(user: &User, call: &Call, connection: &mut AnyConnection) -> Result<(), StoreError> {
    let outcome = Outcome::of(Some(&call.tool), &Ending::Restored, call.language);
    let entry = NewEntry {
        request: Some(any_request_of(&call.tool)),
        ..NewEntry::new(Happening::Attempt(Event::Ended(outcome.status)), &call.tool, AuditDetails::of(&call.requester))
    };
    let query = sqlx::query(
        "UPDATE calls SET phase = 'ended', state = $1, joinable_until = 0, is_unreported = 1 WHERE id = $2",
    );
    query.bind(CallState::Ended(Box::new(outcome)).into_json()?).bind(&call.id).execute(&mut *connection).await?;
    entry.insert(user, &call.id, call.round + 1, connection).await
}

impl Store {
    /// What began before this may have gone on in a way that the database doesn't know.
    pub(crate) fn restored_at(&self) -> Timestamp {
        self.installation.restored_at
    }

    /// Whether `sealer` opens what the replica that started last seals. If so, its own key is the one to have next.
    pub async fn agree_on_key(&self, sealer: &Sealer) -> anyhow::Result<bool> {
        let mut transaction = self.pool.writers.begin().await?;
        // An update rather than a read, so that replicas that start together take turns.
        let query = sqlx::query_scalar("UPDATE installation SET key_check = key_check RETURNING key_check");
        let check: String = query.fetch_all(&mut *transaction).await?.pop().unwrap_or_default();
        if !check.is_empty() && sealer.open::<()>(&check, KEY_CHECK).is_none() {
            return Ok(false);
        }
        let query = sqlx::query("UPDATE installation SET key_check = $1").bind(sealer.seal(&(), KEY_CHECK)?);
        query.execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Notes that the database has been restored from a backup. Gives the number of questions that this ends.
    pub async fn note_restored(&self) -> Result<u64, StoreError> {
        let mut transaction = self.pool.writers.begin().await?;
        let count = end_what_was_open(&mut transaction).await?;
        transaction.commit().await?;
        Ok(count)
    }
}
