//! What a released version stored is whole after an upgrade.
//!
//! The data is in `tests/formats`, where `write.py` says what the user had done before.

mod ended_calls;
mod open_questions;
mod saved_things;
mod upgraded;
