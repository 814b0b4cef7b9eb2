//! Calls that ended `unknown` with no process there to count them for the insights.

use jiff::Timestamp;
use sqlx::AnyConnection;

use super::{
    ActiveCall, Store, StoreError,
    format::{LastQuestion, LostCall},
};

impl ActiveCall {
    /// Its open question, if the insights have counted that.
    pub fn counted_question(&self) -> Option<LastQuestion> {
        let open = self.trail.as_ref().and(self.call.open_question())?;
        Some(LastQuestion { tool: self.call.tool.clone(), medium: open.medium.into(), expires_at: open.expires_at })
    }

    /// What the insights need if it ends here, with its question unanswered.
    pub fn as_lost(&self) -> LostCall {
        LostCall {
            id: self.call.id.clone(),
            tool: self.call.tool.clone(),
            trail: self.trail.clone(),
            question: self.counted_question(),
            claimed_at: None,
        }
    }
}

/// Notes that a stored call is lost from now on.
pub(super) async fn note(call: &LostCall, connection: &mut AnyConnection) -> Result<(), StoreError> {
    let query = sqlx::query("UPDATE calls SET lost_at = $1, lost_call = $2 WHERE id = $3");
    let query = query.bind(Timestamp::now().as_microsecond()).bind(serde_json::to_string(call)?).bind(&call.id);
    query.execute(connection).await?;
    Ok(())
}

fn parse(rows: Vec<String>) -> Result<Vec<LostCall>, StoreError> {
    rows.iter().map(|json| Ok(serde_json::from_str(json)?)).collect()
}

impl Store {
    /// The lost calls that no process has taken yet.
    pub(crate) async fn lost_calls(&self, now: Timestamp) -> Result<Vec<LostCall>, StoreError> {
        let query = sqlx::query_scalar("SELECT lost_call FROM calls WHERE lost_at > 0 AND lost_at <= $1");
        parse(query.bind(now.as_microsecond()).fetch_all(&self.pool).await?)
    }

    /// Takes them, to count them. Each is given to one process only.
    pub(crate) async fn take_lost_calls(&self, now: Timestamp) -> Result<Vec<LostCall>, StoreError> {
        let query =
            sqlx::query_scalar("UPDATE calls SET lost_at = 0 WHERE lost_at > 0 AND lost_at <= $1 RETURNING lost_call");
        parse(query.bind(now.as_microsecond()).fetch_all(&self.pool).await?)
    }
}
