//! A question as terminal prompts: arrow keys for options, and inputs that start with what is known.

use askback_core::{
    call::Topic,
    engine::FormKind,
    file,
    language::Language,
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

const ROWS: usize = 12;

/// Takes the next request, or the answer to `question`.
pub(super) fn ask(question: Option<&Question>, language: Language) -> InquireResult<Move> {
    let result = match question {
        None => type_freely(language),
        Some(question) => {
            let lead = [question.lead(), question.focus().and_then(|entry| entry.refusal(question.language))];
            lead.into_iter().flatten().for_each(|line| eprintln!("{}", printable(&line)));
            let has_rows = question.fields.iter().any(|entry| entry.table.is_some());
            match question.focus() {
                // Rows are changed in words.
                Some(entry) if entry.table.is_some() => type_after(&question.prompt(), question.language),
                None if has_rows && question.topic == Topic::Review && !question.approval => {
                    type_after(&question.prompt(), question.language)
                }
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

/// What a user of `language` says to leave a value out.
pub(super) fn skip_word(language: Language) -> String {
    language.text("terminal-skip")
}

fn type_after(text: &str, language: Language) -> InquireResult<Move> {
    eprintln!("{}", printable(text));
    type_freely(language)
}

fn type_freely(language: Language) -> InquireResult<Move> {
    Text::new(&language.text("terminal-you")).prompt().map(Move::Say)
}

/// Whatever is picked is said in words, so the engine reads it as it would in any other channel.
fn answer(question: &Question, entry: &Entry) -> InquireResult<Move> {
    let language = question.language;
    let wording = printable(&question.wording(entry));
    let may_skip = !entry.required && !question.scripted;
    // Skipping would keep what was filled in.
    let (skip_label, skip) = match entry.value {
        Some(_) => (language.text("terminal-leave-out"), Move::Erase(entry.name.clone())),
        None => (skip_word(language), Move::Say(skip_word(language))),
    };
    if entry.kind == Kind::File {
        let text = Text::new(&wording).with_help_message(&language.text("terminal-give-path")).prompt()?;
        return Ok(if text.trim().is_empty() && may_skip { skip } else { Move::Say(text) });
    }
    let options = options_of(entry, language);
    if options.is_empty() {
        let help = language.text(if may_skip { "terminal-empty-skips" } else { "terminal-may-ask-why" });
        let text = Text::new(&wording)
            .with_initial_value(&initial(entry.value.as_ref(), language))
            .with_help_message(&help)
            .prompt()?;
        return Ok(if text.trim().is_empty() && may_skip { skip } else { Move::Say(text) });
    }
    if entry.list {
        let picked = pick_several(&wording, &options, entry.value.as_ref())?;
        return if value::is_blank(&picked) { type_freely(language) } else { Ok(Move::Say(picked.to_string())) };
    }
    let others = may_skip.then_some(skip_label).into_iter().chain([language.text("terminal-type-instead")]);
    let at = pick(&wording, &options, entry.value.as_ref(), others)?;
    match options.get(at) {
        Some(option) => Ok(Move::Say(option.label.clone())),
        None if may_skip && at == options.len() => Ok(skip),
        None => type_freely(language),
    }
}

/// Takes the secrets, unseen, and an explicit yes. Both go straight to the engine, as from the page.
fn approve(question: &Question) -> InquireResult<Move> {
    let language = question.language;
    eprintln!("{}", printable(&question.heading_in_words()));
    question
        .known()
        .for_each(|(entry, value)| eprintln!("{}", printable(&format!("  {}", entry.with_value(&value, language)))));
    let mut content = Arguments::new();
    for entry in question.fields.iter().filter(|entry| entry.control == Control::PasswordField) {
        entry.refusal(question.language).iter().for_each(|refusal| eprintln!("{}", printable(refusal)));
        let title = printable(&format!("{}:", entry.title));
        let help = printable(&match &question.host {
            Some(host) => language.say("terminal-sent-to-host", [("host", host)]),
            None => language.text("terminal-sent-to-tool"),
        });
        let prompt = Password::new(&title).without_confirmation().with_display_mode(PasswordDisplayMode::Masked);
        content.insert(entry.name.clone(), prompt.with_help_message(&help).prompt()?.into());
    }
    if question.approval {
        let rows = ["terminal-no", "terminal-yes", "terminal-type-instead"].map(|id| language.text(id));
        match Select::new(&language.text("terminal-approve"), rows.into()).raw_prompt()?.index {
            0 => return Ok(Move::Answer(Input::Decline)),
            1 if !question.wants_secret() => return Ok(Move::Say("yes".into())),
            1 => drop(content.insert(question.consent.clone(), true.into())),
            _ => return type_freely(language),
        }
    }
    Ok(Move::Answer(Input::Page(content.into())))
}

/// Shows the whole call, and lets the user change any value before it runs.
fn review(question: &Question) -> InquireResult<Move> {
    let language = question.language;
    let (computed, fields): (Vec<_>, Vec<_>) = question.fields.iter().partition(|entry| entry.computed);
    for (entry, value) in question.known().filter(|(entry, _)| computed.contains(entry)) {
        eprintln!("{}", printable(&entry.with_value(&value, language)));
    }
    let mut content: Arguments = fields.iter().filter_map(|e| Some((e.name.clone(), e.value.clone()?))).collect();
    let mut is_edited = false;
    loop {
        let rows = fields.iter().map(|entry| {
            let known = content.get(&entry.name).filter(|known| !value::is_blank(known));
            let shown = known.map_or_else(
                || "\u{2014}".into(),
                |known| value::shown(&file::described(known, &entry.files), &entry.options),
            );
            let is_doubted = entry.state == EntryState::Unsure && known == entry.value.as_ref();
            printable(&format!(
                "{}: {shown}{}",
                entry.title,
                if is_doubted { entry.mark(question.language) } else { String::new() }
            ))
        });
        let rows: Vec<_> = rows
            .chain(["terminal-go-ahead", "terminal-decline", "terminal-type-instead"].map(|id| language.text(id)))
            .collect();
        let heading = printable(&language.say("terminal-review", [("title", &question.title)]));
        let select = Select::new(&heading, rows).with_page_size(ROWS).with_starting_cursor(fields.len());
        let at =
            select.without_filtering().with_help_message(&language.text("terminal-review-keys")).raw_prompt()?.index;
        match (fields.get(at), at.saturating_sub(fields.len())) {
            // A file is asked for again once it is taken out, and that question takes a path.
            (Some(entry), _) if entry.kind == Kind::File => {
                is_edited = true;
                content.insert(entry.name.clone(), Value::Null);
            }
            (Some(entry), _) => {
                let changed = change(entry, content.get(&entry.name), language)?;
                is_edited = true;
                content.insert(entry.name.clone(), changed);
            }
            (None, 0) if is_edited => return Ok(Move::Answer(Input::Form { content, kind: FormKind::Own })),
            (None, 0) => return Ok(Move::Say("yes".into())),
            (None, 1) => return Ok(Move::Answer(Input::Decline)),
            (None, _) => return type_freely(language),
        }
    }
}

fn change(entry: &Entry, known: Option<&Value>, language: Language) -> InquireResult<Value> {
    let (title, options) = (printable(&format!("{}:", entry.title)), options_of(entry, language));
    if options.is_empty() {
        return Text::new(&title).with_initial_value(&initial(known, language)).prompt().map(Value::String);
    }
    if entry.list {
        return pick_several(&title, &options, known);
    }
    let at = pick(&title, &options, known, (!entry.required).then(|| language.text("terminal-leave-out")))?;
    Ok(options.get(at).map_or(Value::Null, |option| option.value.clone()))
}

fn options_of(entry: &Entry, language: Language) -> Vec<Choice> {
    if entry.kind == Kind::Boolean && !entry.list {
        return [(true, "terminal-yes"), (false, "terminal-no")]
            .map(|(value, id)| Choice::new(value, language.text(id)))
            .into();
    }
    entry.options.clone()
}

fn initial(known: Option<&Value>, language: Language) -> String {
    match known {
        None | Some(Value::Null) => String::new(),
        Some(Value::Number(number)) if language.has_decimal_comma() => number.to_string().replace('.', ","),
        Some(known) => printable(&value::text(known)),
    }
}

/// The position of the picked row, among the options and then `others`.
fn pick(
    title: &str,
    options: &[Choice],
    known: Option<&Value>,
    others: impl IntoIterator<Item = String>,
) -> InquireResult<usize> {
    let rows = options.iter().map(|option| printable(&option.described())).chain(others);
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
