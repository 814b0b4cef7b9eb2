//! Turns features into log odds. Hand-set weights give a first opinion, and fitted trees correct it.

pub mod probes;
pub mod trees;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::features::Features;
use crate::scene::Scene;
use probes::Probes;
use trees::Forest;

/// What is judged, in the order of fitting. Each stage reads the judgements of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// That a candidate is a field's value, on its own evidence.
    Pair,
    /// The same of a candidate that was picked, given its rivals.
    Pick,
    /// That a tool is the one meant.
    Tool,
    /// That the tool and every value are right, and nothing was missed.
    Call,
}

/// A statement to be judged.
pub struct Claim<'a> {
    pub stage: Stage,
    /// The log odds before this stage.
    pub prior: f64,
    pub features: &'a Features,
    /// The values that it is about, by field name. Only fitting looks at them.
    #[cfg_attr(not(feature = "fitting"), expect(dead_code))]
    pub values: &'a dyn Fn() -> Vec<(String, Value)>,
}

/// Judges claims. Fitting puts its own in place of the one that ships.
pub trait Scorer {
    /// The log odds that `claim` is true.
    fn logit(&self, scene: &Scene<'_>, claim: &Claim<'_>) -> f64;

    /// What it reads from the model's vectors.
    fn probes(&self) -> &Probes;
}

/// All that fitting gives.
#[derive(Default, Deserialize, Serialize)]
pub struct Fitted {
    /// A forest for each stage, in order.
    pub forests: Vec<Forest>,
    pub probes: Probes,
}

impl Scorer for Fitted {
    fn logit(&self, _: &Scene<'_>, claim: &Claim<'_>) -> f64 {
        self.forests.get(claim.stage as usize).map_or(claim.prior, |forest| forest.logit(claim.prior, claim.features))
    }

    fn probes(&self) -> &Probes {
        &self.probes
    }
}

/// The forests for reading without the embedding model.
pub static PLAIN: LazyLock<Fitted> = LazyLock::new(|| parse(include_str!("plain.json")));
/// The forests for reading with it.
pub static EMBEDDED: LazyLock<Fitted> = LazyLock::new(|| parse(include_str!("embedded.json")));
/// The hand-set weights.
pub static MODELS: LazyLock<Models> = LazyLock::new(|| parse(include_str!("../weights.json")));

fn parse<T: Deserialize<'static>>(json: &'static str) -> T {
    serde_json::from_str(json).expect("the weights are valid")
}

/// The hand-set models.
#[derive(Deserialize)]
pub struct Models {
    /// That a candidate is a field's value.
    pub value: Model,
    /// That a tool is the one meant, before it is set against the others.
    pub tool: Model,
    /// That nothing the user said was missed.
    pub call: Model,
}

/// A bias, and a weight for some of the features. Only the trees read the others.
#[derive(Deserialize)]
pub struct Model {
    bias: f64,
    weights: HashMap<String, f64>,
}

impl Model {
    /// The log odds that `features` give.
    pub fn logit(&self, features: &Features) -> f64 {
        self.logit_without(features, &[])
    }

    /// The confidence that `features` give, from 0 to 1.
    pub fn confidence(&self, features: &Features) -> f64 {
        chance(self.logit(features))
    }

    /// The log odds that `features` give, leaving some out.
    pub fn logit_without(&self, features: &Features, left_out: &[&str]) -> f64 {
        let counted = features.iter().filter(|(name, _)| !left_out.contains(name));
        self.bias + counted.filter_map(|(name, amount)| Some(self.weights.get(name)? * amount)).sum::<f64>()
    }
}

/// The chance, from 0 to 1, that has these log odds.
pub fn chance(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// The confidence in each of several rivals, given that at most one is right.
pub fn shares(logits: &[f64]) -> Vec<f64> {
    let top = logits.iter().copied().fold(0.0, f64::max);
    let total = (-top).exp() + logits.iter().map(|logit| (logit - top).exp()).sum::<f64>();
    logits.iter().map(|logit| (logit - top).exp() / total).collect()
}
