//! What an owner should do about a tool's threshold. `askback tune` and the Insights page both word this.

use askback_core::toolset::Toolset;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Evidence, Total, Tuning,
    tuning::{Estimate, Lack},
};

/// How many needless questions are as bad as one wrong value, unless the owner says otherwise.
pub const USUAL_WRONG_COST: f64 = 10.0;

/// The advice for one tool that is served.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ThresholdAdvice {
    /// The tool's name.
    pub tool: String,
    /// Its threshold today.
    pub current: f64,
    /// What to do.
    pub verdict: Verdict,
}

/// What to do about a threshold.
#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Verdict {
    /// Another threshold would have done better.
    Change {
        /// What that one would have done.
        recommended: Estimate,
        /// What the current one would have done, if it is known.
        current: Option<Estimate>,
    },
    /// The data shows no better threshold than the current one.
    Keep,
    /// There is too little data.
    Wait {
        /// What is lacking.
        lacking: Vec<Lack>,
    },
}

impl Tuning {
    /// What to do, given the `current` threshold.
    pub fn verdict(&self, current: Option<f64>) -> Verdict {
        // A few calls are no reason to raise a threshold, even for a while.
        let has_few_calls = self.lacking.iter().any(|lack| matches!(lack, Lack::Calls { .. }));
        let is_told = |lack: &&Lack| !(has_few_calls && matches!(lack, Lack::BlindBands { .. }));
        let wait = || Verdict::Wait { lacking: self.lacking.iter().filter(is_told).cloned().collect() };
        let Some(advice) = &self.advice else { return wait() };
        let [low, high] = advice.range;
        if current.is_some_and(|current| current == advice.threshold || (low..=high).contains(&current)) {
            return Verdict::Keep;
        }
        let estimate_at = |threshold: f64| advice.estimates.iter().find(|row| row.threshold >= threshold).copied();
        estimate_at(advice.threshold)
            .map_or_else(wait, |recommended| Verdict::Change { recommended, current: current.and_then(estimate_at) })
    }
}

impl ThresholdAdvice {
    /// The advice for each tool of `toolset` whose values were read from words. Those to change come first.
    pub(crate) fn for_toolset(toolset: &Toolset, totals: &[Total]) -> Vec<Self> {
        let advise = |(tool, evidence): (String, Evidence)| {
            let current = toolset.tools.get(&tool)?.threshold;
            let tuning = evidence.tune(USUAL_WRONG_COST);
            let has_values = tuning.values_checked + tuning.values_unchecked > 0;
            has_values.then(|| Self { tool, current, verdict: tuning.verdict(Some(current)) })
        };
        let mut all: Vec<_> = Evidence::by_tool(totals).into_iter().filter_map(advise).collect();
        all.sort_by_key(|advice| match advice.verdict {
            Verdict::Change { .. } => 0,
            Verdict::Keep => 1,
            Verdict::Wait { .. } => 2,
        });
        all
    }
}
