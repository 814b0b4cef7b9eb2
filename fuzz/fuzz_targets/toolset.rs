//! Fuzzes with [`askback_fuzz::toolset`].
#![no_main]

use std::sync::LazyLock;

use askback_fuzz::grafting::Stock;

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    Stock::of(&[
        include_str!("../../crates/askback/assets/demo.yaml"),
        include_str!("../../crates/askback/assets/ask.yaml"),
        include_str!("../samples/toolset/features.yaml"),
        include_str!("../samples/toolset/questions.yaml"),
        include_str!("../samples/toolset/request.json"),
    ])
});

libfuzzer_sys::fuzz_target!(|text: &str| askback_fuzz::toolset::check(text));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, dice: u32| {
    STOCK.mutate(data, size, most, dice)
});
