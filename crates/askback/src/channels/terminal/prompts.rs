//! A question as terminal prompts: arrow keys for options, and inputs that start with what is known.

use askback_core::{
    call::Topic,
    engine::FormKind,
    question::{Entry, EntryState, Question},
    toolset::{Choice, Control, Kind},
    value,
    value::Arguments,
};
use askback_runtime::Input;
use askback_runtime::printable::printable;
use inquire::{InquireError, MultiSelect, Password, PasswordDisplayMode, Select, Text, error::InquireResult};
use serde_json::Value;

use super::Move;

const TYPE_INSTEAD: &str = "Type something else\u{2026}";
pub(super) const SKIP: &str = "Skip";
const LEAVE_OUT: &str = "Leave it out";
const ROWS: usize = 12;

/// Takes the next request, or the answer to `question`.
pub(super) fn ask(question: Option<&Question>) -> InquireResult<Move> {
    let result = match question {
        None => type_freely(),
        Some(question) => {
            let lead = [question.lead(), question.focus().and_then(|entry| entry.refusal(question.language))];
            lead.into_iter().flatten().for_each(|line| eprintln!("{}", printable(&line)));
            match question.focus() {
                Some(entry) => answer(question, entry),
                None if question.approval || question.wants_secret() => approve(question),
                None if question.topic == Topic::Change => {
                    Text::new(&printable(&question.prompt())).prompt().map(Move::Say)
                }
                None => review(question),
            }
        }
    };
    match result {
        Err(InquireError::OperationCanceled) if question.is_some() => Ok(Move::Answer(Input::Cancel)),
        Err(InquireError::OperationCanceled | InquireError::OperationInterrupted) => Ok(Move::Leave),
        other => other,
    }
}

fn type_freely() -> InquireResult<Move> {
    Text::new("You:").prompt().map(Move::Say)
}

/// Whatever is picked is said in words, so the engine reads it as it would in any other channel.
fn answer(question: &Question, entry: &Entry) -> InquireResult<Move> {
    let wording = printable(&question.wording(entry));
    let may_skip = !entry.required && !question.scripted;
    // Skipping would keep what was filled in.
    let (skip_label, skip) = match entry.value {
        Some(_) => (LEAVE_OUT, Move::Erase(entry.name.clone())),
        None => (SKIP, Move::Say(SKIP.into())),
    };
    let options = options_of(entry);
    if options.is_empty() {
        let help = if may_skip {
            "An empty answer leaves it out"
        } else {
            "You can also ask why, or correct an earlier answer"
        };
        let text =
            Text::new(&wording).with_initial_value(&initial(entry.value.as_ref())).with_help_message(help).prompt()?;
        return Ok(if text.trim().is_empty() && may_skip { skip } else { Move::Say(text) });
    }
    if entry.list {
        let picked = pick_several(&wording, &options, entry.value.as_ref())?;
        return if value::is_blank(&picked) { type_freely() } else { Ok(Move::Say(picked.to_string())) };
    }
    let others = may_skip.then_some(skip_label).into_iter().chain([TYPE_INSTEAD]);
    let at = pick(&wording, &options, entry.value.as_ref(), others)?;
    match options.get(at) {
        Some(option) => Ok(Move::Say(option.label.clone())),
        None if may_skip && at == options.len() => Ok(skip),
        None => type_freely(),
    }
}

/// Takes the secrets, unseen, and an explicit yes. Both go straight to the engine, as from the page.
fn approve(question: &Question) -> InquireResult<Move> {
    eprintln!("{}", printable(&question.heading_in_words()));
    question.known().for_each(|(entry, value)| {
        eprintln!("{}", printable(&format!("  {}: {value}{}", entry.title, entry.mark(question.language))))
    });
    let mut content = Arguments::new();
    for entry in question.fields.iter().filter(|entry| entry.control == Control::PasswordField) {
        entry.refusal(question.language).iter().for_each(|refusal| eprintln!("{}", printable(refusal)));
        let (title, help) = (
            printable(&format!("{}:", entry.title)),
            printable(&format!("Sent only to {}", question.host.as_deref().unwrap_or("the tool"))),
        );
        let prompt = Password::new(&title).without_confirmation().with_display_mode(PasswordDisplayMode::Masked);
        content.insert(entry.name.clone(), prompt.with_help_message(&help).prompt()?.into());
    }
    if question.approval {
        match Select::new("Do you approve?", vec!["No", "Yes", TYPE_INSTEAD]).raw_prompt()?.index {
            0 => return Ok(Move::Answer(Input::Decline)),
            1 if !question.wants_secret() => return Ok(Move::Say("yes".into())),
            1 => drop(content.insert(question.consent.clone(), true.into())),
            _ => return type_freely(),
        }
    }
    Ok(Move::Answer(Input::Page(content.into())))
}

