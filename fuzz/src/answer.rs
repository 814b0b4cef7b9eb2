//! The answer reader: forms, pages, callers' arguments and replies in words, through the engine.
//!
//! An input is a line of dials (tool, client) and then one move a line. The README lists the moves.

use askback_core::{
    engine::{self, Capabilities, FormKind, Input},
    question::Question,
    reading::Words,
    toolset::Tool,
    value::Arguments,
};
use askback_extract::{Asked, Context, Open};
use jiff::ZonedDateTime;
use serde_json::Value;

use crate::{
    dialogue::Dialogue,
    exercise::likely_answer,
    extractor::check_form,
    fixtures::{self, EXTRACTOR, TOOLSET},
};

const MOST_MOVES: usize = 10;

/// Whatever is sent, the engine keeps its promises.
pub fn check(text: &str) {
    let ([tool, capabilities], moves) = fixtures::dials(text);
    let tool = &TOOLSET.tools[tool % TOOLSET.tools.len()];
    let [forms, own_form, through_model, only_page, prefers_words] =
        [1, 2, 4, 8, 16].map(|bit| capabilities & bit != 0);
    let capabilities = Capabilities { forms, own_form, links: forms, through_model, only_page, prefers_words };
    let now = fixtures::now(0, 0);
    let mut dialogue = Dialogue::new(tool, capabilities, now.timestamp());
    for line in moves.lines().take(MOST_MOVES) {
        if !dialogue.has_ended {
            play(&mut dialogue, tool, line, &now);
        }
    }
}

/// A line's first character says what it is. Any other line is words.
fn play(dialogue: &mut Dialogue<'_>, tool: &Tool, line: &str, now: &ZonedDateTime) {
    let (mark, rest) = line.split_at_checked(1).unwrap_or_default();
    let content = |text: &str| content(text, dialogue.question.as_deref());
    let words = |text: &str| hear(dialogue, tool, text, now);
    let input = match mark {
        "!" if dialogue.has_run() && rest.is_empty() => Input::MayRepeat { earlier_call: "earlier".into() },
        "!" if dialogue.has_run() => Input::Refused([(rest.to_owned(), "It is taken.".into())].into()),
        _ if dialogue.has_run() => return,
        "{" => Input::Message { arguments: content(line), words: None },
        "?" => {
            let unsupported = content(rest).keys().take(1).cloned().collect();
            Input::Proposal { unsupported, arguments: content(rest), is_call_in_doubt: false }
        }
        ">" => Input::Form { content: content(rest), kind: FormKind::Prefilled },
        "<" => Input::Form { content: content(rest), kind: FormKind::Own },
        "@" => return dialogue.submit_page(content(rest)),
        "+" | "&" => {
            let (sent, said) = rest.rsplit_once('|').unwrap_or(("", rest));
            match mark {
                "+" => Input::WordsBesideForm { edits: content(sent), words: words(said) },
                _ => Input::Message { arguments: content(sent), words: Some(words(said)) },
            }
        }
        "~" => Input::Unseen,
        _ => Input::Message { arguments: Arguments::new(), words: Some(words(line)) },
    };
    dialogue.give(input);
}

/// A JSON object, or cells between `|` for the consent and then the question's fields. `*` is a likely answer.
fn content(text: &str, question: Option<&Question>) -> Arguments {
    serde_json::from_str(text).unwrap_or_else(|_| {
        let Some(question) = question else { return Arguments::new() };
        let fields = question.fields.iter().map(|entry| (&entry.name, likely_answer(entry)));
        let cells = [(&question.consent, Value::Bool(true))].into_iter().chain(fields).zip(text.split('|'));
        let read = |cell: &str| serde_json::from_str(cell).unwrap_or_else(|_| cell.into());
        cells.map(|((name, likely), cell)| (name.clone(), if cell == "*" { likely } else { read(cell) })).collect()
    })
}

fn hear(dialogue: &Dialogue<'_>, tool: &Tool, text: &str, now: &ZonedDateTime) -> Words {
    let reading = match &dialogue.question {
        Some(question) => {
            let engine::ReplyContext { tool, known, asked, .. } = engine::reply_context(tool, &dialogue.call, question);
            let asked: Vec<_> = asked.iter().map(|(field, options)| Asked { field, options }).collect();
            EXTRACTOR.read(
                text,
                &Context { now, open: Some(Open { tool: &tool, asked: &asked, flagged: &[], known: &known }) },
            )
        }
        None => EXTRACTOR.read_for(text, now, tool, &Arguments::new()),
    };
    check_form(&reading, text);
    Words { text: text.to_owned(), reading }
}
