//! The conversation in a terminal. With no terminal, it reads lines and prints lines.

mod paths;
mod prompts;

use std::{
    collections::BTreeMap,
    io::{BufRead, IsTerminal, Read, Write},
    sync::Arc,
    time::Duration,
};

use askback_core::{
    call::Medium, file::FileInfo, language::Language, outcome::Status, question::Question, value::Kind,
};
use askback_runtime::{
    ClientInfo, Input,
    agent::{Agent, Content, Following, Halt, Item, Thread, Update},
    limits::Limits,
    printable::printable,
    user::User,
};
use console::style;

use crate::{
    channels::{files::how_to_download, reply::page_in_words},
    http::LocalPages,
};

const MOST_EXAMPLES: usize = 3;

/// What the user did at a prompt.
enum Move {
    Say(String),
    /// Erased the value that was filled in for the field with this name.
    Erase(String),
    /// Answered the open question with no words to read.
    Answer(Input),
    Leave,
}

/// What has been printed of the conversation.
struct Screen {
    is_interactive: bool,
    has_model: bool,
    language: Language,
    /// The open questions, by position.
    questions: BTreeMap<i64, Question>,
    /// The model's text that was printed as it came.
    draft: String,
    /// Why the agent has halted, if it can be told to go on.
    halt: Option<(Halt, String)>,
    /// The files that backends have replied with, and that the user has yet to be told how to save.
    files: Vec<FileInfo>,
}

/// Talks until the user leaves or the input ends.
pub async fn chat(agent: Arc<Agent>, pages: LocalPages) -> anyhow::Result<()> {
    let is_interactive = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    let language = agent.runtime.language;
    if is_interactive {
        let toolset = agent.runtime.toolset(&User::owner());
        let examples: String =
            toolset.examples().take(MOST_EXAMPLES).map(|text| format!("\n  {}", printable(text))).collect();
        eprintln!("{}{examples}\n{}\n", language.text("terminal-welcome"), style(language.text("terminal-keys")).dim());
    }
    let thread = agent.start(&User::owner()).await?;
    let has_model = agent.runtime.model().is_some();
    let mut screen = Screen {
        is_interactive,
        has_model,
        language,
        questions: BTreeMap::new(),
        draft: String::new(),
        halt: None,
        files: Vec::new(),
    };
    let mut revision = 0;
    loop {
        let question = screen.questions.values().next();
        let takes_path = question.is_some_and(asks_for_file);
        // With no terminal to hide what is typed, a secret goes through the page.
        if let Some(question) =
            question.filter(|question| question.medium == Medium::Page && !is_interactive && !takes_path)
        {
            let url = pages.url(question).await?;
            println!("{}\n{}\n", printable(&page_in_words(question, &url)), language.text("terminal-no-browser"));
            pages.open(&url).await;
            agent.runtime.subscribe(&User::owner(), question.call_id()).until_off_page(Duration::MAX).await?;
            thread.wake().await?;
            revision = screen.watch(&thread, thread.follow(revision).await?).await?;
            continue;
        }
        let next = if is_interactive {
            prompts::ask(question, language)?
        } else {
            read_line(question, &agent.runtime.limits)?
        };
        let next = match next {
            Move::Say(typed) if takes_path => match paths::with_ids(&agent.runtime, typed, language).await {
                Ok(said) => Move::Say(said),
                Err(reason) => {
                    eprintln!("{}", style(printable(&reason)).red());
                    continue;
                }
            },
            other => other,
        };
        let taken = match (next, question) {
            (Move::Say(text), None) if screen.halt.is_some() && text.trim().is_empty() => thread.retry().await,
            (Move::Say(text), _) if text.trim().is_empty() => continue,
            (Move::Say(text), None) if matches!(text.trim(), "exit" | "quit") => return Ok(()),
            (Move::Say(text), _) => thread.say(text, Default::default(), ClientInfo::default()).await,
            (Move::Erase(field), _) => {
                let edits = [(field, "".into())].into_iter().collect();
                thread.say(prompts::skip_word(language), edits, ClientInfo::default()).await
            }
            (Move::Answer(input), Some(question)) => thread.answer(&question.id, input).await,
            (Move::Answer(_), None) => continue,
            (Move::Leave, _) => return Ok(thread.stop().await?),
        };
        if let Err(refusal) = taken {
            eprintln!("{}", style(refusal.in_words(language)).red());
        }
        screen.halt = None;
        revision = screen.watch(&thread, thread.follow(revision).await?).await?;
    }
}

