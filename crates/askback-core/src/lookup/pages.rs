//! Reads a lookup's pages in turn: what to run next, and whether all of the list has been seen.

use std::collections::HashSet;

use serde_json::Value;

use super::{Lookup, Rows, rows::at};
use crate::{
    text::is_one_of,
    toolset::{Action, Field, Tool},
    value,
    value::Arguments,
};

/// The most pages that one lookup reads.
pub const MOST_PAGES: usize = 200;
/// No further page is read once there are this many rows.
pub const MOST_ROWS: usize = 100_000;

/// Where results keep what they say about their pages.
const PLACES: &[&str] = &["", "meta.", "links.", "_links.", "paging.", "pagination.", "response_metadata."];
const LINKS: &[&str] = &["next", "next_page_url", "next_url", "next_page", "nextLink", "@odata.nextLink"];
const CURSORS: &[&str] = &["next_cursor", "nextCursor", "next_page_token", "nextPageToken", "next_token", "nextToken"];
const CURSOR_PARAMETERS: &[&str] = &["cursor", "page_token", "pageToken", "next_token", "nextToken", "after"];
const TOTALS: &[&str] = &["total", "count", "total_count", "totalCount", "totalElements"];

/// One lookup, from its first page to its last.
pub struct Pager<'a> {
    lookup: &'a Lookup,
    /// The tool to run for the next page. It asks nothing, and takes values in place of names.
    pub tool: Tool,
    /// What to pass it.
    pub arguments: Arguments,
    found: Rows,
    seen: HashSet<Value>,
    items: usize,
    pages: usize,
}

impl<'a> Pager<'a> {
    /// Starts at the page that `arguments` give.
    pub fn new(lookup: &'a Lookup, tool: &Tool, arguments: Arguments) -> Self {
        let declared = |field: &Field| field.lookup.as_ref().map_or(field, |lookup| &lookup.declared).clone();
        let tool = Tool { fields: tool.fields.iter().map(declared).collect(), may_ask: false, ..tool.clone() };
        Self { lookup, tool, arguments, found: Rows::default(), seen: HashSet::new(), items: 0, pages: 0 }
    }

    /// Reads the tool's result. True if there is another page to run it for. The error is a sentence.
    ///
    /// `link` is the reply's `Link` header, if it has one.
    pub fn read_page(&mut self, result: Value, link: Option<&str>) -> Result<bool, String> {
        // A template, or an MCP server, gives its JSON as text.
        let result =
            result.as_str().and_then(|text| crate::value::json::parse_result(text.as_bytes()).ok()).unwrap_or(result);
        let items = self.lookup.items_of(&result).ok_or("Its result holds no list.")?;
        let rows: Vec<_> = items.iter().filter_map(|item| self.lookup.row_of(item, &self.tool)).collect();
        if rows.is_empty() && !items.is_empty() {
            return Err("Its rows have no usable label and value.".into());
        }
        let before = self.found.rows.len();
        self.found.rows.extend(rows.into_iter().filter(|row| self.seen.insert(row.value.clone())));
        let has_news = self.found.rows.len() > before;
        self.items += if has_news { items.len() } else { 0 };
        self.pages += 1;

        let next = self.next_in(&result).or_else(|| link.and_then(next_in_header));
        let total = said(&result, TOTALS).filter_map(Value::as_u64).max();
        let has_more = said(&result, &["has_more", "hasMore", "has_next"]).find_map(Value::as_bool);
        let promises_more = next.as_ref().is_some_and(|next| !next.is_empty())
            || has_more == Some(true)
            || total.is_some_and(|total| total > self.items as u64);
        // A `count` may be that of the page alone, so only a total that is called one ends the list.
        let has_all = said(&result, &["total"]).any(|total| total.as_u64() == Some(self.items as u64));
        let is_last = !promises_more && (next.is_some() || has_more.is_some() || has_all || !has_news);
        let is_repeated = !has_news && !items.is_empty();
        let goes_on = !is_last
            && !is_repeated
            && (self.follow(&next.unwrap_or_default()) || (has_news && self.count_on(&result, items.len())));
        self.found.is_complete = !goes_on && !promises_more;
        Ok(goes_on && self.pages < MOST_PAGES && self.found.rows.len() < MOST_ROWS)
    }

