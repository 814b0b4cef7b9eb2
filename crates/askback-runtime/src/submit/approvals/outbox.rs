//! Works through the outbox. A message is tried until it is delivered, so one may arrive twice.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::Semaphore;

use super::upkeep::TICK;
use crate::{
    notify::{self, Courier},
    store::{
        OutboxItem,
        format::outbox::{Carrier, Outgoing, StoredMessage},
    },
    submit::{Refusal, Runtime},
};

/// The most messages that are on their way at once.
const MOST_AT_ONCE: usize = 32;
/// How long an attempt keeps other processes from a message, beyond its own time limit.
const GRACE: SignedDuration = SignedDuration::from_secs(5);
/// The wait after a failure doubles from a second up to this.
const LONGEST_WAIT: SignedDuration = SignedDuration::from_mins(10);
const GIVE_UP_AFTER: SignedDuration = SignedDuration::from_hours(3 * 24);

/// A notification whose latest attempt failed.
#[derive(Debug, Serialize, JsonSchema)]
pub struct FailingNotification {
    /// The call that it is about.
    pub call_id: String,
    /// What it says.
    pub subject: String,
    /// The webhook's host, or the email address. Empty if no address is known.
    pub to: String,
    /// Why it failed.
    pub error: String,
    /// How often it has been tried.
    pub attempts: i64,
    /// When it was first due.
    #[schemars(with = "String")]
    pub since: Timestamp,
    /// When it is tried again. Null once it is given up.
    #[schemars(with = "Option<String>")]
    pub retry_at: Option<Timestamp>,
}

impl Runtime {
    /// The latest notifications that have not been delivered, for owners.
    pub async fn failing_notifications(&self) -> Result<Vec<FailingNotification>, Refusal> {
        let failing = |OutboxItem { content, due_at, attempts, error, created_at, .. }| {
            let Outgoing::Message(StoredMessage { call_id, subject, by }) = content else { return None };
            let (Carrier::Webhook { host: to, .. } | Carrier::Email { to, .. }) = by;
            Some(FailingNotification { call_id, subject, to, error, attempts, since: created_at, retry_at: due_at })
        };
        Ok(self.store.failing_in_outbox().await?.into_iter().filter_map(failing).collect())
    }

    pub(super) async fn keep_delivering(self: Arc<Self>) {
        let (courier, room) = (Arc::new(Courier::default()), Arc::new(Semaphore::new(MOST_AT_ONCE)));
        loop {
            // A failure is logged where it happens, and the next round tries again.
            let has_worked = !self.whole_toolset().notify.is_empty()
                && self.start_what_is_due(&courier, &room).await.is_ok_and(|count| count > 0);
            if !has_worked {
                tokio::time::timeout(TICK, self.has_news.notified()).await.ok();
            }
        }
    }

    async fn start_what_is_due(
        self: &Arc<Self>,
        courier: &Arc<Courier>,
        room: &Arc<Semaphore>,
    ) -> Result<usize, Refusal> {
        let due = self.store.due_in_outbox(Timestamp::now(), MOST_AT_ONCE as i64).await?;
        for item in &due {
            let message = match &item.content {
                Outgoing::News(news) => {
                    self.store.replace_in_outbox(item, &self.messages_for(&item.id, news).await?).await?;
                    continue;
                }
                Outgoing::Message(message) => message.clone(),
            };
            let permit = room.clone().acquire_owned().await;
            if self.store.take_from_outbox(item, Timestamp::now() + notify::PATIENCE + GRACE).await? {
                let (runtime, courier, item) = (self.clone(), courier.clone(), item.clone());
                tokio::spawn(async move {
                    runtime.deliver(&courier, &item, &message).await.ok();
                    drop(permit);
                });
            }
        }
        Ok(due.len())
    }

    async fn deliver(&self, courier: &Courier, item: &OutboxItem, message: &StoredMessage) -> Result<(), Refusal> {
        let Err(error) = courier.send(&self.whole_toolset(), &item.id, message).await else {
            return Ok(self.store.note_delivered(&item.id).await?);
        };
        let error = format!("{error:#}");
        log::warn!(call = message.call_id, error; "notification_failed");
        let now = Timestamp::now();
        let has_no_address = matches!(&message.by, Carrier::Email { to, .. } if to.is_empty());
        let is_given_up = has_no_address || now.duration_since(item.created_at) > GIVE_UP_AFTER;
        let wait = SignedDuration::from_secs(1 << item.attempts.min(20)).min(LONGEST_WAIT);
        Ok(self.store.note_undelivered(&item.id, &error, (!is_given_up).then(|| now + wait)).await?)
    }
}
