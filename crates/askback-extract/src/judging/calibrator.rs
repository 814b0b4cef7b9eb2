//! Turns evidence into confidence: a logistic regression, fitted on domains that the reader never saw.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::DOUBTED;
use super::evidence::Signs;

/// The least confidence in a value of a plain order, if the reader and the plain rules both find it.
const AGREED: f64 = 0.8;

/// `training/reader/calibration.py` writes this file.
static CALIBRATION: LazyLock<Calibration> =
    LazyLock::new(|| serde_json::from_str(include_str!("calibration.json")).expect("the file is valid"));

#[derive(Deserialize)]
struct Calibration {
    call: Regression,
    value: Regression,
}

#[derive(Deserialize)]
struct Regression {
    bias: f64,
    weights: HashMap<String, f64>,
}

pub fn call(signs: &Signs) -> f64 {
    CALIBRATION.call.confidence(signs)
}

pub fn value(signs: &Signs) -> f64 {
    let is_plain = signs.numbers["plain_is_sure"] > 0.0 && signs.numbers["is_reply"] == 0.0 && !signs.is_doubted;
    CALIBRATION.value.confidence(signs).max(if is_plain { AGREED } else { 0.0 })
}

impl Regression {
    fn confidence(&self, signs: &Signs) -> f64 {
        let weighed = signs.numbers.iter().filter_map(|(name, number)| Some(self.weights.get(*name)? * number));
        let confidence = 1.0 / (1.0 + (-self.bias - weighed.sum::<f64>()).exp());
        if signs.is_doubted { confidence.min(DOUBTED) } else { confidence }
    }
}
