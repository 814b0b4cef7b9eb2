//! What was said and done before a message. A value from there is never the user's word for this request.

use askback_core::value::{self, leaves};
use serde_json::Value;

use super::Objection;
use super::quotes::Searchable;

/// Where a model may have found a value, besides the message.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    /// Earlier turns and results, as text. A value from one of them is shown before a write.
    pub texts: Vec<String>,
    /// What an agent's tools gave back for this very request, less any echo of what they were passed.
    ///
    /// A whole value of these, such as a row's id, may be used. Words picked out of a longer text may be anybody's.
    pub results: Vec<Value>,
}

impl Earlier {
    /// What speaks against a value that the message itself doesn't state.
    pub(super) fn objection_to(&self, claimed: &Value, quote: Option<&str>) -> Option<Objection> {
        let claimed = value::text(claimed);
        if self.results.iter().flat_map(leaves).any(|leaf| !leaf.is_boolean() && value::text(leaf) == claimed) {
            return None;
        }
        let has_it = |text: &String| {
            let text = Searchable::new(text);
            [Some(claimed.as_str()), quote].into_iter().flatten().any(|words| !text.places_of_words(words).is_empty())
        };
        Some(if self.texts.iter().any(has_it) { Objection::FromEarlier } else { Objection::NotSaid })
    }
}
