//! Turns names and descriptions into the sentences that a person would write.
//!
//! The grammar here is English. Other languages put the title into a frame from their catalogue.

use std::fmt::{self, Display, Formatter};

use crate::{
    language::Language,
    question::{Entry, Heading},
    text::{lower_first, upper_first},
    value::Kind,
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
pub(super) fn question_for(entry: &Entry, language: Language) -> (String, Option<&str>) {
    if let Some(question) = &entry.question {
        return (question.clone(), None);
    }
    if entry.description.ends_with('?') {
        return (entry.description.clone(), None);
    }
    if entry.kind == Kind::File {
        let help = Some(entry.description.as_str()).filter(|help| !help.is_empty());
        return (language.say("ask-file", [("field", &language.inline(&entry.title))]), help);
    }
    let Some(phrase) = phrase_of(&entry.description).filter(|_| language.is_english()) else {
        let help = Some(entry.description.as_str()).filter(|help| !help.is_empty());
        return match entry.kind {
            Kind::Boolean => (language.say("ask-yes-or-no", [("title", &entry.title)]), help),
            _ if language.is_english() => (format!("What {} the {}?", verb(entry), lower_first(&entry.title)), help),
            _ => (language.say("ask-value", [("field", &language.inline(&entry.title))]), help),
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

impl Heading {
    /// Its words in `language`.
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::Scripted(wording) => wording.clone(),
            Self::Item { wording, place, count } => {
                let counted = language.say("heading-item", [("place", place), ("count", count)]);
                if *place == 1 { format!("{wording}\n{counted}") } else { counted }
            }
            Self::WhichTool => language.text("heading-which-tool"),
            Self::Provide(title) => match lower_first(title).split_once(' ') {
                Some((verb, thing)) if language.is_english() && MAKING_VERBS.contains(&verb) => {
                    let thing = thing.trim_start_matches("a ").trim_start_matches("an ");
                    format!("Please provide {thing} information")
                }
                _ => language.say("heading-provide", [("title", title)]),
            },
            Self::WhatToChange(title) => language.say("heading-change", [("title", title)]),
            Self::SignIn(title) => language.say("heading-sign-in", [("title", title)]),
            Self::Check(title) => language.say("heading-check", [("title", title)]),
            Self::Approve(title) => language.say("heading-approve", [("title", title)]),
        }
    }
}

impl Display for Heading {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_words(Language::ENGLISH))
    }
}