fn asks_for_file(question: &Question) -> bool {
    question.focus().is_some_and(|entry| entry.kind == Kind::File)
}

impl Screen {
    /// Prints what happens until the agent waits for the user, and gives the revision then. Ctrl-C stops the agent.
    async fn watch(&mut self, thread: &Thread, mut following: Following) -> anyhow::Result<i64> {
        let stopper = thread.clone();
        let on_interrupt = async move {
            while tokio::signal::ctrl_c().await.is_ok() {
                stopper.stop().await.ok();
            }
        };
        let _watching =
            self.is_interactive.then(|| tokio_util::task::AbortOnDropHandle::new(tokio::spawn(on_interrupt)));
        let mut out = std::io::stdout();
        loop {
            match following.next().await? {
                Update::Draft { text, .. } => {
                    write!(out, "{}", printable(&text))?;
                    self.draft.push_str(&text);
                }
                Update::Transcript(transcript) => {
                    transcript.items.into_iter().try_for_each(|item| self.show(item, &mut out))?;
                    if !transcript.conversation.working {
                        for file in self.files.drain(..) {
                            writeln!(out, "{}\n", how_to_download(&file, None, self.language))?;
                        }
                        self.show_halt(&mut out)?;
                        return Ok(transcript.conversation.revision);
                    }
                }
            }
            out.flush()?;
        }
    }

    /// It comes last, since the text that was stopped is saved after its notice.
    fn show_halt(&mut self, out: &mut impl Write) -> std::io::Result<()> {
        let Some((reason, text)) = &self.halt else { return Ok(()) };
        let hint = self.language.text(if *reason == Halt::Error { "terminal-try-again" } else { "terminal-go-on" });
        let start = if std::mem::take(&mut self.draft).is_empty() { "" } else { "\n" };
        writeln!(out, "{start}{} {hint}\n", style(printable(text)).yellow())
    }

    /// Questions and outcomes are printed from their calls, so askback's own words are left out unless they stand alone.
    fn show(&mut self, Item { position, content, .. }: Item, out: &mut impl Write) -> std::io::Result<()> {
        match content {
            Content::User { .. } | Content::Notice { dismissed: true, .. } => Ok(()),
            Content::Model { text } => {
                let draft = std::mem::take(&mut self.draft);
                let rest = text.strip_prefix(&draft).unwrap_or(&text);
                if text.is_empty() { Ok(()) } else { writeln!(out, "{}\n", printable(rest)) }
            }
            Content::Notice { reason, text, .. } => {
                self.halt = Some((reason, text));
                Ok(())
            }
            Content::Askback { text } if self.questions.is_empty() => writeln!(out, "{}\n", printable(&text)),
            Content::Askback { .. } => Ok(()),
            Content::Call(call) => {
                self.questions.remove(&position);
                self.questions.extend(call.question.clone().map(|question| (position, question)));
                self.files.extend(call.outcome.as_ref().and_then(|outcome| outcome.file()));
                if let Some(pending) = &call.pending {
                    return writeln!(out, "{}\n", printable(&pending.message));
                }
                match &call.outcome {
                    Some(outcome) if self.has_model => {
                        let done = self.language.text("terminal-done");
                        let mark = if outcome.status == Status::Done { &done } else { &outcome.message };
                        writeln!(out, "{}", style(printable(&format!("[{}: {mark}]", call.title))).dim())
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

/// Keeps enough of a line that is too long for it to be refused.
fn read_line(question: Option<&Question>, limits: &Limits) -> std::io::Result<Move> {
    if let Some(question) = question {
        let hint = if asks_for_file(question) {
            format!(" {}", question.language.text("terminal-give-path"))
        } else {
            String::new()
        };
        writeln!(std::io::stdout(), "{}{hint}\n", printable(&question.in_words()))?;
    }
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    if (&mut input).take((limits.max_message + "\r\n".len()) as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(Move::Leave);
    }
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&line);
    Ok(Move::Say(line.lines().next().unwrap_or_default().to_owned()))
}
