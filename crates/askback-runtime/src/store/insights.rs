//! The sums and the steps behind the insights.

use futures_util::{Stream, TryStreamExt};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{Store, StoreError, plain};
use crate::insights::{Counts, Key, Measure, Period, Total};

/// PostgreSQL can't index a much longer one, and a sum that can't be saved would hold up all the others.
const LONGEST_LABEL: usize = 256;

fn measure(name: String) -> Result<Measure, StoreError> {
    Ok(serde_json::from_value(name.into())?)
}

async fn add(counts: &Counts, connection: &mut AnyConnection) -> Result<(), StoreError> {
    let mut sums: Vec<_> = counts.iter().collect();
    // Replicas that lock rows in the same order can't deadlock.
    sums.sort();
    for (Key { day, tool, measure, label, due }, amount) in sums {
        let label = plain(&label[..label.floor_char_boundary(LONGEST_LABEL)]);
        let query = sqlx::query(
            "INSERT INTO insight_counts (day, tool, measure, label, due, amount) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (due, day, tool, measure, label) DO UPDATE SET amount = insight_counts.amount + excluded.amount",
        );
        let measure: String = serde_json::from_value(serde_json::to_value(measure)?)?;
        query.bind(day).bind(tool).bind(measure).bind(label).bind(due).bind(amount).execute(&mut *connection).await?;
    }
    Ok(())
}

impl Store {
    pub async fn add_insights(&self, counts: &Counts, lines: &str) -> Result<(), StoreError> {
        let mut transaction = self.pool.begin().await?;
        let query = sqlx::query("INSERT INTO insight_steps (at, lines) VALUES ($1, $2)");
        query.bind(Timestamp::now().as_microsecond()).bind(lines).execute(&mut *transaction).await?;
        add(counts, &mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Folds the sums that have come due into the others, and gives them. Each goes to one process only.
    pub async fn settle_insights(&self, now: Timestamp) -> Result<Counts, StoreError> {
        let mut transaction = self.pool.begin().await?;
        let query = sqlx::query_as(
            "DELETE FROM insight_counts WHERE due > 0 AND due <= $1 RETURNING day, tool, measure, label, amount",
        );
        let mut counts = Counts::default();
        for (day, tool, name, label, amount) in query.bind(now.as_second()).fetch_all(&mut *transaction).await? {
            counts.add(Key { day, tool, measure: measure(name)?, label, due: 0 }, amount);
        }
        add(&counts, &mut transaction).await?;
        transaction.commit().await?;
        Ok(counts)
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

    pub async fn totals(&self, period: &Period) -> Result<Vec<Total>, StoreError> {
        let query = sqlx::query_as(
            "SELECT CASE WHEN measure = 'started' THEN day ELSE 0 END, tool, measure, label, CAST(SUM(amount) AS BIGINT)
             FROM insight_counts WHERE due <= $1 AND day >= $2 AND ($3 = '' OR tool = $3) GROUP BY 1, 2, 3, 4",
        );
        let query = query
            .bind(Timestamp::now().as_second())
            .bind(period.first_day())
            .bind(plain(period.tool.as_deref().unwrap_or_default()));
        let total = |(day, tool, name, label, sum)| Ok(Total { day, tool, measure: measure(name)?, label, sum });
        query.fetch_all(&self.pool).await?.into_iter().map(total).collect()
    }

    /// The batches of steps since the period began, oldest first.
    pub fn insight_steps(&self, period: &Period) -> impl Stream<Item = Result<String, StoreError>> + '_ {
        let query = sqlx::query_scalar("SELECT lines FROM insight_steps WHERE at >= $1 ORDER BY at");
        query.bind(period.first_day() * 86_400_000_000).fetch(&self.pool).map_err(StoreError::from)
    }
}
