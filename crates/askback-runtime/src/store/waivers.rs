//! The wrapped tools that each user has allowed for good. Each change is in the audit trail.

use askback_core::{toolset::Tool, user::User};

use super::{Happening, NewEntry, Store, StoreError, database::in_time, format::AuditDetails};
use crate::random;

impl Store {
    /// The version of this tool that the user has allowed, if any.
    pub(crate) async fn waiver(&self, user: &User, tool: &Tool) -> Result<Option<String>, StoreError> {
        let query =
            sqlx::query_scalar("SELECT version FROM waivers WHERE user_id = $1 AND tool = $2 AND destination = $3");
        Ok(query.bind(user.id()).bind(&tool.name).bind(&tool.destination).fetch_optional(&self.pool).await?)
    }

    pub(crate) async fn add_waiver(&self, user: &User, tool: &Tool, version: &str) -> Result<(), StoreError> {
        let sql =
            "INSERT INTO waivers (user_id, tool, destination, version) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        self.change_waiver(sql, user, tool, version, Happening::Waived, None).await
    }

    /// `comment` says why, unless the user took it back.
    pub(crate) async fn end_waiver(
        &self,
        user: &User,
        tool: &Tool,
        version: &str,
        comment: Option<&str>,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM waivers WHERE user_id = $1 AND tool = $2 AND destination = $3 AND version = $4";
        self.change_waiver(sql, user, tool, version, Happening::WaiverEnded, comment).await
    }

    async fn change_waiver(
        &self,
        sql: &'static str,
        user: &User,
        tool: &Tool,
        version: &str,
        what: Happening,
        comment: Option<&str>,
    ) -> Result<(), StoreError> {
        in_time(async {
            let mut transaction = self.pool.writers.begin().await?;
            let query = sqlx::query(sql).bind(user.id()).bind(&tool.name).bind(&tool.destination).bind(version);
            if query.execute(&mut *transaction).await?.rows_affected() == 1 {
                let (host, comment) = (tool.host().map(str::to_owned), comment.map(str::to_owned));
                let entry = NewEntry::new(what, &tool.name, AuditDetails { host, comment, ..AuditDetails::of(user) });
                entry.insert(user, &random::id(), 0, &mut transaction).await?;
            }
            Ok(transaction.commit().await?)
        })
        .await
    }
}
