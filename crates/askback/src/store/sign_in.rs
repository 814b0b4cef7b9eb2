//! The codes of single-use sign-in links. Only their hashes are kept.

use jiff::{SignedDuration, Timestamp};

use super::{Store, StoreError};
use crate::{random, seal, user::User};

/// How long a link works.
const LIFE: SignedDuration = SignedDuration::from_hours(1);

impl Store {
    pub async fn new_sign_in_code(&self, user: &User) -> Result<String, StoreError> {
        let code = random::secret();
        sqlx::query("INSERT INTO sign_in_codes (digest, user_id, keep_until) VALUES ($1, $2, $3)")
            .bind(seal::digest_text(&[code.as_bytes()]))
            .bind(user.id())
            .bind((Timestamp::now() + LIFE).as_microsecond())
            .execute(&self.pool)
            .await?;
        Ok(code)
    }

    /// The code's user, the first time that it is shown.
    pub async fn spend_sign_in_code(&self, code: &str) -> Result<Option<User>, StoreError> {
        let query =
            sqlx::query_scalar("DELETE FROM sign_in_codes WHERE digest = $1 AND keep_until > $2 RETURNING user_id");
        let query = query.bind(seal::digest_text(&[code.as_bytes()])).bind(Timestamp::now().as_microsecond());
        let users: Vec<String> = query.fetch_all(&self.pool).await?;
        Ok(users.first().map(|user| User::new(user)))
    }
}
