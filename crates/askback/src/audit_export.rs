//! The audit trail as a file, piece by piece. `askback audit` prints it, and owners download it.

use anyhow::Context;
use askback_core::call::Person;
use askback_runtime::{AuditEntry, AuditEvent, AuditFilter, AuditPlace, printable::printable};
use futures_util::{StreamExt, stream};
use jiff::{SignedDuration, Timestamp, civil::Date};
use serde_json::json;

use crate::{record_export::Pieces, spreadsheet::inert};

/// The entries in one piece.
const PIECE: usize = 500;
const COLUMNS: [&str; 14] = [
    "at",
    "event",
    "call_id",
    "tool",
    "user",
    "user_name",
    "approver",
    "approver_name",
    "comment",
    "asked",
    "approved_by",
    "consent",
    "host",
    "values",
];

#[derive(clap::ValueEnum, serde::Deserialize, schemars::JsonSchema, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "AuditFormat")]
pub enum Format {
    /// A line for each entry, for people
    Text,
    /// A list of objects
    #[default]
    Json,
    /// A header and one row for each entry
    Csv,
}

/// Which entries are wanted, as flags or as a query.
#[derive(clap::Args, serde::Deserialize, Default)]
#[serde(default)]
pub struct Wanted {
    /// Only what this user asked for or decided, by their id
    #[arg(long, value_name = "ID")]
    user: Option<String>,
    /// Only this tool
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// Only this call
    #[arg(long, value_name = "ID")]
    call: Option<String>,
    /// Only this event, such as `approved` or `failed`
    #[arg(long)]
    event: Option<String>,
    /// From this day (in UTC) or moment on
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Up to the end of this day (in UTC), or up to this moment
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
}

impl Wanted {
    pub fn filter(self) -> anyhow::Result<AuditFilter> {
        let given = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let event = given(self.event).map(|name| name.parse::<AuditEvent>()).transpose();
        Ok(AuditFilter {
            user: given(self.user),
            tool: given(self.tool),
            call_id: given(self.call),
            event: event.context("there is no such event")?,
            since: given(self.since).map(|text| moment(&text, SignedDuration::ZERO)).transpose()?,
            until: given(self.until).map(|text| moment(&text, SignedDuration::from_hours(24))).transpose()?,
        })
    }
}

/// A day stands for the moment that is `into_day` after its start.
fn moment(text: &str, into_day: SignedDuration) -> anyhow::Result<Timestamp> {
    let of_day =
        || format!("{}T00:00Z", text.parse::<Date>().ok()?).parse::<Timestamp>().ok()?.checked_add(into_day).ok();
    let moment = if text.contains(':') { text.parse().ok() } else { of_day() };
    moment.with_context(|| format!("{text:?} is neither a day like 2027-03-05 nor a moment like 2027-03-05T14:00Z"))
}

/// The file, with the oldest entry first. `read` gives up to so many entries that follow a place.
pub fn export<Read>(format: Format, read: impl Fn(Option<AuditPlace>, usize) -> Read + Send + 'static) -> Pieces
where
    Read: Future<Output = anyhow::Result<Vec<AuditEntry>>> + Send + 'static,
{
    // The state is None at the end, and otherwise has the place of the last entry that was written.
    let pieces = stream::try_unfold(Some(None), move |state: Option<Option<AuditPlace>>| {
        let is_first = matches!(state, Some(None));
        // A stream is polled only while its client reads, and a query left half done would hold its connection.
        let reading = state.map(|after| tokio::spawn(read(after, PIECE)));
        async move {
            let Some(reading) = reading else { return Ok(None) };
            let entries = reading.await??;
            let next = entries.last().filter(|_| entries.len() == PIECE).map(|last| Some(last.place()));
            let piece = match format {
                Format::Text => entries.iter().map(line).collect::<String>().into_bytes(),
                Format::Json => json(&entries, is_first, next.is_none()).into_bytes(),
                Format::Csv => csv(&entries, is_first)?,
            };
            Ok(Some((piece, next)))
        }
    });
    pieces.boxed()
}

fn line(entry: &AuditEntry) -> String {
    let AuditEntry { at, event, call_id, tool, user, .. } = entry;
    let mut line = format!("{at:.0}  {call_id}  {:<9}  {tool}  for {}", event.name(), user.label());
    line.extend(entry.approver.iter().map(|approver| format!("  by {}", approver.label())));
    line.extend((!entry.asked.is_empty()).then(|| format!("  asks {}", entry.asked.join(", "))));
    line.extend(entry.comment.iter().map(|comment| format!("  {}", json!(comment))));
    line.extend(entry.values.iter().map(|values| format!("  {}", json!(values))));
    printable(&line.replace(['\n', '\r'], " ")) + "\n"
}

fn json(entries: &[AuditEntry], is_first: bool, is_last: bool) -> String {
    let mut piece = String::from(if is_first { "[" } else { "" });
    for (index, entry) in entries.iter().enumerate() {
        let comma = if is_first && index == 0 { "" } else { "," };
        piece += &format!("{comma}\n  {}", printable(&json!(entry).to_string()));
    }
    piece + if is_last { "\n]\n" } else { "" }
}

fn csv(entries: &[AuditEntry], is_first: bool) -> anyhow::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    if is_first {
        csv.write_record(COLUMNS)?;
    }
    for entry in entries {
        let approver = entry.approver.as_ref();
        let cells: [String; COLUMNS.len()] = [
            format!("{:.3}", entry.at),
            entry.event.name(),
            entry.call_id.clone(),
            entry.tool.clone(),
            entry.user.id.clone(),
            entry.user.label(),
            approver.map(|approver| approver.id.clone()).unwrap_or_default(),
            approver.map(Person::label).unwrap_or_default(),
            entry.comment.clone().unwrap_or_default(),
            entry.asked.join(", "),
            entry.approved_by.join(", "),
            entry.consent.clone().unwrap_or_default(),
            entry.host.clone().unwrap_or_default(),
            entry.values.as_ref().map(|values| json!(values).to_string()).unwrap_or_default(),
        ];
        csv.write_record(cells.map(|cell| inert(&cell)))?;
    }
    Ok(csv.into_inner()?)
}
