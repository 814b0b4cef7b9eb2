//! Stored calls. Each moves on by compare-and-set, which is what makes an action run at most once.

use askback_core::{call::Call, engine::Client, outcome::Outcome};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Record, Store, StoreError, keep_until};
use crate::user::User;

/// A call, with what is needed to carry it on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Held {
    pub call: Call,
    pub client: Client,
    /// The `/chat` conversation that it is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    /// The user's time zone, by its IANA name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// The store has a row for it. Otherwise only its channel holds it.
    pub stored: bool,
}

impl Held {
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
    pub conversation: Option<String>,
    pub phase: Phase,
}

/// A move from one round of a call to a later one.
pub struct Transition<'a> {
    pub user: &'a User,
    pub held: &'a Held,
    /// The round that the mover saw.
    pub from_round: u32,
    /// The mover holds the claim on the action, rather than an answer to the question.
    pub claimed: bool,
    pub to: &'a Phase,
    /// Saved with the move or not at all.
    pub record: Option<&'a Record>,
    /// Until when an earlier round's question could still be answered.
    pub answerable_until: Timestamp,
}

type Row = (Option<String>, String);

impl Store {
    /// False if somebody else moved the call first. A call that has no row yet gets one.
    pub async fn advance(&self, transition: Transition<'_>) -> Result<bool, StoreError> {
        let Transition { user, held, from_round, claimed, to, record, answerable_until } = transition;
        let phase = match to {
            Phase::Open(_) => "open",
            Phase::Running { .. } => "running",
            Phase::Ended(_) => "ended",
        };
        let query = sqlx::query(
            "INSERT INTO calls (id, user_id, conversation, round, phase, state, created_at, keep_until)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
             ON CONFLICT (id) DO UPDATE
             SET round = excluded.round, phase = excluded.phase, state = excluded.state, keep_until = excluded.keep_until
             WHERE calls.user_id = excluded.user_id AND calls.round = $9 AND calls.phase = $10",
        )
        .bind(&held.call.id)
        .bind(user.id())
        .bind(held.conversation.as_deref())
        .bind(i64::from(held.call.round))
        .bind(phase)
        .bind(serde_json::to_string(to)?)
        .bind(Timestamp::now().as_microsecond())
        .bind(keep_until(answerable_until))
        .bind(i64::from(from_round))
        .bind(if claimed { "running" } else { "open" });
        let Some(record) = record else { return Ok(query.execute(&self.pool).await?.rows_affected() == 1) };
        let mut transaction = self.pool.begin().await?;
        let won = query.execute(&mut *transaction).await?.rows_affected() == 1;
        if won {
            record.insert(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(won)
    }

    /// This user's call with this id.
    pub async fn call(&self, user: &User, id: &str) -> Result<Option<Saved>, StoreError> {
        let query = sqlx::query_as("SELECT conversation, state FROM calls WHERE id = $1 AND user_id = $2");
        query.bind(id).bind(user.id()).fetch_optional(&self.pool).await?.map(saved).transpose()
    }

    /// The call that was started last in one of this user's conversations.
    pub async fn latest_call(&self, user: &User, conversation: &str) -> Result<Option<Saved>, StoreError> {
        let query = sqlx::query_as(
            "SELECT conversation, state FROM calls WHERE user_id = $1 AND conversation = $2
             ORDER BY created_at DESC LIMIT 1",
        );
        query.bind(user.id()).bind(conversation).fetch_optional(&self.pool).await?.map(saved).transpose()
    }
}

fn saved((conversation, state): Row) -> Result<Saved, StoreError> {
    Ok(Saved { conversation, phase: serde_json::from_str(&state)? })
}
