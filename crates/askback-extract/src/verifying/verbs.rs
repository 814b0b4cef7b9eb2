//! What the few verbs that a glossary knows say of a request in another language.

use crate::english::{Verb, among, verb_of, words_of};
use crate::judging::Leftovers;
use crate::pairing::Pairing;

/// The words that glossaries give for verbs.
const GLOSSED: &str = "create change delete cancel show";

/// Whether the message asks to show what the tool would delete or the like, or goes on to "and delete ...".
pub fn ask_for_something_else(pairing: &Pairing<'_>, leftovers: &Leftovers<'_>) -> bool {
    let message = pairing.message;
    let own = words_of(pairing.profile.tool.spoken_name()).first().and_then(|word| kind_of(word));
    let is_glossed_verb = |at: &usize| leftovers.is_left[*at] && among(message.word(*at), GLOSSED);
    let said: Vec<_> = (0..message.tokens.len()).filter(is_glossed_verb).collect();
    let is_own = |at: &usize| kind_of(message.word(*at)) == own;
    let is_another_removal = |at: &usize| {
        message.is(*at, "delete cancel") && !is_own(at) && message.is(message.skip_back(*at, "then please also"), "and")
    };
    let has_only_other_verbs = pairing.open.is_none() && own.is_some() && !said.is_empty() && !said.iter().any(is_own);
    has_only_other_verbs || said.iter().any(is_another_removal)
}

/// Languages don't part cancelling from deleting, or changing from adding, where English does.
fn kind_of(word: &str) -> Option<Verb> {
    verb_of(word).map(|verb| match verb {
        Verb::Cancel => Verb::Remove,
        Verb::Change => Verb::Create,
        other => other,
    })
}
