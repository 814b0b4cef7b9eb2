//! What a requester's message means for their pending call.

use super::mentions::{Mentionable, is_withdrawal};
use crate::{
    call::Call,
    engine::{caller, routing},
    reading::Found,
    toolset::Tool,
    value::Arguments,
};

/// What a message that names a pending call does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It only asks where the call stands.
    Look,
    /// It takes the call back.
    Withdraw,
    /// Its arguments change the values, so every stage starts again.
    Change,
    /// Its words state other values. A reading is too weak to undo what others have approved, so they are not used.
    UnusedValues,
}

/// `found` are the values that were read from `text`.
pub fn remark(tool: &Tool, call: &Call, arguments: &Arguments, text: Option<&str>, found: &[Found]) -> Remark {
    if text.is_some_and(|text| is_withdrawal(&Mentionable::pending(tool, call), text, call.language)) {
        Remark::Withdraw
    } else if caller::has_news(tool, call, arguments) {
        Remark::Change
    } else if routing::would_change(tool, call, &Arguments::new(), found) {
        Remark::UnusedValues
    } else {
        Remark::Look
    }
}
