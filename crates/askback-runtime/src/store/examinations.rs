//! The results of models' examinations, and which process is holding one.

use jiff::{SignedDuration, Timestamp};

use super::{Store, StoreError, plain};

/// How long one question may take before another process takes the examination over.
const HELD_FOR: SignedDuration = SignedDuration::from_mins(5);

/// One process's examination of one model.
pub(crate) struct Examination {
    pub model: String,
    pub holder: String,
}

impl Store {
    /// Whether this model passed. None if it has not been examined.
    pub(crate) async fn examination(&self, model: &str) -> Result<Option<bool>, StoreError> {
        let query = sqlx::query_scalar("SELECT result FROM examinations WHERE model = $1 AND result <> ''");
        let result: Option<String> = query.bind(plain(model)).fetch_optional(&self.pool).await?;
        Ok(result.map(|result| result == "passed"))
    }

    /// Takes or keeps the right to examine the model. False if another process has it, or there is a result.
    pub(crate) async fn hold_examination(&self, sitting: &Examination) -> Result<bool, StoreError> {
        let query = sqlx::query(
            "INSERT INTO examinations (model, result, holder, held_until) VALUES ($1, '', $2, $3)
             ON CONFLICT (model) DO UPDATE SET holder = $2, held_until = $3
             WHERE examinations.result = '' AND (examinations.holder = $2 OR examinations.held_until < $4)",
        );
        let now = Timestamp::now();
        let query = query.bind(plain(&sitting.model)).bind(&sitting.holder).bind((now + HELD_FOR).as_microsecond());
        Ok(query.bind(now.as_microsecond()).execute(&self.pool).await?.rows_affected() == 1)
    }

    pub(crate) async fn release_examination(&self, sitting: &Examination) -> Result<(), StoreError> {
        let query = sqlx::query("UPDATE examinations SET held_until = 0 WHERE model = $1 AND holder = $2");
        query.bind(plain(&sitting.model)).bind(&sitting.holder).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn note_examination(&self, model: &str, has_passed: bool) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO examinations (model, result, holder, held_until) VALUES ($1, $2, '', 0)
             ON CONFLICT (model) DO UPDATE SET result = $2",
        );
        query.bind(plain(model)).bind(if has_passed { "passed" } else { "failed" }).execute(&self.pool).await?;
        Ok(())
    }
}
