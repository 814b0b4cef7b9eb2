//! What was stored stays usable: by a later version, from a backup, and under a new key.

use serde_json::{Value, json};

use crate::{
    agent::{asking, harbour, scripted},
    support::{
        Backend, Install, Mcp, Page, ServedTool, ToolType, Transport, Version, Way, Web, accept, assert_ends,
        assert_has, calls,
    },
};

const HTTP: Way = Way(Transport::Http, Version::July2026);
const OLD_KEY: &str = "the key that format 1 was saved with";
const NEW_KEY: &str = "a key that takes the place of the first";
const TOOLS: &str = r#"
- name: add_vendor
  description: Add a vendor.
  type: record
  parameters:
    - { name: vendor_name, type: string, description: The vendor's name, required: true }
    - { name: email, type: string, description: Contact email, format: email }
- name: send_report
  description: Send the report.
  type: http
  request: { method: POST, url: "http://reports.test/reports", headers: { X-Key: "{{ api_key }}" } }
  parameters:
    - { name: api_key, required: true, remember: true }
"#;

/// A secret is remembered for one host. The backend's port varies, so it plays a proxy for a name that doesn't.
fn install(backend: &Backend) -> Install {
    let install = Install::with_toolset(TOOLS).env("HTTP_PROXY", &backend.url);
    install.env("ASKBACK_SECRET_KEY", OLD_KEY).env("ASKBACK_TOKENS", "owner:owner-token")
}

fn remember_a_secret(install: &Install) {
    let server = install.serve();
    let asked = server.chat().say("Send the report");
    Page::with_token(&asked["url"], &install.token()).submit(accept(json!({"api_key": "remembered-key"}))).ok();
}

fn vendors(install: &Install) -> Vec<Value> {
    install.records("add_vendor").iter().map(|record| record["vendor_name"].clone()).collect()
}

/// `1.sql` never changes. The tests in `upgrades` open a larger sample of each format.
#[test]
fn a_database_of_format_1_opens_whole() {
    let backend = Backend::start();
    let install = install(&backend);
    install.sql(include_str!("../formats/1.sql"));
    let stats: Value = serde_json::from_str(&install.run(&["stats", "--format", "json"]).stdout).unwrap();
    assert_has(&stats["approaches"]["llm_followup"], json!({"calls": 2, "completed": 1}));
    assert!(install.run(&["token", "list"]).stdout.contains("second"));
    let server = install.serve();
    server.chat().with("conversation_id", "later").say("Send the report");
    assert_eq!(backend.requests()[0]["headers"]["x-key"], "remembered-key");
    let reply = server.chat().with("conversation_id", "open").say("Leith Glass");
    assert_eq!(reply["arguments"], json!({"vendor_name": "Leith Glass", "email": "sales@glass.example"}));
    let mut web = Web::start(&server);
    web.id = server.get("/api/conversations").token("owner-token").send("").ok()[0]["id"].as_str().unwrap().into();
    web.answer(&calls(&web.at_rest())[0], json!({"vendor_name": "North Timber"}));
    assert_eq!(vendors(&install), ["Harbour Paints", "Leith Glass", "North Timber"]);
}

#[test]
fn a_wrapped_call_that_format_1_left_at_its_servers_question_needs_approval_to_run_again() {
    let begun = json!({
        "id": "begun", "tool": "ship", "fingerprint": "b60c677b8c0f5a0c", "round": 1, "confidence": 1.0, "open": null,
        "values": {"order": {"value": 1, "source": "caller", "confidence": 1.0}}, "approach": "llm_only",
    });
    let form = json!({"type": "object", "properties": {"carrier": {"type": "string"}}, "required": ["carrier"]});
    let asked = json!({"ticket": "gone", "message": "Which carrier?", "form": form, "arguments": {"order": 1}});
    let call = json!({
        "id": "begun", "tool": "ship", "fingerprint": "b60c677b8c0f5a0c", "round": 2, "confidence": 1.0, "values": {},
        "open": {"channel": "words", "topic": {"about": "field", "field": "carrier"}, "expires_at": jiff::Timestamp::now()},
        "approach": "llm_only", "relayed": {"relay": asked, "call": begun},
    });
    let client = json!({
        "forms": false, "own_form": false, "links": false, "relayed": true, "on_page": false, "prefers_words": false,
    });
    let state = json!({"open": {"call": call, "client": client, "stored": true}});
    let tool =
        ServedTool::new(ToolType::Wrapped, "name: ship\nparameters: [{ name: order, type: integer, required: true }]");
    let install = tool.install.clone().env("ASKBACK_SECRET_KEY", OLD_KEY);
    install.sql(include_str!("../formats/1.sql"));
    install.sql(&format!(
        "INSERT INTO calls (id, user_id, round, phase, state, origin, digest, acted_at, joinable_until, stamp, created_at, keep_until)
         VALUES ('begun', 'owner', 2, 'open', '{state}', '', '', 0, 0, 1, 0, {})", i64::MAX
    ));
    let again = install.serve().mcp_without_forms(Version::July2026).call("ship", json!({"order": 1})).reply();
    assert_has(&again, json!({"status": "page"}));
    assert!(tool.received().is_empty());
}

#[test]
fn a_newer_database_is_refused_by_every_command() {
    let install = Install::demo();
    drop(install.serve());
    install.sql("INSERT INTO askback_format (version) VALUES (1000)");
    for command in [&["demo", "--port", "0"][..], &["records", "create_vendor"], &["stats"]] {
        let ran = install.run(command);
        assert!(!ran.success && ran.stderr.contains("format version 1000, from a newer askback"), "{ran:?}");
    }
}

#[test]
fn after_a_restore_no_earlier_answer_acts_again() {
    let install = Install::demo().on_sqlite();
    let mut server = install.serve();
    server.chat().say("Set up a new vendor");
    server.chat().say("Harbour Paints");
    let stored = server.chat().with_forms().say("Set up a new vendor");
    let carried = Mcp::with_forms(&install, HTTP).call("create_vendor", json!({})).form();
    assert!(install.run(&["backup", "saved.db"]).success);
    let name = || accept(json!({"vendor_name": "Leith Glass"}));
    server.chat().answer(&stored, name());
    Mcp::with_forms(&install, HTTP).answer(&carried, name()).reply();
    server.kill();

    assert!(install.shell("rm data/askback.db* && cp saved.db data/askback.db").success);
    assert!(install.run(&["after-restore"]).success);
    assert_has(&install.serve().chat().answer(&stored, name()), json!({"status": "unknown"}));
    assert_has(&Mcp::with_forms(&install, HTTP).answer(&carried, name()).reply(), json!({"status": "unknown"}));
    assert_eq!(install.records("create_vendor").len(), 1);
}

#[test]
fn after_a_restore_the_model_goes_on_only_when_the_user_says_so() {
    let (model, mut server, web) = scripted(Install::demo().on_sqlite(), asking());
    let call = calls(&web.say("Add a vendor")).remove(0);
    server.kill();
    assert!(server.install.run(&["after-restore"]).success);
    let server = server.install.serve();
    let web = web.through(&server);
    assert_ends(&web.answer(&call, harbour()), json!({"kind": "notice", "reason": "error"}));
    assert_ends(&web.post("/retry", json!({})), json!({"kind": "model", "text": "All set."}));
    drop(model);
}

#[test]
fn a_backup_replaces_no_file_and_needs_a_database() {
    let install = Install::demo().on_sqlite();
    assert!(install.run(&["backup", "saved.db"]).stderr.contains("there is no database"));
    drop(install.serve());
    install.write("saved.db", "earlier");
    assert!(!install.run(&["backup", "saved.db"]).success);
    assert_eq!(std::fs::read(install.path("saved.db")).unwrap(), b"earlier");
}

#[test]
fn a_remembered_secret_outlives_a_change_of_key() {
    let backend = Backend::start();
    let install = install(&backend);
    remember_a_secret(&install);
    drop(install.clone().env("ASKBACK_SECRET_KEY", &format!("{NEW_KEY},{OLD_KEY}")).serve());
    let server = install.env("ASKBACK_SECRET_KEY", NEW_KEY).serve();
    assert_has(&server.chat().with("conversation_id", "later").say("Send the report"), json!({"status": "done"}));
    assert_eq!(backend.requests()[1]["headers"]["x-key"], "remembered-key");
}

#[test]
fn a_replica_without_a_key_does_not_start() {
    let install = Install::demo().on_sqlite().env("ASKBACK_DATABASE_URL", "postgres:///unused");
    let ran = install.run(&["demo", "--port", "0"]);
    assert!(!ran.success && ran.stderr.contains("needs the same ASKBACK_SECRET_KEY"), "{ran:?}");
}

#[test]
fn a_user_at_the_limit_of_open_questions_can_still_answer_and_then_ask() {
    let server = Install::demo().two_users().env("ASKBACK_MAX_OPEN_QUESTIONS", "2").serve();
    let chat = |id: u8| server.chat().with("conversation_id", id.to_string());
    let statuses = [1, 2, 3].map(|id| chat(id).try_say("Set up a new vendor").status);
    assert_eq!(statuses, [200, 200, 429]);
    assert_has(&chat(3).token("second-token").say("Set up a new vendor"), json!({"status": "follow_up"}));
    assert_has(&chat(1).say("Harbour Paints"), json!({"status": "done"}));
    assert_has(&chat(3).say("Set up a new vendor"), json!({"status": "follow_up"}));
}
