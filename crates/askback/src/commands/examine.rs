//! `askback examine`.

use std::io::Write;

use anyhow::Context;
use askback_extract::examination::{self, MOST_WRONG, Marks, Trap};
use askback_runtime::printable::printable;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::options::ReaderOptions;
use crate::{data_folder::DataFolder, logging::Logging};

#[derive(clap::Args)]
#[command(mut_arg("log_level", |level| level.default_value("warn")))]
pub struct Examine {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    reader: ReaderOptions,
    #[command(flatten)]
    logging: Logging,
}

impl Examine {
    pub async fn run(self) -> anyhow::Result<()> {
        self.logging.start();
        let model = self.reader.settings().model.model(Default::default())?;
        let model = model.context("there is no model to examine: set --model (ASKBACK_MODEL)")?;
        let store = self.data.store().await?;
        let progress = ProgressBar::new(examination::questions().len() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} questions")?);
        let marks = model.examine(&store, || progress.inc(1)).await;
        progress.finish_and_clear();
        let (marks, mut out) = (marks?, std::io::stdout());
        if self.json {
            let by_trap = marks
                .by_trap
                .iter()
                .map(|(trap, (right, asked))| json!({"trap": trap, "right": right, "asked": asked}));
            let (has_passed, by_trap) = (!marks.has_failed(), by_trap.collect::<Vec<_>>());
            let result = json!({"model": model.name(), "passed": has_passed, "by_trap": by_trap, "wrong": marks.wrong});
            return Ok(writeln!(out, "{}", printable(&result.to_string()))?);
        }
        Ok(show(model.name(), &marks, &mut out)?)
    }
}

fn show(model: &str, marks: &Marks, out: &mut impl Write) -> std::io::Result<()> {
    for (trap, (right, asked)) in &marks.by_trap {
        writeln!(out, "{:<20}{right} of {asked} right", title(*trap))?;
    }
    if !marks.wrong.is_empty() {
        writeln!(out, "\nMisread:")?;
        marks.wrong.iter().try_for_each(|message| writeln!(out, "  {message}"))?;
    }
    let model = printable(model);
    match marks.has_failed() {
        true => {
            writeln!(
                out,
                "\n{model} failed, so with the role `auto` it assists. It may get {MOST_WRONG} wrong, and no two of one kind."
            )
        }
        false => writeln!(out, "\n{model} passed, so with the role `auto` it leads."),
    }
}

fn title(trap: Trap) -> &'static str {
    match trap {
        Trap::PlainRequest => "Plain requests",
        Trap::InventedValue => "Missing values",
        Trap::Denial => "Denials",
        Trap::Hypothetical => "Hypotheticals",
        Trap::SwappedFields => "Like fields",
        Trap::SiblingTool => "Like tools",
        Trap::DodgedQuestion => "Dodged questions",
    }
}
