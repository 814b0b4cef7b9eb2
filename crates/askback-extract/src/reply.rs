//! Reads a message as the reply to an open question.

use askback_core::reading::{Act, Reading};
use askback_core::toolset::DEFAULT_THRESHOLD;
use askback_reader::Marks;

use crate::english::{Class, among};
use crate::judging::{self, Findings, Judged, Leftovers};
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::{Profile, Role};
use crate::tokens::{Span, Token};
use crate::values::{self, Pick};
use crate::{Extractor, Open, moves, pointing, request};

/// All that may stand beside a yes, besides the tool's own name.
const COURTESIES: &str = ", . ! - 's please pls plz thx cheers thanks thank you it that this the them is are all now then and so just great good very much a";
/// Free text that begins like a move is a value if it has this many words of its own.
const LEAST_PROSE_WORDS: usize = 2;

/// The values and the move in a reply, or the request that takes its place.
pub fn read(extractor: &Extractor, message: &Message<'_>, open: Open<'_>) -> Judged {
    let mut pairing = Pairing::new(message, Profile::new(open.tool, open.asked), Some(open));
    let withdrawals = moves::withdrawals(&pairing);
    let mut moves = moves::all(message);
    moves.retain(|(_, span)| withdrawals.binary_search_by_key(&span.start, |(_, words)| words.start).is_err());
    // When a tool puts a question of its own and takes any text, "yes" is that text.
    if pairing
        .fields()
        .any(|(_, field)| field.declared.elicited.is_some() && field.role == Role::Prose && pairing.is_asked(field))
    {
        moves.retain(|(act, _)| !matches!(act, Act::Yes | Act::No));
    }
    // At the approval of `cancel_order`, "yes, cancel it" is a yes.
    if let [(Act::Yes, _), (Act::Cancel, span)] = &moves[..]
        && pairing.profile.is_named_by(&message.tokens[span.start])
        && open.asked.is_empty()
    {
        moves.pop();
    }
    for span in moves.iter().map(|(_, span)| span).chain(withdrawals.iter().map(|(_, span)| span)) {
        pairing.is_accounted[span.clone()].fill(true);
    }

    let pairing = &pairing;
    let mut marks = pointing::plain::point(pairing);
    let mut picks = picks_beside_moves(pairing, &marks);
    let is_plain = needs_no_reader(pairing, &picks);
    let mut is_learned = false;
    if let Some(reader) = extractor.reader.as_deref().filter(|_| !is_plain) {
        let read = pointing::point(std::slice::from_ref(pairing), Some(reader)).remove(0).1;
        let picked = picks_beside_moves(pairing, &read);
        // Where the reader finds nothing in a bare word, it is still offered for the value that was flagged.
        let is_for_flagged = |pick: &Pick| open.flagged.contains(&pairing.profile.fields[pick.field].declared.name);
        is_learned = !(picked.is_empty() && moves.is_empty() && picks.iter().any(is_for_flagged));
        if is_learned {
            (marks, picks) = (read, picked);
        }
    }
    let mut judged = judging::judge(&Findings { pairing, marks: &marks, picks: &picks, tool_share: 1.0, is_learned });

    let leftovers = Leftovers::new(pairing, &picks);
    let reading = &mut judged.reading;
    for (position, _) in withdrawals.iter().filter(|(position, _)| picks.iter().all(|pick| pick.field != *position)) {
        let name = &pairing.profile.fields[*position].declared.name;
        if !reading.cleared.contains(name) {
            reading.cleared.push(name.clone());
        }
    }
    let skips = open.asked.iter().any(|asked| reading.cleared.iter().any(|name| name == asked.field));
    reading.act = act(pairing, &moves, &picks, &leftovers, !reading.cleared.is_empty()).or(skips.then_some(Act::Skip));
    if is_plain {
        return judged;
    }
    change_of_subject(extractor, pairing, &picks, &leftovers, &judged.reading).unwrap_or(judged)
}

/// Whether the parsers alone explain the reply: it is a move, or numbers, dates and options whose fields are plain.
fn needs_no_reader(pairing: &Pairing<'_>, picks: &[Pick]) -> bool {
    let is_parsed = |pick: &Pick| {
        let field = &pairing.profile.fields[pick.field];
        let is_code = matches!(&pairing.message.tokens[pairing.message.span(&pick.bytes)], [only] if only.is_numeric());
        // A tool's own question takes any words, and a lookup checks a name.
        let is_checked = (is_code && field.role == Role::Identifier) || field.declared.takes_only_listed_names();
        let is_whole = field.declared.elicited.is_some() || (is_checked && pairing.is_asked(field));
        (is_whole || !field.role.is_worded()) && pick.chance >= DEFAULT_THRESHOLD
    };
    let is_around_a_value = |token: &Token| {
        among(&token.word, "on at from to until in for ' \" change make set")
            || pairing.fields().any(|(_, field)| field.is_named_by(token))
    };
    let is_harmless = |token: &Token| among(&token.word, COURTESIES) || (!picks.is_empty() && is_around_a_value(token));
    picks.iter().all(is_parsed) && Leftovers::new(pairing, picks).tokens(pairing.message).all(is_harmless)
}

