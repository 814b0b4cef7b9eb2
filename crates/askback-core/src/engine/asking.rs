//! Makes the question that a call shows.

use std::borrow::Cow;

use super::{
    CallStatus, FinalRequest, batch, choosing, files, reasons, rows, secrets, server_question, status::FieldStatus,
};
use crate::{
    call::{Call, Consent, KnownValue, Medium, Notice, OpenQuestion, ParameterState, Phase, Problem, Source, Topic},
    file::{self, FileRules},
    messages,
    outcome::Ending,
    question::{Entry, EntryState, Heading, Question},
    template::Template,
    toolset::{Ask, Computed, Control, Field, Need, Tool},
    user::User,
    value::{self, Arguments, Choice, Kind},
};

/// With more options than this, radio buttons give way to a drop-down list.
const MOST_RADIO_BUTTONS: usize = 5;

/// The call's open question, to show it again.
pub fn question(tool: &Tool, call: &Call) -> Option<Question> {
    match &call.phase {
        Phase::ChoosingTool(choice, open) => Some(choosing::question(tool, call, choice, open)),
        Phase::AskingForServer { asked, answering } => question(&server_question::stand_in(tool, asked), answering),
        Phase::Asking(open) => {
            let tool = batch::shaped(tool, call).ok()?;
            build(&tool, call, open, &CallStatus::of(&tool, call).ok()?).ok()
        }
        Phase::New | Phase::Pending(_) | Phase::Running | Phase::Ended => None,
    }
}

/// What a reader needs to know to read a reply to the open question.
pub struct ReplyContext<'a> {
    /// The tool whose fields the question has. It may be a stand-in for the call's own.
    pub tool: Cow<'a, Tool>,
    /// The values of those fields so far.
    pub known: Arguments,
    /// The fields that were asked for, each with the options that were shown.
    pub asked: Vec<(String, Vec<Choice>)>,
    /// The fields are the columns of one row.
    pub is_for_a_row: bool,
}

/// The tool and the call that the open question is about. Either may be a stand-in.
pub(super) fn as_asked<'a, 'c>(tool: &'a Tool, call: &'c Call) -> (Cow<'a, Tool>, &'c Call) {
    match &call.phase {
        Phase::ChoosingTool(choice, _) => (Cow::Owned(choosing::stand_in(choice)), call),
        Phase::AskingForServer { asked, answering } => {
            (Cow::Owned(server_question::stand_in(tool, asked)), &**answering)
        }
        _ => (batch::shaped(tool, call).unwrap_or(Cow::Borrowed(tool)), call),
    }
}

/// What a reply to the call's open `question` is about.
pub fn reply_context<'a>(tool: &'a Tool, call: &Call, question: &Question) -> ReplyContext<'a> {
    let (tool, call) = as_asked(tool, call);
    if tool.fields.iter().any(Field::has_rows)
        && let Ok(status) = CallStatus::of(&tool, call)
        && let Some(row) = rows::words::open_row(&tool, call, &question.topic, &status)
    {
        return ReplyContext { tool: Cow::Owned(row.tool), known: row.known, asked: row.asked, is_for_a_row: true };
    }
    let known = call.known_values().map(|(name, known)| (name.clone(), known.value.clone())).collect();
    let asked = question.asked().into_iter().map(|entry| (entry.name.clone(), entry.options.clone())).collect();
    ReplyContext { tool, known, asked, is_for_a_row: false }
}

/// The tool's own wording, if that is what is asked.
pub(super) fn script<'a>(tool: &'a Tool, open: &OpenQuestion) -> Option<&'a Template> {
    tool.question.as_ref().filter(|_| open.topic != Topic::Approval)
}

/// The name under which a form says yes or no.
pub(super) fn consent_name(tool: &Tool) -> String {
    tool.free_name("confirm".into())
}

