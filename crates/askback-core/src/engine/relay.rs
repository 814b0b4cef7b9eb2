//! A question that an action asks while it runs. The call's own values are set aside until it is answered.

use serde_json::{Value, json};

use super::Step;
use crate::{
    call::{Call, Relayed, ServerQuestion},
    outcome::{Outcome, Status},
    toolset::Tool,
};

pub(super) fn begin(call: &mut Call, relay: ServerQuestion) {
    let before = call.clone();
    call.values.clear();
    call.settled.clear();
    call.reopened.clear();
    (call.approved, call.repeats, call.stalls) = (None, false, 0);
    call.relayed = Some(Box::new(Relayed { relay, call: before }));
}

/// An answer or a refusal goes back to the action, with the call as it was.
pub(super) fn conclude(tool: &Tool, step: Step) -> Step {
    let Some(relayed) = step.call().relayed.clone() else { return step };
    let Relayed { relay, call: before } = *relayed;
    let restored = Call { round: step.call().round, answered_form: step.call().answered_form, ..before };
    let answer: Value = match step {
        Step::Ask(..) | Step::Reread { .. } | Step::Lookup(..) => return step,
        Step::Run(_, content) => json!({"action": "accept", "content": content}),
        Step::End(_, outcome) => match outcome.status {
            Status::Declined => json!({"action": "decline"}),
            Status::Cancelled => json!({"action": "cancel"}),
            _ if tool.read_only => return Step::End(restored, outcome),
            _ => {
                let unknown = Outcome::unknown(&tool.name, "The server had begun, and its question got no answer.");
                return Step::End(restored, Box::new(unknown));
            }
        },
    };
    Step::Run(Call { answer: Some((relay.ticket, answer)), ..restored }, relay.arguments)
}
