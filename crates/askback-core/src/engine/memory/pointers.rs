//! Finds the words that point back: "them", "the same vendor", "the one I just made".

use std::ops::Range;

use crate::text::{Word, is_one_of, singular, words_with_places};

const DETERMINERS: &str = "the that this those these same their his her its";
const ADJECTIVES: &str =
    "same new last latest previous earlier recent most other first second third fourth fifth 1st 2nd 3rd top";
const PLACES: [&str; 5] = ["first 1st top", "second 2nd", "third 3rd", "fourth", "fifth"];
/// Words that may follow a pointer, and are part of it.
const TAIL: &str = "i we you i've we've have just made created added opened booked did mentioned from as before earlier \
    above last time now";
/// Of those, the ones that it may end on.
const TAIL_ENDS: &str = "made created added opened booked did mentioned before earlier above time";
/// After "the second", these show that no noun is coming.
const AFTER_A_PLACE: &str = "to for with as and then please too";
const PRONOUNS: &str = "both them him her they he she their his those these";
/// These often point at nothing: "make it 500", "is there one".
const FAINT_PRONOUNS: &str = "it its it's that this there";

/// Words that stand for something from earlier.
#[derive(Clone, Debug)]
pub(super) struct Pointer {
    pub bytes: Range<usize>,
    /// The kind of thing, or the field, that it names.
    pub noun: Option<String>,
    pub which: Which,
    /// It says "same", or "their" before a noun, so it may mean any earlier value.
    pub says_same: bool,
    /// It may well point at nothing.
    pub is_faint: bool,
    /// It is "him" or "her".
    pub is_a_person: bool,
}

/// Which one it means, if there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Which {
    Unsaid,
    Latest,
    /// The one before the latest.
    Other,
    /// From 0.
    Place(usize),
}

/// Whether `text` has any word that a pointer opens with.
pub(super) fn may_have_any(text: &str) -> bool {
    let opens_one =
        |word: &str| [DETERMINERS, PRONOUNS, FAINT_PRONOUNS, ADJECTIVES].iter().any(|list| is_one_of(word, list));
    words_with_places(text).iter().any(|(word, _)| opens_one(word))
}

/// The pointers in `text`. `is_noun` knows the kinds of thing and the fields that one may name.
pub(super) fn all(text: &str, is_noun: impl Fn(&str) -> bool) -> Vec<Pointer> {
    let words = words_with_places(text);
    let mut found: Vec<Pointer> = Vec::new();
    for at in 0..words.len() {
        if found.last().is_none_or(|last| last.bytes.end <= words[at].1.start) {
            found.extend(phrase(&words[at..], &is_noun).or_else(|| pronoun(&words[at])));
        }
    }
    found
}

fn pronoun((word, bytes): &Word) -> Option<Pointer> {
    let is_faint = is_one_of(word, FAINT_PRONOUNS);
    (is_faint || is_one_of(word, PRONOUNS)).then(|| Pointer {
        bytes: bytes.clone(),
        noun: None,
        which: Which::Unsaid,
        says_same: false,
        is_faint,
        is_a_person: is_one_of(word, "him her he she his"),
    })
}

/// A determiner, adjectives, a noun or "one", and a tail such as "I just made".
fn phrase(words: &[Word], is_noun: &impl Fn(&str) -> bool) -> Option<Pointer> {
    let is = |at: usize, list: &str| words.get(at).is_some_and(|(word, _)| is_one_of(word, list));
    let count = |from: usize, list: &str| (from..words.len()).take_while(|at| is(*at, list)).count();
    let head = usize::from(is(0, DETERMINERS));
    let head = head + count(head, ADJECTIVES);
    let has = |list: &str| (0..head).any(|at| is(at, list));
    let nouns: Vec<_> =
        words[head..].iter().take(2).map(|(word, _)| singular(word)).take_while(|word| is_noun(word)).collect();
    let end = head + nouns.len().max(usize::from(is(head, "one ones")));
    let place = PLACES.iter().position(|place| has(place));
    let stands_alone = has("same") || (place.is_some() && (head == words.len() || is(head, AFTER_A_PLACE)));
    // With no determiner, "new vendor" points at nothing.
    if head == 0 || (end == head && !stands_alone) || (!is(0, DETERMINERS) && place.is_none() && !is(0, "last")) {
        return None;
    }
    let tail = (end..end + count(end, TAIL)).rfind(|at| is(*at, TAIL_ENDS));
    let is_latest = has("new last latest recent") || tail.is_some_and(|tail| (end..tail).any(|at| is(at, "just")));
    let which = match place {
        Some(place) => Which::Place(place),
        None if has("other previous") => Which::Other,
        None if is_latest => Which::Latest,
        None => Which::Unsaid,
    };
    Some(Pointer {
        bytes: words[0].1.start..words[tail.unwrap_or(end - 1)].1.end,
        noun: nouns.into_iter().next(),
        which,
        says_same: has("same their his her its that"),
        is_faint: false,
        is_a_person: false,
    })
}
