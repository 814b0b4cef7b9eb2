//! Moves a call on by compare-and-set, which is what makes an action run at most once.

use jiff::Timestamp;
use sqlx::{AnyConnection, Connection};
use tokio::time::{Instant, timeout};

use super::{Held, PATIENCE, Phase, Record, Store, StoreError, error, keep_until};
use crate::user::User;

/// A move from one round of a call to a later one.
pub struct Transition<'a> {
    pub user: &'a User,
    pub held: &'a Held,
    /// The hash of the call's tool and values.
    pub digest: &'a str,
    /// Until then, the same call made afresh joins this one.
    pub joinable_until: Option<Timestamp>,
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

/// A transition as it is written.
pub(super) struct Move {
    id: String,
    user: User,
    conversation: Option<String>,
    /// A round and a phase.
    from: (u32, &'static str),
    to: (u32, &'static str),
    state: String,
    origin: String,
    digest: String,
    has_acted: bool,
    keep_until: i64,
    joinable_until: i64,
    record: Option<Record>,
    stamp: i64,
    deadline: Instant,
}

impl Store {
    /// False if somebody else moved the call first. A call that has no row yet gets one.
    ///
    /// A write whose connection breaks may have been made. It is sent again, and knows its own row by a stamp.
    pub async fn advance(&self, transition: Transition<'_>) -> Result<bool, StoreError> {
        let change = Move::new(&transition, rand::random())?;
        if let Some(batches) = &self.batches {
            return batches.write(change).await;
        }
        let mut is_in_doubt = false;
        loop {
            let written = async {
                let mut connection = self.pool.acquire().await?;
                match timeout(PATIENCE * 2, change.write(&mut connection)).await {
                    Ok(Err(StoreError::Database(error))) if error::is_cut_off(&error) => {}
                    Ok(written) => return written,
                    Err(_) => {}
                }
                drop(connection.detach());
                Err(StoreError::Unconfirmed)
            };
            match written.await {
                Err(StoreError::Unconfirmed) if !change.is_late() => is_in_doubt = true,
                Err(_) if is_in_doubt => return Err(StoreError::Unconfirmed),
                written => return written,
            }
        }
    }
}

impl Move {
    pub fn new(transition: &Transition<'_>, stamp: i64) -> Result<Self, StoreError> {
        let Transition { held, to, claimed, .. } = transition;
        let phase = match to {
            Phase::Open(_) => "open",
            Phase::Running { .. } => "running",
            Phase::Ended(_) => "ended",
        };
        Ok(Self {
            id: held.call.id.clone(),
            user: transition.user.clone(),
            conversation: held.conversation.clone(),
            from: (transition.from_round, if *claimed { "running" } else { "open" }),
            to: (held.call.round, phase),
            state: serde_json::to_string(to)?,
            origin: held.origin.clone().unwrap_or_default(),
            digest: transition.digest.to_owned(),
            has_acted: phase == "running" || (*claimed && phase == "ended"),
            keep_until: keep_until(transition.answerable_until),
            joinable_until: transition.joinable_until.map_or(0, Timestamp::as_microsecond),
            record: transition.record.cloned(),
            stamp,
            deadline: Instant::now() + PATIENCE,
        })
    }

    /// Whether it has waited too long to be tried.
    pub fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub async fn write(&self, connection: &mut AnyConnection) -> Result<bool, StoreError> {
        if self.record.is_none() {
            return self.write_within(connection).await;
        }
        let mut transaction = connection.begin().await?;
        let won = self.write_within(&mut transaction).await?;
        transaction.commit().await?;
        Ok(won)
    }

    /// With a record, this takes two statements, so the caller must have begun a transaction.
    pub async fn write_within(&self, connection: &mut AnyConnection) -> Result<bool, StoreError> {
        let now = Timestamp::now().as_microsecond();
        let query = sqlx::query(
            "INSERT INTO calls (id, user_id, conversation, round, phase, state, created_at, keep_until,
                                origin, digest, acted_at, joinable_until, stamp)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
             ON CONFLICT (id) DO UPDATE
             SET round = excluded.round, phase = excluded.phase, state = excluded.state, keep_until = excluded.keep_until,
                 digest = excluded.digest, acted_at = excluded.acted_at, joinable_until = excluded.joinable_until,
                 stamp = excluded.stamp
             WHERE calls.user_id = excluded.user_id
               AND ((calls.round = $14 AND calls.phase = $15) OR calls.stamp = excluded.stamp)",
        )
        .bind(&self.id)
        .bind(self.user.id())
        .bind(self.conversation.as_deref())
        .bind(i64::from(self.to.0))
        .bind(self.to.1)
        .bind(&self.state)
        .bind(now)
        .bind(self.keep_until)
        .bind(&self.origin)
        .bind(&self.digest)
        .bind(if self.has_acted { now } else { 0 })
        .bind(self.joinable_until)
        .bind(self.stamp)
        .bind(i64::from(self.from.0))
        .bind(self.from.1);
        let won = query.execute(&mut *connection).await?.rows_affected() == 1;
        if let Some(record) = self.record.as_ref().filter(|_| won) {
            record.insert(connection).await?;
        }
        Ok(won)
    }
}
