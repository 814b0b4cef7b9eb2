//! The log events of a call.

use askback_core::{
    call::{Approach, Call, Medium},
    outcome::Outcome,
    question::{Entry, Question},
};

use crate::store::ActiveCall;

pub(super) fn asked(active: &ActiveCall, question: &Question) {
    let call = &active.call;
    let missing_fields = question.missing_fields();
    let missing_critical = question.fields.iter().any(Entry::needs_answer);
    match question.medium {
        Medium::Form | Medium::Page => {
            decided(active, Approach::McpElicitation, missing_critical);
            log::info!(call = call.id, missing_fields:serde, elicitation_id = question.id; "{}_mcp_elicitation", call.tool);
        }
        Medium::Words => {
            decided(active, Approach::LlmFollowup, missing_critical);
            log::info!(call = call.id, missing_fields:serde, confidence = confidence(active); "{}_llm_followup", call.tool);
        }
    }
}

pub(super) fn running(active: &ActiveCall) {
    if active.call.history.approach == Some(Approach::LlmOnly) {
        decided(active, Approach::LlmOnly, false);
    }
}

pub(super) fn ended(call: &Call, outcome: &Outcome) {
    match &outcome.done {
        Some(done) => {
            let data_sources = done.data_sources();
            let extraction_method = done.extraction_method();
            let ending = if done.answered_form { "success_with_elicitation" } else { "success" };
            log::info!(call = call.id, data_sources:serde, extraction_method; "{}_{ending}", call.tool);
        }
        None => log::info!(call = call.id, status:serde = outcome.status; "{}_ended", call.tool),
    }
}

fn decided(active: &ActiveCall, approach: Approach, missing_critical: bool) {
    let call = &active.call;
    let client_supports = active.capabilities.forms;
    log::info!(
        call = call.id, approach:serde, confidence = confidence(active), missing_critical, client_supports;
        "{}_hybrid_decision", call.tool
    );
}

fn confidence(active: &ActiveCall) -> f64 {
    (active.call.weakest_confidence() * 100.0).floor() / 100.0
}
