//! The evidence that something the user said was missed.

use super::Features;
use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::{Class, Verb, among, verb_of};
use crate::profile::Role;
use crate::scene::Scene;
use crate::tokens::Token;

/// The features of the call as a whole.
pub fn describe(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>) -> Features {
    let (message, profile) = (scene.message, scene.profile);
    let left = || remainder.tokens.iter().copied();
    let is_known = |name: &str| scene.open.is_some_and(|open| open.known.contains_key(name));
    let empty: Vec<_> =
        scene.fields().filter(|(at, f)| !assignment.fills(*at) && !is_known(&f.name)).map(|(_, f)| f).collect();
    let mut features = Features::default();

    let strays = remainder.strays(scene);
    let has_room = empty.iter().any(|field| {
        !field.required && (field.role.is_worded() || matches!(field.role, Role::Choice | Role::Boolean | Role::Json))
    });
    let is_answer = scene.asked_count() > 0;
    features.count("stray_words", strays);
    features.count("stray_words_before_action", if profile.harmless || is_answer { 0 } else { strays });
    features.count("stray_words_with_room", if has_room && !is_answer { strays } else { 0 });
    features.count("stray_values", remainder.values);

    let is_filled = |stem: &String| assignment.picks.iter().any(|pick| profile.fields[pick.field].label.contains(stem));
    let names_empty = |token: &Token| {
        let is_label = |stem| empty.iter().any(|field| !field.required && field.label.contains(stem));
        token.class == Class::Content
            && token.stems.iter().any(|s| is_label(s) && !is_filled(s) && !profile.subject.contains(s))
    };
    features.flag("unfilled_labels", left().any(|(_, token)| names_empty(token)));

    let is_polite = |at| message.phrase(at, "if possible|if you can|if you could|if you would|if that 's ok").is_some();
    let is_declared = |token: &Token| profile.harmless && scene.knows(token);
    features.flag("negation", remainder.has(Class::Negation));
    features.flag("condition", left().any(|(at, t)| t.class == Class::Condition && !is_polite(at) && !is_declared(t)));
    features.flag("hedge", remainder.has(Class::Hedge));
    features.flag("foreign", left().any(|(_, token)| token.is_foreign()));

    let verbs: Vec<_> = left().filter_map(|(at, token)| Some((at, token, token.verb?))).collect();
    let is_further = |&(at, token, verb): &(usize, &Token, Verb)| {
        let is_joined = message.is(at.wrapping_sub(1), "and then also");
        let is_same =
            (verb.is_harmless() && profile.harmless) || profile.labels.iter().any(|s| token.stems.contains(s));
        is_joined && !is_same
    };
    let is_other = |&(_, token, verb): &(usize, &Token, Verb)| {
        let is_light = among(&token.word, "make set get give put new looking start starting");
        let is_harmless = verb.is_harmless() && (profile.harmless || is_answer);
        let is_own = profile.verbs.contains(&verb) || scene.knows(token);
        let is_manner = is_answer && !verb.opposes(Verb::Start);
        !(is_light || is_harmless || is_own || is_manner)
    };
    features.flag("second_request", verbs.iter().skip(1).any(is_further));
    features.flag("other_verb", verbs.iter().any(is_other) && scene.open.is_none_or(|open| !open.asked.is_empty()));
    let is_past = |token: &Token| {
        token.word.ends_with("ed")
            && verb_of(token.word.trim_end_matches('d'))
                .or(verb_of(token.word.trim_end_matches("ed")))
                .is_some_and(|verb| profile.verbs.contains(&verb))
    };
    features.flag("reported", !profile.harmless && verbs.is_empty() && left().any(|(_, token)| is_past(token)));
    features
}
