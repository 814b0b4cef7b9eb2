//! Approval by someone else: which stages a call needs, who may decide them, and what a decision does.

mod mentions;
mod possibility;
mod requester;
mod views;

use jiff::Timestamp;

pub use mentions::{Mention, Mentionable, mention};
pub use possibility::{KnownPeople, could_be_approved, groups_to_look_up};
pub use requester::{Remark, remark};
pub use views::{pending, request};

use super::{CallStatus, Context, FinalRequest, Input, Merged, Step, batch, caller, look_up_or_decide, readings};
use crate::{
    approval::{Decision, Pending, Verdict},
    call::{Approvals, Call, Given, Person, Phase, Stage, Wait},
    outcome::Ending,
    party::Party,
    toolset::{ApprovalRule, Tool},
    user::User,
    value::Arguments,
};

/// The stages that these arguments need. A condition that can't be decided holds.
fn stages_for(tool: &Tool, call: &Call, arguments: &Arguments) -> Vec<Stage> {
    let scope = tool.scope(arguments, &call.requester);
    let applies = |rule: &&ApprovalRule| rule.when.as_ref().is_none_or(|when| tool.may_need(when, &scope));
    let stage = |rule: &ApprovalRule| Stage {
        by: rule.parties_for(&call.requester),
        timeout: rule.timeout,
        remind_after: rule.remind_after,
    };
    tool.approval.iter().filter(applies).map(stage).collect()
}

/// Whether `approvals` were asked for this request, and of these people. A new timeout changes neither.
fn are_for(approvals: &Approvals, request: &str, stages: &[Stage]) -> bool {
    approvals.request == request && approvals.stages.iter().map(|it| &it.by).eq(stages.iter().map(|it| &it.by))
}

/// Has a call whose `arguments` are final wait for its next stage. None if it needs no further yes.
pub(super) fn wait(tool: &Tool, call: &mut Call, arguments: &Arguments, now: Timestamp) -> Option<Pending> {
    let earlier = call.approvals.take();
    let stages = stages_for(tool, call, arguments);
    if stages.is_empty() {
        return None;
    }
    let request = FinalRequest::of(tool, arguments).exact;
    let given = earlier.filter(|earlier| are_for(earlier, &request, &stages)).map(|earlier| earlier.given);
    let approvals = call.approvals.insert(Box::new(Approvals { request, stages, given: given.unwrap_or_default() }));
    let expires_at = now.checked_add(approvals.current()?.timeout).unwrap_or(Timestamp::MAX);
    call.phase = Phase::Pending(Wait { asked_at: now, expires_at });
    let mut pending = pending(Some(tool), call)?;
    pending.say_what_was_left(std::mem::take(&mut call.agenda));
    Some(pending)
}

/// Those who may not decide, whatever group they are in: the requester, and whoever has passed a stage.
pub fn excluded(call: &Call) -> Vec<Party> {
    let given = call.approvals.iter().flat_map(|approvals| &approvals.given);
    call.requester.personal_parties().into_iter().chain(given.flat_map(|given| given.approver.parties())).collect()
}

/// Whether `user`, in the groups that they have now, may see the pending call and decide its current stage.
pub fn may_decide(call: &Call, user: &User) -> bool {
    let stage = call.approvals.as_ref().and_then(|approvals| approvals.current());
    let is_asked = stage.is_some_and(|stage| user.parties().iter().any(|party| stage.by.contains(party)));
    let is_excluded = excluded(call).iter().any(|party| user.personal_parties().contains(party));
    matches!(call.phase, Phase::Pending(_)) && is_asked && !is_excluded
}

/// What a pending call would send and whom it would ask, if that is all that it needs.
fn as_it_is_now(tool: &Tool, call: &Call) -> Option<(String, Vec<Stage>)> {
    let shaped = batch::shaped(tool, call).ok()?;
    let status = CallStatus::of(&shaped, call).ok()?;
    let stages = stages_for(tool, call, &status.arguments);
    let is_ready = !status.lacks_values() && !status.lacks_consent && !stages.is_empty();
    is_ready.then(|| (FinalRequest::of(tool, &status.arguments).exact, stages))
}

/// Whether the tool or the requester has changed so that the approvers were asked the wrong question.
pub fn is_outdated(tool: &Tool, call: &Call) -> bool {
    let both = call.approvals.as_ref().zip(as_it_is_now(tool, call));
    !both.is_some_and(|(approvals, (request, stages))| are_for(approvals, &request, &stages))
}

/// Applies an input to a pending call.
pub(super) fn advance(tool: &Tool, call: &mut Call, input: Input, context: Context) -> Result<Step, Ending> {
    call.round += 1;
    if call.expires_at().is_some_and(|expires_at| context.now >= expires_at) {
        return Err(Ending::NotApprovedInTime);
    }
    match input {
        Input::Timeout => return Err(Ending::NotApprovedInTime),
        Input::Decline | Input::Cancel | Input::Interrupt => return Err(Ending::Withdrawn),
        Input::Message { arguments, .. } => {
            let new_arguments = caller::merge(tool, call, &arguments)?;
            readings::review_if_left_out(tool, call, new_arguments.valid.keys())?;
        }
        Input::Decision(decision) if may_decide(call, &decision.approver) && !is_outdated(tool, call) => {
            note(call, *decision, context.now)?;
        }
        // It must not run merely because its approval was taken out of the toolset, with nobody looking.
        _ if as_it_is_now(tool, call).is_none() => return Err(Ending::ChangedWhilePending),
        _ => {}
    }
    look_up_or_decide(tool, call, Merged::NO_ANSWER, context)
}

fn note(call: &mut Call, decision: Decision, now: Timestamp) -> Result<(), Ending> {
    let Decision { approver, verdict, comment } = decision;
    let approver = Person::from(&approver);
    if verdict == Verdict::Reject {
        return Err(Ending::Rejected { by: approver.label(), comment });
    }
    if let Some(approvals) = &mut call.approvals {
        approvals.given.push(Given { approver, comment, at: now });
    }
    Ok(())
}
