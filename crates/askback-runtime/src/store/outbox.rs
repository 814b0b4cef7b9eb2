//! The notifications that have yet to go out. Any process may take one that is due.

use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{Store, StoreError, database::in_time, format::outbox::Outgoing, plain, timestamp};

/// The most failing notifications that owners are shown.
const MOST_LISTED: i64 = 100;

/// One row of the outbox.
#[derive(Clone, Debug)]
pub(crate) struct OutboxItem {
    pub id: String,
    pub content: Outgoing,
    /// None once it is given up.
    pub due_at: Option<Timestamp>,
    pub attempts: i64,
    /// Why the latest attempt failed, or empty.
    pub error: String,
    pub created_at: Timestamp,
}

type Row = (String, String, i64, i64, String, i64);

fn item((id, content, due_at, attempts, error, created_at): Row) -> Result<OutboxItem, StoreError> {
    let due_at = (due_at > 0).then(|| timestamp(due_at)).transpose()?;
    let content = serde_json::from_str(&content)?;
    Ok(OutboxItem { id, content, due_at, attempts, error, created_at: timestamp(created_at)? })
}

fn stored(due_at: Option<Timestamp>) -> i64 {
    due_at.map_or(0, Timestamp::as_microsecond)
}

impl OutboxItem {
    pub fn new(id: String, content: Outgoing, due_at: Timestamp) -> Self {
        Self { id, content, due_at: Some(due_at), attempts: 0, error: String::new(), created_at: Timestamp::now() }
    }

    /// It takes the place of an item with the same id.
    pub(super) async fn insert(&self, connection: &mut AnyConnection) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO outbox (id, content, due_at, attempts, error, created_at) VALUES ($1, $2, $3, 0, $4, $5)
             ON CONFLICT (id) DO UPDATE SET content = excluded.content, due_at = excluded.due_at",
        );
        let query = query.bind(&self.id).bind(serde_json::to_string(&self.content)?).bind(stored(self.due_at));
        query.bind(&self.error).bind(self.created_at.as_microsecond()).execute(connection).await?;
        Ok(())
    }
}

impl Store {
    /// Up to `most` of the items that are due, the longest due first.
    pub(crate) async fn due_in_outbox(&self, now: Timestamp, most: i64) -> Result<Vec<OutboxItem>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, content, due_at, attempts, error, created_at FROM outbox
             WHERE due_at > 0 AND due_at <= $1 ORDER BY due_at LIMIT $2",
        );
        query.bind(now.as_microsecond()).bind(most).fetch_all(&self.pool).await?.into_iter().map(item).collect()
    }

    /// Puts `messages` in the place of `news`, unless another process has, or the news has changed.
    pub(crate) async fn replace_in_outbox(&self, news: &OutboxItem, messages: &[OutboxItem]) -> Result<(), StoreError> {
        in_time(async {
            let mut transaction = self.pool.writers.begin().await?;
            let query = sqlx::query("DELETE FROM outbox WHERE id = $1 AND due_at = $2").bind(&news.id);
            if query.bind(stored(news.due_at)).execute(&mut *transaction).await?.rows_affected() == 1 {
                for message in messages {
                    message.insert(&mut transaction).await?;
                }
            }
            Ok(transaction.commit().await?)
        })
        .await
    }

    /// Takes a message for one attempt. Nobody else tries it before `until`. False if another process was first.
    pub(crate) async fn take_from_outbox(&self, item: &OutboxItem, until: Timestamp) -> Result<bool, StoreError> {
        let query = sqlx::query("UPDATE outbox SET due_at = $1, attempts = attempts + 1 WHERE id = $2 AND due_at = $3");
        let query = query.bind(until.as_microsecond()).bind(&item.id).bind(stored(item.due_at));
        Ok(query.execute(&self.pool).await?.rows_affected() == 1)
    }

    pub(crate) async fn note_delivered(&self, id: &str) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM outbox WHERE id = $1").bind(id).execute(&self.pool).await?;
        Ok(())
    }

    /// With no `retry_at`, it is given up.
    pub(crate) async fn note_undelivered(
        &self,
        id: &str,
        error: &str,
        retry_at: Option<Timestamp>,
    ) -> Result<(), StoreError> {
        let query = sqlx::query("UPDATE outbox SET error = $1, due_at = $2 WHERE id = $3");
        query.bind(plain(error)).bind(stored(retry_at)).bind(id).execute(&self.pool).await?;
        Ok(())
    }

    /// The latest messages whose last attempt failed.
    pub(crate) async fn failing_in_outbox(&self) -> Result<Vec<OutboxItem>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, content, due_at, attempts, error, created_at FROM outbox
             WHERE error <> '' ORDER BY created_at DESC LIMIT $1",
        );
        query.bind(MOST_LISTED).fetch_all(&self.pool).await?.into_iter().map(item).collect()
    }
}