pub(super) fn build(
    tool: &Tool,
    call: &Call,
    open: &OpenQuestion,
    status: &CallStatus<'_>,
) -> Result<Question, Ending> {
    let is_signing_in = status.lacks_account() && open.topic == Topic::Secret;
    let may_take_secrets = open.medium == Medium::Page
        && (is_signing_in || status.secrets.iter().any(|secret| !secret.field.is_account()));
    Ok(Question {
        id: call.question_id(),
        tool: tool.name.clone(),
        title: tool.title.clone(),
        language: call.language,
        medium: open.medium,
        topic: open.topic.clone(),
        notices: notices(tool, call, open, status),
        heading: heading(tool, open, status)?,
        scripted: script(tool, open).is_some(),
        approval: open.is_approval,
        waiver: tool.waiver_version().filter(|_| open.is_approval && call.consent == Consent::NotGiven),
        host: tool.host().filter(|_| may_take_secrets).map(str::to_owned),
        unsure: status.is_unsure,
        fields: entries(tool, call, open, status)?,
        consent: consent_name(tool),
        expires_at: open.expires_at,
    })
}

fn heading(tool: &Tool, open: &OpenQuestion, status: &CallStatus<'_>) -> Result<Heading, Ending> {
    if let Some(script) = script(tool, open) {
        let wording = script.render(&status.arguments)?;
        return Ok(match (&open.topic, open.medium) {
            (Topic::Field(name), Medium::Words) => batch::heading(tool, name, wording),
            _ => Heading::Scripted(wording),
        });
    }
    let title = tool.title.clone();
    Ok(match open.topic {
        _ if open.is_approval => Heading::Approve(title),
        Topic::Secret if status.lacks_account() => Heading::SignIn(title),
        Topic::Change => Heading::WhatToChange(title),
        Topic::Review => Heading::Check(title),
        _ if status.is_unsure && status.fields.iter().all(|field| field.state != EntryState::Missing) => {
            Heading::Check(title)
        }
        _ => Heading::Provide(title),
    })
}

/// The reaction to the last answer, and then what the user must know for as long as it holds.
fn notices(tool: &Tool, call: &Call, open: &OpenQuestion, status: &CallStatus<'_>) -> Vec<Notice> {
    let mut notices: Vec<Notice> = open.reaction.iter().cloned().collect();
    if let Consent::NeededToRepeat { request, .. } = &call.consent
        && open.is_approval
        && *request == FinalRequest::of(tool, &status.arguments).exact
    {
        notices.push(Notice::MayHaveRun);
    }
    if open.topic == Topic::Review {
        notices.extend(left_out(tool, call, status));
    }
    if open.medium != Medium::Words || open.topic == Topic::Review {
        notices.extend(
            status.fields.iter().filter(|field| field.is_doubted).filter_map(|field| disagreement(call, field)),
        );
    }
    notices.extend(reasons::all(tool, call, open, status));
    notices.extend(later_requests(call));
    // The user knows of their own corrections, but not of a caller's.
    let is_callers = |field: &&FieldStatus<'_>| {
        call.state(&field.field.name).known().is_some_and(|known| known.users_word.is_none())
    };
    if open.is_approval {
        let shown_here = status.fields.iter().filter(|field| !field.is_doubted).filter(is_callers);
        notices.extend(shown_here.filter_map(|field| disagreement(call, field)));
    }
    notices
}

/// A call's first question says what waits for it, so that nothing seems to have been missed.
pub(super) fn later_requests(call: &Call) -> Option<Notice> {
    (call.round == 1 && !call.agenda.later.is_empty()).then(|| Notice::Later { requests: call.agenda.later_texts() })
}

/// Names the values that were given, and that a `when` keeps out of the call.
fn left_out(tool: &Tool, call: &Call, status: &CallStatus<'_>) -> Option<Notice> {
    let is_left_out = |field: &&Field| {
        field.when.is_some() && call.state(&field.name).known().is_some() && status.field(&field.name).is_none()
    };
    let titles: Vec<_> = tool.fields.iter().filter(is_left_out).map(|field| field.title.clone()).collect();
    (!titles.is_empty()).then_some(Notice::LeftOut { titles })
}

pub(super) fn disagreement(call: &Call, status: &FieldStatus<'_>) -> Option<Notice> {
    let [known, other] = call.state(&status.field.name).both_sides()?;
    let side = |side: &KnownValue| {
        let value = file::described(&side.value, &call.files);
        (side.users_word.unwrap_or(side.source), messages::spoken(&value, &status.options, call.language))
    };
    Some(Notice::Disagreement { title: status.field.title.clone(), first: side(known), second: side(other) })
}

