//! What holds for the database as a whole: whose key it goes with, and whether it has been restored.

use askback_core::outcome::Outcome;
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{Phase, Store, StoreError, timestamp};
use crate::seal::Sealer;

const KEY_CHECK: &[&[u8]] = &[b"key check"];

pub(super) async fn restored_at(connection: &mut AnyConnection) -> Result<Timestamp, StoreError> {
    timestamp(sqlx::query_scalar("SELECT restored_at FROM installation").fetch_one(connection).await?)
}

impl Store {
    /// What began before this may have gone on in a way that the database doesn't know.
    pub fn restored_at(&self) -> Timestamp {
        self.restored_at
    }

    /// Whether `sealer` opens what the replica that started last seals. If so, its own key is the one to have next.
    pub async fn agree_on_key(&self, sealer: &Sealer) -> anyhow::Result<bool> {
        let mut transaction = self.pool.begin().await?;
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

    /// Ends the questions that were open in a backup, since they may have been answered after it. Gives their number.
    pub async fn note_restored(&self) -> Result<u64, StoreError> {
        let reason = "askback's database was restored from a backup made while this question was open.";
        let ended = Phase::Ended(Box::new(Outcome { tool: None, ..Outcome::unknown("", reason) }));
        let mut transaction = self.pool.begin().await?;
        let query =
            sqlx::query("UPDATE calls SET phase = 'ended', state = $1, joinable_until = 0 WHERE phase = 'open'");
        let count = query.bind(serde_json::to_string(&ended)?).execute(&mut *transaction).await?.rows_affected();
        // So may a browser have been signed out, or a link been spent.
        sqlx::raw_sql("DELETE FROM sessions; DELETE FROM sign_in_codes").execute(&mut *transaction).await?;
        let query = sqlx::query("UPDATE installation SET restored_at = $1, key_check = ''");
        query.bind(Timestamp::now().as_microsecond()).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(count)
    }
}
