//! Runs a `list_records` tool.

use askback_core::{lookup::MOST_ROWS, toolset::RecordList};
use futures_util::TryStreamExt;

use super::{Effect, Run};
use crate::store::{Store, StoreError};

/// No further record is taken once the list holds this many bytes of values.
const MOST_BYTES: usize = 16 << 20;

pub(super) async fn run(store: &Store, list: &RecordList, run: Run<'_>) -> Effect {
    match read(store, list, run).await {
        Ok(result) => Effect::Done(result),
        Err(error) => {
            log::error!(error:% = error; "store_failed");
            Effect::Failed("askback's database can't be used right now.".into())
        }
    }
}

async fn read(store: &Store, list: &RecordList, run: Run<'_>) -> Result<serde_json::Value, StoreError> {
    // A lookup must find a name however old its record is.
    let most_listed = if run.is_lookup { MOST_ROWS } else { RecordList::MOST_SHOWN };
    let most_read = if run.arguments.is_empty() { most_listed } else { MOST_ROWS };
    let mut records = store.newest_records(run.user, &list.of, most_read as i64 + 1);
    let (mut items, mut read, mut bytes) = (Vec::new(), 0, 0);
    while let Some(record) = records.try_next().await? {
        read += 1;
        let is_included = RecordList::includes(run.tool, run.arguments, &record.fields);
        if read > most_read || (is_included && (items.len() == most_listed || bytes > MOST_BYTES)) {
            return Ok(RecordList::result(items, true));
        }
        if is_included {
            bytes += serde_json::to_vec(&record.fields)?.len();
            items.push(RecordList::item(record.id, record.fields));
        }
    }
    Ok(RecordList::result(items, false))
}
