//! The tools and the clocks that messages and answers are tried against.

use std::sync::LazyLock;

use askback_core::toolset::Toolset;
use askback_extract::Extractor;
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

const FILES: [&str; 3] = [
    include_str!("../../crates/askback/assets/demo.yaml"),
    include_str!("../../crates/askback/assets/ask.yaml"),
    include_str!("../samples/toolset/features.yaml"),
];
/// Among them: a change of the clocks at midnight, one by half an hour, and both sides of the date line.
const ZONES: [&str; 6] =
    ["UTC", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati", "Pacific/Pago_Pago"];
/// An ordinary day, the eves of changes of the clocks, the ends of a month and a year, and a leap day.
const TIMES: [&str; 7] = [
    "2027-03-10T09:00Z",
    "2027-03-13T07:30Z",
    "2027-11-06T05:30Z",
    "2027-09-04T04:00Z",
    "2027-01-31T23:59:59Z",
    "2027-12-31T12:00Z",
    "2028-02-29T12:00Z",
];

pub static TOOLSET: LazyLock<Toolset> = LazyLock::new(|| {
    let files = FILES.map(|text| Toolset::parse("fixture", text, &environment).expect("the fixture loads"));
    files.into_iter().try_fold(Toolset::default(), Toolset::merge).expect("no name is repeated")
});
pub static EXTRACTOR: LazyLock<Extractor> =
    LazyLock::new(|| Extractor::new(TOOLSET.tools.values().cloned().collect(), None));

pub fn environment(name: &str) -> Option<String> {
    [("URL", "https://api.example.com"), ("TOKEN", "t0ken"), ("FOLDER", "notes")]
        .into_iter()
        .find_map(|(end, value)| name.ends_with(end).then(|| value.to_owned()))
}

pub fn now(time: usize, zone: usize) -> ZonedDateTime {
    let time: Timestamp = TIMES[time % TIMES.len()].parse().expect("it is a time");
    time.to_zoned_datetime(TimeZone::get(ZONES[zone % ZONES.len()]).expect("the system knows the zone"))
}

/// An input's first line as `N` small numbers, one a character (`0` to `9`, then `:`, `;` and on), and the rest.
pub fn dials<const N: usize>(text: &str) -> ([usize; N], &str) {
    let (first, rest) = text.split_once('\n').unwrap_or(("", text));
    (std::array::from_fn(|at| first.as_bytes().get(at).map_or(0, |byte| byte.wrapping_sub(b'0').into())), rest)
}
