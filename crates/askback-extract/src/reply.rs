//! Reads a message as the reply to an open question.

use askback_core::reading::{Act, Guess, Reading};

use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::{Class, among};
use crate::index::Index;
use crate::profile::{Profile, Role};
use crate::recognise::Shape;
use crate::request::Request;
use crate::scene::{Message, Scene};
use crate::tokens::Span;
use crate::{Open, acts, asides, request, verdict};

/// The confidence in another tool that it takes to leave the open question.
const MIN_NEW_REQUEST: f64 = 0.7;

/// All that may stand beside a yes.
const COURTESIES: &str =
    ", . ! - 's please thanks thank you it that this the them is are all now then and so just great good very much a";

/// The values and the move in a reply, or the request that takes its place.
pub fn read(index: &Index, said: &Message<'_>, open: &Open<'_>) -> Reading {
    let message = &said.as_answer();
    let profile = profile_of(open);
    let mut scene = Scene::new(message, &profile, Some(open));
    let withdrawals = acts::withdrawals(&scene);
    let mut moves = acts::moves(message);
    moves.retain(|(_, span)| withdrawals.binary_search_by_key(&span.start, |(_, words)| words.start).is_err());
    // When a tool puts a question of its own and takes any text, "yes" is that text.
    if scene.fields().any(|(_, field)| field.elicited && field.role == Role::Prose && scene.asked(field).is_some()) {
        moves.retain(|(act, _)| !matches!(act, Act::Yes | Act::No));
    }
    for span in moves.iter().map(|(_, span)| span).chain(withdrawals.iter().map(|(_, span)| span)) {
        scene.reserved[span.clone()].fill(true);
    }
    let mut assignment = Assignment::new(&scene);
    if !moves.is_empty() || !withdrawals.is_empty() {
        drop_echoes(&scene, &mut assignment);
    }
    asides::dismiss(&scene, &mut assignment);
    let remainder = Remainder::new(&scene, &assignment);
    let mut cleared: Vec<String> = Vec::new();
    for (at, _) in withdrawals.iter().filter(|(at, _)| !assignment.fills(*at)) {
        if !cleared.contains(&profile.fields[*at].name) {
            cleared.push(profile.fields[*at].name.clone());
        }
    }
    let skips = open.asked.iter().any(|asked| cleared.iter().any(|name| name == asked.field));
    let confidence = verdict::confidence(&scene, &assignment, &remainder, 1.0);
    let reading = Reading {
        tools: vec![Guess { tool: profile.name.clone(), confidence: 1.0 }],
        confidence,
        values: assignment.values(&scene, confidence),
        act: act(&scene, &moves, &assignment, &remainder, !cleared.is_empty()).or(skips.then_some(Act::Skip)),
        cleared,
    };
    change_of_subject(request::read(index, said), &scene, &assignment, &reading).unwrap_or(reading)
}

/// The open tool, with the options that the user was shown.
pub fn profile_of(open: &Open<'_>) -> Profile {
    let mut profile = Profile::new(open.tool);
    for asked in open.asked.iter().filter(|asked| !asked.options.is_empty()) {
        if let Some(field) =
            profile.fields.iter_mut().find(|field| field.name == asked.field && field.role != Role::Boolean)
        {
            (field.role, field.options) = (Role::Choice, asked.options.to_vec());
        }
    }
    profile
}

/// Drops what is only the rest of a move's sentence, such as "yet" in "I don't know yet".
fn drop_echoes(scene: &Scene<'_>, assignment: &mut Assignment) {
    const MIN_PROSE_WORDS: usize = 2;
    let candidates = &assignment.candidates;
    let tokens = &scene.message.tokens;
    let mut in_move = vec![false; tokens.len()];
    for at in 0..tokens.len() {
        let is_answer = scene.message.is(at, "yes yeah ok okay sure no nope");
        in_move[at] = (scene.reserved[at] && !is_answer) || (at > 0 && in_move[at - 1] && !tokens[at].is_break());
    }
    assignment.picks.retain(|pick| {
        let one = &candidates[pick.candidate];
        let own_words =
            one.span.clone().filter(|&at| !scene.reserved[at] && !tokens[at].is_padding() && !scene.knows(&tokens[at]));
        match one.shape {
            Shape::Whole => {
                scene.profile.fields[pick.field].role == Role::Prose && own_words.count() >= MIN_PROSE_WORDS
            }
            Shape::Phrase => !in_move[one.span.start],
            _ => true,
        }
    });
}

