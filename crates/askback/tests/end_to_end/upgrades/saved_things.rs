//! Records, conversations, secrets, tokens and insights.

use serde_json::{Value, json};

use super::upgraded::each_format;
use crate::support::{ModelServer, Server, Turn, Web, assert_ends, assert_has, assert_says, calls};

const WEB_CONVERSATIONS: [&str; 4] = ["web_model", "web_outcome", "web_form", "web_words"];

fn reopen(server: &Server, conversation: &Value) -> Web {
    let mut web = Web::start(server);
    web.id = conversation["id"].as_str().unwrap().into();
    web
}

/// `now` has all that `before` had, in lists too. A later version may add members.
#[track_caller]
fn assert_keeps(now: &Value, before: &Value, place: &str) {
    match (now, before) {
        (Value::Object(_), Value::Object(members)) => {
            for (name, member) in members {
                assert_keeps(&now[name], member, &format!("{place}.{name}"));
            }
        }
        (Value::Array(items), Value::Array(earlier)) if items.len() == earlier.len() => {
            for (index, (item, earlier)) in items.iter().zip(earlier).enumerate() {
                assert_keeps(item, earlier, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, before, "at {place}"),
    }
}

#[test]
fn records_print_as_before() {
    each_format(|old| {
        assert_keeps(&old.install.records("add_vendor").into(), &old.heard["records"], "records");
    });
}

#[test]
fn conversations_are_listed_with_the_latest_first() {
    each_format(|old| {
        let listed = old.install.serve().get("/api/conversations").token(&old.install.token()).send("").ok();
        let ids: Vec<_> = listed.as_array().unwrap().iter().rev().map(|conversation| &conversation["id"]).collect();
        assert_eq!(ids, WEB_CONVERSATIONS.map(|name| &old.heard[name]["id"]));
        assert_eq!(listed[3]["title"], "Who supplies us?");
    });
}

#[test]
fn transcripts_read_as_before() {
    each_format(|old| {
        let server = old.install.serve();
        for name in WEB_CONVERSATIONS {
            let items = reopen(&server, &old.heard[name]).at_rest();
            assert_keeps(&items.into(), &old.heard[name]["items"], name);
        }
    });
}

#[test]
fn a_finished_conversation_goes_on() {
    each_format(|old| {
        let server = old.install.serve();
        let web = reopen(&server, &old.heard["web_outcome"]);
        web.say("Add a vendor");
        let statuses: Vec<_> =
            calls(&web.say("North Timber")).iter().map(|call| call["outcome"]["status"].clone()).collect();
        assert_eq!(statuses, ["done", "done"]);
        assert_eq!(old.install.records("add_vendor")[2]["vendor_name"], "North Timber");
    });
}

#[test]
fn a_form_in_the_web_chat_acts_once_with_its_earlier_values() {
    each_format(|old| {
        let server = old.install.serve();
        let web = reopen(&server, &old.heard["web_form"]);
        let call = calls(old.heard["web_form"]["items"].as_array().unwrap()).remove(0);
        web.answer(&call, json!({"quantity": 4}));
        let items = web.answer(&call, json!({"quantity": 5}));
        assert_eq!(calls(&items)[0]["outcome"]["status"], "done");
        let sent = json!({"quantity": 4, "email": "desk@web.example", "delivery": "standard"});
        assert_eq!(old.writes(), json!([["/chairs", sent]]));
    });
}

#[test]
fn a_question_in_words_in_the_web_chat_takes_a_typed_answer() {
    each_format(|old| {
        let server = old.install.serve();
        reopen(&server, &old.heard["web_words"]).say("Quay Ropes");
        let records = old.install.records("add_vendor");
        assert_eq!(records.len(), 3);
        assert_has(&records[2], json!({"vendor_name": "Quay Ropes", "email": "sales@ropes.example"}));
    });
}

#[test]
fn a_model_goes_on_from_its_open_call_and_is_shown_the_earlier_turns() {
    each_format(|old| {
        let model = ModelServer::scripted([Turn::writes("The chairs are ordered.")]);
        let server = model.behind("openai", old.install.clone()).serve();
        let call = calls(old.heard["web_model"]["items"].as_array().unwrap()).remove(1);
        let items = reopen(&server, &old.heard["web_model"]).answer(&call, json!({"quantity": 8}));
        assert_ends(&items, json!({"kind": "model", "text": "The chairs are ordered."}));
        let sent = json!({"quantity": 8, "email": "desk@model.example", "delivery": "standard"});
        assert_eq!(old.writes(), json!([["/chairs", sent]]));

        let messages = model.last_prompt()["messages"].as_array().unwrap().clone();
        let roles: Vec<_> = messages.iter().map(|message| message["role"].clone()).collect();
        assert_eq!(roles, ["system", "user", "assistant", "tool", "assistant", "user", "assistant", "tool"]);
        for (at, tool) in [(2, "list_suppliers"), (6, "order_chairs")] {
            assert_eq!(messages[at]["tool_calls"][0]["function"]["name"], tool);
            assert_eq!(messages[at]["tool_calls"][0]["id"], messages[at + 1]["tool_call_id"]);
        }
        assert_says(&messages[3]["content"], "Acme Ropes");
    });
}

#[test]
fn a_remembered_secret_is_sent_unasked() {
    each_format(|old| {
        let reply = old.install.serve().chat().with("conversation_id", "later").say("Send the report");
        assert_has(&reply, json!({"status": "done"}));
        assert_eq!(old.backend.requests()[0]["headers"]["x-key"], "remembered-key");
    });
}

#[test]
fn a_stored_token_signs_its_user_in() {
    each_format(|old| {
        let server = old.install.serve();
        let token = old.heard["token"].as_str().unwrap();
        assert_says(&server.session_by_token(token).ok()["user"].to_string().into(), "second");
        assert_eq!(server.get("/api/conversations").token(token).send("").ok(), json!([]));
    });
}

#[test]
fn records_can_be_searched() {
    each_format(|old| {
        let name = old.heard["records"][0]["vendor_name"].as_str().unwrap();
        let server = old.install.serve();
        let table = server
            .get(&format!("/api/tools/add_vendor/records/table?search={name}"))
            .token(&old.install.token())
            .send("")
            .ok();
        assert_eq!(table["rows"][0]["cells"][0], json!([name]));
    });
}

#[test]
fn insights_count_the_same_calls() {
    each_format(|old| {
        let stats: Value = serde_json::from_str(&old.install.run(&["stats", "--format", "json"]).stdout).unwrap();
        for part in ["calls", "tools", "preference"] {
            assert_keeps(&stats[part], &old.heard["stats"][part], part);
        }
        for (tool, calls) in old.heard["stats"]["tools"].as_object().unwrap() {
            assert_eq!(stats["by_tool"][tool]["calls"], *calls, "{tool}");
        }
        for (approach, before) in old.heard["stats"]["approaches"].as_object().unwrap() {
            for count in ["calls", "completed", "declined"] {
                assert_eq!(stats["approaches"][approach][count], before[count], "{count} of {approach}");
            }
        }
    });
}
