//! The audit trail: the journal as people read it.

use std::{fmt, str::FromStr};

use askback_core::{call::Person, party::Party, value::Arguments};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::AssertSqlSafe;

use super::{Store, StoreError, format::AuditDetails, plain, timestamp};

/// One thing that happened. It never holds a secret or a result.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AuditEntry {
    /// When.
    #[schemars(with = "String")]
    pub at: Timestamp,
    /// What.
    pub event: AuditEvent,
    /// The call that it is about. A waiver has an id of its own.
    pub call_id: String,
    /// The tool's name.
    pub tool: String,
    /// Whose call it is.
    pub user: Person,
    /// Who approved or rejected it.
    pub approver: Option<Person>,
    /// What they wrote.
    pub comment: Option<String>,
    /// Who is asked to approve.
    pub asked: Vec<String>,
    /// The ids of those who have approved so far.
    pub approved_by: Vec<String>,
    /// `given` if the user said yes to these values, and `waived` if they have allowed the tool for good.
    pub consent: Option<String>,
    /// Where the values go.
    pub host: Option<String>,
    /// The values, once they are final.
    pub values: Option<Arguments>,
}

/// What an entry records. The last six are how a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuditEvent {
    /// The approvers of a stage were asked.
    Requested,
    /// An approver said yes.
    Approved,
    /// An approver said no.
    Rejected,
    /// The action began.
    #[serde(alias = "claimed")]
    Started,
    /// The action's server had a question for the user.
    ServerAsked,
    /// The backend did nothing, and the user was asked for other values.
    #[serde(alias = "refused")]
    SentBack,
    /// The user allowed a tool for good.
    Waived,
    /// They took that back, or the tool changed.
    WaiverEnded,
    /// The action succeeded.
    Done,
    /// The user or an approver said no.
    Declined,
    /// The user dropped it.
    Cancelled,
    /// Nobody answered in time.
    Expired,
    /// The action did not run, or was refused.
    #[serde(alias = "no_match")]
    Failed,
    /// The action may have run.
    Unknown,
}

/// Which entries are wanted. Each that is set must hold.
#[derive(Clone, Debug, Default)]
pub struct AuditFilter {
    /// The id of the requester, or of the approver.
    pub user: Option<String>,
    /// The tool's name.
    pub tool: Option<String>,
    /// The call's id.
    pub call_id: Option<String>,
    /// What happened.
    pub event: Option<AuditEvent>,
    /// From this moment on.
    pub since: Option<Timestamp>,
    /// Before this moment.
    pub until: Option<Timestamp>,
}

/// Where an entry stands in the trail.
#[derive(Clone, Debug)]
pub struct AuditPlace {
    at: i64,
    call_id: String,
}

impl AuditEntry {
    /// Where the page that follows it starts.
    pub fn place(&self) -> AuditPlace {
        AuditPlace { at: self.at.as_microsecond(), call_id: self.call_id.clone() }
    }
}

impl AuditEvent {
    /// As it is written in JSON.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    fn in_journal(self) -> String {
        match self {
            Self::Started => "claimed".into(),
            Self::SentBack => "refused".into(),
            _ => self.name(),
        }
    }
}

impl FromStr for AuditEvent {
    type Err = serde_json::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(Value::from(name))
    }
}

impl fmt::Display for AuditPlace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.at, self.call_id)
    }
}

impl FromStr for AuditPlace {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (at, call_id) = text.split_once('.').unwrap_or((text, ""));
        Ok(Self { at: at.parse()?, call_id: plain(call_id) })
    }
}

type Row = (i64, String, String, String, String);

fn entry((at, call_id, event, tool, audit): Row) -> Result<AuditEntry, StoreError> {
    let AuditDetails { user, approver, comment, asked, approved_by, consent, host, values } =
        serde_json::from_str(&audit)?;
    Ok(AuditEntry {
        at: timestamp(at)?,
        event: event.parse()?,
        call_id,
        tool,
        user: user.into(),
        approver: approver.map(Into::into),
        comment,
        asked: asked.iter().map(|key| Party::from_key(key).to_string()).collect(),
        approved_by,
        consent,
        host,
        values,
    })
}

