//! Messages that nobody meant.

use askback_extract::MAX_MESSAGE_BYTES;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::desk::{is_doubted, reply, request};

const PIECES: &str = "add customer lease called Oakline the a to from in at no not or and yes sorry leave email city \
    one first twenty hundred minus March 5 31st 12:30 pm quarter past 03/04 1e308 99999999999999999999 $ % ' \
    \" “ 's , . \
    : = ? - ( ) é İ 字 a@b.c urgent labels furnished next Friday days skip New # 2027-01-01T10:00";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::with_cases(200) })]

    #[test]
    fn any_words_give_a_well_formed_reading(
        words in prop::collection::vec(prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), 0..9),
        gap in prop::sample::select(vec![" ", " ", ""]),
    ) {
        let message = words.join(gap);
        let summary = reply("file_ticket", &["summary"], &message);
        for reading in [request(&message), summary, reply("create_lease", &["furnished", "amount"], &message)] {
            prop_assert!((0.0..=1.0).contains(&reading.confidence));
            for (at, found) in reading.values.iter().enumerate() {
                prop_assert!(found.evidence.clone().and_then(|bytes| message.get(bytes)).is_some());
                prop_assert!(reading.values[..at].iter().all(|other| other.field != found.field));
            }
        }
    }
}

#[test]
fn a_pasted_page_is_doubted() {
    assert!(is_doubted(&request(&"Add a customer called Oakline in Porto for 5 days. ".repeat(100))));
}

#[test]
fn a_message_past_the_limit_is_not_read() {
    assert!(request(&format!("add a customer{}", " ".repeat(MAX_MESSAGE_BYTES))).tools.is_empty());
}

#[test]
fn a_vast_negative_number_is_no_minutes_past_an_hour() {
    assert!(is_doubted(&request("Add a customer called Oakline at -1e300 past 5")));
}
