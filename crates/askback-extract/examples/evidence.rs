//! Reads labelled cases, one a line, and writes for each what the calibrator is fitted on. Training runs this.
//!
//! The arguments are the base model's folder and a run's `reader.safetensors.gz`.

use std::error::Error;
use std::io::BufRead;
use std::sync::Arc;

use askback_extract::Reader;
use askback_extract::cases::{Case, predict_with_evidence};
use serde_json::{Map, Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, trained] = &arguments[..] else {
        return Err("give the base model's folder and the trained file".into());
    };
    let reader = Arc::new(Reader::load_with(folder.as_ref(), &std::fs::read(trained)?)?);
    for line in std::io::stdin().lock().lines() {
        let case: Case = serde_json::from_str(&line?)?;
        let (prediction, evidence) = predict_with_evidence(&case, &reader);
        let tool = prediction.tool.as_deref();
        let verdicts =
            prediction.values.iter().map(|(field, one)| (field.clone(), case.accepts(tool, field, &one.value).into()));
        let result = json!({
            "prediction": prediction,
            "evidence": evidence,
            "right_values": verdicts.collect::<Map<String, Value>>(),
            "is_filled": case.is_filled(tool, |name| prediction.values.contains_key(name)),
            "is_complete": case.is_filled(case.tool.as_deref(), |name| case.values.contains_key(name)),
        });
        println!("{result}");
    }
    Ok(())
}
