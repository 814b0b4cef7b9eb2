//! Stored calls, and the ways to find one.

use askback_core::{
    call::Call,
    engine::{
        Capabilities,
        joining::{Candidate, JoinKey, Opening},
    },
    outcome::Outcome,
    user::User,
};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{
    Store, StoreError,
    format::{StoredCall, StoredOpening, StoredState, Trail},
    keep_until, timestamp,
};

/// How many open calls are read at once, when all are gone through.
const PAGE: i64 = 500;
/// How far back in a conversation a message can name a call.
const RECENT: i64 = 50;
/// The most calls with one key that are looked through for one to join.
const MOST_CANDIDATES: i64 = 1000;

/// A call that has not ended, with what is needed to carry it on.
#[derive(Clone, Debug)]
pub(crate) struct ActiveCall {
    pub call: Call,
    pub capabilities: Capabilities,
    /// The conversation that it is part of, in `/chat` or the agent's.
    pub conversation: Option<String>,
    /// The name of the MCP client that started it. No other may carry it on.
    pub client_name: Option<String>,
    /// The user's time zone, by its IANA name.
    pub zone: Option<String>,
    /// What the insights know of its earlier steps.
    pub trail: Option<Trail>,
    /// The latest input said that the user would rather have a form. Only the insights use it, and it is not stored.
    pub prefers_form: bool,
    /// How it began, if values were missing then.
    pub opening: Option<Opening>,
    /// The store has a row for it. Otherwise only its token holds it.
    pub has_row: bool,
    /// The secrets that it was given, while it waits for an approver.
    pub sealed_secrets: Option<String>,
}

/// How far a stored call has come.
#[derive(Clone, Debug)]
pub(crate) enum CallState {
    /// Its question waits for an answer.
    Open(Box<ActiveCall>),
    /// It waits for an approver.
    Pending(Box<ActiveCall>),
    /// Its action is claimed. After `deadline`, whoever claimed it is taken to be gone.
    Running {
        tool: String,
        deadline: Timestamp,
        /// The requests that wait for it.
        later: Vec<String>,
    },
    Ended(Box<Outcome>),
}

/// A call as the store has it.
#[derive(Debug)]
pub(crate) struct CallRow {
    pub id: String,
    pub conversation: Option<String>,
    pub state: CallState,
    /// It has ended, and whoever started it has not heard how.
    pub is_unreported: bool,
}

impl ActiveCall {
    /// It is large, and each future that takes it by value would hold two copies.
    pub fn new(call: Call) -> Box<Self> {
        Box::new(Self {
            call,
            capabilities: Capabilities::default(),
            conversation: None,
            client_name: None,
            zone: None,
            trail: None,
            prefers_form: false,
            opening: None,
            has_row: false,
            sealed_secrets: None,
        })
    }

    /// Whether it is too late to answer its question, or to approve it.
    pub fn has_expired(&self) -> bool {
        self.call.expires_at().is_some_and(|expires_at| Timestamp::now() >= expires_at)
    }
}

impl From<ActiveCall> for StoredCall {
    fn from(active: ActiveCall) -> Self {
        let ActiveCall {
            call,
            capabilities,
            conversation,
            client_name,
            zone,
            trail,
            opening,
            has_row,
            sealed_secrets,
            ..
        } = active;
        let opening = opening.map(|Opening { key, is_page }| StoredOpening { key, is_page });
        Self {
            call: call.into(),
            capabilities: capabilities.into(),
            conversation,
            client_name,
            zone,
            trail,
            opening,
            has_row,
            sealed_secrets,
        }
    }
}

impl From<StoredCall> for ActiveCall {
    fn from(stored: StoredCall) -> Self {
        let StoredCall { call, capabilities, conversation, client_name, zone, trail, opening, has_row, sealed_secrets } =
            stored;
        let opening = opening.map(|StoredOpening { key, is_page }| Opening { key, is_page });
        Self {
            call: call.into(),
            capabilities: capabilities.into(),
            conversation,
            client_name,
            zone,
            trail,
            prefers_form: false,
            opening,
            has_row,
            sealed_secrets,
        }
    }
}

