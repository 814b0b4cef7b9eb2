//! The log events of a call.

use askback_core::{
    call::Approach,
    outcome::Outcome,
    question::{Channel, Entry, Question},
};

use crate::store::Held;

pub(super) fn asked(held: &Held, question: &Question) {
    let (call, missing_fields) = (&held.call, question.missing_fields());
    let missing_critical = question.fields.iter().any(Entry::needs_answer);
    match question.channel {
        Channel::Form | Channel::Page => {
            decided(held, Approach::McpElicitation, missing_critical);
            log::info!(call = call.id, missing_fields:serde, elicitation_id = question.id; "{}_mcp_elicitation", call.tool);
        }
        Channel::Words => {
            decided(held, Approach::LlmFollowup, missing_critical);
            log::info!(call = call.id, missing_fields:serde, confidence = confidence(held); "{}_llm_followup", call.tool);
        }
    }
}

pub(super) fn running(held: &Held) {
    if held.call.approach == Some(Approach::LlmOnly) {
        decided(held, Approach::LlmOnly, false);
    }
}

pub(super) fn ended(held: &Held, outcome: &Outcome) {
    let call = &held.call;
    match &outcome.done {
        Some(done) => {
            let (data_sources, extraction_method) = (done.data_sources(), done.extraction_method());
            let ending = if done.answered_form { "success_with_elicitation" } else { "success" };
            log::info!(call = call.id, data_sources:serde, extraction_method; "{}_{ending}", call.tool);
        }
        None => log::info!(call = call.id, status:serde = outcome.status; "{}_ended", call.tool),
    }
}

fn decided(held: &Held, approach: Approach, missing_critical: bool) {
    let (call, client_supports) = (&held.call, held.client.forms);
    log::info!(
        call = call.id, approach:serde, confidence = confidence(held), missing_critical, client_supports;
        "{}_hybrid_decision", call.tool
    );
}

fn confidence(held: &Held) -> f64 {
    (held.call.weakest_confidence() * 100.0).floor() / 100.0
}
