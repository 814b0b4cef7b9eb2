//! Which threshold suits a tool, judged from the extracted values that its users kept and changed.

use std::{array, collections::BTreeMap, f64::consts::TAU, fmt};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Measure, NO_TOOL, Total};

/// Confidences are grouped in this many bands. Threshold number `n` is the lower edge of band `n`.
const BANDS: usize = 20;
const FEWEST_CALLS: i64 = 50;
const FEWEST_CHECKED: i64 = 100;
/// With fewer checked values than this, a band whose values mostly ran unseen is blind.
const FEWEST_IN_BAND: i64 = 5;
/// The largest share of values in blind bands that still allows advice, if they all lie below it.
const MOST_BLIND: f64 = 0.05;
/// Added to both counts of a band (Jeffreys' prior), so that a few kept values don't pass for certainty.
const PRIOR: f64 = 0.5;
const DRAWS: usize = 1000;
/// A threshold that does as well as the best in this many draws can't be told from it.
const FEWEST_WINS: usize = DRAWS / 40;

/// What is known of one tool's extracted values.
#[derive(Default)]
pub struct Evidence {
    calls: i64,
    bands: [Band; BANDS],
}

#[derive(Clone, Copy, Default)]
struct Band {
    kept: i64,
    changed: i64,
    unchecked: i64,
}

/// What the evidence says of one tool.
#[derive(Debug, Serialize)]
pub struct Tuning {
    /// The calls that began in the period.
    pub calls: i64,
    /// Extracted values that a user was shown.
    pub values_checked: i64,
    /// Extracted values that ran unseen.
    pub values_unchecked: i64,
    /// Why there is no advice. Empty if there is some.
    #[serde(serialize_with = "as_sentences")]
    pub lacking: Vec<Lack>,
    /// The recommended threshold, if nothing is lacking.
    pub advice: Option<Advice>,
}

/// Why the evidence allows no advice.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "lack", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's members are plain from its own line")]
pub enum Lack {
    /// Too few calls.
    Calls { needed: i64, counted: i64 },
    /// Too few values that users checked.
    CheckedValues { needed: i64, counted: i64 },
    /// In these spans of confidence, values ran unseen and next to none were checked. `threshold` would show them.
    BlindBands { spans: Vec<[f64; 2]>, unseen: i64, threshold: f64 },
}

impl fmt::Display for Lack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Calls { needed, counted } => write!(out, "It takes {needed} calls, and has {counted}."),
            Self::CheckedValues { needed, counted } => {
                write!(out, "It takes {needed} values that users checked, and has {counted}.")
            }
            Self::BlindBands { spans, unseen, threshold } => {
                let spans: Vec<_> = spans.iter().map(|[low, high]| format!("{low:.2} to {high:.2}")).collect();
                write!(
                    out,
                    "Too few values were checked at confidence {}, where {unseen} ran unseen. \
                     To have them checked, set `threshold: {threshold:.2}` for a while.",
                    spans.join(" and "),
                )
            }
        }
    }
}

fn as_sentences<S: Serializer>(lacking: &[Lack], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lacking.iter().map(Lack::to_string))
}

/// The threshold of least cost.
#[derive(Debug, Serialize)]
pub struct Advice {
    pub threshold: f64,
    /// The lowest and the highest threshold that the data can't tell from it.
    pub range: [f64; 2],
    pub estimates: Vec<Estimate>,
}

/// What one threshold would have done with the recorded values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Estimate {
    /// From 0.05 to 1.
    pub threshold: f64,
    /// The wrong values that would have run unseen.
    pub wrong_values: f64,
    /// The right values that would have been asked about.
    pub needless_questions: f64,
    /// In questions.
    pub cost: f64,
}

impl Band {
    fn checked(&self) -> i64 {
        self.kept + self.changed
    }

    fn values(&self) -> i64 {
        self.checked() + self.unchecked
    }

    fn is_blind(&self) -> bool {
        self.checked() < FEWEST_IN_BAND.min(self.unchecked)
    }
}

impl Evidence {
    /// The evidence for each tool in `totals`.
    pub fn by_tool(totals: &[Total]) -> BTreeMap<String, Self> {
        let mut tools = BTreeMap::<String, Self>::new();
        for total in totals.iter().filter(|total| total.tool != NO_TOOL) {
            tools.entry(total.tool.clone()).or_default().add(total.measure, &total.label, total.sum);
        }
        tools
    }

    fn add(&mut self, measure: Measure, label: &str, sum: i64) {
        let band = label.parse::<u8>().ok().map(|hundredths| usize::from(hundredths.min(99)) * BANDS / 100);
        match (measure, band) {
            (Measure::Started, _) => self.calls += sum,
            (Measure::Kept, Some(band)) => self.bands[band].kept += sum,
            (Measure::Changed, Some(band)) => self.bands[band].changed += sum,
            (Measure::Unchecked, Some(band)) => self.bands[band].unchecked += sum,
            _ => {}
        }
    }

