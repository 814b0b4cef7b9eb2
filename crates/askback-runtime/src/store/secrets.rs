//! Remembered secrets. They arrive here already sealed.

use super::{Store, StoreError, plain};
use crate::user::User;

impl Store {
    /// The names and sealed values of a user's secrets for a host.
    pub async fn secrets(&self, user: &User, host: &str) -> Result<Vec<(String, String)>, StoreError> {
        let query = sqlx::query_as("SELECT name, sealed FROM secrets WHERE user_id = $1 AND host = $2");
        Ok(query.bind(user.id()).bind(host).fetch_all(&self.pool).await?)
    }

    /// Saves a sealed value, in place of any of that name.
    pub async fn keep_secret(&self, user: &User, host: &str, name: &str, sealed: &str) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO secrets (user_id, host, name, sealed) VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, host, name) DO UPDATE SET sealed = excluded.sealed",
        );
        query.bind(user.id()).bind(host).bind(name).bind(sealed).execute(&self.pool).await?;
        Ok(())
    }

    /// Replaces a sealed value with another. False if it has changed meanwhile, and so was left as it is.
    pub async fn replace_secret(&self, user: &User, host: &str, from: &str, to: &str) -> Result<bool, StoreError> {
        let query = sqlx::query("UPDATE secrets SET sealed = $1 WHERE user_id = $2 AND host = $3 AND sealed = $4");
        Ok(query.bind(to).bind(user.id()).bind(host).bind(from).execute(&self.pool).await?.rows_affected() > 0)
    }

    /// The user, host and name of every secret.
    pub async fn secret_names(&self) -> Result<Vec<(String, String, String)>, StoreError> {
        Ok(sqlx::query_as("SELECT user_id, host, name FROM secrets ORDER BY 1, 2, 3").fetch_all(&self.pool).await?)
    }

    /// The host and name of each of a user's secrets.
    pub async fn secret_names_of(&self, user: &User) -> Result<Vec<(String, String)>, StoreError> {
        let query = sqlx::query_as("SELECT host, name FROM secrets WHERE user_id = $1 ORDER BY 1, 2");
        Ok(query.bind(user.id()).fetch_all(&self.pool).await?)
    }

    /// Deletes a secret, if it is there.
    pub async fn forget_secret(&self, user: &User, host: &str, name: &str) -> Result<(), StoreError> {
        let query = sqlx::query("DELETE FROM secrets WHERE user_id = $1 AND host = $2 AND name = $3");
        query.bind(user.id()).bind(plain(host)).bind(plain(name)).execute(&self.pool).await?;
        Ok(())
    }
}
