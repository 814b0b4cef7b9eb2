//! The tokens that `askback token` manages. Only their hashes are kept.

use jiff::Timestamp;

use super::{Store, StoreError, timestamp};

/// A token, as far as it can be known once it has been handed out.
#[derive(Clone)]
pub struct StoredToken {
    /// Names it in a list, and says nothing of its secret.
    pub id: String,
    /// Its user, or its service.
    pub name: String,
    /// It acts for the users that it names.
    pub is_service: bool,
    /// A service may decide approvals for its users.
    pub may_approve: bool,
    /// When it was added.
    pub created_at: Timestamp,
}

type Row = (String, String, i64, i64, i64);

fn read((id, name, service, may_approve, created_at): Row) -> Result<StoredToken, StoreError> {
    Ok(StoredToken {
        id,
        name,
        is_service: service == 1,
        may_approve: may_approve == 1,
        created_at: timestamp(created_at)?,
    })
}

impl Store {
    /// Saves a token under the hash of its secret.
    pub async fn add_token(&self, hash: &str, token: &StoredToken) -> Result<(), StoreError> {
        sqlx::query(
            "INSERT INTO tokens (digest, id, name, service, may_approve, created_at) VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(hash)
        .bind(&token.id)
        .bind(&token.name)
        .bind(i64::from(token.is_service))
        .bind(i64::from(token.may_approve))
        .bind(token.created_at.as_microsecond())
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// The token whose secret has this hash.
    pub async fn token(&self, hash: &str) -> Result<Option<StoredToken>, StoreError> {
        let query = sqlx::query_as("SELECT id, name, service, may_approve, created_at FROM tokens WHERE digest = $1");
        query.bind(hash).fetch_optional(&self.pool).await?.map(read).transpose()
    }

    /// All of them, the oldest first.
    pub async fn tokens(&self) -> Result<Vec<StoredToken>, StoreError> {
        let query = sqlx::query_as("SELECT id, name, service, may_approve, created_at FROM tokens ORDER BY created_at");
        query.fetch_all(&self.pool).await?.into_iter().map(read).collect()
    }

    /// Deletes the token with this id, or all with this name, and what they said of users. Gives them.
    pub async fn revoke_tokens(&self, id_or_name: &str) -> Result<Vec<StoredToken>, StoreError> {
        let query = sqlx::query_as(
            "DELETE FROM tokens WHERE id = $1 OR name = $1 RETURNING id, name, service, may_approve, created_at",
        );
        let rows: Vec<Row> = query.bind(id_or_name).fetch_all(&self.pool).await?;
        for (id, ..) in &rows {
            sqlx::query("DELETE FROM profiles WHERE source = $1").bind(id).execute(&self.pool).await?;
        }
        rows.into_iter().map(read).collect()
    }
}
