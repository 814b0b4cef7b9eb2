//! askback: keeps the arguments it is sure of, asks for the rest, and acts once.

mod actions;
mod agent;
mod channels;
mod commands;
mod data_folder;
mod failure;
mod insights;
mod json_lines;
mod limits;
mod logging;
mod models;
mod outbound;
mod printable;
mod random;
mod reader;
mod runtime;
mod seal;
mod server;
mod sources;
mod store;
mod user;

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
