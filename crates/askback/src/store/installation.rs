//! What holds for the database as a whole: whose key it goes with, and whether it has been restored.

use askback_core::outcome::Outcome;
use sqlx::AnyConnection;

use super::{Phase, Store, StoreError};
use crate::{random, seal::Sealer};

const KEY_CHECK: &[&[u8]] = &[b"key check"];

pub(super) async fn era(connection: &mut AnyConnection) -> Result<String, StoreError> {
    Ok(sqlx::query_scalar("SELECT era FROM installation").fetch_one(connection).await?)
}

impl Store {
    /// Changes when the database is restored. State that a client holds is good for one era only.
    pub fn era(&self) -> &str {
        &self.era
    }

    /// Whether `sealer` opens what the replica that started last seals. If so, its own key is the one to have next.
    pub async fn agree_on_key(&self, sealer: &Sealer) -> anyhow::Result<bool> {
        let mut transaction = self.pool.begin().await?;
        // An update rather than a read, so that replicas that start together take turns.
        let query = sqlx::query_scalar("UPDATE installation SET era = era RETURNING key_check");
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
    pub async fn begin_era(&self) -> Result<u64, StoreError> {
        let reason = "askback's database was restored from a backup made while this question was open.";
        let ended = Phase::Ended(Box::new(Outcome { tool: None, ..Outcome::unknown("", reason) }));
        let mut transaction = self.pool.begin().await?;
        let query =
            sqlx::query("UPDATE calls SET phase = 'ended', state = $1, joinable_until = 0 WHERE phase = 'open'");
        let count = query.bind(serde_json::to_string(&ended)?).execute(&mut *transaction).await?.rows_affected();
        let query = sqlx::query("UPDATE installation SET era = $1, key_check = ''");
        query.bind(random::id()).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(count)
    }
}
