//! Words that describe a value, or put off giving it, and so are not the value.

use crate::english::{Class, among};
use crate::profile::{FieldProfile, Role};
use crate::recognise::{Candidate, Shape};
use crate::scene::Scene;
use crate::tokens::Token;

/// Words that stand in for a thing or a person that goes unnamed.
const STAND_INS: &str = "something someone somebody somewhere somehow sometime anything anyone anybody anywhere \
    nothing nobody nowhere wherever whoever stuff thing things thingy ones guy guys lady bloke fellow";
/// Words that say an answer isn't to be had yet.
const DEFERRALS: &str = "still yet deciding decide decided undecided waiting awaiting depends depending ask asking \
    forget forgot forgotten remember recall unsure confidential secret unclear unnamed unconfirmed tba tbc";
/// How many tokens before a value may make it a description.
const REACH: usize = 3;

/// Whether the user should be shown `candidate` before it is taken as the value of `field`.
pub fn is_vague(scene: &Scene<'_>, field: &FieldProfile, candidate: &Candidate) -> bool {
    let words = &scene.message.tokens[candidate.span.clone()];
    // A capital that opens a sentence marks no name.
    let is_opening = candidate.shape == Shape::Name && words.len() == 1 && words[0].opens_sentence;
    let is_worded =
        is_opening || matches!(candidate.shape, Shape::Phrase | Shape::Title | Shape::Clause | Shape::Whole);
    if is_spoken_of(scene, field, candidate) || is_referral(scene, candidate) || is_clipped(scene, candidate) {
        return true;
    }
    if !is_worded || field.elicited || field.has_sample(&candidate.value) {
        return false;
    }
    if field.role == Role::Prose {
        return scene.asked(field).is_some()
            && is_heading(field)
            && (puts_off(words) || puts_off(&scene.message.tokens));
    }
    let is_plain = words.iter().all(|token| !token.is_name() && !token.is_numeric());
    let is_reply = scene.open.is_some();
    let is_pointer = is_plain && takes_proper_name(field) && words.iter().any(points);
    is_pointer
        || trails_off(field, words)
        || (is_plain && is_reply && (is_evasive(scene, candidate) || describes(scene, field, candidate)))
}

/// Whether an answer that sets off an action comes with unexplained words, which may be about it: "*sick of* blue".
fn is_spoken_of(scene: &Scene<'_>, field: &FieldProfile, candidate: &Candidate) -> bool {
    let (message, span) = (scene.message, &candidate.span);
    let is_unmarked = candidate.shape == Shape::Phrase;
    let is_judged = is_unmarked || matches!(candidate.shape, Shape::Choice | Shape::Name);
    if !is_judged || scene.profile.harmless || scene.asked(field).is_none() || scene.asked_count() > 1 {
        return false;
    }
    let is_stray = |token: &Token| {
        let is_own = scene.knows(token) || scene.is_kindred(token) || token.is_ordinary() || token.verb.is_some();
        token.class == Class::Content && !is_own && !token.is_name() && !token.is_numeric()
    };
    let mut before = message.tokens[..span.start].iter().rev().take(REACH).take_while(|token| !token.is_break());
    let mut after = message.tokens[span.end..].iter().take(REACH).take_while(|token| !token.is_break());
    // "The end of the corridor" is not the corridor.
    let is_part = is_unmarked && message.phrase(span.start.wrapping_sub(2), "of the|with the|by the").is_some();
    is_part || before.any(is_stray) || (is_unmarked && after.any(is_stray))
}

/// Whether a name in an answer says who has the answer: "check with *Dana*".
fn is_referral(scene: &Scene<'_>, candidate: &Candidate) -> bool {
    let (message, span) = (scene.message, &candidate.span);
    let is_led = |steps: usize| {
        message.phrase(span.start.wrapping_sub(steps), "ask|asking|check with|checking with|talk to")
            == Some(span.start)
    };
    let knows = message.phrase(span.end, "would know|will know|knows|should know").is_some();
    scene.open.is_some() && candidate.shape == Shape::Name && (is_led(1) || is_led(2) || knows)
}

/// Whether a short answer in lower case has one more word, which looks like padding but may be part of the name.
fn is_clipped(scene: &Scene<'_>, candidate: &Candidate) -> bool {
    const MAX_TOKENS: usize = 5;
    const ALSO_NAMES: &str = "hope will may new good great nice perfect cool love quick right sound";
    let (tokens, span) = (&scene.message.tokens, &candidate.span);
    let is_part = |token: &Token| token.is_ordinary() && !scene.knows(token);
    let has_first = span.start == 1 && (among(&tokens[0].word, ALSO_NAMES) || is_part(&tokens[0]));
    let is_short = scene.asked_count() == 1 && tokens.len() <= MAX_TOKENS && candidate.shape == Shape::Phrase;
    is_short && (has_first || tokens.get(span.end).is_some_and(is_part))
}

