//! Each kind of value, as the answer to a question about it.

use askback_core::reading::Reading;
use askback_extract::{Context, Extractor};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::desk::{each, finds, is_doubted, now, read, reply_to, tool, understands};

fn answer(name: &str, schema: &Value, message: &str) -> Reading {
    reply_to(&tool("save_form", "", &[name], json!({name: schema})), &[name], &json!({}), message)
}

#[track_caller]
fn reads(name: &str, schema: Value, examples: &[(&str, impl Into<Value> + Clone)]) {
    let examples: Vec<_> = examples.iter().map(|(text, value)| (*text, json!({name: value.clone().into()}))).collect();
    understands(|message| answer(name, &schema, message), &examples);
}

/// These are harder, so the user may be shown the value first.
#[track_caller]
fn offers(name: &str, schema: Value, examples: &[(&str, impl serde::Serialize)]) {
    let examples: Vec<_> = examples.iter().map(|(text, value)| (*text, json!({name: value}))).collect();
    finds(|message| answer(name, &schema, message), &examples);
}

#[track_caller]
fn doubts(name: &str, schema: Value, messages: &[&str]) {
    each(
        |message| answer(name, &schema, message),
        messages,
        |reading| is_doubted(reading) || reading.values.is_empty(),
    );
}

#[test]
fn reads_numbers_in_digits_and_words() {
    let examples = [
        ("1,250", 1250),
        ("-4", -4),
        ("three hundred and twelve", 312),
        ("a dozen", 12),
        ("1.1k", 1100),
        ("one", 1),
        ("twenty-one", 21),
        ("'42'", 42),
    ];
    reads("size", json!({"type": "number"}), &examples);
}

#[test]
fn doubts_numbers_that_are_not_plain() {
    let messages = [
        "1,5",
        "10-20",
        "10 to 20",
        "1.234",
        "100+",
        "<100",
        "C$40",
        "a couple",
        "more than 5",
        "at least 5",
        "up to 5",
        "under 5",
        "5m",
        "5 mil",
        "500 cents",
        "1 200",
        "not 5",
    ];
    doubts("size", json!({"type": "number"}), &messages);
}

#[test]
fn reads_fractions_and_signs() {
    let halves = [("3 and a half", 3.5), ("two point two five", 2.25), ("half", 0.5), ("−1.5", -1.5), ("1 1/2", 1.5)];
    reads("size", json!({"type": "number"}), &halves);
    reads("size", json!({"type": "number"}), &[("half a million", 500_000), ("minus four", -4), ("-$20", -20)]);
}

#[test]
fn converts_to_the_unit_that_the_field_names() {
    let minutes =
        [("45 mins", 45), ("2 hours", 120), ("half an hour", 30), ("an hour and a half", 90), ("1 hr 5 min", 65)];
    reads("wait", json!({"type": "integer", "description": "How long to wait, in minutes"}), &minutes);
    reads("term", json!({"type": "integer", "description": "The term in months"}), &[("two years", 24)]);
    reads("rate", json!({"type": "number", "description": "The rate as a decimal"}), &[("7.5%", 0.075)]);
}

#[test]
fn a_unit_may_have_its_british_spelling() {
    reads("width", json!({"type": "number", "description": "The width in centimetres"}), &[("1.2 metres", 120)]);
    reads("dose", json!({"type": "number", "description": "The dose in millilitres"}), &[("2 litres", 2000)]);
}

#[test]
fn a_number_too_large_to_hold_is_no_value() {
    let schema = json!({"type": "number", "description": "How long to wait, in minutes"});
    let has_no_null = |reading: &Reading| reading.values.iter().all(|one| is_doubted(reading) && one.value.is_number());
    each(|message| answer("wait", &schema, message), &["1e308 million", "$1e308m", "1e308 years"], has_no_null);
}

#[test]
fn doubts_a_conversion_that_is_not_exact() {
    doubts("wait", json!({"type": "integer", "description": "The wait in days"}), &["2 months", "30 hours", "3 km"]);
}

#[test]
fn an_ordinal_answers_a_question_for_a_number() {
    reads("floor", json!({"type": "integer"}), &[("the third", 3), ("12th floor", 12)]);
}

