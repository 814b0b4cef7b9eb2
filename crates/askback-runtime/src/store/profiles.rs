//! What was last said of each user. A call that is approved days later runs by it, and mail finds approvers by it.

use askback_core::{
    party::Party,
    user::{Profile, User},
};
use serde_json::Value;

use super::{Store, StoreError, database::in_time, format::StoredProfile, plain};

/// The source of the profiles that come from the OpenID Connect provider. Any other is a token's id.
pub const PROVIDER: &str = "provider";

impl Store {
    /// What `source` last said of this user, and the notes that it kept with that.
    pub async fn profile(&self, user: &User, source: &str) -> Result<Option<(Profile, Value)>, StoreError> {
        let query = sqlx::query_scalar("SELECT content FROM profiles WHERE user_id = $1 AND source = $2");
        let content: Option<String> = query.bind(user.id()).bind(source).fetch_optional(&self.pool).await?;
        let Some(content) = content else { return Ok(None) };
        let mut stored: StoredProfile = serde_json::from_str(&content)?;
        let notes = stored.notes.take();
        Ok(Some((stored.into(), notes)))
    }

    /// Saves the user's profile in place of its source's last. Only one that `may_approve` is found as an approver.
    pub async fn keep_profile(&self, user: &User, notes: Value, may_approve: bool) -> Result<(), StoreError> {
        let Some(profile) = user.profile() else { return Ok(()) };
        let mut stored = StoredProfile::from(profile.clone());
        stored.notes = notes;
        in_time(async {
            let mut transaction = self.pool.writers.begin().await?;
            let query = sqlx::query(
                "INSERT INTO profiles (user_id, source, content) VALUES ($1, $2, $3)
                 ON CONFLICT (user_id, source) DO UPDATE SET content = excluded.content",
            );
            query
                .bind(user.id())
                .bind(&profile.source)
                .bind(serde_json::to_string(&stored)?)
                .execute(&mut *transaction)
                .await?;
            let query = sqlx::query("DELETE FROM profile_parties WHERE user_id = $1 AND source = $2");
            query.bind(user.id()).bind(&profile.source).execute(&mut *transaction).await?;
            for party in user.parties().iter().filter(|_| may_approve) {
                let query = sqlx::query(
                    "INSERT INTO profile_parties (user_id, source, party) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                );
                query
                    .bind(user.id())
                    .bind(&profile.source)
                    .bind(plain(&party.key()))
                    .execute(&mut *transaction)
                    .await?;
            }
            Ok(transaction.commit().await?)
        })
        .await
    }

    /// Up to `most` of the users who were last seen to be `party`, or in it.
    pub(crate) async fn people_of(&self, party: &Party, most: i64) -> Result<Vec<User>, StoreError> {
        let query = sqlx::query_as(
            "SELECT user_id, content FROM profile_parties JOIN profiles USING (user_id, source) WHERE party = $1 LIMIT $2",
        );
        let rows: Vec<(String, String)> = query.bind(plain(&party.key())).bind(most).fetch_all(&self.pool).await?;
        let user = |(id, content): (String, String)| {
            Ok(User::new(&id).with_profile(serde_json::from_str::<StoredProfile>(&content)?.into()))
        };
        rows.into_iter().map(user).collect()
    }

    /// Whether a provider or a service could bring an approver who has not been seen yet.
    pub(crate) async fn may_meet_new_approvers(&self) -> Result<bool, StoreError> {
        let query = sqlx::query(
            "SELECT 1 FROM tokens WHERE may_approve = 1 UNION ALL SELECT 1 FROM profiles WHERE source = $1 LIMIT 1",
        );
        Ok(query.bind(PROVIDER).fetch_optional(&self.pool).await?.is_some())
    }
}