/// Whether a word picks a thing out by its rank or its place: "the *latest*", "*above*".
fn points(token: &Token) -> bool {
    const POINTERS: &str = "latest newest oldest cheapest nearest closest biggest largest smallest highest lowest \
        earliest previous recent usual above below attached earlier";
    among(&token.word, POINTERS)
}

/// Whether the field takes the name of one particular thing, and not a kind of thing.
pub fn takes_proper_name(field: &FieldProfile) -> bool {
    const PARTIES: &str = "client customer company organization business vendor supplier tenant payee";
    matches!(field.role, Role::Person | Role::Name | Role::Place | Role::Identifier | Role::Path | Role::Version)
        || among(&field.name, PARTIES)
}

fn is_heading(field: &FieldProfile) -> bool {
    ["title", "subject"].iter().any(|word| field.name.contains(word))
}

/// "Haven't thought of one", "something about rivers".
fn puts_off(words: &[Token]) -> bool {
    let is_titled = words.iter().skip(1).any(Token::is_name) && words[0].capital;
    let opens = words.iter().take(2).any(|token| among(&token.word, STAND_INS))
        || among(&words[0].word, "haven't havent can't cant not");
    !is_titled && (opens || words.iter().take(REACH).any(|token| among(&token.word, DEFERRALS)))
}

/// Whether a name in lower case runs on into a remark: "tilbury *awaiting approval*", "tilbury *urgently*".
fn trails_off(field: &FieldProfile, words: &[Token]) -> bool {
    const MIN_INFLECTED_LETTERS: usize = 7;
    let is_remark = |(at, token): (usize, &Token)| {
        let ends = |ending| token.word.len() >= MIN_INFLECTED_LETTERS && token.word.ends_with(ending);
        let is_reservation = matches!(token.class, Class::Condition | Class::Hedge | Class::Negation);
        let is_participle = ends("ed") || (ends("ing") && at + 1 < words.len());
        let is_when = among(&token.word, "today tomorrow tonight soon asap next last");
        !token.capital && (is_reservation || is_participle || is_when || ends("ly") || among(&token.word, DEFERRALS))
    };
    takes_proper_name(field) && words.iter().enumerate().skip(1).any(is_remark)
}

/// Whether the reply as a whole dodges the question.
fn is_evasive(scene: &Scene<'_>, candidate: &Candidate) -> bool {
    const MAX_TOKENS: usize = 40;
    let message = scene.message;
    let dodges = |at: usize| {
        let is_pronoun =
            message.is(at, "one") && (at.saturating_sub(REACH)..at).any(|b| message.is(b, "the that this"));
        let is_near = at + REACH >= candidate.span.start && at <= candidate.span.end + REACH;
        let is_stand_in = (message.is(at, STAND_INS) || is_pronoun) && is_near;
        (is_stand_in || message.is(at, DEFERRALS)) && !message.tokens[at].is_name()
            || message
                .phrase(at, "hang on|hold on|for now|no idea|not sure|need to|have to|let me")
                .is_some_and(|end| !message.is(at, "need have") || end == candidate.span.start)
    };
    (0..message.tokens.len().min(MAX_TOKENS)).any(dodges)
}

/// Whether plain words tell of the thing and don't name it: "*my* tenant", "*a* law firm", "it's *on the* letter".
fn describes(scene: &Scene<'_>, field: &FieldProfile, candidate: &Candidate) -> bool {
    let (message, span) = (scene.message, &candidate.span);
    let before = message.tokens[..=span.start].iter().rev().take(REACH + 1).take_while(|token| !token.is_break());
    let is_label = |token: &Token| scene.names(token) || among(&token.word, "name called named");
    let determiner = before.take_while(|token| !is_label(token)).find(|token| {
        among(&token.word, "a an some the my our his her their those these")
            || (token.word == "that" && span.start == 1)
    });
    let is_labelled = message.tokens.get(span.end).is_some_and(|next| scene.names(next));
    // Someone who writes one name with a capital would write this one so too.
    let is_uneven = matches!(field.role, Role::Person | Role::Name)
        && !message.tokens[span.start].capital
        && message.is(span.end, "in at near about for of from")
        && message.tokens.get(span.end + 1).is_some_and(Token::is_name);
    let is_complaint = message.back(span.start, 1) == "'s" && message.word(span.end - 1).ends_with("ed");
    is_uneven
        || is_complaint
        || message.is(span.start, "more less another")
        || determiner.is_some_and(|token| match token.word.as_str() {
            "the" => takes_proper_name(field) && !is_labelled,
            "a" | "an" | "some" => takes_proper_name(field),
            _ => true,
        })
}
