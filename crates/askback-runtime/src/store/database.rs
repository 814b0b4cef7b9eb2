//! The connections to the database. No wait on them is without a limit.

use futures_util::{
    FutureExt, Stream, StreamExt, TryFutureExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use sqlx::{
    Any, AnyConnection, AnyPool, Either, Error, Execute, Executor, SqlStr,
    any::{AnyArguments, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo},
};
use tokio::time::{Instant, timeout, timeout_at};

use super::{PATIENCE, StoreError};

/// Runs statements as a pool does, and gives each up after [`PATIENCE`].
#[derive(Clone, Debug)]
pub(super) struct Database {
    /// For transactions, which go in [`in_time`], and for work that may rightly take long.
    pub writers: AnyPool,
    /// For `SELECT`. With SQLite these are apart, so that no read queues behind a write that waits for its lock.
    pub readers: AnyPool,
}

type Statement = (SqlStr, Option<AnyArguments>);

/// As with a broken connection, what was sent may have taken effect.
fn too_late() -> Error {
    Error::Io(std::io::Error::new(std::io::ErrorKind::TimedOut, "the database did not answer in time"))
}

/// A whole transaction, with the same limit as one statement.
pub(super) async fn in_time<T>(work: impl Future<Output = Result<T, StoreError>>) -> Result<T, StoreError> {
    timeout(PATIENCE, work).await.unwrap_or(Err(StoreError::Unconfirmed))
}

/// Rows that are read one at a time, with that limit for each.
pub(super) fn each_in_time<'a, T: Send + 'a>(
    rows: BoxStream<'a, Result<T, Error>>,
) -> impl Stream<Item = Result<T, Error>> + 'a {
    let next = async |mut rows: BoxStream<'a, _>| {
        Some((timeout(PATIENCE, rows.next()).await.unwrap_or_else(|_| Some(Err(too_late())))?, rows))
    };
    stream::unfold(rows, next).boxed()
}

impl Database {
    fn run<'e, 'q, T: 'e>(
        &self,
        mut query: impl Execute<'q, Any>,
        run: for<'c> fn(&'c mut AnyConnection, Statement) -> BoxFuture<'c, Result<T, Error>>,
    ) -> BoxFuture<'e, Result<T, Error>> {
        let (arguments, sql) = (query.take_arguments(), query.sql());
        let pool = if sql.as_str().starts_with("SELECT") { self.readers.clone() } else { self.writers.clone() };
        Box::pin(async move {
            let (deadline, arguments) = (Instant::now() + PATIENCE, arguments.map_err(Error::Encode)?);
            let mut connection = pool.acquire().await?;
            let result = timeout_at(deadline, run(&mut connection, (sql, arguments))).await;
            result.unwrap_or_else(|_| {
                // Otherwise the pool would keep its place until it answers.
                drop(connection.detach());
                Err(too_late())
            })
        })
    }
}

impl<'p> Executor<'p> for &Database {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxStream<'e, Result<Either<AnyQueryResult, AnyRow>, Error>> {
        let all = self.run(query, |connection, query| connection.fetch_many(query).collect::<Vec<_>>().map(Ok).boxed());
        all.map_ok(stream::iter).try_flatten_stream().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, Result<Option<AnyRow>, Error>> {
        self.run(query, |connection, query| connection.fetch_optional(query))
    }

    fn prepare_with<'e>(self, sql: SqlStr, parameters: &'e [AnyTypeInfo]) -> BoxFuture<'e, Result<AnyStatement, Error>>
    where
        'p: 'e,
    {
        self.writers.prepare_with(sql, parameters)
    }
}
