//! What a message says, besides its values, that leaves the whole call in doubt.

use std::collections::HashSet;

use askback_reader::Cue;

use crate::english::{among, stem, words_of};
use crate::judging::{Findings, Leftovers};
use crate::languages;
use crate::pairing::Pairing;
use crate::parse::{Candidate, Shape};
use crate::pointing::MOST_FIELDS;
use crate::profile::{FieldProfile, Role};
use crate::tokens::{Span, Token, overlap};
use crate::values::Pick;

/// From this chance, the reader has seen a cue.
const SEEN: f64 = 0.5;
/// How many tokens from a word its clause is followed.
const CLAUSE_REACH: usize = 12;

/// Whether the message may hold a denial, a condition, another request, or something that the call has no place for.
pub fn of_call(findings: &Findings<'_>, leftovers: &Leftovers<'_>) -> bool {
    let Findings { pairing, marks, picks, .. } = findings;
    let may_be_for_an_unseen_field = pairing.fields().count() > MOST_FIELDS && !leftovers.words.is_empty();
    has_cue(findings)
        || marks.unread.iter().any(|unread| leftovers.has(pairing.message, unread))
        || may_be_for_an_unseen_field
        || leftovers.words.iter().any(|token| is_foreign(token))
        || leftovers.words.iter().any(|token| denies_the_request(pairing, picks, token))
        || leftovers.candidates.iter().any(|one| is_stray(pairing, picks, one))
        || lacks_currency(pairing, picks)
        || reverses_the_tool(pairing, leftovers)
        || lacks_whose(pairing, picks, leftovers)
}

/// Whether the message has the tool's words, and asks for its opposite, for something else or for nothing.
pub fn reverses_the_tool(pairing: &Pairing<'_>, leftovers: &Leftovers<'_>) -> bool {
    says_the_opposite(pairing, leftovers)
        || says_to_leave_alone(pairing)
        || is_a_report_or_a_plan(pairing)
        || adds_to_what_it_would_create(pairing)
}

/// Whether a message that is read as English has words of another language outside its values.
pub fn has_unknown_language(pairing: &Pairing<'_>, picks: &[Pick]) -> bool {
    pairing.message.language.is_none() && Leftovers::new(pairing, picks).words.iter().any(|token| is_foreign(token))
}

fn is_foreign(token: &Token) -> bool {
    let is_not_latin = token.word.contains(|letter: char| letter.is_alphabetic() && letter > '\u{24f}');
    is_not_latin || (!token.is_name() && languages::is_foreign(&token.word))
}

/// A cue counts even inside a value, unless that is quoted. What a pointer stands for is asked for, if it is needed.
fn has_cue(findings: &Findings<'_>) -> bool {
    let (pairing, message) = (findings.pairing, findings.pairing.message);
    findings.marks.cues.chunk_by(|one, other| one.1.bytes == other.1.bytes).any(|of_one_piece| {
        let chance: f64 =
            of_one_piece.iter().filter(|(cue, _)| *cue != Cue::Pointer).map(|(_, piece)| piece.chance).sum();
        let mut tokens = message.span(&of_one_piece[0].1.bytes);
        chance >= SEEN && tokens.any(|at| !pairing.is_accounted[at] && message.quotation_at(at).is_none())
    })
}

/// The reader may miss a "don't" or a "maybe", so they are looked for here too.
fn denies_the_request(pairing: &Pairing<'_>, picks: &[Pick], token: &Token) -> bool {
    let message = pairing.message;
    let span = message.span(&token.bytes);
    let denies = among(&token.word, "don't dont never maybe perhaps")
        || (token.word == "not" && message.back(span.start, 1) == "do");
    denies && !message.is(span.end, "mind forget") && is_in_the_request(pairing, picks, &span)
}

/// A number or a date in a sentence of background or in a signature is harmless. One in the request itself is not.
pub fn is_stray(pairing: &Pairing<'_>, picks: &[Pick], unused: &Candidate) -> bool {
    let (message, span) = (pairing.message, &unused.span);
    let is_value =
        !matches!(unused.shape, Shape::Choice | Shape::Boolean | Shape::Currency) && message.word(span.start) != "one";
    // In "from 100 to 250" and "7, not 5", one number is the old value.
    let before = message.back(span.start, 1);
    let is_replaced = before == "not" || (before == "from" && unused.shape == Shape::Number);
    is_value && !is_replaced && is_in_the_request(pairing, picks, span)
}

