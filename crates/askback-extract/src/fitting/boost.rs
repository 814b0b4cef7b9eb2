//! Grows a forest by gradient boosting on the log loss. The same rows always give the same trees.

use indexmap::IndexSet;

use crate::features::{CATEGORY_SUFFIX, Features};
use crate::scorer::chance;
use crate::scorer::trees::{Forest, PRIOR, Tree};

/// The most bounds that are tried for one amount, and the most codes for one category.
const MAX_BOUNDS: usize = 24;
const MAX_CODES: usize = 48;
/// How many rows are looked at to place the bounds.
const SURVEYED_ROWS: usize = 20_000;
/// The share of the features that one tree may read.
const FEATURE_SHARE: f32 = 0.4;
/// Shrinks the leaves that few rows reach.
const RIDGE: f32 = 6.0;
/// The least curvature on each side of a split.
const MIN_CURVATURE: f32 = 1.5;
/// The least gain that earns a split.
const MIN_GAIN: f32 = 1.0;

/// One claim, and whether it was true.
pub struct Row {
    pub features: Features,
    pub prior: f64,
    pub truth: bool,
    pub weight: f32,
    pub fold: usize,
}

/// The size of a forest.
pub struct Plan {
    pub trees: usize,
    pub depth: usize,
    pub rate: f32,
    /// How much of the prior log odds is kept.
    pub trust: f64,
}

/// Rows, with each amount sorted into a bin.
pub struct Table<'a> {
    rows: &'a [Row],
    names: IndexSet<String>,
    /// For each feature, its bounds or codes in order.
    marks: Vec<Vec<f32>>,
    amounts: Vec<f32>,
    bins: Vec<u8>,
}

/// A row's position, and the slope and curvature of its loss.
type Pull = (usize, f32, f32);

impl<'a> Table<'a> {
    pub fn new(rows: &'a [Row]) -> Self {
        let seen: IndexSet<&str> = rows.iter().flat_map(|row| row.features.iter().map(|(name, _)| name)).collect();
        let mut names: IndexSet<String> = seen.into_iter().chain([PRIOR]).map(str::to_owned).collect();
        names.sort();
        let width = names.len();
        let mut amounts = vec![0.0; rows.len() * width];
        for (row, cells) in rows.iter().zip(amounts.chunks_mut(width)) {
            for (name, amount) in row.features.iter().chain([(PRIOR, row.prior)]) {
                names.get_index_of(name).into_iter().for_each(|at| cells[at] = amount as f32);
            }
        }
        let step = width * (1 + rows.len() / SURVEYED_ROWS);
        let is_category: Vec<bool> = names.iter().map(|name| name.ends_with(CATEGORY_SUFFIX)).collect();
        let column = |at: usize| amounts.iter().skip(at).step_by(step).copied().collect();
        let marks: Vec<_> = (0..width).map(|at| marks_of(column(at), is_category[at])).collect();
        let bin = |(cell, amount): (usize, &f32)| {
            let marks = &marks[cell % width];
            let below = marks.partition_point(|mark| mark <= amount);
            let is_other = is_category[cell % width] && (below == 0 || marks[below - 1] != *amount);
            if is_other { 0 } else { below as u8 }
        };
        let bins = amounts.iter().enumerate().map(bin).collect();
        Self { rows, names, marks, amounts, bins }
    }

    /// Fits the rows of every fold but `left_out`.
    pub fn fit(&self, plan: &Plan, left_out: usize) -> Forest {
        let width = self.names.len();
        let kept = self.rows.iter().enumerate().filter(|(_, row)| row.fold != left_out);
        let mut logits: Vec<(usize, f64)> = kept.map(|(at, row)| (at, row.prior * plan.trust)).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut trees = Vec::new();
        for _ in 0..plan.trees {
            let pulls: Vec<Pull> =
                logits.iter().filter_map(|&(at, logit)| self.pull(at, logit, random.f32())).collect();
            let columns: Vec<usize> = (0..width).filter(|_| random.f32() < FEATURE_SHARE).collect();
            let tree = self.grow(pulls, &columns, plan.depth, plan.rate);
            for (at, logit) in &mut logits {
                *logit += f64::from(tree.leaf(&self.amounts[*at * width..][..width]));
            }
            trees.push(tree);
        }
        Forest { trust: plan.trust, names: self.names.clone(), trees }
    }

