//! `askback tune`.

use std::{collections::BTreeMap, io::Write, path::PathBuf};

use askback_runtime::{
    insights::{Evidence, Tuning, USUAL_WRONG_COST, Verdict},
    printable::printable,
    sources::{Loader, Recipe},
};
use serde::Serialize;

use super::options::PeriodOptions;
use crate::data_folder::DataFolder;

const MOST_WRONG_COST: f64 = 1_000_000.0;

#[derive(clap::Args)]
pub struct Tune {
    /// Toolset files, for each tool's current threshold and where to change it
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many needless questions are as bad as one wrong value
    #[arg(long, default_value_t = USUAL_WRONG_COST, value_name = "N", value_parser = wrong_cost)]
    wrong_cost: f64,
    /// How to print the advice
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    period: PeriodOptions,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    /// The advice, to read
    #[default]
    Table,
    /// The advice, for a program
    Json,
}

#[derive(Serialize)]
struct Tuned {
    tool: String,
    current: Option<Setting>,
    #[serde(flatten)]
    tuning: Tuning,
}

/// A tool's threshold today, and where it is set.
#[derive(Serialize)]
struct Setting {
    threshold: f64,
    file: String,
}

fn wrong_cost(text: &str) -> Result<f64, String> {
    let cost = text.parse().ok().filter(|&cost| cost > 0.0 && cost <= MOST_WRONG_COST);
    cost.ok_or_else(|| format!("must be a number above 0, up to {MOST_WRONG_COST}"))
}

impl Tune {
    pub async fn run(self) -> anyhow::Result<()> {
        let (mut settings, wrong_cost) = (self.settings().await?, self.wrong_cost);
        let totals = self.period.period().totals(&self.data.store_to_read().await?).await?;
        let tools: Vec<_> = Evidence::by_tool(&totals)
            .into_iter()
            .map(|(tool, evidence)| Tuned { current: settings.remove(&tool), tool, tuning: evidence.tune(wrong_cost) })
            .collect();
        let text = match self.format {
            Format::Json => format!("{:#}", serde_json::json!({"wrong_cost": wrong_cost, "tools": tools})),
            Format::Table if tools.is_empty() => "Too little data: no calls are recorded for this period.".into(),
            Format::Table => format!(
                "One wrong value counts as {wrong_cost} needless questions (--wrong-cost).\n\n{}",
                tools.iter().map(|tool| tool.lines().join("\n")).collect::<Vec<_>>().join("\n\n")
            ),
        };
        Ok(writeln!(std::io::stdout(), "{}", printable(&text))?)
    }

    async fn settings(&self) -> anyhow::Result<BTreeMap<String, Setting>> {
        let loader = Loader::new(Default::default(), &super::options::model_in_environment());
        let mut settings = BTreeMap::new();
        let mut toolsets = Vec::new();
        for file in &self.files {
            let toolset = loader.load_file(file).await?;
            for (name, tool) in &toolset.tools {
                settings.insert(name.clone(), Setting { threshold: tool.threshold, file: file.display().to_string() });
            }
            toolsets.push((file, toolset));
        }
        // Files that can't be served together, as with one name in two of them, have no one current threshold.
        Recipe::combine(toolsets)?;
        Ok(settings)
    }
}

impl Tuned {
    fn lines(&self) -> Vec<String> {
        let (tool, Tuning { calls, values_checked, values_unchecked, lacking, advice }) = (&self.tool, &self.tuning);
        let mut lines =
            vec![format!("{tool} (calls: {calls}, values checked: {values_checked}, unchecked: {values_unchecked})")];
        let Some(advice) = advice else {
            lines.push("  Too little data to advise.".into());
            lines.extend(lacking.iter().map(|lack| format!("  {lack}")));
            return lines;
        };
        let (best, [low, high]) = (advice.threshold, advice.range);
        let current = self.current.as_ref().map(|setting| setting.threshold);
        let may_stay = self.tuning.verdict(current) == Verdict::Keep;
        lines.push("  Threshold  Wrong values  Needless questions       Cost".into());
        lines.extend(advice.estimates.iter().map(|row| {
            format!(
                "  {:>9.2}  {:>12.1}  {:>18.1}  {:>9.1}{}{}",
                row.threshold,
                row.wrong_values,
                row.needless_questions,
                row.cost,
                if row.threshold == best && !may_stay { "  recommended" } else { "" },
                if Some(row.threshold) == current { "  current" } else { "" },
            )
        }));
        if may_stay {
            lines.push("  Nothing to change: the data shows no better threshold than the current one.".into());
            return lines;
        }
        lines.push(match low < high {
            true => format!("  Recommended: {best:.2}. The data can't tell it from {low:.2} to {high:.2}."),
            false => format!("  Recommended: {best:.2}. The data tells it from every other step."),
        });
        lines.extend(current.map(|current| format!("  It is now {current}.")));
        let file = self.current.as_ref().map_or("the toolset", |setting| &setting.file);
        lines.push(format!("  In {file}, for `{tool}` (under `overrides` if it is imported), set:"));
        lines.push(format!("    threshold: {best:.2}"));
        lines
    }
}
