//! The web chat's part of `/openapi.json`.

use askback_runtime::{
    Conversation, RememberedSecret, ToolsetState,
    agent::{Transcript, Update},
    insights::{Report, ThresholdAdvice},
};

use super::{
    conversations::{NewAnswer, NewCall, NewMessage},
    records::RecordTable,
    tools::{SavedRecord, Session, ToolSummary},
};
use crate::{
    http::{Api, Operation},
    record_export::Format,
};

const AFTER: &str = "Only what changed after this revision.";
const SEARCH: &str = "Only records that show each of these words.";
const ACCEPTED: &str = "It was taken. What comes of it shows in the transcript.";

pub fn describe(api: &mut Api) {
    api.for_anyone("GET /", "getChat", "Get the web chat")
        .gives_as::<String>(200, "text/html", "The page.")
        .gives_nothing(304, "It has not changed.");
    api.for_anyone(
        "GET /assets/{name}",
        "getAsset",
        "Get one of the web chat's files, or its messages, such as `de.json`",
    )
    .gives_as::<String>(200, "*/*", "The file.")
    .gives_nothing(304, "It has not changed.")
    .refuses(404, "There is no such file.");
    api.for_users("GET /api/session", "getSession", "Learn who is signed in, and to what")
        .gives::<Session>(200, "The user and the toolset.");
    api.for_users("GET /api/tools", "listTools", "List the tools")
        .gives::<Vec<ToolSummary>>(200, "Those that the user may call.");
    api.for_users("GET /api/tools/{name}/records", "listRecords", "List what a `record` tool has saved")
        .gives::<Vec<SavedRecord>>(200, "The user's own latest records.")
        .refuses(404, "There is no such tool.");
    api.for_users("GET /api/secrets", "listSecrets", "List the secrets that are remembered for the user").gives::<Vec<
        RememberedSecret,
    >>(
        200,
        "Their names and hosts, and never their values.",
    );
    api.for_users("DELETE /api/secrets", "forgetSecret", "Forget one, so that it is asked for again")
        .query::<String>("host", "As listed.")
        .query::<String>("name", "As listed.")
        .gives_nothing(204, "It is not remembered.")
        .refuses(400, "`host` or `name` is missing.");
    waivers(api);
    records(api);
    audit(api);
    api.for_users("GET /api/toolset", "getToolset", "Learn when the toolset was loaded")
        .gives::<ToolsetState>(200, "Its state. An owner also gets its last fault.");
    of_period(api.for_users("GET /api/insights", "getInsights", "For owners: see how well the tools ask"))
        .gives::<Report>(200, "The figures.");
    of_period(api.for_users("GET /api/insights/thresholds", "getThresholds", "For owners: get advice on thresholds"))
        .gives::<Vec<ThresholdAdvice>>(200, "The advice for each tool whose values were read from words.");
    api.for_users("GET /metrics", "getMetrics", "For owners: get Prometheus's metrics").gives_as::<String>(
        200,
        "text/plain",
        "The metrics, in Prometheus's text format.",
    );
    conversations(api);
}

fn waivers(api: &mut Api) {
    api.for_users("GET /api/waivers", "listWaivers", "List the wrapped tools that the user can allow for good")
        .gives::<Vec<askback_runtime::Waivable>>(200, "Those tools, and whether each is allowed.");
    api.for_users("PUT /api/waivers/{tool}", "addWaiver", "From a browser, allow one for good")
        .accepts::<super::waivers::NewWaiver>()
        .gives_nothing(204, "It no longer asks this user for a yes.")
        .refuses(403, "The request has a token, and not a browser's session.")
        .refuses(404, "There is no such tool.")
        .refuses(409, "Its yes can't be waived, or the tool is no longer that version.");
    api.for_users("DELETE /api/waivers/{tool}", "endWaiver", "Have it ask again")
        .gives_nothing(204, "It asks.")
        .refuses(404, "There is no such tool.");
}

fn audit(api: &mut Api) {
    with_audit_filters(api.for_users("GET /api/audit", "getAudit", "For owners: page through the audit trail"))
        .query::<String>("after", "The `next` of the page before.")
        .gives::<super::audit::AuditPage>(200, "A page, the latest first.");
    with_audit_filters(api.for_users(
        "GET /api/audit/download",
        "downloadAudit",
        "For owners: download the audit trail",
    ))
    .query::<crate::audit_export::Format>("format", "The kind of file. JSON by default.")
    .gives::<Vec<askback_runtime::AuditEntry>>(200, "Its entries, the oldest first.")
    .gives_as::<String>(200, "text/csv", "The same.")
    .gives_as::<String>(200, "text/plain", "The same.");
    api.for_users("GET /api/notifications", "listFailingNotifications", "For owners: see which notifications fail")
        .gives::<Vec<askback_runtime::FailingNotification>>(200, "The latest 100 that have not been delivered.");
}

