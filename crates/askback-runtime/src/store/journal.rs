//! The journal of attempts. An entry is written together with its call's transition, and is never changed.

use askback_core::{
    call::Call,
    engine::claiming::{DOUBT_LASTS, Event, JournalEntry},
    outcome::Status,
    user::User,
};
use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{Store, StoreError, format::from_1, timestamp};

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

/// An entry to add.
#[derive(Clone, Debug)]
pub(crate) struct NewEntry {
    pub event: Event,
    pub tool: String,
    /// The key of what is sent. None for a call that ends before it has a final request.
    pub request: Option<String>,
    pub repeats_call: Option<String>,
}

impl NewEntry {
    /// Writing the same entry again adds nothing.
    pub(super) async fn insert(
        &self,
        user: &User,
        call_id: &str,
        round: u32,
        connection: &mut AnyConnection,
    ) -> Result<(), StoreError> {
        let (event, deadline) = match self.event {
            Event::Claimed { deadline } => ("claimed", deadline.as_microsecond()),
            Event::ServerAsked { deadline } => ("server_asked", deadline.as_microsecond()),
            Event::Refused => ("refused", 0),
            Event::Ended(status) => {
                (ENDINGS.iter().find(|(_, other)| *other == status).map_or("unknown", |(name, _)| name), 0)
            }
        };
        sqlx::query(
            "INSERT INTO journal (user_id, request, position, call_id, round, event, tool, deadline, repeats_call, at)
             VALUES ($1, $2, (SELECT COALESCE(MAX(position), 0) + 1 FROM journal WHERE user_id = $1 AND request = $2),
                     $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT DO NOTHING",
        )
        .bind(user.id())
        .bind(self.request.as_deref().unwrap_or_default())
        .bind(call_id)
        .bind(i64::from(round))
        .bind(event)
        .bind(&self.tool)
        .bind(deadline)
        .bind(self.repeats_call.as_deref())
        .bind(Timestamp::now().as_microsecond())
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
        // A claim and its outcome are in one round.
        let query = sqlx::query_as(
            "SELECT call_id, event, deadline, repeats_call, at FROM journal WHERE call_id = $1 AND user_id = $2
             ORDER BY round DESC, CASE WHEN event = 'claimed' THEN 1 ELSE 0 END LIMIT 1",
        );
        query.bind(call_id).bind(user.id()).fetch_optional(&self.pool).await?.map(entry).transpose()
    }
}
