//! The evidence that something the user said was missed.

use std::collections::HashSet;

use super::{Features, mood};
use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::{self, Class};
use crate::nouns;
use crate::profile::{FieldProfile, Role};
use crate::recognise::Shape;
use crate::scene::Scene;
use crate::tokens::Token;

/// The features of the call as a whole.
pub fn describe(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>) -> Features {
    // A required field that was missed gets asked for. Only an optional one is lost in silence.
    let is_known = |name: &str| scene.open.is_some_and(|open| open.known.contains_key(name));
    let is_spare =
        |(at, field): &(usize, &FieldProfile)| !field.required && !assignment.fills(*at) && !is_known(&field.name);
    let spare: Vec<&FieldProfile> = scene.fields().filter(is_spare).map(|(_, field)| field).collect();

    let mut features = Features::default();
    strays(scene, remainder, &spare, &mut features);
    unfilled(scene, assignment, remainder, &spare, &mut features);
    reservations(scene, remainder, &mut features);
    features.flag("lost_currency", loses_currency(scene, assignment));
    mood::describe(scene, remainder, &mut features);
    features
}

/// Words and values that nothing explains.
fn strays(scene: &Scene<'_>, remainder: &Remainder<'_>, spare: &[&FieldProfile], features: &mut Features) {
    let strays = remainder.strays(scene);
    let (acts, is_answer) = (!scene.profile.harmless, scene.asked_count() > 0);
    let takes_words = |role: Role| role.is_worded() || matches!(role, Role::Choice | Role::Boolean | Role::Json);
    let has_room = spare.iter().any(|field| takes_words(field.role));
    features.count("stray_words", strays);
    if acts {
        features.count(if is_answer { "stray_words_in_answer" } else { "stray_words_before_action" }, strays);
    }
    if has_room {
        features.count("stray_words_with_room", strays);
    }
    features.count("stray_values", remainder.values);
    features.count("ordinary_words", remainder.words().filter(|word| word.is_ordinary() && !scene.knows(word)).count());
    features.flag("foreign", remainder.words().any(Token::is_foreign));
    let requires_nothing = scene.profile.fields.iter().all(|field| !field.required);
    features.flag("acts_on_nothing_required", acts && has_room && !is_answer && requires_nothing);
}

/// Words about a field that got no value.
fn unfilled(
    scene: &Scene<'_>,
    assignment: &Assignment,
    remainder: &Remainder<'_>,
    spare: &[&FieldProfile],
    features: &mut Features,
) {
    let profile = scene.profile;
    let is_filled = |stem: &String| assignment.picks.iter().any(|pick| profile.fields[pick.field].label.contains(stem));
    let nouns =
        remainder.words().filter(|word| word.class == Class::Content && word.verb.is_none() && !word.is_ordinary());
    let meant = |stem| {
        std::iter::once(stem)
            .chain(nouns::kindred(stem).filter(|_| !profile.vocabulary.contains(stem)).collect::<Vec<_>>())
    };
    let said: HashSet<&String> =
        nouns.flat_map(|word| &word.stems).flat_map(meant).filter(|stem| !is_filled(stem)).collect();
    let (subject, other): (Vec<_>, Vec<_>) = said.into_iter().partition(|stem| profile.subject.contains(*stem));
    let is_label = |stem: &&String| spare.iter().any(|field| field.label.contains(stem));
    let is_hint = |stem: &&String| {
        let mut users = scene.fields().filter(|(_, field)| field.hints.contains(*stem)).peekable();
        users.peek().is_some() && users.all(|(at, field)| !field.required && !assignment.fills(at))
    };
    features.flag("unfilled_subject", subject.iter().any(is_label));
    features.flag("unfilled_labels", other.iter().any(is_label));
    features.flag("unfilled_hints", other.iter().any(is_hint));
}

/// Words that deny, postpone, doubt or widen the request.
fn reservations(scene: &Scene<'_>, remainder: &Remainder<'_>, features: &mut Features) {
    const POLITE: &str = "if possible|if you can|if you could|if you would|if that 's ok";
    let (message, harmless) = (scene.message, scene.profile.harmless);
    let is_own_noun = |at: usize, token: &Token| message.is(at, "hold") && scene.names(token);
    let is_apiece = |at: usize| {
        message.is(at, "each")
            && at > 0
            && message.tokens.get(at + 1).is_none_or(|next| next.is_break() || message.is(at + 1, "with and for at in"))
    };
    let is_condition = |&(at, token): &(usize, &Token)| {
        let is_excused = message.phrase(at, POLITE).is_some()
            || (harmless && scene.knows(token))
            || is_own_noun(at, token)
            || is_apiece(at);
        (token.class == Class::Condition
            || (token.word == "when" && token.class != Class::Filler && !token.opens_sentence))
            && !is_excused
    };
    let is_sweeping = |&(at, token): &(usize, &Token)| {
        token.word == "all" && message.tokens.get(at + 1).is_some_and(|next| next.class != Class::Mark)
    };
    features.flag("negation", remainder.has(Class::Negation));
    features.flag("hedge", remainder.has(Class::Hedge));
    features.flag("condition", remainder.tokens.iter().any(is_condition));
    features.flag("sweeping", !harmless && remainder.tokens.iter().any(is_sweeping));
}

/// Whether an amount names a currency that goes to no field, and that the tool doesn't assume.
fn loses_currency(scene: &Scene<'_>, assignment: &Assignment) -> bool {
    let words = assignment
        .picked()
        .filter(|one| one.shape == Shape::Money)
        .flat_map(|one| &scene.message.tokens[one.span.clone()]);
    let said: HashSet<&str> = words.filter_map(|token| english::currency_of(&token.word)).collect();
    if said.is_empty() || assignment.picked().any(|one| one.shape == Shape::Currency) {
        return said.len() > 1;
    }
    let declared: HashSet<&str> =
        scene.profile.vocabulary.iter().filter_map(|stem| english::currency_of(stem)).collect();
    let has_field = scene.profile.labels.contains("currency");
    // A tool that names no currency most likely counts in dollars.
    has_field || said.iter().any(|code| if declared.is_empty() { *code != "USD" } else { !declared.contains(code) })
}
