//! Searches and pages what a `record` tool has saved.

use std::{future::ready, sync::Arc};

use askback_core::{
    language::Language,
    records::{self, Cell, Search},
    toolset::Tool,
    user::User,
};
use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use indexmap::IndexMap;

use super::{Refusal, Runtime};
use crate::store::{Order, Record, RecordFilter, RecordPlace, Store};

/// The records on one page.
const PAGE: usize = 25;

/// Some of a tool's records: those that one person may see, and has searched for.
#[derive(Clone)]
pub struct RecordSelection {
    store: Store,
    /// In the reader's language.
    tool: Arc<Tool>,
    language: Language,
    /// None for everyone's.
    user: Option<User>,
    search: Arc<Search>,
}

/// One page of records, the latest first.
pub struct RecordPage {
    /// Its records.
    pub records: Vec<Record>,
    /// Where the next page starts, if there is one.
    pub next: Option<RecordPlace>,
    /// The records on all pages. A search stops once its page is full, and so has no total.
    pub total: Option<i64>,
}

impl Runtime {
    /// The records of `tool` that hold each word of `search`: those of `user`, or with none, everyone's.
    pub fn select_records(
        &self,
        tool: &str,
        user: Option<User>,
        search: &str,
        language: Language,
    ) -> Result<RecordSelection, Refusal> {
        let tool = user.as_ref().map_or_else(|| self.any_tool(tool), |user| self.tool(user, tool));
        let tool = tool.ok_or(Refusal::NoSuchTool)?.in_language(language);
        let search = Arc::new(Search::new(search, &tool, language));
        Ok(RecordSelection { store: self.store.clone(), tool, language, user, search })
    }
}

impl RecordSelection {
    /// The tool that saved them.
    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    /// A record's values as a person reads them, by field name.
    pub fn cells(&self, record: &Record) -> IndexMap<String, Cell> {
        records::cells(&self.tool, &record.fields, &record.labels, self.language)
    }

    /// The page that starts `after` the last record of another, or else the first.
    pub async fn page(&self, after: Option<RecordPlace>) -> Result<RecordPage, Refusal> {
        let mut found: Vec<_> = self.scan(Order::LatestFirst, after).take(PAGE + 1).try_collect().await?;
        let has_more = found.len() > PAGE;
        found.truncate(PAGE);
        let total = match self.search.is_empty() {
            true => Some(self.store.count_records(&self.tool.name, self.user.as_ref()).await?),
            false => None,
        };
        let next = found.last().filter(|_| has_more).map(|(place, _)| place.clone());
        Ok(RecordPage { records: found.into_iter().map(|(_, record)| record).collect(), next, total })
    }

    /// All of them, the oldest first. Only a few are in memory at a time.
    pub fn all(&self) -> BoxStream<'static, Result<Record, Refusal>> {
        self.scan(Order::OldestFirst, None).map_ok(|(_, record)| record).boxed()
    }

    fn scan(
        &self,
        order: Order,
        after: Option<RecordPlace>,
    ) -> BoxStream<'static, Result<(RecordPlace, Record), Refusal>> {
        let filter = RecordFilter { tool: self.tool.name.clone(), user: self.user.clone(), order };
        let (search, selection) = (self.search.clone(), self.clone());
        let candidates = self.store.scan_records(filter, after, move |stored| search.may_find(stored));
        candidates.try_filter(move |(_, record)| ready(selection.includes(record))).err_into().boxed()
    }

    fn includes(&self, record: &Record) -> bool {
        // A user's own name is on all their records, and is not shown to them.
        let saved_by = if self.user.is_none() { record.user.id() } else { "" };
        self.search.is_empty() || self.search.finds(self.cells(record).values(), saved_by)
    }
}
