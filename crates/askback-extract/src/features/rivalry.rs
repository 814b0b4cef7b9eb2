//! The evidence for a tool that only the trees read: plain facts, and its lead over the other tools.

use super::{Features, call, likeness, mood};
use crate::account::Remainder;
use crate::assign::Assignment;
use crate::pick::Pick;
use crate::scene::Scene;

/// Each feature that is compared between tools, and the name of a tool's lead in it.
const COMPARED: [(&str, &str); 11] = [
    ("by_rules", "by_rules_lead"),
    ("name_share", "name_share_lead"),
    ("value_mass", "value_mass_lead"),
    ("verb_agrees", "verb_agrees_lead"),
    ("explained_share", "explained_share_lead"),
    ("like_description", "like_description_lead"),
    ("like_name", "like_name_lead"),
    ("request_like_description", "request_like_description_lead"),
    ("word_like_name", "word_like_name_lead"),
    ("verb_like_name", "verb_like_name_lead"),
    ("like_fields", "like_fields_lead"),
];

/// Adds the facts about one tool.
pub fn outline(scene: &Scene<'_>, assignment: &Assignment, remainder: &Remainder<'_>, features: &mut Features) {
    let missing = scene.fields().filter(|(at, field)| field.required && !assignment.fills(*at));
    features.amount("value_mass", assignment.picks.iter().map(Pick::chance).sum());
    features.count("missing", missing.count());
    features.amount("strays", remainder.strays(scene) as f64);
    features.amount("tokens", scene.message.tokens.len() as f64);
    features.flag("harmless", scene.profile.harmless);
    features.flag("opens_as_question", mood::is_question(scene.message, 0));
    features.flag("no_verb", remainder.verbs().next().is_none());
    features.flag(
        "later_verb_agrees",
        remainder.verbs().skip(1).any(|(.., verb)| scene.profile.deed.families.contains(&verb)),
    );
    call::describe(scene, assignment, remainder).iter().for_each(|(name, amount)| features.amount(name, amount));
    likeness::of_tool(scene, remainder, features);
}

/// Adds each tool's lead over the best of the others.
pub fn compare(tools: &mut [&mut Features]) {
    for (name, lead) in COMPARED {
        let amounts: Vec<f64> = tools.iter().map(|features| features.get(name)).collect();
        for (at, features) in tools.iter_mut().enumerate() {
            let others = amounts.iter().enumerate().filter(|(other, _)| *other != at).map(|(_, amount)| *amount);
            features.amount(lead, amounts[at] - others.reduce(f64::max).unwrap_or(0.0));
        }
    }
}
