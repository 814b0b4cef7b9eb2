//! Lets the owner pick the parts of an API to serve.

use std::io::{IsTerminal, Write};

use askback_core::openapi::Document;
use askback_runtime::printable::printable;

/// An API with no more operations than this is served whole without asking.
const FEW_OPERATIONS: usize = 20;

/// The tags to serve, as the document spells them. Empty for all.
pub(super) fn choose(document: &Document, given: &[String]) -> anyhow::Result<Vec<String>> {
    let areas = document.areas();
    let names: Vec<_> = areas.keys().copied().collect();
    if !given.is_empty() {
        return given.iter().map(|word| find(&names, word)).collect();
    }
    if areas.len() < 2 || areas.values().sum::<usize>() <= FEW_OPERATIONS {
        return Ok(Vec::new());
    }
    println!("Its areas, with how many operations each has:");
    for (number, (name, count)) in (1..).zip(&areas) {
        println!("{number:4}. {} ({count})", printable(name));
    }
    if !std::io::stdin().is_terminal() {
        println!("All are served. With --areas, only those that users need are, and they are asked less.");
        return Ok(Vec::new());
    }
    loop {
        print!("Which do your users need? Give numbers or names with commas between, or nothing for all: ");
        std::io::stdout().flush()?;
        let line = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        let is_numbers = line.chars().all(|letter| letter.is_ascii_digit() || ", ".contains(letter));
        let words =
            line.split(|letter| letter == ',' || (is_numbers && letter == ' ')).filter(|word| !word.trim().is_empty());
        match words.map(|word| find(&names, word)).collect() {
            Ok(chosen) => return Ok(chosen),
            Err(error) => println!("{error}"),
        }
    }
}

fn find(names: &[&str], word: &str) -> anyhow::Result<String> {
    let by_number = || names.get(word.trim().parse::<usize>().ok()?.checked_sub(1)?);
    let found = names.iter().find(|name| name.eq_ignore_ascii_case(word.trim())).or_else(by_number);
    let absent =
        || anyhow::anyhow!(printable(&format!("there is no area `{word}`; the document has: {}", names.join(", "))));
    found.map(|name| (*name).to_owned()).ok_or_else(absent)
}
