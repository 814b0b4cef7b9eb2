//! Brings a database up to this version's format.

use askback_core::{
    call::{Call, Phase},
    engine::claiming::Event,
    user::User,
};
use sqlx::AnyConnection;

use super::{CallState, NewEntry, StoreError, calls::open_calls_after, format::from_1, keep_until};

/// In order. The format version is how many of them a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_initial.sql"),
    include_str!("../../migrations/0002_journal.sql"),
    include_str!("../../migrations/0003_memory.sql"),
    include_str!("../../migrations/0004_tool_lists.sql"),
];
pub(super) const FORMAT: i64 = MIGRATIONS.len() as i64;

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
    // It writes to the journal, which must have all its columns by then.
    if found == 1 {
        rewrite_open_calls(connection).await?;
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
    while let page @ [_, ..] = &open_calls_after(&last_id, connection).await?[..] {
        for (id, user_id, old_state) in page {
            let state = from_1::open_call(user_id, old_state)?;
            let query = sqlx::query("UPDATE calls SET state = $1 WHERE id = $2");
            query.bind(&state).bind(id).execute(&mut *connection).await?;
            if let CallState::Open(active) = CallState::from_json(&state)? {
                note_if_begun(&User::new(user_id), &active.call, connection).await?;
            }
            last_id.clone_from(id);
        }
    }
    Ok(())
}

/// A call that waits on its server's question may have acted already, so the journal must have it.
async fn note_if_begun(user: &User, call: &Call, connection: &mut AnyConnection) -> Result<(), StoreError> {
    let (Phase::AskingForServer { .. }, Some(question)) = (&call.phase, call.open_question()) else { return Ok(()) };
    let asked = super::Happening::Attempt(Event::ServerAsked { deadline: question.expires_at });
    let entry = NewEntry {
        request: Some(from_1::request_key(call)),
        ..NewEntry::new(asked, &call.tool, super::format::AuditDetails::of(user))
    };
    entry.insert(user, &call.id, call.round, connection).await?;
    let query = sqlx::query("UPDATE installation SET format_1_doubts_until = $1 WHERE format_1_doubts_until < $1");
    query.bind(keep_until(question.expires_at)).execute(connection).await?;
    Ok(())
}
