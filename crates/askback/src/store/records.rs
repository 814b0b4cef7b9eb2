//! What `record` tools save.

use askback_core::outcome::Arguments;
use futures_util::{Stream, StreamExt};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{Store, StoreError, plain, timestamp};
use crate::user::User;

/// The arguments of one call of a `record` tool.
#[derive(Clone, Debug)]
pub struct Record {
    pub id: String,
    pub tool: String,
    pub user: User,
    pub fields: Arguments,
    pub created_at: Timestamp,
}

impl Record {
    pub(super) async fn insert(&self, connection: &mut AnyConnection) -> Result<(), StoreError> {
        sqlx::query("INSERT INTO records (id, tool, user_id, fields, created_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING")
            .bind(&self.id)
            .bind(&self.tool)
            .bind(self.user.id())
            .bind(serde_json::to_string(&self.fields)?)
            .bind(self.created_at.as_microsecond())
            .execute(connection)
            .await?;
        Ok(())
    }
}

fn record(tool: &str, (id, user, fields, created_at): (String, String, String, i64)) -> Result<Record, StoreError> {
    let (fields, created_at) = (serde_json::from_str(&fields)?, timestamp(created_at)?);
    Ok(Record { id, tool: tool.to_owned(), user: User::new(&user), fields, created_at })
}

impl Store {
    /// A tool's records, oldest first.
    pub fn records<'a>(&'a self, tool: &'a str) -> impl Stream<Item = Result<Record, StoreError>> + 'a {
        let query =
            sqlx::query_as("SELECT id, user_id, fields, created_at FROM records WHERE tool = $1 ORDER BY created_at");
        query.bind(plain(tool)).fetch(&self.pool).map(move |row| record(tool, row?))
    }

    /// A user's own records of a tool, the latest first.
    pub async fn latest_records(&self, user: &User, tool: &str, most: i64) -> Result<Vec<Record>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, user_id, fields, created_at FROM records WHERE tool = $1 AND user_id = $2
             ORDER BY created_at DESC LIMIT $3",
        );
        let rows = query.bind(plain(tool)).bind(user.id()).bind(most).fetch_all(&self.pool).await?;
        rows.into_iter().map(|row| record(tool, row)).collect()
    }

    /// The tools that have records.
    pub async fn recorded_tools(&self) -> Result<Vec<String>, StoreError> {
        Ok(sqlx::query_scalar("SELECT DISTINCT tool FROM records ORDER BY tool").fetch_all(&self.pool).await?)
    }
}
