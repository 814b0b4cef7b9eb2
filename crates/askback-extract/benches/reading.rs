//! Times preparing tools and reading messages, with the model in the folder that `ASKBACK_TEST_EMBEDDINGS` names.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use askback_core::toolset::Tool;
use askback_extract::{Context, Extractor, Reader};
use jiff::tz::TimeZone;
use serde_json::json;

const ROUNDS: usize = 30;
const VERBS: [&str; 5] = ["create", "find", "update", "cancel", "send"];
const THINGS: [&str; 10] =
    ["order", "invoice", "booking", "contract", "parcel", "report", "permit", "lesson", "repair", "refund"];
const SORTS: [&str; 10] = ["", "rental", "export", "school", "garden", "marine", "fleet", "clinic", "museum", "farm"];
/// The longest message that askback takes by default.
const LONG_BYTES: usize = 32 << 10;
const MESSAGES: [&str; 4] = [
    "Create an order for Fern & Flint in Porto, 40 crates, due next Friday",
    "could you find the order that blue heron books placed last week, the urgent one?",
    "cancel the order for Oakline",
    "Hi, we need to send an order of twelve crates to Tidewater Boats in Ghent by 3 May, thanks!",
];

fn tool(at: usize) -> Arc<Tool> {
    let (verb, thing, sort) = (VERBS[at % 5], THINGS[at / 5 % 10], SORTS[at / 50 % 10]);
    let properties = json!({
        "customer": {"type": "string", "description": format!("Who the {sort} {thing} is for")},
        "city": {"type": "string", "description": format!("Where the {sort} {thing} goes")},
        "crates": {"type": "integer", "description": "How many crates"},
        "due_date": {"type": "string", "format": "date"},
        "priority": {"type": "string", "enum": ["low", "normal", "urgent"]},
    });
    let schema = json!({"type": "object", "properties": properties, "required": ["customer"]});
    Arc::new(Tool::from_schema(&format!("{verb}_{sort}_{thing}"), &format!("{verb} a {sort} {thing}."), schema))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::var_os("ASKBACK_TEST_EMBEDDINGS");
    let (model, loading) = timed(|| folder.map(|folder| Reader::load(folder.as_ref()).map(Arc::new)).transpose());
    let model = model?;
    println!("{}", if model.is_some() { format!("model loaded in {loading:.0?}") } else { "no model".into() });
    let now = "2027-03-10T09:00:00Z".parse::<jiff::Timestamp>()?.to_zoned_datetime(TimeZone::UTC);
    let context = Context { now: &now, open: None };
    let mut long = (MESSAGES.join(". ") + ". ").repeat(LONG_BYTES / 100);
    long.truncate(LONG_BYTES);
    for count in [5, 500] {
        let tools = (0..count).map(tool).collect();
        let (extractor, preparing) = timed(|| Extractor::new(tools, model.clone()));
        let time = |message: &str| timed(|| extractor.read(message, &context)).1;
        let first = time(MESSAGES[0]);
        let mut times: Vec<Duration> = (0..ROUNDS).flat_map(|_| MESSAGES.map(time)).collect();
        times.sort();
        let (median, slow, long) = (times[times.len() / 2], times[times.len() * 9 / 10], time(&long));
        println!(
            "{count} tools: prepared in {preparing:.1?}, first message {first:.1?}, median {median:.1?}, \
             90th percentile {slow:.1?}, 32 KiB {long:.0?}"
        );
    }
    Ok(())
}
