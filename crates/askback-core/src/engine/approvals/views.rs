//! Makes what the requester and the approvers are shown of a pending call.

use crate::{
    approval::{ApprovalRequest, Pending},
    call::{Call, Consent, Phase},
    engine::{CallStatus, asking, batch},
    messages,
    toolset::Tool,
};

/// Where the call stands, if it is pending. `tool` is None if that is not served here.
pub fn pending(tool: Option<&Tool>, call: &Call) -> Option<Pending> {
    let (Phase::Pending(wait), Some(approvals)) = (&call.phase, &call.approvals) else { return None };
    let mut pending = Pending {
        id: call.question_id(),
        call_id: call.id.clone(),
        tool: call.tool.clone(),
        title: tool.map_or(&call.tool, |tool| &tool.title).clone(),
        message: String::new(),
        language: call.language,
        waiting_for: messages::parties(&approvals.current()?.by, call.language),
        approved: approvals.given.clone(),
        stages: approvals.stages.len(),
        expires_at: wait.expires_at,
    };
    let fields = tool.and_then(|tool| request(tool, call)).map(|request| request.fields).unwrap_or_default();
    pending.message = pending.in_words(&fields);
    Some(pending)
}

/// What its approvers decide on, if it is pending.
pub fn request(tool: &Tool, call: &Call) -> Option<ApprovalRequest> {
    let (Phase::Pending(wait), Some(approvals)) = (&call.phase, &call.approvals) else { return None };
    let shaped = batch::shaped(tool, call).ok()?;
    let status = CallStatus::of(&shaped, call).ok()?;
    Some(ApprovalRequest {
        id: call.question_id(),
        call_id: call.id.clone(),
        tool: call.tool.clone(),
        title: tool.title.clone(),
        requester: (&call.requester).into(),
        fields: asking::final_entries(&shaped, call, &status).ok()?,
        arguments: status.arguments,
        host: tool.host().map(str::to_owned),
        may_repeat: matches!(call.consent, Consent::Given { earlier_call: Some(_), .. }),
        approved: approvals.given.clone(),
        stages: approvals.stages.len(),
        asked_at: wait.asked_at,
        expires_at: wait.expires_at,
    })
}