fn act(
    scene: &Scene<'_>,
    moves: &[(Act, Span)],
    assignment: &Assignment,
    remainder: &Remainder<'_>,
    clears: bool,
) -> Option<Act> {
    let picked = || assignment.picks.iter().map(|pick| (pick, &assignment.candidates[pick.candidate]));
    // Where "none" or "stop" is an option, it is the answer.
    let is_value = |span: &Span| picked().any(|(_, one)| one.shape != Shape::Boolean && one.span.contains(&span.start));
    let made = |act: Act| moves.iter().any(|(other, span)| *other == act && !is_value(span));
    let is_clean = remainder.values == 0
        && remainder.tokens.iter().all(|(_, t)| {
            let is_own = t.verb.is_some_and(|verb| scene.profile.deed.families.contains(&verb))
                || t.stems.iter().any(|s| scene.profile.nouns.contains(s));
            is_own || among(&t.word, COURTESIES)
        });
    let changes = clears
        || picked().any(|(pick, one)| {
            let field = &scene.profile.fields[pick.field];
            let is_known = scene.open.and_then(|open| open.known.get(&field.name)) == Some(&one.value);
            !(is_known || (one.shape == Shape::Boolean && scene.asked(field).is_some()))
        });
    let is_question =
        scene.message.tokens.last().is_some_and(|last| last.word == "?") && scene.message.is(0, "what which how");
    if made(Act::Cancel) && !changes && !remainder.has(Class::Negation) && !remainder.has(Class::Condition) {
        return Some(Act::Cancel);
    }
    let plain = [Act::Why, Act::DontKnow, Act::Skip, Act::No].into_iter().find(|act| made(*act));
    let agrees = made(Act::Yes) && is_clean && !changes && !made(Act::Cancel);
    plain.or(agrees.then_some(Act::Yes)).or((is_question && assignment.picks.is_empty()).then_some(Act::Why))
}

/// The reading of a reply that is plainly another request.
fn change_of_subject(request: Request, scene: &Scene<'_>, assignment: &Assignment, reply: &Reading) -> Option<Reading> {
    let guess =
        request.reading.tools.first().filter(|guess| request.is_explicit && guess.confidence >= MIN_NEW_REQUEST)?;
    let open = scene.open?;
    let is_new = if guess.tool == scene.profile.name {
        // Saying the request again with the missing value is an answer. It is new if what it acts on has changed.
        let primary = scene.profile.fields.iter().find(|field| field.primary && scene.asked(field).is_none());
        let differs = |name: &str| {
            let found = request.reading.values.iter().find(|found| found.field == name);
            found.zip(open.known.get(name)).is_some_and(|(found, known)| found.value != *known)
        };
        let says_another = (0..scene.message.tokens.len()).any(|at| scene.message.is(at, "another"));
        // The bare request, said again, is no value. Starting over loses nothing while nothing is known.
        let starts_over =
            open.known.is_empty() && request.reading.values.is_empty() && request.reading.confidence >= MIN_NEW_REQUEST;
        reply.act.is_none() && (says_another || starts_over || primary.is_some_and(|field| differs(&field.name)))
    } else {
        // An answer may well read like a request, so it gives way only to one that is accounted for in full.
        let answers = assignment.picks.iter().any(|pick| {
            let is_typed = assignment.candidates[pick.candidate].shape != Shape::Whole;
            pick.features.has("asked")
                && pick.confidence() >= MIN_NEW_REQUEST
                && (!is_typed || reply.confidence >= MIN_NEW_REQUEST)
        });

        reply.cleared.is_empty() && (!answers || request.reading.confidence >= MIN_NEW_REQUEST)
    };
    is_new.then_some(Reading { act: Some(Act::NewRequest), ..request.reading })
}
