//! Brings a database up to this version's format.

use super::Store;

/// In order. The format version is how many of them a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/0001_initial.sql")];

impl Store {
    /// `begin` opens a transaction that shuts out other processes, which may be starting too.
    /// sqlx's own migrator takes no such lock on SQLite.
    pub(super) async fn migrate(&self, begin: &'static str) -> anyhow::Result<()> {
        let mut transaction = self.pool.begin_with(begin).await?;
        sqlx::query("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)")
            .execute(&mut *transaction)
            .await?;
        let found: i64 = sqlx::query_scalar("SELECT COUNT(*) FROM migrations").fetch_one(&mut *transaction).await?;
        anyhow::ensure!(
            found <= MIGRATIONS.len() as i64,
            "it has format version {found}, from a newer askback; this one reads up to {}. Upgrade askback",
            MIGRATIONS.len()
        );
        for (version, statements) in (1_i64..).zip(MIGRATIONS).skip(found as usize) {
            sqlx::raw_sql(*statements).execute(&mut *transaction).await?;
            sqlx::query("INSERT INTO migrations (version) VALUES ($1)")
                .bind(version)
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }
}