    /// The pull of a row, if `draw` keeps it. Rows that are already judged well are seldom kept, and weigh more.
    fn pull(&self, at: usize, logit: f64, draw: f32) -> Option<Pull> {
        let (row, chance) = (&self.rows[at], chance(logit) as f32);
        let slope = chance - f32::from(row.truth);
        let kept = (slope.abs() * 10.0).clamp(0.02, 0.7);
        let weight = row.weight * 0.7 / kept;
        (draw < kept).then_some((at, slope * weight, chance * (1.0 - chance) * weight))
    }

    fn grow(&self, pulls: Vec<Pull>, columns: &[usize], depth: usize, rate: f32) -> Tree {
        let total = pulls.iter().fold((0.0, 0.0), |sum, pull| (sum.0 + pull.1, sum.1 + pull.2));
        let Some((column, mark)) = (depth > 0).then(|| self.split(&pulls, columns, total)).flatten() else {
            return Tree::Leaf((-total.0 / (total.1 + RIDGE) * rate * 1000.0).round() / 1000.0);
        };
        let is_category = self.names[column].ends_with(CATEGORY_SUFFIX);
        let (first, second) = pulls.into_iter().partition(|pull| {
            let bin = usize::from(self.bins[pull.0 * self.names.len() + column]);
            if is_category { bin == mark + 1 } else { bin <= mark }
        });
        let branches = Box::new([first, second].map(|pulls| self.grow(pulls, columns, depth - 1, rate)));
        let mark = self.marks[column][mark];
        if is_category { Tree::Is(column, [mark], branches) } else { Tree::Below(column, mark, branches) }
    }

    /// The feature and the mark that lower the loss most.
    fn split(&self, pulls: &[Pull], columns: &[usize], total: (f32, f32)) -> Option<(usize, usize)> {
        let mut sums = vec![[(0.0, 0.0); MAX_CODES + 1]; columns.len()];
        for &(at, slope, curvature) in pulls {
            let bins = &self.bins[at * self.names.len()..];
            for (sums, column) in sums.iter_mut().zip(columns) {
                let sum = &mut sums[usize::from(bins[*column])];
                *sum = (sum.0 + slope, sum.1 + curvature);
            }
        }
        let worth = |(slope, curvature): (f32, f32)| slope * slope / (curvature + RIDGE);
        let mut best = (MIN_GAIN, None);
        for (sums, &column) in sums.iter().zip(columns) {
            let is_category = self.names[column].ends_with(CATEGORY_SUFFIX);
            let mut first = (0.0, 0.0);
            for mark in 0..self.marks[column].len() {
                first = if is_category { sums[mark + 1] } else { (first.0 + sums[mark].0, first.1 + sums[mark].1) };
                let second = (total.0 - first.0, total.1 - first.1);
                let gain = worth(first) + worth(second) - worth(total);
                if gain > best.0 && first.1.min(second.1) >= MIN_CURVATURE {
                    best = (gain, Some((column, mark)));
                }
            }
        }
        best.1
    }
}

/// The commonest codes of a category, or bounds that part an amount's distinct values.
fn marks_of(mut amounts: Vec<f32>, is_category: bool) -> Vec<f32> {
    amounts.sort_by(f32::total_cmp);
    let mut runs: Vec<&[f32]> = amounts.chunk_by(|a, b| a == b).collect();
    let mut marks: Vec<f32> = if is_category {
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        runs.iter().take(MAX_CODES).map(|run| run[0]).collect()
    } else {
        let between = runs.windows(2).map(|pair| ((pair[0][0] + pair[1][0]) * 500.0).round() / 1000.0);
        between.step_by(1 + runs.len() / MAX_BOUNDS).collect()
    };
    marks.sort_by(f32::total_cmp);
    marks.dedup();
    marks
}
