//! The codes of single-use sign-in links, of which only hashes are kept, and the sessions of browsers.

use jiff::{SignedDuration, Timestamp};

use super::{Store, StoreError};
use crate::{random, seal, user::User};

/// How long a link works.
const LIFE: SignedDuration = SignedDuration::from_hours(1);

impl Store {
    /// `service` is the hash of the service token that asks for the link, if one does.
    pub async fn new_sign_in_code(&self, user: &User, service: Option<&str>) -> Result<String, StoreError> {
        let code = random::secret();
        sqlx::query("INSERT INTO sign_in_codes (digest, user_id, service, keep_until) VALUES ($1, $2, $3, $4)")
            .bind(seal::digest_text(&[code.as_bytes()]))
            .bind(user.id())
            .bind(service)
            .bind((Timestamp::now() + LIFE).as_microsecond())
            .execute(&self.pool)
            .await?;
        Ok(code)
    }

    /// The code's user and service, the first time that it is shown.
    pub async fn spend_sign_in_code(&self, code: &str) -> Result<Option<(User, Option<String>)>, StoreError> {
        let query = sqlx::query_as(
            "DELETE FROM sign_in_codes WHERE digest = $1 AND keep_until > $2 RETURNING user_id, service",
        );
        let query = query.bind(seal::digest_text(&[code.as_bytes()])).bind(Timestamp::now().as_microsecond());
        let mut spent: Vec<(String, Option<String>)> = query.fetch_all(&self.pool).await?;
        Ok(spent.pop().map(|(user, service)| (User::new(&user), service)))
    }

    /// Gives the session's id.
    pub async fn start_session(&self, until: Timestamp) -> Result<String, StoreError> {
        let id = random::id();
        let query = sqlx::query("INSERT INTO sessions (id, keep_until) VALUES ($1, $2)");
        query.bind(&id).bind(until.as_microsecond()).execute(&self.pool).await?;
        Ok(id)
    }

    /// False once the session has been ended, or swept.
    pub async fn has_session(&self, id: &str) -> Result<bool, StoreError> {
        Ok(sqlx::query("SELECT id FROM sessions WHERE id = $1").bind(id).fetch_optional(&self.pool).await?.is_some())
    }

    /// Ends the session, for every copy of its cookie.
    pub async fn end_session(&self, id: &str) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM sessions WHERE id = $1").bind(id).execute(&self.pool).await?;
        Ok(())
    }
}
