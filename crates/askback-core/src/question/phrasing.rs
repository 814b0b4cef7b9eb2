//! Turns names and descriptions into the sentences that a person would write.

use super::Entry;
use crate::{
    text::{lower_first, upper_first},
    toolset::{Field, Kind, Need, Tool},
};

/// A description with more words than this is help to show beside a question, not the question.
const LONGEST_PHRASE: usize = 12;
/// Words that open a description without adding to it: "Specifies the city".
const FILLERS: &[&str] =
    &["specifies", "specify", "indicates", "determines", "defines", "represents", "enter", "provide", "optional"];
/// Words that open an instruction or a remark, which "What is the ..." can't be put before.
const NOT_NOUNS: &[&str] = &[
    "if", "set", "sets", "use", "used", "filter", "filters", "only", "must", "should", "can", "may", "will", "is",
    "include", "includes", "return", "returns", "for", "to", "in", "one", "either", "true", "please", "choose",
    "select", "pass", "leave", "limits", "controls", "allows", "enables", "this", "it",
];
/// A tool whose name opens with one of these takes information about a thing.
const MAKING_VERBS: &[&str] = &["create", "add", "new", "register"];

/// The question for `entry`, and help that did not fit in it.
pub(super) fn question_for(entry: &Entry) -> (String, Option<&str>) {
    if let Some(question) = &entry.question {
        return (question.clone(), None);
    }
    if entry.description.ends_with('?') {
        return (entry.description.clone(), None);
    }
    let Some(phrase) = phrase_of(&entry.description) else {
        let help = Some(entry.description.as_str()).filter(|help| !help.is_empty());
        return match entry.kind {
            Kind::Boolean => (format!("{}: yes or no?", entry.title), help),
            _ => (format!("What {} the {}?", verb(entry), lower_first(&entry.title)), help),
        };
    };
    let (first, rest) = phrase.split_once(' ').unwrap_or((&phrase, ""));
    let question = match first {
        "whether" if rest.starts_with("to ") => format!("Do you want {rest}?"),
        "whether" | "how" | "who" | "where" | "when" | "why" | "which" | "what" | "whose" => {
            format!("Can you tell me {phrase}?")
        }
        _ if entry.kind == Kind::Boolean => format!("{}: yes or no?", upper_first(&phrase)),
        "a" | "an" | "the" => format!("What {} the {rest}?", verb(entry)),
        "your" | "their" | "its" | "his" | "her" | "our" => format!("What {} {phrase}?", verb(entry)),
        _ => format!("What {} the {phrase}?", verb(entry)),
    };
    (question, None)
}

fn verb(entry: &Entry) -> &'static str {
    if entry.list && entry.title.ends_with('s') && !entry.description.to_lowercase().contains("list") {
        "are"
    } else {
        "is"
    }
}

/// The description's opening noun phrase, if it has a short one.
fn phrase_of(description: &str) -> Option<String> {
    let end =
        [". ", ", ", "; ", ": ", " (", " e.g", " - ", "\n"].iter().filter_map(|mark| description.find(mark)).min();
    let phrase = lower_first(description[..end.unwrap_or(description.len())].trim().trim_end_matches(['.', ':']));
    let words: Vec<_> = phrase.split_whitespace().skip_while(|word| FILLERS.contains(word)).collect();
    (!NOT_NOUNS.contains(words.first()?) && words.len() <= LONGEST_PHRASE).then(|| words.join(" "))
}

/// The heading of a form whose tool has no question of its own.
pub(crate) fn form_heading(tool: &Tool, unsure: bool) -> String {
    match lower_first(&tool.title).split_once(' ') {
        _ if unsure => format!("{}: please check this before I go ahead", tool.title),
        Some((verb, thing)) if MAKING_VERBS.contains(&verb) => {
            format!("Please provide {} information", thing.trim_start_matches("a ").trim_start_matches("an "))
        }
        _ => format!("{}: please provide the details", tool.title),
    }
}

/// The answer to "why do you need that?".
pub(crate) fn explanation(tool: &Tool, field: Option<&Field>) -> String {
    let Some(field) = field else {
        return "I'm not sure that I understood everything, and I'd rather ask than get it wrong.".into();
    };
    let need = match field.need {
        Need::Required | Need::RequiredWithin(_) => "can't go ahead without",
        Need::Recommended | Need::Optional => "can use, but doesn't need,",
    };
    let meaning = match field.description.trim_end_matches('.') {
        "" => String::new(),
        description => format!(" That is: {}.", lower_first(description)),
    };
    format!("\u{201c}{}\u{201d} {need} the {}.{meaning}", tool.title, lower_first(&field.title))
}
