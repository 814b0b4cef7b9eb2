//! The words of outcomes.

use serde_json::{Value, json};

use super::{followed_by, result_table, spoken, titled_value};
use crate::{
    call::{Notice, Sequel, Source},
    file::FileInfo,
    language::Language,
    outcome::{Done, Ending, Lack, LackReason, LackingValue, Outcome, ResultTable, Status},
    toolset::{Action, Tool},
    value,
};

impl Outcome {
    /// The outcome of a call that ended with no result. `tool` is its tool's name, if one was chosen.
    pub fn of(tool: Option<&str>, ending: &Ending, language: Language) -> Self {
        let status = ending.status();
        let reason = reason(tool.unwrap_or_default(), ending, language);
        let message = match status {
            Status::Done | Status::NoMatch => reason,
            // Another server may have failed half way, and only its own words would tell.
            Status::Failed if matches!(ending, Ending::LongAgo(_)) => reason,
            Status::Unknown => format!("{reason} {}", language.text("outcome-may-have-run")),
            Status::Declined | Status::Cancelled | Status::Expired | Status::Failed => {
                format!("{reason} {}", language.text("outcome-nothing-done"))
            }
        };
        Self { status, message, tool: tool.map(str::to_owned), done: None, content: None, sequel: None, language }
    }

    /// The answer to a message that no tool fits, from a user who has yet to hear this, their `latest` call's outcome.
    pub fn no_match_after(latest: &Self) -> Self {
        let language = latest.language;
        let earlier = language.say("outcome-about-earlier", [("outcome", &latest.message)]);
        let message = format!("{earlier}\n{}", language.text("outcome-no-more"));
        Self { status: Status::NoMatch, message, tool: None, done: None, content: None, sequel: None, language }
    }

    /// The outcome of an action that succeeded.
    pub fn done(tool: &Tool, mut done: Done, language: Language) -> Self {
        // The action has run, so a faulty `reply` must not make it look as if it had not.
        let reply = tool.reply.as_ref().and_then(|reply| {
            let mut scope = done.arguments.clone();
            scope.insert("result".into(), done.result.clone());
            reply.render(&scope).ok()
        });
        let (message, table) = message_and_table(tool, reply, &done.result, language);
        done.table = table.map(Box::new);
        Self::with_result(tool, done, message, language)
    }

    /// The outcome of a request that the backend will carry out later. The tool's `reply` would say that it is done.
    pub fn accepted(tool: &Tool, mut done: Done, language: Language) -> Self {
        let caveat = language.say("outcome-accepted", [("title", &tool.title)]);
        let message = match &done.result {
            Value::Null => caveat.clone(),
            Value::Object(members) if members.is_empty() => caveat.clone(),
            Value::String(text) => format!("{caveat}\n{text}"),
            other => format!("{caveat}\n{}", super::outline::of(other)),
        };
        done.caveat = Some(caveat);
        Self::with_result(tool, done, message, language)
    }

    /// The outcome of an action that succeeded, and whose result could not be read. `reason` is a sentence.
    pub fn result_lost(tool: &Tool, mut done: Done, reason: &str, language: Language) -> Self {
        done.summary_due = None;
        let message = language.say("outcome-result-lost", [("title", &tool.title), ("reason", &reason)]);
        Self::with_result(tool, done, message, language)
    }

    /// The outcome of another server's tool. `done.result` is its result as MCP spells it.
    pub fn passed_on(tool: &Tool, mut done: Done, language: Language) -> Self {
        let result = std::mem::take(&mut done.result);
        let text = text_of_blocks(&result["content"]);
        let content = Some(result.clone());
        if result["isError"] == true {
            let message = text.unwrap_or_else(|| language.say("outcome-failed", [("title", &tool.title)]));
            return Self {
                status: Status::Failed,
                message,
                tool: Some(tool.name.clone()),
                done: None,
                content,
                sequel: None,
                language,
            };
        }
        done.result = result.get("structuredContent").cloned().unwrap_or_else(|| text.clone().into());
        let mut in_our_words = Self::done(tool, done, language);
        if tool.reply.is_some() || tool.summarize.is_some() || !tool.show.is_empty() {
            return in_our_words;
        }
        in_our_words.done.iter_mut().for_each(|done| done.table = None);
        Self { message: text.unwrap_or(in_our_words.message), content, ..in_our_words }
    }

    fn with_result(tool: &Tool, done: Done, message: String, language: Language) -> Self {
        Self {
            status: Status::Done,
            message,
            tool: Some(tool.name.clone()),
            done: Some(done),
            content: None,
            sequel: None,
            language,
        }
    }

