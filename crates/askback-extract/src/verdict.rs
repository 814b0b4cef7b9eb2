//! The confidence in a whole call: what the trees think of it, held down by the rules that no fit may overrule.

use crate::account::Remainder;
use crate::assign::Assignment;
use crate::english::Class;
use crate::features::{self, Features, likeness};
use crate::pick::Pick;
use crate::profile::Role;
use crate::recognise::Shape;
use crate::scene::Scene;
use crate::scorer::{Claim, MODELS, Stage, chance};
use crate::vagueness;

/// The log odds taken off the fitted chance. At the default threshold, a call then runs when nearly sure.
const CAUTION: f64 = 0.95;
/// The log odds added instead where the hand-set weights leave no doubt, so that only a strong objection counts.
const PLAIN_CREDIT: f64 = 0.6;

/// The doubts that the trees may overrule. Every other one holds whatever they say.
const NEGOTIABLE: &[&str] = &[
    "stray_words",
    "stray_words_before_action",
    "stray_words_with_room",
    "stray_words_in_answer",
    "ordinary_words",
    "unfilled_subject",
    "unfilled_hints",
    "acts_on_nothing_required",
];
/// Those that they may also overrule for a tool that only reads.
const NEGOTIABLE_IF_HARMLESS: &[&str] = &["stray_values", "other_verb", "condition"];

/// The features of the least likely value that are also features of the call.
const OF_WEAKEST: &[&str] = &[
    "length",
    "value_least",
    "like_person",
    "like_place",
    "like_firm",
    "like_talk",
    "like_field",
    "sort_agrees",
    "rarest",
    "padding_share",
    "required",
];

/// That the tool and every value are right and nothing was missed, given the confidence in the `tool` alone.
pub fn confidence(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>, tool: f64) -> f64 {
    let mut features = features::call::describe(scene, assignment, remainder);
    let prior = MODELS.call.logit(&features);
    if !scene.is_familiar() {
        return tool * chance(prior);
    }
    let negotiable = [NEGOTIABLE, if scene.profile.harmless { NEGOTIABLE_IF_HARMLESS } else { &[] }].concat();
    let trailing = strays_in_request(scene, remainder);
    features.flag("stray_in_request", !scene.profile.harmless && trailing > 0);
    features.count("strays_after_verb", trailing);
    features.flag("harmless", scene.profile.harmless);
    features.flag("verb_means_it", scene.message.verb.is_some_and(|(at, _)| scene.is_asked_at(at)));
    let ceiling = chance(MODELS.call.logit_without(&features, &negotiable)).min(tool);
    features.amount("tool_chance", tool);
    features.flag("plain", assignment.is_plain);
    of_values(scene, assignment, remainder, &mut features);
    of_leftovers(scene, remainder, &mut features);
    let values = || assignment.picks.iter().map(|pick| pick.entry(scene, &assignment.candidates)).collect();
    let claim = Claim { stage: Stage::Call, prior, features: &features, values: &values };
    // Any words at all explain themselves as a name, so in an answer that earns no credit.
    let is_bare = scene.open.is_some() && features.has("unmarked_values") && scene.meanings().is_some();
    let leeway = match (assignment.is_plain, is_bare) {
        (true, false) => PLAIN_CREDIT,
        (true, true) => 0.0,
        (false, _) => -CAUTION,
    };
    chance(scene.judge(&claim) + leeway).min(ceiling)
}

/// How many unexplained words follow the request's verb in its own clause, where they can't be mere small talk.
fn strays_in_request(scene: &Scene<'_>, remainder: &Remainder<'_>) -> usize {
    const SUBJECTS: &str = "i i'm i've we we're we've he she they they're they've it";
    let message = scene.message;
    let Some((verb, _)) = message.verb.filter(|_| scene.open.is_none()) else { return 0 };
    let verb = remainder.verbs().next().map_or(verb, |(at, ..)| at);
    // ", she has moved away" gives a reason, but ", it should be red" goes on with the request.
    let opens_reason = |at: usize| {
        let is_wish = (at + 2..at + 4).any(|next| message.is(next, "want wants need needs should must like only to"));
        message.is(at, "because") || (message.is(at, ", ; - — as since") && message.is(at + 1, SUBJECTS) && !is_wish)
    };
    let end = (verb + 1..message.tokens.len()).find(|&at| message.tokens[at].opens_sentence || opens_reason(at));
    let clause = verb + 1..end.unwrap_or(message.tokens.len());
    let tokens = remainder.tokens.iter().filter(|(at, _)| clause.contains(at)).copied().collect();
    Remainder { tokens, values: 0 }.strays(scene)
}

fn of_values(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>, features: &mut Features) {
    let empty: Vec<usize> = scene.fields().map(|(at, _)| at).filter(|at| !assignment.fills(*at)).collect();
    let chances = || assignment.picks.iter().map(Pick::chance);
    let is_needed = |at: &&usize| {
        let field = &scene.profile.fields[**at];
        if scene.asked_count() > 0 { scene.asked(field).is_some() } else { field.required }
    };
    features.amount("weakest_value", chances().fold(1.0, f64::min));
    features.amount("all_values", chances().product());
    features.amount("passed_over", assignment.passed_over);
    features.amount("values_and_rest", chances().product::<f64>() * (1.0 - assignment.passed_over));
    features.count("values", assignment.picks.len());
    let is_prose = |pick: &&Pick| scene.profile.fields[pick.field].role == Role::Prose;
    features.flag("prose_value", assignment.picks.iter().any(|pick| is_prose(&pick)));
    let is_unmarked = |pick: &&Pick| {
        !is_prose(pick)
            && matches!(assignment.candidates[pick.candidate].shape, Shape::Phrase | Shape::Whole | Shape::Clause)
    };
    features.count("unmarked_values", assignment.picks.iter().filter(is_unmarked).count());
    let is_proper = |pick: &&Pick| vagueness::takes_proper_name(&scene.profile.fields[pick.field]);
    features.flag("unmarked_name", assignment.picks.iter().filter(is_unmarked).any(|pick| is_proper(&pick)));
    for name in OF_WEAKEST {
        features.amount(name, assignment.weakest.get(name));
    }
    features.amount("second_opinion", assignment.second_opinion);
    features.count("spare_fields", empty.iter().filter(|at| !scene.profile.fields[**at].required).count());
    features.amount("empty_fields", empty.len() as f64);
    features.count("needed_fields", empty.iter().filter(is_needed).count());
    features.count("fields_asked", scene.asked_count());
    likeness::of_leftovers(scene, remainder, &empty, features);
}

fn of_leftovers(scene: &Scene<'_>, remainder: &Remainder<'_>, features: &mut Features) {
    let tokens = &scene.message.tokens;
    let content = || remainder.words().filter(|token| token.class == Class::Content);
    features.amount("tokens", tokens.len() as f64);
    features.count("sentences", tokens.iter().filter(|token| token.opens_sentence).count());
    features.amount("left_content", content().filter(|token| !scene.names(token)).count() as f64);
    features.count("left_capitals", content().filter(|token| token.is_name()).count());
    features.count("left_numbers", content().filter(|token| token.is_numeric()).count());
}
