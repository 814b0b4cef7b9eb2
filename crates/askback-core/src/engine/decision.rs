//! The decision: run, ask (and how), or give up.

use jiff::Timestamp;

use super::{Client, Step, Survey, batch, choosing, end, survey};
use crate::{
    call::{Approach, Call, Open},
    outcome::{Arguments, Status},
    question::{Channel, Question, State, Topic, form_heading, list_in_words, lower_first},
    template::Template,
    toolset::{Kind, Tool},
};

const MAY_HAVE_RUN: &str = "The same action may already have been carried out: its last attempt ended with no answer.";

/// A call ends after this many rounds in a row without progress.
pub const MOST_STALLS: u8 = 5;
/// A call ends after this many rounds, however they went.
pub const MOST_ROUNDS: u32 = 200;

/// What a call lacked before an answer, to tell afterwards whether the answer helped.
#[derive(Clone, Debug, Default)]
pub(super) struct Shortfall {
    lacking: Vec<String>,
    arguments: Arguments,
}

impl Shortfall {
    pub fn of(survey: &Survey<'_>) -> Self {
        let lacking = survey.slots.iter().filter(|slot| slot.state != State::Fine);
        Self { lacking: lacking.map(|slot| slot.field.name.clone()).collect(), arguments: survey.arguments.clone() }
    }

    fn is_bettered_by(&self, survey: &Survey<'_>) -> bool {
        let is_settled = |name: &str| survey.slot(name).is_none_or(|slot| slot.state == State::Fine);
        let is_corrected = survey.arguments != self.arguments && survey.slots.iter().all(|slot| slot.problem.is_none());
        is_corrected || self.lacking.iter().any(|name| is_settled(name))
    }
}

pub(super) fn decide(
    tool: &Tool,
    mut call: Call,
    before: Option<Shortfall>,
    note: Option<String>,
    client: Client,
    now: Timestamp,
) -> Step {
    call.fingerprint.clone_from(&tool.fingerprint);
    let survey = match Survey::of(tool, &call) {
        Ok(survey) => survey,
        Err(reason) => return end(call, Status::Failed, &reason),
    };
    let undecided = call.undecided.is_some();
    if !undecided && survey.lacking_from_caller().next().is_some() {
        return end(call, Status::Failed, &what_is_lacking(survey.lacking_from_caller()));
    }
    let blocked = undecided || call.confidence < tool.threshold || survey.slots.iter().any(|s| s.is_in_the_way());
    let first = |state| survey.askable().find(|slot| slot.state == state);
    let lacks_approval = match survey.lacks_approval(tool, &call) {
        Ok(lacks) => lacks,
        Err(reason) => return end(call, Status::Failed, &reason),
    };
    let recommended = first(State::Recommended).filter(|_| tool.may_ask);
    let lacks_secret = survey.secrets.iter().any(|slot| slot.state != State::Fine);
    if !(blocked || recommended.is_some() || lacks_secret || lacks_approval) {
        call.open = None;
        call.approach.get_or_insert(Approach::LlmOnly);
        return Step::Run(call, survey.arguments);
    }
    // A secret is not kept while a question is open, so the question must ask for it again.
    if !call.supplied.is_empty() {
        call.supplied.clear();
        return decide(tool, call, before, note, client, now);
    }
    let repeats = call.repeats;
    let in_the_way = || match !blocked && !lacks_secret && lacks_approval {
        true if repeats => format!("{MAY_HAVE_RUN} It was not approved."),
        true => "It was not approved.".into(),
        false => what_is_lacking(survey.slots.iter().chain(&survey.secrets).filter(|slot| slot.is_in_the_way())),
    };
    if !tool.may_ask && !undecided {
        return end(call, Status::Failed, &in_the_way());
    }
    if let Some(before) = before {
        call.stalls = if before.is_bettered_by(&survey) { 0 } else { call.stalls + 1 };
    }
    if call.stalls >= MOST_STALLS || call.round > MOST_ROUNDS {
        return end(call, Status::Failed, &format!("I asked several times and got no further. {}", in_the_way()));
    }

    let has_forms = client.forms && !client.prefers_words;
    // What is recommended comes before a review, so that the review is the last word.
    let topic = match first(State::Rejected).or(first(State::Missing)) {
        _ if undecided => Topic::Tool,
        Some(slot) => Topic::Field(slot.field.name.clone()),
        None => match recommended.filter(|_| !(blocked && has_forms) && call.confidence >= tool.threshold) {
            Some(slot) => Topic::Field(slot.field.name.clone()),
            None if blocked => Topic::Review,
            None if lacks_secret => Topic::Secret,
            None => Topic::Approval,
        },
    };
    let fits_no_form =
        !client.own_form && survey.askable().any(|slot| slot.is_in_the_way() && slot.field.kind == Kind::Json);
    let channel = match topic {
        _ if client.on_page => Channel::Page,
        Topic::Secret => Channel::Page,
        Topic::Approval if has_forms => Channel::Form,
        Topic::Approval if client.relayed => Channel::Page,
        _ if blocked && has_forms && fits_no_form && !undecided => Channel::Page,
        _ if blocked && has_forms => Channel::Form,
        _ => Channel::Words,
    };
    call.approach.get_or_insert(if channel == Channel::Words {
        Approach::LlmFollowup
    } else {
        Approach::McpElicitation
    });
    // In words a review and an approval would be the same question twice.
    let is_last_word = matches!(topic, Topic::Secret | Topic::Approval)
        || (topic == Topic::Review && channel == Channel::Words && !client.relayed && !lacks_secret);
    let approval = lacks_approval && is_last_word;
    let note = note.or_else(|| (approval && call.repeats).then(|| MAY_HAVE_RUN.into()));
    let note = note.or_else(|| left_out(tool, &call, &survey).filter(|_| topic == Topic::Review));
    let open =
        Open { channel, topic, approval, note, expires_at: now.checked_add(tool.timeout).unwrap_or(Timestamp::MAX) };
    match build(tool, &call, &open, &survey) {
        Ok(question) => Step::Ask(Call { open: Some(open), ..call }, Box::new(question)),
        Err(reason) => end(call, Status::Failed, &reason),
    }
}