    /// Says what a read-only tool was run with, when that was not sure.
    pub fn say_what_was_guessed(&mut self, tool: &Tool) {
        let language = self.language;
        let Some(done) = &mut self.done else {
            return self.open_with(&language.say("outcome-guessed", [("title", &tool.title)]));
        };
        let is_given = |name: &str| done.provenance.get(name).is_some_and(|from| from.source != Source::Default);
        let given = tool.fields.iter().filter(|field| is_given(&field.name)).filter_map(|field| {
            let shown = spoken(value::at(&done.arguments, &field.path)?, &field.options, language);
            Some(titled_value(&field.title, done.labels.get(&field.name).unwrap_or(&shown), language))
        });
        let values = language.and_list(&given.collect::<Vec<_>>());
        let id = if values.is_empty() { "outcome-guessed" } else { "outcome-guessed-with" };
        let sentence = language.say(id, [("title", &tool.title), ("values", &values)]);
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
        self.open_with(&self.language.text("outcome-repeated"));
    }

    /// Says that it belongs to a call that had ended before more was passed or said for it.
    pub fn say_arguments_came_too_late(&mut self) {
        self.open_with(&self.language.text("outcome-values-too-late"));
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
            self.add_line(&sentence.clone());
        }
    }

    fn open_with(&mut self, sentence: &str) {
        self.message = format!("{sentence}\n{}", self.message);
        if let Some(Value::Array(blocks)) = self.content.as_mut().and_then(|result| result.get_mut("content")) {
            blocks.insert(0, json!({"type": "text", "text": sentence}));
        }
    }
}

fn reason(tool: &str, ending: &Ending, language: Language) -> String {
    match ending {
        Ending::Declined | Ending::LongAgo(Status::Declined) => language.text("ending-declined"),
        Ending::Cancelled | Ending::LongAgo(Status::Cancelled) => language.text("ending-cancelled"),
        Ending::Expired | Ending::LongAgo(Status::Expired) => language.text("ending-expired"),
        Ending::Rejected { by, comment: None } => language.say("ending-rejected", [("who", by)]),
        Ending::Rejected { by, comment: Some(comment) } => {
            language.say("ending-rejected-with", [("who", by), ("reason", &language.quoted(comment))])
        }
        Ending::Withdrawn => language.text("ending-withdrawn"),
        Ending::NotApprovedInTime => language.text("ending-not-approved-in-time"),
        Ending::NobodyCanApprove => language.text("ending-nobody-can-approve"),
        Ending::ChangedWhilePending => language.text("ending-changed-while-pending"),
        Ending::NotAllowed => language.text("ending-not-allowed"),
        Ending::NoMatch { titles, has_more } => no_match(titles, *has_more, language),
        Ending::Remark(remark) => super::conversation::remark(remark, language),
        Ending::NoSuchTool => language.text("ending-no-such-tool"),
        Ending::ToolGone => language.text("ending-tool-gone"),
        Ending::ToolFault(error) => language.say("ending-tool-fault", [("tool", &tool), ("error", error)]),
        // Faults in arguments are for the program or the model that passed them, so they stay in English.
        Ending::OptionsNotAList(names) => {
            format!("{} must be a JSON list, like [\"First\", \"Second\"].", as_code(names).join(" or "))
        }
        Ending::UnknownArgument { name, nearest } => {
            let help = nearest.as_ref().map(|nearest| format!(" Did you mean `{nearest}`?")).unwrap_or_default();
            format!("`{}` is not a parameter of `{tool}`.{help}", name.escape_debug())
        }
        Ending::NotAnObject(Some(name)) => format!("`{name}` must be an object."),
        Ending::NotAnObject(None) => "The arguments must be one JSON object.".into(),
        Ending::Lacking(lack) => what_is_lacking(lack, language),
        Ending::NoProgress(lack) => {
            format!("{} {}", language.text("ending-no-progress"), what_is_lacking(lack, language))
        }
        Ending::ActionFailed(reason) | Ending::ActionUnknown(reason) => reason.clone(),
        Ending::ServerUnanswered => language.text("ending-server-unanswered"),
        Ending::Interrupted => language.text("ending-interrupted"),
        Ending::NoTrace => language.text("ending-no-trace"),
        Ending::Restored => language.text("ending-restored"),
        Ending::LongAgo(Status::Done) => language.text("ending-done-long-ago"),
        Ending::LongAgo(Status::Failed | Status::NoMatch) => language.text("ending-failed-long-ago"),
        Ending::LongAgo(Status::Unknown) => language.text("ending-unknown-long-ago"),
    }
}

fn no_match(titles: &[String], has_more: bool, language: Language) -> String {
    let mut tools: Vec<_> = titles.iter().map(|title| language.inline(title)).collect();
    if has_more {
        tools.push(language.text("ending-can-do-more"));
    }
    let offer = (!tools.is_empty()).then(|| language.say("ending-can-do", [("tools", &language.and_list(&tools))]));
    followed_by(
        followed_by(language.text("ending-no-match"), offer),
        has_more.then(|| language.text("ending-see-help")),
    )
}