/// The fields as a question shows them. An approval shows every value, even those that only a caller can give.
fn entries(tool: &Tool, call: &Call, open: &OpenQuestion, status: &CallStatus<'_>) -> Result<Vec<Entry>, Ending> {
    let are_values_final = matches!(open.topic, Topic::Secret | Topic::Approval);
    let mut entries: Vec<Entry> = Vec::new();
    let mut own_answer = None;
    for shown in status.fields.iter().filter(|shown| open.is_approval || shown.field.ask != Ask::Never) {
        let is_fixed = are_values_final || shown.field.ask == Ask::Never;
        let is_folded_away =
            shown.field.is_folded && !shown.is_in_the_way() && call.state(&shown.field.name).known().is_none();
        if is_folded_away || (is_fixed && value::at(&status.arguments, &shown.field.path).is_none()) {
            continue;
        }
        let mut entry = labelled_entry(call, shown, &status.arguments)?;
        entry.fixed = is_fixed;
        entry.own_answer = own_answer == Some(&entry.name);
        own_answer = tool.own_answer_beside(shown.field).map(|field| &field.name);
        let other_name = shown.show_offer(tool, &mut entry, call.language);
        entries.push(entry);
        entries.extend(other_name);
    }
    if open.is_approval {
        entries.extend(fixed_entries(tool));
    }
    entries.extend(rows::entry_in_words(call, &open.topic, status));
    if are_values_final || open.topic == Topic::Review {
        entries.extend(tool.computed.iter().filter_map(|computed| computed_entry(computed, &status.arguments)));
    }
    let must_wait = status.lacks_account() && open.topic != Topic::Secret;
    if open.medium == Medium::Page && status.lacks_secret() && !must_wait {
        // Signing in leaves the page, so whatever was typed beside it would be lost.
        for secret in status.secrets.iter().filter(|secret| secret.field.is_account() == status.lacks_account()) {
            let entry = labelled_entry(call, secret, &status.arguments)?;
            match call.state(&secret.field.name) {
                state if secrets::may_be_wrong(state) => {
                    entries.push(Entry { required: false, problem: Some(Problem::SecretMayBeWrong), ..entry });
                }
                ParameterState::SecretRemembered { .. } => {}
                _ => entries.push(entry),
            }
        }
    }
    Ok(entries)
}

/// Every value that the action will run with, for an approver.
pub(super) fn final_entries(tool: &Tool, call: &Call, status: &CallStatus<'_>) -> Result<Vec<Entry>, Ending> {
    let mut entries = Vec::new();
    for shown in status.fields.iter().filter(|shown| value::at(&status.arguments, &shown.field.path).is_some()) {
        let mut entry = Entry { fixed: true, ..labelled_entry(call, shown, &status.arguments)? };
        shown.show_offer(tool, &mut entry, call.language);
        entries.push(entry);
    }
    entries.extend(fixed_entries(tool));
    entries.extend(tool.computed.iter().filter_map(|computed| computed_entry(computed, &status.arguments)));
    Ok(entries)
}

fn labelled_entry(call: &Call, status: &FieldStatus<'_>, arguments: &Arguments) -> Result<Entry, Ending> {
    let mut entry = entry(call, status);
    if let Some(label) = status.field.elicited.as_ref().and_then(|elicited| elicited.label.as_ref()) {
        entry.description = label.render(arguments)?;
    }
    Ok(entry)
}

fn entry(call: &Call, status: &FieldStatus<'_>) -> Entry {
    let field = status.field;
    let value = call.value_or_default(field).cloned();
    let source = call.state(&field.name).known().map_or(Source::Default, |known| known.source);
    let mut entry = Entry {
        required: status.required,
        file_hint: messages::file_hint(field, call.language),
        files: value.as_ref().map(|value| files::named_in(call, value)).unwrap_or_default(),
        source: value.is_some().then_some(source),
        value,
        state: status.state,
        problem: status.problem.clone(),
        ..plain_entry(field, &status.options)
    };
    rows::describe(call, status, &mut entry);
    entry
}

