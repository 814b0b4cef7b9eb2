//! The words around a candidate that say what it is for.

use crate::english::{self, Class, Side, among};
use crate::scene::Message;
use crate::tokens::{Span, Token};

/// How many tokens to either side are looked at.
const REACH: usize = 6;
/// Words that may stand between a label and its value.
const LINKS: &str =
    ": = is are was be being should will of to as the a an 's called named titled set at ( [ actually now";
const PREPOSITIONS: &str = "in at near around from to for with by on about as into because";

/// What surrounds one candidate.
#[derive(Default)]
pub struct Cues<'a> {
    /// The words that lead straight to it, nearest first: "*start date* is".
    pub before: Vec<&'a Token>,
    /// The words straight after it: "3 *replicas*".
    pub after: Vec<&'a Token>,
    /// Other words in its clause.
    pub near: Vec<&'a Token>,
    pub preposition: &'a str,
    pub side: Option<Side>,
    /// The end of a stay that a word of coming or going points to.
    pub side_of_stay: Option<Side>,
    /// It follows ":" or "=".
    pub signed: bool,
    /// It follows "called" or "named".
    pub introduced: bool,
}

impl<'a> Cues<'a> {
    pub fn around(message: &'a Message<'_>, span: &Span) -> Self {
        let tokens = &message.tokens;
        let is_word = |token: &&Token| !token.stems.is_empty() && !token.is_numeric() && token.word != "like";
        let left: Vec<&Token> = tokens[..span.start].iter().rev().take(REACH).take_while(|t| !t.is_break()).collect();
        let right: Vec<&Token> = tokens[span.end..].iter().take(REACH).take_while(|t| !t.is_break()).collect();
        // "Set the owner to Dana" gives a value, but "add the owner to Sales" doesn't.
        let adds = message.verb.is_some_and(|(at, _)| message.is(at, "add put insert"));
        let is_link = |(at, token): &(usize, &&Token)| match token.word.as_str() {
            "to" => !adds,
            "by" => left.get(at + 1).is_some_and(|participle| participle.word.ends_with("ed")),
            word => among(word, LINKS),
        };
        let links = left.iter().enumerate().take_while(is_link).count();
        let linked_by = |list: &str| left[..links].iter().any(|token| among(&token.word, list));
        let article = |token: &&&Token| among(&token.word, "the a an my our their $");
        let role = right.first().is_some_and(|token| token.word == "as");
        let skipped = if role { 1 + right[1..].iter().take_while(article).count() } else { 0 };
        // In "3 rooms 2 nights" or "name: A city: B", the word after a value leads to the next.
        let leads_on = right.iter().take(3).any(|token| among(&token.word, ": ="));
        let previous = left.iter().find(|token| !article(token)).map_or("", |token| token.word.as_str());
        let sides = left.iter().take_while(|token| !token.is_numeric()).enumerate();
        Self {
            before: left[links..].iter().copied().take(3).take_while(is_word).collect(),
            after: right[skipped..].iter().copied().take(2).take_while(|t| is_word(t) && !leads_on).collect(),
            near: left.iter().chain(right.iter().take(3)).copied().filter(is_word).collect(),
            preposition: if among(previous, PREPOSITIONS) { previous } else { "" },
            side: sides.filter_map(|(steps, token)| side(message, token, span.start - steps - 1, steps)).next(),
            side_of_stay: left
                .iter()
                .find(|token| !among(&token.word, "on the is at by :"))
                .and_then(|token| side_of_stay(&token.word)),
            signed: linked_by(": ="),
            introduced: linked_by("called named titled")
                || message.phrase(span.start.wrapping_sub(2), "call it|name it|call them").is_some(),
        }
    }
}

fn side_of_stay(word: &str) -> Option<Side> {
    let start = among(word, "arrive arrives arriving arrival").then_some(Side::Start);
    start.or(among(word, "leave leaves leaving depart departs departing departure").then_some(Side::End))
}

fn side(message: &Message<'_>, token: &Token, at: usize, steps: usize) -> Option<Side> {
    let follows_check = message.is(at.wrapping_sub(1), "check checking");
    match token.word.as_str() {
        "in" if follows_check => Some(Side::Start),
        "out" if follows_check => Some(Side::End),
        "-" | "–" if steps == 0 && at > 0 && message.tokens[at - 1].is_numeric() => Some(Side::End),
        "check-in" => Some(Side::Start),
        "check-out" | "drop-off" => Some(Side::End),
        "for" if message.is(at.wrapping_sub(1), "leave leaving depart departing") && message.tokens[at + 1].capital => {
            Some(Side::End)
        }
        // Further back, "to" marks a verb; after a label, it sets a value: "change the start to Monday".
        "to" if steps > 1 || (steps == 1 && message.tokens[at + 1].class != Class::Function) => None,
        "to" if message.is(at.wrapping_sub(1), "date time start it") => None,
        word => english::side_of(word),
    }
}
