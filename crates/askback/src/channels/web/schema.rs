//! Keeps `schema/web-api.json`, from which the page's TypeScript types are made, equal to the Rust types.

use askback_runtime::{Conversation, agent};
use schemars::generate::SchemaSettings;
use serde_json::json;

use super::{conversations, tools};

#[test]
fn the_published_schema_is_current() {
    let mut replies = SchemaSettings::draft07().for_serialize().into_generator();
    replies.subschema_for::<tools::Session>();
    replies.subschema_for::<super::WebMessages>();
    replies.subschema_for::<crate::http::SignInWays>();
    replies.subschema_for::<tools::ToolSummary>();
    replies.subschema_for::<tools::SavedRecord>();
    replies.subschema_for::<askback_runtime::RememberedSecret>();
    replies.subschema_for::<Conversation>();
    replies.subschema_for::<agent::Update>();
    replies.subschema_for::<crate::channels::page::PageView>();
    replies.subschema_for::<askback_runtime::insights::Report>();
    replies.subschema_for::<askback_runtime::insights::ThresholdAdvice>();
    replies.subschema_for::<askback_runtime::ToolsetState>();
    replies.subschema_for::<super::records::RecordTable>();
    replies.subschema_for::<askback_core::approval::ApprovalRequest>();
    replies.subschema_for::<crate::channels::inbox::DecisionReply>();
    replies.subschema_for::<crate::channels::inbox::InboxCount>();
    replies.subschema_for::<super::audit::AuditPage>();
    replies.subschema_for::<askback_runtime::FailingNotification>();
    replies.subschema_for::<askback_runtime::Waivable>();
    let mut requests = SchemaSettings::draft07().for_deserialize().into_generator();
    requests.subschema_for::<conversations::NewMessage>();
    requests.subschema_for::<conversations::NewCall>();
    requests.subschema_for::<conversations::NewAnswer>();
    requests.subschema_for::<crate::channels::page::PageAnswer>();
    requests.subschema_for::<crate::channels::inbox::NewDecision>();
    let mut definitions = replies.take_definitions(true);
    definitions.extend(requests.take_definitions(true));
    let schema = format!(
        "{:#}\n",
        json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": "WebApi", "definitions": definitions})
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schema/web-api.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == schema, "run the tests with UPDATE_SCHEMA=1");
}