    /// Weighs the thresholds, with a wrong value as costly as `wrong_cost` needless questions.
    pub fn tune(&self, wrong_cost: f64) -> Tuning {
        let checked: i64 = self.bands.iter().map(Band::checked).sum();
        let unchecked: i64 = self.bands.iter().map(|band| band.unchecked).sum();
        let estimates = self.estimates(wrong_cost, |count| count);
        // Of equals the highest wins, so the advice never reaches down to confidences that have not occurred.
        let best = (1..=BANDS).rev().min_by(|&a, &b| estimates[a].cost.total_cmp(&estimates[b].cost)).unwrap_or(BANDS);
        let lacking = [
            (self.calls < FEWEST_CALLS).then_some(Lack::Calls { needed: FEWEST_CALLS, counted: self.calls }),
            (checked < FEWEST_CHECKED).then_some(Lack::CheckedValues { needed: FEWEST_CHECKED, counted: checked }),
            self.blindness(best, checked + unchecked),
        ];
        let lacking: Vec<_> = lacking.into_iter().flatten().collect();
        let advice = lacking.is_empty().then(|| Advice {
            threshold: edge(best),
            range: self.range(best, wrong_cost),
            estimates: estimates.into_iter().skip(1).collect(),
        });
        Tuning { calls: self.calls, values_checked: checked, values_unchecked: unchecked, lacking, advice }
    }

    /// What is lacking, if advising `best` would rest on confidences that next to nobody has checked.
    fn blindness(&self, best: usize, values: i64) -> Option<Lack> {
        let blind: Vec<_> = (0..BANDS).filter(|&band| self.bands[band].is_blind()).collect();
        let (&highest, unseen) = (blind.last()?, blind.iter().map(|&band| self.bands[band].unchecked).sum::<i64>());
        let runs = blind.chunk_by(|a, b| a + 1 == *b);
        let spans = runs.map(|run| [edge(run[0]), edge(run[0] + run.len())]).collect();
        let matters = highest >= best || unseen as f64 > MOST_BLIND * values as f64;
        matters.then(|| Lack::BlindBands { spans, unseen, threshold: edge(highest + 1) })
    }

    /// Each band's error rate, fitted so that it never rises with confidence. `weigh` gives the weight of a count.
    fn error_rates(&self, mut weigh: impl FnMut(f64) -> f64) -> [f64; BANDS] {
        // Each pool is its first band, its wrong weight and its whole weight.
        let mut pools: Vec<(usize, f64, f64)> = Vec::new();
        for (index, band) in self.bands.iter().enumerate().filter(|(_, band)| band.checked() > 0) {
            let wrong = weigh(band.changed as f64 + PRIOR);
            let mut pool = (index, wrong, wrong + weigh(band.kept as f64 + PRIOR));
            while let Some(below) = pools.pop_if(|below| below.1 / below.2 < pool.1 / pool.2) {
                pool = (below.0, below.1 + pool.1, below.2 + pool.2);
            }
            pools.push(pool);
        }
        // A band without checks is as bad as the checked one below it, or all wrong if there is none.
        array::from_fn(|band| pools.iter().rfind(|pool| pool.0 <= band).map_or(1.0, |(_, wrong, all)| wrong / all))
    }

    fn estimates(&self, wrong_cost: f64, weigh: impl FnMut(f64) -> f64) -> [Estimate; BANDS + 1] {
        let rates = self.error_rates(weigh);
        let values = |band: usize| self.bands[band].values() as f64;
        array::from_fn(|step| {
            let wrong_values = (step..BANDS).fold(0.0, |sum, band| sum + values(band) * rates[band]);
            let needless_questions = (0..step).fold(0.0, |sum, band| sum + values(band) * (1.0 - rates[band]));
            let cost = wrong_cost * wrong_values + needless_questions;
            Estimate { threshold: edge(step), wrong_values, needless_questions, cost }
        })
    }

    /// A Bayesian bootstrap. Its seed is fixed, so the same data gives the same range.
    fn range(&self, best: usize, wrong_cost: f64) -> [f64; 2] {
        let (mut random, mut wins) = (StdRng::seed_from_u64(0), [0; BANDS + 1]);
        for _ in 0..DRAWS {
            let drawn = self.estimates(wrong_cost, |count| gamma(count, &mut random));
            wins.iter_mut().zip(&drawn).for_each(|(wins, one)| *wins += usize::from(one.cost <= drawn[best].cost));
        }
        let lowest_checked = self.bands.iter().position(|band| band.checked() > 0).unwrap_or(best);
        let highest_blind = self.bands.iter().rposition(Band::is_blind).unwrap_or(0);
        let alike = || (lowest_checked.max(highest_blind + 1)..=BANDS).filter(|&step| wins[step] >= FEWEST_WINS);
        [alike().min(), alike().max()].map(|step| edge(step.unwrap_or(best)))
    }
}

fn edge(band: usize) -> f64 {
    band as f64 / BANDS as f64
}

