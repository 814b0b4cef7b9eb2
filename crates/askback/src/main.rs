//! askback: keeps the arguments it is sure of, asks for the rest, and acts once.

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
    match commands::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            failure::report(&error);
            ExitCode::FAILURE
        }
    }
}
