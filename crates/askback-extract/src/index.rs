//! Finds the few tools worth a closer look, however many there are.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use askback_core::toolset::Tool;

use crate::Reader;
use crate::english::{stems_of, words_of};
use crate::message::Message;
use crate::operations::{Operation, Request};
use crate::tokens::Token;

/// The most tools that are ranked.
const MOST_RANKED: usize = 8;
/// This many are always looked at. Others are too, if their score is within `NEAR` of the best.
const ALWAYS_LOOKED_AT: usize = 6;
const NEAR: f64 = 0.3;
/// How much a word counts in a tool's name, in its description or examples, and in its fields.
const NAME_WEIGHT: f64 = 3.0;
const DESCRIPTION_WEIGHT: f64 = 2.0;
const FIELD_WEIGHT: f64 = 1.0;
/// Keeps one common word from counting as a full match.
const LEAST_FULL_SCORE: f64 = 10.0;
/// The fit of an operation whose thing is named, and no more.
const FAIR_FIT: f64 = 4.0;
/// How an operation's fit and its score count towards each other.
const SCORE_PER_FIT: f64 = 0.3;
const FIT_PER_SCORE: f64 = 2.0;
/// Their fit has already said much of what reading them would.
const MOST_OPERATIONS_READ: usize = 4;
/// An operation that fits this much worse than another is not read.
const HOPELESS_FIT: f64 = 4.0;

pub struct Index {
    pub tools: Vec<Arc<Tool>>,
    /// For each stem, the tools that use it and how much it counts there.
    postings: HashMap<String, Vec<(usize, f64)>>,
    /// With a reader, the rough meaning of each tool.
    gists: Vec<Vec<f32>>,
    /// For each tool that is an imported operation, what sets it apart.
    operations: Vec<Option<Operation>>,
}

/// A tool that is worth a closer look.
pub struct Ranked<'a> {
    pub tool: &'a Tool,
    score: f64,
    /// If it is an imported operation, what its fit adds to its log odds.
    pub fit: Option<f64>,
}

impl Index {
    pub fn new(tools: Vec<Arc<Tool>>, reader: Option<&Reader>) -> Self {
        let mut postings: HashMap<String, Vec<(usize, f64)>> = HashMap::new();
        let mut gists = Vec::new();
        for (at, tool) in tools.iter().enumerate() {
            let labels = tool.fields.iter().flat_map(|field| field.options.iter().map(|option| &option.label));
            let of_fields = tool.fields.iter().map(|field| &field.name).chain(labels).map(|text| (text, FIELD_WEIGHT));
            let described = tool.examples.iter().chain([&tool.description]).map(|text| (text, DESCRIPTION_WEIGHT));
            // Where a stem comes up twice, the later and greater weight stands.
            let texts = of_fields.chain(described).chain([(&tool.title, NAME_WEIGHT), (&tool.name, NAME_WEIGHT)]);
            let weights: HashMap<_, _> =
                texts.flat_map(|(text, weight)| stems_of(text).into_iter().map(move |stem| (stem, weight))).collect();
            for (stem, weight) in weights {
                postings.entry(stem).or_default().push((at, weight));
            }
            let purpose = format!(
                "{} {} {}",
                words_of(tool.spoken_name()).join(" "),
                tool.spoken_description(),
                tool.examples.join(" ")
            );
            gists.extend(reader.map(|reader| reader.gist(&purpose)));
        }
        let operation = |tool: &Arc<Tool>| Some(Operation::new(tool, tool.purpose.as_ref()?, reader));
        Self { operations: tools.iter().map(operation).collect(), tools, postings, gists }
    }

    /// Whether some tool's name, description or examples have this word.
    pub fn names_a_tool(&self, token: &Token) -> bool {
        let mut users = token.stems.iter().filter_map(|stem| self.postings.get(stem)).flatten();
        (token.is_verb() || !token.is_padding()) && users.any(|(_, weight)| *weight >= DESCRIPTION_WEIGHT)
    }

    /// The tools to read `message` against.
    pub fn shortlist(&self, message: &Message<'_>, reader: Option<&Reader>) -> Vec<Ranked<'_>> {
        let ranked = self.rank(message, reader);
        let least = ranked.first().map_or(0.0, |best| best.score - NEAR);
        let best_fit = ranked.iter().filter_map(|one| one.fit).fold(f64::MIN, f64::max);
        let is_kept = |(place, one): &(usize, Ranked<'_>)| match one.fit {
            Some(fit) => *place < MOST_OPERATIONS_READ && fit >= best_fit - HOPELESS_FIT,
            None => *place < ALWAYS_LOOKED_AT || one.score >= least,
        };
        ranked.into_iter().enumerate().filter(is_kept).map(|(_, one)| one).collect()
    }

    /// The tools that share the most and the rarest words with `message` and are nearest to it in meaning, best first.
    pub fn rank(&self, message: &Message<'_>, reader: Option<&Reader>) -> Vec<Ranked<'_>> {
        let mut scores = vec![0.0; self.tools.len()];
        let mut seen = HashSet::new();
        let stems = message.tokens.iter().flat_map(|token| &token.stems).filter(|stem| seen.insert(*stem));
        for users in stems.filter_map(|stem| self.postings.get(stem)) {
            let rarity = (1.0 + self.tools.len() as f64 / users.len() as f64).ln();
            users.iter().for_each(|&(tool, weight)| scores[tool] += weight * rarity);
        }
        let full_score = scores.iter().copied().fold(LEAST_FULL_SCORE, f64::max);
        scores.iter_mut().for_each(|score| *score /= full_score);
        if let Some(said) = reader.map(|reader| reader.gist(message.text)) {
            for (score, gist) in scores.iter_mut().zip(&self.gists) {
                *score += f64::from(gist.iter().zip(&said).map(|(one, other)| one * other).sum::<f32>());
            }
        }
        let request = self.operations.iter().any(Option::is_some).then(|| Request::new(message, reader));
        let fits = self.operations.iter().map(|operation| Some(operation.as_ref()?.fit(request.as_ref()?) - FAIR_FIT));
        let rank = |((tool, score), fit): ((_, f64), Option<f64>)| Ranked {
            tool: Arc::as_ref(tool),
            score: score + fit.unwrap_or(0.0) * SCORE_PER_FIT,
            fit: fit.map(|fit| fit + (score - 1.0) * FIT_PER_SCORE),
        };
        let mut ranked: Vec<_> = self.tools.iter().zip(scores).zip(fits).map(rank).collect();
        ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
        ranked.truncate(MOST_RANKED);
        ranked
    }
}
