//! Fuzzes with [`askback_fuzz::openapi`].
#![no_main]

use std::sync::LazyLock;

use askback_fuzz::grafting::Stock;

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    Stock::of(&[include_str!("../samples/openapi/shop.yaml"), include_str!("../samples/openapi/form.json")])
});

libfuzzer_sys::fuzz_target!(|text: &str| askback_fuzz::openapi::check(text));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, dice: u32| {
    STOCK.mutate(data, size, most, dice)
});
