//! Finds the few tools worth a closer look, however many there are.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use askback_core::toolset::Tool;

use crate::english::stems_of;
use crate::profile::Profile;
use crate::scene::Message;

/// How many tools a message is read against.
const SHORTLIST: usize = 8;
/// With the model, this many of them are chosen by meaning instead, from so many runners-up.
const BY_MEANING: usize = 2;
const RUNNERS_UP: usize = 26;

/// Every tool's profile, and for each stem the tools that use it.
pub struct Index {
    profiles: Vec<Profile>,
    postings: HashMap<String, Vec<(usize, f64)>>,
}

impl Index {
    pub fn new(tools: Vec<Arc<Tool>>) -> Self {
        let profiles: Vec<Profile> = tools.into_iter().map(|tool| Profile::new(&tool)).collect();
        let mut postings: HashMap<String, Vec<(usize, f64)>> = HashMap::new();
        for (at, profile) in profiles.iter().enumerate() {
            let options = profile.fields.iter().flat_map(|field| &field.options).flat_map(|o| stems_of(&o.label));
            let mut weights: HashMap<String, f64> = options.map(|stem| (stem, 1.0)).collect();
            weights.extend(profile.vocabulary.iter().chain(&profile.kindred).map(|stem| (stem.clone(), 1.0)));
            weights.extend(profile.subject.iter().chain(profile.examples.iter().flatten()).map(|s| (s.clone(), 2.0)));
            weights.extend(profile.nouns.iter().map(|stem| (stem.clone(), 4.0)));
            for (stem, weight) in weights {
                postings.entry(stem).or_default().push((at, weight));
            }
        }
        Self { profiles, postings }
    }

    /// How many tools there are.
    pub fn size(&self) -> usize {
        self.profiles.len()
    }

    /// The tools that share the most and the rarest words with `message`.
    pub fn shortlist(&self, message: &Message<'_>) -> Vec<&Profile> {
        let mut scores = vec![0.0; self.profiles.len()];
        let mut seen = HashSet::new();
        let stems = message.tokens.iter().flat_map(|token| &token.stems).filter(|stem| seen.insert(*stem));
        for users in stems.filter_map(|stem| self.postings.get(stem)) {
            let rarity = (1.0 + self.profiles.len() as f64 / users.len() as f64).ln();
            users.iter().for_each(|&(tool, weight)| scores[tool] += weight * rarity);
        }

        let bonus = |profile: &Profile| {
            let Some((at, verb)) = message.verb else { return 0.0 };
            f64::from(profile.deed.families.contains(&verb)) + f64::from(profile.deed.is_asked_by(&message.tokens[at]))
        };
        let score =
            |p: &Profile, words: f64| if p.quoted_by(&message.tokens) > 0 { f64::MAX } else { words + bonus(p) };
        let mut ranked: Vec<_> = self.profiles.iter().zip(scores).map(|(p, words)| (p, score(p, words))).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        if let Some(sense) = message.sense.as_ref().filter(|_| ranked.len() > SHORTLIST) {
            ranked.truncate(SHORTLIST - BY_MEANING + RUNNERS_UP);
            let rest = &mut ranked[SHORTLIST - BY_MEANING..];
            for (profile, score) in rest.iter_mut() {
                *score = sense.model.meaning(&profile.purpose).likeness(&sense.encoding.whole);
            }
            rest.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        ranked.into_iter().take(SHORTLIST).map(|(profile, _)| profile).collect()
    }
}
