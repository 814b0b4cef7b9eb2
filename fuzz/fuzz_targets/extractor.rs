//! Fuzzes with [`askback_fuzz::extractor`].
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| askback_fuzz::extractor::check(text));
