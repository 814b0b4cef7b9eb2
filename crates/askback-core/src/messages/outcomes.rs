//! The words of outcomes.

use serde_json::{Value, json};

use super::{quoted, spoken};
use crate::{
    call::{Notice, Sequel, Source},
    outcome::{Done, Ending, Lack, LackReason, LackingValue, Outcome, Status},
    text::{list_in_words, lower_first},
    toolset::Tool,
    value,
};

const NOTHING_DONE: &str = "Nothing was done.";
const MAY_HAVE_RUN: &str = "It is unknown whether the action ran, so check before trying again.";

impl Outcome {
    /// The outcome of a call that ended with no result. `tool` is its tool's name, if one was chosen.
    pub fn of(tool: Option<&str>, ending: &Ending) -> Self {
        let status = ending.status();
        let reason = reason(tool.unwrap_or_default(), ending);
        let message = match status {
            Status::Done | Status::NoMatch => reason,
            // Another server may have failed half way, and only its own words would tell.
            Status::Failed if matches!(ending, Ending::LongAgo(_)) => reason,
            Status::Unknown => format!("{reason} {MAY_HAVE_RUN}"),
            Status::Declined | Status::Cancelled | Status::Expired | Status::Failed => {
                format!("{reason} {NOTHING_DONE}")
            }
        };
        Self { status, message, tool: tool.map(str::to_owned), done: None, content: None, sequel: None }
    }

    /// The answer to a message that no tool fits, from a user who has yet to hear this, their `latest` call's outcome.
    pub fn no_match_after(latest: &Self) -> Self {
        let message = format!(
            "About your earlier request: {}\nI have no tool for your last message, so I did no more.",
            latest.message
        );
        Self { status: Status::NoMatch, message, tool: None, done: None, content: None, sequel: None }
    }

    /// The outcome of an action that succeeded.
    pub fn done(tool: &Tool, done: Done) -> Self {
        // The action has run, so a faulty `reply` must not make it look as if it had not.
        let reply = tool.reply.as_ref().and_then(|reply| {
            let mut scope = done.arguments.clone();
            scope.insert("result".into(), done.result.clone());
            reply.render(&scope).ok()
        });
        let message = reply.unwrap_or_else(|| plain_message(tool, &done.result));
        Self::with_result(tool, done, message)
    }

    /// The outcome of a request that the backend will carry out later. The tool's `reply` would say that it is done.
    pub fn accepted(tool: &Tool, mut done: Done) -> Self {
        let caveat = format!("{}: accepted. The backend has yet to carry it out.", tool.title);
        let message = match &done.result {
            Value::Null => caveat.clone(),
            Value::Object(members) if members.is_empty() => caveat.clone(),
            Value::String(text) => format!("{caveat}\n{text}"),
            other => format!("{caveat}\n{}", super::outline::of(other)),
        };
        done.caveat = Some(caveat);
        Self::with_result(tool, done, message)
    }

    /// The outcome of an action that succeeded, and whose result could not be read. `reason` is a sentence.
    pub fn result_lost(tool: &Tool, mut done: Done, reason: &str) -> Self {
        done.summary_due = None;
        Self::with_result(tool, done, format!("{}: done, but its result was lost. {reason}", tool.title))
    }

    /// The outcome of another server's tool. `done.result` is its result as MCP spells it.
    pub fn passed_on(tool: &Tool, mut done: Done) -> Self {
        let result = std::mem::take(&mut done.result);
        let text = text_of_blocks(&result["content"]);
        let content = result.get("content").cloned();
        if result["isError"] == true {
            let message = text.unwrap_or_else(|| format!("{}: failed.", tool.title));
            return Self {
                status: Status::Failed,
                message,
                tool: Some(tool.name.clone()),
                done: None,
                content,
                sequel: None,
            };
        }
        done.result = result.get("structuredContent").cloned().unwrap_or_else(|| text.clone().into());
        let in_our_words = Self::done(tool, done);
        if tool.reply.is_some() || tool.summarize.is_some() {
            return in_our_words;
        }
        Self { message: text.unwrap_or(in_our_words.message), content, ..in_our_words }
    }

    fn with_result(tool: &Tool, done: Done, message: String) -> Self {
        Self {
            status: Status::Done,
            message,
            tool: Some(tool.name.clone()),
            done: Some(done),
            content: None,
            sequel: None,
        }
    }

