//! Reads evaluation cases on standard input and writes one prediction a line.
//!
//! The one argument, if there is one, is the folder of the embedding model.

use std::error::Error;
use std::io::{self, Write};
use std::sync::Arc;

use askback_extract::Embedder;
use askback_extract::cases::{Case, predict};

fn main() -> Result<(), Box<dyn Error>> {
    let model = std::env::args_os().nth(1).map(|folder| Embedder::load(folder.as_ref())).transpose()?.map(Arc::new);
    let mut output = io::stdout().lock();
    for case in serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter::<Case>() {
        writeln!(output, "{}", serde_json::to_string(&predict(&case?, model.as_ref()))?)?;
    }
    Ok(())
}
