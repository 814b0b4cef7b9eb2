//! Finds the calls that wait for an approver: by who may decide them, by their files, and by when they run out.

use askback_core::{
    call::{Call, Phase},
    engine::approvals,
    party::Party,
    user::User,
};
use jiff::Timestamp;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::{ActiveCall, CallState, OutboxItem, Store, StoreError, placeholders, plain};

/// The most calls that are read at once.
const PAGE: i64 = 100;

/// What a move changes for approvers, and for those who are to be told.
#[derive(Clone, Debug, Default)]
pub(crate) struct ApprovalChanges {
    /// None once the call waits for nobody.
    listing: Option<Listing>,
    pub news: Vec<OutboxItem>,
}

#[derive(Clone, Debug)]
struct Listing {
    names: Vec<String>,
    tool: String,
    asked_at: Timestamp,
    expires_at: Timestamp,
}

fn excluded(party: &Party) -> String {
    format!("not {}", party.key())
}

fn file(id: &str) -> String {
    format!("file {id}")
}

impl ApprovalChanges {
    /// For a move that leaves `call` waiting: for an approver, or for its requester after an approval.
    pub fn listing(call: &Call) -> Self {
        let (Some(approvals), Some(expires_at)) = (&call.approvals, call.expires_at()) else { return Self::default() };
        let (mut names, mut asked_at) = (vec![String::new()], Timestamp::now());
        if let Phase::Pending(wait) = call.phase {
            asked_at = wait.asked_at;
            names.extend(approvals.current().iter().flat_map(|stage| &stage.by).map(Party::key));
            names.extend(approvals::excluded(call).iter().map(excluded));
            names.extend(call.files.iter().map(|held| file(&held.id)));
        }
        Self { listing: Some(Listing { names, tool: call.tool.clone(), asked_at, expires_at }), news: Vec::new() }
    }

    pub(super) async fn write(&self, call_id: &str, connection: &mut AnyConnection) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM inbox WHERE call_id = $1").bind(call_id).execute(&mut *connection).await?;
        if let Some(Listing { names, tool, asked_at, expires_at }) = &self.listing {
            for name in names {
                let query = sqlx::query(
                    "INSERT INTO inbox (call_id, name, tool, asked_at, expires_at) VALUES ($1, $2, $3, $4, $5)
                     ON CONFLICT DO NOTHING",
                );
                let query = query.bind(call_id).bind(plain(name)).bind(tool).bind(asked_at.as_microsecond());
                query.bind(expires_at.as_microsecond()).execute(&mut *connection).await?;
            }
        }
        for item in &self.news {
            item.insert(connection).await?;
        }
        Ok(())
    }
}

/// The condition that a row of the inbox is for `user`, and its values. `$1` is the time, and `$2` is free.
fn is_for(user: &User) -> (String, Vec<String>) {
    let asked: Vec<_> = user.parties().iter().map(|party| plain(&party.key())).collect();
    let left_out: Vec<_> = user.personal_parties().iter().map(|party| plain(&excluded(party))).collect();
    let condition = format!(
        "name IN ({}) AND expires_at > $1 AND call_id NOT IN (SELECT call_id FROM inbox WHERE name IN ({}))",
        placeholders(2, asked.len()),
        placeholders(2 + asked.len(), left_out.len()),
    );
    (condition, [asked, left_out].concat())
}

#[expect(clippy::vec_box, reason = "the calls are read boxed, and used boxed")]
fn waiting(states: Vec<String>) -> Result<Vec<Box<ActiveCall>>, StoreError> {
    let mut calls = Vec::new();
    for state in states {
        if let CallState::Pending(active) | CallState::Open(active) = CallState::from_json(&state)? {
            calls.push(active);
        }
    }
    Ok(calls)
}

impl Store {
    /// A page of the calls that `user` is asked to decide, and was asked `before` then. The latest come first.
    pub(crate) async fn inbox(&self, user: &User, before: Timestamp) -> Result<Vec<Box<ActiveCall>>, StoreError> {
        let (condition, names) = is_for(user);
        let sql = format!(
            "SELECT state FROM calls JOIN (
                 SELECT DISTINCT asked_at, call_id FROM inbox WHERE {condition} AND asked_at < $2
                 ORDER BY asked_at DESC LIMIT {PAGE}
             ) AS page ON id = call_id ORDER BY asked_at DESC"
        );
        let query = sqlx::query_scalar(AssertSqlSafe(sql)).bind(Timestamp::now().as_microsecond());
        let query = names.into_iter().fold(query.bind(before.as_microsecond()), |query, name| query.bind(name));
        waiting(query.fetch_all(&self.pool).await?)
    }

    /// How many calls of each tool `user` is asked to decide.
    pub(crate) async fn count_inbox(&self, user: &User) -> Result<Vec<(String, i64)>, StoreError> {
        let (condition, names) = is_for(user);
        let sql = format!(
            "SELECT tool, COUNT(DISTINCT call_id) FROM inbox WHERE {condition} AND asked_at > $2 GROUP BY tool"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(Timestamp::now().as_microsecond()).bind(0_i64);
        Ok(names.into_iter().fold(query, |query, name| query.bind(name)).fetch_all(&self.pool).await?)
    }

    /// The state of the call with this id, whoever's it is.
    pub(crate) async fn anyones_call(&self, id: &str) -> Result<Option<CallState>, StoreError> {
        let query = sqlx::query_scalar("SELECT state FROM calls WHERE id = $1").bind(plain(id));
        query.fetch_optional(&self.pool).await?.map(|state: String| CallState::from_json(&state)).transpose()
    }

    /// This user's own calls that wait for an approver, or for the user after one. The latest come first.
    pub(crate) async fn own_waiting_calls(&self, user: &User) -> Result<Vec<Box<ActiveCall>>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT state FROM (
                 SELECT state, created_at FROM calls WHERE user_id = $1 AND phase = 'pending'
                 UNION ALL SELECT state, created_at FROM calls WHERE user_id = $1 AND phase = 'open'
                     AND EXISTS (SELECT 1 FROM inbox WHERE call_id = id)
             ) AS own ORDER BY created_at DESC LIMIT $2",
        );
        waiting(query.bind(user.id()).bind(PAGE).fetch_all(&self.pool).await?)
    }

    /// The pending calls that hold this file.
    pub(crate) async fn pending_with_file(&self, id: &str) -> Result<Vec<Box<ActiveCall>>, StoreError> {
        let query = sqlx::query_scalar("SELECT state FROM inbox JOIN calls ON id = call_id WHERE name = $1");
        waiting(query.bind(plain(&file(id))).fetch_all(&self.pool).await?)
    }

    /// Some of the calls that needed approval, and whose time has run out.
    pub(crate) async fn overdue_calls(&self, now: Timestamp) -> Result<Vec<Box<ActiveCall>>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT state FROM inbox JOIN calls ON id = call_id WHERE name = '' AND expires_at <= $1 LIMIT $2",
        );
        waiting(query.bind(now.as_microsecond()).bind(PAGE).fetch_all(&self.pool).await?)
    }

    /// The next pending calls, in the order of their ids. Empty after the last.
    pub(crate) async fn pending_calls_after(&self, id: &str) -> Result<Vec<Box<ActiveCall>>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT state FROM inbox JOIN calls ON id = call_id
             WHERE name = '' AND call_id > $1 AND phase = 'pending' ORDER BY call_id LIMIT $2",
        );
        waiting(query.bind(id).bind(PAGE).fetch_all(&self.pool).await?)
    }
}
