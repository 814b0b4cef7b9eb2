//! The person that a call is made for.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

/// The most bytes in a name. OpenID Connect allows a subject 255.
const LONGEST_NAME: usize = 300;

/// A user. Questions, conversations and records each belong to one.
///
/// Two users are equal if their ids are, so a user keeps what is theirs when their groups change.
#[derive(Clone, Debug)]
pub struct User {
    id: Arc<str>,
    groups: Arc<[String]>,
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
        Self { id: id.into(), groups: Arc::default() }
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
        Self::checked(&format!("oidc:{subject}"))
    }

    /// Whoever runs askback: the user of the first token, of stdio and of `--no-auth`.
    pub fn owner() -> Self {
        Self::new("owner")
    }

    /// The same user, in these groups and no others.
    pub fn with_groups(self, groups: impl IntoIterator<Item = String>) -> Self {
        Self { groups: groups.into_iter().collect(), ..self }
    }

    /// The name under which the user's data is kept.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The groups that the user is in, according to the credentials of the current request.
    pub fn groups(&self) -> &[String] {
        &self.groups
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