/// The entry of a field that has no value, and lacks none.
pub(super) fn plain_entry(field: &Field, options: &[Choice]) -> Entry {
    Entry {
        name: field.name.clone(),
        title: field.title.clone(),
        description: field.description.clone(),
        question: field.question.clone(),
        control: control(field, options),
        kind: field.kind,
        list: field.list,
        format: field.format.clone(),
        options: options.to_vec(),
        minimum: field.schema["minimum"].as_f64(),
        maximum: field.schema["maximum"].as_f64(),
        required: field.need == Need::Required,
        own_answer: false,
        fixed: false,
        remembered: field.remember,
        takes_files: field.takes_files(),
        file_rules: FileRules::of(&field.schema),
        file_hint: None,
        files: Vec::new(),
        source: None,
        value: None,
        state: EntryState::Fine,
        problem: None,
        table: None,
        row: None,
        computed: false,
    }
}

/// An approval is for all that is sent, so it shows the values that nobody chose too.
fn fixed_entries(tool: &Tool) -> impl Iterator<Item = Entry> {
    tool.fixed.iter().filter(|(field, _)| !field.is_folded).map(|(field, value)| Entry {
        value: Some(value.clone()),
        source: Some(Source::Default),
        fixed: true,
        ..plain_entry(field, &field.options)
    })
}

fn computed_entry(computed: &Computed, arguments: &Arguments) -> Option<Entry> {
    let value = arguments.get(&computed.name)?;
    let field = Field::new(vec![computed.name.clone()], &serde_json::json!({"title": computed.title}));
    let entry = plain_entry(&Field { sensitive: false, ..field }, &[]);
    Some(Entry { value: Some(value.clone()), fixed: true, computed: true, ..entry })
}

fn control(field: &Field, options: &[Choice]) -> Control {
    if field.sensitive {
        return Control::PasswordField;
    }
    if let Some(elicited) = &field.elicited {
        return elicited.control;
    }
    match (options.len(), field.list, field.kind, field.format.as_deref()) {
        (1.., true, ..) => Control::MultiSelect,
        (1..=MOST_RADIO_BUTTONS, ..) => Control::RadioButton,
        (1.., ..) => Control::ComboBox,
        (_, true, ..) => Control::TextField,
        (.., Kind::Boolean, _) => Control::BooleanField,
        (.., Kind::Integer | Kind::Number, _) => Control::NumberField,
        (.., Kind::Json, _) | (.., Some("multiline")) => Control::TextArea,
        (.., Some("date")) => Control::DatePicker,
        _ => Control::TextField,
    }
}

/// The fields that only a caller can fill, for a person who tries the tool in a caller's place.
pub fn callers_entries(tool: &Tool) -> Vec<Entry> {
    let call = Call::new(String::new(), &tool.name, &User::owner());
    let makes_options = |name: &String| {
        let mut templates = tool.fields.iter().filter_map(|field| field.elicited.as_ref()?.options.as_ref());
        templates.any(|template| template.reads().contains(name))
    };
    let for_a_person = |field: &Field| {
        let mut entry = entry(
            &call,
            &FieldStatus::new(tool, &call, field, tool.threshold).with_rows(tool, &call, &Arguments::new()),
        );
        entry.required &= field.default.is_none();
        // A person writes options one to a line, whatever else a caller may send.
        if matches!(field.kind, Kind::Any | Kind::Json) && makes_options(&field.name) {
            return Entry { list: true, kind: Kind::Any, control: Control::TextField, table: None, ..entry };
        }
        entry
    };
    tool.fields.iter().filter(|field| field.ask == Ask::Never && !field.is_folded).map(for_a_person).collect()
}

/// Whether a tool that a person picked from a list is shown to them before it runs, although it may lack nothing.
///
/// Picking a tool is not yet asking for its action: they have had no chance to fill it in, or to see what it does.
pub fn is_shown_when_picked(tool: &Tool, arguments: &Arguments) -> bool {
    let askable = || tool.fields.iter().filter(|field| field.ask != Ask::Never && !field.sensitive && !field.is_folded);
    let is_needed = |field: &Field| field.need == Need::Required && field.default.is_none() && field.when.is_none();
    let is_asked_anyway = tool.question.is_some() || askable().any(|field| is_needed(field) && field.path.len() == 1);
    if is_asked_anyway || !tool.may_ask || askable().any(|field| value::at(arguments, &field.path).is_some()) {
        return false;
    }
    askable().next().is_some() || (!tool.read_only && arguments.is_empty())
}
