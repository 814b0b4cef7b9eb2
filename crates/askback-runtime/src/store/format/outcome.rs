//! An outcome as it is stored.

use askback_core::{
    outcome::{Done, Outcome, Provenance, ResultTable, Status},
    value::Arguments,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{StoredSource, agenda::StoredSequel, is_default, live_language, same_variants, stored_language};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredOutcome {
    status: StoredStatus,
    message: String,
    tool: Option<String>,
    done: Option<StoredDone>,
    #[serde(default, skip_serializing_if = "is_default")]
    content: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sequel: Option<Box<StoredSequel>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    language: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredStatus {
    Done,
    Declined,
    Cancelled,
    Expired,
    NoMatch,
    Failed,
    Unknown,
}
same_variants!(StoredStatus, Status: Done, Declined, Cancelled, Expired, NoMatch, Failed, Unknown);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredDone {
    arguments: Arguments,
    result: Value,
    provenance: IndexMap<String, StoredProvenance>,
    #[serde(default, skip_serializing_if = "is_default")]
    labels: IndexMap<String, String>,
    answered_form: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    summary_due: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    caveat: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<StoredTable>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredTable {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    count: usize,
    text: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StoredProvenance {
    source: StoredSource,
    confidence: f64,
}

impl From<Outcome> for StoredOutcome {
    fn from(Outcome { status, message, tool, done, content, sequel, language }: Outcome) -> Self {
        Self {
            language: stored_language(language),
            status: status.into(),
            message,
            tool,
            done: done.map(Into::into),
            content,
            sequel: sequel.map(|inner| Box::new((*inner).into())),
        }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(StoredOutcome { status, message, tool, done, content, sequel, language }: StoredOutcome) -> Self {
        Self {
            language: live_language(language),
            status: status.into(),
            message,
            tool,
            done: done.map(Into::into),
            // Format 1 kept only the blocks.
            content: content.map(|content| if content.is_array() { json!({ "content": content }) } else { content }),
            sequel: sequel.map(|inner| Box::new((*inner).into())),
        }
    }
}

impl From<Done> for StoredDone {
    fn from(Done { arguments, result, provenance, labels, answered_form, summary_due, caveat, table }: Done) -> Self {
        let stored_table = |ResultTable { columns, rows, count, text }| StoredTable { columns, rows, count, text };
        let table = table.map(|table| stored_table(*table));
        let stored = |from: Provenance| StoredProvenance { source: from.source.into(), confidence: from.confidence };
        let provenance = provenance.into_iter().map(|(name, from)| (name, stored(from))).collect();
        Self { arguments, result, provenance, labels, answered_form, summary_due, caveat, table }
    }
}

impl From<StoredDone> for Done {
    fn from(
        StoredDone { arguments, result, provenance, labels, answered_form, summary_due, caveat, table }: StoredDone,
    ) -> Self {
        let table = table
            .map(|StoredTable { columns, rows, count, text }| Box::new(ResultTable { columns, rows, count, text }));
        let live = |from: StoredProvenance| Provenance { source: from.source.into(), confidence: from.confidence };
        let provenance = provenance.into_iter().map(|(name, from)| (name, live(from))).collect();
        Self { arguments, result, provenance, labels, answered_form, summary_due, caveat, table }
    }
}
