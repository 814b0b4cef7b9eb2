//! Amounts as other countries write them, and times that lie in another zone or past midnight.

use askback_core::reading::Reading;
use serde_json::{Map, json};

use crate::desk::{each, found, is_doubted, reply_to, tool, understands};

/// The reading of an answer to a question for these fields, each with its name and its format.
fn answer(fields: &[(&str, &str)], message: &str) -> Reading {
    let names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
    let schema =
        |kind| if kind == "number" { json!({"type": kind}) } else { json!({"type": "string", "format": kind}) };
    let properties: Map<_, _> = fields.iter().map(|&(name, kind)| (name.to_owned(), schema(kind))).collect();
    reply_to(&tool("save_form", "", &names, properties.into()), &names, &json!({}), message)
}

fn amount(message: &str) -> Reading {
    answer(&[("amount", "number")], message)
}

fn moment(message: &str) -> Reading {
    answer(&[("start", "date-time")], message)
}

#[test]
fn an_amount_may_be_grouped_with_spaces_points_or_apostrophes_and_have_a_decimal_comma() {
    for (message, expected) in [
        ("2 400 EUR", json!(2400)),
        ("€2\u{a0}400", json!(2400)),
        ("2\u{202f}400", json!(2400)),
        ("31 000,25 €", json!(31_000.25)),
        ("2.400,75 euros", json!(2400.75)),
        ("1.250.000 EUR", json!(1_250_000)),
        ("19,90€", json!(19.9)),
        ("2,5k EUR", json!(2500)),
        ("CHF 3'200.50", json!(3200.5)),
        ("₹2,50,000", json!(250_000)),
        ("12 dollars 5 cents", json!(12.05)),
        ("four pounds and ninety pence", json!(4.9)),
    ] {
        assert_eq!(found(&amount(message)), json!({"amount": expected}), "{message}");
    }
}

#[test]
fn digits_that_may_be_several_numbers_are_doubted() {
    let has_no_sure_value = |reading: &Reading| reading.values.iter().all(|found| found.confidence < 0.7);
    each(amount, &["invoice 12 300 EUR", "5 100 EUR vouchers"], has_no_sure_value);
    each(amount, &["5,10,20 EUR", "7,25"], is_doubted);
}

#[test]
fn a_fraction_may_be_written_in_digits_or_as_one_sign() {
    let examples = [("3 and a 1/2 hours", 3.5), ("3½ hours", 3.5), ("three quarters of an hour", 0.75)];
    let examples = examples.map(|(message, hours)| (message, json!({"hours": hours})));
    understands(|message| answer(&[("hours", "number")], message), &examples);
}

#[test]
fn a_moment_with_an_offset_is_that_moment_in_the_users_zone() {
    let examples = [
        ("tomorrow 15:00 UTC", "2027-03-11T17:00:00+02:00"),
        ("tomorrow 15:00 UTC+5:30", "2027-03-11T11:30:00+02:00"),
        ("11pm (GMT-5) tomorrow", "2027-03-12T06:00:00+02:00"),
        ("tomorrow at 15:00 +01:00", "2027-03-11T16:00:00+02:00"),
    ];
    understands(moment, &examples.map(|(message, start)| (message, json!({"start": start}))));
}

#[test]
fn a_time_in_a_named_zone_or_with_no_day_is_converted_and_shown() {
    let named = moment("tomorrow at 9am EST");
    assert_eq!((found(&named), is_doubted(&named)), (json!({"start": "2027-03-11T16:00:00+02:00"}), true));
    let dayless = answer(&[("time", "time")], "15:00 UTC+1");
    assert_eq!((found(&dayless), is_doubted(&dayless)), (json!({"time": "16:00"}), true));
    each(moment, &["tomorrow at 9am Lagos time", "tomorrow at 9am UTC + 3"], is_doubted);
}

#[test]
fn the_small_hours_of_tonight_are_tomorrows() {
    let examples = [("midnight tonight", "00"), ("tonight at 12", "00"), ("tonight at 2am", "02")];
    understands(
        moment,
        &examples.map(|(message, hour)| (message, json!({"start": format!("2027-03-11T{hour}:00:00+02:00")}))),
    );
    let apart = answer(&[("day", "date"), ("time", "time")], "tonight at 2am");
    assert_eq!(found(&apart), json!({"day": "2027-03-11", "time": "02:00"}));
}

#[test]
fn a_range_that_begins_in_the_evening_may_end_the_next_day() {
    let night = json!({"start": "2027-03-11T21:00:00+02:00", "end": "2027-03-12T01:00:00+02:00"});
    let range = |message: &str| answer(&[("start", "date-time"), ("end", "date-time")], message);
    understands(range, &[("tomorrow 9 pm - 1 am", night.clone()), ("tomorrow from 9pm until 1am", night)]);
    each(range, &["tomorrow from 2pm to 11am"], is_doubted);
}
