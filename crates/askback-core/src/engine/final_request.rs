//! The final request: what an action sends, and where to. Approvals, joining and the journal all know a call by it.

use super::{CallStatus, batch};
use crate::{
    call::{Call, Phase},
    digest::digest_text,
    toolset::Tool,
    value::Arguments,
};

/// Two keys for one final request. Each errs on its own safe side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinalRequest {
    /// The same whenever the same thing may be sent, even by a tool that has since been renamed.
    /// The journal is keyed by it, since taking two requests for one only costs a question there.
    pub sent: String,
    /// The same only for one tool with all the same settings.
    /// An approval is for it and calls join by it, since taking two requests for one would be a wrong action there.
    pub exact: String,
}

/// The call's values as they stand, with the defaults in and no secrets.
pub fn arguments_of(tool: &Tool, call: &Call) -> Option<Arguments> {
    Some(CallStatus::of(&*batch::shaped(tool, call).ok()?, call).ok()?.arguments)
}

impl FinalRequest {
    /// `arguments` have the defaults in, and no secrets.
    pub fn of(tool: &Tool, arguments: &Arguments) -> Self {
        let sent = tool.final_request(arguments);
        let exact = digest_text(&[tool.name.as_bytes(), tool.destination.as_bytes(), sent.as_bytes()]);
        Self { sent, exact }
    }

    /// What a call that waits for an answer or an approver has sent, or would send after a yes. None while values are missing.
    pub fn of_waiting_call(tool: &Tool, call: &Call) -> Option<Self> {
        match &call.phase {
            Phase::AskingForServer { asked, .. } => Some(Self::of(tool, &asked.arguments)),
            Phase::Asking(_) | Phase::Pending(_) => {
                let as_shaped = batch::shaped(tool, call).ok()?;
                let status = CallStatus::of(&as_shaped, call).ok()?;
                status.is_complete().then(|| Self::of(tool, &status.arguments))
            }
            Phase::New | Phase::ChoosingTool(..) | Phase::Running | Phase::Ended => None,
        }
    }
}