    /// Says what a read-only tool was run with, when that was not sure.
    pub fn say_what_was_guessed(&mut self, tool: &Tool) {
        let Some(done) = &mut self.done else {
            return self.open_with(&format!("I took that to mean {}.", quoted(&tool.title)));
        };
        let is_given = |name: &str| done.provenance.get(name).is_some_and(|from| from.source != Source::Default);
        let given = tool.fields.iter().filter(|field| is_given(&field.name)).filter_map(|field| {
            let shown = spoken(value::at(&done.arguments, &field.path)?, &field.options);
            Some(format!("{} {}", lower_first(&field.title), quoted(done.labels.get(&field.name).unwrap_or(&shown))))
        });
        let values = list_in_words(&given.collect::<Vec<_>>(), "and");
        let with = if values.is_empty() { "" } else { ", with " };
        let sentence = format!("I took that to mean {}{with}{values}.", quoted(&tool.title));
        done.caveat = Some(sentence.clone());
        self.open_with(&sentence);
    }

    /// Says what a read-only tool was run with, if any of that was remembered. That is no guess, and is remembered in turn.
    pub fn say_what_was_remembered(&mut self, tool: &Tool) {
        if self.done.iter().flat_map(|done| done.provenance.values()).any(|from| from.source == Source::Conversation) {
            self.say_what_was_guessed(tool);
            self.done.iter_mut().for_each(|done| done.caveat = None);
        }
    }

    /// Says that it belongs to an earlier call, to someone who has just made the same request again.
    pub fn say_it_is_the_earlier_one(&mut self) {
        self.open_with(
            "This is the outcome of the same request made earlier. It was not sent again: \
             to do it once more, ask again.",
        );
    }

    /// Says that it belongs to a call that had ended before more was passed or said for it.
    pub fn say_arguments_came_too_late(&mut self) {
        self.open_with("This is the outcome of the earlier call, which had ended. The values that came with this one were not used.");
    }

    /// Tells a calling model which tool the user wants in place of the one that was cancelled.
    pub fn say_other_tool_is_wanted(&mut self, tool: &str) {
        self.message.push_str(&format!(" The user asked for something else: call `{tool}` afresh with their words."));
    }

    /// Puts a model's summary in place of the message.
    pub fn say_as_summarised(&mut self, summary: String) {
        self.message = match self.done.as_ref().and_then(|done| done.caveat.as_ref()) {
            Some(caveat) => format!("{caveat}\n{summary}"),
            None => summary,
        };
        if let Some(Sequel::Offer { sentence, .. }) = self.sequel.as_deref() {
            self.message.push_str(&format!("\n{sentence}"));
        }
    }

    fn open_with(&mut self, sentence: &str) {
        self.message = format!("{sentence}\n{}", self.message);
        if let Some(Value::Array(blocks)) = &mut self.content {
            blocks.insert(0, json!({"type": "text", "text": sentence}));
        }
    }
}

fn reason(tool: &str, ending: &Ending) -> String {
    match ending {
        Ending::Declined | Ending::LongAgo(Status::Declined) => "The request was declined.".into(),
        Ending::Cancelled | Ending::LongAgo(Status::Cancelled) => "The request was cancelled.".into(),
        Ending::Expired | Ending::LongAgo(Status::Expired) => "The question expired before it was answered.".into(),
        Ending::NoMatch { titles, has_more } => no_match(titles, *has_more),
        Ending::Remark(remark) => super::conversation::remark(remark),
        Ending::NoSuchTool => "There is no tool of that name.".into(),
        Ending::ToolGone => "The tool that asked this is no longer served.".into(),
        Ending::ToolFault(error) => format!("A template or condition of `{tool}` failed: {error}."),
        Ending::OptionsNotAList(names) => {
            format!("{} must be a JSON list, like [\"First\", \"Second\"].", as_code(names).join(" or "))
        }
        Ending::UnknownArgument { name, nearest } => {
            let help = nearest.as_ref().map(|nearest| format!(" Did you mean `{nearest}`?")).unwrap_or_default();
            format!("`{}` is not a parameter of `{tool}`.{help}", name.escape_debug())
        }
        Ending::NotAnObject(Some(name)) => format!("`{name}` must be an object."),
        Ending::NotAnObject(None) => "The arguments must be one JSON object.".into(),
        Ending::Lacking(lack) => what_is_lacking(lack),
        Ending::NoProgress(lack) => format!("I asked several times and got no further. {}", what_is_lacking(lack)),
        Ending::ActionFailed(reason) | Ending::ActionUnknown(reason) => reason.clone(),
        Ending::ServerUnanswered => "The server had begun, and its question got no answer.".into(),
        Ending::Interrupted => "askback stopped during the action.".into(),
        Ending::NoTrace => "askback stopped at this call, and has no trace of it.".into(),
        Ending::Restored => "askback's database was restored from a backup after this question was asked.".into(),
        Ending::LongAgo(Status::Done) => "That was done earlier, and its result is no longer kept.".into(),
        Ending::LongAgo(Status::Failed | Status::NoMatch) => {
            "That failed earlier, and the reason is no longer kept.".into()
        }
        Ending::LongAgo(Status::Unknown) => "That was tried earlier, with no clear answer.".into(),
    }
}

