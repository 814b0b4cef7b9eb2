//! The conversation in a terminal. With no terminal, it reads lines and prints lines.

mod prompts;

use std::{
    io::{IsTerminal, Write},
    sync::Arc,
};

use askback_core::{engine::Input, outcome::Status, question::Question};
use console::style;

use crate::{
    printable::printable,
    random,
    runtime::{Runtime, Speaker, Turn},
    user::User,
};

/// What the user did at a prompt.
enum Move {
    Say(String),
    /// Answered the open question with no words to read.
    Answer(Input),
    Leave,
}

/// Talks until the user leaves or the input ends.
pub async fn chat(runtime: Arc<Runtime>) -> anyhow::Result<()> {
    let is_interactive = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    let speaker =
        Speaker { user: User::owner(), conversation: random::id(), has_forms: None, prefers_words: None, zone: None };
    if is_interactive {
        eprintln!("{}", welcome(&runtime));
    }
    let mut open = None;
    loop {
        let question = open.as_ref().map(|(_, question): &(_, Box<Question>)| &**question);
        let next = if is_interactive { prompts::ask(question)? } else { read_line(question)? };
        let turn = match (next, open.clone()) {
            (Move::Say(text), _) if text.trim().is_empty() => continue,
            (Move::Say(text), None) if matches!(text.trim(), "exit" | "quit") => return Ok(()),
            (Move::Say(text), _) => runtime.say(&speaker, text).await,
            (Move::Answer(input), Some((held, _))) => runtime.answer(&speaker.user, held, input).await,
            (Move::Answer(_), None) => continue,
            (Move::Leave, None) => return Ok(()),
            (Move::Leave, Some((held, _))) => {
                return Ok(runtime.answer(&speaker.user, held, Input::Cancel).await.map(drop)?);
            }
        };
        match turn {
            Ok(Turn::Asked(held, question)) => open = Some((*held, question)),
            Ok(Turn::Ended(outcome)) => {
                let message = style(printable(&outcome.message));
                writeln!(
                    std::io::stdout(),
                    "{}\n",
                    if outcome.status == Status::Done { message.green() } else { message.yellow() }
                )?;
                open = None;
            }
            Err(refusal) => eprintln!("{}", style(refusal).red()),
        }
    }
}

fn welcome(runtime: &Runtime) -> String {
    const MOST_EXAMPLES: usize = 3;
    let tools = runtime.toolset().tools.values().filter(|tool| tool.can_start_from_words()).take(MOST_EXAMPLES);
    let examples: String =
        tools.map(|tool| format!("\n  {}", printable(tool.examples.first().unwrap_or(&tool.title)))).collect();
    format!("Say what you want done, such as:{examples}\n{}\n", style("Esc drops a question. Ctrl-C leaves.").dim())
}

fn read_line(question: Option<&Question>) -> std::io::Result<Move> {
    if let Some(question) = question {
        writeln!(std::io::stdout(), "{}\n", printable(&question.in_words()))?;
    }
    Ok(std::io::stdin().lines().next().transpose()?.map_or(Move::Leave, Move::Say))
}
