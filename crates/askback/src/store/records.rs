//! What `record` tools save.

use askback_core::outcome::Arguments;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{Store, StoreError, plain, timestamp};
use crate::user::User;

/// The records that are read at once.
const PAGE: i64 = 256;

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
        let pages = stream::try_unfold((i64::MIN, String::new()), async |after| {
            let page = self.records_after(tool, after).await?;
            let last = page.last().map(|last| (last.created_at.as_microsecond(), last.id.clone()));
            Ok::<_, StoreError>(last.map(|last| (stream::iter(page).map(Ok), last)))
        });
        pages.try_flatten()
    }

    /// A page comes as one text, since the driver takes longer to hand a row over than the database takes to find it.
    /// No part of a record holds a control character: users' names can't, and JSON escapes its own.
    async fn records_after(&self, tool: &str, (time, id): (i64, String)) -> Result<Vec<Record>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT COALESCE(string_agg(id || '\t' || user_id || '\t' || fields || '\t' || created_at, '\n' ORDER BY created_at, id), '')
             FROM (SELECT id, user_id, fields, created_at FROM records
                   WHERE tool = $1 AND created_at >= $2 AND (created_at > $2 OR id > $3)
                   ORDER BY created_at, id LIMIT $4) AS page",
        );
        let text: String = query.bind(plain(tool)).bind(time).bind(id).bind(PAGE).fetch_one(&self.pool).await?;
        let read = |line: &str| {
            let parts = <[&str; 4]>::try_from(line.split('\t').collect::<Vec<_>>());
            let [id, user, fields, time] = parts.map_err(|_| StoreError::Unreadable)?;
            record(tool, (id.into(), user.into(), fields.into(), time.parse().map_err(|_| StoreError::Unreadable)?))
        };
        text.lines().map(read).collect()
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
