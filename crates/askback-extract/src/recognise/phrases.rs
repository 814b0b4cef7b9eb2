//! Values made of words: names, addresses, noun phrases, labelled clauses and whole replies.

use super::{Candidate, Shape, scan};
use crate::english::{self, Class};
use crate::scene::Scene;
use crate::tokens::{self, Token};

/// The most tokens in a name or a phrase.
const MAX_NAME_TOKENS: usize = 14;
/// The most tokens in a clause after a label.
const MAX_CLAUSE_TOKENS: usize = 60;
/// The most parts that follow the street in an address.
const MAX_ADDRESS_PARTS: usize = 3;
const STREETS: &str = "street st avenue ave road rd boulevard blvd drive lane way court place square highway parkway";

/// Every worded candidate.
pub fn all(scene: &Scene<'_>) -> Vec<Candidate> {
    let message = scene.message;
    let mut typed = vec![false; message.tokens.len()];
    for one in message.typed.iter().filter(|one| !matches!(one.shape, Shape::Identifier | Shape::Currency)) {
        typed[one.span.clone()].fill(true);
    }
    let mut found = scan(message, |at| name(scene, &typed, at));
    found.extend(addresses(scene, &found));
    found.extend(scan(message, |at| phrase(scene, &typed, at)));
    found.extend(scan(message, |at| clause(scene, at)));
    found.extend(whole(scene));
    found
}

fn name(scene: &Scene<'_>, typed: &[bool], at: usize) -> Option<Candidate> {
    let message = scene.message;
    let is_part = |at: usize| message.tokens.get(at).is_some_and(|t| t.capital && !t.opens_sentence) && !typed[at];
    let first = &message.tokens[at];
    let is_common = first.class != Class::Content || first.verb.is_some() || scene.names(first) || first.is_ordinary();
    let starts_name = (message.is(at, "new the") || first.is_ordinary())
        && first.verb.is_none()
        && is_part(at + 1)
        && !scene.names(&message.tokens[at + 1]);
    if !first.capital || typed[at] || (first.opens_sentence && is_common && !starts_name) {
        return None;
    }
    let is_introduced = message.is(at.wrapping_sub(1), "called named");
    let (mut end, mut may_be_two) = (at + 1, false);
    while end < at + MAX_NAME_TOKENS {
        let is_dotted = message.is(end, ".") && tokens::is_abbreviation(&message.tokens[end - 1]);
        let next =
            if is_dotted { end + 1 } else { message.skip(end, "& - 's of the de del la le van von der da di y") };
        if is_part(next) && !message.is(next + 1, ": =") {
            end = next + 1;
        } else if message.is(end, ",") && message.is(end + 1, "inc ltd llc") {
            end += 2;
        } else if is_introduced && message.is(end, "and") && is_part(end + 1) {
            (end, may_be_two) = (end + 2, true);
        } else if is_introduced
            && message.word(end).parse::<u8>().is_ok()
            && message.tokens.get(end + 1).is_none_or(Token::is_padding)
        {
            end += 1;
        } else {
            break;
        }
    }
    // "Macy's" ends a name, but in "Dana's account" the name is Dana.
    let is_owner = message.tokens.get(end + 1).is_some_and(|next| next.class == Class::Content);
    end += usize::from(message.is(end, "'s") && !is_owner);
    let is_label = message.tokens[at..end].iter().all(|token| scene.names(token))
        || (end == at + 1 && first.class != Class::Content);
    (!is_label).then(|| Candidate::verbatim(message, at..end, Shape::Name).doubted(may_be_two))
}

fn addresses(scene: &Scene<'_>, names: &[Candidate]) -> Vec<Candidate> {
    let message = scene.message;
    let regions =
        names.windows(2).filter(|pair| message.is(pair[0].span.end, ",") && pair[1].span.start == pair[0].span.end + 1);
    let streets = names.iter().filter(|name| message.is(name.span.end - 1, STREETS)).filter_map(|name| {
        let numbers = message.tokens[..name.span.start].iter().rev().take(2).take_while(|t| t.is_numeric()).count();
        let next = names.partition_point(|other| other.span.start < name.span.end);
        let end = names[next..].iter().take(MAX_ADDRESS_PARTS).fold(name.span.end, |end, part| {
            if message.is(end, ",") && part.span.start == end + 1 { part.span.end } else { end }
        });
        (numbers > 0).then(|| name.span.start - numbers..end)
    });
    let spans = regions.map(|pair| pair[0].span.start..pair[1].span.end).chain(streets);
    spans.map(|span| Candidate::verbatim(message, span, Shape::Address)).collect()
}

