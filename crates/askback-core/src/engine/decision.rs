//! The decision: run, ask (about what, and how), wait for an approver, or give up.

use jiff::Timestamp;

use super::{
    CallStatus, Capabilities, Context, Merged, Ready, Step, approvals, asking, guessing, repetition, rows, secrets,
    status::FieldStatus,
};
use crate::{
    call::{Addressee, Approach, Call, Consent, Medium, Notice, OpenQuestion, Phase, Problem, ToolVersion, Topic},
    outcome::{Ending, Lack, LackReason, LackingValue},
    question::EntryState,
    toolset::Tool,
    value::{Arguments, Kind},
};

/// A caller is told of at most this many faulty cells of one table.
const MOST_CELLS_NAMED: usize = 20;

/// The first rule that applies decides.
pub(super) fn decide(tool: &Tool, call: &mut Call, merged: Merged, context: Context) -> Result<Step, Ending> {
    let mut status = CallStatus::of(tool, call)?;
    if status.lacking_from_caller().next().is_some() {
        return Err(Ending::Lacking(lacking_values(call, status.lacking_from_caller())));
    }
    if has_all_it_needs(tool, &status) {
        return Ok(match approvals::wait(tool, call, &status.arguments, context.now) {
            Some(pending) => Step::AwaitApproval(Box::new(pending)),
            None => run(call, status.arguments, false),
        });
    }
    if let Some(threshold) = guessing::lower_threshold(tool, call, &status)
        && has_all_it_needs(tool, &CallStatus::at_threshold(tool, call, threshold)?)
    {
        return Ok(run(call, status.arguments, true));
    }
    // No secret is kept while a question is open, so the question must ask for it again.
    if secrets::drop_supplied(call) {
        status = CallStatus::of(tool, call)?;
    }
    if !tool.may_ask {
        return Err(Ending::Lacking(what_is_lacking(call, &status)));
    }
    if repetition::has_gone_on_too_long(call) {
        return Err(Ending::NoProgress(what_is_lacking(call, &status)));
    }
    ask(tool, call, &status, merged, context)
}

/// Asks for the credentials that a lookup needs, ahead of the values that it would find.
pub(super) fn ask_for_credentials(
    tool: &Tool,
    call: &mut Call,
    merged: Merged,
    context: Context,
) -> Result<Step, Ending> {
    secrets::drop_supplied(call);
    let status = CallStatus::of(tool, call)?;
    if !tool.may_ask || repetition::has_gone_on_too_long(call) {
        return Err(Ending::NoProgress(what_is_lacking(call, &status)));
    }
    let open = open_question(tool, call, Topic::Secret, Medium::Page, merged.reaction, context.now);
    let question = asking::build(tool, call, &open, &status)?;
    call.phase = Phase::Asking(open);
    Ok(Step::Ask(Box::new(question)))
}

fn has_all_it_needs(tool: &Tool, status: &CallStatus<'_>) -> bool {
    let has_recommendation = tool.may_ask && status.first(EntryState::Recommended).is_some();
    !status.lacks_values() && !has_recommendation && !status.lacks_secret() && !status.lacks_consent
}

fn run(call: &mut Call, arguments: Arguments, is_guess: bool) -> Step {
    call.phase = Phase::Running;
    call.history.approach.get_or_insert(Approach::LlmOnly);
    Step::Run(Ready { arguments, is_guess, server_answer: None })
}

fn ask(
    tool: &Tool,
    call: &mut Call,
    status: &CallStatus<'_>,
    merged: Merged,
    context: Context,
) -> Result<Step, Ending> {
    let capabilities = context.capabilities;
    let topic = topic(status, capabilities);
    let medium = medium(&topic, status, capabilities);
    let (topic, medium) = if medium == Medium::Words { in_words(topic, status) } else { (topic, medium) };
    let is_same_topic = call.open_question().is_some_and(|earlier| earlier.topic == topic);
    let open = OpenQuestion {
        is_approval: status.lacks_consent && can_carry_approval(&topic, medium, status, capabilities),
        is_asked_again: merged.was_a_try && is_same_topic,
        ..open_question(tool, call, topic, medium, merged.reaction, context.now)
    };
    let question = asking::build(tool, call, &open, status)?;
    call.phase = Phase::Asking(open);
    Ok(Step::Ask(Box::new(question)))
}

/// A question that is no approval. It also notes in the call how it first asked.
pub(super) fn open_question(
    tool: &Tool,
    call: &mut Call,
    topic: Topic,
    medium: Medium,
    reaction: Option<Notice>,
    now: Timestamp,
) -> OpenQuestion {
    let approach = if medium == Medium::Words { Approach::LlmFollowup } else { Approach::McpElicitation };
    call.history.approach.get_or_insert(approach);
    // After an approval, the requester may be away for as long as an approver could be.
    let stages = call.approvals.iter().flat_map(|approvals| &approvals.stages);
    let timeout = stages.map(|stage| stage.timeout).fold(tool.timeout, Ord::max);
    OpenQuestion {
        addressee: Addressee { user_id: call.requester.id().to_owned() },
        medium,
        topic,
        is_approval: false,
        is_asked_again: false,
        reaction,
        tool_version: ToolVersion::of(tool),
        expires_at: now.checked_add(timeout).unwrap_or(Timestamp::MAX),
    }
}

