//! What a conversation remembers: its latest turns, and its latest calls that were done.

use askback_core::{outcome::Outcome, user::User};
use jiff::Timestamp;

use super::{CallState, Store, StoreError, format::memory::Memory, keep_until};

/// How many of a conversation's calls are remembered.
const MOST_CALLS: i64 = 8;
/// A call whose stored outcome has more characters than this is not read again.
const LONGEST_OUTCOME: i64 = 64 << 10;

impl Store {
    pub(crate) async fn memory(&self, user: &User, conversation: &str) -> Result<Memory, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT content FROM memories WHERE user_id = $1 AND conversation = $2 AND keep_until > $3",
        );
        let content: Option<String> = query
            .bind(user.id())
            .bind(conversation)
            .bind(Timestamp::now().as_microsecond())
            .fetch_optional(&self.pool)
            .await?;
        Ok(content.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub(crate) async fn save_memory(&self, user: &User, conversation: &str, memory: &Memory) -> Result<(), StoreError> {
        let query = sqlx::query(
            "INSERT INTO memories (user_id, conversation, content, keep_until) VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, conversation) DO UPDATE SET content = $3, keep_until = $4",
        );
        let query = query.bind(user.id()).bind(conversation).bind(serde_json::to_string(memory)?);
        query.bind(keep_until(Timestamp::now())).execute(&self.pool).await?;
        Ok(())
    }

    /// How the latest calls of one of this user's conversations ended, oldest first.
    pub(crate) async fn recent_outcomes(&self, user: &User, conversation: &str) -> Result<Vec<Outcome>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT CASE WHEN LENGTH(state) <= $4 THEN state ELSE '' END FROM calls
             WHERE user_id = $1 AND conversation = $2 AND phase = 'ended' ORDER BY position DESC LIMIT $3",
        );
        let query = query.bind(user.id()).bind(conversation).bind(MOST_CALLS).bind(LONGEST_OUTCOME);
        let states: Vec<String> = query.fetch_all(&self.pool).await?;
        let mut outcomes = Vec::new();
        // What came before a call that can't be read is no longer the latest of anything.
        for state in states.iter().take_while(|state| !state.is_empty()) {
            if let CallState::Ended(outcome) = CallState::from_json(state)? {
                outcomes.insert(0, *outcome);
            }
        }
        Ok(outcomes)
    }
}
