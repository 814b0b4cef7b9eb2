//! What `record` tools save.

use std::{fmt, str::FromStr};

use askback_core::{file::FileInfo, value::Arguments};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use indexmap::IndexMap;
use jiff::Timestamp;
use sqlx::{AnyConnection, AssertSqlSafe};
use tokio::task::JoinHandle;

use super::{Store, StoreError, database::each_in_time, files, plain, timestamp};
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
    /// What the values that were looked up were called, by field name.
    pub labels: IndexMap<String, String>,
    /// When it was saved.
    pub created_at: Timestamp,
}

impl Record {
    pub(super) async fn insert(&self, connection: &mut AnyConnection) -> Result<(), StoreError> {
        sqlx::query(
            "INSERT INTO records (id, tool, user_id, fields, created_at, labels, position)
             VALUES ($1, $2, $3, $4, $5, $6, (SELECT COALESCE(MAX(position), 0) + 1 FROM records WHERE tool = $2))
             ON CONFLICT DO NOTHING",
        )
        .bind(&self.id)
        .bind(&self.tool)
        .bind(self.user.id())
        .bind(serde_json::to_string(&self.fields)?)
        .bind(self.created_at.as_microsecond())
        .bind(serde_json::to_string(&self.labels)?)
        .execute(&mut *connection)
        .await?;
        for file in self.fields.values().flat_map(FileInfo::all_in) {
            files::keep_for_record(&self.user, &file.id, connection).await?;
        }
        Ok(())
    }
}

/// Where a record stands among its tool's. As text, it lets a client ask for the records that follow.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordPlace {
    position: i64,
    id: String,
}

impl fmt::Display for RecordPlace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.position, self.id)
    }
}

impl FromStr for RecordPlace {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (position, id) = text.split_once('.').unwrap_or((text, ""));
        Ok(Self { position: position.parse()?, id: plain(id) })
    }
}

/// Which records to go through, and in what order.
pub(crate) struct RecordFilter {
    pub tool: String,
    /// None for everyone's.
    pub user: Option<User>,
    pub order: Order,
}

#[derive(Clone, Copy)]
pub(crate) enum Order {
    OldestFirst,
    LatestFirst,
}

/// A record's id, user, fields, labels and time.
type Row = (String, String, String, String, i64);

fn record(tool: &str, (id, user, fields, labels, created_at): Row) -> Result<Record, StoreError> {
    Ok(Record {
        id,
        tool: tool.to_owned(),
        user: User::new(&user),
        fields: serde_json::from_str(&fields)?,
        labels: serde_json::from_str(&labels)?,
        created_at: timestamp(created_at)?,
    })
}

/// Reads one line of a page.
fn row(line: &str) -> Result<(RecordPlace, Row), StoreError> {
    let parts = <[&str; 6]>::try_from(line.split('\t').collect::<Vec<_>>());
    let [position, id, user, fields, labels, time] = parts.map_err(|_| StoreError::Unreadable)?;
    let number = |text: &str| text.parse().map_err(|_| StoreError::Unreadable);
    let place = RecordPlace { position: number(position)?, id: id.into() };
    Ok((place, (id.into(), user.into(), fields.into(), labels.into(), number(time)?)))
}

impl Store {
    /// A tool's records, oldest first.
    pub fn records(&self, tool: &str) -> impl Stream<Item = Result<Record, StoreError>> + use<> {
        let filter = RecordFilter { tool: tool.to_owned(), user: None, order: Order::OldestFirst };
        self.scan_records(filter, None, |_| true).map_ok(|(_, record)| record)
    }

    /// The records that come `after` a place, less those whose stored text `is_wanted` turns down.
    ///
    /// The database reads the next page while this one is used, and calls get their turn at it in between.
    pub(crate) fn scan_records<Wanted: Fn(&str) -> bool>(
        &self,
        filter: RecordFilter,
        after: Option<RecordPlace>,
        is_wanted: Wanted,
    ) -> impl Stream<Item = Result<(RecordPlace, Record), StoreError>> + use<Wanted> {
        let start = (self.page_after(&filter, after), self.clone(), filter, is_wanted);
        let pages = stream::try_unfold(start, |(reading, store, filter, is_wanted)| async move {
            let page = reading.await.map_err(|_| StoreError::Unreadable)??;
            let Some(last) = page.lines().next_back() else { return Ok::<_, StoreError>(None) };
            let next = store.page_after(&filter, Some(row(last)?.0));
            let mut records = Vec::new();
            for line in page.lines().filter(|line| is_wanted(line)) {
                records.push(row(line).and_then(|(place, row)| Ok((place, record(&filter.tool, row)?))));
            }
            Ok(Some((stream::iter(records), (next, store, filter, is_wanted))))
        });
        pages.try_flatten()
    }

    /// A page comes as one text, since the driver takes longer to hand a row over than the database takes to find it.
    /// No part of a record holds a control character: users' names can't, and JSON escapes its own.
    fn page_after(&self, filter: &RecordFilter, after: Option<RecordPlace>) -> JoinHandle<sqlx::Result<String>> {
        let (follows, order, start) = match filter.order {
            Order::OldestFirst => (">", "position, id", i64::MIN),
            Order::LatestFirst => ("<", "position DESC, id DESC", i64::MAX),
        };
        // Two statements, so that each can use its own index.
        let is_theirs = if filter.user.is_some() { "user_id = $5" } else { "$5 = ''" };
        let statement = format!(
            "SELECT COALESCE(string_agg(position || '\t' || id || '\t' || user_id || '\t' || fields || '\t' || labels
                                        || '\t' || created_at, '\n' ORDER BY {order}), '')
             FROM (SELECT position, id, user_id, fields, labels, created_at FROM records
                   WHERE tool = $1 AND {is_theirs} AND (position, id) {follows} ($2, $3)
                   ORDER BY {order} LIMIT $4) AS page"
        );
        let RecordPlace { position, id } = after.unwrap_or(RecordPlace { position: start, id: String::new() });
        let user = filter.user.as_ref().map_or("", User::id).to_owned();
        let query = sqlx::query_scalar(AssertSqlSafe(statement));
        let query = query.bind(plain(&filter.tool)).bind(position).bind(id).bind(PAGE).bind(user);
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
            "SELECT id, user_id, fields, labels, created_at FROM records WHERE tool = $1 AND user_id = $2
             ORDER BY position DESC LIMIT $3",
        );
        each_in_time(query.bind(plain(tool)).bind(user.id()).bind(most).fetch(&self.pool.readers))
            .map(|row| record(tool, row?))
    }

    /// How many records a tool has: those of `user`, or with none, everyone's.
    pub(crate) async fn count_records(&self, tool: &str, user: Option<&User>) -> Result<i64, StoreError> {
        let query = match user {
            Some(user) => {
                sqlx::query_scalar("SELECT COUNT(*) FROM records WHERE user_id = $1 AND tool = $2").bind(user.id())
            }
            None => sqlx::query_scalar("SELECT COUNT(*) FROM records WHERE tool = $1"),
        };
        Ok(query.bind(plain(tool)).fetch_one(&self.pool).await?)
    }

    /// The tools that have records.
    pub async fn recorded_tools(&self) -> Result<Vec<String>, StoreError> {
        Ok(sqlx::query_scalar("SELECT DISTINCT tool FROM records ORDER BY tool").fetch_all(&self.pool).await?)
    }
}
