//! This crate and the training code give the same scores. Training writes `trained/samples.jsonl` with its own.

use askback_reader::{Marks, Reader, ToolText};
use serde::Deserialize;

/// This crate multiplies in eight bits, and the training code in thirty-two.
const LARGEST_DIFFERENCE: f64 = 0.25;
const LARGEST_MEAN_DIFFERENCE: f64 = 0.01;

#[derive(Deserialize)]
struct Sample {
    message: String,
    tool: ToolText,
    chances: Vec<f64>,
}

/// The tool's chance, that of the likeliest cue, and for each field those of "not stated" and of its best answer.
fn chances(marks: &Marks) -> Vec<f64> {
    let cue = marks.cues.iter().map(|(_, piece)| piece.chance).fold(0.0, f64::max);
    let mut chances = vec![1.0 / (1.0 + (-marks.tool).exp()), cue];
    for field in &marks.fields {
        let answers = field.spans.iter().map(|span| span.chance).chain(field.options.iter().copied());
        chances.extend([field.not_stated, answers.fold(0.0, f64::max)]);
    }
    chances
}

#[test]
#[ignore = "needs the base model"]
fn the_samples_get_the_scores_that_training_gave_them() {
    let folder = std::env::var_os("ASKBACK_TEST_EMBEDDINGS").expect("ASKBACK_TEST_EMBEDDINGS names the model's folder");
    let reader = Reader::load(folder.as_ref()).unwrap();
    let mut differences = Vec::new();
    for line in include_str!("../trained/samples.jsonl").lines() {
        let sample: Sample = serde_json::from_str(line).unwrap();
        let ours = chances(&reader.read(&sample.message, &[], &[sample.tool])[0].1);
        assert_eq!(ours.len(), sample.chances.len());
        for (one, other) in ours.iter().zip(&sample.chances) {
            assert!(
                (one - other).abs() <= LARGEST_DIFFERENCE,
                "{}: {ours:.3?}, not {:?}",
                sample.message,
                sample.chances
            );
            differences.push((one - other).abs());
        }
    }
    let mean = differences.iter().sum::<f64>() / differences.len() as f64;
    assert!(mean <= LARGEST_MEAN_DIFFERENCE, "the mean difference is {mean}");
}