/// What to ask about next, from the most pressing down.
fn topic(status: &CallStatus<'_>, capabilities: Capabilities) -> Topic {
    if let Some(lacking) = status.first(EntryState::Rejected).or(status.first(EntryState::Missing)) {
        return Topic::Field(lacking.field.name.clone());
    }
    if !status.lacking_change.is_empty() {
        return Topic::Change;
    }
    // A recommended field comes before a review, so that the review is the last word. A review's form shows it anyway.
    let is_review_first = status.is_unsure || (status.lacks_values() && uses_forms(capabilities));
    if let Some(recommended) = status.first(EntryState::Recommended).filter(|_| !is_review_first) {
        return Topic::Field(recommended.field.name.clone());
    }
    if status.lacks_values() {
        return Topic::Review;
    }
    if status.lacks_secret() { Topic::Secret } else { Topic::Approval }
}

/// How to ask about `topic`.
fn medium(topic: &Topic, status: &CallStatus<'_>, capabilities: Capabilities) -> Medium {
    let is_json = |lacking: &FieldStatus<'_>| lacking.is_in_the_way() && lacking.field.kind == Kind::Json;
    let is_file = |lacking: &FieldStatus<'_>| lacking.is_in_the_way() && lacking.field.takes_files();
    let asks_for_file = match topic {
        Topic::Field(name) => status.field(name).is_some_and(|asked| asked.field.kind == Kind::File),
        _ => false,
    };
    match topic {
        _ if capabilities.only_page => Medium::Page,
        Topic::Secret => Medium::Page,
        Topic::Approval if uses_forms(capabilities) => Medium::Form,
        Topic::Approval if capabilities.through_model => Medium::Page,
        Topic::Approval => Medium::Words,
        // Only askback's own form can upload a file.
        _ if asks_for_file && capabilities.forms && capabilities.own_form => Medium::Form,
        _ if asks_for_file => Medium::Page,
        // Only something recommended is wanted, which is not worth a form.
        _ if !status.lacks_values() => Medium::Words,
        _ if !uses_forms(capabilities) => Medium::Words,
        _ if !capabilities.own_form && status.askable().any(is_json) => Medium::Page,
        _ if !capabilities.own_form && status.askable().any(is_file) => Medium::Page,
        _ => Medium::Form,
    }
}

/// In words, a table is asked for one cell at a time. Words can't upload, so a cell for a file links to the page.
fn in_words(topic: Topic, status: &CallStatus<'_>) -> (Topic, Medium) {
    let topic = rows::topic_in_words(topic, status);
    let medium = if rows::is_file_cell(&topic, status) { Medium::Page } else { Medium::Words };
    (topic, medium)
}

pub(super) fn uses_forms(capabilities: Capabilities) -> bool {
    capabilities.forms && !capabilities.prefers_words
}

/// Whether a yes to this question can approve the call. It must be the last question, and come from the user.
fn can_carry_approval(topic: &Topic, medium: Medium, status: &CallStatus<'_>, capabilities: Capabilities) -> bool {
    match topic {
        // Coming back from a provider says nothing of the values.
        Topic::Secret => !status.lacks_account(),
        Topic::Approval => true,
        // In words, a review and an approval would be the same question twice.
        Topic::Review => medium == Medium::Words && !capabilities.through_model && !status.lacks_secret(),
        Topic::Tool | Topic::Field(_) | Topic::Change => false,
    }
}

fn what_is_lacking(call: &Call, status: &CallStatus<'_>) -> Lack {
    let is_only_change = |lacking: &FieldStatus<'_>| {
        lacking.problem.is_none() && status.lacking_change.contains(&lacking.field.name.as_str())
    };
    let all = status.fields.iter().chain(&status.secrets);
    let mut in_the_way = all.filter(|lacking| lacking.is_in_the_way() && !is_only_change(lacking)).peekable();
    if in_the_way.peek().is_some() {
        return lacking_values(call, in_the_way);
    }
    if !status.lacking_change.is_empty() {
        return Lack::Change(status.lacking_change.iter().map(|name| name.to_string()).collect());
    }
    if status.lacks_consent && !status.is_unsure {
        return Lack::Approval { is_repeat: matches!(call.consent, Consent::NeededToRepeat { .. }) };
    }
    Lack::Values(Vec::new())
}

fn lacking_values<'a>(call: &Call, fields: impl Iterator<Item = &'a FieldStatus<'a>>) -> Lack {
    let describe = |status: &FieldStatus<'_>| {
        let reason = match (status.state, status.problem.clone()) {
            (_, Some(Problem::LeftEmpty { .. } | Problem::NeedsAnswer)) => LackReason::Missing(None),
            (EntryState::Missing, problem) => LackReason::Missing(problem),
            (_, Some(problem)) => LackReason::Refused(problem),
            (_, None) => LackReason::Unsure(asking::disagreement(call, status)),
        };
        let rows = if status.offer.name.is_some() { &status.offer.rows[..] } else { &[] };
        let candidates = rows.iter().map(|row| row.label.clone()).collect();
        LackingValue { name: status.field.name.clone(), reason, candidates }
    };
    let with_cells = |status: &FieldStatus<'_>| {
        let faults = status.table.iter().flat_map(|table| table.faults()).take(MOST_CELLS_NAMED);
        let cells = faults.map(|(row, cell)| LackingValue {
            name: status.field.cell_name(row, cell.column),
            reason: cell.problem.clone().map_or(LackReason::Missing(None), LackReason::Refused),
            candidates: cell.offers.iter().filter(|_| cell.shown.is_some()).map(|row| row.label.clone()).collect(),
        });
        Some(cells.collect::<Vec<_>>()).filter(|cells| !cells.is_empty()).unwrap_or_else(|| vec![describe(status)])
    };
    Lack::Values(fields.flat_map(with_cells).collect())
}
