//! Brings a database up to this version's format.

use sqlx::AnyConnection;

use super::StoreError;

/// In order. The format version is how many of them a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/0001_initial.sql")];
const FORMAT: i64 = MIGRATIONS.len() as i64;

/// The caller has shut other processes out. sqlx's own migrator takes no such lock on SQLite.
pub(super) async fn migrate(connection: &mut AnyConnection) -> anyhow::Result<()> {
    let found = format(connection).await?;
    anyhow::ensure!(
        found <= FORMAT,
        "it has format version {found}, from a newer askback; this one reads up to {FORMAT}. Upgrade askback"
    );
    for (version, statements) in (1_i64..).zip(MIGRATIONS).skip(found as usize) {
        apply(version, statements, connection).await?;
    }
    Ok(())
}

async fn format(connection: &mut AnyConnection) -> Result<i64, StoreError> {
    let create = sqlx::query("CREATE TABLE IF NOT EXISTS askback_format (version BIGINT PRIMARY KEY)");
    create.execute(&mut *connection).await?;
    Ok(sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM askback_format").fetch_one(connection).await?)
}

async fn apply(version: i64, statements: &'static str, connection: &mut AnyConnection) -> Result<(), StoreError> {
    sqlx::raw_sql(statements).execute(&mut *connection).await?;
    sqlx::query("INSERT INTO askback_format (version) VALUES ($1)").bind(version).execute(connection).await?;
    Ok(())
}
