//! The journal of attempts. An entry is written together with its call's transition, and is never changed.

use std::sync::atomic::{AtomicI64, Ordering};

use askback_core::{
    approval::Verdict,
    call::Call,
    engine::claiming::{DOUBT_LASTS, Event, JournalEntry},
    outcome::Status,
    user::User,
};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{
    Store, StoreError,
    format::{AuditDetails, from_1},
    timestamp,
};

/// How many of a request's latest entries are read. Only approved attempts can follow one that is in doubt, and they name it.
const MOST_ENTRIES_READ: i64 = 100;

/// Each ending under the name that it is stored by.
const ENDINGS: [(&str, Status); 7] = [
    ("done", Status::Done),
    ("declined", Status::Declined),
    ("cancelled", Status::Cancelled),
    ("expired", Status::Expired),
    ("no_match", Status::NoMatch),
    ("failed", Status::Failed),
    ("unknown", Status::Unknown),
];

/// What an entry says has happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    /// The rules for claiming go by these. The others are only for the audit trail.
    Attempt(Event),
    Requested,
    Decided(Verdict),
    Waived,
    WaiverEnded,
}

/// An entry to add.
#[derive(Clone, Debug)]
pub(crate) struct NewEntry {
    pub what: Happening,
    pub tool: String,
    /// The key of what is sent. None for a call that ends before it has a final request, and for what is no attempt.
    pub request: Option<String>,
    pub repeats_call: Option<String>,
    pub details: AuditDetails,
}

impl Happening {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Attempt(Event::Claimed { .. }) => "claimed",
            Self::Attempt(Event::ServerAsked { .. }) => "server_asked",
            Self::Attempt(Event::Refused) => "refused",
            Self::Attempt(Event::Ended(status)) => {
                ENDINGS.iter().find(|(_, other)| *other == status).map_or("unknown", |(name, _)| name)
            }
            Self::Requested => "requested",
            Self::Decided(Verdict::Approve) => "approved",
            Self::Decided(Verdict::Reject) => "rejected",
            Self::Waived => "waived",
            Self::WaiverEnded => "waiver_ended",
        }
    }
}

/// A time that is later than the one before, so that entries which are written together keep their order.
fn next_time() -> i64 {
    static LATEST: AtomicI64 = AtomicI64::new(0);
    let now = Timestamp::now().as_microsecond();
    // A clock that was set back is followed, and not waited for.
    let after = |latest: i64| if (now..now + 1000).contains(&latest) { latest + 1 } else { now };
    after(LATEST.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |latest| Some(after(latest))).unwrap_or_default())
}

impl NewEntry {
    /// An entry that is about no request.
    pub fn new(what: Happening, tool: &str, details: AuditDetails) -> Self {
        Self { what, tool: tool.to_owned(), request: None, repeats_call: None, details }
    }

    /// Writing the same entry again adds nothing.
    pub(super) async fn insert(
        &self,
        user: &User,
        call_id: &str,
        round: u32,
        connection: &mut AnyConnection,
    ) -> Result<(), StoreError> {
        let deadline = match self.what {
            Happening::Attempt(Event::Claimed { deadline } | Event::ServerAsked { deadline }) => {
                deadline.as_microsecond()
            }
            _ => 0,
        };
        sqlx::query(
            "INSERT INTO journal
                 (user_id, request, position, call_id, round, event, tool, deadline, repeats_call, at, actor, audit)
             VALUES ($1, $2, (SELECT COALESCE(MAX(position), 0) + 1 FROM journal WHERE user_id = $1 AND request = $2),
                     $3, $4, $5, $6, $7, $8, $9, $10, $11)
             ON CONFLICT DO NOTHING",
        )
        .bind(user.id())
        .bind(self.request.as_deref().unwrap_or_default())
        .bind(call_id)
        .bind(i64::from(round))
        .bind(self.what.name())
        .bind(&self.tool)
        .bind(deadline)
        .bind(self.repeats_call.as_deref())
        .bind(next_time())
        .bind(self.details.approver.as_ref().map_or("", |approver| &approver.id))
        .bind(serde_json::to_string(&self.details)?)
        .execute(connection)
        .await?;
        Ok(())
    }
}

/// The key for an attempt of which only the tool is known. It puts every request of that tool in doubt.
pub(super) fn any_request_of(tool: &str) -> String {
    format!("any request of {tool}")
}

type Columns = (String, String, i64, Option<String>, i64);

fn entry((call_id, event, deadline, repeats_call, at): Columns) -> Result<JournalEntry, StoreError> {
    let event = match event.as_str() {
        "claimed" => Event::Claimed { deadline: timestamp(deadline)? },
        "server_asked" => Event::ServerAsked { deadline: timestamp(deadline)? },
        "refused" => Event::Refused,
        ending => Event::Ended(ENDINGS.iter().find(|(name, _)| *name == ending).ok_or(StoreError::Unreadable)?.1),
    };
    Ok(JournalEntry { call_id, event, repeats_call, at: timestamp(at)? })
}

impl Store {
    /// This user's latest entries for the `request` that `call` is about to send, the newest first.
    pub(crate) async fn attempts(
        &self,
        user: &User,
        request: &str,
        call: &Call,
    ) -> Result<Vec<JournalEntry>, StoreError> {
        let mut entries = self.entries_for(user, request).await?;
        if Timestamp::now() < self.installation.format_1_doubts_until {
            entries.extend(self.entries_for(user, &from_1::request_key(call)).await?);
        }
        if Timestamp::now().duration_since(self.restored_at()) < DOUBT_LASTS {
            entries.extend(self.entries_for(user, &any_request_of(&call.tool)).await?);
        }
        Ok(entries)
    }

    async fn entries_for(&self, user: &User, request: &str) -> Result<Vec<JournalEntry>, StoreError> {
        let query = sqlx::query_as(
            "SELECT call_id, event, deadline, repeats_call, at FROM journal WHERE user_id = $1 AND request = $2
             ORDER BY position DESC LIMIT $3",
        );
        let rows = query.bind(user.id()).bind(request).bind(MOST_ENTRIES_READ).fetch_all(&self.pool).await?;
        rows.into_iter().map(entry).collect()
    }

    /// The newest entry of this user's call. It outlasts the call's own row.
    pub(crate) async fn newest_entry(&self, user: &User, call_id: &str) -> Result<Option<JournalEntry>, StoreError> {
        // A claim and its outcome are in one round. So is `unknown`, if the outcome came after the claim's deadline.
        let query = sqlx::query_as(
            "SELECT call_id, event, deadline, repeats_call, at FROM journal WHERE call_id = $1 AND user_id = $2
             AND event NOT IN ('requested', 'approved', 'rejected', 'waived', 'waiver_ended')
             ORDER BY round DESC, CASE event WHEN 'claimed' THEN 2 WHEN 'unknown' THEN 1 ELSE 0 END LIMIT 1",
        );
        query.bind(super::plain(call_id)).bind(user.id()).fetch_optional(&self.pool).await?.map(entry).transpose()
    }
}
