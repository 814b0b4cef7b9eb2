//! Decision trees whose leaves add up to a correction of the log odds.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::features::Features;

/// The name under which trees read the log odds that they correct.
pub const PRIOR: &str = "prior";

/// The trees of one stage.
#[derive(Clone, Deserialize, Serialize)]
pub struct Forest {
    /// How much of the prior log odds is kept.
    pub trust: f64,
    /// The features that the trees read, by position.
    pub names: IndexSet<String>,
    pub trees: Vec<Tree>,
}

/// A test on the feature at a position leads to the first branch if it holds, and else to the second.
#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Tree {
    Leaf(f32),
    /// The amount is below the bound.
    Below(usize, f32, Box<[Tree; 2]>),
    /// The category is the one with this code.
    Is(usize, [f32; 1], Box<[Tree; 2]>),
}

impl Forest {
    /// The corrected log odds.
    pub fn logit(&self, prior: f64, features: &Features) -> f64 {
        let mut row = vec![0.0; self.names.len()];
        for (name, amount) in features.iter().chain([(PRIOR, prior)]) {
            if let Some(at) = self.names.get_index_of(name) {
                row[at] = amount as f32;
            }
        }
        self.trust * prior + f64::from(self.trees.iter().map(|tree| tree.leaf(&row)).sum::<f32>())
    }
}

impl Tree {
    /// The leaf that `row` reaches.
    pub fn leaf(&self, row: &[f32]) -> f32 {
        let mut tree = self;
        loop {
            tree = match tree {
                Self::Leaf(amount) => return *amount,
                Self::Below(at, bound, branches) => &branches[usize::from(row[*at] >= *bound)],
                Self::Is(at, [code], branches) => &branches[usize::from(row[*at] != *code)],
            };
        }
    }
}