/// The values, less what is only the rest of a move's sentence, such as "yet" in "I don't know yet".
fn picks_beside_moves(pairing: &Pairing<'_>, marks: &Marks) -> Vec<Pick> {
    let message = pairing.message;
    let mut is_in_move = vec![false; message.tokens.len()];
    for (at, token) in message.tokens.iter().enumerate() {
        let is_answer = message.is(at, "yes yeah ok okay sure no nope");
        is_in_move[at] =
            (pairing.is_accounted[at] && !is_answer) || (at > 0 && is_in_move[at - 1] && !token.is_break());
    }
    let mut picks = values::pick(pairing, marks);
    picks.retain(|pick| {
        let span = message.span(&pick.bytes);
        let own_words =
            span.clone().filter(|&at| !pairing.is_accounted[at] && !message.tokens[at].is_padding()).count();
        let touches_move = span.clone().any(|at| is_in_move[at] || pairing.is_accounted[at]);
        match pairing.profile.fields[pick.field].role {
            Role::Prose => !touches_move || own_words >= LEAST_PROSE_WORDS,
            role if role.is_worded() => !touches_move || (own_words > 0 && !is_in_move[span.start]),
            // "No" is a move, and only implies an option where it is the answer.
            Role::Choice | Role::Boolean => {
                !pick.is_inexact || !touches_move || pairing.is_asked(&pairing.profile.fields[pick.field])
            }
            _ => true,
        }
    });
    picks
}

fn act(
    pairing: &Pairing<'_>,
    moves: &[(Act, Span)],
    picks: &[Pick],
    leftovers: &Leftovers<'_>,
    clears: bool,
) -> Option<Act> {
    let message = pairing.message;
    let is_switch = |pick: &Pick| pairing.profile.fields[pick.field].role == Role::Boolean;
    // Where "none" or "stop" is an option, it is the answer.
    let is_value =
        |span: &Span| picks.iter().any(|pick| !is_switch(pick) && message.span(&pick.bytes).contains(&span.start));
    let made = |act: Act| moves.iter().any(|(other, span)| *other == act && !is_value(span));
    let is_clean =
        leftovers.tokens(message).all(|token| among(&token.word, COURTESIES) || pairing.profile.is_named_by(token));
    let changes = clears
        || picks.iter().any(|pick| {
            let field = &pairing.profile.fields[pick.field];
            pairing.known(field) != Some(&pick.value) && !(is_switch(pick) && pairing.is_asked(field))
        });
    let is_reserved = leftovers.words.iter().any(|token| matches!(token.class, Class::Negation | Class::Condition));
    if made(Act::Cancel) && !changes && !is_reserved {
        return Some(Act::Cancel);
    }
    let plain = [Act::Why, Act::DontKnow, Act::Skip, Act::No].into_iter().find(|act| made(*act));
    let agrees = made(Act::Yes) && is_clean && !changes && !made(Act::Cancel);
    let is_question = message.is_question() && message.is(0, "what which how");
    plain.or(agrees.then_some(Act::Yes)).or((is_question && picks.is_empty()).then_some(Act::Why))
}

/// The reading of a reply that is plainly another request.
fn change_of_subject(
    extractor: &Extractor,
    pairing: &Pairing<'_>,
    picks: &[Pick],
    leftovers: &Leftovers<'_>,
    reply: &Reading,
) -> Option<Judged> {
    let (message, open) = (pairing.message, pairing.open?);
    if message.tokens.len() < 2 || !reply.cleared.is_empty() || reply.act == Some(Act::Yes) {
        return None;
    }
    // Unless the reply opens with a verb or is free text, it is no request if its values explain all of it.
    let has_prose = picks.iter().any(|pick| pairing.profile.fields[pick.field].role == Role::Prose);
    let has_other_words = leftovers.tokens(message).any(|token| !token.is_padding());
    let opens_like_a_request =
        message.verb().is_some() || (extractor.index.names_a_tool(&message.tokens[0]) && !message.tokens[1].is_name());
    if !has_prose && !has_other_words && !opens_like_a_request {
        return None;
    }
    let mut request = request::read(extractor, message);
    let guess =
        request.reading.tools.first().filter(|guess| request.names_tool && guess.confidence >= DEFAULT_THRESHOLD)?;
    let is_sure = request.reading.confidence >= DEFAULT_THRESHOLD;
    let is_new = if guess.tool == open.tool.name {
        // Saying the request again with the missing value is an answer. It is new if what it acts on has changed.
        let primary = pairing.profile.primary().map(|position| &pairing.profile.fields[position]);
        let acts_on_another = primary.filter(|field| !pairing.is_in_question(field)).is_some_and(|field| {
            let found = request.reading.values.iter().find(|found| found.field == field.declared.name);
            found.zip(pairing.known(field)).is_some_and(|(found, known)| found.value != *known)
        });
        let is_said = |stem: &String| message.tokens.iter().any(|token| token.stems.contains(stem));
        let says_another = message.tokens.iter().any(|token| token.word == "another");
        // The bare request, said again, is no value. Starting over loses nothing while nothing is known.
        let starts_over = open.known.is_empty() && request.reading.values.is_empty() && is_sure;
        let is_spelled_out =
            pairing.profile.name.iter().all(is_said) || (is_sure && pairing.profile.headline.iter().all(is_said));
        reply.act.is_none() && (starts_over || (is_spelled_out && (says_another || acts_on_another)))
    } else {
        // An answer may well read like a request, so it gives way only to one that is sure.
        let is_asked = |name: &str| open.asked.iter().any(|asked| asked.field == name);
        let answers = reply.values.iter().any(|found| is_asked(&found.field) && found.confidence >= DEFAULT_THRESHOLD);
        let corrects = reply.confidence >= DEFAULT_THRESHOLD && !reply.values.is_empty();
        is_sure || !(answers || corrects || reply.act.is_some() || message.verb().is_none())
    };
    request.reading.act = Some(Act::NewRequest);
    is_new.then_some(request)
}