impl Store {
    /// Up to `count` entries that follow the one at `after`: later ones, or with `is_backwards`, earlier ones.
    pub async fn audit(
        &self,
        filter: &AuditFilter,
        after: Option<&AuditPlace>,
        is_backwards: bool,
        count: usize,
    ) -> Result<Vec<AuditEntry>, StoreError> {
        if after.is_none() {
            self.note_interrupted_actions(Timestamp::now()).await?;
        }
        let (beyond, order, start) = if is_backwards { ("<", "DESC", i64::MAX) } else { (">", "ASC", i64::MIN) };
        let mut condition = format!("audit <> '' AND (at, call_id) {beyond} ($1, $2) AND at >= $3 AND at < $4");
        let mut texts = Vec::new();
        let event = filter.event.map(AuditEvent::in_journal);
        for (column, wanted) in [("tool", &filter.tool), ("call_id", &filter.call_id), ("event", &event)] {
            if let Some(wanted) = wanted {
                texts.push(plain(wanted));
                condition += &format!(" AND {column} = ${}", 4 + texts.len());
            }
        }
        let sorted = format!("ORDER BY at {order}, call_id {order} LIMIT {count}");
        let select = |more: &str| {
            format!("SELECT at, call_id, event, tool, audit FROM journal WHERE {condition} {more} {sorted}")
        };
        texts.extend(filter.user.as_deref().map(plain));
        let sql = match (&filter.user, 4 + texts.len()) {
            (None, _) => select(""),
            // As two queries, each can stop early in its own index.
            (Some(_), user) => format!(
                "SELECT * FROM ({}) AS asked UNION ALL SELECT * FROM ({}) AS decided {sorted}",
                select(&format!("AND user_id = ${user}")),
                select(&format!("AND actor <> '' AND actor = ${user}")),
            ),
        };
        let query = sqlx::query_as(AssertSqlSafe(sql))
            .bind(after.map_or(start, |place| place.at))
            .bind(after.map_or("", |place| &place.call_id))
            .bind(filter.since.map_or(i64::MIN, Timestamp::as_microsecond))
            .bind(filter.until.map_or(i64::MAX, Timestamp::as_microsecond));
        let query = texts.into_iter().fold(query, |query, text| query.bind(text));
        query.fetch_all(&self.pool).await?.into_iter().map(entry).collect()
    }

    /// What the trail says of one round of a call, and of the round that followed it.
    pub(crate) async fn audit_of_round(&self, call_id: &str, round: u32) -> Result<[Vec<AuditEntry>; 2], StoreError> {
        let mut both = [Vec::new(), Vec::new()];
        for (round, entries) in (i64::from(round)..).zip(&mut both) {
            let query = sqlx::query_as(
                "SELECT at, call_id, event, tool, audit FROM journal WHERE call_id = $1 AND round = $2 AND audit <> ''",
            );
            let rows = query.bind(call_id).bind(round).fetch_all(&self.pool).await?;
            *entries = rows.into_iter().map(entry).collect::<Result<_, _>>()?;
        }
        Ok(both)
    }

    /// Gives each action whose process was lost the ending that its user is told: `unknown`.
    pub async fn note_interrupted_actions(&self, now: Timestamp) -> Result<(), StoreError> {
        // The entry names no request, since the claim itself already puts that in doubt.
        let query = sqlx::query(
            "INSERT INTO journal (call_id, round, event, user_id, tool, request, position, deadline, at, audit)
             SELECT call_id, calls.round, 'unknown', calls.user_id, tool, '', 0, 0, deadline, audit
             FROM calls JOIN journal ON call_id = id AND journal.round = calls.round AND event = 'claimed'
             WHERE phase = 'running' AND joinable_until < $1 AND deadline < $1 AND audit <> ''
             ON CONFLICT DO NOTHING",
        );
        query.bind(now.as_microsecond()).execute(&self.pool).await?;
        Ok(())
    }

    /// For how many days the trail is kept.
    pub async fn keep_audit_days(&self) -> Result<u32, StoreError> {
        let days: i64 = sqlx::query_scalar("SELECT keep_audit_days FROM installation").fetch_one(&self.pool).await?;
        u32::try_from(days).map_err(|_| StoreError::Unreadable)
    }

    /// It is kept in the database, so that a process that is started without the setting deletes nothing early.
    pub async fn set_keep_audit_days(&self, days: u32) -> Result<(), StoreError> {
        sqlx::query("UPDATE installation SET keep_audit_days = $1").bind(i64::from(days)).execute(&self.pool).await?;
        Ok(())
    }
}
