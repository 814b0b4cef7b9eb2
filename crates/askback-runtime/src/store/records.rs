//! What `record` tools save.

use askback_core::{file::FileInfo, value::Arguments};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use sqlx::AnyConnection;
use tokio::task::JoinHandle;

use super::{Store, StoreError, files, plain, timestamp};
use crate::user::User;

/// The records that are read at once.
const PAGE: i64 = 256;

/// The arguments of one call of a `record` tool.
#[derive(Clone, Debug)]
pub struct Record {
    /// Names it among all records.
    pub id: String,
    /// The tool that saved it.
    pub tool: String,
    /// Whose it is.
    pub user: User,
    /// The values, by field name.
    pub fields: Arguments,
    /// When it was saved.
    pub created_at: Timestamp,
}

impl Record {
    pub(super) async fn insert(&self, connection: &mut AnyConnection) -> Result<(), StoreError> {
        sqlx::query(
            "INSERT INTO records (id, tool, user_id, fields, created_at, position)
             VALUES ($1, $2, $3, $4, $5, (SELECT COALESCE(MAX(position), 0) + 1 FROM records WHERE tool = $2))
             ON CONFLICT DO NOTHING",
        )
        .bind(&self.id)
        .bind(&self.tool)
        .bind(self.user.id())
        .bind(serde_json::to_string(&self.fields)?)
        .bind(self.created_at.as_microsecond())
        .execute(&mut *connection)
        .await?;
        for file in self.fields.values().flat_map(FileInfo::all_in) {
            files::keep_for_record(&self.user, &file.id, connection).await?;
        }
        Ok(())
    }
}

type Row = (String, String, String, i64);

fn record(tool: &str, (id, user, fields, created_at): Row) -> Result<Record, StoreError> {
    let (fields, created_at) = (serde_json::from_str(&fields)?, timestamp(created_at)?);
    Ok(Record { id, tool: tool.to_owned(), user: User::new(&user), fields, created_at })
}

/// One line of a page: a record's position, and then its id, user, fields and time.
fn row(line: &str) -> Result<(i64, Row), StoreError> {
    let parts = <[&str; 5]>::try_from(line.split('\t').collect::<Vec<_>>());
    let [position, id, user, fields, time] = parts.map_err(|_| StoreError::Unreadable)?;
    let number = |text: &str| text.parse().map_err(|_| StoreError::Unreadable);
    Ok((number(position)?, (id.into(), user.into(), fields.into(), number(time)?)))
}

impl Store {
    /// A tool's records, oldest first. The database reads the next page while this one is used.
    pub fn records<'a>(&'a self, tool: &'a str) -> impl Stream<Item = Result<Record, StoreError>> + 'a {
        let pages = stream::try_unfold(self.page_after(tool, i64::MIN, String::new()), async |reading| {
            let page = reading.await.map_err(|_| StoreError::Unreadable)??;
            let Some(last) = page.lines().next_back() else { return Ok::<_, StoreError>(None) };
            let (position, (id, ..)) = row(last)?;
            let next = self.page_after(tool, position, id);
            let records: Vec<_> = page.lines().map(|line| record(tool, row(line)?.1)).collect();
            Ok(Some((stream::iter(records), next)))
        });
        pages.try_flatten()
    }

    /// A page comes as one text, since the driver takes longer to hand a row over than the database takes to find it.
    /// No part of a record holds a control character: users' names can't, and JSON escapes its own.
    fn page_after(&self, tool: &str, position: i64, id: String) -> JoinHandle<sqlx::Result<String>> {
        let query = sqlx::query_scalar(
            "SELECT COALESCE(string_agg(position || '\t' || id || '\t' || user_id || '\t' || fields || '\t' || created_at,
                                        '\n' ORDER BY position, id), '')
             FROM (SELECT position, id, user_id, fields, created_at FROM records
                   WHERE tool = $1 AND position >= $2 AND (position > $2 OR id > $3)
                   ORDER BY position, id LIMIT $4) AS page",
        );
        let query = query.bind(plain(tool)).bind(position).bind(id).bind(PAGE);
        let pool = self.pool.clone();
        tokio::spawn(async move { query.fetch_one(&pool).await })
    }

    /// A user's own records of a tool, the latest first.
    pub async fn latest_records(&self, user: &User, tool: &str, most: i64) -> Result<Vec<Record>, StoreError> {
        self.newest_records(user, tool, most).try_collect().await
    }

    /// The same, one at a time.
    pub(crate) fn newest_records<'a>(
        &'a self,
        user: &'a User,
        tool: &'a str,
        most: i64,
    ) -> impl Stream<Item = Result<Record, StoreError>> + 'a {
        let query = sqlx::query_as(
            "SELECT id, user_id, fields, created_at FROM records WHERE tool = $1 AND user_id = $2
             ORDER BY position DESC LIMIT $3",
        );
        query.bind(plain(tool)).bind(user.id()).bind(most).fetch(&self.pool).map(|row| record(tool, row?))
    }

    /// The tools that have records.
    pub async fn recorded_tools(&self) -> Result<Vec<String>, StoreError> {
        Ok(sqlx::query_scalar("SELECT DISTINCT tool FROM records ORDER BY tool").fetch_all(&self.pool).await?)
    }
}