/// Shows the whole call, and lets the user change any value before it runs.
fn review(question: &Question) -> InquireResult<Move> {
    let mut content: Arguments =
        question.fields.iter().filter_map(|e| Some((e.name.clone(), e.value.clone()?))).collect();
    let mut is_edited = false;
    loop {
        let rows = question.fields.iter().map(|entry| {
            let known = content.get(&entry.name).filter(|known| !value::is_blank(known));
            let shown = known.map_or_else(|| "\u{2014}".into(), |known| value::shown(known, &entry.options));
            let is_doubted = entry.state == EntryState::Unsure && known == entry.value.as_ref();
            printable(&format!(
                "{}: {shown}{}",
                entry.title,
                if is_doubted { entry.mark(question.language) } else { String::new() }
            ))
        });
        let rows: Vec<_> = rows.chain(["Yes, go ahead", "No, don't do it", TYPE_INSTEAD].map(String::from)).collect();
        let heading = printable(&format!("{}: is this right?", question.title));
        let select = Select::new(&heading, rows).with_page_size(ROWS).with_starting_cursor(question.fields.len());
        let at = select
            .without_filtering()
            .with_help_message("\u{2191}\u{2193} to move; Enter on a value changes it")
            .raw_prompt()?
            .index;
        match (question.fields.get(at), at.saturating_sub(question.fields.len())) {
            (Some(entry), _) => {
                let changed = change(entry, content.get(&entry.name))?;
                is_edited = true;
                content.insert(entry.name.clone(), changed);
            }
            (None, 0) if is_edited => return Ok(Move::Answer(Input::Form { content, kind: FormKind::Own })),
            (None, 0) => return Ok(Move::Say("yes".into())),
            (None, 1) => return Ok(Move::Answer(Input::Decline)),
            (None, _) => return type_freely(),
        }
    }
}

fn change(entry: &Entry, known: Option<&Value>) -> InquireResult<Value> {
    let (title, options) = (printable(&format!("{}:", entry.title)), options_of(entry));
    if options.is_empty() {
        return Text::new(&title).with_initial_value(&initial(known)).prompt().map(Value::String);
    }
    if entry.list {
        return pick_several(&title, &options, known);
    }
    let at = pick(&title, &options, known, (!entry.required).then_some(LEAVE_OUT))?;
    Ok(options.get(at).map_or(Value::Null, |option| option.value.clone()))
}

fn options_of(entry: &Entry) -> Vec<Choice> {
    if entry.kind == Kind::Boolean && !entry.list {
        return [(true, "Yes"), (false, "No")].map(|(value, label)| Choice::new(value, label)).into();
    }
    entry.options.clone()
}

fn initial(known: Option<&Value>) -> String {
    known.filter(|known| !known.is_null()).map(|known| printable(&value::text(known))).unwrap_or_default()
}

/// The position of the picked row, among the options and then `others`.
fn pick<'a>(
    title: &str,
    options: &[Choice],
    known: Option<&Value>,
    others: impl IntoIterator<Item = &'a str>,
) -> InquireResult<usize> {
    let rows = options.iter().map(|option| printable(&option.described())).chain(others.into_iter().map(String::from));
    let start = options.iter().position(|option| Some(&option.value) == known).unwrap_or(0);
    Ok(Select::new(title, rows.collect()).with_page_size(ROWS).with_starting_cursor(start).raw_prompt()?.index)
}

fn pick_several(title: &str, options: &[Choice], known: Option<&Value>) -> InquireResult<Value> {
    let known = known.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let ticked: Vec<_> = (0..options.len()).filter(|at| known.contains(&options[*at].value)).collect();
    let rows = options.iter().map(|option| printable(&option.described())).collect();
    let picked = MultiSelect::new(title, rows).with_page_size(ROWS).with_default(&ticked).raw_prompt()?;
    Ok(picked.iter().map(|row| options[row.index].value.clone()).collect())
}