impl CallState {
    pub(super) fn into_json(self) -> Result<String, StoreError> {
        let stored = match self {
            Self::Open(active) => StoredState::Open(Box::new((*active).into())),
            Self::Pending(active) => StoredState::Pending(Box::new((*active).into())),
            Self::Running { tool, deadline, later } => StoredState::Running { tool, deadline, later },
            Self::Ended(outcome) => StoredState::Ended(Box::new((*outcome).into())),
        };
        Ok(serde_json::to_string(&stored)?)
    }

    pub(super) fn from_json(json: &str) -> Result<Self, StoreError> {
        Ok(match serde_json::from_str(json)? {
            StoredState::Open(stored) => Self::Open(Box::new((*stored).into())),
            StoredState::Pending(stored) => Self::Pending(Box::new((*stored).into())),
            StoredState::Running { tool, deadline, later } => Self::Running { tool, deadline, later },
            StoredState::Ended(stored) => Self::Ended(Box::new((*stored).into())),
        })
    }
}

type Columns = (String, Option<String>, String, i64);

fn call_row((id, conversation, state, is_unreported): Columns, user: &User) -> Result<CallRow, StoreError> {
    let mut state = CallState::from_json(&state)?;
    // An open question goes by the credentials of whoever is answering it now.
    if let CallState::Open(active) = &mut state {
        active.call.requester = user.clone();
    }
    Ok(CallRow { id, conversation, state, is_unreported: is_unreported == 1 })
}

/// The id, user and JSON of the next calls that wait for someone, in the order of their ids. Empty after the last.
pub(super) async fn open_calls_after(
    id: &str,
    connection: &mut AnyConnection,
) -> Result<Vec<(String, String, String)>, StoreError> {
    let query = sqlx::query_as(
        "SELECT id, user_id, state FROM calls WHERE phase IN ('open', 'pending') AND id > $1 ORDER BY id LIMIT $2",
    );
    Ok(query.bind(id).bind(PAGE).fetch_all(connection).await?)
}

impl Store {
    /// This user's call with this id.
    pub(crate) async fn call(&self, user: &User, id: &str) -> Result<Option<CallRow>, StoreError> {
        let query =
            sqlx::query_as("SELECT id, conversation, state, is_unreported FROM calls WHERE id = $1 AND user_id = $2");
        query
            .bind(super::plain(id))
            .bind(user.id())
            .fetch_optional(&self.pool)
            .await?
            .map(|row| call_row(row, user))
            .transpose()
    }

