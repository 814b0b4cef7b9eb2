//! Finds the words to search for, in a request for an imported operation that searches.

use std::ops::Range;

use crate::english::{Class, stems_of};
use crate::operations::is_pair;
use crate::pairing::Pairing;

/// "About dark mode", by the positions of its tokens.
pub struct Search {
    /// The position of the field that searches.
    pub field: usize,
    /// "About".
    pub cue: usize,
    /// "Dark mode".
    pub words: Range<usize>,
}

/// The quotation after "about" or the like, or else the words up to a small one or another field's name.
pub fn find(pairing: &Pairing<'_>) -> Option<Search> {
    let (message, tool) = (pairing.message, pairing.profile.tool);
    let purpose = tool.purpose.as_ref().filter(|_| pairing.open.is_none())?;
    let field = tool.fields.iter().position(|field| Some(&field.name) == purpose.search.as_ref())?;
    // "Search issues for printers" names the words, and "search for issues" the list.
    let is_searching = message.is(message.skip(0, "please"), "search");
    let is_cue = |at: &usize| {
        message.is(*at, "about regarding mentioning matching containing")
            || (is_searching && message.is(*at, "for") && message.back(*at, 1) != "search")
    };
    let cue = (0..message.tokens.len()).filter(|at| message.quotation_at(*at).is_none()).find(is_cue)?;
    if let Some(quotation) = message.quotation_at(cue + 1) {
        return Some(Search { field, cue, words: quotation.span.clone() });
    }
    let start = message.skip(cue + 1, "a an the");
    let belongs = |at: &usize| {
        let token = &message.tokens[*at];
        let names_a_field = *at > start && pairing.fields().any(|(_, field)| field.is_named_by(token));
        token.class == Class::Content && !is_pair(token) && !names_a_field && message.quotation_at(*at).is_none()
    };
    let words = start..(start..message.tokens.len()).take_while(belongs).last()? + 1;
    // "What about the issues?"
    let own = stems_of(&format!("{} {}", purpose.noun, purpose.name));
    let is_own = |at: usize| message.tokens[at].stems.iter().any(|stem| own.contains(stem));
    (!words.clone().all(is_own)).then_some(Search { field, cue, words })
}
