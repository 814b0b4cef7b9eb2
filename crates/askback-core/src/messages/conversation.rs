//! The words of help and manners, and of what follows a call in its conversation.

use super::quoted;
use crate::{
    call::{Sequel, SetAside},
    outcome::{Help, Outcome, Remark, ToolGroup, ToolHelp},
    text::{list_in_words, lower_first, upper_first},
};

impl Outcome {
    /// Names the requests that were waiting for this call, and have been given up.
    pub fn say_what_was_not_started(&mut self, requests: &[String]) {
        if !requests.is_empty() {
            self.message.push_str(&format!("\n{}", not_started(requests)));
        }
    }

    /// Says that askback could not go on to these requests. `reason` is a sentence.
    pub fn say_why_it_stopped(&mut self, requests: &[String], reason: &str) {
        self.message.push_str(&format!("\nI could not go on to {}. {reason}", all_quoted(requests, "and")));
    }

    /// Ends its message with an offer to go back to what the user had left.
    pub(crate) fn offer_again(&mut self, set_aside: SetAside) {
        let (what, later) = match &set_aside {
            SetAside::Call { call, title, values } if values.is_empty() => (quoted(title), call.agenda.later_texts()),
            SetAside::Call { call, title, values } => {
                let values: Vec<_> =
                    values.iter().map(|(title, value)| format!("{} {}", lower_first(title), quoted(value))).collect();
                (format!("{}, with {}", quoted(title), list_in_words(&values, "and")), call.agenda.later_texts())
            }
            SetAside::Requests(agenda) => (all_quoted(&agenda.later_texts(), "and"), Vec::new()),
        };
        let then = if later.is_empty() { String::new() } else { format!(", and then {}", all_quoted(&later, "and")) };
        let sentence = format!("Shall I go back to {what}{then}? Say yes or no.");
        self.message.push_str(&format!("\n{sentence}"));
        self.sequel = Some(Box::new(Sequel::Offer { sentence, set_aside }));
    }
}

pub(super) fn not_started(requests: &[String]) -> String {
    format!("I did not go on to {}.", all_quoted(requests, "or"))
}

pub(super) fn all_quoted(texts: &[String], conjunction: &str) -> String {
    list_in_words(&texts.iter().map(|text| quoted(text)).collect::<Vec<_>>(), conjunction)
}

pub(super) fn all_titles(titles: &[String]) -> String {
    list_in_words(&titles.iter().map(|title| lower_first(title)).collect::<Vec<_>>(), "and")
}

pub(super) fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Help(Help::Tools { tools, others }) => {
            format!("I can do these:\n{}{}", tools.iter().map(tool_line).collect::<Vec<_>>().join("\n"), more(*others))
        }
        Remark::Help(Help::Groups { groups, others, example }) => format!(
            "I can help with:\n{}{}\nSay what you need, as in {}, or \"help with {}\".",
            groups.iter().map(group_line).collect::<Vec<_>>().join("\n"),
            more(*others),
            quoted(example),
            groups.first().map_or("", |group| &group.topic)
        ),
        Remark::Greeting { example: Some(example) } => {
            format!("Hello! Tell me what you need, as in {}, or say \"help\".", quoted(example))
        }
        Remark::Greeting { example: None } => "Hello!".into(),
        Remark::Welcome => "You're welcome.".into(),
        Remark::CanNotUndo { title, reversing_title } => {
            let other = reversing_title
                .as_ref()
                .map(|other| format!(" You can ask for {}.", quoted(other)))
                .unwrap_or_default();
            format!("I can't undo {}: it stays done.{other}", quoted(title))
        }
        Remark::NothingToUndo => "I can't undo anything, and I remember no change from this conversation.".into(),
        Remark::NoQuestionOpen => "No question is open, so I did nothing more.".into(),
        Remark::OfferDeclined => "All right, I have dropped that.".into(),
    }
}

fn more(others: usize) -> String {
    if others == 0 { String::new() } else { format!("\n- and {others} more") }
}

fn tool_line(ToolHelp { title, example, needs }: &ToolHelp) -> String {
    match example {
        Some(example) => format!("- {title}, as in {}", quoted(example)),
        None if needs.is_empty() => format!("- {title}"),
        None => format!("- {title}, given the {}", all_titles(needs)),
    }
}

fn group_line(ToolGroup { topic, titles, others }: &ToolGroup) -> String {
    let mut titles = titles.clone();
    titles.extend((*others > 0).then(|| format!("{others} more")));
    format!("- {}: {}", upper_first(topic), all_titles(&titles))
}