/// Whether the clause of `span` has a value, or the word that the tool's name opens with.
pub fn is_in_the_request(pairing: &Pairing<'_>, picks: &[Pick], span: &Span) -> bool {
    let message = pairing.message;
    let is_in_clause = |token: &&Token| !token.is_break() && !among(&token.word, "- – ( ) because since as so");
    let back = message.tokens[..span.start].iter().rev().take(CLAUSE_REACH).take_while(is_in_clause).count();
    let forth = message.tokens[span.end..].iter().take(CLAUSE_REACH).take_while(is_in_clause).count();
    let clause = span.start - back..span.end + forth;
    // "Don't notify them" may itself be the value of a switch.
    let is_spelled_out = |pick: &&Pick| match pairing.profile.fields[pick.field].role {
        Role::Boolean => false,
        Role::Choice => !pick.is_inexact,
        _ => true,
    };
    picks.iter().filter(is_spelled_out).any(|pick| overlap(&pick.bytes, &message.bytes(&clause)))
        || message.tokens[clause].iter().any(|token| token.stems.contains(&pairing.profile.verb))
}

/// To the reader, "unlock" is much like "lock", and "zoom out" like "zoom in".
fn says_the_opposite(pairing: &Pairing<'_>, leftovers: &Leftovers<'_>) -> bool {
    const PAIRS: [[&str; 2]; 4] = [["in", "out"], ["on", "off"], ["up", "down"], ["enable", "disable"]];
    let own = words_of(pairing.profile.tool.spoken_name());
    let said: HashSet<&str> = leftovers.tokens(pairing.message).map(|token| token.word.as_str()).collect();
    let opposites = |word: &String| {
        let paired = PAIRS.iter().filter(|pair| pair.contains(&word.as_str())).flatten().map(|other| other.to_string());
        let prefixed = ["un", "de", "dis"].map(|prefix| {
            word.strip_prefix(prefix)
                .filter(|rest| rest.len() > 3)
                .map_or_else(|| format!("{prefix}{word}"), str::to_owned)
        });
        paired.chain(prefixed).collect::<Vec<_>>()
    };
    let mut unsaid = own.iter().filter(|word| !said.contains(word.as_str()));
    pairing.open.is_none()
        && unsaid.any(|word| opposites(word).iter().any(|other| said.contains(other.as_str()) && !own.contains(other)))
}

/// "Keep ticket 4" names a ticket, and is no request to close it.
fn says_to_leave_alone(pairing: &Pairing<'_>) -> bool {
    let opening = pairing.message.tokens.iter().find(|token| token.is_verb() || !token.is_padding());
    let spares = |token: &Token| among(&token.word, "keep leave hold retain preserve spare ignore skip");
    pairing.open.is_none()
        && !pairing.profile.tool.read_only
        && opening.is_some_and(|token| spares(token) && !pairing.knows(token))
}

/// "Marta refunded it" and "I will refund it" have the tool's own verb, and ask for nothing.
fn is_a_report_or_a_plan(pairing: &Pairing<'_>) -> bool {
    let message = pairing.message;
    let its_verb_at = |at: usize| message.tokens.get(at).filter(|token| token.stems.contains(&pairing.profile.verb));
    let subject_end = message.skip(1, "have has already just");
    let is_report = its_verb_at(subject_end).is_some_and(|verb| verb.word.ends_with("ed"));
    let is_plan = message.phrase(0, "i will|we will|i'll|we'll").and_then(its_verb_at).is_some();
    pairing.open.is_none() && !pairing.profile.tool.read_only && (is_report || is_plan)
}

/// "Add an email to the customer" adds no customer.
fn adds_to_what_it_would_create(pairing: &Pairing<'_>) -> bool {
    let (message, profile) = (pairing.message, &pairing.profile);
    let creates_one_thing = profile.verb == stem("create") && words_of(profile.tool.spoken_name()).len() == 2;
    let noun = message.tokens.iter().position(|token| !token.is_verb() && profile.is_named_by(token));
    creates_one_thing
        && message.verb().is_some()
        && noun.is_some_and(|at| message.is(message.skip_back(at, "the a an"), "to"))
}

/// With its optional assignee left empty, "close my tickets" would close everyone's.
fn lacks_whose(pairing: &Pairing<'_>, picks: &[Pick], leftovers: &Leftovers<'_>) -> bool {
    let says_whose = |field: &FieldProfile<'_>| {
        words_of(&field.declared.name).iter().any(|word| among(word, "owner assignee author creator"))
    };
    let mut empty = pairing.fields().filter(|(position, _)| picks.iter().all(|pick| pick.field != *position));
    pairing.open.is_none()
        && leftovers.tokens(pairing.message).any(|token| among(&token.word, "my mine"))
        && empty.any(|(_, field)| says_whose(field) && !field.is_required())
}

/// Whether a currency is named that the tool's field for one didn't get.
pub fn lacks_currency(pairing: &Pairing<'_>, picks: &[Pick]) -> bool {
    let is_for_currency = |position: usize| pairing.profile.fields[position].label.contains(&stem("currency"));
    pairing.message.typed.iter().any(|one| one.shape == Shape::Currency)
        && pairing.fields().any(|(position, _)| is_for_currency(position))
        && !picks.iter().any(|pick| is_for_currency(pick.field))
}
