//! Fuzzes with [`askback_fuzz::openapi`].
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| askback_fuzz::openapi::check(text));
