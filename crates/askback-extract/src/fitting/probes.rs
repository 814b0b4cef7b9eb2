//! Fits the probes by logistic regression. The same cases always give the same weights.

use askback_core::value;

use super::Prepared;
use crate::embedder::Vector;
use crate::scorer::chance;
use crate::scorer::probes::{Probe, Probes};
use crate::tokens;

/// How many examples are drawn, however many there are.
const STEPS: usize = 300_000;
/// The size of the first step. It falls to nothing by the last.
const RATE: f32 = 0.5;
/// How hard the weights are pulled to zero, against the total weight of the examples.
const RIDGE: f32 = 1.0;

struct Example<'a> {
    vector: &'a Vector,
    truth: bool,
    weight: f32,
}

/// The probes that the cases of every fold but `left_out` give.
pub(super) fn fit(cases: &[Prepared<'_>], left_out: usize) -> Probes {
    let (mut value, mut opening, mut idle) = (Vec::new(), Vec::new(), Vec::new());
    for one in cases.iter().filter(|one| one.fold != left_out) {
        let Some((_, encoding)) = &one.sense else { continue };
        let (case, weight) = (&one.lesson.case, one.lesson.weight);
        let truth = case.tool.is_none() || (!case.asked.is_empty() && case.values.is_empty());
        idle.push(Example { vector: &encoding.whole, truth, weight });
        for (word, place) in encoding.words.iter().zip(places(one)).filter(|_| case.tool.is_some()) {
            value.push(Example { vector: &word.vector, truth: place.is_some(), weight });
            opening.extend(place.map(|place| Example { vector: &word.vector, truth: place == 0, weight }));
        }
    }
    Probes { value: regress(&value), opening: regress(&opening), idle: regress(&idle) }
}

/// For each token, its place in the labelled value that it is a word of.
fn places(one: &Prepared<'_>) -> Vec<Option<usize>> {
    let case = &one.lesson.case;
    let said = tokens::split(&case.message);
    let mut places = vec![None; said.len()];
    let items = case.values.values().flatten().flat_map(value::items);
    for words in items.map(|item| tokens::split(&value::text(item))).filter(|words| !words.is_empty()) {
        let start = said.windows(words.len()).position(|run| run.iter().zip(&words).all(|(a, b)| a.word == b.word));
        for step in start.map_or(0..0, |_| 0..words.len()) {
            places[start.unwrap_or(0) + step].get_or_insert(step);
        }
    }
    places
}

fn regress(examples: &[Example<'_>]) -> Probe {
    let Some(width) = examples.iter().map(|one| one.vector.parts().len()).max() else { return Probe::default() };
    let decay = RIDGE / examples.len() as f32;
    let mut probe = Probe { bias: 0.0, weights: vec![0.0; width] };
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..STEPS {
        let one = &examples[random.usize(..examples.len())];
        let rate = RATE * (1.0 - step as f32 / STEPS as f32);
        let slope = (chance(probe.logit(one.vector)) as f32 - f32::from(one.truth)) * one.weight;
        probe.bias -= rate * slope / width.isqrt() as f32;
        for (weight, part) in probe.weights.iter_mut().zip(one.vector.parts()) {
            *weight -= rate * (slope * part + decay * *weight);
        }
    }
    probe.weights.iter_mut().for_each(|weight| *weight = (*weight * 1000.0).round() / 1000.0);
    probe
}
