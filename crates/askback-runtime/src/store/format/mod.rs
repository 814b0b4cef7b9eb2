//! The JSON that is stored, in the current format. A sealed token holds it too.
//!
//! These types mirror the engine's, so that the engine can change without changing what is on anyone's disk.
//! Once a format is released, a change here that older data doesn't fit needs a migration.

mod agenda;
mod audit;
mod call;
mod file;
pub(super) mod from_1;
pub(crate) mod memory;
pub(crate) mod outbox;
mod outcome;
mod parameter;
mod people;
#[cfg(test)]
mod tests;
mod tool_list;
mod trail;
pub(crate) mod transcript;

use askback_core::{call::Source, language::Language, value::Choice};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use audit::AuditDetails;
pub(crate) use call::{StoredApproach, StoredCall, StoredCapabilities, StoredOpening, StoredState};
pub(crate) use outcome::StoredOutcome;
pub(crate) use people::{StoredPerson, StoredProfile};
pub(crate) use tool_list::StoredListing;
pub(crate) use trail::{LastQuestion, LostCall, Trail};

/// Converts between two enums whose variants have the same names, and no members.
macro_rules! same_variants {
    ($stored:ident, $live:ident: $($variant:ident),+) => {
        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                match live { $($live::$variant => Self::$variant),+ }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                match stored { $($stored::$variant => Self::$variant),+ }
            }
        }
    };
}
pub(crate) use same_variants;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSource {
    Message,
    FollowUp,
    Form,
    Page,
    Caller,
    Conversation,
    Default,
}
same_variants!(StoredSource, Source: Message, FollowUp, Form, Page, Caller, Conversation, Default);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredChoice {
    value: Value,
    label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    description: Option<String>,
}

impl From<Choice> for StoredChoice {
    fn from(Choice { value, label, description }: Choice) -> Self {
        Self { value, label, description }
    }
}

impl From<StoredChoice> for Choice {
    fn from(StoredChoice { value, label, description }: StoredChoice) -> Self {
        Self { value, label, description }
    }
}

/// Converts each item of a list.
fn each<T, U: From<T>>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(U::from).collect()
}

/// What is usual is left out, since a token carries all of this to the client and back.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A language's code, which is left out for English.
fn stored_language(language: Language) -> Option<String> {
    (!language.is_english()).then(|| language.code().to_owned())
}

/// A language that this build doesn't have reads as English.
fn live_language(code: Option<String>) -> Language {
    code.and_then(|code| code.parse().ok()).unwrap_or_default()
}
