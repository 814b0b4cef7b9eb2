//! A result that is a list, as a short table. `show` picks its columns, or else the most telling keys are picked.

use indexmap::IndexSet;
use serde_json::Value;

use super::{shortened, spoken};
use crate::{
    language::Language,
    outcome::ResultTable,
    text::{is_one_of, title_from, words_of},
    toolset::{Action, Tool, is_secret_name},
    value::{self, Choice},
};

/// How many rows a message has, and how many a table keeps for "show more".
const MOST_IN_MESSAGE: usize = 10;
const MOST_KEPT: usize = 1000;
/// The most columns that are picked, from how many rows' keys.
const MOST_PICKED: usize = 5;
const ROWS_SAMPLED: usize = 20;
/// A cell is cut to this many characters, and in a message to fewer.
const LONGEST_CELL: usize = 200;
const LONGEST_IN_MESSAGE: usize = 48;
/// Keys under which a result keeps its list.
const WRAPPERS: [&str; 7] = ["data", "items", "results", "result", "records", "rows", "value"];
/// Keys that say how many items there are on all pages.
const TOTALS: [&str; 7] =
    ["total", "count", "total_count", "totalCount", "totalElements", "meta.total", "@odata.count"];
/// Words in the keys that only say how to get another page.
const PAGING: &str =
    "next previous prev page pages offset limit cursor link links meta pagination paging more object url ok";
/// What an object inside a row is shown by.
const LABELS: [&str; 7] = ["name", "title", "label", "login", "username", "email", "id"];
/// Last words of keys, from the most telling down. Other keys come after these, and plumbing last.
const TELLING: [&str; 3] = ["number id code", "name title subject label summary", "status state"];
const PLUMBING: &str = "url uri href link links etag hash id ids uuid type at";
/// Where JSON:API keeps all of a thing but its id.
const ATTRIBUTES: &str = "attributes.";

struct Column<'a> {
    /// With dots. Empty for a list of plain values.
    key: String,
    title: String,
    options: &'a [Choice],
}

/// None if `result` is no list, or an empty one.
pub(super) fn of(tool: &Tool, result: &Value, language: Language) -> Option<ResultTable> {
    let items = list_in(tool, result).filter(|items| !items.is_empty())?;
    let columns = columns(tool, items);
    let cell = |item: &Value, column: &Column<'_>| {
        shortened(&cell_text(part(item, &column.key), column.options, language), LONGEST_CELL)
    };
    let row = |item: &Value| columns.iter().map(|column| cell(item, column)).collect();
    let mut table = ResultTable {
        columns: columns.iter().map(|column| column.title.clone()).collect(),
        rows: items.iter().take(MOST_KEPT).map(row).collect(),
        count: TOTALS
            .iter()
            .filter_map(|key| usize::try_from(part(result, key).as_u64()?).ok())
            .fold(items.len(), usize::max),
        text: String::new(),
    };
    table.text = as_text(&table, language);
    (!columns.is_empty()).then_some(table)
}

/// What a result holds beside the list that it wraps, but for its paging. None if that is nothing.
pub(super) fn beside_list(tool: &Tool, result: &Value) -> Option<Value> {
    let items = list_in(tool, result)?;
    let is_telling = |(key, inner): &(&String, &Value)| {
        let is_paging =
            TOTALS.contains(&key.as_str()) || words_of(&title_from(key)).iter().any(|word| is_one_of(word, PAGING));
        !is_paging
            && !is_secret_name(key)
            && !value::is_blank(inner)
            && !inner.as_array().is_some_and(|list| std::ptr::eq(list, items))
    };
    let others: value::Arguments =
        result.as_object()?.iter().filter(is_telling).map(|(key, inner)| (key.clone(), inner.clone())).collect();
    (!others.is_empty()).then(|| others.into())
}

/// The keys of one object that `show` picks, under their titles.
pub(super) fn picked(tool: &Tool, result: &Value) -> Option<Value> {
    let inner = WRAPPERS.iter().map(|key| &result[key]);
    let object =
        [result].into_iter().chain(inner).find(|object| tool.show.iter().any(|key| !part(object, key).is_null()))?;
    Some(tool.show.iter().map(|key| (title_from(key), part(object, key).clone())).collect())
}

/// The most telling keys of an imported operation's one large object, under their titles.
pub(super) fn gist(tool: &Tool, result: &Value) -> Option<Value> {
    /// An object with up to this many values is shown whole.
    const SMALL: usize = 20;
    const MOST_KEYS: usize = 10;
    let object = WRAPPERS.iter().map(|key| &result[key]).find(|inner| inner.is_object() && result.get("id").is_none());
    let object = object.unwrap_or(result);
    (tool.purpose.is_some() && object.is_object() && value::leaves(object).len() > SMALL).then(|| {
        let shown = |key: &String| shortened(&cell_text(part(object, key), &[], Language::ENGLISH), LONGEST_CELL);
        let keys = most_telling_keys(std::slice::from_ref(object), MOST_KEYS);
        keys.iter().map(|key| (title_of(key), Value::from(shown(key)))).collect()
    })
}

