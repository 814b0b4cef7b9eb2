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

impl Store {
    /// False if somebody else moved the call first. A call that has no row yet gets one.
    ///
    /// A write whose connection breaks may have been made. It is sent again, and knows its own row by a stamp.
    pub async fn advance(&self, transition: Transition<'_>) -> Result<bool, StoreError> {
        let (stamp, deadline) = (rand::random(), Instant::now() + PATIENCE);
        let mut is_in_doubt = false;
        loop {
            let written = async {
                let mut connection = self.pool.acquire().await?;
                match timeout(PATIENCE * 2, transition.write(stamp, &mut connection)).await {
                    Ok(Err(StoreError::Database(error))) if error::is_cut_off(&error) => {}
                    Ok(written) => return written,
                    Err(_) => {}
                }
                drop(connection.detach());
                Err(StoreError::Unconfirmed)
            };
            match written.await {
                Err(StoreError::Unconfirmed) if Instant::now() < deadline => is_in_doubt = true,
                Err(_) if is_in_doubt => return Err(StoreError::Unconfirmed),
                written => return written,
            }
        }
    }
}

impl Transition<'_> {
    pub(super) async fn write(&self, stamp: i64, connection: &mut AnyConnection) -> Result<bool, StoreError> {
        let Some(record) = self.record else { return self.write_call(stamp, connection).await };
        let mut transaction = connection.begin().await?;
        let won = self.write_call(stamp, &mut transaction).await?;
        if won {
            record.insert(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(won)
    }

    async fn write_call(&self, stamp: i64, connection: &mut AnyConnection) -> Result<bool, StoreError> {
        let phase = match self.to {
            Phase::Open(_) => "open",
            Phase::Running { .. } => "running",
            Phase::Ended(_) => "ended",
        };
        let (now, has_acted) =
            (Timestamp::now().as_microsecond(), phase == "running" || (self.claimed && phase == "ended"));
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
        .bind(&self.held.call.id)
        .bind(self.user.id())
        .bind(self.held.conversation.as_deref())
        .bind(i64::from(self.held.call.round))
        .bind(phase)
        .bind(serde_json::to_string(self.to)?)
        .bind(now)
        .bind(keep_until(self.answerable_until))
        .bind(self.held.origin.as_deref().unwrap_or_default())
        .bind(self.digest)
        .bind(if has_acted { now } else { 0 })
        .bind(self.joinable_until.map_or(0, Timestamp::as_microsecond))
        .bind(stamp)
        .bind(i64::from(self.from_round))
        .bind(if self.claimed { "running" } else { "open" });
        Ok(query.execute(connection).await?.rows_affected() == 1)
    }
}
