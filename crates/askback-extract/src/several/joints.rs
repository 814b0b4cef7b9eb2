//! The places in a message where one request may end and another begin.

use std::ops::Range;

use askback_core::toolset::DEFAULT_THRESHOLD;

use crate::english::{Class, among};
use crate::index::Index;
use crate::judging::Judged;
use crate::message::Message;
use crate::tokens::Token;

/// Each joint that is tried costs a reading or two.
const MOST_JOINTS: usize = 12;
/// A request names its tool within this many tokens.
const REACH: usize = 8;
const JOINING: &str = "and then also plus , ; . ! ? \n & afterwards next finally lastly";
/// What follows these replaces the request before it, or is an alternative to it.
const REPLACING: &str = "actually no sorry oops wait or otherwise else mean meant scratch";
/// A part that opens with one of these has no verb of its own.
const DETERMINERS: &str = "a an the another one my our";
/// All that follows one of these is text to be sent or saved.
const QUOTING: &str = "saying says reads";

pub struct Joint {
    /// The joining words and marks.
    pub bytes: Range<usize>,
    /// The verb of the request before, for one such as "and a contract with them".
    pub borrowed_verb: Option<String>,
    /// What follows has a verb of its own.
    pub is_strong: bool,
    /// It has "then" or "also", so what follows doesn't restate what came before.
    pub adds_another: bool,
}

impl Joint {
    /// The request that `words`, which follow the joint, would make.
    pub fn request(&self, words: &str) -> String {
        self.borrowed_verb.as_ref().map_or_else(|| words.to_owned(), |verb| format!("{verb} {words}"))
    }
}

/// The joints that are worth trying, in order. `whole` is the message, read as one request or reply.
pub fn all(index: &Index, message: &Message<'_>, whole: &Judged) -> Vec<Joint> {
    let tokens = &message.tokens;
    let is_replacing = tokens.iter().any(|token| among(&token.word, "instead rather"));
    let last = tokens.iter().position(|token| among(&token.word, QUOTING)).unwrap_or(tokens.len());
    let is_in_a_sure_value = |token: &Token| {
        let mut sure = whole
            .reading
            .values
            .iter()
            .filter(|found| found.confidence.min(whole.reading.confidence) >= DEFAULT_THRESHOLD);
        sure.any(|found| found.evidence.as_ref().is_some_and(|bytes| bytes.contains(&token.bytes.start)))
    };
    let joins = |at: usize| {
        let is_after_that =
            message.phrase(at, "after that").or(message.phrase(at.wrapping_sub(1), "after that")).is_some();
        (message.is(at, JOINING) || is_after_that)
            && message.quotation_at(at).is_none()
            && !is_in_a_sure_value(&tokens[at])
    };
    let (mut found, mut verb, mut at) = (Vec::new(), verb_from(message, 0), 1);
    while let Some(start) = (at..last).find(|at| joins(*at) && !message.is(*at, "next")).filter(|_| !is_replacing) {
        at = start + (start..tokens.len()).take_while(|at| joins(*at)).count();
        let Some(next) = tokens.get(at) else { break };
        let mut opening = tokens[at..].iter().take(REACH).take_while(|token| !token.is_break());
        let is_cued = whole.second_request.is_some_and(|byte| {
            (tokens[start].bytes.start..tokens.get(at + REACH).map_or(usize::MAX, |token| token.bytes.end))
                .contains(&byte)
        });
        let replaces = opening.clone().take(2).any(|token| among(&token.word, REPLACING));
        // "Search and Rescue" is a name, but "and Set up a vendor" only has a stray capital.
        let adds_another = (start..at).any(|at| message.is(at, "then also after afterwards finally lastly"));
        let is_name = next.is_name() && !adds_another && !message.is(message.skip(at + 1, "up"), DETERMINERS);
        if is_name || replaces || !(opening.any(|token| index.names_a_tool(token)) || is_cued) {
            continue;
        }
        let is_verbless = message.is(at, DETERMINERS) || next.is_numeric();
        verb = if is_verbless { verb } else { verb_from(message, at) };
        let bytes = tokens[start].bytes.start..next.bytes.start;
        found.push(Joint {
            adds_another,
            bytes,
            borrowed_verb: verb.clone().filter(|_| is_verbless),
            is_strong: !is_verbless,
        });
    }
    found.truncate(MOST_JOINTS);
    found
}

/// The first word from `at` that says anything, unless a determiner shows that there is no verb.
fn verb_from(message: &Message<'_>, at: usize) -> Option<String> {
    let mut words = message.tokens[at.min(message.tokens.len())..].iter().take(REACH);
    let first = words.find(|token| token.is_verb() || among(&token.word, DETERMINERS) || !token.is_padding())?;
    (first.is_verb() || first.class == Class::Content).then(|| first.word.clone())
}
