//! The promises, checked after each of the user's moves. A fault's first line names its kind.

use serde_json::{Value, json};

use super::{
    channels::Answer,
    model::{Attempt, Input, Model, Seen, Turn},
    replies::{Medium, Outcome, Question, Reply},
    tools::{AMOUNT, CURRENCY, Setup, Tool, Values},
    world::{Sent, Verdict},
};

/// The error is the fault that was found.
pub type Checked = Result<(), String>;

fn require(holds: bool, fault: impl Into<String>) -> Checked {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Checks a turn against what the user knew before it, and adds it to the model.
pub fn check_and_note(model: &mut Model, turn: &Turn) -> Checked {
    let call = model.find_or_begin_call(turn);
    require(turn.sent.len() <= 1, "one move sent several requests")?;
    for sent in &turn.sent {
        check_sent(model, call, turn, sent)?;
        note_milestones_of_sending(model, call, turn, sent);
    }
    let mut questions = Vec::new();
    for reply in &turn.replies {
        if let Reply::Question(question) = reply {
            check_question(model, call, turn, question)?;
            questions.push(model.see(call, question, turn));
        }
    }
    if let Input::Answers(place, _) = &turn.input
        && model.is_surely_current(*place)
        && model.questions[*place].setup != turn.setup
        && !questions.is_empty()
    {
        model.milestones.insert("asked again after a change".into());
    }

    model.note_answers(call, turn);
    for sent in &turn.sent {
        note_attempt(model, call, turn, sent);
    }
    for seen in questions {
        model.note_question(seen);
    }
    for reply in &turn.replies {
        match reply {
            Reply::Outcome(outcome) => check_and_note_outcome(model, call, turn, outcome)?,
            Reply::Refusal(_) if matches!(turn.input, Input::Request(..)) => {
                return Err("a good request was refused".into());
            }
            Reply::Refusal(reason) if reason.to_lowercase().contains("nothing was done") => {
                check_and_note_nothing_done(model, call, reason)?;
            }
            Reply::Refusal(_) | Reply::Question(_) => {}
        }
    }
    Ok(())
}

fn check_sent(model: &Model, call: usize, turn: &Turn, sent: &Sent) -> Checked {
    let known = &model.calls[call];
    require(known.id.as_ref().is_none_or(|id| *id == sent.call_id), "the request of another call was sent")?;
    if let Some(words) = &known.said_not_done {
        return Err(format!("a call was sent after the user heard that nothing was done\nThey heard: {words}"));
    }
    let mut earlier =
        model.attempts.iter().filter(|attempt| attempt.call == call || attempt.sent.call_id == sent.call_id);
    require(!earlier.any(|attempt| attempt.sent.verdict.may_have_acted()), "a call acted twice")?;

    // After a refusal the user may enter the same amount again, and has said yes to these values already.
    let mut refused = model.attempts_of_group(call).filter(|attempt| attempt.sent.verdict == Verdict::RefusesTheAmount);
    let was_approved = refused.any(|attempt| attempt.sent.is_same_request_as(sent));
    let needs_approval = (known.tool == Tool::Refund || repeats_an_unknown(model, call, turn, sent)) && !was_approved;
    match &turn.input {
        Input::Request(tool, values) => {
            require(!needs_approval, "a request that needs approval was sent without one")?;
            require(sent.destination == turn.setup.destination_of(*tool), "a request went to the wrong place")?;
            check_body(sent, &[body_of(values, &turn.setup)])
        }
        Input::Answers(place, answers) => {
            require(model.looks_current(*place), "an answer to an earlier question was acted on")?;
            let seen = &model.questions[*place];
            let is_as_seen = seen.destinations.contains(&sent.destination);
            require(is_as_seen, "a request went elsewhere than it was going when the user saw it")?;
            // Any one of the answers in a race may have won.
            let results: Vec<_> =
                answers.iter().map(|answer| check_answer(model, seen, answer, sent, needs_approval)).collect();
            if results.iter().any(Result::is_ok) { Ok(()) } else { results[0].clone() }
        }
    }
}

/// Whether the last attempt at this very request left it open whether the action ran.
fn repeats_an_unknown(model: &Model, call: usize, turn: &Turn, sent: &Sent) -> bool {
    let tool_name = turn.setup.name_of(model.calls[call].tool);
    let last = model.attempts.iter().rfind(|attempt| attempt.sent.is_same_request_as(sent));
    last.is_some_and(|last| last.sent.verdict == Verdict::Breaks && last.tool_name == tool_name)
}

/// Checks that this answer is a reason to send this request.
fn check_answer(model: &Model, seen: &Seen, answer: &Answer, sent: &Sent, needs_approval: bool) -> Checked {
    let (call, question) = (&model.calls[seen.call], &seen.question);
    require(!matches!(answer, Answer::Decline | Answer::Cancel), "a request was sent after a no")?;
    require(!answer.is_invalid(), "a request was sent after an invalid answer")?;
    let is_asked_once_more = answer.blanked_prefills(question).iter().all(|field| call.blanked.contains(field));
    require(is_asked_once_more, "a prefill that came back blank was not asked about")?;
    if let Answer::Say(field, value) = answer {
        let replaces_firm = call.firm_values.get(field).is_some_and(|firm| {
            firm != value && !value.is_null() && seen.beliefs.iter().all(|values| values.get(field) == Some(firm))
        });
        require(!replaces_firm, "words replaced a value from a form or a caller, with no review")?;
    }
    if needs_approval {
        // Over MCP a model carries the words, so they approve nothing.
        let is_yes =
            matches!(answer, Answer::Submit(_)) || (matches!(answer, Answer::SayYes) && !model.channel.is_mcp());
        require(question.is_approval && is_yes, "a request that needs approval was sent without one")?;
    }
    let bodies: Vec<_> = seen.beliefs.iter().map(|values| body_of(&answer.applied_to(values), &seen.setup)).collect();
    check_body(sent, &bodies)
}

/// A field that the user has never seen or touched gets its default, and an empty one is left out.
fn body_of(values: &Values, setup: &Setup) -> Value {
    let mut values = values.clone();
    values.entry(CURRENCY).or_insert(setup.default_currency.into());
    values.retain(|_, value| !value.is_null());
    json!(values)
}

fn check_body(sent: &Sent, expected: &[Value]) -> Checked {
    let fault = format!("the backend got other values than the user saw and entered\nExpected: {}", json!(expected));
    require(expected.contains(&sent.body), fault)
}

fn check_question(model: &Model, call: usize, turn: &Turn, question: &Question) -> Checked {
    let known = &model.calls[call];
    if let (Some(id), Some(known_id)) = (question.call_id(), &known.id) {
        require(id == known_id, "an answer brought the question of another call")?;
    }
    if let (Input::Request(tool, _), Some(place)) = (&turn.input, known.last_question) {
        let is_for_here = model.questions[place].destinations.contains(&turn.setup.destination_of(*tool));
        require(is_for_here, "a request was handed the question of a call that goes elsewhere")?;
    }
    // An amount that the backend has just refused is rightly gone.
    let Some((before, answer)) = model.sure_answer(turn).filter(|_| turn.sent.is_empty()) else { return Ok(()) };
    if question.shown.is_none() || !matches!(answer, Answer::Submit(_) | Answer::CallAgain(_)) {
        return Ok(());
    }
    for (field, value) in answer.entries() {
        let is_unsettled =
            (field == AMOUNT && answer.is_invalid()) || answer.blanked_prefills(&before.question).contains(&field);
        let fault = format!("the next question doesn't show what was entered\nThe {field} was {value}");
        require(is_unsettled || question.value_of(field) == value, fault)?;
    }
    Ok(())
}

fn note_attempt(model: &mut Model, call: usize, turn: &Turn, sent: &Sent) {
    let known = &mut model.calls[call];
    known.id = Some(sent.call_id.clone());
    // Once the backend has refused the amount, a new one is an answer and no correction.
    known.firm_values.remove(AMOUNT);
    model.attempts.push(Attempt { sent: sent.clone(), call, tool_name: turn.setup.name_of(known.tool) });
}

fn check_and_note_outcome(model: &mut Model, call: usize, turn: &Turn, outcome: &Outcome) -> Checked {
    model.milestones.insert(outcome.status.clone());
    let is_on_page = match &turn.input {
        Input::Request(..) => false,
        Input::Answers(place, answers) => {
            model.questions[*place].question.medium == Medium::Page && !matches!(answers[0], Answer::CallAgain(_))
        }
    };
    model.calls[call].has_ended = true;
    model.calls[call].was_told |= !is_on_page;

    // A bid's first question may expire before anyone sees it.
    if let (Input::Request(tool, values), true) = (&turn.input, turn.sent.is_empty() && outcome.status != "expired") {
        return check_and_note_earlier_outcome(model, &turn.setup.destination_of(*tool), values, outcome);
    }
    match outcome.status.as_str() {
        "done" => {
            let attempt = model.attempts_of_group(call).find(|attempt| is_proof(attempt, outcome));
            require(attempt.is_some(), "the user heard `done`, and the backend's log has no such request of this call")
        }
        "unknown" => {
            let has_broken = model.attempts_of_group(call).any(|attempt| attempt.sent.verdict == Verdict::Breaks);
            require(has_broken, "the user heard `unknown`, though nothing was left in doubt")
        }
        _ => check_and_note_nothing_done(model, call, &outcome.message),
    }
}

fn is_proof(attempt: &Attempt, done: &Outcome) -> bool {
    let Sent { verdict, receipt, body, .. } = &attempt.sent;
    *verdict == Verdict::Accepts && Some(*receipt) == done.receipt && *body == done.arguments
}

/// A request that ended at once and sent nothing was given the outcome of an earlier call.
fn check_and_note_earlier_outcome(model: &mut Model, destination: &str, values: &Values, outcome: &Outcome) -> Checked {
    let says_so = outcome.message.to_lowercase().contains("earlier");
    require(says_so, "a request that sent nothing got an outcome that doesn't say that it is an earlier one's")?;
    if outcome.status != "done" {
        return Ok(());
    }
    let Some(attempt) = model.attempts.iter().find(|attempt| is_proof(attempt, outcome)) else {
        return Err("the user heard of an earlier `done` that the backend's log doesn't have".into());
    };
    let has_values = values.iter().all(|(field, value)| attempt.sent.body[field] == *value);
    require(has_values && attempt.sent.destination == destination, "a request got the outcome of a different one")?;
    let earlier = &mut model.calls[attempt.call];
    require(!earlier.was_told, "a request got an earlier outcome that had been told already")?;
    earlier.was_told = true;
    Ok(())
}

/// It must be true now, and [`check_sent`] holds it true from now on.
fn check_and_note_nothing_done(model: &mut Model, call: usize, words: &str) -> Checked {
    let may_have_acted =
        model.attempts.iter().any(|attempt| attempt.call == call && attempt.sent.verdict.may_have_acted());
    model.calls[call].said_not_done = Some(words.into());
    require(!may_have_acted, "the user heard that nothing was done, of a call that acted or may have")
}

fn note_milestones_of_sending(model: &mut Model, call: usize, turn: &Turn, sent: &Sent) {
    let Input::Answers(place, answers) = &turn.input else { return };
    let question = &model.questions[*place].question;
    let milestones = [
        (true, format!("sent from {:?}", model.channel)),
        (question.medium == Medium::Page, "sent from the page".into()),
        (question.is_approval, "sent after an approval".into()),
        (answers.len() > 1, "sent after a race".into()),
        (model.attempts.iter().any(|attempt| attempt.call == call), "sent after a refused field".into()),
        (sent.body[CURRENCY].is_null(), "sent without a cleared default".into()),
    ];
    model.milestones.extend(milestones.into_iter().filter(|(is_reached, _)| *is_reached).map(|(_, name)| name));
}
