//! `askback eval`.

use std::{cmp::Ordering, io::Write, path::PathBuf};

use anyhow::Context;
use askback_extract::cases::{Case, Scores, Verdict, score};
use askback_runtime::printable::printable;
use console::style;
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};

use super::{cases::Predictor, options::ReaderOptions};
use crate::{data_folder::DataFolder, logging::Logging};

#[derive(clap::Args)]
#[command(mut_arg("log_level", |level| level.default_value("warn")))]
pub struct Eval {
    /// A file with one labelled case a line, like {"message": "...", "tool": "...", "values": {...}}
    cases: PathBuf,
    /// Toolset files, for the cases that bring no tools of their own
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Most failing cases to show; wrong runs come first
    #[arg(long, default_value_t = 20, value_name = "N")]
    show: usize,
    /// Print the figures, and every case's verdict, as JSON
    #[arg(long)]
    json: bool,
    /// Exit with 1 if more cases would act on something wrong: a share such as 2% or 0.02
    #[arg(long, value_name = "SHARE", value_parser = share)]
    max_wrong_runs: Option<f64>,
    /// Exit with 1 if fewer complete requests run with no question
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_right_runs: Option<f64>,
    /// Exit with 1 if fewer cases get the right tool
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_tool_accuracy: Option<f64>,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    reader: ReaderOptions,
    #[command(flatten)]
    logging: Logging,
}

impl Eval {
    pub async fn run(self) -> anyhow::Result<()> {
        self.logging.start();
        let name = self.cases.display();
        let text = askback_runtime::sources::files::read_text(&self.cases)?;
        let mut predictor = Predictor::new(&self.files, &self.reader, &self.data).await?;
        let progress = ProgressBar::new(text.lines().count() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} cases")?);
        let (mut cases, mut predictions) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines()).progress_with(progress) {
            if let Some((case, mut prediction)) =
                predictor.predict(number, line).await.with_context(|| name.to_string())?
            {
                check_labels(&case).with_context(|| format!("{name}: line {number}"))?;
                // Paired by line, so that a repeated id can't give one case another's prediction.
                prediction.id = number.into();
                cases.push(Case { id: number.into(), ..case });
                predictions.push(prediction);
            }
        }
        anyhow::ensure!(!cases.is_empty(), "{name} has no cases");
        let scores = score(&cases, &predictions);
        let mut out = std::io::stdout();
        let shown = match self.json {
            true => writeln!(out, "{}", printable(&serde_json::to_string(&scores)?)),
            false => self.show_failures(&cases, &scores, &mut out).and_then(|()| show_figures(&scores, &mut out)),
        };
        // A broken bound must set the exit status even when nobody reads the output to its end.
        self.check_bounds(&scores)?;
        Ok(shown?)
    }

    fn check_bounds(&self, scores: &Scores) -> anyhow::Result<()> {
        let bounds = [
            ("--max-wrong-runs", self.max_wrong_runs, scores.wrong_runs, Ordering::Greater),
            ("--min-right-runs", self.min_right_runs, scores.right_runs, Ordering::Less),
            ("--min-tool-accuracy", self.min_tool_accuracy, scores.tool_accuracy, Ordering::Less),
        ];
        let broken = bounds.into_iter().filter_map(|(flag, bound, score, wrong_side)| {
            let bound =
                bound.filter(|bound| score.total_cmp(bound) == wrong_side && (score - bound).abs() > f64::EPSILON)?;
            Some(format!("{flag} is {:.2}%, and the score is {:.2}%", bound * 100.0, score * 100.0))
        });
        let broken: Vec<_> = broken.collect();
        anyhow::ensure!(broken.is_empty(), "{}", broken.join("; "));
        Ok(())
    }

    fn show_failures(&self, cases: &[Case], scores: &Scores, out: &mut impl Write) -> std::io::Result<()> {
        let mut failures: Vec<(&Case, &Verdict)> =
            cases.iter().zip(&scores.verdicts).filter(|(_, v)| !v.faults.is_empty()).collect();
        failures.sort_by_key(|(_, verdict)| !verdict.is_wrong_run());
        for (case, verdict) in failures.iter().take(self.show) {
            let kind = if verdict.is_wrong_run() { style("wrong run").red() } else { style("no run").yellow() };
            writeln!(out, "{kind}, line {}: {}", case.id, printable(case.message.trim()))?;
            verdict.faults.iter().try_for_each(|fault| writeln!(out, "    {}", printable(fault)))?;
        }
        match failures.len().saturating_sub(self.show) {
            0 if failures.is_empty() => Ok(()),
            0 => writeln!(out),
            more => writeln!(out, "and {more} more (--show {} lists all)\n", failures.len()),
        }
    }
}

/// A share from 0 to 1, written as that or as a percentage.
fn share(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a percentage such as 80%, or a share from 0 to 1")
}

/// A slip in a label would otherwise count against the extractor.
fn check_labels(case: &Case) -> anyhow::Result<()> {
    let Some(name) = &case.tool else {
        anyhow::ensure!(case.values.is_empty(), "it has `values` but no `tool`");
        return Ok(());
    };
    anyhow::ensure!(case.tools.iter().any(|tool| tool.name == *name), "`{name}` is not one of the tools");
    Ok(())
}

fn show_figures(scores: &Scores, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{:<26}{:>6}", "Cases", scores.verdicts.len())?;
    for (name, share, meaning) in [
        ("Wrong runs", scores.wrong_runs, "of cases would act, unasked, on something wrong"),
        ("Right runs", scores.right_runs, "of complete requests run with no question"),
        ("Tool accuracy", scores.tool_accuracy, "of cases get the right tool, or rightly none"),
        ("Precision", scores.precision, "of sure values are right"),
        ("Recall", scores.recall, "of stated values are found and sure"),
        ("Recall at any confidence", scores.recall_any_confidence, "of stated values are found"),
    ] {
        writeln!(out, "{name:<26}{:>5.1}%  {}", share * 100.0, style(meaning).dim())?;
    }
    Ok(())
}
