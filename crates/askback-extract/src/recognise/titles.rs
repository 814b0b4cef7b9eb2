//! Longer readings of a name: with its small words, its number, or whatever stands before its label.

use super::{Candidate, Shape};
use crate::english::{Class, among};
use crate::profile::Role;
use crate::scene::Scene;
use crate::tokens::{Span, Token};

/// The most tokens in a title.
const MAX_TOKENS: usize = 12;
/// The most words between a determiner and the label that they lead to.
const MAX_LABELLED: usize = 5;
/// Words that a title leaves in lower case.
const SMALL_WORDS: &str = "a an the of to in on at for and with from by is my your our me you 's : v vs . !";

/// The titles that `parts`, names or phrases in order of position, may belong to.
pub fn all(scene: &Scene<'_>, parts: &[Candidate]) -> Vec<Candidate> {
    let message = scene.message;
    let mut spans: Vec<Span> = Vec::new();
    for (at, first) in parts.iter().enumerate() {
        let joints = if first.shape == Shape::Name { SMALL_WORDS } else { "of the and & 's" };
        let mut end = first.span.end;
        for next in parts[at + 1..].iter().take_while(|next| next.span.end <= first.span.start + MAX_TOKENS) {
            let is_joined = message.skip(end, joints) >= next.span.start && next.span.start >= end;
            let is_stop = message.is(end, ". !") && !message.is(end - 1, "v vs");
            if !is_joined || is_stop || (next.shape != first.shape && next.span.start > end) {
                break;
            }
            end = next.span.end;
            spans.push(first.span.start..end);
        }
        if first.shape == Shape::Name && message.is(first.span.end, "city county town island") {
            spans.push(first.span.start..first.span.end + 1);
        }
        if first.shape == Shape::Name
            && message.word(end).parse::<u16>().is_ok()
            && let Some(next) = parts.get(at + 1).filter(|next| next.shape == Shape::Name && next.span.start == end + 1)
        {
            spans.push(first.span.start..next.span.end);
        }
        let ends = message.tokens.get(end + 1).is_none_or(|next| next.is_padding());
        if first.shape == Shape::Name && message.word(end).parse::<u16>().is_ok() && ends {
            spans.push(first.span.start..end + 1);
        }
    }
    spans.extend((0..message.tokens.len()).filter_map(|at| before_label(scene, at)));
    spans.sort_by_key(|span| (span.start, span.end));
    spans.dedup();
    let is_new = |span: &Span| {
        let from = parts.partition_point(|one| one.span.start < span.start);
        parts[from..].iter().take_while(|one| one.span.start == span.start).all(|one| one.span != *span)
    };
    spans.into_iter().filter(is_new).map(|span| title(scene, span)).collect()
}

/// A title is doubted where its words may be two things: "Oakline and Tidewater", "Oakline in Porto".
fn title(scene: &Scene<'_>, span: Span) -> Candidate {
    let words = &scene.message.tokens[span.clone()];
    let is_joint = |token: &Token| !token.capital && among(&token.word, "and to in on at for with from by is :");
    let is_plain = |token: &Token| {
        !token.capital
            && token.class == Class::Content
            && !among(&token.word, "v vs city county town island")
            && !token.is_numeric()
    };
    let is_mixed = words.iter().any(|token| token.capital) && words.iter().any(is_plain);
    let takes_number = scene.fields().any(|(_, field)| {
        matches!(field.role, Role::Number | Role::Money | Role::Year | Role::Choice | Role::Identifier)
    });
    let is_closed =
        scene.message.tokens.get(span.end).is_none_or(Token::is_break) && words[words.len() - 1].word.len() <= 2;
    let may_count = words.iter().any(Token::is_numeric)
        && takes_number
        && !is_closed
        && !scene.message.is(span.start.wrapping_sub(1), "called named");
    let doubt = may_count || is_mixed || words.iter().any(is_joint);
    Candidate::verbatim(scene.message, span, Shape::Title).doubted(doubt)
}

/// The words of "my *road to nowhere* folder", where the tool has a field named folder.
fn before_label(scene: &Scene<'_>, at: usize) -> Option<Span> {
    let message = scene.message;
    if !message.is(at.wrapping_sub(1), "my our the") || !message.is(at.wrapping_sub(2), "to in into onto on from") {
        return None;
    }
    let words = message.tokens[at..].iter().take(MAX_LABELLED + 1).take_while(|token| !token.is_break());
    let (count, label) = words.enumerate().find(|(_, token)| scene.names(token))?;
    let is_field = scene
        .fields()
        .any(|(_, field)| field.role.is_worded() && label.stems.iter().all(|stem| field.label.contains(stem)));
    let last = message.tokens[at..at + count].last()?;
    (is_field && !matches!(last.class, Class::Function | Class::Mark)).then_some(at..at + count)
}
