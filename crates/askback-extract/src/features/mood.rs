//! The evidence that a message isn't a plain request for this one action: a question, a report, or a second request.

use super::Features;
use crate::account::Remainder;
use crate::english::{self, Class, Verb, among};
use crate::scene::{Message, Scene};
use crate::thesaurus::Senses;
use crate::tokens::Token;

/// A verb outside every value, with its position.
type Used<'a> = (usize, &'a Token, Verb);

/// Adds to the features of the call.
pub fn describe(scene: &Scene<'_>, remainder: &Remainder<'_>, features: &mut Features) {
    let verbs: Vec<Used<'_>> = remainder.verbs().collect();
    let is_review = scene.open.is_some_and(|open| open.asked.is_empty());
    features.flag("second_request", verbs.iter().skip(1).any(|used| is_further(scene, used)));
    features.flag("other_verb", !is_review && verbs.iter().any(|used| is_other(scene, used)));
    if scene.profile.harmless {
        return;
    }
    let asks = |&(at, token): &(usize, &Token)| token.opens_sentence && is_question(scene.message, at);
    features.flag("question", remainder.tokens.iter().any(asks));
    if scene.open.is_none() {
        features.flag("akin_verb", verbs.first().is_some_and(|used| is_akin(scene, used)));
        features.flag("reported", is_reported(scene, remainder, verbs.first()));
        features.flag("no_request", verbs.is_empty() && !is_wished(scene, remainder));
        features.flag("existing_object", adds_to_existing(scene, remainder));
    }
}

/// Whether the sentence at `at` asks for facts or advice. "Can you" and "would you" are requests.
pub fn is_question(message: &Message<'_>, at: usize) -> bool {
    let start = message.skip(at, "hi hello hey so and but ok okay ,");
    let is_suggestion =
        message.phrase(start, "how about|what about|why don't|is it possible|do you mind|should be").is_some();

    let is_inverted = message.is(start, "do have") && message.is(start + 1, "we i you they");
    let opens = message.is(start, "what whats who whose which when where why how did does is are was were has should");
    let is_general = message.phrase(start, "can a|can an|explain").is_some()
        || (message.is(start, "would") && !message.is(start + 1, "you u it like love"));
    (opens || is_inverted || is_general) && !is_suggestion
}

/// "... *and delete* it".
fn is_further(scene: &Scene<'_>, &(at, token, verb): &Used<'_>) -> bool {
    let names_field = token.stems.iter().any(|stem| scene.profile.labels.contains(stem));
    let is_same = names_field || (verb.is_harmless() && scene.profile.harmless);
    scene.message.is(at.wrapping_sub(1), "and then also") && !is_same
}

/// A verb for something that the tool doesn't do.
fn is_other(scene: &Scene<'_>, &(at, token, verb): &Used<'_>) -> bool {
    let is_light = among(&token.word, "make set get give put new looking start starting");
    let is_own = scene.profile.deed.families.contains(&verb)
        || scene.is_asked_at(at)
        || scene.knows(token)
        || scene.exemplifies(token);
    let is_manner = scene.asked_count() > 0 && !verb.opposes(Verb::Start);
    !(is_light || is_own || is_manner || (verb.is_harmless() && scene.profile.harmless))
}

/// A verb of the tool's family that doesn't mean quite what the tool does.
fn is_akin(scene: &Scene<'_>, &(at, token, verb): &Used<'_>) -> bool {
    let is_same = scene.knows(token) || scene.exemplifies(token) || scene.is_asked_at(at);
    scene.profile.deed.families.contains(&verb) && !is_same
}

/// "I added", "I will add": the speaker does it, and asks for nothing.
fn is_reported(scene: &Scene<'_>, remainder: &Remainder<'_>, verb: Option<&Used<'_>>) -> bool {
    let message = scene.message;
    let is_own = |base: &str| english::verb_of(base).is_some_and(|verb| scene.profile.deed.families.contains(&verb));
    let is_past =
        |token: &Token| token.word.strip_suffix("ed").is_some_and(|base| is_own(base) || is_own(&format!("{base}e")));
    match verb {
        Some(&(at, ..)) => {
            message.is(at.wrapping_sub(1), "i'll we'll")
                || message.phrase(at.wrapping_sub(2), "i will|we will").is_some()
        }
        None => remainder.words().any(is_past),
    }
}

/// Whether a message with no familiar verb still asks: by a word of wishing, or by opening on the tool's own word.
fn is_wished(scene: &Scene<'_>, remainder: &Remainder<'_>) -> bool {
    let (message, deed) = (scene.message, &scene.profile.deed);
    // To want a thing is not to want it gone.
    if deed.undoes() && !remainder.words().any(|token| deed.is_named_by(token) || scene.exemplifies(token)) {
        return false;
    }
    let opening = remainder.words().find(|token| !matches!(token.class, Class::Filler | Class::Mark));
    message.phrase(0, "have the|have a|have someone").is_some()
        || opening.is_some_and(|token| scene.knows(token) || scene.is_kindred(token) || scene.exemplifies(token))
        || remainder
            .words()
            .any(|token| among(&token.word, "want wanna need like please pls can could would let i'd help"))
}

/// Whether what the tool would create is spoken of as already there: "add a note *to customer* Oakline".
fn adds_to_existing(scene: &Scene<'_>, remainder: &Remainder<'_>) -> bool {
    const PREPOSITIONS: &str = "to of for on from";
    let (message, profile) = (scene.message, scene.profile);
    let has_preposition = english::words_of(&profile.name).iter().any(|word| among(word, PREPOSITIONS));
    let mention =
        remainder.tokens.iter().find(|(_, token)| token.stems.iter().any(|stem| profile.nouns.contains(stem)));
    let is_existing = |&(at, token): &(usize, &Token)| {
        let steps = if message.is(at.wrapping_sub(1), "the our my this that") { 2 } else { 1 };
        // Nothing is spoken of as there in "turn *on* alerts" or "2 litres *of* fuel".
        let leader = message.tokens.get(at.wrapping_sub(steps + 1));
        let is_bound = leader.is_some_and(|leader| {
            english::unit_of(&leader.word).is_some() || leader.senses.meets(Senses::of("enable"))
        });
        among(message.back(at, steps), PREPOSITIONS) && !is_bound && !token.word.ends_with('s') && token.verb.is_none()
    };
    profile.deed.families.contains(&Verb::Create) && !has_preposition && mention.is_some_and(is_existing)
}