fn with_audit_filters(operation: Operation) -> Operation {
    operation
        .query::<String>("user", "Only what this user asked for or decided.")
        .query::<String>("tool", "Only this tool.")
        .query::<String>("call", "Only this call.")
        .query::<askback_runtime::AuditEvent>("event", "Only this event.")
        .query::<String>("since", "From this day in UTC, or this moment.")
        .query::<String>("until", "Up to the end of this day in UTC, or this moment.")
        .refuses(400, "A filter is wrong.")
}

fn of_period(operation: Operation) -> Operation {
    operation
        .query::<u32>("days", "Only the last so many days, today included.")
        .query::<String>("tool", "Only this tool.")
        .refuses(400, "`days` is not a whole number.")
}

fn records(api: &mut Api) {
    api.for_users("GET /api/tools/{name}/records/table", "getRecordTable", "Search and page through records")
        .query::<String>("search", SEARCH)
        .query::<String>("after", "The `next` of the page before.")
        .gives::<RecordTable>(200, "A page of the user's own records, or for an owner, of everyone's.")
        .refuses(400, "`after` is not from a page.")
        .refuses(404, "There is no such tool.");
    api.for_users("GET /api/tools/{name}/records/download", "downloadRecords", "Download records")
        .query::<String>("search", SEARCH)
        .query::<Format>("format", "The kind of file. JSON by default.")
        .gives::<Vec<serde_json::Value>>(200, "The user's own records, or for an owner, everyone's.")
        .gives_as::<String>(200, "text/csv", "The same.")
        .refuses(400, "There is no such format.")
        .refuses(404, "There is no such tool.");
}

fn conversations(api: &mut Api) {
    api.for_users("GET /api/conversations", "listConversations", "List the user's conversations")
        .gives::<Vec<Conversation>>(200, "The latest that are not empty.");
    api.for_users("POST /api/conversations", "createConversation", "Start a conversation")
        .gives::<Conversation>(201, "The empty conversation.");
    of_one(api, "GET", "", "getTranscript", "Read a conversation")
        .query::<i64>("after", AFTER)
        .gives::<Transcript>(200, "The conversation and its items.")
        .refuses(400, "`after` is not a revision.");
    of_one(api, "DELETE", "", "deleteConversation", "Delete a conversation, and cancel its questions")
        .gives_nothing(204, "It is gone. Its records are kept.");
    of_one(api, "GET", "/events", "followConversation", "Follow a conversation")
        .query::<i64>("after", AFTER)
        .gives_as::<Update>(
            200,
            "text/event-stream",
            "Events named `transcript` or `draft`. The schema is their data's.",
        )
        .refuses(400, "`after` is not a revision.");
    request_replies(of_one(api, "POST", "/messages", "sendMessage", "Say something").accepts::<NewMessage>());
    request_replies(of_one(api, "POST", "/calls", "callTool", "Call a tool by its name").accepts::<NewCall>());
    input_replies(of_one(api, "POST", "/answers", "answerQuestion", "Answer a question's form").accepts::<NewAnswer>());
    of_one(api, "POST", "/stop", "stopAgent", "Stop the agent, and drop the open questions")
        .gives_nothing(204, "It has stopped. An action that had started still finishes.");
    of_one(api, "POST", "/retry", "retryAgent", "Go on from where the agent halted").gives_nothing(204, ACCEPTED);
}

/// An operation on one conversation.
fn of_one<'a>(api: &'a mut Api, method: &str, rest: &str, id: &str, summary: &str) -> Operation<'a> {
    api.for_users(&format!("{method} /api/conversations/{{id}}{rest}"), id, summary)
        .refuses(404, "This user has no such conversation, or the question or the tool is unknown.")
}

/// As [`input_replies`], for an input that may start a call.
fn request_replies(operation: Operation) {
    let operation = operation.header("Idempotency-Key", "Sent again with the same key and body, it is taken once.");
    input_replies(operation.refuses(422, "This key was used with another body."));
}

/// Adds the replies to an input of the user's.
fn input_replies(operation: Operation) {
    operation
        .gives_nothing(204, ACCEPTED)
        .refuses(409, "The agent is at work, or a later question is open. The input was not used.")
        .refuses(429, "The user is past a limit on calls or on open questions.");
}
