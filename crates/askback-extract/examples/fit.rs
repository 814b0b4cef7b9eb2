//! Fits the scorer on files of labelled cases, and prints each file's figures with whole domains left out.
//!
//! A case's domain is its `domain`, or else its first tool's name. The left-out predictions go to standard output.

use std::error::Error;
use std::fs;
use std::io::{self, Write};

use askback_extract::Embedder;
use askback_extract::cases::{Case, score};
use askback_extract::fitting::{Lesson, fit};
use serde::Deserialize;

const USAGE: &str = "usage: fit OUTPUT.json [--model FOLDER] CASES.jsonl...";
/// A file with more cases than this counts for less than its size, so that it doesn't drown the others.
const FULL_WEIGHT_CASES: f32 = 500.0;
/// How much a case of a smaller file counts.
const MAX_WEIGHT: f32 = 1.5;

#[derive(Deserialize)]
struct Line {
    domain: Option<String>,
    #[serde(flatten)]
    case: Case,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (output, model, paths) = match arguments.as_slice() {
        [output, flag, folder, paths @ ..] if flag == "--model" => {
            (output, Some(Embedder::load(folder.as_ref())?), paths)
        }
        [output, paths @ ..] => (output, None, paths),
        [] => return Err(USAGE.into()),
    };
    let files: Vec<Vec<Lesson>> = paths.iter().map(|path| read(path)).collect::<Result<_, _>>()?;
    let cases: Vec<Vec<Case>> = files.iter().map(|file| file.iter().map(|one| one.case.clone()).collect()).collect();
    let lessons: Vec<Lesson> = files.into_iter().flatten().collect();
    if lessons.is_empty() {
        return Err(USAGE.into());
    }
    let outcome = fit(&lessons, model.as_ref())?;
    fs::write(output, outcome.forests + "\n")?;
    for prediction in &outcome.left_out {
        writeln!(io::stdout(), "{}", serde_json::to_string(prediction)?)?;
    }
    eprintln!("wrong runs  right runs      recall        tool");
    for (path, cases) in paths.iter().zip(cases) {
        let scores = score(&cases, &outcome.left_out);
        let figures = [scores.wrong_runs, scores.right_runs, scores.recall_any_confidence, scores.tool_accuracy];
        eprintln!("{}{path}", figures.map(|share| format!("{:10.1}  ", share * 100.0)).concat());
    }
    Ok(())
}

fn read(path: &str) -> Result<Vec<Lesson>, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let lines = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Line>, _>>();
    let lines = lines.map_err(|error| format!("{path}: {error}"))?;
    let weight = MAX_WEIGHT * (FULL_WEIGHT_CASES / lines.len() as f32).min(1.0);
    let lesson = |Line { domain, case }| {
        let domain = domain.or(case.tools.first().map(|tool| tool.name.clone())).unwrap_or_default();
        Lesson { case, domain, weight }
    };
    Ok(lines.into_iter().map(lesson).collect())
}
