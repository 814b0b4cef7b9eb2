//! Free text in the user's own words: what follows "saying", a colon, or the name of a field that takes sentences.

use super::{Candidate, Shape, scan};
use crate::english::{Class, among};
use crate::profile::Role;
use crate::scene::Scene;
use crate::tokens::Token;

/// The most tokens in unquoted text.
const MAX_TOKENS: usize = 200;
const OPENINGS: &str = "say|saying|says|saying that|that says|to say|that reads|which reads|reading|stating|asking|\
    regarding|re :|remind me to|reminder to|let them know|let him know|let her know|tell them|tell him|tell her|\
    telling them|telling him|telling her|noting|mentioning|containing|matching|because|due to|about";

/// Every such text, when the tool has a field for one.
pub fn all(scene: &Scene<'_>) -> Vec<Candidate> {
    if !scene.fields().any(|(_, field)| field.role == Role::Prose) {
        return Vec::new();
    }
    let mut timed = vec![false; scene.message.tokens.len()];
    let times =
        scene.message.typed.iter().filter(|one| matches!(one.shape, Shape::Date | Shape::Time | Shape::DateTime));
    times.for_each(|one| timed[one.span.clone()].fill(true));
    scan(scene.message, |at| tail(scene, &timed, at))
}

fn tail(scene: &Scene<'_>, timed: &[bool], at: usize) -> Option<Candidate> {
    let message = scene.message;
    let start = message.skip(opening(scene, at).or_else(|| purpose(scene, timed, at))?, ": , that");
    let first = message.tokens.get(start).filter(|first| first.class != Class::Mark)?;
    let is_label = |at: usize| message.tokens.get(at).is_some_and(|token| is_label(scene, token, |_| true));
    let ends = |&next: &usize| {
        let label = message.skip(next + 1, "and with the a an its their it to set");
        let is_link = message.is(next, "and with") || message.tokens[next].is_break();
        (message.is(next + 1, ": =") && is_label(next)) || (is_link && is_label(label))
    };
    let limit = message.tokens.len().min(start + MAX_TOKENS);
    // What someone is to do, or what a text is about, ends where its time begins.
    let is_quotation = !message.is(start - 1, "to about regarding");
    let takes_time = scene.fields().any(|(_, field)| matches!(field.role, Role::Date | Role::Time | Role::DateTime));
    let is_time = |next: usize| timed[next] || (message.is(next, "at on by for") && timed.get(next + 1) == Some(&true));
    let end =
        (start..limit).find(|next| ends(next) || (!is_quotation && takes_time && is_time(*next))).unwrap_or(limit);
    let trailing = message.tokens[start..end].iter().rev().take_while(|t| t.is_break() || t.word == "please").count();
    let words = &message.tokens[start..end - trailing];
    if words.iter().all(Token::is_padding) && !first.capital || words.is_empty() {
        return None;
    }
    // Past a comma or a full stop the speaker may be back to the request: "saying hi, but only after lunch".
    let is_aside = |token: &Token| {
        matches!(token.class, Class::Negation | Class::Condition | Class::Hedge)
            || token.verb.is_some()
            || scene.knows(token)
            || among(&token.word, "but actually sorry when thanks")
    };
    let may_run_over = words.iter().skip_while(|token| !token.is_break()).any(is_aside) || end == start + MAX_TOKENS;
    let goes_on = words.windows(2).any(|pair| among(&pair[0].word, "and then") && pair[1].verb.is_some());
    let is_conditional = words.iter().any(|token| among(&token.word, "after before until till"));
    let is_loose = !is_quotation && timed[start..end].contains(&true);
    let takes_reason =
        scene.fields().any(|(_, field)| ["reason", "note", "comment"].iter().any(|word| field.name.contains(word)));
    let is_excuse = message.is(at, "because due") && !takes_reason;
    let doubt = may_run_over || goes_on || is_conditional || is_loose || is_excuse;
    let end = end - trailing + usize::from(message.is(end - trailing, "! ?") && !message.is(0, "can could would will"));
    Some(Candidate::verbatim(message, start..end, Shape::Clause).doubted(doubt))
}

/// The end of the "to" in "a reminder to call home", where no field takes someone or somewhere to send it to.
fn purpose(scene: &Scene<'_>, timed: &[bool], at: usize) -> Option<usize> {
    let tokens = &scene.message.tokens;
    let (last, next) = (tokens.get(at.checked_sub(1)?)?, tokens.get(at + 1)?);
    let is_led = timed[at - 1] || last.stems.iter().any(|stem| scene.profile.nouns.contains(stem));
    let is_deed =
        next.class == Class::Content && !next.capital && !timed[at + 1] && next.word.chars().all(char::is_alphabetic);
    let has_rival =
        || scene.fields().any(|(_, field)| field.required && field.role.is_worded() && field.role != Role::Prose);
    (tokens[at].word == "to" && is_led && is_deed && !scene.names(next) && !has_rival()).then_some(at + 1)
}

/// The end of the words at `at` that lead to free text.
fn opening(scene: &Scene<'_>, at: usize) -> Option<usize> {
    let message = scene.message;
    let token = &message.tokens[at];
    let is_prose = |token: &Token| is_label(scene, token, |role| role == Role::Prose);
    let is_led = message.is(at.wrapping_sub(1), "with the and ,");
    let is_signed = message.is(at + 1, ": = is");
    let is_bare = is_led
        && !message.is(at + 1, "to for of in on at from")
        && !token.stems.iter().any(|stem| scene.profile.nouns.contains(stem));
    if is_prose(token) && (is_signed || is_bare) {
        return Some(at + 1 + usize::from(is_signed));
    }
    let follows_label =
        at.checked_sub(1).is_some_and(|last| is_label(scene, &message.tokens[last], |role| role != Role::Prose));
    let is_reported = token.word == "that"
        && at > 1
        && message.tokens[..at].iter().rev().take(4).any(|t| among(&t.word, "tell notify inform remind know"));
    // "When I say so" and "let's say" quote nothing.
    if message.is(at, "say") && message.is(at.wrapping_sub(1), "i you we they 's i'd ,") {
        return None;
    }
    let is_rough = message.is(at, "about") && message.tokens.get(at + 1).is_some_and(|next| next.is_numeric());
    message
        .phrase(at, OPENINGS)
        .filter(|_| !is_rough)
        .or((is_reported || (token.word == ":" && !follows_label)).then_some(at + 1))
}

fn is_label(scene: &Scene<'_>, token: &Token, is_wanted: impl Fn(Role) -> bool) -> bool {
    let mut fields = scene.fields().filter(|(_, field)| is_wanted(field.role));
    !token.stems.is_empty() && fields.any(|(_, field)| token.stems.iter().all(|stem| field.label.contains(stem)))
}
