//! `askback extract`.

use std::{io::Write, path::PathBuf};

use askback_core::{
    engine::{self, Capabilities, Step},
    outcome::Outcome,
    reading::{Reading, Words},
    toolset::Toolset,
    user::User,
};
use askback_extract::MAX_MESSAGE_BYTES;
use askback_runtime::{
    printable::printable,
    reader::{Occasion, Reader},
    sources::{Loader, Recipe},
};
use console::style;
use jiff::{Timestamp, ZonedDateTime};

use super::{
    built_in,
    cases::{Predictor, models_as_served},
    options::ReaderOptions,
};
use crate::{data_folder::DataFolder, logging::Logging};

#[derive(clap::Args)]
#[command(mut_arg("log_level", |level| level.default_value("warn")))]
pub struct Extract {
    /// What a user might say
    #[arg(required_unless_present = "jsonl")]
    message: Option<String>,
    /// Toolset files; with none, the demo's tools
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read one case a line from standard input, and write one prediction a line; takes no message
    #[arg(long)]
    jsonl: bool,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    reader: ReaderOptions,
    #[command(flatten)]
    logging: Logging,
}

impl Extract {
    pub async fn run(self) -> anyhow::Result<()> {
        self.logging.start();
        let mut out = std::io::stdout();
        let Some(message) = self.message.clone().filter(|_| !self.jsonl) else {
            let files: Vec<_> = self.message.map(PathBuf::from).into_iter().chain(self.files).collect();
            let mut predictor = Predictor::new(&files, &self.reader, &self.data).await?;
            for (number, line) in (1..).zip(std::io::stdin().lines()) {
                if let Some((_, prediction)) = predictor.predict(number, &line?).await? {
                    writeln!(out, "{}", printable(&serde_json::to_string(&prediction)?))?;
                }
            }
            return Ok(());
        };
        anyhow::ensure!(message.len() <= MAX_MESSAGE_BYTES, "the message is longer than {MAX_MESSAGE_BYTES} bytes");
        let loader = Loader::new(Default::default(), &self.reader.settings().model);
        let toolset = loader.load(&Recipe::of(&self.files, built_in::demo)?).await?;
        let now = ZonedDateTime::now();
        let reader = Reader::new(&toolset, models_as_served(&self.reader, &self.data).await?);
        let reading = reader.read(&message, now.clone(), Occasion::Request, Vec::new()).await;
        show(&toolset, &message, &reading, &mut out)?;
        let next = what_would_happen(&toolset, Words { text: message, reading }, now.timestamp());
        Ok(writeln!(out, "{}", printable(&next))?)
    }
}

/// The first step of the call that `words` would start, as a sentence.
fn what_would_happen(toolset: &Toolset, words: Words, now: Timestamp) -> String {
    let (tool, mut call, input) =
        match engine::choose_tool(toolset, String::new(), &User::owner(), words, Default::default()) {
            Ok(chosen) => chosen,
            Err(no_match) => {
                return format!("It would say: {}", Outcome::of(None, &no_match, Default::default()).message);
            }
        };
    let context = engine::Context { capabilities: Capabilities::default(), now };
    let mut step = engine::advance(&tool, &mut call, input, context);
    // Where new names are allowed, this tells what happens to one.
    while let Step::Lookup(search) = &step
        && search.lookup.allows_new
    {
        let no_rows = askback_core::lookup::Rows { rows: Vec::new(), is_complete: true };
        step = engine::advance(&tool, &mut call, engine::Input::Rows(search.clone(), Ok(no_rows)), context);
    }
    match step {
        Step::Ask(question) | Step::KeepWaiting(question) => format!("It would ask: {}", question.in_words()),
        Step::End(ending) => format!("It would say: {}", Outcome::of(Some(&tool.name), &ending, call.language).message),
        Step::Lookup(search) => format!("It would first look up choices with `{}`.", search.lookup.tool),
        Step::AwaitApproval(pending) => format!("It would wait for approval by {}.", pending.waiting_for),
        Step::Run(_) | Step::Reread(_) => "It would run with no question.".into(),
    }
}

fn show(toolset: &Toolset, message: &str, reading: &Reading, out: &mut impl Write) -> std::io::Result<()> {
    let Some(tool) = reading.tools.first().and_then(|guess| toolset.tools.get(&guess.tool)) else { return Ok(()) };
    let mut row = |confidence: f64, text: String| {
        // Rounded down, so that a figure never looks sure when it isn't.
        let figure = style(format!("{:.2}", (confidence * 100.0).floor() / 100.0));
        writeln!(
            out,
            "{}  {}",
            if confidence >= tool.threshold { figure.green() } else { figure.yellow() },
            printable(&text)
        )
    };
    for (at, guess) in reading.tools.iter().enumerate() {
        row(guess.confidence, format!("{} {}", if at == 0 { "tool" } else { "  or" }, guess.tool))?;
    }
    for found in &reading.values {
        let evidence = found.evidence.clone().and_then(|bytes| message.get(bytes));
        let evidence =
            evidence.map_or_else(|| "not in the message".into(), |words| format!("from \u{201c}{words}\u{201d}"));
        row(found.confidence, format!("{} = {}  ({evidence})", found.field, found.value))?;
    }
    row(reading.confidence, "that nothing was missed\n".into())
}
