//! Brings a database up to this version's format.

use sqlx::AnyConnection;

use super::{StoreError, format::from_1};

/// In order. The format version is how many of them a database has had. A released one is never edited.
const MIGRATIONS: &[&str] =
    &[include_str!("../../migrations/0001_initial.sql"), include_str!("../../migrations/0002_journal.sql")];
const FORMAT: i64 = MIGRATIONS.len() as i64;
/// How many calls are rewritten at once.
const PAGE: i64 = 500;

/// The caller has shut other processes out. sqlx's own migrator takes no such lock on SQLite.
pub(super) async fn migrate(connection: &mut AnyConnection) -> anyhow::Result<()> {
    let found = format(connection).await?;
    anyhow::ensure!(
        found <= FORMAT,
        "it has format version {found}, from a newer askback; this one reads up to {FORMAT}. Upgrade askback"
    );
    for (version, statements) in (1_i64..).zip(MIGRATIONS).skip(found as usize) {
        apply(version, statements, connection).await?;
        if version == 2 {
            rewrite_open_calls(connection).await?;
        }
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

/// The JSON of open calls, from format 1 to format 2.
async fn rewrite_open_calls(connection: &mut AnyConnection) -> Result<(), StoreError> {
    let mut last_id = String::new();
    loop {
        let query = sqlx::query_as(
            "SELECT id, user_id, state FROM calls WHERE phase = 'open' AND id > $1 ORDER BY id LIMIT $2",
        );
        let page: Vec<(String, String, String)> = query.bind(&last_id).bind(PAGE).fetch_all(&mut *connection).await?;
        if page.is_empty() {
            return Ok(());
        }
        for (id, user_id, state) in page {
            let query = sqlx::query("UPDATE calls SET state = $1 WHERE id = $2");
            query.bind(from_1::open_call(&user_id, &state)?).bind(&id).execute(&mut *connection).await?;
            last_id = id;
        }
    }
}