fn what_is_lacking(lack: &Lack, language: Language) -> String {
    match lack {
        Lack::Values(values) if values.is_empty() => language.text("lack-understanding"),
        Lack::Values(values) => lacking_values(values, language),
        Lack::Change(names) => language.say("lack-change", [("names", &language.or_list(&as_code(names)))]),
        Lack::Approval { is_repeat: true } => {
            format!("{} {}", Notice::MayHaveRun.in_words(language), language.text("lack-approval"))
        }
        Lack::Approval { is_repeat: false } => language.text("lack-approval"),
    }
}

/// The fields that are simply missing share the first sentence.
fn lacking_values(values: &[LackingValue], language: Language) -> String {
    let are_missing = |names: &[String]| {
        language.say("lack-missing", [("names", &language.and_list(names)), ("count", &names.len())])
    };
    let mut missing = Vec::new();
    let mut sentences = Vec::new();
    for LackingValue { name, reason, candidates } in values {
        let name = format!("`{name}`");
        match reason {
            LackReason::Missing(None) => missing.push(name),
            LackReason::Missing(Some(problem)) => sentences.extend([are_missing(&[name]), problem.in_words(language)]),
            LackReason::Refused(problem) => {
                sentences.extend([language.say("lack-refused", [("name", &name)]), problem.in_words(language)]);
            }
            LackReason::Unsure(disagreement) => {
                sentences.push(language.say("lack-unsure", [("name", &name)]));
                sentences.extend(disagreement.iter().map(|notice| notice.in_words(language)));
            }
        }
        if !candidates.is_empty() {
            let labels: Vec<_> = candidates.iter().map(|label| language.quoted(label)).collect();
            sentences.push(language.say("lack-candidates", [("labels", &language.or_list(&labels))]));
        }
    }
    if !missing.is_empty() {
        sentences.insert(0, are_missing(&missing));
    }
    sentences.join(" ")
}

fn as_code(names: &[String]) -> Vec<String> {
    names.iter().map(|name| format!("`{name}`")).collect()
}

/// `reply` is the tool's own message, if it has one.
fn message_and_table(
    tool: &Tool,
    reply: Option<String>,
    result: &Value,
    language: Language,
) -> (String, Option<ResultTable>) {
    if let Some(file) = FileInfo::of(result) {
        let is_ready = || language.say("outcome-file", [("title", &tool.title), ("file", &file)]);
        return (reply.unwrap_or_else(is_ready), None);
    }
    // Another server's tool may give its JSON as text.
    let parsed = result.as_str().filter(|_| !tool.show.is_empty()).and_then(|text| serde_json::from_str(text).ok());
    let result = parsed.as_ref().unwrap_or(result);
    let wants_table = reply.is_none() || !tool.show.is_empty();
    let mut table = wants_table.then(|| result_table::of(tool, result, language)).flatten();
    let message = match (reply, &mut table, &tool.action) {
        (Some(reply), Some(table), _) => format!("{reply}\n\n{}", table.text),
        (Some(reply), None, _) => match result_table::picked(tool, result) {
            Some(picked) => format!("{reply}\n{}", super::outline::of(&picked)),
            None => reply,
        },
        (None, table, Action::ListRecords(list)) if tool.show.is_empty() => {
            let message = super::records::listed(&tool.title, list, result, language);
            let lines: Vec<_> = message.lines().filter(|line| line.starts_with("- ")).collect();
            table.iter_mut().for_each(|table| table.text = lines.join("\n"));
            message
        }
        (None, Some(table), _) => {
            let heading = language.say("outcome-list", [("title", &tool.title), ("count", &table.count)]);
            let heading = if tool.read_only { heading } else { language.say("outcome-done", [("title", &tool.title)]) };
            let beside =
                result_table::beside_list(tool, result).map(|others| format!("\n{}", super::outline::of(&others)));
            format!("{heading}{}\n\n{}", beside.unwrap_or_default(), table.text)
        }
        (None, None, _) => plain_message(tool, result, language),
    };
    (message, table)
}

fn plain_message(tool: &Tool, result: &Value, language: Language) -> String {
    let about_tool = |id| language.say(id, [("title", &tool.title)]);
    match result {
        Value::String(text) => text.clone(),
        Value::Null => about_tool("outcome-done"),
        _ if tool.read_only && result_table::list_in(tool, result).is_some_and(Vec::is_empty) => {
            let beside =
                result_table::beside_list(tool, result).map(|others| format!("\n{}", super::outline::of(&others)));
            about_tool("outcome-nothing-found") + &beside.unwrap_or_default()
        }
        Value::Object(members) if members.is_empty() => about_tool("outcome-done"),
        whole => {
            let picked = result_table::picked(tool, whole).or_else(|| result_table::gist(tool, whole));
            format!("{}\n{}", about_tool("outcome-done"), super::outline::of(picked.as_ref().unwrap_or(whole)))
        }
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
