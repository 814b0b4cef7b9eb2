//! The replies to requests that came with an `Idempotency-Key`.

use askback_core::user::User;
use jiff::Timestamp;

use super::{Store, StoreError, keep_until};

/// An earlier request with the same key.
pub(crate) struct EarlierRequest {
    pub request_digest: String,
    /// None while it is at work, or if it never finished.
    pub reply: Option<String>,
}

impl Store {
    /// Reserves the key for this request. None means that no other request has used it in the last day.
    pub(crate) async fn reserve_key(
        &self,
        user: &User,
        key: &str,
        request_digest: &str,
    ) -> Result<Option<EarlierRequest>, StoreError> {
        let now = Timestamp::now();
        let insert = sqlx::query(
            "INSERT INTO idempotency_keys (user_id, name, request_digest, keep_until) VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, name) DO UPDATE
             SET request_digest = excluded.request_digest, keep_until = excluded.keep_until, reply = NULL
             WHERE idempotency_keys.keep_until < $5",
        );
        let insert =
            insert.bind(user.id()).bind(key).bind(request_digest).bind(keep_until(now)).bind(now.as_microsecond());
        if insert.execute(&self.pool).await?.rows_affected() == 1 {
            return Ok(None);
        }
        let query =
            sqlx::query_as("SELECT request_digest, reply FROM idempotency_keys WHERE user_id = $1 AND name = $2");
        let row = query.bind(user.id()).bind(key).fetch_optional(&self.pool).await?;
        let (request_digest, reply) = row.unwrap_or_else(|| (request_digest.to_owned(), None));
        Ok(Some(EarlierRequest { request_digest, reply }))
    }

    /// Saves the reply for a key that [`Self::reserve_key`] gave. With none, the key is free again.
    pub(crate) async fn save_reply(&self, user: &User, key: &str, reply: Option<&str>) -> Result<(), StoreError> {
        let query = match reply {
            Some(reply) => {
                sqlx::query("UPDATE idempotency_keys SET reply = $1 WHERE user_id = $2 AND name = $3").bind(reply)
            }
            None => sqlx::query("DELETE FROM idempotency_keys WHERE user_id = $1 AND name = $2"),
        };
        query.bind(user.id()).bind(key).execute(&self.pool).await?;
        Ok(())
    }
}
