//! Replies, and parts of replies, that answer nothing: small talk, questions of the user's own, passing words.

use askback_core::toolset::DEFAULT_THRESHOLD;

use crate::assign::Assignment;
use crate::english::{self, Class, Verb};
use crate::pick::Pick;
use crate::profile::{FieldProfile, Role};
use crate::recognise::{Candidate, Shape};
use crate::scene::{Message, Scene};
use crate::tokens::Token;

/// Small talk that someone might also want sent or saved as text.
const PLEASANTRIES: &str = "hello|hi|hey|hiya|howdy|yo|there|greetings|good morning|good afternoon|good evening|\
    good night|thanks|thank you|thx|ty|cheers|a lot|so much|very much|many thanks|bye|goodbye|see you|sorry|\
    good luck|how are you|how 's it going|what 's up|test|testing";
/// Small talk that only fills a pause.
const NOISES: &str = "wait|hold up|a sec|a second|a minute|a moment|one second|one minute|one min|just|give me|gimme|\
    sec|brb|be right back|let me see|let 's see|thinking|well|so|oh|ah|er|erm|eh|meh|ugh|oops|whoops|wow|lol|haha|\
    omg|wtf|damn|cool|nice|great|ok|okay|please|pardon|excuse me|come again|say again|are you there|anyone|\
    you there|good question|never heard of it|back|go back|undo|my bad|see above|as above|as i said|like i said|\
    i told you|repeat|repeat that|try again|no worries|no problem|got it|i see|interesting|continue|done";

/// Drops each pick that is no answer, and doubts free text that may be none.
pub fn dismiss(scene: &Scene<'_>, assignment: &mut Assignment) {
    let message = scene.message;
    let is_noise = consists_of(message, &[NOISES]);
    let is_aside = consists_of(message, &[NOISES, PLEASANTRIES]);
    let is_elsewhere = is_off_topic(scene);
    let candidates = &assignment.candidates;
    assignment.picks.retain_mut(|pick| {
        let (field, one) = (&scene.profile.fields[pick.field], &candidates[pick.candidate]);
        let is_text = field.role == Role::Prose && one.shape == Shape::Whole;
        let is_option = matches!(one.shape, Shape::Choice | Shape::Boolean) && !one.inexact;
        let takes_question = ["query", "question", "prompt"].iter().any(|word| field.name.contains(word));
        if is_text && !is_noise {
            let may_be_aside = is_aside || (is_elsewhere && !takes_question);
            pick.features.flag("ambiguous", may_be_aside && !field.elicited);
            return true;
        }
        // "One minute" is a pause, unless a length of time was asked for.
        let is_duration = one.unit.is_some() && field.unit.is_some() && scene.asked(field).is_some();
        let is_talk = (is_aside && !is_option && !is_duration) || (is_elsewhere && one.shape != Shape::Quoted);
        pick.features.flag("ambiguous", is_torn_out(scene, field, one) || points_elsewhere(message, one));
        !is_talk && !is_passing(scene, field, one, pick)
    });
}

/// Whether the words say where a value is to be found, in place of giving it: "the same as *last time*".
fn points_elsewhere(message: &Message<'_>, one: &Candidate) -> bool {
    const REACH: usize = 4;
    const POINTERS: &str = "same as|same one|same place|the same|similar to|as before|like before|last time|last one|\
        other one|usual|previous|whatever|whichever|whoever|wherever|whenever";
    let is_worded = matches!(one.shape, Shape::Name | Shape::Phrase | Shape::Title | Shape::Whole);
    let is_in_name = |at: usize| at > 0 && message.tokens[at].capital;
    let points = |at: usize| !is_in_name(at) && message.phrase(at, POINTERS).is_some();
    is_worded && (one.span.start.saturating_sub(REACH)..one.span.end).any(points)
}

