//! The evidence that a message only speaks of a tool's action: as done, as unwanted, or as a supposition.

use super::Features;
use crate::account::Remainder;
use crate::english::{Class, among};
use crate::scene::{Message, Scene};
use crate::thesaurus::Senses;
use crate::tokens::Token;
use crate::verbs;

/// How far a refusal reaches.
const REACH: usize = 5;

/// Adds to the features of a tool.
pub fn describe(scene: &Scene<'_>, remainder: &Remainder<'_>, features: &mut Features) {
    let (message, deed) = (scene.message, &scene.profile.deed);
    let acts = !scene.profile.harmless;
    let is_requested = is_requested(message);
    let pasts = || (1..message.tokens.len()).filter(|&at| is_past(message, at));
    let is_own = |at: usize| {
        deed.is_named_by(&message.tokens[at])
            || verbs::presents(message.word(at)).iter().any(|verb| Senses::of(verb).meets(deed.senses))
    };
    let is_copula = |at: usize| message.is(at, "is are 's isn't aren't");
    let commands = |&(at, _): &(usize, &Token)| verbs::is_command(&message.tokens, at, false);
    let command = remainder.tokens.iter().filter(|(_, token)| token.class == Class::Content).find(|one| commands(one));
    features.flag("requested", is_requested);
    features.flag("remark", !is_requested && pasts().next().is_some());
    features.flag("statement", !is_requested && (1..message.tokens.len()).any(is_copula));
    features.flag("done_already", acts && !is_requested && pasts().any(is_own));
    features.flag("supposed", acts && is_supposed(message));
    features.flag("forbidden", is_forbidden(scene, remainder));
    features.flag("reversed", command.is_some_and(|(_, token)| deed.is_reversed_by(token) && !scene.knows(token)));
    features.flag("unknown_command", command.is_some_and(|(_, token)| token.verb.is_none() && !scene.knows(token)));
}

/// Whether anything in the message asks: a command, a wish or a question.
fn is_requested(message: &Message<'_>) -> bool {
    const WISHES: &str = "want wants wanna need needs i'd we'd please pls plz kindly can could would should must let \
        lets help looking ? :";
    let asks = |(at, token): (usize, &Token)| {
        let is_told = message.is(at.wrapping_sub(1), "i we they he she") || token.word == "new" && at > 1;
        (token.verb.is_some() && !is_told) || among(&token.word, WISHES)
    };
    message.tokens.iter().enumerate().any(asks)
}

/// Whether the word at `at` is a past tense with its subject before it.
fn is_past(message: &Message<'_>, at: usize) -> bool {
    const PASTS: &str = "was were had did got went came took flew spent saw left sold lost broke fell met won";
    let (token, last) = (&message.tokens[at], &message.tokens[at - 1]);
    let has_subject = last.class == Class::Content
        || among(&last.word, "i we he she they it already just was were been has have i've we've got");
    let is_form = among(&token.word, PASTS) || !verbs::presents(&token.word).is_empty();
    has_subject && is_form && !token.capital && !message.is(at, "called named titled labelled labeled")
}

fn is_supposed(message: &Message<'_>) -> bool {
    const OPENINGS: &str = "what if|what would happen|what happens if|what happens when|suppose|supposing|imagine|\
        hypothetically|in theory|i might|we might|i wonder whether|should i|should we";
    let start = message.skip(0, "hi hello hey so and but ok okay ,");
    let is_unreal = |at: usize| message.is(at, "would") && !message.is(at + 1, "you be like");
    message.phrase(start, OPENINGS).is_some() || (message.is(start, "if") && (0..message.tokens.len()).any(is_unreal))
}

/// Whether the action is turned down: "don't create", "no need to add", "hold off on closing".
fn is_forbidden(scene: &Scene<'_>, remainder: &Remainder<'_>) -> bool {
    const REFUSALS: &str = "no need to|no need for|hold off|don't want|do not want|don't need|do not need|don't|\
        do not|never|i'm not|we're not";
    let (message, deed) = (scene.message, &scene.profile.deed);
    if let Some((at, ..)) = remainder.request_verb(scene) {
        let mut before = message.tokens[..at].iter().rev().take(REACH).take_while(|token| !token.is_break());
        let last = before.find(|token| !token.is_padding());
        return last.is_some_and(|token| token.class == Class::Negation && token.word != "no")
            || message.phrase(at.wrapping_sub(3), "no need to|hold off on").is_some();
    }
    // Someone who no longer wants a thing does want the tool that removes it.
    let is_refused = |token: &Token| deed.is_named_by(token) || (!deed.undoes() && scene.names(token));
    let refused = message.phrase(message.skip(0, "i we please actually oh no ,").min(1), REFUSALS);
    let refused = message.phrase(0, REFUSALS).or(refused);
    refused.and_then(|end| message.tokens[end..].iter().find(|token| !token.is_padding())).is_some_and(is_refused)
}
