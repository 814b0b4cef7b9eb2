//! The sums and the steps behind the insights.

use std::collections::BTreeMap;

use futures_util::{Stream, TryStreamExt};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{
    Store, StoreError,
    database::{each_in_time, in_time},
    plain,
};

/// PostgreSQL can't index a much longer one, and a sum that can't be saved would hold up all the others.
const LONGEST_LABEL: usize = 256;
const MICROSECONDS_A_DAY: i64 = 86_400_000_000;

/// Says which sum is meant. The store gives the measure and the label no meaning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SumKey {
    /// Days since 1970, in UTC.
    pub day: i64,
    /// The tool whose calls are counted.
    pub tool: String,
    /// What is counted.
    pub measure: String,
    /// Tells a measure's sums apart.
    pub label: String,
    /// 0, or the second from which the sum counts.
    pub due: i64,
}

/// Amounts by key. They are sorted, so replicas lock their rows in the same order and can't deadlock.
pub type Sums = BTreeMap<SumKey, i64>;

type Row = (i64, String, String, String, i64);

fn add_up(rows: Vec<Row>) -> Sums {
    let mut sums = Sums::new();
    for (day, tool, measure, label, amount) in rows {
        *sums.entry(SumKey { day, tool, measure, label, due: 0 }).or_default() += amount;
    }
    sums
}

async fn add(sums: &Sums, connection: &mut AnyConnection) -> Result<(), StoreError> {
    for (SumKey { day, tool, measure, label, due }, amount) in sums.iter().filter(|(_, amount)| **amount != 0) {
        let label = plain(&label[..label.floor_char_boundary(LONGEST_LABEL)]);
        let query = sqlx::query(
            "INSERT INTO insight_counts (day, tool, measure, label, due, amount) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (due, day, tool, measure, label) DO UPDATE SET amount = insight_counts.amount + excluded.amount",
        );
        query.bind(day).bind(tool).bind(measure).bind(label).bind(due).bind(amount).execute(&mut *connection).await?;
    }
    Ok(())
}

impl Store {
    /// Adds to the stored sums, and saves a batch of steps, which has one a line.
    pub async fn add_insights(&self, sums: &Sums, lines: &str) -> Result<(), StoreError> {
        in_time(async {
            let mut transaction = self.pool.writers.begin().await?;
            let query = sqlx::query("INSERT INTO insight_steps (at, lines) VALUES ($1, $2)");
            query.bind(Timestamp::now().as_microsecond()).bind(lines).execute(&mut *transaction).await?;
            add(sums, &mut transaction).await?;
            Ok(transaction.commit().await?)
        })
        .await
    }

    /// Merges the sums that have come due into the others, and returns them. Each is returned to one process only.
    pub async fn merge_due_insights(&self, now: Timestamp) -> Result<Sums, StoreError> {
        in_time(async {
            let mut transaction = self.pool.writers.begin().await?;
            let query = sqlx::query_as(
                "DELETE FROM insight_counts WHERE due > 0 AND due <= $1 RETURNING day, tool, measure, label, amount",
            );
            let sums = add_up(query.bind(now.as_second()).fetch_all(&mut *transaction).await?);
            add(&sums, &mut transaction).await?;
            transaction.commit().await?;
            Ok(sums)
        })
        .await
    }

    /// Deletes the sums up to `last_day`, and the steps before `steps_before`.
    pub async fn sweep_insights(&self, last_day: i64, steps_before: Timestamp) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM insight_counts WHERE due = 0 AND day <= $1")
            .bind(last_day)
            .execute(&self.pool)
            .await?;
        sqlx::query("DELETE FROM insight_steps WHERE at < $1")
            .bind(steps_before.as_microsecond())
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// The sums that count by now, from `first_day` on, of one tool or of all.
    ///
    /// Only the measure `daily` is told apart by day. The others are added up under day 0.
    pub async fn insight_totals(&self, first_day: i64, tool: Option<&str>, daily: &str) -> Result<Sums, StoreError> {
        let query = sqlx::query_as(
            "SELECT CASE WHEN measure = $4 THEN day ELSE 0 END, tool, measure, label, CAST(SUM(amount) AS BIGINT)
             FROM insight_counts WHERE due <= $1 AND day >= $2 AND ($3 = '' OR tool = $3) GROUP BY 1, 2, 3, 4",
        );
        let query =
            query.bind(Timestamp::now().as_second()).bind(first_day).bind(plain(tool.unwrap_or_default())).bind(daily);
        Ok(add_up(query.fetch_all(&self.pool).await?))
    }

    /// The batches of steps from `first_day` on, oldest first.
    pub fn insight_steps(&self, first_day: i64) -> impl Stream<Item = Result<String, StoreError>> + '_ {
        let query = sqlx::query_scalar("SELECT lines FROM insight_steps WHERE at >= $1 ORDER BY at");
        each_in_time(query.bind(first_day * MICROSECONDS_A_DAY).fetch(&self.pool.readers)).map_err(StoreError::from)
    }
}
