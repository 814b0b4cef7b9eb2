//! The way a field's description says that a date or time is written, such as `DD/MM/YYYY`.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;
use regex::Regex;
use serde_json::Value;

use crate::profile::Role;

static PICTURE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix) \b
        (?<date> yyyy[-/.]?mm[-/.]?dd | (?:mm[-/.]dd|dd[-/.]mmm?)[-/.]yy(?:yy)? )?
        (?: (?<joint> [T\x20] )? (?<time> hh:mm(?::ss)? ) (?<half> \x20?am/pm )? (?<zone> Z\b | \.s | [+±]hh )? )?";
    Regex::new(pattern).expect("the pattern is valid")
});

/// A stated way of writing a date, a time or both.
#[derive(Clone, Debug)]
pub struct Picture {
    /// What it holds.
    pub role: Role,
    /// In `strftime` notation. There is none where the standard form, with its offset, is the one wanted.
    pattern: Option<String>,
}

impl Picture {
    /// The way of writing that `description` pictures, if any.
    pub fn of(description: &str) -> Option<Self> {
        let spelled = [
            ("month-day-year", "mm-dd-yyyy"),
            ("day-month-year", "dd-mm-yyyy"),
            ("month/day/year", "mm/dd/yyyy"),
            ("day/month/year", "dd/mm/yyyy"),
        ];
        let pictured = spelled.iter().find(|(words, _)| description.contains(words)).map(|(_, picture)| *picture);
        let description =
            if description.contains("mm") || description.contains("MM") { description } else { pictured? };
        let parts = PICTURE.captures_iter(description).find(|c| c.name("date").or(c.name("time")).is_some())?;
        let date = parts.name("date").map(|date| {
            let codes = [("yyyy", "%Y"), ("yy", "%y"), ("dd", "%d"), ("mmm", "%b"), ("mm", "%m")];
            codes.iter().fold(date.as_str().to_lowercase(), |text, (picture, code)| text.replace(picture, code))
        });
        let time = parts.name("time").map(|time| {
            let seconds = if time.as_str().matches(':').count() > 1 { ":%S" } else { "" };
            if parts.name("half").is_some() { format!("%I:%M{seconds} %p") } else { format!("%H:%M{seconds}") }
        });
        let joint = parts.name("joint").map_or("", |joint| joint.as_str()).to_uppercase();
        let (role, pattern) = match (date, time) {
            (Some(date), Some(time)) => (Role::DateTime, format!("{date}{joint}{time}")),
            (Some(date), None) => (Role::Date, date),
            (None, time) => (Role::Time, time?),
        };
        let has_zone = parts.name("zone").is_some() || description.contains("UTC");
        Some(Self { role, pattern: (role != Role::DateTime || !has_zone).then_some(pattern) })
    }

    /// A standard date, time or moment, rewritten.
    pub fn apply(&self, value: &Value) -> Option<Value> {
        let (text, pattern) = (value.as_str()?, self.pattern.as_deref()?);
        let written = match self.role {
            Role::Date => strtime::format(pattern, text.parse::<Date>().ok()?),
            Role::Time => strtime::format(pattern, text.parse::<Time>().ok()?),
            _ => strtime::format(pattern, text.parse::<DateTime>().ok()?),
        };
        written.ok().map(Value::from)
    }
}
