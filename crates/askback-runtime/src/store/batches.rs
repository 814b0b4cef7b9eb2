//! Commits the moves that wait for SQLite together. It has one writer, and each commit waits for the disk.

use sqlx::AnyPool;
use tokio::sync::{mpsc, oneshot};

use super::{StoreError, transitions::PendingWrite};

/// The most moves in one transaction, so that reads get their turn in between.
const MOST_MOVES: usize = 64;

type Waiting = (PendingWrite, oneshot::Sender<Result<bool, StoreError>>);

#[derive(Clone)]
pub(super) struct Batches(mpsc::Sender<Waiting>);

impl Batches {
    pub fn to(pool: AnyPool) -> Self {
        let (sender, queue) = mpsc::channel(MOST_MOVES);
        tokio::spawn(keep_writing(pool, queue));
        Self(sender)
    }

    /// Returns once the move is on disk, or has lost to another.
    pub async fn write(&self, change: PendingWrite) -> Result<bool, StoreError> {
        let (sender, result) = oneshot::channel();
        self.0.send((change, sender)).await.map_err(|_| sqlx::Error::PoolClosed)?;
        result.await.map_err(|_| StoreError::Unconfirmed)?
    }
}

async fn keep_writing(pool: AnyPool, mut queue: mpsc::Receiver<Waiting>) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MOST_MOVES).await > 0 {
        // After a failure each is written alone, so that it fails only for a reason of its own.
        let together = if batch.len() > 1 { write_together(&pool, &batch).await.ok() } else { None };
        for (at, (change, sender)) in batch.drain(..).enumerate() {
            let won = match &together {
                Some(won) => Ok(won[at]),
                None if change.is_late() => Err(sqlx::Error::PoolTimedOut.into()),
                None => async { change.commit(&mut *pool.acquire().await?).await }.await,
            };
            sender.send(won).ok();
        }
    }
}

async fn write_together(pool: &AnyPool, batch: &[Waiting]) -> Result<Vec<bool>, StoreError> {
    let mut transaction = pool.begin().await?;
    let mut won = Vec::new();
    for (change, _) in batch {
        won.push(change.write_in_transaction(&mut transaction).await?);
    }
    transaction.commit().await?;
    Ok(won)
}
