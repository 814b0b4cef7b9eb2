//! The verifier: holds what a language model claims against the user's words, and gives the confidences.
//!
//! It checks the same things for a model's reading and for an agent's call:
//!
//! 1. `values`: words state each value. `quotes` finds them, and `meanings` parses them.
//! 2. `reservations`: no denial or condition stands beside them.
//! 3. `omissions`: nothing else that the message states was left out.
//! 4. `second_opinion`: the built-in reader is not sure of something else.
//!
//! `verdict` runs those, and `roles` says what that counts for, by whether the model leads or assists.

mod claim;
mod earlier;
mod meanings;
mod omissions;
mod quotes;
mod reservations;
mod roles;
mod second_opinion;
mod senses;
mod statements;
mod surroundings;
mod values;
mod verbs;
mod verdict;

use askback_core::toolset::Field;
use askback_core::value;
use serde_json::{Map, Value};

use crate::Context;
use crate::pairing::Pairing;
use crate::values::Pick;
pub use claim::{Claim, ClaimedValue};
pub use earlier::Earlier;
pub use roles::{ModelRole, Unsupported};

/// A message that a claim is held against, with all that surrounds it.
#[derive(Clone, Copy)]
pub struct Said<'a> {
    /// The user's words.
    pub text: &'a str,
    /// The time, and the question that they answer.
    pub context: Context<'a>,
    /// The caller's arguments by field name, if a caller chose the tool.
    pub given: Option<&'a Map<String, Value>>,
    /// What came before the message.
    pub earlier: &'a Earlier,
}

/// Why a value or a call must be shown to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Objection {
    /// Nobody said the value.
    NotSaid,
    /// It is from an earlier turn or result.
    FromEarlier,
    /// Its words parse to another value.
    OtherValue,
    /// Its words don't parse.
    Unreadable,
    /// Its words can be read two ways.
    Ambiguous,
    /// Its words name the tool, or nothing at all.
    NoValue,
    /// Its words are another value's too.
    WordsUsedTwice,
    /// A field for one value was given several.
    SeveralValues,
    /// It is an option that no words were quoted for.
    Unquoted,
    /// It is denied, hedged, a bound or a change.
    Qualified,
    /// The built-in reader is sure of another value.
    Contradicted,
    /// The built-in reader is sure of another tool.
    AnotherTool,
    /// The message says not to, or calls the request off.
    Denial,
    /// The request depends on something.
    Condition,
    /// The message asks for something else too.
    SecondRequest,
    /// The message reports something, or asks for the opposite.
    NoRequest,
    /// Something that the message states is in no value.
    LeftOut,
    /// A denial could not be told in the message's language.
    UnknownLanguage,
}

/// Whether the words around `picks` deny the request, take it back or set a condition on it.
pub(crate) fn has_reservation(pairing: &Pairing<'_>, picks: &[Pick]) -> bool {
    reservations::find(pairing, picks).is_some()
}

/// Whether two values of `field` are the same but for case, or for the way that a number is written.
fn is_alike(field: &Field, one: &Value, other: &Value) -> bool {
    let plain = |given: &Value| {
        let read = field.read(&field.options, given).unwrap_or_else(|_| given.clone());
        let items =
            value::items(&read).iter().map(|item| value::text(item).trim().trim_start_matches('#').to_lowercase());
        items.collect::<Vec<_>>()
    };
    one == other || plain(one) == plain(other)
}
