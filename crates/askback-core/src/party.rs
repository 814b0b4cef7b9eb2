//! How a toolset names people: one by one, or by a group.

use std::fmt::{self, Display, Formatter};

const GROUP_PREFIX: &str = "group:";
const PERSON_PREFIX: &str = "person:";

/// An entry of `allow`, of `by` or of one of the toolset's `groups`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    /// Everyone in the group of this name.
    Group(String),
    /// The user with this id, or this verified email address.
    Person(String),
}

impl Party {
    /// Reads `group:finance`, `alice` or `alice@example.com`.
    pub fn parse(entry: &str) -> Self {
        match entry.trim().strip_prefix(GROUP_PREFIX) {
            Some(group) => Self::group(group),
            None => Self::person(entry),
        }
    }

    /// Keycloak gives a group as its path, such as `/finance`.
    pub fn group(name: &str) -> Self {
        Self::Group(name.trim().trim_start_matches('/').to_owned())
    }

    /// An email address is the same in any case. An id is not.
    pub fn person(name: &str) -> Self {
        let name = name.trim();
        Self::Person(if is_email(name) { name.to_lowercase() } else { name.to_owned() })
    }

    pub(crate) fn for_person(id: &str, verified_email: Option<&str>) -> Vec<Self> {
        let mut parties: Vec<_> = [Some(id), verified_email].into_iter().flatten().map(Self::person).collect();
        parties.dedup();
        parties
    }

    /// The group's or the person's name.
    pub fn name(&self) -> &str {
        match self {
            Self::Group(name) | Self::Person(name) => name,
        }
    }

    /// The address by which it names a person, if it does.
    pub fn email(&self) -> Option<&str> {
        match self {
            Self::Person(name) if is_email(name) => Some(name),
            _ => None,
        }
    }

    /// A text that no other party has, even if a user's id looks like a group.
    pub fn key(&self) -> String {
        match self {
            Self::Group(name) => format!("{GROUP_PREFIX}{name}"),
            Self::Person(name) => format!("{PERSON_PREFIX}{name}"),
        }
    }

    /// The party with this [`Self::key`].
    pub fn from_key(key: &str) -> Self {
        match key.strip_prefix(PERSON_PREFIX) {
            Some(name) => Self::Person(name.to_owned()),
            None => Self::parse(key),
        }
    }
}

fn is_email(name: &str) -> bool {
    name.contains('@') && !name.contains(':')
}

/// As a toolset writes it.
impl Display for Party {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Group(name) => write!(out, "{GROUP_PREFIX}{name}"),
            Self::Person(name) => out.write_str(name),
        }
    }
}
