//! Stored calls, and the ways to find one.

use askback_core::{call::Call, engine::Client, outcome::Outcome};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Store, StoreError, keep_until};
use crate::user::User;

/// A call, with what is needed to carry it on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Held {
    pub call: Call,
    pub client: Client,
    /// The conversation that it is part of, in `/chat` or the agent's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    /// The name of the MCP client that started it. No other may carry it on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caller: Option<String>,
    /// What the insights know of its earlier steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<crate::insights::Trail>,
    /// The user's time zone, by its IANA name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// The store has a row for it. Otherwise only its channel holds it.
    pub stored: bool,
    /// The hash of its tool and values when it began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    /// If it is the same as a call that was left unfinished or uncollected, it becomes that call.
    #[serde(skip)]
    pub joins: bool,
    /// Whoever started it will not hear what its next input leads to.
    #[serde(skip)]
    pub unattended: bool,
}

impl Held {
    /// It is large, and each future that takes it by value would hold two copies.
    pub fn new(call: Call, client: Client) -> Box<Self> {
        Box::new(Self {
            call,
            client,
            conversation: None,
            caller: None,
            trail: None,
            zone: None,
            stored: false,
            origin: None,
            joins: true,
            unattended: false,
        })
    }

    /// The same call, carried on by `client`.
    pub fn on(mut self: Box<Self>, client: Client) -> Box<Self> {
        self.client = client;
        self
    }

    pub fn is_on_page(&self) -> bool {
        self.call.open.as_ref().is_some_and(|open| open.channel == askback_core::question::Channel::Page)
    }

    /// Whether it is too late to answer its question.
    pub fn has_expired(&self) -> bool {
        self.call.open.as_ref().is_some_and(|open| Timestamp::now() >= open.expires_at)
    }
}

/// How far a call has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Its question waits for an answer.
    Open(Box<Held>),
    /// Its action is claimed. After `deadline`, whoever claimed it is taken to be gone.
    Running {
        tool: String,
        deadline: Timestamp,
    },
    Ended(Box<Outcome>),
}

/// A call as the store has it.
#[derive(Debug)]
pub struct Saved {
    pub id: String,
    pub conversation: Option<String>,
    pub phase: Phase,
    /// Whoever started it has yet to hear of this phase.
    pub is_uncollected: bool,
}

type Row = (String, Option<String>, String, i64);

impl Store {
    /// How many of this user's stored questions can still be answered.
    pub async fn count_open(&self, user: &User) -> Result<u64, StoreError> {
        let query =
            sqlx::query_scalar("SELECT COUNT(*) FROM calls WHERE user_id = $1 AND phase = 'open' AND keep_until > $2");
        let count: i64 = query.bind(user.id()).bind(keep_until(Timestamp::now())).fetch_one(&self.pool).await?;
        Ok(count.unsigned_abs())
    }

    /// The id of the call that a fresh one with this hash should join.
    pub async fn joinable_call(
        &self,
        user: &User,
        conversation: Option<&str>,
        digest: &str,
    ) -> Result<Option<String>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, conversation FROM calls WHERE user_id = $1 AND origin = $2 AND joinable_until > 0 AND joinable_until > $3
             UNION ALL
             SELECT id, conversation FROM calls WHERE user_id = $1 AND digest = $2 AND joinable_until > 0 AND joinable_until > $3",
        );
        let rows: Vec<(String, Option<String>)> =
            query.bind(user.id()).bind(digest).bind(Timestamp::now().as_microsecond()).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().find(|(_, theirs)| theirs.as_deref() == conversation).map(|(id, _)| id))
    }

    /// Notes that an ended call's outcome has reached whoever started it.
    pub async fn collect(&self, user: &User, id: &str) -> Result<(), StoreError> {
        let query = sqlx::query(
            "UPDATE calls SET joinable_until = 0 WHERE id = $1 AND user_id = $2 AND phase = 'ended' AND joinable_until > 0",
        );
        query.bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// Undoes [`Self::collect`], until the given time.
    pub async fn uncollect(&self, user: &User, id: &str, until: Timestamp) -> Result<(), StoreError> {
        let query =
            sqlx::query("UPDATE calls SET joinable_until = $1 WHERE id = $2 AND user_id = $3 AND phase = 'ended'");
        query.bind(until.as_microsecond()).bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// Replaces an ended call's outcome with the same one in other words.
    pub async fn reword(&self, user: &User, id: &str, outcome: &Outcome) -> Result<(), StoreError> {
        let state = serde_json::to_string(&Phase::Ended(Box::new(outcome.clone())))?;
        let query = sqlx::query("UPDATE calls SET state = $1 WHERE id = $2 AND user_id = $3 AND phase = 'ended'");
        query.bind(state).bind(id).bind(user.id()).execute(&self.pool).await?;
        Ok(())
    }

    /// What became of the user's latest action with this hash.
    pub async fn last_action(&self, user: &User, digest: &str) -> Result<Option<Phase>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT state FROM calls WHERE user_id = $1 AND digest = $2 AND acted_at > 0 ORDER BY acted_at DESC LIMIT 1",
        );
        let state: Option<String> = query.bind(user.id()).bind(digest).fetch_optional(&self.pool).await?;
        Ok(state.map(|state| serde_json::from_str(&state)).transpose()?)
    }

    pub async fn note_page(&self, user: &User, question_id: &str, url: &str) -> Result<(), StoreError> {
        let query = sqlx::query("UPDATE calls SET page = $1 WHERE id = $2 AND user_id = $3");
        query
            .bind(url)
            .bind(Call::parse_question_id(question_id).map_or("", |(id, _)| id))
            .bind(user.id())
            .execute(&self.pool)
            .await?;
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

    /// This user's call with this id.
    pub async fn call(&self, user: &User, id: &str) -> Result<Option<Saved>, StoreError> {
        let query =
            sqlx::query_as("SELECT id, conversation, state, joinable_until FROM calls WHERE id = $1 AND user_id = $2");
        query.bind(id).bind(user.id()).fetch_optional(&self.pool).await?.map(saved).transpose()
    }

    /// The call that was started last in one of this user's conversations.
    pub async fn latest_call(&self, user: &User, conversation: &str) -> Result<Option<Saved>, StoreError> {
        let query = sqlx::query_as(
            "SELECT id, conversation, state, joinable_until FROM calls WHERE user_id = $1 AND conversation = $2
             ORDER BY created_at DESC LIMIT 1",
        );
        query.bind(user.id()).bind(conversation).fetch_optional(&self.pool).await?.map(saved).transpose()
    }
}

fn saved((id, conversation, state, joinable_until): Row) -> Result<Saved, StoreError> {
    Ok(Saved {
        id,
        is_uncollected: joinable_until > Timestamp::now().as_microsecond(),
        conversation,
        phase: serde_json::from_str(&state)?,
    })
}
