//! Reads evaluation cases on standard input and writes one prediction a line.

use std::error::Error;
use std::io::{self, Write};

use askback_extract::cases::{Case, predict};

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = io::stdout().lock();
    for case in serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter::<Case>() {
        writeln!(output, "{}", serde_json::to_string(&predict(&case?))?)?;
    }
    Ok(())
}
