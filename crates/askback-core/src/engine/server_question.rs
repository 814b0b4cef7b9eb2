//! A question that another server asks while it runs a tool. A call of a stand-in tool gathers the answer.

use indexmap::IndexMap;
use serde_json::json;

use super::{Context, Input, Ready, Step, advance};
use crate::{
    call::{Approval, Call, History, Phase, ServerQuestion, Understanding},
    outcome::Ending,
    toolset::Tool,
    value::Arguments,
};

/// The tool whose parameters are the server's form.
pub(super) fn stand_in(tool: &Tool, asked: &ServerQuestion) -> Tool {
    Tool { destination: tool.destination.clone(), ..tool.asking(&asked.message, &asked.form) }
}

pub(super) fn begin(
    tool: &Tool,
    call: &mut Call,
    asked: Box<ServerQuestion>,
    context: Context,
) -> Result<Step, Ending> {
    let answering = Call {
        id: call.id.clone(),
        tool: call.tool.clone(),
        requester: call.requester.clone(),
        round: call.round,
        phase: Phase::New,
        parameters: IndexMap::new(),
        understanding: Understanding::SURE,
        approval: Approval::NotGiven,
        history: History::default(),
    };
    // The server has them now.
    super::secrets::drop_supplied(call);
    call.phase = Phase::AskingForServer { asked, answering: Box::new(answering) };
    answer(tool, call, Input::Message { arguments: Arguments::new(), words: None }, context)
}

/// An answer or a refusal goes back to the server. Any other ending leaves it unknown what the server has done.
pub(super) fn answer(tool: &Tool, call: &mut Call, mut input: Input, context: Context) -> Result<Step, Ending> {
    let Phase::AskingForServer { asked, answering } = &mut call.phase else { return Err(Ending::ServerUnanswered) };
    // The question is for the user, and models repeat their first arguments beside the answer.
    if let Input::Message { arguments, .. } = &mut input {
        arguments.clear();
    }
    let step = advance(&stand_in(tool, asked), answering, input, context);
    call.round = answering.round;
    call.history.answered_form |= answering.history.answered_form;
    let answer = match step {
        Step::Run(ready) => json!({"action": "accept", "content": ready.arguments}),
        Step::End(Ending::Declined) => json!({"action": "decline"}),
        Step::End(Ending::Cancelled) => json!({"action": "cancel"}),
        Step::End(ending) if tool.read_only => return Err(ending),
        Step::End(_) => return Err(Ending::ServerUnanswered),
        asking => return Ok(asking),
    };
    let server_answer = Some((asked.ticket.clone(), answer));
    let ready = Ready { arguments: asked.arguments.clone(), is_guess: false, server_answer };
    call.phase = Phase::Running;
    Ok(Step::Run(ready))
}

/// How a call ends when its tool is no longer served.
pub fn ending_without_tool(call: &Call) -> Ending {
    match call.phase {
        Phase::AskingForServer { .. } => Ending::ServerUnanswered,
        _ => Ending::ToolGone,
    }
}