    /// The call that was started last in one of this user's conversations.
    pub(crate) async fn latest_call(&self, user: &User, conversation: &str) -> Result<Option<CallRow>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, conversation, state, is_unreported FROM calls WHERE user_id = $1 AND conversation = $2
             ORDER BY position DESC LIMIT 1",
        );
        query
            .bind(user.id())
            .bind(conversation)
            .fetch_optional(&self.pool)
            .await?
            .map(|row| call_row(row, user))
            .transpose()
    }

    /// A conversation's calls that wait for an approver, and its recent ones whose ending it has not heard. Latest first.
    pub(crate) async fn pending_or_unreported_calls(
        &self,
        user: &User,
        conversation: &str,
    ) -> Result<Vec<CallRow>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, conversation, state, is_unreported FROM calls WHERE id IN (
                 SELECT id FROM calls WHERE user_id = $1 AND phase = 'pending' AND conversation = $2
                 UNION SELECT id FROM (
                     SELECT id, is_unreported FROM calls WHERE user_id = $1 AND conversation = $2
                     ORDER BY position DESC LIMIT $3
                 ) AS recent WHERE is_unreported <> 0
             ) ORDER BY position DESC LIMIT $3",
        );
        let rows = query.bind(user.id()).bind(conversation).bind(RECENT).fetch_all(&self.pool).await?;
        rows.into_iter().map(|row| call_row(row, user)).collect()
    }

    /// How many of this user's stored questions can still be answered, with their calls that wait for an approver,
    /// and how many bytes they hold.
    pub(crate) async fn count_open(&self, user: &User) -> Result<(u64, u64), StoreError> {
        let query = sqlx::query_as(
            "SELECT COUNT(*), COALESCE(SUM(bytes), 0) FROM (
                 SELECT octet_length(state) AS bytes FROM calls WHERE user_id = $1 AND phase = 'open' AND keep_until > $2
                 UNION ALL SELECT octet_length(state) FROM calls WHERE user_id = $1 AND phase = 'pending'
             ) AS waiting",
        );
        let (count, bytes): (i64, i64) =
            query.bind(user.id()).bind(keep_until(Timestamp::now())).fetch_one(&self.pool).await?;
        Ok((count.unsigned_abs(), bytes.unsigned_abs()))
    }

    /// This user's calls that a fresh one with this key might join.
    pub(crate) async fn join_candidates(&self, user: &User, key: &JoinKey) -> Result<Vec<Candidate>, StoreError> {
        let query = match key {
            JoinKey::Request(key) => sqlx::query_as(
                "SELECT id, conversation, CASE WHEN phase = 'open' THEN state ELSE '' END, joinable_until FROM calls
                 WHERE request_key = $1 AND user_id = $2 AND joinable_until > 0 AND joinable_until > $3 LIMIT $4",
            )
            .bind(key),
            JoinKey::Opening(Opening { key, .. }) => sqlx::query_as(
                "SELECT id, conversation, CASE WHEN phase = 'open' THEN state ELSE '' END, joinable_until FROM calls
                 WHERE opening_key = $1 AND user_id = $2 AND joinable_until > 0 AND joinable_until > $3 LIMIT $4",
            )
            .bind(key),
        };
        let query = query.bind(user.id()).bind(Timestamp::now().as_microsecond()).bind(MOST_CANDIDATES);
        let candidate = |(id, conversation, open_state, joinable_until): Columns| {
            let waits_for_client =
                match (!open_state.is_empty()).then(|| CallState::from_json(&open_state)).transpose()? {
                    Some(CallState::Open(active)) => active.client_name,
                    _ => None,
                };
            Ok(Candidate { id, conversation, waits_for_client, joinable_until: timestamp(joinable_until)? })
        };
        query.fetch_all(&self.pool).await?.into_iter().map(candidate).collect()
    }

    /// Notes that an ended call's outcome has reached whoever started it.
    pub(crate) async fn mark_reported(&self, user: &User, id: &str) -> Result<(), StoreError> {
        let query = sqlx::query(
            "UPDATE calls SET is_unreported = 0, joinable_until = 0
             WHERE id = $1 AND user_id = $2 AND phase = 'ended' AND is_unreported = 1",
        );
        query.bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// Undoes [`Self::mark_reported`].
    pub(crate) async fn mark_unreported(
        &self,
        user: &User,
        id: &str,
        joinable_until: Option<Timestamp>,
    ) -> Result<(), StoreError> {
        let query = sqlx::query(
            "UPDATE calls SET is_unreported = 1, joinable_until = $1 WHERE id = $2 AND user_id = $3 AND phase = 'ended'",
        );
        query
            .bind(joinable_until.map_or(0, Timestamp::as_microsecond))
            .bind(id)
            .bind(user.id())
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// Replaces an ended call's outcome with the same one in other words.
    pub(crate) async fn reword(&self, user: &User, id: &str, outcome: &Outcome) -> Result<(), StoreError> {
        let state = CallState::Ended(Box::new(outcome.clone())).into_json()?;
        let query = sqlx::query("UPDATE calls SET state = $1 WHERE id = $2 AND user_id = $3 AND phase = 'ended'");
        query.bind(state).bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// Notes where a question's page is served, for `askback open`.
    pub async fn note_page(&self, user: &User, question_id: &str, url: &str) -> Result<(), StoreError> {
        let id = Call::parse_question_id(question_id).map_or("", |(id, _round)| id);
        let query = sqlx::query("UPDATE calls SET page = $1 WHERE id = $2 AND user_id = $3");
        query.bind(url).bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// The noted addresses of the pages that wait for this user, the latest first.
    pub async fn open_pages(&self, user: &User, now: Timestamp) -> Result<Vec<String>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT page FROM calls WHERE user_id = $1 AND joinable_until > 0 AND joinable_until > $2 AND phase = 'open'
             AND page IS NOT NULL ORDER BY created_at DESC",
        );
        Ok(query.bind(user.id()).bind(now.as_microsecond()).fetch_all(&self.pool).await?)
    }
}
