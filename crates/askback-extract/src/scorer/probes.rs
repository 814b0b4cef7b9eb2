//! Linear readings of the embedding model's vectors, which the trees take as features.

use serde::{Deserialize, Serialize};

use crate::embedder::Vector;

/// What is read from the vectors. Without the model, every probe is empty.
#[derive(Default, Deserialize, Serialize)]
pub struct Probes {
    /// That a word, in its context, is part of a value.
    pub value: Probe,
    /// That a word is the first of a value.
    pub opening: Probe,
    /// That a whole message asks for nothing and answers nothing.
    pub idle: Probe,
}

/// A bias, and a weight for each part of a vector.
#[derive(Default, Deserialize, Serialize)]
pub struct Probe {
    pub bias: f32,
    pub weights: Vec<f32>,
}

impl Probe {
    /// The log odds that it holds of `vector`.
    pub fn logit(&self, vector: &Vector) -> f64 {
        (self.bias + vector.weighed(&self.weights)).into()
    }
}
