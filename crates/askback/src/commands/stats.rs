//! `askback stats`.

use std::{io::Write, pin::pin};

use askback_runtime::{
    insights::{ApproachFigures, Report},
    printable::printable,
};
use futures_util::TryStreamExt;
use serde_json::Value;

use super::options::PeriodOptions;
use crate::data_folder::DataFolder;

#[derive(clap::Args)]
pub struct Stats {
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    period: PeriodOptions,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    /// The figures, to read
    #[default]
    Table,
    /// The figures, for a program
    Json,
    /// Each recorded step of each call, as a line of JSON
    Steps,
}

impl Stats {
    pub async fn run(self) -> anyhow::Result<()> {
        let (store, mut out) = (self.data.store_to_read().await?, std::io::stdout());
        let period = self.period.period();
        let report = async || anyhow::Ok(Report::new(&period, &period.totals(&store).await?));
        match self.format {
            Format::Table => write!(out, "{}", printable(&tables(&report().await?)))?,
            Format::Json => writeln!(out, "{}", printable(&serde_json::to_string_pretty(&report().await?)?))?,
            Format::Steps => {
                let is_of =
                    |line: &str, tool: &str| serde_json::from_str::<Value>(line).is_ok_and(|step| step["tool"] == tool);
                let mut batches = pin!(store.insight_steps(period.first_day()));
                while let Some(batch) = batches.try_next().await? {
                    let mut lines =
                        batch.lines().filter(|line| period.tool.as_ref().is_none_or(|tool| is_of(line, tool)));
                    lines.try_for_each(|line| writeln!(out, "{}", printable(line)))?;
                }
            }
        }
        Ok(())
    }
}

/// Only all is 100%, and only none is 0%.
fn percent(rate: Option<f64>) -> String {
    match rate {
        None => "-".into(),
        Some(rate) if rate > 0.99 && rate < 1.0 => ">99%".into(),
        Some(rate) if rate > 0.0 && rate < 0.01 => "<1%".into(),
        Some(rate) => format!("{:.0}%", rate * 100.0),
    }
}

/// Rows of a name and figures, under `heading`, whose columns are separated by `|`. Nothing if there are none.
fn table(heading: &str, rows: impl Iterator<Item = (String, Vec<String>)>) -> String {
    let rows: Vec<_> = rows.collect();
    let (first, columns) = heading.split_once('|').unwrap_or((heading, ""));
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold(first.len(), usize::max);
    let line = |name: &str, cells: &mut dyn Iterator<Item = &str>| {
        let cells: String =
            cells.zip(columns.split('|')).map(|(cell, column)| format!("  {cell:>0$}", column.len().max(7))).collect();
        format!("{name:<width$}{cells}\n")
    };
    let body: String = rows.iter().map(|(name, cells)| line(name, &mut cells.iter().map(String::as_str))).collect();
    if rows.is_empty() { body } else { format!("\n{}{body}", line(first, &mut columns.split('|'))) }
}

fn tables(report: &Report) -> String {
    if report.calls == 0 {
        return "No calls are recorded for this period.\n".into();
    }
    let texts = |numbers: &[i64]| numbers.iter().map(i64::to_string).collect::<Vec<_>>();
    let endings = |calls: &ApproachFigures| {
        let (errors, refused) = (calls.failed + calls.unknown, calls.declined + calls.cancelled);
        let counts = texts(&[calls.calls, calls.completed, errors, refused, calls.abandoned, calls.open]);
        [counts, [calls.share, calls.completion_rate, calls.error_rate].map(percent).into()].concat()
    };
    let approaches = report.approaches.iter().map(|(name, calls)| (name.clone(), endings(calls)));
    let tools = report.by_tool.iter().map(|(name, tool)| (name.clone(), endings(&tool.endings)));
    let channels = report
        .preference
        .iter()
        .map(|(name, c)| (name.clone(), texts(&[c.asked, c.answered, c.refused, c.abandoned, c.unseen, c.chosen])));
    let fields = report
        .fields
        .iter()
        .map(|f| (format!("{} {}", f.tool, f.field), texts(&[f.missing, f.corrected, f.abandoned])));
    let clients = report.clients.iter().map(|c| (c.client.clone(), texts(&[c.forms, c.unseen])));
    let (accuracy, number) = (&report.decision_accuracy, |figure: Option<f64>| {
        figure.map_or_else(|| "-".into(), |figure| format!("{figure:.1}"))
    });
    [
        format!(
            "Calls: {}{}\n",
            report.calls,
            report.since.as_ref().map(|since| format!(", since {since}")).unwrap_or_default()
        ),
        format!(
            "Extracted values that users kept: {} of {} checked",
            percent(accuracy.value_accuracy),
            accuracy.values_checked
        ),
        format!(" ({} more ran unchecked)\n", accuracy.values_run_unchecked),
        format!("Needless questions: {} of {} answered\n", accuracy.needless_questions, accuracy.questions_answered),
        format!("Reviews that users said no to: {}\n", accuracy.reviews_rejected),
        format!("Questions for each finished call: {}\n", number(report.questions_per_finished_call)),
        format!("Mean seconds to answer: {}\n", number(report.time_to_answer.mean_seconds)),
        table("First decision|Calls|Completed|Errors|Refused|Abandoned|Open|Share|Completion|Error rate", approaches),
        table("Channel|Asked|Answered|Refused|Abandoned|Unseen|Chosen", channels),
        table("Tool|Calls|Completed|Errors|Refused|Abandoned|Open|Share|Completion|Error rate", tools),
        table("Field|Missing|Corrected|Left here", fields),
        table("Client that fails to ask|Forms|Unseen", clients),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn nearly_all_is_not_all_and_nearly_none_is_not_none() {
        let rates = [0.0, 1.0 / 11_115.0, 0.5, 11_114.0 / 11_115.0, 1.0];
        assert_eq!(rates.map(|rate| super::percent(Some(rate))), ["0%", "<1%", "50%", ">99%", "100%"]);
    }
}