/// Whether a message has only these phrases, hums and punctuation.
fn consists_of(message: &Message<'_>, lists: &[&str]) -> bool {
    let is_hum = |word: &str| word.len() > 2 && word.chars().all(|c| "hmu".contains(c)) && word != "hum";
    let mut at = 0;
    while let Some(token) = message.tokens.get(at) {
        let is_empty = token.class == Class::Mark && !message.is(at, "\" ' “ ‘ `");
        let phrase = lists.iter().filter_map(|list| message.phrase(at, list)).max();
        match phrase.or((is_empty || is_hum(&token.word) || message.is(at, "hm um uh")).then_some(at + 1)) {
            Some(end) => at = end,
            None => return false,
        }
    }
    true
}

/// Whether the reply is a question or an errand about something that the open tool knows nothing of.
fn is_off_topic(scene: &Scene<'_>) -> bool {
    let message = scene.message;
    let start = message.skip(0, "actually wait hey hi oh ok so and but also btw , please");
    let start = message.phrase(start, "by the way ,|by the way|can you|could you").unwrap_or(start);
    let asks = message.is(start, "what whats who where when how which") && !message.is(start + 1, "about if");
    let is_errand = message.phrase(start, "tell me|show me|remind me|sing me|do you know|are you").is_some();
    let is_strange = |token: &Token| {
        token.class == Class::Content
            && !(token.capital || token.is_numeric() || token.is_ordinary() || scene.knows(token))
            && token.verb.is_none()
    };
    let mut sentence = message.tokens.iter().skip(start + 1).take_while(|token| !token.opens_sentence);
    let is_only_sentence = sentence.clone().count() + start + 1 == message.tokens.len();
    let is_on_topic = sentence.clone().any(|token| scene.names(token));
    (asks || is_errand) && is_only_sentence && !is_on_topic && sentence.any(is_strange)
}

/// Whether a pick is a weak guess at a field that was not asked for, is already known, and goes unnamed.
fn is_passing(scene: &Scene<'_>, field: &FieldProfile, one: &Candidate, pick: &Pick) -> bool {
    const REACH: usize = 5;
    let Some(open) = scene.open.filter(|_| scene.asked(field).is_none()) else { return false };
    let before = &scene.message.tokens[one.span.start.saturating_sub(REACH)..one.span.start];
    let is_named = before.iter().flat_map(|token| &token.stems).any(|stem| field.label.contains(stem));
    let is_condition = before.iter().any(|token| token.class == Class::Condition || token.word == "when");
    // Shown a whole call, people do correct it with a bare word.
    let may_correct = open.asked.is_empty() && !is_condition
        || before.iter().any(|token| english::among(&token.word, "actually meant instead"));
    let is_weak = !one.shape.is_distinct() && pick.confidence() < DEFAULT_THRESHOLD;
    is_weak && open.known.contains_key(&field.name) && !is_named && !may_correct
}

/// Whether the words before a pick make it a part of something else: "play some *jazz*", "Hello *Kitty*".
fn is_torn_out(scene: &Scene<'_>, field: &FieldProfile, one: &Candidate) -> bool {
    let message = scene.message;
    if !matches!(one.shape, Shape::Name | Shape::Phrase) || one.span.start == 0 {
        return false;
    }
    let first = &message.tokens[0];
    let is_errand = first.verb.is_some_and(|verb| {
        !scene.profile.deed.families.contains(&verb)
            && !matches!(verb, Verb::Change | Verb::Create | Verb::Look)
            && !scene.knows(first)
    });
    let is_greeted = one.span.start == 1 && first.capital && message.is(0, "hello hi hey good great nice perfect love");
    let is_placed = matches!(field.role, Role::Name | Role::Person)
        && message.is(one.span.start - 1, "in near about")
        && one.span.start == 2
        && first.class == Class::Content
        && !(first.is_ordinary() || first.verb.is_some() || scene.knows(first));
    (is_errand && one.shape == Shape::Phrase) || is_greeted || is_placed
}