fn no_match(titles: &[String], has_more: bool) -> String {
    let mut titles: Vec<_> = titles.iter().map(|title| lower_first(title)).collect();
    if has_more {
        titles.push("more".into());
    }
    let offer =
        if titles.is_empty() { String::new() } else { format!(" I can do: {}.", list_in_words(&titles, "and")) };
    let help = if has_more { " Say \"help\" to see the rest." } else { "" };
    format!("I have no tool for that, so nothing was done.{offer}{help}")
}

fn what_is_lacking(lack: &Lack) -> String {
    match lack {
        Lack::Values(values) if values.is_empty() => "I'm not sure that I understood the request.".into(),
        Lack::Values(values) => lacking_values(values),
        Lack::Change(names) => format!("There is nothing to change: give {}.", list_in_words(&as_code(names), "or")),
        Lack::Approval { is_repeat: true } => format!("{} It was not approved.", Notice::MayHaveRun),
        Lack::Approval { is_repeat: false } => "It was not approved.".into(),
    }
}

/// The fields that are simply missing share the first sentence.
fn lacking_values(values: &[LackingValue]) -> String {
    let mut missing = Vec::new();
    let mut sentences = Vec::new();
    for LackingValue { name, reason, candidates } in values {
        match reason {
            LackReason::Missing(None) => missing.push(name.clone()),
            LackReason::Missing(Some(problem)) => sentences.push(format!("`{name}` is missing. {problem}")),
            LackReason::Refused(problem) => sentences.push(format!("`{name}` was refused. {problem}")),
            LackReason::Unsure(disagreement) => {
                sentences.push(format!("I'm not sure of `{name}`."));
                sentences.extend(disagreement.iter().map(Notice::to_string));
            }
        }
        if !candidates.is_empty() {
            let labels: Vec<_> = candidates.iter().map(|label| quoted(label)).collect();
            sentences.push(format!("It may be {}.", list_in_words(&labels, "or")));
        }
    }
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "is" } else { "are" };
        sentences.insert(0, format!("{} {verb} missing.", list_in_words(&as_code(&missing), "and")));
    }
    sentences.join(" ")
}

fn as_code(names: &[String]) -> Vec<String> {
    names.iter().map(|name| format!("`{name}`")).collect()
}

fn plain_message(tool: &Tool, result: &Value) -> String {
    if let crate::toolset::Action::ListRecords(list) = &tool.action {
        return super::records::listed(&tool.title, list, result);
    }
    match result {
        Value::String(text) => text.clone(),
        Value::Null => format!("{}: done.", tool.title),
        Value::Array(items) if items.is_empty() && tool.read_only => format!("{}: nothing was found.", tool.title),
        Value::Object(members) if members.is_empty() => format!("{}: done.", tool.title),
        other => format!("{}: done.\n{}", tool.title, super::outline::of(other)),
    }
}

/// The text in MCP's content blocks. A block that has none is named in brackets.
fn text_of_blocks(blocks: &Value) -> Option<String> {
    let text_of = |block: &Value| match block["text"].as_str().or(block["resource"]["text"].as_str()) {
        Some(text) => text.to_owned(),
        None => format!("[{}]", block["uri"].as_str().or(block["type"].as_str()).unwrap_or_default()),
    };
    let text = blocks.as_array()?.iter().map(text_of).collect::<Vec<_>>().join("\n\n");
    (!text.is_empty()).then_some(text)
}