#[test]
fn reads_dates_counted_from_another() {
    let examples = [
        ("a week from Friday", "2027-03-19"),
        ("the day before May 3", "2027-05-02"),
        ("the end of next month", "2027-04-30"),
        ("last day of June", "2027-06-30"),
        ("the last Friday in May", "2027-05-28"),
        ("first Monday of next month", "2027-04-05"),
        ("in a fortnight", "2027-03-24"),
        ("next week on Tuesday", "2027-03-16"),
        ("15-Apr-2027", "2027-04-15"),
    ];
    reads("due", json!({"type": "string", "format": "date"}), &examples);
}

fn range(format: &str, message: &str) -> Reading {
    let end = json!({"type": "string", "format": format});
    reply_to(
        &tool("save_form", "", &["start", "end"], json!({"start": end, "end": end})),
        &["start", "end"],
        &json!({}),
        message,
    )
}

#[test]
fn the_ends_of_a_range_share_their_month_and_year() {
    let is = |start: &str, end: &str| json!({"start": start, "end": end});
    let examples = [
        ("from the 3rd to the 7th of June", is("2027-06-03", "2027-06-07")),
        ("from June 3rd to the 7th", is("2027-06-03", "2027-06-07")),
        ("from Monday to Friday", is("2027-03-15", "2027-03-19")),
        ("from 3-7 June", is("2027-06-03", "2027-06-07")),
        ("from June 3 to July 7, 2029", is("2029-06-03", "2029-07-07")),
        ("from June 3 for three nights", is("2027-06-03", "2027-06-06")),
    ];
    understands(|message| range("date", message), &examples);
}

#[test]
fn the_ends_of_a_range_share_their_day_and_its_half() {
    understands(|message| range("time", message), &[("from 3-5pm", json!({"start": "15:00", "end": "17:00"}))]);
    let ends = json!({"start": "2027-03-11T11:00:00+02:00", "end": "2027-03-11T13:00:00+02:00"});
    understands(|message| range("date-time", message), &[("tomorrow from 11 to 1pm", ends)]);
}

#[test]
fn writes_a_date_or_time_as_the_description_pictures_it() {
    let pictured = |picture: &str| json!({"type": "string", "description": format!("When it is due, as '{picture}'.")});
    reads("due", pictured("DD/MM/YYYY"), &[("April 2", "02/04/2027")]);
    reads("due", pictured("YYYY-MM-DD HH:MM:SS"), &[("tomorrow at 6pm", "2027-03-11 18:00:00")]);
    reads("due", pictured("yyyy-mm-ddThh:mm"), &[("in half an hour", "2027-03-10T09:30")]);
    reads("due", pictured("hh:mm AM/PM"), &[("18:05", "06:05 PM")]);
}

#[test]
fn reads_dates_from_the_users_today() {
    reads(
        "due",
        json!({"type": "string", "format": "date"}),
        &[
            ("tomorrow", "2027-03-11"),
            ("on Friday", "2027-03-12"),
            ("in two weeks", "2027-03-24"),
            ("the 5th", "2027-04-05"),
            ("Dec 3rd, 2028", "2028-12-03"),
            ("25/12/2027", "2027-12-25"),
            ("2027-05-06", "2027-05-06"),
        ],
    );
}

#[test]
fn doubts_dates_with_two_readings_or_none() {
    let messages = [
        "04/05/2027",
        "next Friday",
        "March 1",
        "February 30",
        "Monday 12 March",
        "next week",
        "Easter Monday",
        "tomorrow week",
        "the week of May 5",
        "end of the week",
    ];
    doubts("due", json!({"type": "string", "format": "date"}), &messages);
}

#[test]
fn reads_times_of_day() {
    let schema = json!({"type": "string", "format": "time"});
    reads(
        "alarm",
        schema.clone(),
        &[
            ("5:15pm", "17:15"),
            ("12 a.m.", "00:00"),
            ("quarter to twelve in the morning", "11:45"),
            ("noon", "12:00"),
            ("in 20 minutes", "09:20"),
            ("six thirty pm", "18:30"),
            ("2 at night", "02:00"),
        ],
    );
    doubts("alarm", schema, &["at 7", "7:30", "3pm PST", "in 20 hours", "3pm Lisbon time"]);
}

#[test]
fn a_moment_carries_the_users_offset() {
    let examples = [
        ("tomorrow at 3pm", "2027-03-11T15:00:00+02:00"),
        ("in 20 minutes", "2027-03-10T09:20:00+02:00"),
        ("two hours from now", "2027-03-10T11:00:00+02:00"),
    ];
    reads("remind", json!({"type": "string", "format": "date-time"}), &examples);
}

