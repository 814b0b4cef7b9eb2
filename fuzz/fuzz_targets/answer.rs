//! Fuzzes with [`askback_fuzz::answer`].
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| askback_fuzz::answer::check(text));
