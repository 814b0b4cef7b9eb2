//! askback: keeps the arguments it is sure of, asks for the rest, and acts once.

// Checking that a call can move between threads goes through all of its futures.
#![recursion_limit = "256"]

mod audit_export;
mod channels;
mod commands;
mod data_folder;
mod failure;
mod http;
mod logging;
mod record_export;
mod spreadsheet;

use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let result = commands::Cli::parse().run();
    let is_read = askback_runtime::standard_error::flush();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if is_read {
                failure::report(&error);
            }
            ExitCode::FAILURE
        }
    }
}
