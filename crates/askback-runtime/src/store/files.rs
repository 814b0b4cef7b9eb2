//! Files, each kept as a row and its chunks. No statement here moves more than one chunk, so calls get their turn.

use askback_core::file::{Access, FileInfo};
use futures_util::{Stream, stream};
use jiff::{SignedDuration, Timestamp};
use sqlx::AnyConnection;

use super::{Store, StoreError, keep_until};
use crate::user::User;

/// Each file counts for at least this many bytes of its user's quota, so that the quota bounds their number too.
const LEAST_CHARGE: i64 = 1024;
/// How long a file that is still arriving stays after its latest chunk. Only a killed process leaves one behind.
const KEEP_UNFINISHED: SignedDuration = SignedDuration::from_hours(1);
/// The most files that one sweep looks up at once.
const SWEEP_BATCH: i64 = 100;

type Row = (String, String, String, i64, String, i64);

fn unfinished_until() -> i64 {
    (Timestamp::now() + KEEP_UNFINISHED).as_microsecond()
}

impl Store {
    /// Makes a file with no bytes yet. Nobody can find it until it is finished.
    pub(crate) async fn begin_file(&self, user: &User, id: &str) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO files (id, user_id, name, media_type, size, sha256, is_in_record, keep_until)
             VALUES ($1, $2, '', '', 0, '', 0, $3)",
        );
        query.bind(id).bind(user.id()).bind(unfinished_until()).execute(&self.pool).await?;
        Ok(())
    }

    /// Notes that a file is growing to `size`, and gives the bytes that all the user's files then count for.
    ///
    /// The size is noted first, so uploads that run side by side can't pass the quota together.
    pub(crate) async fn reserve_file_size(&self, user: &User, id: &str, size: u64) -> Result<u64, StoreError> {
        let query = sqlx::query("UPDATE files SET size = $1, keep_until = $2 WHERE id = $3");
        query.bind(size.cast_signed()).bind(unfinished_until()).bind(id).execute(&self.pool).await?;
        let query = sqlx::query_scalar(
            "SELECT CAST(COALESCE(SUM(CASE WHEN size < $1 THEN $1 ELSE size END), 0) AS BIGINT) FROM files WHERE user_id = $2",
        );
        let used: i64 = query.bind(LEAST_CHARGE).bind(user.id()).fetch_one(&self.pool).await?;
        Ok(used.unsigned_abs())
    }

    pub(crate) async fn add_file_chunk(&self, id: &str, position: i64, bytes: Vec<u8>) -> Result<(), StoreError> {
        let query = sqlx::query("INSERT INTO file_chunks (file, position, bytes) VALUES ($1, $2, $3)");
        query.bind(id).bind(position).bind(bytes).execute(&self.pool).await?;
        Ok(())
    }

    /// Makes a file that has all its chunks one that can be found, for a day.
    pub(crate) async fn finish_file(&self, file: &FileInfo) -> Result<(), StoreError> {
        sqlx::query("UPDATE files SET name = $1, media_type = $2, sha256 = $3, keep_until = $4 WHERE id = $5")
            .bind(&file.name)
            .bind(&file.media_type)
            .bind(&file.sha256)
            .bind(keep_until(Timestamp::now()))
            .bind(&file.id)
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// The file with this id, and what decides who may read it.
    pub async fn file(&self, id: &str) -> Result<Option<(FileInfo, Access)>, StoreError> {
        let query = sqlx::query_as(
            "SELECT user_id, name, media_type, size, sha256, is_in_record FROM files WHERE id = $1 AND sha256 <> ''",
        );
        let row: Option<Row> = query.bind(super::plain(id)).fetch_optional(&self.pool).await?;
        Ok(row.map(|(user, name, media_type, size, sha256, is_in_record)| {
            let file = FileInfo { id: id.to_owned(), name, media_type, size: size.unsigned_abs(), sha256 };
            (file, Access { user: User::new(&user), is_in_record: is_in_record == 1 })
        }))
    }

    /// A file's bytes, a chunk at a time. It ends with an error if the file is swept meanwhile.
    pub fn file_bytes(&self, file: &FileInfo) -> impl Stream<Item = Result<Vec<u8>, StoreError>> + Send + use<> {
        let (pool, id, size) = (self.pool.clone(), file.id.clone(), file.size);
        stream::try_unfold((0_i64, 0_u64), move |(position, sent)| {
            let query = sqlx::query_scalar("SELECT bytes FROM file_chunks WHERE file = $1 AND position = $2");
            let (query, pool) = (query.bind(id.clone()).bind(position), pool.clone());
            async move {
                if sent >= size {
                    return Ok(None);
                }
                // A stream is polled only while its client reads, and a query left half done would hold its connection.
                let reading = tokio::spawn(async move { query.fetch_one(&pool).await });
                let chunk: Vec<u8> = reading.await.map_err(|_| StoreError::Unreadable)??;
                let next = (position + 1, sent + chunk.len() as u64);
                Ok(Some((chunk, next)))
            }
        })
    }

    /// Keeps one of the user's files as long as a call that can be answered until `answerable_until`.
    pub(crate) async fn keep_file(&self, user: &User, id: &str, answerable_until: Timestamp) -> Result<(), StoreError> {
        let query = sqlx::query(
            "UPDATE files SET keep_until = $1 WHERE id = $2 AND user_id = $3 AND sha256 <> '' AND keep_until < $1",
        );
        query.bind(keep_until(answerable_until)).bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// Deletes a file and its chunks.
    pub(crate) async fn delete_file(&self, id: &str) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM files WHERE id = $1").bind(id).execute(&self.pool).await?;
        Ok(())
    }

    /// Deletes the files that have had their time, one at a time, since each may have many chunks.
    pub(super) async fn sweep_files(&self, now: Timestamp) -> Result<(), StoreError> {
        let now = now.as_microsecond();
        loop {
            let query = sqlx::query_scalar("SELECT id FROM files WHERE is_in_record = 0 AND keep_until < $1 LIMIT $2");
            let ids: Vec<String> = query.bind(now).bind(SWEEP_BATCH).fetch_all(&self.pool).await?;
            for id in &ids {
                let query = sqlx::query("DELETE FROM files WHERE id = $1 AND is_in_record = 0 AND keep_until < $2");
                query.bind(id).bind(now).execute(&self.pool).await?;
            }
            if ids.len() < SWEEP_BATCH as usize {
                return Ok(());
            }
        }
    }
}

/// Notes that a record of the user's holds this file of theirs.
pub(super) async fn keep_for_record(user: &User, id: &str, connection: &mut AnyConnection) -> Result<(), StoreError> {
    let query = sqlx::query("UPDATE files SET is_in_record = 1 WHERE id = $1 AND user_id = $2");
    query.bind(id).bind(user.id()).execute(connection).await?;
    Ok(())
}
