//! Turns features into confidences, with logistic models whose weights are in `weights.json`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::features::Features;

/// The three models.
#[derive(Deserialize)]
pub struct Models {
    /// That a candidate is a field's value.
    pub value: Model,
    /// That a tool is the one meant, before it is set against the others.
    pub tool: Model,
    /// That nothing the user said was missed.
    pub call: Model,
}

/// A bias, and a weight for each feature.
#[derive(Deserialize)]
pub struct Model {
    bias: f64,
    weights: HashMap<String, f64>,
}

/// The models that ship with askback.
pub static MODELS: LazyLock<Models> =
    LazyLock::new(|| serde_json::from_str(include_str!("weights.json")).expect("the weights are valid"));

impl Model {
    /// The log odds that `features` give.
    pub fn logit(&self, features: &Features) -> f64 {
        let term = |(name, amount): (&str, f64)| {
            debug_assert!(self.weights.contains_key(name), "`{name}` has no weight");
            self.weights.get(name).map_or(0.0, |weight| weight * amount)
        };
        self.bias + features.iter().map(term).sum::<f64>()
    }

    /// The confidence that `features` give, from 0 to 1.
    pub fn confidence(&self, features: &Features) -> f64 {
        1.0 / (1.0 + (-self.logit(features)).exp())
    }
}

/// The confidence in each of several rivals, given that at most one is right.
pub fn shares(logits: &[f64]) -> Vec<f64> {
    let top = logits.iter().copied().fold(0.0, f64::max);
    let total = (-top).exp() + logits.iter().map(|logit| (logit - top).exp()).sum::<f64>();
    logits.iter().map(|logit| (logit - top).exp() / total).collect()
}