#[test]
fn keeps_addresses_and_identifiers_as_typed() {
    let text = json!({"type": "string"});
    reads("url", text.clone(), &[("it's https://docs.example/a?b=1.", "https://docs.example/a?b=1")]);
    reads("url", text.clone(), &[("(https://docs.example/A_(b))", "https://docs.example/A_(b)")]);
    reads("email", text.clone(), &[("use o'neil+tax@mail.example", "o'neil+tax@mail.example")]);
    reads("path", text.clone(), &[("/var/log/app.log", "/var/log/app.log")]);
    reads("version", text.clone(), &[("v1.4.0-rc.1", "v1.4.0-rc.1"), ("2.10", "2.10")]);
    reads("order_id", text, &[("00731", "00731"), ("it is AB-1209", "AB-1209")]);
}

#[test]
fn reads_options_by_name_typo_start_or_place() {
    let examples = [
        ("Quarterly", "quarterly"),
        ("mnothly", "monthly"),
        ("quart", "quarterly"),
        ("2", "monthly"),
        ("the last one", "quarterly"),
    ];
    reads("plan", json!({"enum": ["weekly", "monthly", "quarterly"]}), &examples);
}

#[test]
#[ignore = "needs the reader"]
fn takes_the_option_that_is_preferred_to_another() {
    offers("plan", json!({"enum": ["weekly", "monthly", "quarterly"]}), &[("monthly rather than weekly", "monthly")]);
}

#[test]
fn doubts_an_option_that_is_denied_or_one_of_two() {
    let messages = ["not weekly", "anything but weekly", "weekly or monthly", "probably weekly", "biweekly", "7"];
    doubts("plan", json!({"enum": ["weekly", "monthly", "quarterly"]}), &messages);
}

#[test]
fn among_numbers_a_number_is_the_value() {
    reads("seats", json!({"type": "integer", "enum": [2, 4, 6]}), &[("2", 2), ("the second one", 4)]);
    doubts("seats", json!({"type": "integer", "enum": [2, 4, 6]}), &["3"]);
}

#[test]
fn reads_several_options_as_a_list() {
    let examples =
        [("red and blue", json!(["red", "blue"])), ("1, 3", json!(["red", "blue"])), ("green", json!(["green"]))];
    reads("colours", json!({"type": "array", "items": {"enum": ["red", "green", "blue"]}}), &examples);
}

#[test]
fn any_yes_or_no_picks_the_option_of_that_name() {
    reads(
        "renewal",
        json!({"enum": ["Yes", "No", "Later"]}),
        &[("yep", "Yes"), ("no thanks", "No"), ("later", "Later")],
    );
}

fn delivery(message: &str) -> Reading {
    let fields = json!({"street": {"type": "string"}, "city": {"type": "string"}, "parcels": {"type": "integer"}});
    read(vec![tool("book_delivery", "Book a delivery.", &["street"], fields)], message, None)
}

#[test]
#[ignore = "needs the reader"]
fn an_address_keeps_its_number() {
    let streets = [
        "12 Mill Lane",
        "221B Baker Street, Berkeley, CA 94704",
        "48 north elm st",
        "9 Rue de Rivoli",
        "5 Oak Ave, Apt 4",
    ];
    offers("address", json!({"type": "string"}), &streets.map(|text| (text, text)));
    let both = json!({"street": "12 Mill Lane", "city": "Leeds"});
    understands(delivery, &[("book a delivery to 12 Mill Lane in Leeds", both)]);
}

#[test]
#[ignore = "needs the reader"]
fn a_place_keeps_its_region() {
    reads("city", json!({"type": "string"}), &[("in Austin, TX", "Austin, TX"), ("austin, tx", "austin, tx")]);
}

#[test]
fn a_name_keeps_its_title_and_particles() {
    let names = ["Dr. Anke van den Berg", "Omar bin Said", "Ray Cole, Jr"];
    let examples = names.map(|name| (format!("it is for {name}"), name));
    reads("recipient", json!({"type": "string"}), &examples.each_ref().map(|(text, name)| (text.as_str(), *name)));
}

fn notice(message: &str) -> Reading {
    let fields = json!({"recipient": {"type": "string"}, "text": {"type": "string"}});
    read(vec![tool("send_notice", "Send a notice.", &["recipient", "text"], fields)], message, None)
}

