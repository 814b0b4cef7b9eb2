//! The words of help and manners, and of what follows a call in its conversation.

use super::{followed_by, titled_value};
use crate::{
    call::{Sequel, SetAside},
    language::Language,
    outcome::{Help, Outcome, Remark, ToolGroup, ToolHelp},
    text::upper_first,
};

impl Outcome {
    /// Names the requests that were waiting for this call, and have been given up.
    pub fn say_what_was_not_started(&mut self, requests: &[String]) {
        if !requests.is_empty() {
            self.add_line(&not_started(requests, self.language));
        }
    }

    /// Says that askback could not go on to these requests. `reason` is a sentence.
    pub fn say_why_it_stopped(&mut self, requests: &[String], reason: &str) {
        let requests = all_quoted(requests, self.language);
        self.add_line(&self.language.say("later-stopped", [("requests", &requests), ("reason", &reason)]));
    }

    /// Ends its message with an offer to go back to what the user had left.
    pub(crate) fn offer_again(&mut self, set_aside: SetAside) {
        let language = self.language;
        let (what, later) = match &set_aside {
            SetAside::Call { call, title, values } => (with_values(title, values, language), call.agenda.later_texts()),
            SetAside::Requests(agenda) => (all_quoted(&agenda.later_texts(), language), Vec::new()),
        };
        let id = if later.is_empty() { "offer-again" } else { "offer-again-and-then" };
        let sentence = language.say(id, [("request", &what), ("later", &all_quoted(&later, language))]);
        self.add_line(&sentence);
        self.sequel = Some(Box::new(Sequel::Offer { sentence, set_aside }));
    }

    pub(super) fn add_line(&mut self, line: &str) {
        self.message.push('\n');
        self.message.push_str(line);
    }
}

fn with_values(title: &str, values: &[(String, String)], language: Language) -> String {
    if values.is_empty() {
        return language.quoted(title);
    }
    let values: Vec<_> = values.iter().map(|(title, value)| titled_value(title, value, language)).collect();
    language.say("request-with-values", [("title", &title), ("values", &language.and_list(&values))])
}

pub(super) fn not_started(requests: &[String], language: Language) -> String {
    language.say("later-not-started", [("requests", &any_quoted(requests, language))])
}

/// `“a” and “b”`.
pub(super) fn all_quoted(texts: &[String], language: Language) -> String {
    language.and_list(&texts.iter().map(|text| language.quoted(text)).collect::<Vec<_>>())
}

/// `“a” or “b”`.
pub(super) fn any_quoted(texts: &[String], language: Language) -> String {
    language.or_list(&texts.iter().map(|text| language.quoted(text)).collect::<Vec<_>>())
}

pub(super) fn all_titles(titles: &[String], language: Language) -> String {
    language.and_list(&titles.iter().map(|title| language.inline(title)).collect::<Vec<_>>())
}

pub(super) fn remark(remark: &Remark, language: Language) -> String {
    match remark {
        Remark::Help(help) => help_lines(help, language).join("\n"),
        Remark::Greeting { example: Some(example) } => language.say("greeting-with-example", [("example", example)]),
        Remark::Greeting { example: None } => language.text("greeting"),
        Remark::Welcome => language.text("you-are-welcome"),
        Remark::CanNotUndo { title, reversing_title } => followed_by(
            language.say("undo-impossible", [("title", title)]),
            reversing_title.as_ref().map(|other| language.say("undo-with-other-tool", [("title", other)])),
        ),
        Remark::NothingToUndo => language.text("undo-nothing"),
        Remark::Recap(message) => language.say("outcome-about-earlier", [("outcome", message)]),
        Remark::NoQuestionOpen => language.text("no-question-open"),
        Remark::OfferDeclined => language.text("offer-declined"),
    }
}

fn help_lines(help: &Help, language: Language) -> Vec<String> {
    let (heading, mut items, others, ending): (_, Vec<_>, _, _) = match help {
        Help::Tools { tools, others } => {
            ("help-tools", tools.iter().map(|tool| tool_line(tool, language)).collect(), *others, None)
        }
        Help::Groups { groups, others, example } => {
            let topic = groups.first().map_or("", |group| &group.topic);
            let ending = language.say("help-ask-for-more", [("example", example), ("topic", &topic)]);
            ("help-groups", groups.iter().map(|group| group_line(group, language)).collect(), *others, Some(ending))
        }
    };
    if others > 0 {
        items.push(language.say("help-and-more", [("count", &others)]));
    }
    let items = items.into_iter().map(|item| format!("- {item}"));
    [language.text(heading)].into_iter().chain(items).chain(ending).collect()
}

fn tool_line(ToolHelp { title, example, needs }: &ToolHelp, language: Language) -> String {
    match example {
        Some(example) => language.say("help-tool-with-example", [("title", title), ("example", example)]),
        None if needs.is_empty() => title.clone(),
        None => language.say("help-tool-with-needs", [("title", title), ("fields", &all_titles(needs, language))]),
    }
}

fn group_line(ToolGroup { topic, titles, others }: &ToolGroup, language: Language) -> String {
    let mut titles: Vec<_> = titles.iter().map(|title| language.inline(title)).collect();
    if *others > 0 {
        titles.push(language.say("help-more", [("count", others)]));
    }
    format!("{}: {}", upper_first(topic), language.and_list(&titles))
}