fn phrase(scene: &Scene<'_>, typed: &[bool], at: usize) -> Option<Candidate> {
    let tokens = &scene.message.tokens;
    let is_named = |token: &Token| token.capital && !token.opens_sentence;
    let is_part = |&next: &usize| {
        let token = &tokens[next];
        let is_word = token.class == Class::Content
            && token.verb.is_none()
            && !scene.names(token)
            && !token.is_ordinary()
            && english::side_of(&token.word).is_none_or(|_| next > at);
        let is_verb = scene.message.is(next.wrapping_sub(1), "i you we they");
        is_word && !is_verb && !typed[next] && !scene.reserved[next] && !is_named(token)
    };
    let end = (at..tokens.len().min(at + MAX_NAME_TOKENS)).take_while(is_part).last()? + 1;
    let is_name = end == at + 1 && tokens[at].capital;
    (!is_name).then(|| Candidate::verbatim(scene.message, at..end, Shape::Phrase))
}

fn clause(scene: &Scene<'_>, at: usize) -> Option<Candidate> {
    let message = scene.message;
    let before = |steps: usize| message.tokens.get(at.wrapping_sub(steps));
    let is_labelled = message.is(at.wrapping_sub(1), ": = is") && before(2).is_some_and(|label| scene.names(label));
    let is_speech = message.is(at.wrapping_sub(1), "saying says titled about because") || message.back(at, 1) == ":";
    if !is_labelled && !message.is(at.wrapping_sub(1), "called named titled entitled saying says about because") {
        return None;
    }
    let starts_label = |next: usize| {
        let label = message.skip(next + 1, "the a an its their it to");
        message.is(next + 1, ": =")
            || (message.is(next, "and with") && message.tokens.get(label).is_some_and(|t| scene.names(t)))
    };
    let is_part = |&next: &usize| {
        let token = &message.tokens[next];
        let is_joint = message.is(next, "with and in for at from to on as please but who which that if or not");
        let ends = token.class == Class::Condition || is_joint;
        !token.is_break() && !starts_label(next) && (is_speech || !ends)
    };
    let end = (at..message.tokens.len().min(at + MAX_CLAUSE_TOKENS)).take_while(is_part).last()? + 1;
    let words = &message.tokens[at..end];
    let is_plain = words[0].class != Class::Mark && words.iter().any(|token| !token.is_padding());
    (is_plain && !message.is(at, "called named")).then(|| Candidate::verbatim(message, at..end, Shape::Clause))
}

/// A reply, less an opening such as "it's" or "the title is".
fn whole(scene: &Scene<'_>) -> Option<Candidate> {
    const OPENINGS: &str = "it 's|it is|its|that 's|call it|name it|make it|let 's say|let 's go with|they 're";
    let message = scene.message;
    if scene.asked_count() != 1
        || !message.tokens.iter().zip(&scene.reserved).any(|(t, used)| t.class != Class::Mark && !used)
    {
        return None;
    }
    let label = message.skip(0, "the its their my");
    let named =
        label + message.tokens[label..].iter().take_while(|token| scene.names(token) || token.word == "'s").count();
    let labelled = message.phrase(named, "is|:|=|should be").filter(|_| named > label);
    let start = labelled.or(message.phrase(0, OPENINGS)).map_or(0, |end| message.skip(end, "called named"));
    let trailing = message.tokens.iter().rev().take_while(|t| t.is_break() || t.word == "please" || t.word == "thanks");
    let end = message.tokens.len() - trailing.count();
    let has_sentences = message.tokens[..end].iter().skip(1).any(|token| token.opens_sentence);
    let end = end + usize::from(message.is(end, "? !") || (has_sentences && message.is(end, ".")));
    let is_quoted = message
        .typed
        .iter()
        .any(|one| one.shape == Shape::Quoted && one.span.start == start && one.span.end + 1 >= end);
    (start < end && !is_quoted).then(|| Candidate::verbatim(message, start..end, Shape::Whole))
}
