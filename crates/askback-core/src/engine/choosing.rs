//! Finds the tool that a request is for, and has the user choose when it fits several.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Context, Input, Step, asking, decision, guessing, repetition};
use crate::{
    call::{Agenda, Call, Medium, Notice, OpenQuestion, Phase, ToolChoice, Topic, Understanding},
    outcome::{Ending, Lack},
    question::{Entry, EntryState, Heading, Question},
    reading::{Act, Words},
    toolset::{Control, DEFAULT_THRESHOLD, Tool, Toolset},
    user::User,
    value::{self, Arguments, Choice, Kind},
};

/// The name of the one field in a question about which tool is meant.
const FIELD: &str = "tool";
/// A tool with less confidence than this is not worth offering.
const LIKELY: f64 = 0.15;
/// At most this many tools are offered.
const MOST_OFFERED: usize = 4;
/// At most this many tools are named when none fits.
const MOST_NAMED: usize = 3;

/// The likeliest tool for a request, a new call of it with this `id`, and that call's first input.
pub fn choose_tool(
    toolset: &Toolset,
    id: String,
    user: &User,
    mut words: Words,
    agenda: Agenda,
) -> Result<(Arc<Tool>, Call, Input), Ending> {
    let mut guesses =
        words.reading.tools.iter().filter_map(|guess| Some((toolset.tools.get(&guess.tool)?, guess.confidence)));
    let (tool, confidence) = guesses.next().ok_or_else(|| no_match(toolset, &words.reading.nearest))?;
    let rivals = guesses.filter(|(_, confidence)| *confidence >= LIKELY).map(|(rival, _)| rival);
    let likely: Vec<_> = [tool].into_iter().chain(rivals).take(MOST_OFFERED).collect();
    words.reading.confidence = words.reading.confidence.min(confidence);

    let mut call = Call { agenda, ..Call::new(id, &tool.name, user) };
    if words.reading.needs_review {
        call.understanding = Understanding::NeedsReview;
    }
    if confidence >= tool.threshold || likely.len() == 1 || guessing::is_likely_enough(toolset, tool, &words) {
        call.understanding.add_reading(1.0, !guessing::may_mean_a_write(toolset, &words));
        return Ok((tool.clone(), call, Input::Message { arguments: Arguments::new(), words: Some(words) }));
    }
    super::agenda::add_later(&mut call, &words);
    let tools = likely.iter().map(|tool| Choice::new(tool.name.as_str(), &tool.title)).collect();
    Ok((tool.clone(), call, Input::SeveralTools(ToolChoice { request: words.text, tools })))
}

/// Names the `nearest` tools first.
fn no_match(toolset: &Toolset, nearest: &[String]) -> Ending {
    let others = toolset.tools.values().filter(|tool| tool.can_start_from_words() && !nearest.contains(&tool.name));
    let mut tools = nearest.iter().filter_map(|name| toolset.tools.get(name)).chain(others);
    let titles = tools.by_ref().take(MOST_NAMED).map(|tool| tool.title.clone()).collect();
    Ending::NoMatch { titles, has_more: tools.next().is_some() }
}

/// The tool to read the user's reply for while they choose: its one field is that choice.
pub(super) fn stand_in(choice: &ToolChoice) -> Tool {
    let names: Vec<_> = choice.tools.iter().map(|option| &option.value).collect();
    let schema = json!({"properties": {FIELD: {"type": "string", "enum": names}}, "required": [FIELD]});
    Tool::from_schema("choose", "", schema)
}

pub(super) fn ask(
    tool: &Tool,
    call: &mut Call,
    choice: ToolChoice,
    reaction: Option<Notice>,
    context: Context,
) -> Result<Step, Ending> {
    if repetition::has_gone_on_too_long(call) {
        return Err(Ending::NoProgress(Lack::Values(Vec::new())));
    }
    let medium = match context.capabilities {
        capabilities if capabilities.only_page => Medium::Page,
        capabilities if decision::uses_forms(capabilities) => Medium::Form,
        _ => Medium::Words,
    };
    let open = decision::open_question(tool, call, Topic::Tool, medium, reaction, context.now);
    let question = question(tool, call, &choice, &open);
    call.phase = Phase::ChoosingTool(choice, open);
    Ok(Step::Ask(Box::new(question)))
}

pub(super) fn question(tool: &Tool, call: &Call, choice: &ToolChoice, open: &OpenQuestion) -> Question {
    let entry = Entry {
        name: FIELD.into(),
        title: call.language.text("tool-choice-title"),
        description: String::new(),
        question: None,
        control: Control::RadioButton,
        kind: Kind::Text,
        list: false,
        format: None,
        options: choice.tools.clone(),
        minimum: None,
        maximum: None,
        required: true,
        own_answer: false,
        takes_files: false,
        file_rules: None,
        file_hint: None,
        files: Vec::new(),
        fixed: false,
        remembered: false,
        value: None,
        source: None,
        state: EntryState::Missing,
        problem: None,
        table: None,
        row: None,
        computed: false,
    };
    Question {
        id: call.question_id(),
        tool: tool.name.clone(),
        title: tool.title.clone(),
        language: call.language,
        medium: open.medium,
        topic: Topic::Tool,
        notices: open.reaction.iter().cloned().chain(asking::later_requests(call)).collect(),
        heading: Heading::WhichTool,
        scripted: false,
        unsure: false,
        approval: false,
        waiver: None,
        host: None,
        fields: vec![entry],
        consent: asking::consent_name(tool),
        expires_at: open.expires_at,
    }
}

pub(super) fn answer(
    tool: &Tool,
    call: &mut Call,
    choice: ToolChoice,
    input: &Input,
    context: Context,
) -> Result<Step, Ending> {
    let named = |raw: &Value| value::pick(&choice.tools, &value::text(raw));
    let chosen = match input {
        Input::Unseen => return ask(tool, call, choice, None, context),
        Input::Form { content, .. } => content.get(FIELD).and_then(named),
        Input::Page(content) => content.0.get(FIELD).and_then(named),
        Input::Message { words: Some(words), .. } | Input::WordsBesideForm { words, .. } => {
            let mut found = words.reading.values.iter();
            let found = found.find(|found| found.field == FIELD && found.confidence >= DEFAULT_THRESHOLD);
            match (value::pick(&choice.tools, &words.text), words.reading.act) {
                (Some(option), _) => Some(option),
                (_, Some(Act::Cancel)) => return Err(Ending::Cancelled),
                (_, Some(Act::No | Act::Skip)) if found.is_none() => return Err(Ending::Declined),
                (_, Some(Act::Why)) => return ask(tool, call, choice, Some(Notice::WhyChoose), context),
                _ => found.and_then(|found| named(&found.value)),
            }
        }
        _ => None,
    };
    let Some(chosen) = chosen else {
        repetition::note(&stand_in(&choice), call, input);
        return ask(tool, call, choice, Some(Notice::NotUnderstood), context);
    };
    call.tool = value::text(&chosen.value);
    call.phase = Phase::New;
    // These are the remembered secrets of the tool that was first guessed.
    call.parameters.clear();
    Ok(Step::Reread(choice.request))
}
