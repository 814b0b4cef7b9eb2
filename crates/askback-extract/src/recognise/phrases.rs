//! Values made of words: names, addresses, noun phrases, labelled clauses and whole replies.

use std::collections::HashSet;

use super::{Candidate, Shape, places, prose, scan, titles};
use crate::english::{self, Class};
use crate::scene::Scene;
use crate::tokens::{self, Token};

/// The most tokens in a name or a phrase.
const MAX_NAME_TOKENS: usize = 14;
/// The most tokens in a clause after a label.
const MAX_CLAUSE_TOKENS: usize = 60;
/// Lower-case words that stand inside a name.
const PARTICLES: &str = "& - 's of the de del della la le les van von der den da das dos du di y e el al bin ibn ter";

/// Every worded candidate.
pub fn all(scene: &Scene<'_>) -> Vec<Candidate> {
    let message = scene.message;
    let mut typed = vec![false; message.tokens.len()];
    for one in message.typed.iter().filter(|one| !matches!(one.shape, Shape::Identifier | Shape::Currency)) {
        typed[one.span.clone()].fill(true);
    }
    let mut found = scan(message, |at| name(scene, &typed, at));
    let phrases = scan(message, |at| phrase(scene, &typed, at));
    let mut parts: Vec<Candidate> = found.iter().chain(&phrases).cloned().collect();
    parts.sort_by_key(|one| one.span.start);
    places::join(scene, &mut found);
    let mut is_placed = vec![false; message.tokens.len()];
    found.iter().filter(|one| one.shape == Shape::Address).for_each(|one| is_placed[one.span.clone()].fill(true));
    // The first word may be an unlisted verb, and the last may say what the rest is.
    let shorter = phrases
        .iter()
        .filter(|one| one.span.len() > 1)
        .flat_map(|one| [one.span.start + 1..one.span.end, one.span.start..one.span.end - 1]);
    let shorter: Vec<Candidate> = shorter.map(|span| Candidate::verbatim(message, span, Shape::Phrase)).collect();
    let longer = phrases.into_iter().chain(shorter).chain(titles::all(scene, &parts));
    found.extend(longer.filter(|one| !is_placed[one.span.clone()].iter().all(|placed| *placed)));
    let texts = prose::all(scene);
    let is_new = |one: &Candidate| {
        texts.binary_search_by_key(&(one.span.start, one.span.end), |text| (text.span.start, text.span.end)).is_err()
    };
    let clauses: Vec<Candidate> = scan(message, |at| clause(scene, at)).into_iter().filter(is_new).collect();
    found.extend(texts.into_iter().chain(clauses));
    let examples = samples(scene, &found);
    found.extend(examples);
    found.extend(whole(scene));
    found
}

fn name(scene: &Scene<'_>, typed: &[bool], at: usize) -> Option<Candidate> {
    let message = scene.message;
    let is_part = |at: usize| message.tokens.get(at).is_some_and(Token::is_name) && !typed[at];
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
        let next = if is_dotted { end + 1 } else { message.skip(end, PARTICLES) };
        let has_suffix = message.is(end, ",") && message.is(end + 1, "inc ltd llc llp plc gmbh jr sr");
        let has_inner_number = is_introduced
            && message.word(end).parse::<u16>().is_ok()
            && is_part(end + 1)
            && !scene.knows(&message.tokens[end + 1]);
        if is_part(next) && !message.is(next + 1, ": =") {
            end = next + 1;
        } else if has_suffix || has_inner_number {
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
    let is_owner = message.tokens.get(end + 1).is_some_and(|next| next.class == Class::Content || scene.names(next));
    end += usize::from(message.is(end, "'s") && !is_owner);
    end += usize::from(message.is(end, "plc inc ltd llc gmbh") && !message.is(end - 1, "'s"));
    let is_label = message.tokens[at..end].iter().all(|token| scene.names(token))
        || (end == at + 1 && first.class != Class::Content);
    (!is_label).then(|| Candidate::verbatim(message, at..end, Shape::Name).doubted(may_be_two))
}

/// Words that a field's declaration gives as an example of its value, where nothing else proposes them.
fn samples(scene: &Scene<'_>, found: &[Candidate]) -> Vec<Candidate> {
    const MAX_SAMPLE_TOKENS: usize = 4;
    let message = scene.message;
    let worded = scene.fields().filter(|(_, field)| field.role.is_worded());
    let examples: HashSet<&str> = worded.flat_map(|(_, field)| &field.samples).map(String::as_str).collect();
    if examples.is_empty() {
        return Vec::new();
    }
    let proposed: HashSet<_> = found.iter().chain(&message.typed).map(|one| &one.span).collect();
    scan(message, |at| {
        let spans = (at + 1..=message.tokens.len().min(at + MAX_SAMPLE_TOKENS)).rev().map(|end| at..end);
        let mut spans = spans.filter(|span| examples.contains(message.slice(span).to_lowercase().as_str()));
        let span = spans.next().filter(|span| !proposed.contains(span))?;
        let says_something = message.tokens[span.clone()].iter().any(|token| token.class == Class::Content);
        says_something.then(|| Candidate::verbatim(message, span, Shape::Phrase))
    })
}

fn phrase(scene: &Scene<'_>, typed: &[bool], at: usize) -> Option<Candidate> {
    let tokens = &scene.message.tokens;
    let is_part = |&next: &usize| {
        let token = &tokens[next];
        let is_word = token.class == Class::Content
            && token.verb.is_none()
            && !scene.names(token)
            && !token.is_ordinary()
            && !english::among(&token.word, "down off back")
            && english::side_of(&token.word).is_none_or(|_| next > at);
        let is_verb = scene.message.is(next.wrapping_sub(1), "i you we they");
        is_word && !is_verb && !typed[next] && !scene.reserved[next] && !token.is_name()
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
    const OPENINGS: &str = "that would be|that'd be|it would be|it should be|they are|they're|\
        it 's|it is|its|that 's|call it|name it|make it|let 's say|let 's go with|just say|say that|say|tell them that|tell them|tell him|tell her";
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
