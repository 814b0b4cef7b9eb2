//! Fuzzes with [`askback_fuzz::toolset`].
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| askback_fuzz::toolset::check(text));
