//! Starts a call from a request, and has the user choose when it fits several tools.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Client, Input, Merged, Step, Words, advance};
use crate::{
    call::{Call, Undecided},
    outcome::{Arguments, Outcome, Status},
    question::{Entry, State, list_in_words, lower_first},
    reading::Act,
    toolset::{Choice, Control, DEFAULT_THRESHOLD, Kind, Tool, Toolset},
    value,
};

/// The name of the one field in a question about which tool is meant.
const FIELD: &str = "tool";
/// A tool with less confidence than this is not worth offering.
const LIKELY: f64 = 0.15;
/// At most this many tools are offered.
const MOST_OFFERED: usize = 4;
/// At most this many tools are named when none fits.
const MOST_NAMED: usize = 6;

/// Starts a call for whichever tool the user's request means. The error is the outcome when none does.
pub fn begin(
    toolset: &Toolset,
    id: String,
    words: Words,
    client: Client,
    now: Timestamp,
) -> Result<Step, Box<Outcome>> {
    let (tool, call, input) = choose(toolset, id, words)?;
    Ok(advance(&tool, call, input, client, now))
}

/// [`begin`] without its first step: the likeliest tool, its call and the call's first input.
pub fn choose(
    toolset: &Toolset,
    id: String,
    mut words: Words,
) -> Result<(std::sync::Arc<Tool>, Call, Input), Box<Outcome>> {
    let mut guesses = words.reading.tools.iter().filter_map(|g| Some((toolset.tools.get(&g.tool)?, g.confidence)));
    let Some((tool, confidence)) = guesses.next() else { return Err(Box::new(no_match(toolset))) };
    let rivals = guesses.filter(|(_, confidence)| *confidence >= LIKELY).map(|(tool, _)| tool);
    let likely: Vec<_> = [tool].into_iter().chain(rivals).take(MOST_OFFERED).collect();
    let mut call = Call::new(id, tool);
    if confidence >= tool.threshold || likely.len() == 1 {
        words.reading.confidence = words.reading.confidence.min(confidence);
        return Ok((tool.clone(), call, Input::Message { arguments: Arguments::new(), words: Some(words) }));
    }
    let tools = likely.iter().map(|tool| Choice::new(tool.name.as_str(), &tool.title));
    call.undecided = Some(Undecided { request: words.text, tools: tools.collect() });
    Ok((tool.clone(), call, Input::Message { arguments: Arguments::new(), words: None }))
}

fn no_match(toolset: &Toolset) -> Outcome {
    let tools = toolset.tools.values().filter(|tool| tool.can_start_from_words());
    let mut titles: Vec<_> = tools.take(MOST_NAMED + 1).map(|tool| lower_first(&tool.title)).collect();
    if let Some(last) = titles.get_mut(MOST_NAMED) {
        *last = "more".into();
    }
    let offer =
        if titles.is_empty() { String::new() } else { format!(" I can do: {}.", list_in_words(&titles, "and")) };
    let message = format!("I have no tool for that, so nothing was done.{offer}");
    Outcome { status: Status::NoMatch, message, tool: None, done: None, content: None }
}

/// While the user chooses among tools, the tool to read their reply for: its one field is that choice.
pub fn stand_in(call: &Call) -> Option<Tool> {
    call.undecided.as_ref().map(|undecided| {
        let names: Vec<_> = undecided.tools.iter().map(|option| &option.value).collect();
        let schema = json!({"properties": {FIELD: {"type": "string", "enum": names}}, "required": [FIELD]});
        Tool::from_schema("choose", "", schema)
    })
}

pub(super) fn heading_and_entry(undecided: &Undecided) -> (String, Vec<Entry>) {
    let entry = Entry {
        name: FIELD.into(),
        title: "Action".into(),
        description: String::new(),
        question: None,
        control: Control::RadioButton,
        kind: Kind::Text,
        list: false,
        format: None,
        options: undecided.tools.clone(),
        minimum: None,
        maximum: None,
        required: true,
        own_answer: false,
        fixed: false,
        remembered: false,
        value: None,
        source: None,
        state: State::Missing,
        problem: None,
    };
    ("Which of these do you mean?".into(), vec![entry])
}

pub(super) fn merge(call: &Call, input: Input) -> Merged {
    let options = call.undecided.as_ref().map_or(&[][..], |undecided| &undecided.tools);
    let named = |raw: &Value| value::pick(options, &value::text(raw));
    let chosen = match &input {
        Input::Form { content, .. } | Input::Page(crate::secret::PageContent(content)) => {
            content.get(FIELD).and_then(named)
        }
        Input::Message { words: Some(Words { text, reading }), .. }
        | Input::Beside { words: Words { text, reading }, .. } => {
            let found =
                reading.values.iter().find(|found| found.field == FIELD && found.confidence >= DEFAULT_THRESHOLD);
            match (value::pick(options, text), reading.act) {
                (Some(option), _) => Some(option),
                (_, Some(Act::Cancel)) => return Merged::cancelled(),
                (_, Some(Act::No | Act::Skip)) if found.is_none() => return Merged::declined(),
                (_, Some(Act::Why)) => return Merged::aside("Your request could mean more than one thing."),
                _ => found.and_then(|found| named(&found.value)),
            }
        }
        _ => None,
    };
    chosen.map_or_else(|| Merged::Note("Sorry, I didn't get that.".into()), |o| Merged::Chose(value::text(&o.value)))
}

pub(super) fn reread(mut call: Call, chosen: String) -> Step {
    let request = call.undecided.take().map(|undecided| undecided.request).unwrap_or_default();
    Step::Reread { call: Call { tool: chosen, open: None, stalls: 0, ..call }, request }
}