/// The list that a result is, or is wrapped around. An order that has lines is no list.
pub(super) fn list_in<'a>(tool: &Tool, result: &'a Value) -> Option<&'a Vec<Value>> {
    let Value::Object(members) = result else { return result.as_array() };
    let mut lists = members.values().filter_map(Value::as_array);
    let only_list = lists.next().filter(|_| lists.next().is_none());
    let is_only_paging = |value: &Value| !value.is_string() || value.as_str().is_some_and(|text| text.contains("://"));
    // An order's `total` is no count of its `items`.
    let is_own_thing =
        ["id", "number"].iter().any(|key| members.get(*key).is_some_and(|it| *key == "id" || it.is_string()))
            || !tool.read_only;
    let wrapped = WRAPPERS.iter().find_map(|key| members.get(*key)?.as_array());
    let is_shown_itself = tool.show.iter().any(|key| !part(result, key).is_null());
    wrapped
        .or(only_list.filter(|_| members.values().all(is_only_paging)))
        .filter(|_| !is_shown_itself && (!is_own_thing || members.len() == 1 || !tool.show.is_empty()))
}

fn columns<'a>(tool: &'a Tool, items: &[Value]) -> Vec<Column<'a>> {
    let fields = if let Action::ListRecords(list) = &tool.action { &list.fields[..] } else { &[] };
    let column = |key: &String| {
        let field = fields.iter().find(|field| field.name == *key);
        let title = field.map_or_else(|| title_of(key), |field| field.title.clone());
        Column { key: key.clone(), title, options: field.map_or(&[], |field| &field.options) }
    };
    let sample = &items[..items.len().min(ROWS_SAMPLED)];
    let has_values = |key: &&String| sample.iter().any(|item| !value::is_blank(part(item, key)));
    if !tool.show.is_empty() {
        tool.show.iter().map(column).collect()
    } else if !fields.is_empty() {
        fields.iter().map(|field| &field.name).filter(has_values).map(column).collect()
    } else if !sample.iter().all(Value::is_object) {
        vec![Column { key: String::new(), title: tool.title.clone(), options: &[] }]
    } else {
        most_telling_keys(sample, MOST_PICKED).iter().map(column).collect()
    }
}

fn title_of(key: &str) -> String {
    title_from(key.strip_prefix(ATTRIBUTES).unwrap_or(key))
}

fn most_telling_keys(sample: &[Value], most: usize) -> Vec<String> {
    let members = sample.iter().filter_map(Value::as_object).flatten().flat_map(|(key, inner)| match inner {
        Value::Object(own) if key == "attributes" => {
            own.iter().map(|(key, inner)| (format!("{ATTRIBUTES}{key}"), inner)).collect()
        }
        _ => vec![(key.clone(), inner)],
    });
    let readable =
        members.filter(|(key, inner)| !is_secret_name(key) && !cell_text(inner, &[], Language::ENGLISH).is_empty());
    let mut keys: Vec<_> = readable.map(|(key, _)| key).collect::<IndexSet<_>>().into_iter().collect();
    // People know a thing by its number, and would take an id beside it for that.
    let has_number = keys.iter().any(|key| key == "number");
    let rank = |key: &String| {
        let words = words_of(&title_of(key));
        let last = words.last().map_or("", String::as_str);
        let telling = TELLING.iter().position(|list| is_one_of(last, list));
        let telling = telling.filter(|rank| (*rank > 0 || words.len() == 1) && !(has_number && key == "id"));
        let is_blank = || sample.iter().all(|item| [Value::from(0), false.into()].contains(part(item, key)));
        telling.unwrap_or_else(|| TELLING.len() + usize::from(is_one_of(last, PLUMBING) || is_blank()))
    };
    // A few columns are all shown, in the backend's own order.
    if keys.len() > most {
        keys.sort_by_cached_key(rank);
        keys.truncate(most);
    }
    keys
}

fn part<'a>(item: &'a Value, key: &str) -> &'a Value {
    match key {
        "" => item,
        _ => item.get(key).unwrap_or_else(|| key.split('.').fold(item, |inner, step| &inner[step])),
    }
}

fn cell_text(held: &Value, options: &[Choice], language: Language) -> String {
    match held {
        Value::Object(members) => {
            let label = LABELS.iter().find_map(|key| members.get(*key)).into_iter();
            let shown: Vec<_> = if label.len() > 0 { label.collect() } else { value::leaves(held) };
            shown.into_iter().map(|inner| cell_text(inner, &[], language)).collect::<Vec<_>>().join(" ")
        }
        Value::Array(items) => {
            items.iter().map(|item| cell_text(item, options, language)).collect::<Vec<_>>().join(", ")
        }
        blank if value::is_blank(blank) => String::new(),
        // A line break could pass for another row.
        plain => spoken(plain, options, language).split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// Its first rows, in Markdown that is also aligned as plain text.
fn as_text(table: &ResultTable, language: Language) -> String {
    let in_message = |cell: &String| shortened(cell, LONGEST_IN_MESSAGE).replace('|', "\\|");
    let first_rows = [&table.columns].into_iter().chain(table.rows.iter().take(MOST_IN_MESSAGE));
    let mut rows: Vec<Vec<String>> = first_rows.map(|row| row.iter().map(in_message).collect()).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<_> = (0..table.columns.len()).map(width).collect();
    rows.insert(1, widths.iter().map(|width| "-".repeat(*width)).collect());
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let mut text = rows.iter().map(line).collect::<Vec<_>>().join("\n");
    let shown = table.rows.len().min(MOST_IN_MESSAGE);
    if table.count > shown {
        text += &format!("\n\n{}", language.say("outcome-more-rows", [("count", &(table.count - shown))]));
    }
    text
}
