//! The evidence that a message asks for a tool.

use std::collections::HashSet;

use super::{Features, intent, mood};
use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::{Class, Verb, among};
use crate::nouns;
use crate::recognise::Shape;
use crate::scene::Scene;

/// The features by which the words rule a tool out.
pub const REFUSALS: &[&str] = &["forbidden", "verb_opposes", "reversed", "done_already", "supposed"];

/// The features of the scene's tool, among `tools` in all.
pub fn describe(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>, tools: usize) -> Features {
    let (message, profile) = (scene.message, scene.profile);
    let mut features = Features::default();

    // Words inside a value say little about the tool, unless the value is only a guess.
    let guessed = assignment.picked().filter(|one| matches!(one.shape, Shape::Phrase | Shape::Choice | Shape::Boolean));
    let outside = remainder
        .tokens
        .iter()
        .map(|(_, token)| *token)
        .chain(guessed.flat_map(|one| &message.tokens[one.span.clone()]));
    let said: HashSet<&String> =
        outside.filter(|t| t.class != Class::Filler || t.word == "new").flat_map(|t| &t.stems).collect();
    let verb = remainder.request_verb(scene);
    let is_asked = verb.is_some_and(|(at, ..)| scene.is_asked_at(at));
    let (actions, objects): (Vec<_>, Vec<_>) = profile.nouns.iter().partition(|stem| profile.deed.stems.contains(stem));
    let is_action_said = actions.iter().any(|stem| said.contains(stem));
    // A name that is only a verb is said by any verb that means the same.
    let named = match objects.len() {
        0 => usize::from(!actions.is_empty() && (is_action_said || is_asked)),
        _ => objects.iter().filter(|stem| said.contains(*stem)).count(),
    };
    let subject = said.iter().filter(|stem| profile.subject.contains(**stem) && !profile.nouns.contains(stem)).count();
    let known = said.iter().filter(|stem| profile.vocabulary.contains(**stem)).count();
    let overlap =
        |example: &HashSet<String>| share(example.iter().filter(|stem| said.contains(stem)).count(), example.len());
    let example = profile.examples.iter().map(overlap).fold(0.0, f64::max);
    features.amount("name_share", share(named, objects.len()));
    features.flag("name_said", named > 0);
    let is_kindred = |stem: &String| !said.contains(stem) && nouns::kindred(stem).any(|other| said.contains(other));
    let kindred = profile.nouns.iter().any(is_kindred);
    features.flag("kindred_said", kindred);
    features.flag("action_said", is_action_said && !objects.is_empty());
    features.count("subject_words", subject);
    features.count("other_words", known.saturating_sub(named + subject));
    features.amount("example_share", example);
    features.flag("only_tool", tools == 1);

    let sure: Vec<_> = assignment.picks.iter().filter(|pick| pick.confidence() > 0.5).collect();
    let closed = sure.iter().filter(|pick| assignment.candidates[pick.candidate].shape == Shape::Choice).count();
    let required = scene.fields().filter(|(_, field)| field.required).count();
    let content = message.tokens.iter().filter(|token| token.class == Class::Content).count();
    features.count("values", sure.len());
    features.flag("closed_values", closed > 0);
    features.amount(
        "required_share",
        if required == 0 {
            1.0
        } else {
            share(sure.iter().filter(|pick| profile.fields[pick.field].required).count(), required)
        },
    );
    features.amount("explained_share", share(content.saturating_sub(remainder.strays(scene)), content));

    let is_said = message.tokens.iter().any(|token| profile.deed.is_named_by(token));
    let agrees = verb.is_some_and(|(_, token, verb)| {
        // "Turn on" shares its verb with "turn off", and "book it" its stem with "cancel a booking".
        let is_own_word = token.stems.iter().any(|stem| profile.subject.contains(stem))
            && !(profile.deed.is_opposed_by(token)
                && (profile.deed.is_named_by(token) || (profile.deed.undoes() && !is_said)));
        is_asked
            || is_own_word
            || profile.deed.families.iter().any(|own| *own == verb || (own.is_harmless() && verb.is_harmless()))
    });
    if let Some((_, token, _)) = verb {
        let is_light = among(&token.word, if profile.harmless { "get give new" } else { "get give new make set" });
        // "Loan it" is no request to renew a loan.
        let is_noun = token.stems.iter().any(|stem| objects.contains(&stem)) && !is_asked;
        features.flag(
            "verb_is_its_noun",
            is_noun && !profile.deed.families.contains(&Verb::Create) && !profile.deed.families.is_empty(),
        );
        features.flag("verb_agrees", agrees);
        features.flag("verb_means_it", is_asked && !profile.harmless);
        features.flag("verb_is_own", profile.deed.is_named_by(token) && !profile.harmless);
        features.flag("verb_differs", !agrees && !is_light && !profile.deed.families.is_empty());
        features.flag("verb_opposes", !agrees && profile.deed.is_opposed_by(token));
    }

    features.flag("undoes_unasked", profile.deed.undoes() && !agrees && !is_said && example == 0.0);
    intent::describe(scene, remainder, &mut features);
    let acts = !profile.harmless && !profile.deed.families.is_empty();
    let looks = verb
        .is_some_and(|(_, token, verb)| verb == Verb::Look && !agrees && token.word != "get" && token.word != "give");
    features.flag("looks_without_verb", profile.harmless && verb.is_none());
    features.flag(
        "asks_about_action",
        acts && (mood::is_question(message, 0) || (looks && profile.deed.families.contains(&Verb::Create))),
    );
    features.flag("nothing_shared", known == 0 && !kindred && named == 0 && closed == 0 && example == 0.0);
    features
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