/// A Gamma draw by the Wilson-Hilferty approximation, which takes no longer for a million values than for one.
fn gamma(shape: f64, random: &mut StdRng) -> f64 {
    let normal = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt() * (TAU * random.random::<f64>()).cos();
    (shape * (1.0 - 1.0 / (9.0 * shape) + normal / (3.0 * shape.sqrt())).powi(3)).max(f64::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::{super::Verdict, *};

    /// Users of a tool at threshold 0.7, who see a value above it with the chance `seen`.
    fn simulate(calls: usize, seed: u64, seen: f64, error_rate: impl Fn(f64) -> f64) -> Evidence {
        let (mut evidence, mut random) = (Evidence::default(), StdRng::seed_from_u64(seed));
        for _ in 0..calls {
            let confidence = random.random_range(0.2..1.0);
            let measure = match (confidence < 0.7 || random.random_bool(seen), error_rate(confidence)) {
                (false, _) => Measure::Unchecked,
                (true, rate) if random.random_bool(rate) => Measure::Changed,
                (true, _) => Measure::Kept,
            };
            evidence.add(Measure::Started, "", 1);
            evidence.add(measure, &((confidence * 100.0) as u8).to_string(), 1);
        }
        evidence
    }

    /// The odds of an error fall smoothly, and are 1 to 10 at `best`.
    fn best_at(best: f64) -> impl Fn(f64) -> f64 {
        move |confidence| 1.0 / (1.0 + 10.0 * (15.0 * (confidence - best)).exp())
    }

    fn counted(counts: &[(Measure, &str, i64)]) -> Tuning {
        let mut evidence = Evidence::default();
        counts.iter().for_each(|&(measure, label, sum)| evidence.add(measure, label, sum));
        evidence.tune(10.0)
    }

    #[test]
    fn the_best_threshold_of_simulated_users_is_found() {
        for (best, seed) in [0.4, 0.55, 0.7, 0.85].into_iter().flat_map(|best| (0..4).map(move |seed| (best, seed))) {
            let advice = simulate(40_000, seed, 0.4, best_at(best)).tune(10.0).advice.unwrap();
            assert_eq!((advice.threshold, advice.range.map(|end| (end - best).abs() < 0.06)), (best, [true; 2]));
        }
    }

    #[test]
    fn with_thin_data_the_range_is_wide_and_nearly_always_holds_the_best() {
        let range = |seed| simulate(600, seed, 0.5, best_at(0.6)).tune(10.0).advice.unwrap().range;
        let ranges: Vec<_> = (0..20).map(range).collect();
        assert!(ranges.iter().filter(|[low, high]| (low..=high).contains(&&0.6)).count() >= 17, "{ranges:?}");
        assert!(ranges.iter().filter(|[low, high]| low < high).count() >= 15, "{ranges:?}");
    }

    #[test]
    fn a_threshold_that_the_data_can_not_tell_from_the_best_is_kept() {
        let tuning = simulate(600, 0, 0.5, best_at(0.6)).tune(10.0);
        let advice = tuning.advice.as_ref().unwrap();
        assert!(advice.range[0] < advice.range[1], "{advice:?}");
        assert_eq!(advice.range.map(|end| tuning.verdict(Some(end))), [Verdict::Keep, Verdict::Keep]);
        let Verdict::Change { recommended, current: Some(current) } = tuning.verdict(Some(0.2)) else { panic!() };
        assert_eq!((recommended.threshold, current.threshold), (advice.threshold, 0.2));
    }

    #[test]
    fn costlier_wrong_values_raise_the_threshold() {
        let evidence = simulate(20_000, 0, 0.4, best_at(0.6));
        let thresholds = [1.0, 10.0, 100.0].map(|cost| evidence.tune(cost).advice.unwrap().threshold);
        assert!(thresholds.is_sorted_by(|a, b| a < b), "{thresholds:?}");
    }

    #[test]
    fn twenty_calls_are_too_few_however_many_values_they_have() {
        let tuning = counted(&[(Measure::Started, "", 20), (Measure::Kept, "60", 200)]);
        assert!(tuning.advice.is_none());
        assert_eq!(tuning.lacking, [Lack::Calls { needed: 50, counted: 20 }]);
    }

    #[test]
    fn confidences_that_nobody_checked_are_not_trusted() {
        for best in [0.4, 0.9] {
            let tuning = simulate(5000, 0, 0.0, best_at(best)).tune(10.0);
            assert!(tuning.advice.is_none() && tuning.lacking[0].to_string().contains("0.70 to 1.00"), "{tuning:?}");
        }
    }

    #[test]
    fn unchecked_values_do_not_count_as_right() {
        let checked = [(Measure::Started, "", 9000), (Measure::Kept, "80", 70), (Measure::Changed, "80", 30)];
        let advice = counted(&[&checked[..], &[(Measure::Unchecked, "80", 8900)]].concat()).advice.unwrap();
        assert!(advice.range[0] > 0.8 && advice.estimates[0].wrong_values >= 2700.0, "{advice:?}");
    }

    #[test]
    fn advice_stops_at_the_lowest_confidence_that_was_checked() {
        let advice = counted(&[(Measure::Started, "", 500), (Measure::Kept, "62", 500)]).advice.unwrap();
        assert_eq!((advice.threshold, advice.range), (0.6, [0.6, 0.6]));
    }
}
