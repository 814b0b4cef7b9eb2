//! A number keeps every digit and means one thing, or it is refused.

use askback_core::{
    toolset::Field,
    value::{Invalid, json as exact_json},
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

fn read(kind: &str, raw: impl Into<Value>) -> Result<Value, Invalid> {
    Field::new(vec!["x".into()], &json!({"type": kind})).read(&[], &raw.into())
}

fn read_list(kind: &str, raw: impl Into<Value>) -> Result<Value, Invalid> {
    Field::new(vec!["x".into()], &json!({"type": "array", "items": {"type": kind}})).read(&[], &raw.into())
}

fn parsed(text: &str) -> Value {
    exact_json::parse(text.as_bytes()).unwrap()
}

#[test]
fn a_point_that_may_mark_thousands_is_refused_for_an_integer() {
    for text in ["12.000", "1.234", "-1.500"] {
        assert_eq!(read("integer", text), Err(Invalid::UnclearPoint), "{text}");
    }
    assert_eq!(read_list("integer", "5, 12.000"), Err(Invalid::UnclearPoint));
}

#[test]
fn a_point_that_cannot_mark_thousands_is_a_decimal_point() {
    assert_eq!(read("integer", "12.00"), Ok(json!(12)));
    assert_eq!(read("integer", "1200.000"), Ok(json!(1200)));
    assert_eq!(read("number", "0.500"), Ok(json!(0.5)));
    assert_eq!(read("number", "1,250.500"), Ok(json!(1250.5)));
}

#[test]
fn three_decimals_are_unclear_only_if_they_end_in_zero() {
    assert_eq!(read("number", "1.125"), Ok(json!(1.125)));
    for text in ["12.000", "1.500", "1.250"] {
        assert_eq!(read("number", text), Err(Invalid::UnclearPoint), "{text}");
    }
}

#[test]
fn commas_that_can_only_mark_thousands_do_not_split_a_list() {
    for raw in [json!("1,000, 2,500"), json!("1,000; 2,500"), json!("1,000\n2,500"), json!(["1,000", "2,500"])] {
        assert_eq!(read_list("integer", raw.clone()), Ok(json!([1000, 2500])), "{raw}");
    }
}

#[test]
fn commas_that_cannot_mark_thousands_split_a_list() {
    assert_eq!(read_list("integer", "1,2,30"), Ok(json!([1, 2, 30])));
    assert_eq!(read_list("integer", "101, 102, 103"), Ok(json!([101, 102, 103])));
    assert_eq!(read_list("integer", "1001,1002"), Ok(json!([1001, 1002])));
    assert_eq!(read_list("integer", "[101,102]"), Ok(json!([101, 102])));
    assert_eq!(read_list("number", "1.5,250"), Ok(json!([1.5, 250])));
}

#[test]
fn commas_that_could_do_either_are_refused() {
    let typed = ["1,000", "101,102,103", "101,102, 103", "1,000,2,500", "1,500, 2,500", "1,000, 2,5", "1,00,000"];
    for raw in typed.map(Value::from).into_iter().chain([json!(["101,102,103"]), json!(["101,102", "103"])]) {
        assert_eq!(read_list("integer", raw.clone()), Err(Invalid::UnclearCommas), "{raw}");
    }
}

#[test]
fn what_may_be_a_decimal_comma_does_not_split_a_list() {
    for text in ["1,5", "1,5; 2,5", "1.234,56"] {
        assert_eq!(read_list("number", text), Err(Invalid::UnclearCommas), "{text}");
    }
}

#[test]
fn an_amount_in_a_list_of_texts_is_not_cut_in_two() {
    for text in ["$1,000", "1,500 nails, 2 hammers"] {
        assert_eq!(read_list("string", text), Err(Invalid::UnclearCommas), "{text}");
    }
    assert_eq!(read_list("string", "101,102,103"), Ok(json!(["101", "102", "103"])));
    assert_eq!(read_list("string", json!(["$1,000"])), Ok(json!(["$1,000"])));
}

#[test]
fn a_long_integer_keeps_every_digit() {
    for text in ["1234567890123456789", "1,234,567,890,123,456,789", "1234567890123456789.0"] {
        assert_eq!(read("integer", text), Ok(json!(1_234_567_890_123_456_789_u64)), "{text}");
        assert_eq!(read("number", text), Ok(json!(1_234_567_890_123_456_789_u64)), "{text}");
    }
}

#[test]
fn a_number_that_would_be_rounded_is_refused() {
    assert_eq!(read("integer", "89000000000000000001"), Err(Invalid::TooManyDigits));
    assert_eq!(read("integer", "1.00000000000000000001"), Err(Invalid::NotAWholeNumber));
    for text in ["89000000000000000001", "12345678901234567.89", "0.12345678901234567891", "1e-999"] {
        assert_eq!(read("number", text), Err(Invalid::TooManyDigits), "{text}");
    }
    assert_eq!(read("number", "6.022e23"), Ok(json!(6.022e23)));
}

#[test]
fn a_float_that_may_have_lost_digits_is_no_id() {
    assert_eq!(read("string", 8.9e19), Err(Invalid::RoundedNumber));
    assert_eq!(read("integer", 8.9e19), Err(Invalid::RoundedNumber));
    assert_eq!(Field::new(vec!["x".into()], &json!({})).read(&[], &json!(8.9e19)), Err(Invalid::RoundedNumber));
}

#[test]
fn json_that_is_typed_as_text_keeps_every_digit() {
    assert_eq!(read_list("string", "[89000000000000000001]"), Ok(json!(["89000000000000000001"])));
    assert_eq!(read("object", r#"{"id": 89000000000000000001}"#), Ok(json!({"id": "89000000000000000001"})));
}

#[test]
fn only_numbers_that_would_be_rounded_are_parsed_as_text() {
    let kept = r#"[18446744073709551615, -9223372036854775808, 0.10000000000000001, "\" 89000000000000000001 "]"#;
    assert_eq!(parsed(kept), serde_json::from_str::<Value>(kept).unwrap());
    for long in ["18446744073709551616", "-9223372036854775809", "3.3333333333333333"] {
        assert_eq!(parsed(&format!(r#"{{"a\\":{long}}}"#)), json!({"a\\": long}));
    }
}

#[test]
fn broken_json_stays_broken() {
    for text in ["{89000000000000000001: 1}", "[089000000000000000001]", "[\"89000000000000000001\\"] {
        assert!(exact_json::parse::<Value>(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn a_result_keeps_its_ids_and_cents_and_its_long_fractions_stay_numbers() {
    let result: Value =
        exact_json::parse_result(b"[89000000000000000001, 12345678901234567.89, 3.3333333333333333]").unwrap();
    assert_eq!(result, json!(["89000000000000000001", "12345678901234567.89", 10.0 / 3.0]));
}

#[test]
fn a_float_with_two_shortest_spellings_is_a_number_in_both() {
    for text in ["811944126222613.2", "811944126222613.3"] {
        assert!(parsed(text).is_f64(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_digits_reach_a_text_field_as_they_were_written(digits in "-?[1-9][0-9]{0,40}") {
        prop_assert_eq!(read("string", parsed(&digits)), Ok(json!(digits)));
    }

    #[test]
    fn any_float_is_parsed_as_itself(float in prop::num::f64::NORMAL) {
        prop_assert_eq!(parsed(&json!(float).to_string()), json!(float));
    }

    #[test]
    fn numbers_read_back_from_the_text_that_a_form_shows(thousandths in prop::collection::vec(-99_999..99_999, 1..5)) {
        let numbers = read_list("number", thousandths.iter().map(|n| f64::from(*n) / 1000.0).collect::<Value>()).unwrap();
        prop_assert_eq!(read_list("number", askback_core::value::text(&numbers)), Ok(numbers));
    }
}