/// Names the values that were given, and that a `when` keeps out of the call.
fn left_out(tool: &Tool, call: &Call, survey: &Survey<'_>) -> Option<String> {
    let given = tool.fields.iter().filter(|field| field.when.is_some() && call.values.contains_key(&field.name));
    let titles: Vec<_> = given.filter(|f| survey.slot(&f.name).is_none()).map(|f| lower_first(&f.title)).collect();
    let verb = if titles.len() == 1 { "doesn't" } else { "don't" };
    (!titles.is_empty())
        .then(|| format!("I'm leaving out the {}, which {verb} apply here.", list_in_words(&titles, "and")))
}

/// The call's open question, to show it again.
pub fn question(tool: &Tool, call: &Call) -> Option<Question> {
    let open = call.open.as_ref()?;
    let tool = &*batch::shaped(tool, call).ok()?;
    build(tool, call, open, &Survey::of(tool, call).ok()?).ok()
}

/// The tool's own wording, if that is what is asked.
pub(super) fn script<'a>(tool: &'a Tool, call: &Call, open: &Open) -> Option<&'a Template> {
    tool.question.as_ref().filter(|_| call.undecided.is_none() && open.topic != Topic::Approval)
}

/// The name under which a form says yes or no.
pub(super) fn consent(tool: &Tool) -> String {
    tool.free_name("confirm".into())
}

pub(super) fn build(tool: &Tool, call: &Call, open: &Open, survey: &Survey<'_>) -> Result<Question, String> {
    let unsure = call.confidence < tool.threshold;
    let entries = || survey.entries(tool, call, open);
    let scripted = script(tool, call, open);
    let (message, fields) = match (&call.undecided, scripted) {
        (Some(undecided), _) => choosing::heading_and_entry(undecided),
        (_, Some(scripted)) => {
            let message = scripted.render(&survey.arguments).map_err(|error| survey::faulty(tool, &error))?;
            let heading = match (&open.topic, open.channel) {
                (Topic::Field(name), Channel::Words) => batch::heading(tool, name, &message),
                _ => None,
            };
            (heading.unwrap_or(message), entries()?)
        }
        _ if open.approval => (format!("{}: do you approve?", tool.title), entries()?),
        _ => (form_heading(tool, unsure || open.topic == Topic::Review), entries()?),
    };
    Ok(Question {
        id: call.question_id(),
        tool: tool.name.clone(),
        title: tool.title.clone(),
        channel: open.channel,
        topic: open.topic.clone(),
        note: open.note.clone(),
        message,
        scripted: scripted.is_some(),
        approval: open.approval,
        host: tool.host().filter(|_| open.channel == Channel::Page && !survey.secrets.is_empty()).map(str::to_owned),
        unsure,
        fields,
        consent: consent(tool),
        expires_at: open.expires_at,
    })
}

fn what_is_lacking<'a>(slots: impl Iterator<Item = &'a survey::Slot<'a>>) -> String {
    let (mut missing, mut sentences) = (Vec::new(), Vec::new());
    for slot in slots {
        let name = format!("`{}`", slot.field.name);
        match (&slot.problem, slot.state) {
            (Some(_), State::Missing) if slot.is_left_empty => missing.push(name),
            (Some(problem), State::Missing) => sentences.push(format!("{name} is missing. {problem}")),
            (Some(problem), _) => sentences.push(format!("{name} was refused. {problem}")),
            (_, State::Unsure) => sentences.push(format!("I'm not sure of {name}.")),
            _ => missing.push(name),
        }
        if slot.offer.name.is_some() && !slot.offer.rows.is_empty() {
            let labels: Vec<_> = slot.offer.rows.iter().map(|row| format!("\u{201c}{}\u{201d}", row.label)).collect();
            sentences.push(format!("It may be {}.", list_in_words(&labels, "or")));
        }
    }
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "is" } else { "are" };
        sentences.insert(0, format!("{} {verb} missing.", list_in_words(&missing, "and")));
    }
    if sentences.is_empty() { "I'm not sure that I understood the request.".into() } else { sentences.join(" ") }
}
