//! Why a field is asked for again. Its words are in `messages`.

use crate::{lookup::NoRow, value::Invalid};

/// Why a field is asked for again. A `title` is the field's.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Problem {
    /// The value breaks the field's type or rules.
    Invalid(Invalid),
    /// It is required, and the user answered without it.
    LeftEmpty { title: String },
    /// The same, for a field of a tool's own question.
    NeedsAnswer,
    /// A form came back without the value that it was filled with, which is `earlier`.
    CameBackEmpty { title: String, earlier: String, is_required: bool },
    /// A name stands for no one row of the field's `choices`.
    NoRow { title: String, name: String, reason: NoRow },
    /// A cell has a value, and its column's `when` doesn't hold in that row.
    DoesNotApply,
    /// The backend answered 401 to this secret.
    SecretNotAccepted,
    /// The backend keeps answering 401, and this remembered secret is among those that were sent.
    SecretMayBeWrong,
    /// A sentence that is already worded: a check's message, a backend's, or one that the user has been shown.
    Worded(String),
}
