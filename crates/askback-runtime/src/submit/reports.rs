//! What can be read without making a call: records, conversations, insights, metrics and the audit trail.

use super::{Refusal, Runtime};
pub use crate::store::{Conversation, Record, RecordPlace};
use crate::{
    insights::{Period, Report, ThresholdAdvice},
    store::{AuditEntry, AuditFilter, AuditPlace},
    user::User,
};

/// The most records that are listed at once.
const MOST_RECORDS: i64 = 200;

impl Runtime {
    /// The user's own records of a tool, the latest first.
    pub async fn records(&self, user: &User, tool: &str) -> Result<Vec<Record>, Refusal> {
        self.tool(user, tool).ok_or(Refusal::NoSuchTool)?;
        Ok(self.store.latest_records(user, tool, MOST_RECORDS).await?)
    }

    /// The user's conversations with the agent that have anything in them, the latest first.
    pub async fn conversations(&self, user: &User) -> Result<Vec<Conversation>, Refusal> {
        Ok(self.store.conversations(user).await?)
    }

    /// The figures of all users' calls in `period`, including the calls that this process has only just seen.
    pub async fn insights(&self, period: &Period) -> Result<Report, Refusal> {
        self.recorder.flush(&self.store).await?;
        Ok(Report::new(period, &period.totals(&self.store).await?))
    }

    /// What to do about each tool's threshold, judged by the calls in `period`.
    pub async fn threshold_advice(&self, period: &Period) -> Result<Vec<ThresholdAdvice>, Refusal> {
        self.recorder.flush(&self.store).await?;
        let (toolset, totals) = (self.whole_toolset(), period.totals(&self.store).await?);
        Ok(tokio::task::spawn_blocking(move || ThresholdAdvice::for_toolset(&toolset, &totals)).await?)
    }

    /// A page of the audit trail, the latest first.
    pub async fn audit(
        &self,
        filter: &AuditFilter,
        after: Option<&AuditPlace>,
        count: usize,
    ) -> Result<Vec<AuditEntry>, Refusal> {
        Ok(self.store.audit(filter, after, true, count).await?)
    }

    /// A page of the audit trail, the oldest first.
    pub async fn audit_from_start(
        &self,
        filter: &AuditFilter,
        after: Option<&AuditPlace>,
        count: usize,
    ) -> Result<Vec<AuditEntry>, Refusal> {
        Ok(self.store.audit(filter, after, false, count).await?)
    }

    /// For how many days the audit trail is kept.
    pub async fn keep_audit_days(&self) -> Result<u32, Refusal> {
        Ok(self.store.keep_audit_days().await?)
    }

    /// Whether this process records calls for the insights.
    pub fn records_insights(&self) -> bool {
        self.recorder.is_on()
    }

    /// This process's counters, in Prometheus's text format.
    pub async fn metrics(&self) -> String {
        self.recorder.metrics(&self.store).await
    }
}
