//! The person that a call is made for, and what is known of them.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use serde_json::{Map, Value, json};

use crate::party::Party;

/// The most bytes in a name. OpenID Connect allows a subject 255.
const LONGEST_NAME: usize = 300;
/// How the id of each user of an OpenID Connect provider begins.
pub(crate) const PROVIDER_PREFIX: &str = "oidc:";

/// A user. Questions, conversations and records each belong to one.
///
/// Two users are equal if their ids are, so a user keeps what is theirs when their groups change.
#[derive(Clone, Debug)]
pub struct User {
    id: Arc<str>,
    profile: Option<Arc<Profile>>,
    /// Those of the toolset's `groups` that list them.
    toolset_groups: Vec<String>,
}

/// What a provider, a stored token or a service says of a user.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// Which of those says it, so that its latest word can be looked up.
    pub source: String,
    /// Their name for people.
    pub name: Option<String>,
    /// Where mail reaches them.
    pub email: Option<String>,
    /// The address is known to be theirs, so a toolset can name them by it.
    pub is_email_verified: bool,
    /// The groups that they are in.
    pub groups: Vec<String>,
    /// Anything else, such as their manager.
    pub claims: Map<String, Value>,
}

/// Why a name can't be a user's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidName {
    /// It is empty, or only spaces.
    #[error("it is blank")]
    Blank,
    /// It has too many bytes.
    #[error("it is longer than {LONGEST_NAME} bytes")]
    TooLong,
    /// It would look like the same name without the space.
    #[error("it begins or ends with a space")]
    SurroundingSpace,
    /// It could break a line of a log, or of a listing.
    #[error("it has a control character")]
    ControlCharacter,
}

impl User {
    /// The user with this id, in no group. For a name that comes from outside, use [`Self::checked`].
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), profile: None, toolset_groups: Vec::new() }
    }

    /// A user whose name comes from outside.
    pub fn checked(name: &str) -> Result<Self, InvalidName> {
        if name.trim().is_empty() {
            return Err(InvalidName::Blank);
        }
        if name.len() > LONGEST_NAME {
            return Err(InvalidName::TooLong);
        }
        if name.trim() != name {
            return Err(InvalidName::SurroundingSpace);
        }
        if name.contains(char::is_control) {
            return Err(InvalidName::ControlCharacter);
        }
        Ok(Self::new(name))
    }

    /// A user of an OpenID Connect provider. No token's user has a colon in their name, so neither can be the other.
    pub fn of_provider(subject: &str) -> Result<Self, InvalidName> {
        Self::checked(&format!("{PROVIDER_PREFIX}{subject}"))
    }

    /// Whoever runs askback: the user of the first token, of stdio and of `--no-auth`.
    pub fn owner() -> Self {
        Self::new("owner")
    }

    /// The same user, with this profile in place of any other.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile: Some(Arc::new(profile)), ..self }
    }

    /// The same user, with a profile that has only these groups.
    pub fn with_groups(self, groups: impl IntoIterator<Item = String>) -> Self {
        self.with_profile(Profile { groups: groups.into_iter().collect(), ..Profile::default() })
    }

    pub(crate) fn with_toolset_groups(self, toolset_groups: Vec<String>) -> Self {
        Self { toolset_groups, ..self }
    }

    /// The name under which the user's data is kept.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What their credentials say of them, if anything.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_deref()
    }

    /// Their name for people, if it is known.
    pub fn name(&self) -> Option<&str> {
        self.profile()?.name.as_deref()
    }

    /// Their address, if it is known.
    pub fn email(&self) -> Option<&str> {
        self.profile()?.email.as_deref()
    }

    /// Their address, if it is known to be theirs.
    pub fn verified_email(&self) -> Option<&str> {
        self.profile().filter(|profile| profile.is_email_verified)?.email.as_deref().filter(|email| email.contains('@'))
    }

    /// The groups of their profile, and then those that the toolset adds.
    pub fn groups(&self) -> Vec<&str> {
        let own = self.profile().map_or(&[][..], |profile| &profile.groups);
        let added = self.toolset_groups.iter().filter(|group| !own.contains(group));
        own.iter().chain(added).map(String::as_str).collect()
    }

    /// The ways to name this very person.
    pub fn personal_parties(&self) -> Vec<Party> {
        Party::for_person(self.id(), self.verified_email())
    }

    /// Every party that they are, or belong to.
    pub fn parties(&self) -> Vec<Party> {
        self.personal_parties().into_iter().chain(self.groups().into_iter().map(Party::group)).collect()
    }

    /// What templates, conditions and wrapped servers see as `user`. What isn't known is absent.
    pub fn as_json(&self) -> Value {
        let claims = self.profile().map(|profile| profile.claims.clone()).unwrap_or_default();
        let mut user = json!({"id": self.id(), "groups": self.groups(), "claims": claims});
        for (key, text) in [("name", self.name()), ("email", self.email())] {
            if let Some(text) = text {
                user[key] = text.into();
            }
        }
        user
    }
}

impl PartialEq for User {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for User {}

impl Hash for User {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_user_stays_the_same_user_when_their_groups_change() {
        let users = HashSet::from([User::new("ann")]);
        assert!(users.contains(&User::new("ann").with_groups(["finance".to_owned()])));
        assert!(!users.contains(&User::new("bob")));
    }

    #[test]
    fn a_name_from_outside_is_refused_with_the_reason() {
        assert_eq!(User::checked(" "), Err(InvalidName::Blank));
        assert_eq!(User::checked(&"a".repeat(LONGEST_NAME + 1)), Err(InvalidName::TooLong));
        assert_eq!(User::checked("ann "), Err(InvalidName::SurroundingSpace));
        assert_eq!(User::checked("a\tb"), Err(InvalidName::ControlCharacter));
    }
}