#[test]
#[ignore = "needs the reader"]
fn free_text_runs_to_the_end_of_what_is_said() {
    let is = |text: &str| json!({"recipient": "Marta", "text": text});
    let examples = [
        (
            "send a notice to Marta saying the lift is fixed, see you upstairs",
            is("the lift is fixed, see you upstairs"),
        ),
        ("send a notice to Marta with the text lunch is here", is("lunch is here")),
    ];
    finds(notice, &examples);
}

#[test]
fn doubts_free_text_that_may_run_into_the_request() {
    each(
        notice,
        &[
            "send a notice to Marta saying lunch is here, but only after noon",
            "send a notice to Marta saying hi after the audit",
            "send a notice to Marta saying hi and delete her account",
            "send a notice to Marta because Jo asked",
        ],
        is_doubted,
    );
}

#[test]
fn reads_a_list_in_brackets_or_of_mixed_words() {
    let list = |kind: &str| json!({"type": "array", "items": {"type": kind}});
    reads("sizes", list("integer"), &[("[100,200,300]", json!([100, 200, 300])), ("[1,2]", json!([1, 2]))]);
    reads("tags", list("string"), &[("Linux, backend and 'on call'", json!(["Linux", "backend", "on call"]))]);
}

#[test]
fn reads_json_for_a_field_that_takes_an_object() {
    reads("headers", json!({"type": "object"}), &[(r#"{"retry": 3}"#, json!({"retry": 3}))]);
}

#[test]
fn picks_an_option_by_its_initials_or_its_position() {
    let examples =
        [("PR", "pull request"), ("the middle one", "issue"), ("second to last", "issue"), ("top", "pull request")];
    reads("kind", json!({"enum": ["pull request", "issue", "release"]}), &examples);
    reads(
        "sides",
        json!({"type": "array", "items": {"enum": ["left", "right"]}}),
        &[("both", json!(["left", "right"]))],
    );
}

#[test]
#[ignore = "needs the reader"]
fn reads_a_switch_from_the_words_around_its_name() {
    offers("furnished", json!({"type": "boolean"}), &[("unfurnished", false), ("furnished isn't needed", false)]);
    doubts("alerts", json!({"type": "boolean"}), &["don't disable alerts", "I don't mind alerts"]);
}

#[test]
fn a_day_after_since_has_passed() {
    let schema = json!({"type": "string", "format": "date"});
    reads("since", schema.clone(), &[("since Monday", "2027-03-08"), ("since December 1", "2026-12-01")]);
    doubts("day", schema, &["it was on Friday", "we paid on November 3"]);
}

#[test]
fn reads_codes_with_a_hash_a_space_or_colons() {
    reads("ticket", json!({"type": "integer"}), &[("#392", 392)]);
    reads("code", json!({"type": "string"}), &[("it's for BA 117", "BA 117"), ("use 2001:db8::1", "2001:db8::1")]);
}

#[test]
#[ignore = "needs the reader"]
fn an_opposite_turns_a_switch_off() {
    offers("is_private", json!({"type": "boolean"}), &[("make it public", false)]);
    offers("delete_branch", json!({"type": "boolean"}), &[("keep the branch", false)]);
}

#[test]
#[ignore = "needs the reader"]
fn free_text_ends_where_its_time_begins() {
    let fields = json!({"note": {"type": "string"}, "due": {"type": "string", "format": "date-time"}});
    let reminder = tool("set_reminder", "Set a reminder.", &["note", "due"], fields);
    let reading = read(vec![reminder], "set a reminder to water the ferns tomorrow at 9am", None);
    let values: Vec<_> = reading.values.iter().map(|found| found.value.clone()).collect();
    assert!(
        values.contains(&json!("water the ferns")) && values.contains(&json!("2027-03-11T09:00:00+02:00")),
        "{values:?}"
    );
}

#[test]
fn a_moment_follows_a_change_of_the_clocks() {
    let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").expect("the rule is valid");
    let now = now().with_time_zone(zone);
    let alarm = tool("set_alarm", "Set an alarm.", &["due"], json!({"due": {"type": "string", "format": "date-time"}}));
    let extractor = Extractor::new(vec![alarm.into()], None);
    let read = |message: &str| extractor.read(message, &Context { now: &now, open: None });
    understands(read, &[("set an alarm for April 2 at 7am", json!({"due": "2027-04-02T07:00:00+02:00"}))]);
    each(read, &["set an alarm for March 28 at 2:30am", "set an alarm for October 31 at 2:30am"], is_doubted);
}