    /// The rows so far, unless no page has been read.
    pub fn finish(self) -> Option<Rows> {
        (self.pages > 0).then_some(self.found)
    }

    /// The links and cursors that lead on. Empty if the result has a place for one, and nothing in it.
    fn next_in(&self, result: &Value) -> Option<Vec<String>> {
        let given: Vec<Value> = match &self.lookup.next {
            Some(next) => vec![next.select(result, "result").unwrap_or_default()],
            None => said(result, LINKS).chain(said(result, CURSORS)).cloned().collect(),
        };
        let leads = given.iter().map(|next| next.get("href").unwrap_or(next));
        let leads = leads.filter(|next| !value::is_blank(next) && **next != Value::Bool(false));
        (!given.is_empty()).then(|| leads.map(value::text).collect())
    }

    fn follow(&mut self, leads: &[String]) -> bool {
        let is_link = |lead: &&String| ["http://", "https://", "/", "?"].iter().any(|start| lead.starts_with(start));
        if let Action::Http(request) = &self.tool.action
            && self.lookup.cursor.is_none()
            && let Some(onward) = leads.iter().filter(is_link).find_map(|link| request.following(link))
        {
            self.tool.action = Action::Http(onward);
            return true;
        }
        let parameter = self.lookup.cursor.clone().or_else(|| Some(self.parameter(CURSOR_PARAMETERS)?.name.clone()));
        let cursor = leads.iter().find(|lead| self.lookup.cursor.is_some() || !is_link(lead));
        parameter.zip(cursor).map(|(name, cursor)| self.arguments.insert(name, cursor.as_str().into())).is_some()
    }

    /// Moves on by `page`, or by `offset`, if the tool takes one.
    fn count_on(&mut self, result: &Value, items: usize) -> bool {
        let Some(field) = self.parameter(&["page", "offset", "skip"]) else { return false };
        let number = |given: &Value| value::text(given).parse::<u64>().ok();
        let given = self.arguments.get(&field.name).or(field.default.as_ref()).and_then(number);
        let next = match field.name.as_str() {
            "page" => {
                let told = || said(result, &["page", "current_page"]).find_map(number);
                given.or_else(told).or_else(|| number(&field.schema["minimum"])).unwrap_or(1).saturating_add(1)
            }
            _ => given.unwrap_or(0).saturating_add(items as u64),
        };
        self.arguments.insert(field.name.clone(), next.into());
        true
    }

    fn parameter(&self, names: &[&str]) -> Option<&Field> {
        names.iter().find_map(|name| self.tool.field(name))
    }
}

/// The link to the next page. Empty if the header is about pages, and has none.
fn next_in_header(header: &str) -> Option<Vec<String>> {
    let links = header.split('<').filter_map(|link| link.split_once('>'));
    let has_relation = |rest: &str, wanted: &str| {
        let relations = rest.split(';').filter_map(|parameter| parameter.trim().strip_prefix("rel="));
        relations.flat_map(crate::text::words_of).any(|relation| is_one_of(&relation, wanted))
    };
    let next = links.clone().filter(|(_, rest)| has_relation(rest, "next")).map(|(url, _)| url.to_owned());
    { links }.any(|(_, rest)| has_relation(rest, "next prev previous first last")).then(|| next.collect())
}

/// What a result has under any of `keys`, in any of the usual places.
fn said<'a>(result: &'a Value, keys: &'static [&str]) -> impl Iterator<Item = &'a Value> {
    PLACES.iter().flat_map(move |place| keys.iter().filter_map(move |key| at(result, &format!("{place}{key}"))))
}
