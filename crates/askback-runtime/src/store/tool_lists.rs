//! The tools that MCP servers have listed to each user. Stored, they need no connection after a restart, or in a replica.

use askback_core::{digest::digest_text, user::User};

use super::{Store, StoreError, format::StoredListing};

/// The most users of one source whose lists are served.
const MOST_USERS: i64 = 100_000;

impl Store {
    /// Saves a user's listing in place of their last. False if it is the same.
    pub(crate) async fn keep_tool_list(
        &self,
        source: &str,
        user: &User,
        listing: &StoredListing,
    ) -> Result<bool, StoreError> {
        let listing = serde_json::to_string(listing)?;
        let query = sqlx::query(
            "INSERT INTO tool_lists (source, user_id, digest, listing) VALUES ($1, $2, $3, $4)
             ON CONFLICT (source, user_id) DO UPDATE SET digest = excluded.digest, listing = excluded.listing
             WHERE tool_lists.digest <> excluded.digest",
        );
        let query = query.bind(source).bind(user.id()).bind(digest_text(&[listing.as_bytes()])).bind(&listing);
        Ok(query.execute(&self.pool).await?.rows_affected() > 0)
    }

    /// The id of each user who has a listing, and its digest.
    pub(crate) async fn tool_list_digests(&self, source: &str) -> Result<Vec<(String, String)>, StoreError> {
        let query = sqlx::query_as("SELECT user_id, digest FROM tool_lists WHERE source = $1 ORDER BY 1 LIMIT $2");
        Ok(query.bind(source).bind(MOST_USERS).fetch_all(&self.pool).await?)
    }

    /// A user's listing as it is now, and its digest.
    pub(crate) async fn tool_list(&self, source: &str, user_id: &str) -> Result<(String, StoredListing), StoreError> {
        let query = sqlx::query_as("SELECT digest, listing FROM tool_lists WHERE source = $1 AND user_id = $2");
        let (digest, listing): (String, String) = query.bind(source).bind(user_id).fetch_one(&self.pool).await?;
        Ok((digest, serde_json::from_str(&listing)?))
    }
}
