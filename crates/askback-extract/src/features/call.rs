//! The evidence that something the user said was missed.

use std::collections::HashSet;

use super::Features;
use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::{self, Class, Verb, among, verb_of};
use crate::profile::Role;
use crate::recognise::Shape;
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
    features.count("stray_words_with_room", if has_room { strays } else { 0 });
    features.count("ordinary_words", left().filter(|(_, token)| token.is_ordinary() && !scene.knows(token)).count());
    // No required field will catch what was missed.
    features.flag(
        "acts_on_nothing_required",
        !profile.harmless && has_room && !is_answer && profile.fields.iter().all(|field| !field.required),
    );
    features.count("stray_words_in_answer", if is_answer && !profile.harmless { strays } else { 0 });
    features.count("stray_values", remainder.values);

    let is_filled = |stem: &String| assignment.picks.iter().any(|pick| profile.fields[pick.field].label.contains(stem));
    let said = || {
        left()
            .filter(|(_, t)| t.class == Class::Content && t.verb.is_none() && !t.is_ordinary())
            .flat_map(|(_, t)| &t.stems)
            .filter(|stem| !is_filled(stem))
    };
    let is_label = |stem: &String| empty.iter().any(|field| !field.required && field.label.contains(stem));
    let is_hint = |stem: &String| {
        let mut users = scene.fields().filter(|(_, field)| field.hints.contains(stem)).peekable();
        users.peek().is_some() && users.all(|(at, field)| !field.required && !assignment.fills(at))
    };
    features.flag("unfilled_labels", said().any(|stem| is_label(stem) && !profile.subject.contains(stem)));
    features.flag("unfilled_subject", said().any(|stem| is_label(stem) && profile.subject.contains(stem)));
    features.flag("unfilled_hints", said().any(|stem| is_hint(stem) && !profile.subject.contains(stem)));

    let is_polite = |at| message.phrase(at, "if possible|if you can|if you could|if you would|if that 's ok").is_some();
    let is_declared = |token: &Token| profile.harmless && scene.knows(token);
    features.flag("negation", remainder.has(Class::Negation));
    features.flag(
        "condition",
        left().any(|(at, t)| {
            (t.class == Class::Condition || (t.word == "when" && !t.opens_sentence))
                && !is_polite(at)
                && !is_declared(t)
        }),
    );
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
        let is_own = profile.verbs.contains(&verb) || scene.knows(token) || scene.exemplifies(token);
        let is_manner = is_answer && !verb.opposes(Verb::Start);
        !(is_light || is_harmless || is_own || is_manner)
    };
    let is_akin = |&(_, token, verb): &(usize, &Token, Verb)| {
        let is_same = scene.knows(token)
            || scene.exemplifies(token)
            || english::same_verbs(&token.word).any(|same| profile.subject.contains(&english::stem(same)));
        profile.verbs.contains(&verb) && !is_same
    };
    features.flag("akin_verb", !profile.harmless && scene.open.is_none() && verbs.first().is_some_and(is_akin));
    features.flag(
        "sweeping",
        !profile.harmless
            && left().any(|(at, token)| {
                token.word == "all" && message.tokens.get(at + 1).is_some_and(|next| next.class != Class::Mark)
            }),
    );
    features.flag("lost_currency", loses_currency(scene, assignment));
    features.flag("second_request", verbs.iter().skip(1).any(is_further));
    features.flag("other_verb", verbs.iter().any(is_other) && scene.open.is_none_or(|open| !open.asked.is_empty()));
    let is_past = |token: &Token| {
        token.word.ends_with("ed")
            && verb_of(token.word.trim_end_matches('d'))
                .or(verb_of(token.word.trim_end_matches("ed")))
                .is_some_and(|verb| profile.verbs.contains(&verb))
    };
    features.flag("reported", !profile.harmless && verbs.is_empty() && left().any(|(_, token)| is_past(token)));
    let is_announced = |at: usize| {
        message.is(at.wrapping_sub(1), "i'll we'll") || message.phrase(at.wrapping_sub(2), "i will|we will").is_some()
    };
    features.flag(
        "reported",
        !profile.harmless && scene.open.is_none() && verbs.first().is_some_and(|&(at, ..)| is_announced(at)),
    );
    features.flag("existing_object", scene.open.is_none() && adds_to_existing(scene, remainder));
    let is_wish = |token: &Token| among(&token.word, "want wanna need like please pls can could would let i'd help");
    let commands = left()
        .find(|(_, token)| token.class != Class::Filler && token.class != Class::Mark)
        .is_some_and(|(_, token)| scene.knows(token) || scene.exemplifies(token));
    let is_request = !verbs.is_empty() || commands || left().any(|(_, token)| is_wish(token));
    features.flag("no_request", !profile.harmless && scene.open.is_none() && !is_request);
    features.flag(
        "question",
        !profile.harmless && left().any(|(at, token)| token.opens_sentence && super::tool::is_question(message, at)),
    );
    features
}

/// Whether an amount names a currency that goes to no field, and that the tool doesn't assume.
fn loses_currency(scene: &Scene<'_>, assignment: &Assignment) -> bool {
    let picked = || assignment.picks.iter().map(|pick| &assignment.candidates[pick.candidate]);
    let words =
        picked().filter(|one| one.shape == Shape::Money).flat_map(|one| &scene.message.tokens[one.span.clone()]);
    let said: HashSet<&str> = words.filter_map(|token| english::currency_of(&token.word)).collect();
    if said.is_empty() || picked().any(|one| one.shape == Shape::Currency) {
        return said.len() > 1;
    }
    let declared: HashSet<&str> =
        scene.profile.vocabulary.iter().filter_map(|stem| english::currency_of(stem)).collect();
    let has_field = scene.profile.labels.contains("currency");
    // A tool that names no currency most likely counts in dollars.
    has_field || said.iter().any(|code| if declared.is_empty() { *code != "USD" } else { !declared.contains(code) })
}

/// Whether what the tool would create is spoken of as already there: "add a note *to customer* Oakline".
fn adds_to_existing(scene: &Scene<'_>, remainder: &Remainder<'_>) -> bool {
    const PREPOSITIONS: &str = "to of for on from";
    let (message, profile) = (scene.message, scene.profile);
    let creates = profile.verbs.contains(&Verb::Create)
        && !english::words_of(&profile.name).iter().any(|word| among(word, PREPOSITIONS));
    let mut mentions =
        remainder.tokens.iter().filter(|(_, token)| token.stems.iter().any(|stem| profile.nouns.contains(stem)));
    creates
        && mentions.next().is_some_and(|&(at, token)| {
            let steps = if message.is(at.wrapping_sub(1), "the our my this that") { 2 } else { 1 };
            among(message.back(at, steps), PREPOSITIONS) && !token.word.ends_with('s') && token.verb.is_none()
        })
}
