//! What a conversation remembers besides its calls, as it is stored.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// Oldest first. They are kept only where a language model is to be shown them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<RememberedTurn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RememberedTurn {
    /// The user's words.
    pub said: String,
    /// askback's.
    pub reply: String,
}
